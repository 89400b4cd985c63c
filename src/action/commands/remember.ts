import { isOpen, listPullsFrom } from '../../io/github/pulls.js';
import { listAncestorDirectories } from '../../model/file-tree.js';
import { type Finding, isError } from '../../model/finding.js';
import { createMemoryPathFilter } from '../../model/memory-paths.js';
import { escapeInlineMarkdown, formatCodeBlock } from '../../report/escape.js';
import { parseEntryFields, planNewEntry } from '../../review/new-entry.js';
import type { Store } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { computeShortHash, splitLines, truncateToLine } from '../../util/text.js';
import { syncBotPull } from '../bot-pull.js';
import { planCommit } from '../commit.js';
import { getBotBranch } from '../names.js';
import { loadSyncedStore } from '../regenerate.js';

import { type ActionRun, fetchDefaultTip } from '../run.js';
import type { CommandResult, UserRequest } from './request.js';

const MAX_RULE_LENGTH = 4000;

/** Returns the innermost directory of `path` that the default branch has. A file at the root or in the memory has none. */
function suggestScope({ snapshot, config }: Store, path: string): string | undefined {
  if (createMemoryPathFilter(config)(path)) return undefined;
  const isLiteral = (directory: string) => /^[^!][^*?{}\\,`\p{C}]*$/u.test(directory);
  const directory = listAncestorDirectories(path).find(
    (each) => isLiteral(each) && snapshot.listFilesBelow(each).length > 0,
  );
  return directory && `${directory}/`;
}

const renderFindings = (findings: readonly Finding[]): string =>
  findings
    .slice(0, 10)
    .map(({ rule, message }) => `- **${rule}:** ${escapeInlineMarkdown(truncateToLine(message, 1200))}`)
    .join('\n');

/** Opens a pull request that adds `text` as an entry. Its branch is named by a hash, so a repeated command finds it. */
export async function rememberRule(run: ActionRun, request: UserRequest, text: string): Promise<CommandResult> {
  if (text === '' || text.length > MAX_RULE_LENGTH)
    throw new UserError(
      `Write the rule after the command, in at most ${MAX_RULE_LENGTH} characters: \`/memprune remember Use pnpm, not npm.\``,
    );
  // In a monorepo, the step of the file's own project answers.
  if (request.path?.startsWith(run.prefix) === false) return { isDone: true };
  const { baseBranch, base } = await fetchDefaultTip(run);
  const store = await loadSyncedStore(run, base);
  const scope = request.path && suggestScope(store, request.path.slice(run.prefix.length));
  const branch = getBotBranch(run, `remember-${computeShortHash(JSON.stringify([text, scope]), 10)}`);
  const pulls = await listPullsFrom(await run.github(), branch);
  const previous = pulls.find(({ state, body }) => state !== 'open' && body.includes(`(${request.url})`));
  if (previous) return { isDone: true, reply: `#${previous.number} proposed this rule, and was ${previous.state}.` };

  const fields = parseEntryFields({ content: text, source: request.url, ...(scope && { scope }) });
  const { key, edits, findings } = await planNewEntry(store, fields, run.now);
  if (findings.some(isError))
    return { isDone: false, reply: `The rule was not added:\n\n${renderFindings(findings.filter(isError))}` };

  const warnings = findings.length > 0 ? `\n\n${renderFindings(findings)}` : '';
  const description = escapeInlineMarkdown(`adds the entry \`${key}\`${scope ? `, for files in \`${scope}\`` : ''}.`);
  const content = {
    plan: computeShortHash(branch, 16),
    draft: {
      ...(await planCommit(run, base, store, edits)),
      subject: `memprune: add ${key}`,
      body: `Requested in ${request.url}`,
      trailers: [request.coAuthorTrailer],
    },
    body: `As [requested](${request.url}) by ${escapeInlineMarkdown(request.login)}, this ${description}\n\n${formatCodeBlock(splitLines(text), 'markdown')}${warnings}`,
    isBodyCurrent: true,
  };
  const { number = pulls.find(isOpen)?.number } = await syncBotPull(run, { branch, baseBranch, base, pulls, content });
  if (!number)
    throw new UserError(
      `\`${branch}\` changed during this run or holds a person's commit. Delete it, then repeat the command.`,
    );
  return { isDone: true, reply: `#${number} ${description}${warnings}` };
}
