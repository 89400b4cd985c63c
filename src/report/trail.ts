import { diffLines } from '../review/text-diff.js';
import type { Approval, TrailEvent } from '../review/trail/events.js';
import { formatCount } from '../util/text.js';
import { toPlainLine } from './escape.js';

const INDENT = ' '.repeat(24);

function formatApproval({ login, isForLastCommit, hasWriteAccess }: Approval): string {
  const caveats = [!isForLastCommit && 'before the last commit', !hasWriteAccess && 'no write access now'].filter(
    Boolean,
  );
  return caveats.length > 0 ? `${login} (${caveats.join(', ')})` : login;
}

function describeApprovers({ approvers, pullRequest }: TrailEvent): string {
  if (!approvers) return '';
  if (approvers.length > 0) return `Approved by ${approvers.map(formatApproval).join(', ')}.`;
  return pullRequest === undefined ? 'Pushed without a pull request.' : 'Merged without an approval.';
}

/** Returns the lines for one event, with at most `maxDiffLines` lines of its old and new text. */
export function formatTrailEvent(event: TrailEvent, maxDiffLines: number): string[] {
  const { date, change, key, isProtected, author, coAuthors, commit, pullRequest, note, why, before, after } = event;
  const origin = `by ${[author, ...coAuthors].join(', ')} in ${commit.slice(0, 7)}${pullRequest ? ` (#${pullRequest})` : ''}`;
  const diff = diffLines(before, after);
  const omittedCount = diff.length - maxDiffLines;
  return [
    `${date.slice(0, 10)}  ${change.padEnd(10)}  ${key}${isProtected ? ' (protected)' : ''}  ${origin}`,
    ...[note === 'text' ? '' : note, why, describeApprovers(event)].filter(Boolean).map((line) => INDENT + line),
    ...diff.slice(0, maxDiffLines).map((line) => `  ${line.charAt(0)} ${line.slice(1)}`.trimEnd()),
    ...(omittedCount > 0 ? [`  … ${formatCount(omittedCount, 'more line')}`] : []),
    '',
  ];
}

const CSV_COLUMNS: Record<string, (event: TrailEvent) => string | number | boolean | undefined> = {
  date: ({ date }) => date,
  change: ({ change }) => change,
  key: ({ key }) => key,
  file: ({ file }) => file,
  protected: ({ isProtected }) => isProtected,
  author: ({ author }) => author,
  co_authors: ({ coAuthors }) => coAuthors.join('; '),
  commit: ({ commit }) => commit,
  subject: ({ subject }) => subject,
  pull_request: ({ pullRequest }) => pullRequest,
  approvers: ({ approvers }) => approvers && (approvers.map(formatApproval).join('; ') || '(none)'),
  why: ({ why }) => why,
  note: ({ note }) => note,
  before: ({ before }) => before,
  after: ({ after }) => after,
};

/** A spreadsheet runs a cell that starts with `=`, `+`, `-` or `@` as a formula, unless an apostrophe comes first. */
function formatCsvCell(text: string): string {
  const visible = text.split('\n').map(toPlainLine).join('\n');
  const inert = /^\s*[=+\-@＝＋－＠]|^[\t\n]/.test(visible) ? `'${visible}` : visible;
  return /[",;\n\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function formatTrailCsv(events: readonly TrailEvent[]): string {
  const rows = events.map((event) =>
    Object.values(CSV_COLUMNS).map((read) => formatCsvCell(String(read(event) ?? ''))),
  );
  return [Object.keys(CSV_COLUMNS), ...rows].map((cells) => cells.join(',')).join('\n');
}
