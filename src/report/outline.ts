import type { Correction } from '../lint/fixes.js';
import { type Finding, isError, formatLocation } from '../model/finding.js';
import type { FileImpact, TaskImpact } from '../review/impact.js';
import { CHANGE_KINDS, type Review } from '../review/model.js';
import type { PlainChange } from '../review/plain-changes.js';
import { groupBy, sumBy, deduplicate } from '../util/collections.js';
import { truncateToLine, formatNumber, formatPartialList, formatCount } from '../util/text.js';

/** A report, independent of its output format. Its texts are unescaped, with `code` spans. */
export interface ReportOutline {
  headline: string;
  /** The old and new text of protected entries, which the report shows first. */
  protectedDiffs: ReportOutline['diffs'];
  errors: OutlineItem[];
  alerts: OutlineItem[];
  warnings: OutlineItem[];
  /** How to apply the certain fixes, and the lines as they would then read. */
  corrections?: { title: string; lines: string[] };
  rows: string[][];
  facts: OutlineItem[];
  diffs: { title: string; lines: string[] }[];
}

export interface OutlineItem {
  label?: string;
  text: string;
}

export const TABLE_HEADER = ['Change', 'Entry', 'Priority', 'Task types', 'Note'];

const MAX_DIFF_LINES = 60;
const MAX_FILES = 20;

export function countReview({ changes, findings }: Review) {
  const errors = findings.filter(isError).length;
  const kinds = CHANGE_KINDS.map((kind) => [kind, changes.filter((change) => change.kind === kind).length] as const);
  return { kinds, errors, warnings: findings.length - errors };
}

function formatImportNote({ changes }: Review, added: number): string {
  const count = changes.filter(({ importedFrom }) => importedFrom !== undefined).length;
  return count === 0 ? '' : ` (${count === added ? '' : `${formatNumber(count)} `}imported, with no new text)`;
}

