import { findUnsafeText } from '../lint/check.js';
import { isStillAt } from '../io/git/bot-branch.js';
import { isOwnCommit } from '../io/git/commit-trailers.js';
import { isPermissionError } from '../io/github/client.js';
import { advanceBranch, getBranchTip } from '../io/github/commits.js';
import { iterateAncestorSnapshots } from '../io/git/ancestors.js';
import { isStoreEvent } from '../model/sync.js';
import { syncStore } from '../sync/sync-store.js';
import { rebuildStore } from '../lint/rebuild.js';
import type { Review } from '../review/model.js';
import type { Store } from '../store/load/store.js';
import { commitDraft, type CommitDraft } from './commit.js';
import { getRegenerateSubject } from './names.js';
import { loadStoreAtCommit } from './review-commits.js';
import type { ActionRun } from './run.js';

export type RegenerationResult =
  | { state: 'current' | 'moved' | 'refused' | 'deferred' }
  | { state: 'blocked'; isUnsafe?: boolean }
  | { state: 'done'; commit: string; notes: string[] }
  | { state: 'protected'; draft: CommitDraft };

const MAX_ATTEMPTS = 8;
const MAX_NOTES = 50;

/** Loads the store of `commit` and syncs the direct edits of its generated files. */
export const loadSyncedStore = (
  run: ActionRun,
  commit: string,
  store = loadStoreAtCommit(run, commit),
): Promise<Store> =>
  syncStore(
    store,
    run.now,
    iterateAncestorSnapshots(run.blobs, commit, (each) => run.remote.fetch(each)),
  );

/** Commits the synced entries and the regenerated files to `branch`, unless `mayCommit` rejects the draft. */
export async function regenerateBranch(
  run: ActionRun,
  branch: string,
  head: string,
  cachedStore: Store,
  mayCommit?: (draft: CommitDraft) => Promise<boolean>,
): Promise<RegenerationResult> {
  try {
    for (let attempt = 0, tip = head; attempt < MAX_ATTEMPTS; attempt++) {
      const tipStore = loadStoreAtCommit(run, tip, cachedStore);
      const syncedStore = await loadSyncedStore(run, tip, tipStore);
      const { changes, errors, context } = await rebuildStore(syncedStore, [], run.now);
      if (errors.length > 0) return { state: 'blocked' };
      if (changes.length === 0) return describeCurrentTip(run, tip);
      if ((await findUnsafeText(context)).length > 0) return { state: 'blocked', isUnsafe: true };
      const notes = (syncedStore.sync?.events ?? [])
        .toSorted((a, b) => Number(isStoreEvent(a)) - Number(isStoreEvent(b)))
        .map(({ message }) => message);
      // Any other commit on its branch stops Dependabot from rebasing.
      const body = [...notes.slice(0, MAX_NOTES), ...(branch.startsWith('dependabot/') ? ['[dependabot skip]'] : [])];
      const subject = getRegenerateSubject(run);
      const draft = { parent: tip, snapshot: tipStore.snapshot, changes, subject, body: body.join('\n') || undefined };
      if (mayCommit && !(await mayCommit(draft))) return { state: 'deferred' };

      // A fast-forward from `head` would restore a commit that a force push has just dropped.
      const github = await run.github();
      const latest = await getBranchTip(github, branch);
      if (latest === undefined || !isStillAt(run.git, run.remote, head, latest)) break;
      if (latest === tip) {
        const commit = await commitDraft(run, draft);
        const state = await advanceBranch(github, branch, commit);
        if (state !== 'moved') return state === 'done' ? { state, commit, notes } : { state, draft };
      }
      tip = latest;
    }
    return { state: 'moved' };
  } catch (error) {
    if (isPermissionError(error)) return { state: 'refused' };
    throw error;
  }
}

/** Reports the bot's own commit as 'done', so that a run on it writes the same report as the run that made it. */
function describeCurrentTip(run: ActionRun, tip: string): RegenerationResult {
  const message = run.git.readCommit(tip)?.message ?? '';
  const isOurs = isOwnCommit(message) && message.startsWith(`${getRegenerateSubject(run)}\n`);
  return isOurs ? { state: 'done', commit: tip, notes: message.split('\n') } : { state: 'current' };
}

export const formatRegeneratedStatus = (commit: string): string => `Regenerated in ${commit.slice(0, 7)}.`;

/**
 * The review with what the bot's commit really put back. The review sees a change as a whole and the bot each commit,
 * and a later run sees the text back in place.
 */
export function addRestoredAlerts(review: Review, notes: readonly string[]): Review {
  const isRestoredAlert = (sentence: string) => sentence.startsWith('Put back ');
  const alerts = [...review.alerts.filter((alert) => !isRestoredAlert(alert)), ...notes.filter(isRestoredAlert)];
  return { ...review, alerts };
}
