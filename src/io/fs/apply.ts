import { chmodSync, existsSync, mkdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { type FileChange, resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { assertTextConserved } from '../../sync/conservation.js';
import { getErrorMessage, UserError } from '../../util/errors.js';

/**
 * Every write, to disk or to a commit, gets its paths here, and so passes the conservation check. A write follows
 * symlinks, and a deletion removes the link itself.
 */
export function resolveChangePaths(snapshot: Snapshot, changes: readonly FileChange[]): FileChange[] {
  const resolved = changes.map((change) => {
    const { path, text } = change;
    const directory = posix.dirname(path);
    const realPath =
      text === null
        ? posix.join(resolveRealPath(snapshot, directory), posix.basename(path))
        : resolveRealPath(snapshot, path);
    return { ...change, path: realPath };
  });
  assertTextConserved(snapshot, resolved);
  return resolved.map(({ path, text }) => ({ path, text }));
}

/**
 * Writes each text to a temporary file first, so that a full disk changes nothing. Then it moves new files, then changed
 * files, and deletes last: a process that is killed in between may leave a text twice, but never loses it.
 */
export function applyToDisk(root: string, snapshot: Snapshot, changes: readonly FileChange[]): void {
  const resolved = resolveChangePaths(snapshot, changes);
  const staged: { temporaryPath: string; location: string; isNew: boolean }[] = [];
  let current = '';
  let outcome = 'No file was changed.';
  try {
    for (const { path, text } of resolved) {
      if (text === null) continue;
      current = path;
      const location = join(root, path);
      const existing = statSync(location, { throwIfNoEntry: false });
      const temporaryPath = join(dirname(location), `.memprune-${process.pid}-${staged.length}.tmp`);
      mkdirSync(dirname(location), { recursive: true });
      staged.push({ temporaryPath, location, isNew: !existing });
      writeFileSync(temporaryPath, text, { flag: 'wx' });
      if (existing) chmodSync(temporaryPath, existing.mode);
    }
    outcome = 'Some files were changed, and no text was lost.';
    for (const { temporaryPath, location } of staged.toSorted((a, b) => Number(b.isNew) - Number(a.isNew)))
      renameSync(temporaryPath, location);
    for (const { path } of resolved.filter(({ text }) => text === null)) removeFile(root, (current = path));
  } catch (error) {
    for (const { temporaryPath } of staged) if (existsSync(temporaryPath)) rmSync(temporaryPath);
    throw new UserError(`Could not write ${current} (${getErrorMessage(error)}). ${outcome}`);
  }
}

/** Removes the file and the directories that it leaves empty, as git does. */
function removeFile(root: string, path: string): void {
  rmSync(join(root, path), { force: true });
  try {
    for (let directory = posix.dirname(path); directory !== '.'; directory = posix.dirname(directory))
      rmdirSync(join(root, directory));
  } catch {
    // The directory holds other files.
  }
}
