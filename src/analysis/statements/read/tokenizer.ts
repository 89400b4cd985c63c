import { createLazyGetter, memoize } from '../../../util/collections.js';
import { CLASSIFIERS, UNITS } from '../vocabulary/light-words.js';
import { splitList, lookUpWord, type Spelling, getStems } from './dictionary.js';
import { tokenizeHiragana } from './japanese.js';
import { isContent, isHan, type Token } from './token.js';
import { splitChunks, type StemmedWord, splitWords } from './words.js';

export type Tokenizer = (text: string) => Token[];

/** A word, its tokens when it stands alone, and the phrases that it may start. */
interface WordLookup {
  word: StemmedWord;
  alone: Token[];
  phrases: readonly Spelling[];
}

/** Returns a tokenizer that caches its lookups. */
export function createTokenizer(): Tokenizer {
  const lookUpChunk = memoize((chunk: string): WordLookup[] =>
    splitWords(chunk).map((word) => {
      if (word.kind === 'literal') return { word, alone: [createLiteralToken(word.text, tokenize)], phrases: [] };
      const { own, phrases } = lookUpWord(word);
      return { word, alone: own ? [createToken(own.meaning, word.text)] : tokenizeUnknownWord(word), phrases };
    }),
  );
  const tokenize: Tokenizer = (text) => {
    const lookups: WordLookup[] = [];
    for (const chunk of splitChunks(text)) lookups.push(...lookUpChunk(chunk));
    return mergeLookups(lookups);
  };
  return tokenize;
}

/** Gives all tokens the same object shape, which V8 accesses much faster. */
const createToken = (
  { kind, term, parts, family, tool, dimension, isNegated, unknown }: Omit<Token, 'text'>,
  text: string,
) => ({
  kind,
  term,
  text,
  parts,
  family,
  tool,
  dimension,
  isNegated,
  unknown,
});

function tokenizeUnknownWord({ kind, text, stem }: StemmedWord): Token[] {
  if (/^[ぁ-ゖ]/.test(text)) return tokenizeHiragana(text);
  if (kind === 'word' || kind === 'name') return [createToken({ kind: 'word', term: stem, unknown: kind }, text)];
  return kind === 'mark' ? [] : [createToken({ kind, term: text }, text)];
}

function createLiteralToken(text: string, tokenize: Tokenizer): Token {
  // `./src/` is `src`, and `print()` is `print`.
  const term = text.replace(/^\.\/(?=.)|(?<=.)(?:\/|\(\))$/g, '');
  const words = term.split(' ').map((word) => {
    if (/^[a-z][a-z\d]*(?:-[a-z]+)*$/i.test(word)) return tokenize(word);
    const stem = word.toLowerCase();
    // The vocabulary also has names such as "snake_case" and "Node.js".
    return [
      createToken(lookUpWord({ kind: 'word', text: stem, stem }).own?.meaning ?? { kind: 'word', term: stem }, word),
    ];
  });
  const [first, ...more] = words.flat();
  if (first?.kind === 'choice' && more.length === 0) return createToken(first, text);
  const tool = first?.family?.isTool ? first : undefined;
  // The `any` of "never use `any`" is a name, but the "run" of `npm run lint` is ignored, as in prose.
  const parts = words.flat().flatMap((token) => (isContent(token) ? token.term : []));
  return createToken({ kind: 'literal', term, parts: parts.length > 0 ? parts : [`\`${term}`], tool }, text);
}

function mergeLookups(lookups: readonly WordLookup[]): Token[] {
  const tokens: Token[] = [];
  for (let index = 0, lookup; (lookup = lookups[index]);) {
    const unit = tokens.at(-1)?.kind === 'number' ? findUnit(lookups, index) : undefined;
    const phrase = findPhrase(lookups, index);
    const length = (unit ?? phrase)?.stems?.length ?? 1;
    if (unit) tokens.push(applyUnit(tokens.pop() as Token, unit));
    else if (phrase) tokens.push(createToken(phrase.meaning, joinText(lookups.slice(index, index + length))));
    else
      for (const token of lookup.alone) tokens.push(disambiguateToken(token, tokens.at(-1), lookups[index + 1]?.word));
    index += length;
  }
  return tokens;
}

const startsWith = (lookups: readonly WordLookup[], start: number, stems: readonly string[] = []): boolean =>
  stems.every((stem, index) => lookups[start + index]?.word.stem === stem);

/** Phrases match by stem, but "styled components" is a product and "style components" is not. */
const findPhrase = (lookups: readonly WordLookup[], start: number) =>
  lookups[start]?.phrases.find(
    ({ text, stems }) =>
      startsWith(lookups, start, stems) &&
      (!/^[a-z]+ed /.test(text) || text.startsWith(`${lookups[start]?.word.text ?? ''} `)),
  );

const joinText = (lookups: readonly WordLookup[]): string =>
  lookups.map(({ word }) => word.text).join(isHan(lookups[0]?.word.text ?? '') ? '' : ' ');

/** A unit is recognized only directly after a number, where "min" means minutes. */
const getUnits = createLazyGetter(() =>
  Object.entries(UNITS)
    .flatMap(([dimension, scale]) =>
      scale.flatMap(([factor, names]) =>
        splitList(names).map((name) => ({ name, stems: getStems(name), dimension, worth: factor })),
      ),
    )
    .sort((a, b) => b.stems.length - a.stems.length),
);
type Unit = ReturnType<typeof getUnits>[number];

const findUnit = (lookups: readonly WordLookup[], start: number) =>
  getUnits().find(({ stems }) => startsWith(lookups, start, stems));

/** Converts a number to the smallest unit of its dimension, so that 60 minutes equals 1 hour. */
const applyUnit = ({ term, text }: Token, { name, worth: factor, dimension }: Unit): Token =>
  createToken({ kind: 'number', term: `${Number(term) * factor} ${dimension}`, dimension }, `${text} ${name}`);

const getClassifiers = createLazyGetter(() => new Set(splitList(CLASSIFIERS)));

/** Resolves an ambiguous `token` by its neighbors. */
function disambiguateToken(token: Token, previous: Token | undefined, next: StemmedWord | undefined): Token {
  const withKind = (kind: Token['kind'], term = token.term) => createToken({ kind, term }, token.text);
  // "Indent Go with tabs", but "tests go in e2e/".
  if (token.text === 'go' && !/^(?:in|into|to|on|under|through)$/.test(next?.text ?? ''))
    return withKind('scope', 'golang');
  // "Non-interactive" must not match "interactive".
  if (previous?.term === 'non') return withKind('scope', `non ${token.term}`);
  // "The `any` type" is `any`.
  if (previous?.kind === 'literal' && getClassifiers().has(token.text.replace(/s$/, ''))) return withKind('vague');
  return token;
}

/** Returns the terms of a comma-separated vocabulary list. */
export const getListTerms = memoize(
  (list: string): ReadonlySet<string> =>
    new Set(getListTokenizer()(list).flatMap(({ kind, term }) => (kind === 'comma' ? [] : term))),
);
const getListTokenizer = createLazyGetter(createTokenizer);
