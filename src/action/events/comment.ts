import { postReply, replyOnFailure } from '../commands/reply.js';
import { addReaction, findOwnComment, updateComment } from '../../io/github/comments.js';
import { type CommentCommand, parseCommands } from '../../model/comment-commands.js';
import { carryOverTicks, listTickedIds } from '../../report/checkboxes.js';

import { authorizeSender, type CommandResult, readRequest, type UserRequest } from '../commands/request.js';
import { getCommentMarker } from '../names.js';
import { type ActionOutcome, NO_REQUEST } from '../outcome.js';
import type { ActionRun } from '../run.js';

const HELP = `With write access, start a line of a comment with:

| Command | Result |
| --- | --- |
| \`/memprune fix\` | Commits the certain fixes of this pull request. A fork gets a patch. |
| \`/memprune remember TEXT\` | Opens a pull request that adds TEXT as a rule. In a review thread, the file's directory is its scope. |
| \`/memprune ignore RULE:SUBJECT\` | Dismisses a warning, such as \`stale-reference:src/old.js\`. |
| \`/memprune help\` | Shows this table. |`;

/** Handles `issue_comment` and `pull_request_review_comment`. */
export default async function handleComment(run: ActionRun): Promise<ActionOutcome> {
  const { action, comment, changes, sender } = run.event.payload;
  const body = String(comment?.body ?? '');
  if (!comment || sender?.type === 'Bot' || action === 'deleted') return NO_REQUEST;
  if (action === 'edited' && body.startsWith(getCommentMarker(run, 'report'))) return handleTickedFixes(run);
  // With a personal token the bot's sender is a user, so only the marker identifies its comments.
  if (body.startsWith('<!-- memprune:')) return NO_REQUEST;

  // A maintainer who edits another person's comment does not thereby give the commands that it already held.
  const previousBody =
    action === 'edited' ? ((changes as { body?: { from: string } } | undefined)?.body?.from ?? body) : '';
  const previous = new Set(parseCommands(previousBody).map((command) => JSON.stringify(command)));
  const commands = parseCommands(body).filter((command) => !previous.has(JSON.stringify(command)));
  if (commands.length === 0) return NO_REQUEST;

  const react = async (content: '+1' | '-1' | 'confused') =>
    addReaction(await run.github(), readRequest(run).target, comment.id, content);
  const request = await authorizeSender(run);
  if (!request) {
    await react('-1');
    return NO_REQUEST;
  }
  const results: CommandResult[] = [];
  for (const command of commands) results.push(await replyOnFailure(run, runCommand(run, request, command)));
  await react(results.every(({ isDone }) => isDone) ? '+1' : 'confused');
  return postReply(run, request, results);
}

async function runCommand(
  run: ActionRun,
  request: UserRequest,
  { name, argument }: CommentCommand,
): Promise<CommandResult> {
  if (name === 'fix') return (await import('../commands/fix.js')).fixPull(run, request);
  if (name === 'remember') return (await import('../commands/remember.js')).rememberRule(run, request, argument);
  if (name === 'ignore') return (await import('../commands/ignore.js')).ignoreFindings(run, request, argument);
  if (name === 'help' || name === '') return { isDone: true, reply: HELP };
  return { isDone: false, reply: `memprune has no such command. ${HELP}` };
}

/** Reads the boxes from the current body and not from the payload, so that it also serves the ticks of cancelled runs. */
async function handleTickedFixes(run: ActionRun): Promise<ActionOutcome> {
  const github = await run.github();
  const readReport = () => findOwnComment(github, readRequest(run).target, getCommentMarker(run, 'report'));
  const report = await readReport();
  const ids = report?.id === run.event.payload.comment?.id ? listTickedIds(report?.body ?? '') : [];
  if (ids.length === 0) return NO_REQUEST;
  const request = await authorizeSender(run);
  const result =
    request && (await replyOnFailure(run, (await import('../commands/fix.js')).fixPull(run, request, ids)));

  // A box that stayed ticked would be applied for the next person who edits the report.
  const latest = await readReport();
  if (latest?.body && listTickedIds(latest.body).some((id) => ids.includes(id)))
    await updateComment(github, latest.id, carryOverTicks(latest.body, latest.body, ids));
  return request && result ? postReply(run, request, [result]) : NO_REQUEST;
}
