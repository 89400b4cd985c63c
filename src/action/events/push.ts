import { isResolvedByBuild } from '../../review/protected-changes.js';
import { NO_CHANGES, type Review } from '../../review/model.js';
import { runOptionalStep } from '../optional-step.js';
import { syncDashboard } from '../dashboard.js';
import type { ActionOutcome } from '../outcome.js';
import { syncPrunePull } from '../prune-pull.js';
import { regenerateDefaultBranch } from '../regenerate-default.js';
import { addRestoredAlerts } from '../regenerate.js';
import { reviewCommits, loadStoreAtCommit, renderSummary, omitOutdatedFindings } from '../review-commits.js';
import { getDefaultBranch, type ActionRun } from '../run.js';
import { classifyChange } from '../classify-change.js';

export default async function handlePush(run: ActionRun): Promise<ActionOutcome> {
  const { event } = run;
  const branch = await getDefaultBranch(run);
  if (event.ref !== `refs/heads/${branch}`) return { summary: 'On a push, memprune works on the default branch only.' };
  const base = fetchPreviousTip(run);
  const { review: fullReview, store, changeScope } = await reviewPush(run, base);

  // Runs on every push, because GitHub cancels a pending run when the next push arrives.
  const regenerated =
    run.inputs.regenerate === 'never'
      ? undefined
      : await runOptionalStep('regenerate the files', () => regenerateDefaultBranch(run, branch, store));
  const hasStaleLine = fullReview.findings.some(({ fix, evidence }) => fix ?? evidence?.isRemoval);
  const pruned = await runOptionalStep('refresh the prune pull request', () =>
    syncPrunePull(run, hasStaleLine ? 'correct' : 'refresh'),
  );
  // A push that changes no memory can still be a merged dismissal or a new budget.
  const mayBeOutdated = fullReview.affectsMemory || changeScope === 'memory' || pruned?.action === 'close';
  await runOptionalStep('update the dashboard', () => syncDashboard(run, { mayBeOutdated }));
  const { status, pullRequest = pruned?.pullRequest, notes } = regenerated ?? {};
  const adjustReview = (review: Review) => {
    // The change is merged, so no commit can put a protected entry's file into its diff.
    const merged = { ...review, findings: review.findings.filter((finding) => !isResolvedByBuild(finding)) };
    const filtered = status ? omitOutdatedFindings(run, merged) : merged;
    return notes ? addRestoredAlerts(filtered, notes) : filtered;
  };
  const review = adjustReview(fullReview);
  if (run.inputs.slackWebhook || run.inputs.confluence.url) {
    const reviewSince = async (commit?: string) =>
      commit === base ? review : adjustReview((await reviewPush(run, commit)).review);
    await (await import('../publish.js')).publishChanges(run, { before: base, reviewSince });
  }
  return { review, summary: renderSummary(review, status), pullRequest };
}

async function reviewPush(run: ActionRun, base: string | undefined) {
  const head = run.event.sha;
  run.remote.fetch(head, ...(base ? [base] : []));
  const changeScope = base ? classifyChange(run, base, head) : 'memory';
  if (changeScope === 'nothing') return { review: NO_CHANGES, store: loadStoreAtCommit(run, head), changeScope };
  return { ...(await reviewCommits(run, base, head, changeScope)), changeScope };
}

/** Returns the tip before the push: undefined for a new branch, or the parent if a force push discarded it. */
function fetchPreviousTip({ event, remote }: ActionRun): string | undefined {
  const before = event.payload.before as string | undefined;
  if (!before || /^0+$/.test(before)) return undefined;
  try {
    remote.fetch(before);
    return before;
  } catch (error) {
    if (!event.payload.forced) throw error;
    const [parent] = remote.getParents(event.sha);
    if (parent) remote.fetch(parent);
    return parent;
  }
}
