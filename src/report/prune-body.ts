import { type Box, MAX_CHECKBOX_CHARACTERS } from '../prune/box.js';
import type { PruneReport } from '../prune/prune.js';
import { groupBy } from '../util/collections.js';
import { truncateToLine, formatCount } from '../util/text.js';
import { formatCodeBlock, escapeInlineMarkdown } from './escape.js';
import { renderItem } from './markdown.js';
import { renderOutlineTable } from './prune-outline.js';
import { ACTION_WORDS, describeBoxes, describeResult, listPlanFacts } from './prune-plan.js';

const MAX_OUTLINE_CHARACTERS = 9000;
const MAX_MANUAL_ACTIONS = 15;
const MAX_MANUAL_ACTION_CHARACTERS = 8000;

const APPROVAL =
  'If checks here wait for approval, or never start (GitHub Enterprise Server), the default `GITHUB_TOKEN` is the cause. With a GitHub App token as `github-token` they start by themselves.';

/** The limits on the lines of each box's text, tried in order until the body fits. -1 omits the evidence too. */
const DETAILS = [400, 60, 25, 10, 3, 0, -1];
const MAX_UNFOLDED_LINES = 6;

/** One short line is a quote. Longer text is folded, in a code block so that it stays text and keeps its lines. */
function renderBoxText({ action, text }: Box, maxLines: number): string {
  const [first = ''] = text;
  if (text.length === 1 && first.length <= 300) return `> ${escapeInlineMarkdown(first.trim())}`;
  const shown = text
    .slice(0, maxLines)
    .map((line) =>
      (line.length > 600 ? truncateToLine(line, 600) : line).replaceAll('<!-- memprune', '<!--  memprune'),
    );
  const more = text.length - shown.length;
  const block = formatCodeBlock(
    [...shown, ...(more > 0 ? [`… and ${formatCount(more, 'more line')}`] : [])],
    action === 'correct' ? 'diff' : 'markdown',
  );
  return action !== 'move' && text.length <= MAX_UNFOLDED_LINES
    ? block
    : `<details><summary>Show the text</summary>\n\n${block}\n\n</details>`;
}

function renderBox(box: Box, maxLines: number): string {
  const { isTicked, key, reason, evidence, fingerprint } = box;
  const line = `- [${isTicked ? 'x' : ' '}] \`${key}\` **${reason}**${maxLines < 0 ? '' : `: ${escapeInlineMarkdown(evidence)}`} <!-- memprune:box ${fingerprint} -->`;
  return maxLines > 0 ? `${line}\n${renderBoxText(box, maxLines).replace(/^(?=.)/gm, '  ')}` : line;
}

function renderBoxSections(boxes: readonly Box[]): string {
  const groups = [...groupBy(boxes, ({ action }) => action)];
  let text = '';
  for (const maxLines of DETAILS) {
    text = groups
      .map(
        ([action, own]) =>
          `### ${ACTION_WORDS[action].heading}\n\n${ACTION_WORDS[action].advice}\n\n${own.map((box) => renderBox(box, maxLines)).join('\n')}`,
      )
      .join('\n\n');
    if (text.length <= MAX_CHECKBOX_CHARACTERS) break;
  }
  return text;
}

export const formatPruneTitle = (boxes: readonly Box[]): string => `memprune: ${describeBoxes(boxes)}`;

function renderContext(report: PruneReport): string[] {
  const { needsPerson } = report;
  let remainingCharacters = MAX_MANUAL_ACTION_CHARACTERS;
  const shown = needsPerson
    .slice(0, MAX_MANUAL_ACTIONS)
    .map((item) => `- ${escapeInlineMarkdown(item)}`)
    .filter((line) => (remainingCharacters -= line.length) > 0);
  const more = needsPerson.length - shown.length;
  const person = [...shown, ...(more > 0 ? [`- … and ${more} more, which \`memprune prune --dry-run\` lists.`] : [])];
  return [
    ...listPlanFacts(report).map(renderItem),
    ...(person.length > 0 ? ['### Needs a person', person.join('\n')] : []),
  ];
}

export const renderEmptyPrune = (report: PruneReport): string =>
  ['**Nothing to prune.**', ...renderContext(report)].join('\n\n');

export function renderPruneBody(report: PruneReport): string {
  let remainingCharacters = MAX_OUTLINE_CHARACTERS;
  return [
    `**${describeResult(report)}**`,
    ...report.outlines.map(renderOutlineTable).filter(({ length }) => (remainingCharacters -= length) > 0),
    renderBoxSections(report.boxes),
    ...renderContext(report),
    '---',
    'Closing this pull request declines every box. What is declined returns only if its text or its evidence changes, or, for an entry past its end, after a while.',
    APPROVAL,
  ].join('\n\n');
}
