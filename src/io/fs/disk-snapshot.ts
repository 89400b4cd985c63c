import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { createLazyGetter, memoize, deduplicate } from '../../util/collections.js';
import { getErrorMessage, UnreadableFileError } from '../../util/errors.js';
import { stripBom } from '../../util/text.js';
import { Git } from '../git/git.js';
import { GitIndex, findMarkdownContaining } from '../git/git-index.js';
import { createGitHistory } from '../git/history.js';
import { decodeUtf8, enforceFileSizeLimit } from './decode.js';

const MAX_LINK_BYTES = 1024;

const getErrorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** With `since`, the history is only the change from that commit. */
export function createDiskSnapshot(root: string, since?: string): Snapshot {
  /** Files that a directory listing showed to be regular files, so that reading them needs no `lstat`. */
  const plainFiles = new Set<string>();
  const getStats = memoize((path: string): Stats | undefined => {
    try {
      return lstatSync(join(root, path), { throwIfNoEntry: false });
    } catch (error) {
      if (['ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'].includes(getErrorCode(error) ?? '')) return undefined;
      throw new UnreadableFileError(path, `It cannot be read: ${getErrorMessage(error)}.`);
    }
  });
  const index = new GitIndex(new Git(root));
  let hasEmptyDirectories = false;
  const walkDirectory = (directory: string, skipped: readonly string[], files: string[] = []): string[] => {
    const items = readdirSync(join(root, directory), { withFileTypes: true });
    hasEmptyDirectories ||= items.length === 0;
    for (const item of items) {
      const path = directory ? `${directory}/${item.name}` : item.name;
      if (item.isFile()) plainFiles.add(path);
      if (item.isFile() || item.isSymbolicLink()) files.push(path);
      else if (item.isDirectory() && !skipped.includes(item.name)) walkDirectory(path, skipped, files);
    }
    return files;
  };

  const snapshot: Snapshot = {
    paths: createLazyGetter(() => listGitFiles(root) ?? walkDirectory('', ['.git', 'node_modules'])),
    listFilesBelow(directory) {
      // The OS resolves `..` in a link differently from `resolveRealPath`, so it is given only the resolved path.
      const real = resolveRealPath(snapshot, directory);
      const files = getStats(real)?.isDirectory() ? walkDirectory(real, ['.git']) : [];
      return real === directory ? files : files.map((path) => directory + path.slice(real.length));
    },
    read(path) {
      if (plainFiles.has(path)) {
        const text = decodeUtf8(path, readBytes(`${root}/${path}`, path));
        if (!index.isLinkAsFile(path, text)) return text;
        plainFiles.delete(path);
      }
      const real = resolveRealPath(snapshot, path);
      return getStats(real)?.isFile() ? decodeUtf8(path, readBytes(`${root}/${real}`, path)) : undefined;
    },
    describeUnavailablePath: (path) =>
      index.describeUnavailablePath(path, () => hasEmptyDirectories || (path.includes('/') && !getStats(path))),
    findMarkdownContaining: (text) => findMarkdownContaining(index.git, text),
    preload: () => undefined,
    history: createLazyGetter(() => createGitHistory(new Git(root), { since })),
    scan: (paths) => paths.values().map((path) => scanFile(`${root}/${path}`)),
    readLinkTarget(path) {
      const stat = plainFiles.has(path) ? undefined : getStats(path);
      if (stat?.isFile() && stat.size <= MAX_LINK_BYTES) {
        const text = readBytes(`${root}/${path}`, path).toString();
        return index.isLinkAsFile(path, text) ? text : undefined;
      }
      if (!stat?.isSymbolicLink()) return undefined;
      const target = readlinkSync(join(root, path));
      return isAbsolute(target) ? relative(join(root, dirname(path)), target) : target;
    },
  };
  return snapshot;
}

// Most files fit in this buffer, which saves an `fstat` and an allocation for each.
const scratch = Buffer.allocUnsafe(64 * 1024);

/** Returns bytes that are valid only until the next call. A file over the size limit is rejected without being read. */
function readBytes(location: string, path: string): Buffer {
  let file: number | undefined;
  try {
    file = openSync(location, 'r');
    const count = readSync(file, scratch, 0, scratch.length, 0);
    if (count < scratch.length) return scratch.subarray(0, count);
    enforceFileSizeLimit(path, fstatSync(file).size);
    return readFileSync(file);
  } catch (error) {
    throw error instanceof UnreadableFileError
      ? error
      : new UnreadableFileError(path, `It cannot be read: ${getErrorMessage(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A larger file is data, not code. */
const MAX_SCANNED_BYTES = 8 << 20;

/** A symlink or submodule reads as empty, so that nothing outside the repository is read. */
function scanFile(location: string): string | undefined {
  let file: number | undefined;
  try {
    file = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW);
    const count = readSync(file, scratch, 0, scratch.length, 0);
    if (count < scratch.length) return stripBom(scratch.toString('utf8', 0, count));
    return fstatSync(file).size > MAX_SCANNED_BYTES ? '' : stripBom(readFileSync(file, 'utf8'));
  } catch (error) {
    return ['ELOOP', 'EISDIR'].includes(getErrorCode(error) ?? '') ? '' : undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Lists tracked and untracked files, except deleted ones. Undefined outside a git repository. */
function listGitFiles(root: string): string[] | undefined {
  const listing = new Git(root).tryRead([
    'ls-files',
    '-z',
    '-t',
    '--cached',
    '--others',
    '--deleted',
    '--exclude-standard',
  ]);
  if (listing === undefined) return undefined;
  const rows = listing.split('\0').slice(0, -1);
  const deleted = new Set(rows.filter((row) => row.startsWith('R')).map((row) => row.slice(2)));
  return deduplicate(rows.map((row) => row.slice(2).replace(/\/$/, ''))).filter((path) => !deleted.has(path));
}
