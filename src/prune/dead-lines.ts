import type { Reference } from '../analysis/claims/references.js';
import type { Block, Passage } from '../markdown/blocks.js';
import { isForbiddingLabel, isProhibition } from '../model/prohibition.js';
import type { Cut } from '../store/edit/cuts.js';
import { groupBy } from '../util/collections.js';
import { isBlank } from '../util/text.js';
import { findDeadHeadingReferences, hasIndependentDirective, isOnlyAboutRemoved, isRemoved } from './dead.js';

/** A list item, table row, tree line or section that names only what was removed. */
export interface DeadLines extends Cut {
  references: readonly Reference[];
  text: string[];
}

type DeadRange = Omit<DeadLines, 'text'>;

const BULLET = /^\s*[-*+][ \t]/;
/** The connectors before the name on a line of a directory tree. */
const BRANCH = /^[\s│┃├└┣┗─━┬|`+\\-]*/;

const isLinkDefinition = ({ kind, text }: Block): boolean => kind === 'html' && /^\s*\[/.test(text);

/** An item of "Never edit these files:" is part of that rule. */
const isUnderProhibition = ({ leadIn, headings }: Block): boolean =>
  leadIn ? isForbiddingLabel(leadIn.text) || isUnderProhibition(leadIn) : isForbiddingLabel(headings.at(-1) ?? '');

/** Finds the outermost dead ranges of the passage whose source is `lines`, in order. */
export function findDeadLines(
  { blocks }: Passage,
  lines: readonly string[],
  references: readonly Reference[],
): DeadLines[] {
  if (!references.some(isRemoved)) return [];
  const byLine = groupBy(
    references.filter(({ kind }) => kind !== 'scope'),
    ({ line }) => line,
  );
  const listReferencesBetween = (from: number, to: number) =>
    lines.slice(from, to).flatMap((_, index) => byLine.get(from + index) ?? []);
  /** Returns the index after the line `from` and the lines nested below it. */
  const findSubtreeEnd = (from: number, getDepth: (line: string) => number, limit = lines.length) => {
    let to = from + 1;
    for (
      let at = to;
      at < limit && (isBlank(lines[at] ?? '') || getDepth(lines[at] ?? '') > getDepth(lines[from] ?? ''));
      at++
    )
      if (!isBlank(lines[at] ?? '')) to = at + 1;
    return to;
  };
  const toDeadRange = (from: number, to: number): DeadRange[] =>
    listReferencesBetween(from, to).every(isRemoved) && !isProhibition(lines.slice(from, to).join('\n'))
      ? [{ from, to, references: listReferencesBetween(from, to) }]
      : [];

  const found = blocks.flatMap((block, index): DeadRange[] => {
    const { kind, line, text, level = 0 } = block;
    const last = line + text.trimEnd().split('\n').length;
    const own = listReferencesBetween(line, last);
    if (!own.some(isRemoved)) return [];
    if (kind === 'heading') {
      const end = blocks.findIndex((each, position) => position > index && (each.level ?? Infinity) <= level);
      const body = blocks.slice(index + 1, end < 0 ? undefined : end);
      // Other sections may use a link definition, so those at the end stay, and one in the middle keeps the section.
      const lastContent = body.findLastIndex((each) => !isLinkDefinition(each));
      if (body.slice(0, lastContent + 1).some(isLinkDefinition)) return [];
      const next = (body[lastContent + 1] ?? blocks[end])?.line ?? lines.length;
      const to = lines.slice(0, next).findLastIndex((each) => !isBlank(each)) + 1;
      const isDead =
        findDeadHeadingReferences(text, own, listReferencesBetween(last, to)) &&
        !lines.slice(line, to).some((each) => each.includes('<!--'));
      return isDead ? [{ from: line, to, references: own }] : [];
    }
    if (isUnderProhibition(block)) return [];
    if (kind === 'code')
      return own.flatMap((reference) => {
        const getDepth = (each: string) => BRANCH.exec(each)?.[0].length ?? 0;
        const source = lines[reference.line] ?? '';
        const isBranch = /[├└┣┗]/.test(text) && source.startsWith(reference.text, getDepth(source));
        // A line of bars alone has no name, and belongs to no branch.
        const end = findSubtreeEnd(
          reference.line,
          (each) => (getDepth(each) === each.length ? 0 : getDepth(each)),
          last,
        );
        return isBranch ? toDeadRange(reference.line, end) : [];
      });
    if (!isOnlyAboutRemoved(text, own)) return [];
    if (kind === 'row') return toDeadRange(line, line + 1);
    if (!BULLET.test(lines[line] ?? '')) return [];
    const end = Math.max(
      last,
      findSubtreeEnd(line, (each) => each.search(/\S/)),
    );
    return lines.slice(last, end).some((each) => hasIndependentDirective(each, listReferencesBetween(line, end)))
      ? []
      : toDeadRange(line, end);
  });
  const outermost: DeadLines[] = [];
  for (const each of found)
    if (each.from >= (outermost.at(-1)?.to ?? 0)) outermost.push({ ...each, text: lines.slice(each.from, each.to) });
  return outermost;
}
