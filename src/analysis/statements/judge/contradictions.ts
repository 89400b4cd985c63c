import type { Directive } from '../read/directives.js';
import type { Statement } from '../read/statements.js';
import { findExtraWords, isNeutralWord, type DirectiveSide } from './overlap.js';
import { areLoneRules, areInSeparateContexts, haveDifferentScopes, haveDifferentTopics } from './sections.js';
import { findModalityConflict } from './modalities.js';
import { findValueConflict } from './values.js';

/** Longer sentences of a document are not compared, because a single clause of one is often incidental. */
const MAX_DOCUMENT_TOKENS = 16;

/** Returns the cause of the conflict between `a` and `b`, if any. */
export function findConflict(a: Statement, b: Statement): string | undefined {
  if (!areBothApplicable(a, b)) return undefined;
  const areRules = areLoneRules(a, b) && !haveDifferentTopics(a, b);
  if (!areRules && Math.max(a.tokens.length, b.tokens.length) > MAX_DOCUMENT_TOKENS) return undefined;
  if (haveOppositePreferences(a, b)) return 'each prefers what the other turns down';
  for (const x of listSides(a))
    for (const y of listSides(b)) {
      const cause =
        findModalityConflict(x, y, areRules) ??
        findModalityConflict(y, x, areRules) ??
        findValueConflict(x, y, areRules);
      if (cause) return cause;
    }
  return undefined;
}

function areBothApplicable(a: Statement, b: Statement): boolean {
  // "Exception: `any` is allowed in the SDK" and a line under "Examples" contradict nothing.
  if ([a, b].some(({ hasException, context, isList }) => hasException || context.isCase || isList)) return false;
  if (haveDifferentScopes(a, b) || areInSeparateContexts(a, b) || (haveDifferentTopics(a, b) && !areLoneRules(a, b)))
    return false;
  // Statements in one paragraph, such as "Tests mock the API. Smoke tests do not.", qualify each other.
  if ([b.block, b.block.leadIn].includes(a.block)) return false;
  // A nested file overrides the one above it on purpose. Entries have priorities for that.
  const [one, other] = [a.instruction, b.instruction];
  return [one, other].every(({ entry }) => entry) || one.audience.scope.join() === other.audience.scope.join();
}

const listSides = (statement: Statement): DirectiveSide[] =>
  statement.directives.map((directive) => ({ directive, statement }));

/** "X instead of Y" and "Y instead of X", unless they apply to different tasks. */
function haveOppositePreferences(a: Statement, b: Statement): boolean {
  if (!a.whole || !b.whole || !hasRejectedChoice(a.whole, b.whole) || !hasRejectedChoice(b.whole, a.whole))
    return false;
  const [x, y] = [
    { directive: a.whole, statement: a },
    { directive: b.whole, statement: b },
  ];
  const [inA, inB] = [findExtraWords(x, y), findExtraWords(y, x)];
  return Math.min(inA.length, inB.length) === 0 && [...inA, ...inB].every(isNeutralWord);
}

function hasRejectedChoice(own: Directive, other: Directive): boolean {
  for (const [term, { role }] of other.terms)
    if (role === 'rejected' && (own.terms.get(term)?.role ?? role) !== role) return true;
  return false;
}
