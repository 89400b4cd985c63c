import { markdownTable } from 'markdown-table';
import { toPlainLine } from './escape.js';
import { type OutlineItem, type ReportOutline, TABLE_HEADER } from './outline.js';

const MAX_DIFFS = 10;

/** Columns on a terminal: East Asian characters take two. */
const measureWidth = (text: string): number =>
  text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303F\uFF01-\uFF60]/gu, '  ').length;

export function formatTextTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(toPlainLine));
  return markdownTable(cells, { delimiterStart: false, delimiterEnd: false, stringLength: measureWidth });
}

export const formatItemLine = ({ label, text }: OutlineItem): string => toPlainLine(label ? `${label}: ${text}` : text);

const formatTitledDiff = ({ title, lines }: ReportOutline['diffs'][number]): string[] => [
  toPlainLine(title),
  ...lines.map((line) => `  ${toPlainLine(line)}`),
];

export function toText({
  headline,
  protectedDiffs,
  errors,
  alerts,
  warnings,
  corrections,
  rows,
  facts,
  diffs,
}: ReportOutline): string {
  const formatItems = (mark: string, items: OutlineItem[]) => items.map((item) => `${mark} ${formatItemLine(item)}`);
  const parts = [
    [headline],
    ...protectedDiffs.map(formatTitledDiff),
    [...formatItems('error  ', errors), ...formatItems('notice ', alerts), ...formatItems('warning', warnings)],
    corrections ? formatTitledDiff(corrections) : [],
    rows.length > 0
      ? [formatTextTable([TABLE_HEADER, ...rows.map((cells) => cells.with(1, cells[1]?.slice(1, -1) ?? ''))])]
      : [],
    facts.map(formatItemLine),
    ...diffs.slice(0, MAX_DIFFS).map(formatTitledDiff),
    diffs.length > MAX_DIFFS ? [`… and ${diffs.length - MAX_DIFFS} more texts, which the other formats show.`] : [],
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
