import { applyFixes } from '../../lint/fixes.js';
import { formatCommitList } from '../commit.js';

import { groupFixes } from '../../review/fix-groups.js';
import { formatCount } from '../../util/text.js';
import type { ActionRun } from '../run.js';
import { editPull } from './edit-pull.js';
import type { CommandResult, UserRequest } from './request.js';

/** Commits the certain fixes of a pull request: those in `tickedIds`, or all of them. */
export async function fixPull(
  run: ActionRun,
  request: UserRequest,
  tickedIds?: readonly string[],
): Promise<CommandResult> {
  if (!request.isPull)
    return {
      isDone: false,
      reply: '`/memprune fix` works in a pull request. The prune pull request corrects the default branch.',
    };
  const result = await editPull(run, request, {
    requestId: 'fix',
    handledIds: tickedIds,
    plan({ snapshot }, findings) {
      const groups = groupFixes(snapshot, findings).filter(({ id }) => tickedIds?.includes(id) ?? true);
      const { changes, corrections } = applyFixes(
        snapshot,
        groups.flatMap((group) => group.findings),
      );
      if (changes.length === 0) return undefined;
      const subject = `memprune: correct ${formatCount(corrections.length, 'line')}`;
      return { edits: changes, subject, body: formatCommitList(groups.map(({ cause }) => cause)) };
    },
  });
  return (
    result ?? {
      isDone: false,
      reply:
        'This pull request has no certain fix that memprune can commit. If the line is only in the base branch, update this branch first.',
    }
  );
}
