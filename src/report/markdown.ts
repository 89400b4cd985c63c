import { markdownTable } from 'markdown-table';
import { formatNumber, formatCount } from '../util/text.js';
import { formatCodeBlock, escapeInlineMarkdown } from './escape.js';
import { type OutlineItem, type ReportOutline, TABLE_HEADER } from './outline.js';

/** GitHub refuses a body of 65,536 characters. */
export const MAX_BODY_LENGTH = 58_000;

const OPEN_ITEMS = 10;
const OPEN_ROWS = 20;

/** The order in which parts are truncated when a report is too long. */
const TRUNCATION_ORDER = ['diffs', 'corrections', 'rows', 'warnings', 'alerts', 'protectedDiffs', 'errors'] as const;
type ReportPart = (typeof TRUNCATION_ORDER)[number];

export interface MarkdownOptions {
  limit?: number;
  /** Markdown that links to the full version of a truncated report. */
  fullReport?: string;
  /** Rendered boxes, which replace the outline's corrections. */
  fixBoxes?: readonly string[];
  footer?: string;
}

/** Omits the columns whose cells are all equal, and returns their values as `shared`. One row keeps its non-empty cells. */
function omitConstantColumns(rows: readonly string[][]): { header: string[]; rows: string[][]; shared: string } {
  const [first = []] = rows;
  const isShown = TABLE_HEADER.map(
    (name, index) => name === 'Entry' || rows.some((row) => row[index] !== (rows.length > 1 ? first[index] : '')),
  );
  const pickShown = (cells: readonly string[]) => cells.filter((_, index) => isShown[index]);
  // The headline already names the kind of change.
  const shared = TABLE_HEADER.flatMap((name, index) =>
    isShown[index] || !first[index] || name === 'Change' ? [] : `**${name}:** ${first[index]}`,
  );
  return { header: pickShown(TABLE_HEADER), rows: rows.map(pickShown), shared: shared.join(' · ') };
}

const renderDetails = (summary: string, body: string): string =>
  `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;

const renderTitledDiff = ({ title, lines }: ReportOutline['diffs'][number]): string =>
  `${escapeInlineMarkdown(title)}\n\n${formatCodeBlock(lines, 'diff')}`;

export const renderItem = ({ label, text }: OutlineItem): string =>
  (label ? `**${escapeInlineMarkdown(label)}:** ` : '') + escapeInlineMarkdown(text);

/** Renders `outline`. Above `limit` characters it omits whole items, and keeps their counts. */
export function toMarkdown(
  outline: ReportOutline,
  { limit = Infinity, fullReport = '', fixBoxes = [], footer = '' }: MarkdownOptions = {},
): string {
  const table = omitConstantColumns(outline.rows.map((cells) => cells.map(escapeInlineMarkdown)));
  const corrections = outline.corrections ? [renderTitledDiff(outline.corrections)] : [];
  const fragments = {
    errors: outline.errors.map((item) => `❌ ${renderItem(item)}`),
    alerts: outline.alerts.map((item) => `⚠️ ${renderItem(item)}`),
    warnings: outline.warnings.map((item) => `⚠️ ${renderItem(item)}`),
    rows: table.rows,
    protectedDiffs: outline.protectedDiffs.map(renderTitledDiff),
    diffs: outline.diffs.map(renderTitledDiff),
    corrections: fixBoxes.length > 0 ? fixBoxes : corrections,
  };
  const shown = Object.fromEntries(TRUNCATION_ORDER.map((part) => [part, fragments[part].length])) as Record<
    ReportPart,
    number
  >;
  const renderOmittedCount = (part: ReportPart, what: string) => {
    const count = fragments[part].length - shown[part];
    return count > 0 ? `_… and ${formatCount(count, `more ${what}`)}.${fullReport && ` ${fullReport}`}_` : '';
  };
  const renderList = (part: 'errors' | 'alerts' | 'warnings', what: string) => {
    const items = fragments[part].slice(0, shown[part]);
    const rest = items.slice(OPEN_ITEMS);
    const fold = rest.length > 0 ? renderDetails(formatCount(rest.length, `more ${what}`), rest.join('\n\n')) : '';
    return [...items.slice(0, OPEN_ITEMS), fold, renderOmittedCount(part, what)];
  };
  const renderTable = () => {
    const text = markdownTable([table.header, ...fragments.rows.slice(0, shown.rows)], { alignDelimiters: false });
    const isLong = shown.rows > OPEN_ROWS;
    return [
      shown.rows === 0 ? '' : isLong ? renderDetails(formatCount(shown.rows, 'change'), text) : text,
      renderOmittedCount('rows', 'change'),
      table.shared,
    ];
  };
  const renderDiffs = () => {
    const body = [...fragments.diffs.slice(0, shown.diffs), renderOmittedCount('diffs', 'text')]
      .filter(Boolean)
      .join('\n\n');
    return shown.diffs === 0
      ? ''
      : renderDetails(`What the agent reads (${formatNumber(fragments.diffs.length)})`, body);
  };
  const render = () =>
    [
      `**${escapeInlineMarkdown(outline.headline)}**`,
      ...fragments.protectedDiffs.slice(0, shown.protectedDiffs),
      renderOmittedCount('protectedDiffs', 'protected change'),
      ...renderList('errors', 'error'),
      ...renderList('alerts', 'notice'),
      ...renderList('warnings', 'warning'),
      ...fragments.corrections.slice(0, shown.corrections),
      ...renderTable(),
      ...outline.facts.map(renderItem),
      renderDiffs(),
      footer,
    ]
      .filter(Boolean)
      .join('\n\n');

  let text = render();
  for (const part of TRUNCATION_ORDER)
    while (text.length > limit && shown[part] > 0) {
      shown[part] = Math.floor(shown[part] * Math.min(0.9, limit / text.length));
      text = render();
    }
  return `${text}\n`;
}
