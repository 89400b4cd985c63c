import { FileTree } from './file-tree.js';
import { createLazyGetter, memoize } from '../util/collections.js';
import type { IsoDateTime } from '../util/time.js';
import { type CommitDeletions, type PathHistory, tracePathHistory } from './path-history.js';

/** A first-parent commit. `age` is 0 for the newest. */
export interface DatedCommit {
  id: string;
  age: number;
  day?: IsoDateTime;
}

/** A file as `commit` left it. `blob` is undefined if the commit deleted it. */
export interface FileVersion {
  commit: DatedCommit;
  path: string;
  blob?: string;
}

/** Maps each file that differs between a commit and the snapshot to its blob at that commit, if it existed. */
export type Differences = ReadonlyMap<string, string | undefined>;

/** The git queries behind a `History`. In a review, the base is the only commit, and the change is uncommitted. */
export interface HistorySource {
  isReview: boolean;
  /** Whether the clone lacks older commits. Always false in a review. */
  isShallow(): boolean;
  /** Newest first. */
  listCommits(): readonly DatedCommit[];
  /** Newest first, merged branches included. */
  listDeletions(): readonly CommitDeletions[];
  /** Every version of the files at or below `paths`, oldest first. */
  listVersions(paths: readonly string[]): FileVersion[];
  listDifferences(commits: readonly DatedCommit[]): Differences[];
  /** Yields each blob's text without a BOM, or undefined if git cannot get it. */
  readBlobs(ids: readonly string[]): Iterable<string | undefined>;
}

export interface History extends HistorySource {
  /** The files that were ever deleted or renamed. Some may exist again. */
  getDeletedFiles(): FileTree;
  /** Follows `path` to its location in `tree`. Undefined if it is not known to have existed. */
  tracePath(path: string, tree: FileTree): PathHistory | undefined;
  /** Lists the latest commits that changed the file `path`, newest first, each with the text that it replaced. */
  listRevisions(path: string): { day?: IsoDateTime; before: string }[];
}

const MAX_REVISIONS = 500;

export function createHistory(source: HistorySource): History {
  const getDeletionIndex = createLazyGetter(() => {
    const byPath = new Map<string, CommitDeletions>();
    for (const deletion of source.listDeletions())
      for (const path of deletion.paths) if (!byPath.has(path)) byPath.set(path, deletion);
    return { byPath, deleted: new FileTree([...byPath.keys()]) };
  });
  const getTracer = memoize((tree: FileTree) => {
    const deletionIndex = { ...getDeletionIndex(), tree, directoryTransitions: new Map() };
    return memoize((path: string) => tracePathHistory(path, deletionIndex));
  });
  return {
    ...source,
    getDeletedFiles: () => getDeletionIndex().deleted,
    tracePath: (path, tree) => getTracer(tree)(path),
    listRevisions: memoize((path: string) => {
      const versions = source.listVersions([path]).slice(-MAX_REVISIONS);
      const changes = versions
        .slice(0, -1)
        .flatMap(({ blob }, index) => (blob ? { blob, day: versions[index + 1]?.commit.day } : []));
      const texts = [...source.readBlobs(changes.map(({ blob }) => blob))];
      return changes.map(({ day }, index) => ({ day, before: texts[index] ?? '' })).reverse();
    }),
  };
}

export const NO_HISTORY = createHistory({
  isReview: false,
  isShallow: () => false,
  listCommits: () => [],
  listDeletions: () => [],
  listVersions: () => [],
  listDifferences: () => [],
  readBlobs: () => [],
});
