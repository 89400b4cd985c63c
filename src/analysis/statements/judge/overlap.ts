/** Compares the terms of two directives. */
import { sumBy } from '../../../util/collections.js';
import { type Directive, type TermMention, getMainVerb } from '../read/directives.js';
import { MAX_PARSED_CHARACTERS, type Statement } from '../read/statements.js';
import { isContent, isHan, isModal, isValue, matchKinds, type Token } from '../read/token.js';
import { getListTerms } from '../read/tokenizer.js';
import { REVERSING_VERBS } from '../vocabulary/verbs.js';

export interface DirectiveSide {
  directive: Directive;
  statement: Statement;
}

/**
 * Returns the terms of `own` that the other side has neither in its directive nor in its context. Family topics are
 * ignored.
 */
export function findExtraWords(own: DirectiveSide, { directive, statement }: DirectiveSide): TermMention[] {
  const isTopic = (term: string) =>
    directive.mentions.some(({ token: { family } }) => family && getListTerms(family.topics).has(term));
  const extra: TermMention[] = [];
  for (const [term, mention] of own.directive.terms)
    if (!directive.terms.has(term) && !statement.context.terms.has(term) && !isTopic(term)) extra.push(mention);
  return extra;
}

/** Counts the `mentions` in words. A Chinese character outside the vocabulary counts as half a word. */
export function sumWeights(mentions: Iterable<TermMention>): number {
  let weight = 0;
  for (const { token } of mentions) weight += isHan(token.term) && token.term.length === 1 ? 0.5 : 1;
  return weight;
}

export const isCommand = ({ kind, text }: Token): boolean => kind === 'literal' && /^(?:\.\/|\S+ ).{1,200}$/.test(text);

/** Counts the terms of a statement. A command adds one, because its "make" or "run" is not a term. */
export function measureStatement({ directives, tokens, text }: Statement): number {
  if (text.length > MAX_PARSED_CHARACTERS) return MAX_PARSED_CHARACTERS;
  return sumBy(directives, ({ terms }) => sumWeights(terms.values())) + Number(tokens.some(isCommand));
}

export const sumSharedWeights = (a: Directive, b: Directive): number =>
  sumWeights([...a.terms].filter(([term]) => b.terms.has(term)).map(([, mention]) => mention));

/** Whether a paraphrase may add this word. False for "Python", "80", "if it fails" and "delete". */
export const isNeutralWord = ({ token, role }: TermMention): boolean =>
  !isValue(token) && token.kind !== 'scope' && role !== 'condition' && !getListTerms(REVERSING_VERBS).has(token.term);

export const listTermsOfKind = (
  { tokens }: Directive,
  kind: 'lightVerb' | 'lightNoun' | 'literal' | 'vague',
): string[] => tokens.filter((token) => token.kind === kind).map(({ term }) => term);

export const hasExtraTerm = (a: readonly string[], b: readonly string[]): boolean =>
  a.some((term) => !b.includes(term));

/** Each list has a term that the other lacks. */
export const haveDistinctTerms = (a: readonly string[], b: readonly string[]): boolean =>
  hasExtraTerm(a, b) && hasExtraTerm(b, a);

/** "Add", "put" and "write" are interchangeable, but "run tests" is not "write tests". */
export const listLightVerbs = (directive: Directive): string[] =>
  listTermsOfKind(directive, 'lightVerb').map((verb) => (verb === 'run' ? verb : 'add'));

/** "Name files in X" and "name directories in X" have the same terms, since a paraphrase may drop either noun. */
const haveDifferentLightWords = (a: Directive, b: Directive): boolean =>
  haveDistinctTerms(listLightVerbs(a), listLightVerbs(b)) ||
  haveDistinctTerms(listTermsOfKind(a, 'lightNoun'), listTermsOfKind(b, 'lightNoun'));

/** Whether two directives with the same terms still differ in meaning. */
export const haveDifferentDetails = (a: Directive, b: Directive): boolean =>
  haveDifferentLightWords(a, b) ||
  haveDistinctTerms(listTermsOfKind(a, 'literal'), listTermsOfKind(b, 'literal')) ||
  haveSwappedRoles(a, b) ||
  haveSwappedWords(a, b);

/** Whether two terms have each other's role, as in "A calls B" and "B calls A", or "A before B" and "A after B". */
function haveSwappedRoles(a: Directive, b: Directive): boolean {
  const moves = [...a.terms].flatMap(([term, { role }]) => {
    const other = b.terms.get(term)?.role ?? role;
    return other === role ? [] : [[role, other]];
  });
  const all = new Set(moves.map(String));
  // One term is enough to turn "read from the replica" into "write to the replica".
  return moves.some((move) => all.has(String(move.toReversed())) || ['from,to', 'to,from'].includes(String(move)));
}

/**
 * Whether the sentences differ only in word order: "admins may delete users" and "users may not delete admins", or
 * "test the mocks" and "mock the tests". Reordered lists and fronted objects do not count.
 */
function haveSwappedWords(a: Directive, b: Directive): boolean {
  const getSentenceFrame = ({ tokens }: Directive) =>
    tokens
      .flatMap((token) => (isContent(token) ? '_' : isModal(token) || token.text === 'do' ? [] : token.text))
      .join();
  const getTermOrder = (own: Directive, other: Directive) =>
    `${[...own.terms.keys()].filter((term) => other.terms.has(term)).join()},`;
  if (a.tokens.some(matchKinds('and', 'or')) || getSentenceFrame(a) !== getSentenceFrame(b)) return false;
  const [x, y] = [getTermOrder(a, b), getTermOrder(b, a)];
  return !(x + x).includes(y) || (x !== y && [a, b].every(getMainVerb));
}
