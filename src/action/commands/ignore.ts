import { checkCommit } from '../check-commit.js';
import { isOpen, listPullsFrom } from '../../io/github/pulls.js';
import {
  formatIgnoreItem,
  getFindingId,
  isDismissible,
  matchesIgnoreItem,
  planDismissals,
} from '../../lint/dismissals.js';
import { type Finding, formatLocation } from '../../model/finding.js';
import { escapeInlineMarkdown } from '../../report/escape.js';
import { groupBy } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { computeShortHash, formatCount, truncateToLine } from '../../util/text.js';
import { syncBotPull } from '../bot-pull.js';
import { formatCommitList, planCommit } from '../commit.js';
import { getBotBranch } from '../names.js';
import { type ActionRun, fetchDefaultTip } from '../run.js';
import { editPull } from './edit-pull.js';
import type { CommandResult, UserRequest } from './request.js';

const MAX_ATTEMPTS = 3;

const describeDismissals = (findings: readonly Finding[]) => ({
  subject: `memprune: dismiss ${formatCount(findings.length, 'warning')}`,
  body: formatCommitList(findings.map((finding) => `${formatIgnoreItem(finding)} in ${finding.file}`)),
});

/** Dismisses the pull request's own warnings on its branch, and those of the default branch by a pull request. */
export async function ignoreFindings(run: ActionRun, request: UserRequest, argument: string): Promise<CommandResult> {
  const item = argument.replaceAll('`', '');
  const isSelected = (finding: Finding) => matchesIgnoreItem(finding, item);
  const inPull =
    request.isPull &&
    (await editPull(run, request, {
      requestId: `ignore ${item}`,
      plan(store, findings) {
        const selected = findings.filter((finding) => isSelected(finding) && isDismissible(finding, store));
        const edits = planDismissals(store, selected);
        return edits.length > 0 ? { edits, ...describeDismissals(selected) } : undefined;
      },
    }));
  if (inPull) return inPull;
  const number = await proposeDismissals(run, request, isSelected);
  return number
    ? { isDone: true, reply: `#${number} dismisses it.` }
    : {
        isDone: false,
        reply:
          'No open warning matches. Write `/memprune ignore RULE:SUBJECT`, such as `stale-reference:src/old.js`. Errors, the budget and warnings on inherited entries cannot be dismissed here.',
      };
}

export const listDismissedIds = (body: string): string[] =>
  body.match(/(?<=^- .*<!-- memprune:dismissed )\w+(?= -->)/gm) ?? [];

/** Adds the selected warnings of the default branch to the one dismissal pull request. Returns its number, if any is selected. */
export async function proposeDismissals(
  run: ActionRun,
  request: UserRequest,
  isSelected: (finding: Finding) => boolean,
): Promise<number | undefined> {
  const branch = getBotBranch(run, 'dismiss');
  const { baseBranch, base } = await fetchDefaultTip(run);
  const { store, findings } = await checkCommit(run, base);
  const dismissible = findings.filter((finding) => isDismissible(finding, store));
  if (!dismissible.some(isSelected)) return undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const pulls = await listPullsFrom(await run.github(), branch);
    const pendingIds = listDismissedIds(pulls.find(isOpen)?.body ?? '');
    const dismissed = dismissible.filter(
      (finding) => isSelected(finding) || pendingIds.includes(getFindingId(finding)),
    );
    const items = [...groupBy(dismissed, getFindingId)].map(([id, [finding]]) => {
      const text = `${truncateToLine(finding.message, 300)} (\`${formatLocation(finding)}\`)`;
      return `- **${finding.rule}:** ${escapeInlineMarkdown(text)} <!-- memprune:dismissed ${id} -->`;
    });
    const commit = await planCommit(run, base, store, planDismissals(store, dismissed));
    const content = {
      plan: computeShortHash(JSON.stringify(commit.changes), 16),
      draft: { ...commit, ...describeDismissals(dismissed), trailers: [request.coAuthorTrailer] },
      body: `Merge this to stop these warnings. Close it to keep them.\n\n${items.join('\n')}`,
      isBodyCurrent: false,
    };
    const { action, number } = await syncBotPull(run, { branch, baseBranch, base, pulls, content });
    if (action === 'edited by a person')
      throw new UserError(
        `A person's commit is on \`${branch}\`. Merge or delete that branch, then repeat the request.`,
      );
    if (action !== 'raced') return number;
  }
  throw new UserError(`\`${branch}\` kept changing, so nothing was dismissed. Repeat the request.`);
}
