import { isStillAt } from '../io/git/bot-branch.js';
import { isPermissionError } from '../io/github/client.js';
import { isLocked, upsertComment, type StickyComment } from '../io/github/comments.js';
import { getPull } from '../io/github/pulls.js';
import { getErrorMessage } from '../util/errors.js';
import type { PullRequest } from './trial-merge.js';
import { getCommentMarker } from './names.js';
import { logNotice, logWarning } from './outcome.js';
import type { ActionRun } from './run.js';

/** The payload of a first `opened` run has the comment count, which saves an API request. */
const hasNoComments = ({ event: { payload }, isRerun }: ActionRun): boolean =>
  payload.action === 'opened' && payload.pull_request?.comments === 0 && !isRerun;

/** A failure is only logged: the job summary has the same report. */
export async function upsertReportComment(
  run: ActionRun,
  { number, head }: PullRequest,
  comment: Pick<StickyComment, 'text' | 'mayCreate'>,
): Promise<void> {
  // After a command's commit, the API can still report the previous head.
  const isCurrent = run.event.eventName !== 'pull_request';
  if (!run.inputs.comment || (comment.mayCreate === false && hasNoComments(run))) return;
  try {
    const github = await run.github();
    // A run for an outdated head must not replace a newer report.
    const mayUpdate = async () =>
      isCurrent || isStillAt(run.git, run.remote, head, (await getPull(github, number)).head);
    await upsertComment(github, { number }, { ...comment, marker: getCommentMarker(run, 'report'), mayUpdate });
  } catch (error) {
    if (isLocked(error))
      logNotice('This pull request is locked, so it takes no comment. The report is in the job summary.');
    else if (!isPermissionError(error))
      logWarning(`The comment could not be written (${getErrorMessage(error)}). The report is in the job summary.`);
    else if (comment.mayCreate !== false)
      logNotice(
        'This token may not comment, as on a fork. Elsewhere, Dependabot included, give the job `pull-requests: write`. The report is in the job summary.',
      );
  }
}
