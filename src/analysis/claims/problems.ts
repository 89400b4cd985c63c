import { locateField } from '../../model/entry.js';
import type { Problem, SourceRange } from '../../model/finding.js';
import { findTextRange, getLineLocation, type Instruction } from '../../model/instruction.js';
import { groupBy } from '../../util/collections.js';
import { escapeRegExp, splitLines, stripBom } from '../../util/text.js';
import type { Diagnosis, Verdict } from './claim.js';
import { type LineSpan, SCOPE_LINE } from './text/lines.js';

type StaleSpan = Diagnosis & { span: LineSpan; subject: string };
type ProblemLocation = Pick<Problem, 'file' | 'line' | 'range' | 'fix'>;

/** The parts of a qualified name, as in `Cart.total`, count as overlapping unless `later` has a fix of its own. */
function isOverlapping({ span: a }: StaleSpan, later: StaleSpan): boolean {
  const { span: b, replacement } = later;
  const isMember = replacement === undefined && /^(\.|::|#)$/.test(a.line.text.slice(a.start + a.text.length, b.start));
  return isMember || (a.start < b.start + b.text.length && b.start < a.start + a.text.length);
}

/** Converts the stale ones of `verdicts`. Of two on the same characters the first wins, and a repeated subject gets one problem. */
export function toProblems(verdicts: readonly Verdict[]): Problem[] {
  const stale = verdicts.flatMap(({ claim: { span, subject }, diagnosis }): StaleSpan | [] =>
    diagnosis ? { ...diagnosis, subject, span: diagnosis.span ?? span } : [],
  );
  return [...groupBy(stale, ({ span }) => span.line).values()].flatMap((onLine) => {
    const distinct = onLine.filter(
      (each, index) => !onLine.slice(0, index).some((earlier) => isOverlapping(earlier, each)),
    );
    return [...groupBy(distinct, ({ subject }) => subject).values()].map(toProblem);
  });
}

function toProblem(occurrences: [StaleSpan, ...StaleSpan[]]): Problem {
  const [{ span, subject, message, cause, commit, day, pathHistory, isMinor, replacement }] = occurrences;
  const { instruction, number } = span.line;
  const evidence = cause && {
    cause,
    ...(commit && { commit, day }),
    ...(pathHistory && { isRemoval: pathHistory.isRemoved === true }),
    ...(isMinor && { isMinor }),
  };
  return {
    ...(number === SCOPE_LINE ? locateScope(instruction, span.text, replacement) : locateOccurrences(occurrences)),
    keys: instruction.entry ? [instruction.entry.key] : [],
    subject,
    message,
    ...(evidence && { evidence }),
  };
}

/** The fix is one edit from the first occurrence that has a replacement to the last. */
function locateOccurrences(occurrences: [StaleSpan, ...StaleSpan[]]): ProblemLocation {
  const [{ span }] = occurrences;
  const { instruction, number, text: lineText, block } = span.line;
  const source = block.source ?? lineText.trim();
  const findRange = (start: number, end: number): SourceRange | undefined =>
    start < 0
      ? undefined
      : findTextRange(instruction, number, source.slice(start, end), { around: source, offset: start });
  const toOffsets = (each: LineSpan) => {
    const start = findSourceOffset(each, source);
    return { start, end: start + each.text.length };
  };

  const edits = occurrences
    .flatMap((each) => (each.replacement === undefined ? [] : { ...toOffsets(each.span), text: each.replacement }))
    .sort((a, b) => a.start - b.start);
  const text = edits
    .map((edit, index) => source.slice(edits[index - 1]?.end ?? edit.start, edit.start) + edit.text)
    .join('');
  const fixRange = edits[0] && findRange(edits[0].start, edits.at(-1)?.end ?? 0);
  const { start, end } = toOffsets(span);
  return {
    ...getLineLocation(instruction, number),
    range: findRange(start, end),
    fix: fixRange && { range: fixRange, text },
  };
}

/** A table row's `source` has other padding than its parsed text, but the same occurrences in the same order. */
function findSourceOffset({ line, start, text }: LineSpan, source: string): number {
  if (!line.text.startsWith(text, start)) return -1;
  if (line.block.source === undefined) return start - line.text.search(/\S/);
  const findOffsets = (within: string) =>
    Array.from(within.matchAll(new RegExp(`(?=${escapeRegExp(text)})`, 'g')), ({ index }) => index);
  return findOffsets(source)[findOffsets(line.text).indexOf(start)] ?? -1;
}

/** A scope is on the line of an entry's `scope` field or in the list below it, or else in a file's front matter. */
function locateScope({ entry, file, fileText }: Instruction, scope: string, replacement?: string): ProblemLocation {
  const field = entry ? locateField(entry, 'scope') : { file, line: 1 };
  const lines = splitLines(stripBom(fileText)).slice(field.line - 1);
  const end = lines.findIndex(
    (each, index) => index > 0 && (entry ? !/^\s*- [^:]*$/.test(each) : each.startsWith('---')),
  );
  const pattern = new RegExp(`(?<=[\\s"'[,])${escapeRegExp(scope)}(?=$|[\\s"'\\],])`);
  const index = lines.slice(0, end < 0 && entry ? undefined : Math.max(0, end)).findIndex((each) => pattern.test(each));
  if (index < 0) return field;
  const [line, column] = [field.line + index, (lines[index]?.search(pattern) ?? 0) + 1];
  const range = { line, column, endLine: line, endColumn: column + scope.length };
  return { file, line, range, fix: replacement === undefined ? undefined : { range, text: replacement } };
}
