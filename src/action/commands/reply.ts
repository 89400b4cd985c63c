import { describeFailure } from '../../io/failure.js';
import { isPermissionError } from '../../io/github/client.js';
import { isLocked, upsertComment } from '../../io/github/comments.js';
import { escapeInlineMarkdown } from '../../report/escape.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { computeShortHash } from '../../util/text.js';
import { getCommentMarker } from '../names.js';
import { type ActionOutcome, logNotice, PERMISSIONS_HINT, publishFailure } from '../outcome.js';
import type { ActionRun } from '../run.js';
import type { CommandResult, UserRequest } from './request.js';

/** Turns a failure into a reply, because nobody watches the run of a comment. An unexpected one also fails the job. */
export async function replyOnFailure(run: ActionRun, pending: Promise<CommandResult>): Promise<CommandResult> {
  try {
    return await pending;
  } catch (error) {
    const message = getErrorMessage(error);
    if (error instanceof UserError) return { isDone: false, reply: escapeInlineMarkdown(message) };
    if (isPermissionError(error))
      return {
        isDone: false,
        reply: escapeInlineMarkdown(`GitHub refused this token (${message}). ${PERMISSIONS_HINT}`),
      };
    await publishFailure(describeFailure(error));
    return {
      isDone: false,
      reply: `memprune could not finish. Rerun [the job](${run.url}/actions/runs/${run.event.runId}).`,
    };
  }
}

/** Keeps one reply for each comment or report, so that a rerun updates it and posts no second one. */
export async function postReply(
  run: ActionRun,
  { target, url }: UserRequest,
  results: readonly CommandResult[],
): Promise<ActionOutcome> {
  const replies = results.flatMap(({ reply }) => reply ?? []);
  const text = replies.join('\n\n') || 'Done.';
  // The report and the dashboard are edited many times, and each tick needs a reply of its own.
  const isTick = run.event.payload.action === 'edited';
  const marker = getCommentMarker(run, `reply-${computeShortHash(url + (isTick ? String(run.event.runId) : ''), 10)}`);
  try {
    if (replies.length > 0 || run.isRerun)
      await upsertComment(await run.github(), target, { marker, text, mayCreate: replies.length > 0 });
  } catch (error) {
    if (!isLocked(error) && !isPermissionError(error)) throw error;
    logNotice(
      "This token may not reply. For a fork, write the command in the pull request's conversation and not in a review thread.",
    );
  }
  return { summary: text };
}
