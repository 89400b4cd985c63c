import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../util/errors.js';
import type { Project } from './project.js';

/** A lock that nobody has renewed for this long was left by a killed process. */
const STALE_MS = 10_000;
const RETRY_MS = 40;
const MAX_WAIT_MS = 60_000;

/** The release function of each lock that this process holds, by project root. */
const heldLocks = new Map<string, (() => Promise<void>) | undefined>();

/** Waits until no other command is changing the project. The lock is held until `unlockProject` or process exit. */
export async function lockProject({ root }: Project): Promise<void> {
  if (heldLocks.has(root)) return;
  heldLocks.set(root, undefined);
  const lockfilePath = join(root, '.memprune.lock');
  const { default: lockfile } = await import('proper-lockfile');
  for (let waited = 0; waited < MAX_WAIT_MS; waited += RETRY_MS) {
    try {
      const release = await lockfile.lock(root, {
        // An empty directory, which git does not show. It is not in .git, where an agent's sandbox may not write.
        lockfilePath,
        stale: STALE_MS,
        // A very long command can lose the lock. `applyRebuild` then finds the other's changes, and writes nothing.
        onCompromised: () => undefined,
      });
      heldLocks.set(root, release);
      return;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      // The library's own retries would also wait out a read-only directory, in which nothing can be lost.
      if (code !== 'ELOCKED') return;
      await setTimeout(RETRY_MS);
    }
  }
  heldLocks.delete(root);
  throw new UserError(
    `Timed out after ${MAX_WAIT_MS / 1000} s waiting for the lock ${lockfilePath}, which another memprune process holds. Retry when that process exits.`,
  );
}

/** Releases the lock early, for a long-running process. */
export async function unlockProject({ root }: Project): Promise<void> {
  const release = heldLocks.get(root);
  heldLocks.delete(root);
  // The release fails if the lock was compromised, in which case it is no longer held.
  await release?.().catch(() => undefined);
}
