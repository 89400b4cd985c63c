/** Selects the statement pairs to compare, in linear time. */
import { getReadersKey } from '../../model/instruction.js';
import { addToGroup, memoize } from '../../util/collections.js';
import type { Directive } from './read/directives.js';
import type { Statement } from './read/statements.js';
import { isValue } from './read/token.js';

/** Only this many statements with the same terms are indexed. */
const MAX_SAME_KEY_STATEMENTS = 8;
/** A term that occurs in more statements is too common to index. */
const MAX_TERM_FREQUENCY = 40;
/** Two terms are looked up, because a paraphrase may drop one. */
const RARE_TERM_COUNT = 2;

/** Yields each statement with the earlier statements that it may repeat or contradict. */
export function* findCandidatePairs(statements: readonly Statement[]): Generator<[Statement, Statement[]]> {
  const sharingRare = pairByRareTerms(statements);
  const alike = new Map<string, number[]>();
  const getCachedReadersKey = memoize(getReadersKey);
  for (const [index, statement] of statements.entries()) {
    const candidateIndexes = new Set(sharingRare.get(index));
    const readers = getCachedReadersKey(statement.instruction);
    for (const key of new Set(statement.directives.flatMap((directive) => getIndexKeys(directive, readers)))) {
      const earlier = alike.get(key) ?? [];
      for (const candidateIndex of earlier) candidateIndexes.add(candidateIndex);
      if (earlier.length < MAX_SAME_KEY_STATEMENTS) addToGroup(alike, key, index);
    }
    yield [
      statement,
      [...candidateIndexes].sort((a, b) => a - b).map((candidateIndex) => statements[candidateIndex] as Statement),
    ];
  }
}

/** Maps the index of a statement to the earlier indexes that share a rare term, and half of all terms, with it. */
function pairByRareTerms(statements: readonly Statement[]): Map<number, number[]> {
  const termsAt = statements.map(({ directives }) => directives.map(listTermsAndFamilies));
  const indexesByTerm = new Map<string, number[]>();
  termsAt.forEach((directiveTerms, index) =>
    new Set(directiveTerms.flat()).forEach((term) => addToGroup(indexesByTerm, term, index)),
  );
  const pairs = new Map<number, number[]>();
  termsAt.forEach((directiveTerms, index) => {
    for (const terms of directiveTerms) {
      const rare = terms
        .map((term) => indexesByTerm.get(term) ?? [])
        .filter(({ length }) => length > 1 && length <= MAX_TERM_FREQUENCY)
        .sort((a, b) => a.length - b.length);
      for (const list of rare.slice(0, RARE_TERM_COUNT))
        for (const other of list)
          if (other !== index && termsAt[other]?.some((theirs) => hasHalfInCommon(terms, theirs)))
            addToGroup(pairs, Math.max(index, other), Math.min(index, other));
    }
  });
  return pairs;
}

/** Two directives share a key if their terms are equal, or differ only in values. */
function getIndexKeys({ terms }: Directive, readers: string): string[] {
  const sorted = [...terms.keys()].sort();
  const withoutValues = sorted.filter((term) => !isValue(terms.get(term)?.token));
  return [sorted.join(), `${readers}\n${sorted.join()}`, withoutValues.join()];
}

const listTermsAndFamilies = ({ terms }: Directive): string[] =>
  [...terms].map(([term, { token }]) => token.family?.id ?? term);

const hasHalfInCommon = (a: readonly string[], b: readonly string[]): boolean =>
  2 * a.filter((term) => b.includes(term)).length >= Math.min(a.length, b.length);
