import { groupBy, deduplicate } from '../util/collections.js';
import type { IsoDateTime } from '../util/time.js';
import { type FileTree, listAncestorDirectories, getBaseName, getParentDirectory } from './file-tree.js';

/** A commit and its date. Neither is set for the change under review, or for one that is not committed yet. */
export interface CommitStamp {
  commit?: string;
  day?: IsoDateTime;
}

/** The rename or deletion of a file, directory or task. */
export interface PathHistory extends CommitStamp {
  /** The former path. */
  path: string;
  /** The current path, if git shows a rename. */
  movedTo?: string;
  /** It was deleted without a successor. A directory that was split has neither this nor `movedTo`. */
  isRemoved?: boolean;
  /** A file of the same name that the commit added, with content too different for git to detect a rename. */
  replacedBy?: string;
  /** The outermost directory that moved or was deleted with it, which may be `path` itself. */
  directory?: Pick<PathHistory, 'path' | 'movedTo' | 'isRemoved'>;
}

/** The files that one commit deleted or renamed. */
export interface CommitDeletions extends CommitStamp {
  paths: readonly string[];
  /** Its index in the history: 0 for the newest. */
  age: number;
  /** Runs rename detection, and returns new paths by old path and the other added files. Undefined if git fails. */
  getAdditions(): { renames: ReadonlyMap<string, string>; added: FileTree } | undefined;
}

export interface DeletionIndex {
  /** The latest deletion of each file. */
  byPath: ReadonlyMap<string, CommitDeletions>;
  deleted: FileTree;
  /** The current files. */
  tree: FileTree;
  /** A cache, because a directory is traced once for each of its files that an instruction names. */
  directoryTransitions: Map<string, PathTransition | undefined>;
}

/** One move or removal. */
type PathTransition = { deletion: CommitDeletions } & Pick<PathHistory, 'movedTo' | 'isRemoved' | 'replacedBy'>;

/** A directory has moved if more than this share of its surviving files moved to one directory. */
const MIN_SHARE_MOVED = 0.75;

/** Follows `path` through its renames. The result's commit is the first rename, or the final deletion. */
export function tracePathHistory(path: string, deletionIndex: DeletionIndex): PathHistory | undefined {
  const pathHistory = followRenames(path, deletionIndex);
  if (!pathHistory) return undefined;
  for (const directory of listAncestorDirectories(path).reverse().slice(1)) {
    const outer = followRenames(directory, deletionIndex);
    if (!outer || outer.commit !== pathHistory.commit) continue;
    const { movedTo } = outer;
    // A new `index.ts` elsewhere does not replace the one of a package that was removed whole.
    if (outer.isRemoved && pathHistory.movedTo === undefined) return { ...outer, path, directory: outer };
    const expectedPath = `${movedTo ?? ''}${path.slice(directory.length)}`;
    // Git detects no rename for a rewritten or empty file, but it moved with its directory.
    if (movedTo && (pathHistory.movedTo ?? expectedPath) === expectedPath && deletionIndex.tree.has(expectedPath))
      return { path, commit: pathHistory.commit, day: pathHistory.day, movedTo: expectedPath, directory: outer };
  }
  return deletionIndex.byPath.has(path) ? pathHistory : { ...pathHistory, directory: pathHistory };
}

function followRenames(path: string, deletionIndex: DeletionIndex): PathHistory | undefined {
  const first = deletionIndex.tree.has(path) ? undefined : findTransition(path, deletionIndex);
  if (!first) return undefined;
  const seen = new Set([path]);
  let last: PathTransition | undefined = first;
  while (last?.movedTo !== undefined && !deletionIndex.tree.has(last.movedTo)) {
    const currentPath: string = last.movedTo;
    last = seen.has(currentPath) ? undefined : findTransition(currentPath, deletionIndex);
    seen.add(currentPath);
  }
  const { commit, day } = (last?.isRemoved ? last : first).deletion;
  const replacedBy =
    last?.replacedBy !== undefined && deletionIndex.tree.has(last.replacedBy) ? last.replacedBy : undefined;
  return { path, commit, day, movedTo: last?.movedTo, isRemoved: last?.isRemoved, replacedBy };
}

function findTransition(path: string, deletionIndex: DeletionIndex): PathTransition | undefined {
  const deletion = deletionIndex.byPath.get(path);
  if (deletion) return findFileTransition(path, deletion);
  if (!deletionIndex.directoryTransitions.has(path))
    deletionIndex.directoryTransitions.set(path, findDirectoryTransition(path, deletionIndex));
  return deletionIndex.directoryTransitions.get(path);
}

function findFileTransition(path: string, deletion: CommitDeletions): PathTransition {
  const getAdditions = deletion.getAdditions();
  const movedTo = getAdditions?.renames.get(path);
  if (!getAdditions || movedTo !== undefined) return { deletion, movedTo };
  const sameNamePaths = getAdditions.added.findBySuffix(getBaseName(path));
  return {
    deletion,
    isRemoved: sameNamePaths.length === 0,
    replacedBy: sameNamePaths.length === 1 ? sameNamePaths[0] : undefined,
  };
}

/** Considers two commits: the one that emptied `directory`, and the one that deleted most of its files. */
function findDirectoryTransition(directory: string, deletionIndex: DeletionIndex): PathTransition | undefined {
  const groups = groupBy(deletionIndex.deleted.listFilesBelow(directory), (file) => deletionIndex.byPath.get(file));
  const deletions = [...groups.keys()].filter((each) => each !== undefined).sort((a, b) => a.age - b.age);
  const [latest] = deletions;
  if (!latest) return undefined;
  const listFiles = (deletion: CommitDeletions) => groups.get(deletion) ?? [];
  const largest = deletions.reduce((a, b) => (listFiles(b).length > listFiles(a).length ? b : a));
  const files = deduplicate([latest, largest])
    .flatMap((deletion) =>
      listFiles(deletion).map((from) => ({
        rest: from.slice(directory.length),
        ...findFileTransition(from, deletion),
      })),
    )
    // A file that was renamed within the directory does not show where the directory moved.
    .filter(({ movedTo }) => !movedTo?.startsWith(`${directory}/`));
  const moved = files.filter(({ movedTo }) => movedTo !== undefined);
  // One added file of the same name is no successor, but added files that match half of the names may be.
  if (moved.length === 0)
    return { deletion: latest, isRemoved: files.filter((each) => each.isRemoved).length > files.length / 2 };

  const byDestination = groupBy(moved, ({ rest, movedTo = '' }) => getDestinationDirectory(rest, movedTo));
  const [movedTo, majority] = [...byDestination].reduce((a, b) => (b[1].length > a[1].length ? b : a));
  const countChildren = (some: typeof files) => deduplicate(some.map(({ rest }) => rest.split('/', 2)[1])).length;
  // `majority` must outnumber the deleted files, and span most children, so that many icons do not outvote the code.
  const isWhole =
    majority.length > MIN_SHARE_MOVED * moved.length &&
    majority.length >= files.filter((each) => each.isRemoved).length &&
    countChildren(majority) > countChildren(moved) / 2;
  return isWhole && movedTo ? { deletion: majority[0].deletion, movedTo } : { deletion: latest };
}

/** If `old/api/a.ts` became `new/api/b.ts`, then `old` became `new`. `rest` is `/api/a.ts`. */
function getDestinationDirectory(rest: string, movedTo: string): string | undefined {
  const [between, parent] = [getParentDirectory(rest), getParentDirectory(movedTo)];
  return parent.endsWith(between) ? parent.slice(0, parent.length - between.length) : undefined;
}
