import { isError } from '../model/finding.js';
import { MAX_BODY_LENGTH, toMarkdown } from '../report/markdown.js';
import { buildOutline } from '../report/outline.js';
import type { Review } from '../review/model.js';
import type { Store } from '../store/load/store.js';
import { getErrorMessage } from '../util/errors.js';
import type { CommitDraft } from './commit.js';
import type { PullRequest } from './trial-merge.js';
import { NO_MEMORY_CHANGES, logNotice, type ActionOutcome, logWarning } from './outcome.js';
import { checkPruneBoxes } from './prune-boxes.js';
import { regenerateBranch, type RegenerationResult, formatRegeneratedStatus, addRestoredAlerts } from './regenerate.js';
import { upsertReportComment } from './report-comment.js';
import { reviewCommits, renderSummary, omitOutdatedFindings } from './review-commits.js';
import { fetchDefaultTip, getDefaultBranch, type ActionRun } from './run.js';
import { carryOverTicks } from '../report/checkboxes.js';
import { renderCommandHint, renderFixBox } from '../report/fix-boxes.js';
import { groupFixes, relocateFindings } from '../review/fix-groups.js';
import { hasNewInformation } from '../review/new-information.js';
import { isResolvedByBuild } from '../review/protected-changes.js';
import { createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { getBotBranch } from './names.js';
import { isEditHandled } from './workflow-events.js';

const AFTER_MERGE = 'It is regenerated after the merge.';

/** Reviews `pull`, regenerates its files and updates its report. `handledIds` are the boxes that this run has served. */
export async function reviewPull(
  run: ActionRun,
  pull: PullRequest,
  handledIds?: readonly string[],
): Promise<ActionOutcome> {
  const isPrune = !pull.isFork && pull.branch === getBotBranch(run, 'prune');
  const { review: fullReview, store } = await reviewCommits(run, pull.base, pull.merge, pull.changeScope);
  const findings = [...(isPrune ? await checkPruneBoxes(run, pull, fullReview) : []), ...fullReview.findings];
  const filtered = omitOutdatedFindings(run, { ...fullReview, findings });
  const remaining = filtered.findings.filter((finding) => !isResolvedByBuild(finding));
  const hasErrors = remaining.some(isError);
  // A protected entry's file must be in the pull request's own diff, so its commit cannot wait for the merge.
  const isDue =
    run.inputs.regenerate === 'pr' || (run.inputs.regenerate === 'merge' && filtered.findings.some(isResolvedByBuild));
  const mayRegenerate = isDue && pull.changeScope === 'memory' && filtered.affectsMemory && !isPrune && !hasErrors;
  const regenerated = mayRegenerate ? await regeneratePullBranch(run, pull, store) : undefined;
  const review =
    regenerated?.state === 'done'
      ? addRestoredAlerts({ ...filtered, findings: remaining }, regenerated.notes)
      : filtered;
  const isOutdated = filtered.findings.length < findings.length;
  const deferredStatus = review.findings.some(isError) ? 'Not regenerated until the errors are fixed.' : AFTER_MERGE;
  const status = formatRegenerationStatus(regenerated) ?? (isOutdated ? deferredStatus : '');

  const text = review.affectsMemory ? await renderComment(run, pull, store, review, status) : NO_MEMORY_CHANGES;
  // The prune pull request's body is its report.
  const mayCreate = isPrune ? hasErrors : hasNewInformation(review) || regenerated?.state === 'blocked';
  await upsertReportComment(run, pull, { text: (body) => carryOverTicks(text, body, handledIds), mayCreate });
  return { review, summary: renderSummary(review, status), pullRequest: pull.number };
}

async function renderComment(
  run: ActionRun,
  pull: PullRequest,
  merged: Store,
  review: Review,
  status: string,
): Promise<string> {
  // The pull request's own diff shows the edits of hand-written text.
  const outline = { ...buildOutline({ ...review, plainChanges: [] }, status), headline: buildOutline(review).headline };
  const options = {
    limit: MAX_BODY_LENGTH,
    fullReport: `See the [job summary](${run.url}/actions/runs/${run.event.runId}).`,
    ...(run.inputs.comment && review.findings.length > 0 && (await renderActions(run, pull, merged, review))),
  };
  return toMarkdown(outline, options);
}

/** Returns the boxes and the hint for `review`, unless the default branch's workflow would ignore a tick. */
async function renderActions(run: ActionRun, pull: PullRequest, merged: Store, review: Review) {
  const isIntoDefault = pull.baseBranch === (await getDefaultBranch(run));
  if (!isEditHandled(run, isIntoDefault ? pull.base : (await fetchDefaultTip(run)).base, 'issue_comment')) return {};
  const head = createCommitSnapshot(run.blobs, pull.head);
  const findings = relocateFindings(review, merged.snapshot, head);
  const fixBoxes = groupFixes(head, findings).map(renderFixBox);
  return { fixBoxes, footer: renderCommandHint(findings, merged) };
}

/** Regenerates from the head's entries: the merge result also has the base's, which the branch lacks. */
async function regeneratePullBranch(
  run: ActionRun,
  pull: PullRequest,
  merged: Store,
): Promise<RegenerationResult | undefined> {
  if (pull.isFork || pull.branch === (await getDefaultBranch(run))) return undefined;
  const mayCommit = async (draft: CommitDraft) =>
    !(await (await import('./would-conflict.js')).wouldConflict(run, pull, draft));
  try {
    const regenerated = await regenerateBranch(run, pull.branch, pull.head, merged, mayCommit);
    if (regenerated.state === 'refused' || regenerated.state === 'protected')
      logNotice('This token may not commit to the branch, so the files are regenerated after the merge.');
    return regenerated;
  } catch (error) {
    logWarning(
      `The generated files could not be committed (${getErrorMessage(error)}). Rerun, or run \`memprune build\`.`,
    );
    return undefined;
  }
}

function formatRegenerationStatus(regenerated?: RegenerationResult): string | undefined {
  if (regenerated?.state === 'done') return formatRegeneratedStatus(regenerated.commit);
  if (regenerated?.state === 'moved') return 'Not regenerated: the branch moved during this run.';
  if (regenerated?.state === 'deferred') return `A commit here could cause a merge conflict. ${AFTER_MERGE}`;
  if (regenerated?.state !== 'blocked') return undefined;
  return regenerated.isUnsafe
    ? 'Not regenerated: the memory holds a credential or hidden text, which memprune never copies.'
    : 'Not regenerated: without its base, the branch has errors. Update it.';
}
