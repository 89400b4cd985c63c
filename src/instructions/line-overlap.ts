import { stripComments } from '../markdown/comments.js';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import { AGENT_NAME } from '../model/agents.js';
import { splitLines, stripBom } from '../util/text.js';

/** Maps the words of each line to its 1-based number, so that list markers and table padding do not differ. */
export type LineIndex = ReadonlyMap<string, number>;

/** Omits front matter, comments, and lines that name an agent, which differ between copies on purpose. */
export function indexLines(markdown: string, { withHeadings = false } = {}): LineIndex {
  const lines = splitLines(stripBom(markdown));
  const entries = stripComments(lines.fill('', 0, countFrontMatterLines(lines))).map(
    (line, index): [string, number] => {
      const isOmitted = AGENT_NAME.test(line) || (!withHeadings && /^(#|```)/.test(line));
      return [isOmitted ? '' : (line.match(/[\p{L}\p{N}]+/gu) ?? []).join(' '), index + 1];
    },
  );
  return new Map(entries.filter(([words]) => words !== ''));
}

/** Returns the numbers of the lines in `own` that `other` lacks. */
export const findUniqueLines = (own: LineIndex, other: LineIndex): number[] =>
  [...own].flatMap(([words, line]) => (other.has(words) ? [] : line));

export const countSharedLines = (own: LineIndex, other: LineIndex): number =>
  own.size - findUniqueLines(own, other).length;
