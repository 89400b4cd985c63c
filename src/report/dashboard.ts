import { markdownTable } from 'markdown-table';
import { type Finding, formatLocation, isError } from '../model/finding.js';
import type { Size } from '../model/size.js';
import { deduplicate, groupBy } from '../util/collections.js';
import { formatCount, formatNumber, formatPartialList, truncateToLine } from '../util/text.js';
import { renderCheckbox } from './checkboxes.js';
import { escapeInlineMarkdown, formatCodeBlock } from './escape.js';

export interface AgentSize extends Size {
  agent: string;
  /** Oldest first. */
  history: (Size & { day: string })[];
}

export interface DashboardFinding {
  /** Undefined if it cannot be dismissed. */
  id?: string;
  /** One finding, on each of its lines. */
  occurrences: readonly [Finding, ...Finding[]];
}

/** The content of the dashboard issue. Its texts are unescaped, with `code` spans. */
export interface Dashboard {
  budget: Size;
  sizes: AgentSize[];
  findings: DashboardFinding[];
  openPullNumbers: number[];
  manualActions: string[];
  declined: { text: string; pullNumber?: number }[];
  windowDays: number;
  ruleMatches: { key: string; lineCount?: number }[];
}

export const PRUNE_NOW_ID = 'prune';

const MAX_CHARTS = 3;

/** Returns the `items` that fit in `maxLength` characters, so that the sections together fit in an issue. */
function renderList(items: readonly string[], maxLength: number): string {
  let length = 0;
  const shown = items.filter((item) => (length += item.length + 1) <= maxLength);
  const omittedCount = items.length - shown.length;
  return [...shown, ...(omittedCount > 0 ? [`- … and ${formatNumber(omittedCount)} more.`] : [])].join('\n');
}

const escapeText = (text: string): string => escapeInlineMarkdown(truncateToLine(text, 600));

/** Charts the measure that is closer to its limit. The title has no user's text, since Mermaid has no escaping. */
function renderChart({ agent, history, ...size }: AgentSize, budget: Size): string {
  const measure = size.lines * budget.tokens > size.tokens * budget.lines ? 'lines' : 'tokens';
  const values = history.map((point) => point[measure]);
  const chart = [
    'xychart-beta',
    `  x-axis [${history.map(({ day }) => `"${day.slice(2)}"`).join(', ')}]`,
    `  y-axis "${measure}" 0 --> ${Math.ceil(Math.max(1, budget[measure], ...values) * 1.1)}`,
    `  bar [${values.join(', ')}]`,
    `  line [${values.map(() => budget[measure]).join(', ')}]`,
  ];
  return `${escapeText(agent)}: ${measure} over time. The line is the budget.\n\n${formatCodeBlock(chart, 'mermaid')}`;
}

function renderSizes({ sizes, budget }: Dashboard): string[] {
  if (sizes.length === 0) return ['No agent loads an instruction file in every session.'];
  const groups = [
    ...groupBy(sizes, ({ lines, tokens, history }) => JSON.stringify([lines, tokens, history])).values(),
  ].map((group) => ({ ...group[0], agent: group.map(({ agent }) => agent).join(', ') }));
  const formatUsage = (size: Size, measure: 'lines' | 'tokens') =>
    `${formatNumber(size[measure])} of ${formatNumber(budget[measure])}${size[measure] > budget[measure] ? ' ⚠️' : ''}`;
  const rows = groups.map((size) => [escapeText(size.agent), formatUsage(size, 'lines'), formatUsage(size, 'tokens')]);
  const charted = groups.filter(({ history }) => history.length > 1).slice(0, MAX_CHARTS);
  return [
    markdownTable([['Agent', 'Lines', 'Tokens'], ...rows], { alignDelimiters: false }),
    ...charted.map((size) => renderChart(size, budget)),
  ];
}

function renderFinding({ id, occurrences }: DashboardFinding): string {
  const [finding] = occurrences;
  const locations = formatPartialList(deduplicate(occurrences.map((each) => `\`${formatLocation(each)}\``)));
  const text = `**${finding.rule}:** ${escapeText(finding.message)} (${escapeText(locations)})`;
  return id ? renderCheckbox(id, text) : `- ${isError(finding) ? '❌ ' : ''}${text}`;
}

function renderRuleMatches({ ruleMatches, windowDays }: Dashboard): string[] {
  const items = ruleMatches.map(
    ({ key, lineCount }) =>
      `- ${escapeText(`\`${key}\``)}: ${lineCount === undefined ? 'its pattern timed out' : formatCount(lineCount, 'line')}`,
  );
  const period = `the last ${formatCount(windowDays, 'day')}`;
  return [`Added lines that match an entry's \`reject\` patterns, in ${period}:`, renderList(items, 4000)];
}

export function renderDashboard(dashboard: Dashboard): string {
  const { findings, openPullNumbers, manualActions, declined, ruleMatches } = dashboard;
  const waiting = [
    ...openPullNumbers.map((number) => `- #${number}`),
    ...manualActions.map((text) => `- ${escapeText(text)}`),
  ];
  const declinedItems = declined.map(
    ({ text, pullNumber }) => `- ${escapeText(text)}${pullNumber ? ` (#${pullNumber})` : ''}`,
  );
  const hint = findings.some(({ id }) => id) ? ['Tick a finding to dismiss it through a pull request.'] : [];
  const sections: [string, string[]][] = [
    ['Size in every session', renderSizes(dashboard)],
    ['Open findings', findings.length > 0 ? [...hint, renderList(findings.map(renderFinding), 30_000)] : ['None.']],
    ['Waiting for a person', waiting.length > 0 ? [renderList(waiting, 8000)] : []],
    ['Rules that check the code', ruleMatches.length > 0 ? renderRuleMatches(dashboard) : []],
    ['Declined', declined.length > 0 ? [renderList(declinedItems, 6000)] : []],
  ];
  return [
    ...sections.flatMap(([title, paragraphs]) => (paragraphs.length > 0 ? [`## ${title}`, ...paragraphs] : [])),
    '---',
    renderCheckbox(PRUNE_NOW_ID, 'Prune now'),
    'memprune rewrites this issue when its content changes. `dashboard: false` in `.memprune.yaml` turns it off.',
  ].join('\n\n');
}
