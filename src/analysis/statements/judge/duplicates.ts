import type { Directive, TermMention } from '../read/directives.js';
import type { Statement } from '../read/statements.js';
import { isValue, isVerb, matchKinds } from '../read/token.js';
import { isMandatory, isRepeatedOnPurpose } from './deliberate.js';
import {
  haveDifferentDetails,
  findExtraWords,
  hasExtraTerm,
  isNeutralWord,
  listLightVerbs,
  sumSharedWeights,
  type DirectiveSide,
  measureStatement,
  listTermsOfKind,
  sumWeights,
} from './overlap.js';
import {
  areLoneRules,
  areInSeparateContexts,
  haveDifferentScopes,
  haveDifferentTopics,
  areInSameSection,
} from './sections.js';

type SideComparator = (a: DirectiveSide, b: DirectiveSide) => boolean;

export function areDuplicates(a: Statement, b: Statement): boolean {
  return (
    haveSameMeaning(a, b) &&
    !(
      haveDifferentScopes(a, b) ||
      areInSeparateContexts(a, b) ||
      [a, b].some(isExampleOrOption) ||
      a.block === b.block.leadIn
    )
  );
}

function haveSameMeaning(a: Statement, b: Statement): boolean {
  if (areLoneRules(a, b) && !(haveDifferentTopics(a, b) && Math.min(measureStatement(a), measureStatement(b)) < 3))
    return isImpliedBy(a, b, areParaphrases) || isImpliedBy(b, a, areParaphrases);
  const isMostOf = (part: Statement, whole: Statement) =>
    coversMostOf(part, whole) && isImpliedBy(part, whole, haveSameWords);
  return (isMostOf(a, b) || isMostOf(b, a)) && !isRepeatedOnPurpose(a, b);
}

/** Under "Pitfalls", "Close every cursor" may be the mistake or its fix. "Always close every cursor" is a rule. */
const isExampleOrOption = (statement: Statement): boolean => statement.context.isCase && !isMandatory(statement);

/**
 * Whether `part` is most of `whole`. "Run the tests" is no duplicate of "run the tests and tag the release", but the
 * mandatory "Never use npm" repeats "Use pnpm; never use npm".
 */
const coversMostOf = (part: Statement, whole: Statement): boolean =>
  measureStatement(whole) <= (isMandatory(part) ? 2 * measureStatement(part) : measureStatement(part) + 1);

/** Whether every directive of `a` is also in `b`. */
function isImpliedBy(a: Statement, b: Statement, isAlike: SideComparator): boolean {
  const same = (x: Directive | undefined, y: Directive | undefined) =>
    x !== undefined &&
    y !== undefined &&
    isAlike({ directive: x, statement: a }, { directive: y, statement: b }) &&
    haveSameLogic(x, y) &&
    !haveDifferentDetails(x, y);
  if (a.directives.every((x) => b.directives.some((y) => same(x, y)))) return true;
  // Merging "camelCase for variables and PascalCase for classes" would lose the pairing.
  const isPairing = ({ directives }: Statement) => directives.filter(({ tokens }) => tokens.some(isValue)).length > 1;
  return ![a, b].every(isPairing) && same(a.whole, b.whole);
}

/** "At most 5" is not "at least 5", "X unless Y" is not "X if Y", and "X instead of Y" is not "X and Y". */
const haveSameLogic = (x: Directive, y: Directive): boolean =>
  x.modality === y.modality &&
  (x.bound ?? y.bound) === (y.bound ?? x.bound) &&
  x.tokens.some(matchKinds('except')) === y.tokens.some(matchKinds('except')) &&
  [...x.terms].every(
    ([term, { role }]) => (role === 'rejected') === ((y.terms.get(term)?.role ?? role) === 'rejected'),
  );

/** Drops purpose clauses, such as "to keep the client in sync" in "run the generator to keep the client in sync". */
const omitPurpose = (extra: TermMention[], shared: number): TermMention[] =>
  shared < 2 ? extra : extra.filter(({ role }) => role !== 'purpose');

/** Allows one extra term: "Mock external services" under "Tests" equals "Mock external services in tests". */
function haveSameWords(a: DirectiveSide, b: DirectiveSide): boolean {
  const unshared: TermMention[] = [];
  for (const [term, mention] of a.directive.terms) if (!b.directive.terms.has(term)) unshared.push(mention);
  for (const [term, mention] of b.directive.terms) if (!a.directive.terms.has(term)) unshared.push(mention);
  // Rejects most pairs before the expensive comparisons.
  if (omitPurpose(unshared, Infinity).length > 1) return false;
  const shared = sumSharedWeights(a.directive, b.directive);
  const [extra, ...more] = omitPurpose(unshared, shared);
  // With one term in common, "never hardcode the directory" is not "never hardcode one".
  const listLightNouns = ({ directive }: DirectiveSide) => listTermsOfKind(directive, 'lightNoun').sort().join();
  if (!extra) return shared >= 2 || listLightNouns(a) === listLightNouns(b);
  // In one section, a difference of one word is intentional.
  if (more.length > 0 || shared < 2 || areInSameSection(a.statement, b.statement)) return false;
  const isInContext = findExtraWords(a, b).length + findExtraWords(b, a).length === 0;
  return isInContext || (shared >= 4 && isAddedWording([extra], a));
}

/** One side may have a few more words, but never another value or scope. */
function areParaphrases(a: DirectiveSide, b: DirectiveSide): boolean {
  const shared = sumSharedWeights(a.directive, b.directive);
  const [inA, inB] = [omitPurpose(findExtraWords(a, b), shared), omitPurpose(findExtraWords(b, a), shared)];
  const extra = [...inA, ...inB];
  if (extra.length === 0) return shared > 0;
  if (shared < 2 || !isAddedWording(extra, a)) return false;
  // "Hash the passwords" and "salt the passwords" differ in a word each.
  if (Math.min(inA.length, inB.length) > 0) return false;
  const [shorter, longer] = inA.length < inB.length ? [a.directive, b.directive] : [b.directive, a.directive];
  return sumWeights(extra) <= Math.min(3, (shared + 1) / 2) && !replacesLightWord(shorter, longer, extra, shared);
}

/** "Ask before deleting data" and "ask before deleting branches" differ only in the light word "data". */
function replacesLightWord(shorter: Directive, longer: Directive, extra: TermMention[], shared: number): boolean {
  const lacks = (kind: 'lightNoun' | 'vague') =>
    hasExtraTerm(listTermsOfKind(shorter, kind), listTermsOfKind(longer, kind));
  if (shared >= 3) return lacks('lightNoun');
  const lacksVerb = hasExtraTerm(listLightVerbs(shorter), listLightVerbs(longer));
  const hasOwnVerb = listLightVerbs(shorter).includes('run') || extra.some(({ token }) => isVerb(token));
  return lacks('lightNoun') || lacks('vague') || (lacksVerb && hasOwnVerb) || shorter.bound !== longer.bound;
}

const isAddedWording = (extra: TermMention[], { directive }: DirectiveSide): boolean =>
  extra.every(isNeutralWord) && !isForeign(directive);

/** In a language that the vocabulary lacks, an extra word may be a negation. */
const isForeign = ({ tokens }: Directive): boolean =>
  tokens.every(({ unknown }) => unknown) || tokens.some(({ text }) => /[\u00c0-\u1fff\uac00-\ud7ff]/.test(text));
