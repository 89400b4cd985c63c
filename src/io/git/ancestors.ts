import { createMemorySnapshot, type Snapshot } from '../../model/snapshot.js';
import { type BlobCache, createCommitSnapshot } from './commit-snapshot.js';

/** The next run syncs a direct edit, so one that is older than this was left unsynced on purpose. */
const MAX_COMMITS = 20;

/**
 * Yields `start` and its first parents, newest first, reading and fetching each only when it is reached. An empty
 * snapshot follows a root commit, which tells a complete history from a shallow one.
 */
export function* iterateAncestorSnapshots(
  blobs: BlobCache,
  start: string,
  fetch?: (commit: string) => void,
): Generator<Snapshot> {
  let commit: string | undefined = start;
  for (let count = 0; commit !== undefined && count < MAX_COMMITS; count++) {
    fetch?.(commit);
    const header = blobs.git.readCommit(commit);
    if (!header) return;
    yield createCommitSnapshot(blobs, commit, commit);
    [commit] = header.parents;
  }
  if (commit === undefined) yield createMemorySnapshot({});
}
