import { FileTree } from '../model/file-tree.js';
import { createIgnoreMatcher } from '../model/git-ignore.js';
import { createLazyGetter, deduplicate, memoizeByIdentity } from '../util/collections.js';
import { zip } from '../util/sequences.js';
import { TEMPLATE_MARK } from './file-kinds.js';
import type { Differences, History, DatedCommit } from '../model/history.js';
import { RevisionTree } from './revision-tree.js';
import type { Snapshot } from '../model/snapshot.js';

/** The files of the repository at one revision. Nothing is listed or read before a query needs it. */
export interface RepositoryIndex {
  readonly tree: FileTree;
  /** Undefined for the current revision. */
  readonly commit?: DatedCommit;
  /** Empty for the current revision. */
  readonly differences: Differences;
  /** Returns each file's text without a BOM, or undefined if it is missing or unavailable. Reads in one batch. */
  readAll(paths: readonly string[]): (string | undefined)[];
}

export const readFile = (index: RepositoryIndex, path: string): string | undefined => index.readAll([path])[0];

const getChangedTree = memoizeByIdentity(({ differences }: RepositoryIndex) => new FileTree([...differences.keys()]));

/** Whether a file at or below one of `paths` differs between `index` and the current revision. */
export const hasChanged = (index: RepositoryIndex, paths: readonly string[]): boolean =>
  index.differences.size > 0 && paths.some((path) => getChangedTree(index).has(path));

/** A scan of more files than this does not cache their texts. */
const MAX_CACHED_FILES = 3000;

type TextCache = Map<string, string | undefined>;

/** The index of a snapshot, and the source of the indexes of its earlier revisions. */
export class Repository implements RepositoryIndex {
  readonly snapshot: Snapshot;
  readonly differences: Differences = new Map();
  private readonly files: TextCache = new Map();
  private readonly blobs: TextCache = new Map();
  private readonly revisions = new Map<string, RepositoryIndex>();
  private readonly getTree = createLazyGetter(() => new FileTree(this.snapshot.paths()));
  private readonly isIgnored = createIgnoreMatcher((path) => readFile(this, path));

  /** The files that are made from a template, as `app.yaml` from `app.yaml.example`. */
  private readonly getTemplateOutputs = createLazyGetter(() => {
    const templates = this.snapshot.paths().filter((path) => TEMPLATE_MARK.test(path));
    return new Set(templates.map((path) => path.replace(TEMPLATE_MARK, '')));
  });

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  get tree(): FileTree {
    return this.getTree();
  }

  get history(): History {
    return this.snapshot.history();
  }

  readAll(paths: readonly string[]): (string | undefined)[] {
    const existing = paths.filter((path) => this.tree.isFile(path));
    fillCache(this.files, existing, (missing) => this.snapshot.scan(missing));
    return paths.map((path) => this.files.get(path));
  }

  /** Yields the texts of `paths`, reading only as far as the caller iterates. */
  *scan(paths: readonly string[]): Generator<string | undefined> {
    const isCached = paths.map((path) => this.files.has(path));
    const missing = Iterator.from(this.snapshot.scan(paths.filter((_, index) => !isCached[index])));
    for (const [index, path] of paths.entries()) {
      const text = isCached[index] ? this.files.get(path) : missing.next().value;
      if (paths.length <= MAX_CACHED_FILES) this.files.set(path, text);
      yield text;
    }
  }

  readBlobs(ids: readonly (string | undefined)[]): (string | undefined)[] {
    fillCache(
      this.blobs,
      ids.filter((id) => id !== undefined),
      (missing) => this.history.readBlobs(missing),
    );
    return ids.map((id) => this.blobs.get(id ?? ''));
  }

  /** Returns the index at each of `commits`, with one git call for all that are not cached. */
  getRevisions(commits: readonly DatedCommit[]): RepositoryIndex[] {
    const missing = deduplicate(commits).filter(({ id }) => !this.revisions.has(id));
    if (missing.length > 0)
      for (const [commit, differences] of zip(missing, this.history.listDifferences(missing)))
        this.revisions.set(commit.id, this.createRevision(commit, differences));
    return commits.flatMap(({ id }) => this.revisions.get(id) ?? []);
  }

  /** Whether git would not list `path` if it existed: it is ignored, made from a template, or in a symlink or submodule. */
  isUntrackable(path: string): boolean {
    // Testing a child also covers a directory whose whole content is ignored.
    return this.getTemplateOutputs().has(path) || this.tree.isInOpaqueDirectory(path) || this.isIgnored(`${path}/_`);
  }

  private createRevision(commit: DatedCommit, differences: Differences): RepositoryIndex {
    const getTree = createLazyGetter(() => new RevisionTree(this.tree, differences));
    return {
      commit,
      differences,
      get tree() {
        return getTree();
      },
      readAll: (paths) => {
        const changed = this.readBlobs(paths.map((path) => differences.get(path)));
        const unchanged = this.readAll(paths.map((path) => (differences.has(path) ? '' : path)));
        return changed.map((text, index) => text ?? unchanged[index]);
      },
    };
  }
}

/** All checks of one snapshot share its index and caches. */
export const getRepository = memoizeByIdentity((snapshot: Snapshot) => new Repository(snapshot));

function fillCache(cache: TextCache, keys: readonly string[], read: (keys: string[]) => Iterable<string | undefined>) {
  const missing = deduplicate(keys).filter((key) => !cache.has(key));
  if (missing.length > 0) for (const [key, text] of zip(missing, read(missing))) cache.set(key, text);
}
