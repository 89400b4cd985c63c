/** Whether two values have the same subject, as `e2e/` and `tests/` do in "tests go in ___". */
import type { TermMention } from '../read/directives.js';
import { matchKinds } from '../read/token.js';
import { getListTerms } from '../read/tokenizer.js';
import {
  haveDistinctTerms,
  isNeutralWord,
  listLightVerbs,
  type DirectiveSide,
  listTermsOfKind,
  sumWeights,
} from './overlap.js';
import { areInSameSection, areInSiblingFiles } from './sections.js';

export type ValueKind = 'choice' | 'number' | 'path' | 'means';

export interface DirectiveValue extends DirectiveSide {
  mention: TermMention;
}

export function haveSameSubject(
  x: DirectiveValue,
  y: DirectiveValue,
  valueKind: ValueKind,
  areRules: boolean,
): boolean {
  const [inX, inY] = [getSubjectMentions(x), getSubjectMentions(y)];
  const shared = inX.filter((mention) => hasTerm(inY, mention));
  const [onlyX, onlyY] = [findUniqueMentions(inX, inY, y), findUniqueMentions(inY, inX, x)];
  const extra = [...onlyX, ...onlyY];
  // "Test names use X" and "test classes use Y" have different subjects.
  const maxExtraWeight = areRules ? sumWeights(shared) / 2 : 0;
  if (Math.min(onlyX.length, onlyY.length) > 0 || sumWeights(extra) > maxExtraWeight || !extra.every(isNeutralWord))
    return false;
  if (haveDistinctTerms(listTermsOfKind(x.directive, 'lightNoun'), listTermsOfKind(y.directive, 'lightNoun')))
    return false;
  // "Write tests with X" and "run tests with Y" are different tasks, but exclusive choices conflict in both.
  if (valueKind !== 'choice' && haveDistinctTerms(listLightVerbs(x.directive), listLightVerbs(y.directive)))
    return false;
  // "Use the `Button` from `ui`" names no task for which `Modal` would be an alternative.
  if (valueKind === 'means') return shared.some(({ role }) => role !== 'from');
  return shared.length > 0 || haveSamePurpose(x, y, areRules);
}

const hasTerm = (mentions: readonly TermMention[], { token }: TermMention): boolean =>
  mentions.some((other) => other.token.term === token.term);

/** Ignores context terms: under "Python style:", "lines wrap at 79" has the subject of "Python lines wrap at 100". */
const findUniqueMentions = (
  own: readonly TermMention[],
  other: readonly TermMention[],
  { statement }: DirectiveSide,
): TermMention[] =>
  own.filter((mention) => !hasTerm(other, mention) && !statement.context.terms.has(mention.token.term));

/** Returns the directive's terms without the value, its count (the 2 of "2 spaces") and its family's topic words. */
function getSubjectMentions({ directive, mention: value }: DirectiveValue): TermMention[] {
  const topics = getListTerms(value.token.family?.topics ?? '');
  const count = value.cue?.kind === 'number' ? value.cue : undefined;
  return directive.mentions.filter(
    ({ token, role }) => ![value.token, count].includes(token) && role !== 'rejected' && !topics.has(token.term),
  );
}

/**
 * Decides for directives that have only a value: "Use npm" and "Use pnpm" conflict, as do "Port: 80" and "Port: 81".
 */
function haveSamePurpose(x: DirectiveValue, y: DirectiveValue, areRules: boolean): boolean {
  const { family } = x.mention.token;
  const areOrders = family !== undefined && [x, y].every(({ directive }) => directive.isInstruction);
  const [a, b] = [x, y].map(({ mention }) => mention.token.tool && mention.token.parts?.slice(1).join());
  if (a !== undefined && b !== undefined && areInSiblingFiles(x.statement, y.statement)) return a === b;
  // "Package manager: npm" names its purpose, although it is no imperative.
  const namesPurpose = [x, y].every(({ directive }) => directive.mentions.length > 1);
  if (family && namesPurpose && areInSiblingFiles(x.statement, y.statement)) return true;
  if (!areRules) return areOrders && (areInSameSection(x.statement, y.statement) || ![x, y].some(hasInheritedPurpose));
  const lightNouns = x.directive.tokens.filter(matchKinds('lightNoun', 'vague')).map(({ term }) => term);
  return areOrders || family?.isTool === true || y.directive.tokens.some(({ term }) => lightNouns.includes(term));
}

/** "Use SQLite" takes its purpose from the heading "Testing". "Install with npm" states its own. */
const hasInheritedPurpose = ({ directive, statement: { context } }: DirectiveSide): boolean =>
  directive.mentions.length === 1 && context.terms.size > context.topics.length;
