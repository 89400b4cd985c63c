import { splitSentences } from '../markdown/sentences.js';
import { type TextUnit, splitUnits } from '../markdown/units.js';
import { getProhibitionForce, isForbiddingLabel } from './prohibition.js';

// A red line is an order that allows no exception, such as "Never push to main."

/** "Why this is prohibited:" and "Is it forbidden?" speak of a rule and give none. */
const ABOUT_A_RULE = /^\W*why\b|[?？]\W*$/i;

/** "Sessions never expire" describes. An order has no subject, or has the reader as its subject. */
const NEVER_WITH_SUBJECT = /\b(?!(?:you|we|and|but|so|or|should|must|shall|please|claude|agents?)\b)[a-z§]+ never\b/gi;

/** "The disallowed tools" only names something, while "tools are disallowed here" forbids. */
const AS_ADJECTIVE = /(?<!\b(?:is|are|be|\w+ly)\W{1,3})\b(?:forbidden|prohibited|banned|disallowed) (?=['"‘“]?[a-z])/g;

/** "NEVER do this:" above a longer example is a caption. */
const MAX_EXAMPLE_LINES = 8;

function isRedSentence(sentence: string): boolean {
  // "NEVER" in capitals is an order, whatever precedes it.
  const orders = sentence
    .replace(/`[^`]*`/g, 'x')
    .replace(AS_ADJECTIVE, '')
    .replace(NEVER_WITH_SUBJECT, (words) => (words.endsWith('NEVER') ? words : ''));
  return getProhibitionForce(orders) === 'absolute' && !ABOUT_A_RULE.test(sentence);
}

const findRedSentence = (prose: readonly string[]): string | undefined =>
  getProhibitionForce(prose.join('\n')) === 'absolute'
    ? prose
        .join('\n')
        .split(/\n(?=\s*(?:[-*+]|\d+\.) )/)
        .flatMap((item) => splitSentences(item))
        .find(isRedSentence)
    : undefined;

export const splitIntoRuleUnits = (lines: readonly string[]): TextUnit[] => splitUnits(lines, isForbiddingLabel);

/** "Things you must never do" and "Red lines" forbid nothing themselves, and make a red line of all that is below them. */
const RED_LABEL =
  /^[^\p{L}]*((things|what|rules) .{0,20})?(never( (to )?do( this| these)?)?|(strictly )?(forbidden|prohibited)( (actions|operations|patterns|practices))?|red lines?|(严格|绝对)?(禁止|严禁)(事[项項]|操作|行为)?|红线)[^\p{L}]*$/iu;

/** Returns the sentence or heading that makes `unit` a red line. `index` is its position in its section. */
export function findRedLine(unit: TextUnit, index: number, headings: readonly string[] = []): string | undefined {
  const { prose, rows, code, steps } = unit;
  if (steps) return steps.map((step, at) => findRedLine(step, index + at, headings)).find(Boolean);
  if (code.length > MAX_EXAMPLE_LINES) return undefined;
  // A cell of a word or two, such as "Never" or "403 Forbidden", is a value.
  const cells = rows.slice(2).flatMap((row) => row.split('|').filter((cell) => /\S \S+ \S|\p{sc=Han}{5}/u.test(cell)));
  return (
    findRedSentence(prose) ??
    cells.map((cell) => findRedSentence([cell])).find(Boolean) ??
    headings.find((heading) => RED_LABEL.test(heading)) ??
    (index === 0 ? findRedSentence(headings.slice(-1)) : undefined)
  );
}

export const isRedLine = (markdown: string): boolean =>
  splitIntoRuleUnits(markdown.split('\n')).some((unit, index) => findRedLine(unit, index) !== undefined);
