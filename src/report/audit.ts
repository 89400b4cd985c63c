import type { AgentSession } from '../instructions/sessions.js';
import type { SizeReport } from '../lint/audit.js';
import { RULES } from '../lint/catalog.js';
import { type Finding, isError, formatLocation } from '../model/finding.js';
import type { Size } from '../model/size.js';
import type { PruneForecast } from '../prune/forecast.js';
import { groupBy } from '../util/collections.js';
import { truncateToLine, formatNumber, formatPartialList, formatCount } from '../util/text.js';
import { toPlainLine } from './escape.js';
import { formatFixHint, summarizeFindings } from './findings.js';
import { renderOutlineChart } from './prune-outline.js';

export type Paint = (style: 'bold' | 'dim' | 'red' | 'yellow' | 'green', text: string) => string;

export interface Audit extends SizeReport {
  /** The file argument, or else the first file of the largest session. */
  file: string;
  fileCount: number;
  findings: Finding[];
  forecast?: PruneForecast;
}

const ADVISED_LINES = 200;
const BAR_WIDTH = 12;

export function formatAudit(audit: Audit, paint: Paint): string {
  const { file, fileCount, findings } = audit;
  const name = toPlainLine(fileCount > 1 ? `${file} and ${formatCount(fileCount - 1, 'more file')}` : file);
  const summary =
    findings.length === 0
      ? paint('green', summarizeFindings(findings))
      : summarizeFindings(findings) + formatFixHint(findings);
  return [
    [`${paint('bold', name)}: ${summary}`],
    ...formatFindingGroups(findings, paint),
    formatSizeLines(audit, paint),
    audit.forecast ? renderOutlineChart(audit.forecast.outlines) : formatSectionLines(audit, paint),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function formatFindingGroups(findings: readonly Finding[], paint: Paint): string[][] {
  const byRule = groupBy(findings, ({ rule }) => rule);
  return Object.entries(RULES).flatMap(([rule, { summary }]) => {
    const found = byRule.get(rule);
    if (!found) return [];
    const heading = `${paint(isError(found[0]) ? 'red' : 'yellow', `${summary} (${found.length})`)} ${paint('dim', rule)}`;
    return [
      [
        heading,
        ...found.map((each) => `  ${paint('dim', toPlainLine(formatLocation(each)))}  ${toPlainLine(each.message)}`),
      ],
    ];
  });
}

const formatSize = ({ lines, tokens }: Size): string =>
  `${formatCount(lines, 'line')}, about ${formatCount(tokens, 'token')}`;

const omitReplaced = (sessions: readonly AgentSession[], replacements: readonly AgentSession[]): AgentSession[] =>
  sessions.filter(({ agent }) => !replacements.some((replacement) => replacement.agent === agent));

/** Agents that load the same files share a line. */
function formatSessions(sessions: readonly AgentSession[]): string[] {
  const listPaths = ({ files }: AgentSession) => files.map(({ path }) => path);
  return [...groupBy(sessions, (session) => [session.tokens, ...listPaths(session)].join()).values()].map(
    (group) =>
      `${group.map(({ agent }) => agent).join(', ')}: ${formatSize(group[0])} (${formatPartialList(listPaths(group[0]))})`,
  );
}

function formatSizeLines(
  { sessions, compatibilitySessions, isAlwaysLoaded, cutoffs, otherFiles, budget, forecast }: Audit,
  paint: Paint,
): string[] {
  const [heaviest] = sessions;
  if (!heaviest) return [];
  const lines = Math.max(...sessions.map((session) => session.lines));
  const exceeded = [
    lines > budget.lines && formatCount(budget.lines, 'line'),
    heaviest.tokens > budget.tokens && formatCount(budget.tokens, 'token'),
  ].filter((limit) => isAlwaysLoaded && limit);
  const notes = [
    ...formatSessions(omitReplaced(sessions, compatibilitySessions)),
    otherFiles > 0 && `Loaded by path or on request: ${formatCount(otherFiles, 'more file')}.`,
  ];
  const warnings = [
    ...cutoffs.map(
      (cutoff) =>
        `${cutoff.agent} stops reading at ${formatLocation(cutoff)}, after ${formatNumber(cutoff.maxBytes)} of ${formatCount(cutoff.bytes, 'byte')}.`,
    ),
    exceeded.length > 0 && `That is over the budget of ${exceeded.join(' and ')}.`,
    exceeded.length === 0 && lines > ADVISED_LINES && `Claude Code advises fewer than ${ADVISED_LINES} lines.`,
  ];
  const saving =
    forecast &&
    `${forecast.needsInit ? '`memprune init` and ' : ''}\`memprune prune\` would leave ${formatSize(forecast.after)} (${Math.round(100 - (100 * forecast.after.tokens) / heaviest.tokens)}% less), and link to the rest.`;
  const indentLines = (items: (string | false | undefined)[]) =>
    items.flatMap((line) => (line ? `  ${toPlainLine(line)}` : []));
  return [
    `${paint('bold', isAlwaysLoaded ? 'Loaded in every session' : 'Size when it is loaded')} ${paint('dim', '(blank lines and comments are not counted)')}`,
    ...indentLines(notes),
    ...indentLines(warnings).map((line) => paint('yellow', line)),
    ...indentLines([saving, ...formatSessions(compatibilitySessions).map((line) => `Not budgeted: ${line}`)]),
  ];
}

function formatSectionLines({ sections, sessions }: Audit, paint: Paint): string[] {
  const maxTokens = Math.max(sections[0]?.tokens ?? 0, 1);
  const rows = sections.map((section) => {
    const { title, lines, tokens } = section;
    const share = `${Math.round((100 * tokens) / Math.max(sessions[0]?.tokens ?? 0, 1))}%`.padStart(4);
    const bar = '█'.repeat(Math.ceil((BAR_WIDTH * tokens) / maxTokens)).padEnd(BAR_WIDTH);
    const figures = `${share} ${bar} ${formatCount(tokens, 'token').padStart(13)} ${formatCount(lines, 'line').padStart(10)}`;
    return `  ${figures}  ${toPlainLine(truncateToLine(title, 60))} ${paint('dim', toPlainLine(`(${formatLocation(section)})`))}`;
  });
  return rows.length > 1 ? [paint('bold', 'Heaviest sections'), ...rows] : [];
}

/** Returns the fields that the JSON format has beside `findings`. */
export function toAuditJson({ file, sessions, compatibilitySessions, bytes, cutoffs, sections }: Audit) {
  const { lines = 0, tokens = 0 } = sessions[0] ?? {};
  return {
    file,
    size: { lines, tokens, bytes, exceedsCodexLimit: cutoffs.length > 0 },
    sessions: [...omitReplaced(sessions, compatibilitySessions), ...compatibilitySessions],
    cutoffs,
    sections,
  };
}
