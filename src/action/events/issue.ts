import { findOwnIssues, updateIssue } from '../../io/github/issues.js';
import { getFindingId } from '../../lint/dismissals.js';
import { carryOverTicks, listTickedIds } from '../../report/checkboxes.js';
import { PRUNE_NOW_ID } from '../../report/dashboard.js';
import { proposeDismissals } from '../commands/ignore.js';
import { authorizeSender, type CommandResult, type UserRequest } from '../commands/request.js';
import { syncDashboard } from '../dashboard.js';
import { getCommentMarker } from '../names.js';
import { type ActionOutcome, NO_REQUEST } from '../outcome.js';
import { syncPrunePull } from '../prune-pull.js';
import type { ActionRun } from '../run.js';
import { postReply, replyOnFailure } from '../commands/reply.js';

/** Serves every box that is ticked in the dashboard's current body, so a cancelled run loses no tick. */
export default async function handleIssue(run: ActionRun): Promise<ActionOutcome> {
  const { action, issue, sender } = run.event.payload;
  const marker = getCommentMarker(run, 'dashboard');
  if (action !== 'edited' || sender?.type === 'Bot' || !issue?.body?.startsWith(marker)) return NO_REQUEST;
  const github = await run.github();
  const dashboard = (await findOwnIssues(github, marker)).find(({ number }) => number === issue.number);
  const ids = listTickedIds(dashboard?.body ?? '');
  if (!dashboard || ids.length === 0) return NO_REQUEST;
  const request = await authorizeSender(run);
  if (!request) {
    await updateIssue(github, dashboard.number, { body: carryOverTicks(dashboard.body, '') });
    return NO_REQUEST;
  }
  const result = await replyOnFailure(run, serveTicks(run, request, ids));
  await syncDashboard(run, { handledIds: ids });
  return postReply(run, request, [result]);
}

/** The dashboard then lists the resulting pull requests, so only a prune that opens none needs a reply. */
async function serveTicks(run: ActionRun, request: UserRequest, ids: readonly string[]): Promise<CommandResult> {
  if (ids.some((id) => id !== PRUNE_NOW_ID))
    await proposeDismissals(run, request, (finding) => ids.includes(getFindingId(finding)));
  const pruned = ids.includes(PRUNE_NOW_ID) ? await syncPrunePull(run, 'propose') : undefined;
  const reply = pruned && !pruned.pullRequest ? pruned.summary.split('\n')[0] : undefined;
  return { isDone: true, reply };
}
