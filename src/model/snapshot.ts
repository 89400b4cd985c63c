import { posix } from 'node:path';
import { createLazyGetter, groupBy } from '../util/collections.js';
import { UnreadableFileError } from '../util/errors.js';
import { stripBom } from '../util/text.js';
import { type History, NO_HISTORY } from './history.js';

/** The files of a working tree or a commit. Paths are relative to the project's root, with forward slashes. */
export interface Snapshot {
  /** Every file that git tracks or would track. A symlink or submodule is listed as one file. */
  paths(): readonly string[];
  /** Lists the files below `directory` without listing the whole repository. */
  listFilesBelow(directory: string): readonly string[];
  /** Returns the text with any BOM, or undefined if `path` does not exist. Throws `UnreadableFileError`. */
  read(path: string): string | undefined;
  /** Announces that `paths` will be read, so that a commit snapshot can fetch them in one batch. */
  preload(paths: readonly string[]): void;
  /** Returns the target of `path` if it is a symlink. */
  readLinkTarget(path: string): string | undefined;
  /** Returns the reason if tracked files at or below `path` cannot be read, as in a sparse checkout. */
  describeUnavailablePath?(path: string): string | undefined;
  /** Lists the Markdown files that contain `text`. */
  findMarkdownContaining?(text: string): readonly string[];
  /**
   * Yields the texts of many files quickly, without a BOM or validation. A symlink, a submodule or an oversized file
   * is empty, and an unavailable file is undefined.
   */
  scan(paths: readonly string[]): Iterable<string | undefined>;
  history(): History;
}

/** A write that the core plans and a shell applies. */
export interface FileChange {
  path: string;
  /** Null deletes the file. */
  text: string | null;
  /** The lines that this change corrects or deletes on purpose, which the conservation check then accepts. */
  removed?: readonly string[];
}

/** Combines `lists` into one change for each path: the last text, and the removed lines of all. */
export function mergeChanges(...lists: (readonly FileChange[])[]): FileChange[] {
  return [...groupBy(lists.flat(), ({ path }) => path).values()].map((changes) => {
    const removed = changes.flatMap((change) => change.removed ?? []);
    return { ...(changes.at(-1) ?? changes[0]), ...(removed.length > 0 && { removed }) };
  });
}

export const isBelow = (path: string, directory: string): boolean => path.startsWith(`${directory}/`);

export const isOutsideRoot = (path: string): boolean => /^(\.\.(\/|$)|[/\\]|[a-z]:)/i.test(posix.normalize(path));

/** Whether `path` is one that no config, link or entry may cause a write to. */
export const isOffLimits = (path: string): boolean =>
  isOutsideRoot(path) || /(^|\/)\.(git|github\/workflows)(\/|$)/i.test(path);

const MAX_LINKS = 40;

/** Resolves every symlink in `path`. Throws `UnreadableFileError` if a link leads to a path that `isOffLimits`. */
export function resolveRealPath(snapshot: Pick<Snapshot, 'readLinkTarget'>, path: string): string {
  let current = posix.normalize(path);
  for (let hops = 0; hops < MAX_LINKS; hops++) {
    if (hops > 0 ? isOffLimits(current) : isOutsideRoot(current))
      throw new UnreadableFileError(
        path,
        'It leads out of the repository, or into .git or .github/workflows. Use another file.',
      );
    const next = followFirstLink(snapshot, current.split('/'));
    if (next === undefined) return current;
    current = next;
  }
  throw new UnreadableFileError(path, 'Its symlinks form a loop. Point them at a real file.');
}

function followFirstLink(snapshot: Pick<Snapshot, 'readLinkTarget'>, parts: string[]): string | undefined {
  for (let count = 1; count <= parts.length; count++) {
    const target = snapshot.readLinkTarget(parts.slice(0, count).join('/'))?.replaceAll('\\', '/');
    if (target === undefined) continue;
    if (posix.isAbsolute(target) || /^[a-z]:/i.test(target)) return target;
    return posix.join(...parts.slice(0, count - 1), target, ...parts.slice(count));
  }
  return undefined;
}

/** Returns `snapshot` as it would be after `changes`. */
export function overlayChanges(snapshot: Snapshot, changes: readonly FileChange[]): Snapshot {
  const changed = new Map(changes.map(({ path, text }) => [path, text]));
  const written = [...changed.keys()].filter((path) => changed.get(path) !== null);
  const overlayPaths = (paths: readonly string[], added: string[]) => [
    ...paths.filter((path) => !changed.has(path)),
    ...added,
  ];
  return {
    ...snapshot,
    paths: createLazyGetter(() => overlayPaths(snapshot.paths(), written)),
    listFilesBelow: (directory) =>
      overlayPaths(
        snapshot.listFilesBelow(directory),
        written.filter((path) => isBelow(path, directory)),
      ),
    read(path) {
      const real =
        changed.has(path) || snapshot.readLinkTarget(path) === undefined ? path : resolveRealPath(snapshot, path);
      return changed.has(real) ? (changed.get(real) ?? undefined) : snapshot.read(path);
    },
    *scan(paths) {
      const unchanged = Iterator.from(snapshot.scan(paths.filter((path) => !changed.has(path))));
      for (const path of paths) yield changed.has(path) ? stripBom(changed.get(path) ?? '') : unchanged.next().value;
    },
    readLinkTarget: (path) => (changed.has(path) ? undefined : snapshot.readLinkTarget(path)),
  };
}

/** Creates a snapshot without history from `files`, which maps paths to texts. */
export function createMemorySnapshot(files: Record<string, string>): Snapshot {
  const returnUndefined = () => undefined;
  return overlayChanges(
    {
      paths: () => [],
      listFilesBelow: () => [],
      read: returnUndefined,
      preload: returnUndefined,
      readLinkTarget: returnUndefined,
      history: () => NO_HISTORY,
      scan: (paths) => paths.map(returnUndefined),
    },
    Object.entries(files).map(([path, text]) => ({ path, text })),
  );
}