function formatHeadline(review: Review): string {
  const { kinds, errors, warnings } = countReview(review);
  const changes = kinds
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${formatNumber(count)} ${kind}${kind === 'added' ? formatImportNote(review, count) : ''}`);
  if (review.plainChanges.length > 0) changes.push(`${formatCount(review.plainChanges.length, 'file')} edited`);
  const findings = [
    errors > 0 && formatCount(errors, 'error'),
    warnings > 0 && formatCount(warnings, 'warning'),
  ].filter(Boolean);
  return `Memory: ${[changes.join(', ') || 'no text changed', findings.join(', ')].filter(Boolean).join(' · ')}`;
}

const formatCode = (text: string): string => `\`${text}\``;

const formatSigned = (count: number): string => `${count < 0 ? '−' : '+'}${formatNumber(Math.abs(count))}`;

function describeTasks(tasks: readonly TaskImpact[]): string {
  const described = tasks.map(({ name, added, removed, changed, tokens }) => {
    const entries = [added > 0 && formatSigned(added), removed > 0 && formatSigned(-removed)].filter(Boolean).join(' ');
    const parts = [
      entries,
      changed > 0 && `${formatNumber(changed)} changed`,
      tokens !== 0 && `${formatSigned(tokens)} tokens`,
    ];
    return `${truncateToLine(name)} (${parts.filter(Boolean).join(', ')})`;
  });
  return formatPartialList(described, 30);
}

function describeSize({ before, after, maxLines, maxTokens, others }: FileImpact): string {
  const change = (from: number, to: number) =>
    from === to ? formatNumber(to) : `${formatNumber(from)} → ${formatNumber(to)}`;
  const lines = `${change(before.lines, after.lines)} of ${formatNumber(maxLines)} lines (without blanks and comments)`;
  const tokens = `${change(before.tokens, after.tokens)} of ${formatNumber(maxTokens)} tokens`;
  return `${lines}, about ${tokens}${others.length > 0 ? `, with ${formatPartialList(others.map(formatCode))}` : ''}.`;
}

export const describeImpacts = ({ tasks, files }: Pick<Review, 'tasks' | 'files'>): OutlineItem[] => [
  ...(tasks.length > 0 ? [{ label: 'Task types affected', text: describeTasks(tasks) }] : []),
  ...files.slice(0, MAX_FILES).map((file) => ({ label: file.path, text: describeSize(file) })),
];

function describeEdit({ kind, file, formerFile, sections }: PlainChange): OutlineItem {
  const counts = ({ added, removed }: { added: number; removed: number }) =>
    [added > 0 && formatSigned(added), removed > 0 && formatSigned(-removed)].filter(Boolean).join(' ');
  if (kind === 'added' || kind === 'removed') {
    const lines = sumBy(sections, ({ added, removed }) => added + removed);
    return {
      label: kind === 'added' ? 'Now read' : 'No longer read',
      text: `${formatCode(file)} (${formatCount(lines, 'line')})`,
    };
  }
  const edits = sections.map(
    (section) => `${section.title ? `“${truncateToLine(section.title, 60)}”` : 'the top'} (${counts(section)})`,
  );
  const name = formerFile === undefined ? formatCode(file) : `${formatCode(formerFile)} → ${formatCode(file)}`;
  return {
    label: formerFile === undefined ? 'Edited' : 'Renamed',
    text: edits.length > 0 ? `${name} at ${formatPartialList(edits, 12)}` : name,
  };
}

function describeEdits(changes: readonly PlainChange[]): OutlineItem[] {
  const edits = changes.filter(({ isPrompt }) => !isPrompt);
  const prompts = changes.flatMap(({ isPrompt, file }) => (isPrompt ? formatCode(file) : []));
  const more = edits.length - MAX_FILES;
  return [
    ...edits.slice(0, MAX_FILES).map(describeEdit),
    ...(more > 0 ? [{ text: `… and ${formatCount(more, 'more file')}.` }] : []),
    ...(prompts.length > 0 ? [{ label: 'Skills, commands and subagents', text: formatPartialList(prompts) }] : []),
  ];
}

/** Groups findings by cause or message, because one moved directory can make dozens of lines stale. */
function describeFindings(findings: readonly Finding[]): OutlineItem[] {
  return [...groupBy(findings, (finding) => finding.evidence?.cause ?? finding.message).values()].map((group) => {
    const [first] = group;
    const locations = deduplicate(group.map(formatLocation)).map(formatCode);
    const text =
      group.length > 1 && first.evidence
        ? `${truncateToLine(first.evidence.cause, 300)}, which leaves ${formatCount(locations.length, 'line')} out of date: ${formatPartialList(locations, 10)}.`
        : `${truncateToLine(first.message, 1200)} (${formatPartialList(locations, 10)})`;
    return { label: deduplicate(group.map(({ rule }) => rule)).join(', '), text };
  });
}

function describeCorrections(corrections: readonly Correction[]): ReportOutline['corrections'] {
  if (corrections.length === 0) return undefined;
  const lines = corrections.flatMap((each) => [` ${formatLocation(each)}`, `-${each.before}`, `+${each.after}`]);
  return {
    title: `\`memprune check --fix\` corrects ${formatCount(corrections.length, 'line')}:`,
    lines: truncateDiff(lines),
  };
}

function truncateDiff(lines: readonly string[]): string[] {
  const shown = lines
    .slice(0, MAX_DIFF_LINES)
    .map((line) => (line.length > 1000 ? line.charAt(0) + truncateToLine(line.slice(1), 1000) : line));
  return lines.length > shown.length
    ? [...shown, ` … ${formatCount(lines.length - shown.length, 'more line')}`]
    : shown;
}

/** `status` is the sentence about the generated files. */
export function buildOutline(review: Review, status = ''): ReportOutline {
  const { changes, plainChanges, findings, files, coreDiff } = review;
  const facts = [...describeEdits(plainChanges), ...describeImpacts(review)];
  const last = files.length > 0 ? facts.at(-1) : undefined;
  if (last && status) last.text += ` ${status}`;
  else if (status) facts.push({ text: status });
  const listDiffs = (isProtected: boolean) =>
    changes
      .filter((change) => change.isProtected === isProtected && change.diff.length > 0)
      .map(({ key, kind, diff }) => ({
        title: `${isProtected ? 'Protected entry ' : ''}\`${key}\` ${kind}`,
        lines: diff,
      }));
  return {
    headline: formatHeadline(review),
    protectedDiffs: listDiffs(true).map(({ title, lines }) => ({ title, lines: truncateDiff(lines) })),
    errors: describeFindings(findings.filter(isError)),
    alerts: review.alerts.map((text) => ({ text: truncateToLine(text, 1200) })),
    warnings: describeFindings(findings.filter((finding) => !isError(finding))),
    corrections: describeCorrections(review.corrections),
    rows: changes.map(({ kind, key, priority, taskTypes, note }) => [
      kind,
      `\`${key}\``,
      priority,
      formatPartialList(taskTypes, 5) || 'none',
      truncateToLine(note, 300),
    ]),
    facts,
    diffs: [
      { title: 'Core file', lines: coreDiff },
      ...listDiffs(false),
      ...plainChanges
        .filter(({ isPrompt }) => !isPrompt)
        .map(({ file, diff }) => ({ title: formatCode(file), lines: diff })),
    ]
      .filter(({ lines }) => lines.length > 0)
      .map(({ title, lines }) => ({ title, lines: truncateDiff(lines) })),
  };
}
