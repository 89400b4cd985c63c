import { isPermissionError } from '../../io/github/client.js';
import { isOpen, listPullsFrom } from '../../io/github/pulls.js';
import type { Finding } from '../../model/finding.js';
import type { Review } from '../../review/model.js';
import { getBotBranch } from '../names.js';
import { NO_MEMORY_CHANGES, logNotice, type ActionOutcome } from '../outcome.js';
import { checkPruneBoxes } from '../prune-boxes.js';
import { reviewCommits, renderSummary, omitOutdatedFindings } from '../review-commits.js';
import type { ActionRun } from '../run.js';
import { classifyChange } from '../classify-change.js';

interface MergeGroupPayload {
  base_sha: string;
  head_sha: string;
  /** Such as `refs/heads/gh-readonly-queue/main/pr-12-COMMIT`. */
  head_ref: string;
}

/** Writes nothing: a merge queue's branch accepts neither a commit nor a comment. */
export default async function handleMergeGroup(run: ActionRun): Promise<ActionOutcome> {
  const { base_sha: base, head_sha: head, head_ref: ref } = run.event.payload.merge_group as MergeGroupPayload;
  run.remote.fetch(base, head);
  const changeScope = classifyChange(run, base, head);
  if (changeScope === 'nothing') return { summary: NO_MEMORY_CHANGES };
  const { review: fullReview } = await reviewCommits(run, base, head, changeScope);
  const boxes = fullReview.affectsMemory ? await checkQueuedBoxes(run, ref, fullReview) : [];
  const review = omitOutdatedFindings(run, { ...fullReview, findings: [...boxes, ...fullReview.findings] });
  return { review, summary: renderSummary(review) };
}

/** A box can be unticked while the prune pull request is queued, when its branch cannot be rebuilt. */
async function checkQueuedBoxes(run: ActionRun, ref: string, review: Review): Promise<Finding[]> {
  const branch = getBotBranch(run, 'prune');
  try {
    const open = (await listPullsFrom(await run.github(), branch)).find(isOpen);
    return open && ref.includes(`/pr-${open.number}-`)
      ? await checkPruneBoxes(run, { branch, head: open.head }, review)
      : [];
  } catch (error) {
    if (!isPermissionError(error)) throw error;
    logNotice('This token may not read pull requests, so no boxes were checked. Give the job `pull-requests: write`.');
    return [];
  }
}
