// Finds the rule that a proposal restates or negates almost word for word. The `near-duplicate` and `contradiction`
// rules pass over many such pairs, because a document repeats short, labelled or descriptive sentences on purpose.
import { isContent, matchKinds, type Token } from '../analysis/statements/read/token.js';
import { createTokenizer, type Tokenizer } from '../analysis/statements/read/tokenizer.js';
import { type Block, parsePassage } from '../markdown/blocks.js';
import { parseSentences } from '../markdown/sentences.js';
import { formatLocation } from '../model/finding.js';
import { getLineLocation, type Instruction } from '../model/instruction.js';
import { truncateToLine } from '../util/text.js';

interface Clause {
  /** The terms that carry its meaning, in order, without negations. */
  terms: string[];
  negationCount: number;
  block: Block;
}

const isTerm = (token: Token): boolean => !isNegation(token) && !isGrammar(token) && !isClauseBoundary(token);
const isNegation = matchKinds('not', 'banned');
const isClauseBoundary = matchKinds('colon', 'semicolon', 'dash', 'reason');
const isGrammar = matchKinds(
  'must',
  'use',
  'be',
  'prefer',
  'filler',
  'pronoun',
  'comma',
  'that',
  'means',
  'within',
  'for',
  'to',
);

/**
 * Returns a message for each of `instructions` that has every clause of `content` (`duplicates`), or one of its
 * clauses negated (`contradictions`).
 */
export function findRestatements(content: string, instructions: readonly Instruction[]) {
  const tokenize = createTokenizer();
  const listClauses = (blocks: readonly Block[]) => blocks.flatMap((block) => splitIntoClauses(block, tokenize));
  const proposed = listClauses(parsePassage(content).blocks);
  const result = { duplicates: [] as string[], contradictions: [] as string[] };
  for (const instruction of instructions) {
    const existing = listClauses(instruction.passage.blocks);
    const describe = (verb: string, { block }: Clause) => {
      const location = formatLocation(getLineLocation(instruction, block.line));
      const name = instruction.entry ? `\`${instruction.entry.key}\` (${location})` : location;
      return `The rule ${verb} "${truncateToLine(block.text, 300)}" in ${name}.`;
    };
    const matches = proposed.map(({ terms }) => existing.filter((other) => hasSameTerms(terms, other.terms)));
    const copies = proposed.map(({ negationCount }, index) =>
      matches[index]?.find((other) => other.negationCount === negationCount),
    );
    const opposite = matches.find(([first], index) => first && first.terms.length > 1 && !copies[index])?.[0];
    if (opposite) result.contradictions.push(describe('contradicts', opposite));
    else if (copies[0] && copies.every(Boolean)) result.duplicates.push(describe('repeats', copies[0]));
  }
  return result;
}

/** Headings, code and table rows are not read: what they mean depends on their context. Parentheses are dropped. */
function splitIntoClauses(block: Block, tokenize: Tokenizer): Clause[] {
  if (block.kind !== 'paragraph') return [];
  // Items under a bare label such as "Never:" are prohibitions.
  const label = block.depth > 0 ? tokenize(block.leadIn?.text ?? block.headings.at(-1) ?? '') : [];
  const isInForbiddenList = label.some(isNegation) && label.every((token) => !isTerm(token));
  return parseSentences(block.text).flatMap(({ text }) => {
    const groups: Token[][] = [[]];
    for (const token of tokenize(text.replace(/ \([^()]*\)/g, '')))
      if (isClauseBoundary(token)) groups.push([]);
      else groups.at(-1)?.push(token);
    return groups
      .filter((tokens) => tokens.some(isContent))
      .map((tokens) => ({
        terms: tokens.filter(isTerm).map(({ term }) => term),
        negationCount: tokens.filter(isNegation).length || Number(isInForbiddenList),
        block,
      }));
  });
}

const hasSameTerms = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((term, index) => term === b[index]);
