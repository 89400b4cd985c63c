import { getReferenceIndex } from '../analysis/reference-index.js';
import { computeHistoryStart } from '../analysis/usage/disuse.js';
import { type Usage, analyzeUsage } from '../analysis/usage/usage.js';

import { isOpen, type Pull, listPullsFrom } from '../io/github/pulls.js';
import { readRecentCommits } from '../io/git/work-history.js';
import { findBlockingErrors, createStoreContext, findUnsafeText } from '../lint/check.js';
import type { Finding } from '../model/finding.js';
import { createOfferResolver, type PruneMode } from '../prune/answers.js';
import { formatBoxList } from '../prune/box-check.js';
import { type BoxState, type Offer, readBoxes } from '../prune/box.js';
import { prune, type PruneResult } from '../prune/prune.js';
import type { PullTransition } from '../prune/pull-transition.js';
import { createUndoStage, wasMergedWithUntickedBox } from '../prune/undo-stage.js';
import { renderEmptyPrune, renderPruneBody, formatPruneTitle } from '../report/prune-body.js';
import { NO_CHANGES } from '../review/model.js';
import { reviewChange } from '../review/review.js';
import { loadHitFiles } from '../store/load/hit-files.js';
import type { Store } from '../store/load/store.js';
import { getErrorMessage, UserError } from '../util/errors.js';
import { computeShortHash } from '../util/text.js';
import { syncBotPull, type PullContent } from './bot-pull.js';
import { getBotBranch } from './names.js';
import { type ActionOutcome, logWarning } from './outcome.js';
import { loadSyncedStore } from './regenerate.js';
import { loadStoreAtCommit, renderSummary } from './review-commits.js';
import { fetchDefaultTip, type ActionRun } from './run.js';

const MAX_ATTEMPTS = 3;

/** Mode `correct` is a refresh that also adds the boxes for stale lines. */
export async function syncPrunePull(
  run: ActionRun,
  mode: PruneMode | 'correct',
): Promise<ActionOutcome & { action?: PullTransition }> {
  const github = await run.github();
  const branch = getBotBranch(run, 'prune');
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const pulls = await listPullsFrom(github, branch);
    const open = pulls.find(isOpen);
    if (mode === 'refresh' && !open && !wasMergedWithUntickedBox(pulls))
      return { summary: 'No prune pull request is open.' };
    const { baseBranch, base } = await fetchDefaultTip(run);
    // Without history some boxes cannot be computed, and an open pull request would lose them.
    if (!fetchHistory(run, base) && open)
      return {
        summary: 'Git history could not be fetched, so the prune pull request was left as it is.',
        pullRequest: open.number,
      };
    const store = await loadSyncedStore(run, base);
    const context = createStoreContext(store, run.now);
    const errors = [...(await findBlockingErrors(context)), ...(await findUnsafeText(context))];
    if (errors.length > 0) return toFailedOutcome(errors);

    const createResolver = (pruneMode: PruneMode) => createOfferResolver(pulls, pruneMode, store.config, run.now);
    const [propose, refresh] = [createResolver('propose'), createResolver('refresh')];
    const isProposed = ({ action }: Offer) =>
      mode === 'propose' || (mode === 'correct' && ['correct', 'remove'].includes(action));
    const pruned = await prune(store, computeUsageAt(run, store, base), {
      now: run.now,
      ask: (offer) => (isProposed(offer) ? propose : refresh)(offer),
      firstStages: [createUndoStage(pulls)],
    });
    const refusals = pruned.errors.length > 0 ? pruned.errors : await findUnsafeText(pruned.context);
    if (refusals.length > 0) return toFailedOutcome(refusals);
    const content = buildPullContent(pruned, loadStoreAtCommit(run, base, store), base, open);
    const { action, number } = await syncBotPull(run, { branch, baseBranch, base, pulls, content });
    if (action === 'raced') continue;
    if (action === 'edited by a person')
      return { summary: `A person's commit is on \`${branch}\`, so nothing was written.`, pullRequest: number };
    const review = await reviewChange(store, pruned.context.store, { now: run.now, rules: [] });
    return {
      action,
      review,
      pullRequest: content && number,
      summary: content
        ? `**${content.draft.subject}** in #${number ?? ''}\n\n${content.body}`
        : renderEmptyPrune(pruned.report),
    };
  }
  throw new UserError(`\`${branch}\` or its pull request kept changing during this run. Run it again.`);
}

const serializeBoxStates = (boxes: readonly BoxState[]): string =>
  boxes.map(({ key, fingerprint, isTicked }) => `${key} ${fingerprint} ${String(isTicked)}`).join();

function buildPullContent(
  { report, changes }: PruneResult,
  { snapshot }: Store,
  base: string,
  open?: Pull,
): PullContent | undefined {
  const { boxes } = report;
  if (boxes.every(({ isMinor }) => isMinor && !open)) return undefined;
  // The plan hash includes the replaced files and no date: only a changed base or box causes a new commit.
  const replaced = changes.flatMap(({ path }) => snapshot.read(path) ?? []);
  return {
    plan: computeShortHash(JSON.stringify([serializeBoxStates(boxes), replaced]), 16),
    body: renderPruneBody(report),
    draft: { parent: base, snapshot, changes, subject: formatPruneTitle(boxes), body: formatBoxList(boxes) },
    isBodyCurrent: serializeBoxStates(readBoxes(open?.body ?? '')) === serializeBoxStates(boxes),
  };
}

function toFailedOutcome(findings: Finding[]): ActionOutcome {
  const review = { ...NO_CHANGES, findings, affectsMemory: true };
  return { review, summary: renderSummary(review, 'Nothing is pruned until the errors are fixed.') };
}

function fetchHistory({ remote }: ActionRun, base: string): boolean {
  try {
    remote.fetchHistory(base);
    return true;
  } catch (error) {
    logWarning(
      `Git history could not be fetched, so what only history can prove is left out. ${getErrorMessage(error)}`,
    );
    return false;
  }
}

function computeUsageAt({ git, now }: ActionRun, store: Store, base: string): Usage {
  const history = readRecentCommits(git, base, computeHistoryStart(store, now));
  return analyzeUsage(getReferenceIndex(store), { history, records: loadHitFiles(store).files }, now);
}
