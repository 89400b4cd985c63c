/** Compares the contexts of two statements: their headings, lead-ins and labels. */
import { isLoneRule, type Statement } from '../read/statements.js';

/** Ignores code spans: under "Adding a route:", `routes/` does not make a statement independent of its lead-in. */
const hasProseTerm = ({ directives }: Statement, term: string): boolean =>
  directives.some(({ terms }) => (terms.get(term)?.token.kind ?? 'literal') !== 'literal');

/** Ignores context terms that either statement contains itself. */
const hasOwnContextTerm = (list: 'topics' | 'scopes', own: Statement, other: Statement): boolean =>
  own.context[list].some(
    (term) => !other.context.terms.has(term) && !hasProseTerm(other, term) && !hasProseTerm(own, term),
  );

/** Only one of the statements is under a scope such as "Frontend" or "Before a release:". */
export const haveDifferentScopes = (a: Statement, b: Statement): boolean =>
  hasOwnContextTerm('scopes', a, b) || hasOwnContextTerm('scopes', b, a);

/** Each statement is under a different topic, such as "Search" and "Billing". */
export const haveDifferentTopics = (a: Statement, b: Statement): boolean =>
  hasOwnContextTerm('topics', a, b) && hasOwnContextTerm('topics', b, a);

export const areInSameSection = (a: Statement, b: Statement): boolean =>
  a.instruction === b.instruction && a.block.headings === b.block.headings;

/** Headings that share a word, such as "Order service" and "Billing service", name different subjects. */
function haveParallelHeadings({ block: a }: Statement, { block: b }: Statement): boolean {
  const fork = a.headings.findIndex((heading, index) => heading !== b.headings[index]);
  const [x, y] = [splitHeadingWords(a.headings[fork]), splitHeadingWords(b.headings[fork])];
  return x.some((word) => y.includes(word));
}

const splitHeadingWords = (heading = ''): string[] =>
  heading.toLowerCase().match(/[a-z]{3,}|[\u3400-\u9fff]{2}/g) ?? [];

/** The statements are separate entries, so they may be worded independently. */
export const areLoneRules = (a: Statement, b: Statement): boolean =>
  [a, b].every(isLoneRule) && a.instruction !== b.instruction;

/**
 * The topics differ and come from lead-ins, labels or parallel headings, which restrict more than other headings do.
 */
export const areInSeparateContexts = (a: Statement, b: Statement): boolean =>
  haveDifferentTopics(a, b) && (haveParallelHeadings(a, b) || [a, b].every(({ context }) => context.isTight));

/** The statements are in the main files of different agents, which describe the same directory. */
export const areInSiblingFiles = ({ instruction: a }: Statement, { instruction: b }: Statement): boolean =>
  a !== b && a.kind === 'main' && b.kind === 'main' && a.directory === b.directory;
