import { CONFIG_FILES } from '../model/config.js';
import { getParentDirectory, joinPath } from '../model/file-tree.js';
import { isNestedTarget } from '../model/nested-targets.js';
import type { Snapshot } from '../model/snapshot.js';
import { loadStore, type Store } from '../store/load/store.js';
import { hasManagedBlock } from '../store/render/block.js';
import { getGeneration } from '../store/render/generate.js';
import { createLazyGetter, memoize } from '../util/collections.js';
import { UnreadableFileError } from '../util/errors.js';
import { splitLines } from '../util/text.js';
import { listBlockLines, parseBlock } from './read/parse-block.js';

const MAIN_FILE_NAMES = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'];

/** The names that agents have for a main file in the directory that `path` is about. */
export const listMainFileNames = (path: string): string[] =>
  isNestedTarget(path)
    ? MAIN_FILE_NAMES.map((name) => joinPath(getParentDirectory(path), name))
    : [...MAIN_FILE_NAMES, '.claude/CLAUDE.md', '.github/copilot-instructions.md'];

/** One version of the project. Each of its files is read on first use. */
export class Revision {
  readonly snapshot: Snapshot;
  readonly getStore: () => Store;

  constructor(snapshot: Snapshot, getStore: () => Store) {
    this.snapshot = snapshot;
    this.getStore = getStore;
  }

  /** The text with LF line endings, or undefined if the file is missing or unreadable. */
  readonly read = memoize((path: string): string | undefined => {
    try {
      const text = this.snapshot.read(path);
      return text && splitLines(text).join('\n');
    } catch (error) {
      if (error instanceof UnreadableFileError) return undefined;
      throw error;
    }
  });

  /** The block in `path`. A main file that is missing here is looked up under the names that it may have had. */
  readonly getBlock = memoize((path: string) => {
    const siblings = listMainFileNames(path);
    const existing = [path, ...(siblings.includes(path) ? siblings : [])].find((each) => this.read(each) !== undefined);
    const block = existing === undefined ? undefined : parseBlock(listBlockLines(this.read(existing) ?? ''));
    const codes = block?.markers.map(({ code }) => code);
    return block && { ...block, codes: new Set(codes), sequence: codes?.join() };
  });

  /** The keys of the fragments that this revision's store renders to `path`, if it renders that file. */
  readonly getFragmentKeys = memoize((path: string) => {
    const output = getGeneration(this.getStore()).outputs.find(
      (each) => each.path === path && hasManagedBlock(each.expected),
    );
    return output && new Set(output.fragments.map(({ key }) => key));
  });

  /** Whether the entries, the core file and the config equal those of `other`. */
  readonly hasSameSources = memoize((other: Revision): boolean => {
    const [own, others] = [this.getStore(), other.getStore()];
    const paths = [...own.files.keys(), own.config.core_file, ...CONFIG_FILES];
    return own.files.size === others.files.size && paths.every((path) => this.read(path) === other.read(path));
  });
}

/** The base of a sync: the revision that is synced, and the commits behind it, newest first. */
export interface SyncBase {
  current: Revision;
  /** May be iterated many times. Each commit is loaded when it is first reached. */
  ancestors: Iterable<Revision>;
}

export function createSyncBase(store: Store, snapshots: Iterable<Snapshot>): SyncBase {
  const loaded: Revision[] = [];
  const source = snapshots[Symbol.iterator]();
  const loadNext = () => {
    const next = source.next();
    if (next.done) return undefined;
    const getStore = createLazyGetter(() => loadStore(next.value, store));
    loaded.push(new Revision(next.value, getStore));
    return loaded.at(-1);
  };
  function* iterateAncestors() {
    for (let index = 0, revision; (revision = loaded[index] ?? loadNext()); index++) yield revision;
  }
  return { current: new Revision(store.snapshot, () => store), ancestors: { [Symbol.iterator]: iterateAncestors } };
}
