// A file's outline before and after a prune: a table for the pull request, and a bar chart for the terminal.
import { markdownTable } from 'markdown-table';
import { getBaseName } from '../model/file-tree.js';
import type { FileOutline, OutlineRow } from '../prune/moves/outline.js';
import { sumBy } from '../util/collections.js';
import { formatNumber, truncateToLine } from '../util/text.js';
import { escapeInlineMarkdown, toPlainLine } from './escape.js';

const MAX_TITLE_LENGTH = 50;
const MAX_ROWS = 70;
const BAR_WIDTH = 20;

const listChapters = (rows: readonly OutlineRow[]): OutlineRow[] => rows.filter(({ depth }) => depth === 0);
const listTopicNames = ({ topics }: OutlineRow): string => topics.map(getBaseName).join(', ');

export function renderOutlineTable({ path, rows }: FileOutline): string {
  const shown = rows.length > MAX_ROWS ? listChapters(rows).slice(0, MAX_ROWS) : rows;
  const formatTotal = (side: 'before' | 'after') =>
    `**${formatNumber(sumBy(listChapters(rows), (row) => row[side]))}**`;
  const cells = shown.map((row) => {
    const { depth, before, after, isMoved, topics } = row;
    const title = (depth > 0 ? '&emsp;' : '') + escapeInlineMarkdown(truncateToLine(row.title, MAX_TITLE_LENGTH));
    const target = topics.length > 0 ? `${isMoved ? '' : 'part '}→ ${escapeInlineMarkdown(listTopicNames(row))}` : '';
    return [
      title,
      formatNumber(before),
      [after > 0 && title, target].filter(Boolean).join(' '),
      after > 0 ? formatNumber(after) : '',
    ];
  });
  const table = markdownTable(
    [['Before', 'Tokens', 'After', 'Tokens'], ...cells, ['**Total**', formatTotal('before'), '', formatTotal('after')]],
    {
      align: ['l', 'r', 'l', 'r'],
      alignDelimiters: false,
    },
  );
  return `### Outline of ${escapeInlineMarkdown(path)}\n\n${table}`;
}

/** Returns, for each file, a title line and one bar for each top-level section. */
export function renderOutlineChart(outlines: readonly FileOutline[]): string[] {
  return outlines.flatMap(({ path, rows }) => {
    const chapters = listChapters(rows);
    const maxTokens = Math.max(1, ...chapters.map(({ before }) => before));
    const toWidth = (tokens: number) => Math.ceil((BAR_WIDTH * tokens) / maxTokens);
    const bars = chapters.map((row) => {
      const bar = '█'
        .repeat(toWidth(Math.min(row.after, row.before)))
        .padEnd(toWidth(row.before), '░')
        .padEnd(BAR_WIDTH);
      const tokens =
        formatNumber(row.before).padStart(6) + (row.topics.length > 0 ? ` → ${formatNumber(row.after)}` : '').padEnd(8);
      return `  ${bar} ${tokens} ${truncateToLine(row.title, MAX_TITLE_LENGTH)}${row.topics.length > 0 ? ` → ${listTopicNames(row)}` : ''}`;
    });
    return [`Tokens in ${path} (█ stays, ░ moves to a topic file)`, ...bars].map(toPlainLine);
  });
}
