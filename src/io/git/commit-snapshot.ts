import { isBelow, resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { groupBy, createLazyGetter, deduplicate } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { readBlobTexts } from './blob-texts.js';
import type { Git } from './git.js';
import { findMarkdownContaining, isOverlappingPath, SUBMODULE, SYMLINK } from './git-index.js';
import { createGitHistory } from './history.js';
import { fetchBlobs } from './partial-clone.js';
import { decodeUtf8 } from '../fs/decode.js';

/** Caches blobs by object id, because the commits of one repository share most of them. */
export class BlobCache {
  readonly git: Git;

  private readonly blobs = new Map<string, Buffer>();

  constructor(git: Git) {
    this.git = git;
  }

  /** Reads `ids` in one git process, which is about 15 times faster than one process for each. */
  load(ids: readonly string[]): void {
    const missing = deduplicate(ids).filter((id) => !this.blobs.has(id));
    if (missing.length === 0) return;
    fetchBlobs(this.git, missing);
    const loaded = this.git.readBlobs(missing);
    for (const id of missing) {
      const blob = loaded.get(id);
      if (!blob) throw new UserError(`git does not have the object ${id}. Fetch the repository again.`);
      this.blobs.set(id, blob);
    }
  }

  get(id: string): Buffer {
    if (!this.blobs.has(id)) this.load([id]);
    return this.blobs.get(id) ?? Buffer.alloc(0);
  }
}

const getTopDirectory = (path: string): string => path.slice(0, `${path}/`.indexOf('/'));

/** With `since`, the history is only the change from that commit. If `since` is `commit`, the history is empty. */
export function createCommitSnapshot(blobs: BlobCache, commit: string, since?: string): Snapshot {
  // Each row starts "<mode> <type> <id>". Rows are split only when a file is read.
  const getRows = createLazyGetter(() => {
    const byPath = new Map<string, string>();
    for (const row of blobs.git.readFields(['ls-tree', '-r', '-z', commit]))
      byPath.set(row.slice(row.indexOf('\t') + 1), row);
    return byPath;
  });
  const getBlobId = (path: string) => {
    const row = getRows().get(path);
    return row && !row.startsWith(SUBMODULE) ? row.slice(12, row.indexOf('\t')) : undefined;
  };
  const isRegularFile = (path: string) => getRows().get(path)?.startsWith('100');
  const paths = createLazyGetter(() => [...getRows().keys()]);
  const groupByTopDirectory = createLazyGetter(() => groupBy(paths(), getTopDirectory));
  const listSubmodules = createLazyGetter(() => paths().filter((path) => getRows().get(path)?.startsWith(SUBMODULE)));
  const snapshot: Snapshot = {
    paths,
    listFilesBelow(directory) {
      const real = resolveRealPath(snapshot, directory);
      return (groupByTopDirectory().get(getTopDirectory(real)) ?? [])
        .filter((path) => isBelow(path, real))
        .map((path) => directory + path.slice(real.length));
    },
    read(path) {
      const id = getBlobId(isRegularFile(path) ? path : resolveRealPath(snapshot, path));
      return id === undefined ? undefined : decodeUtf8(path, blobs.get(id));
    },
    describeUnavailablePath(path) {
      const submodule = listSubmodules().find((each) => isOverlappingPath(each, path));
      return (
        submodule && `${submodule} is a submodule, whose files are in no commit of this repository. Copy them here.`
      );
    },
    findMarkdownContaining: (text) => findMarkdownContaining(blobs.git, text, commit),
    preload: (requestedPaths) => blobs.load(requestedPaths.flatMap((path) => getBlobId(path) ?? [])),
    history: createLazyGetter(() => createGitHistory(blobs.git, { head: commit, since })),
    scan: (scannedPaths) =>
      readBlobTexts(
        blobs.git,
        scannedPaths.map((path) => (isRegularFile(path) ? getBlobId(path) : undefined)),
      ),
    readLinkTarget: (path) =>
      getRows().get(path)?.startsWith(SYMLINK) ? blobs.get(getBlobId(path) ?? '').toString() : undefined,
  };
  return snapshot;
}
