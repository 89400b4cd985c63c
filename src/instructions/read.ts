import { resolveRealPath, type Snapshot } from '../model/snapshot.js';
import { memoize, memoizeByIdentity } from '../util/collections.js';
import { UnreadableFileError } from '../util/errors.js';

export interface ResolvedFile {
  /** The real path, with symlinks followed. */
  path: string;
  text: string;
}

/** Returns the result of `read`, or undefined if a file is unreadable, such as a symlink out of the repository. */
export function tryRead<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

const getFileReader = memoizeByIdentity((snapshot: Snapshot) =>
  memoize((requestedPath: string) =>
    tryRead(() => {
      const path = resolveRealPath(snapshot, requestedPath);
      const text = snapshot.read(path);
      return text === undefined ? undefined : { path, text };
    }),
  ),
);

/** Reads `path` through symlinks. Returns the same object for the same arguments, so it can key a cache. */
export const readResolvedFile = (snapshot: Snapshot, path: string): ResolvedFile | undefined =>
  getFileReader(snapshot)(path);
