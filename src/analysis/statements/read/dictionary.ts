import { addToGroup, createLazyGetter, memoize } from '../../../util/collections.js';
import { MANNERS, TOOLS } from '../vocabulary/choices.js';
import { FOREIGN_NEGATIONS, GRAMMAR } from '../vocabulary/grammar.js';
import { BOUNDS, LIGHT_NOUNS, LIGHT_VERBS, NUMBER_WORDS, VAGUE_WORDS } from '../vocabulary/light-words.js';
import { COMPOUNDS, NOUNS } from '../vocabulary/nouns.js';
import { SCOPES } from '../vocabulary/scopes.js';
import { NEGATED, RELATIONS, VERBS } from '../vocabulary/verbs.js';
import type { TokenKind, Token } from './token.js';
import { splitChunks, type StemmedWord, splitWords } from './words.js';

/** One word or phrase of the vocabulary. */
export interface Spelling {
  text: string;
  meaning: Omit<Token, 'text'>;
  /** Whether a single word matches by stem instead of verbatim. Phrases always match by stem. */
  matchesStem: boolean;
  /** Computed on first lookup. */
  stems?: readonly string[];
}

export const splitList = (list: string): string[] => list.trim().split(/,\s+/);
const splitRows = (table: string): string[] => table.trim().split('\n');

const getPrefix = (text: string): string => text.slice(0, /^[a-z]{2}/.test(text) ? 2 : 1);

/** Indexes all spellings by prefix. If two tables list a spelling, the first one wins. */
const getSpellingsByPrefix = createLazyGetter(() => {
  const all = new Map<string, Spelling[]>();
  const define = (texts: string[], kind: TokenKind, matchesStem = true, more?: Partial<Token>) => {
    const meaning = { kind, term: texts[0] ?? '', ...more };
    for (const text of texts) addToGroup(all, getPrefix(text), { text, meaning, matchesStem, stems: undefined });
  };
  const defineRows = (table: string, kind: TokenKind) =>
    splitRows(table).forEach((row) => define(splitList(row), kind));
  const defineFamily = (row: string, isTool: boolean) => {
    const [topics = '', id = ''] = row.split(':');
    for (const member of id.split('|')) define(splitList(member), 'choice', true, { family: { id, isTool, topics } });
  };
  for (const [kind, list] of Object.entries(GRAMMAR)) define(splitList(list), kind as TokenKind, false);
  define(splitList(FOREIGN_NEGATIONS), 'not', false);
  defineRows(VERBS, 'verb');
  defineRows(RELATIONS, 'relation');
  defineRows(LIGHT_VERBS, 'lightVerb');
  defineRows(SCOPES, 'scope');
  defineRows(NOUNS, 'word');
  defineRows(LIGHT_NOUNS, 'lightNoun');
  defineRows(BOUNDS, 'bound');
  defineRows(NUMBER_WORDS, 'number');
  for (const word of splitList(VAGUE_WORDS)) define([word], 'vague', false);
  for (const word of splitList(COMPOUNDS)) define([word], 'word');
  for (const [term, ...negatives] of splitRows(NEGATED).map(splitList))
    define(negatives, 'word', false, { term, isNegated: true });
  for (const row of splitRows(TOOLS)) defineFamily(row, true);
  for (const row of splitRows(MANNERS)) defineFamily(row, false);
  return all;
});

export const getStems = memoize((text: string): readonly string[] =>
  /^[\u3400-\u9fff]+$/.test(text)
    ? text.split('')
    : splitChunks(text)
        .flatMap(splitWords)
        .map(({ stem }) => stem),
);

/** Returns the vocabulary's entry for a word, and the phrases that start with it, longest first. */
export function lookUpWord({ text, stem }: StemmedWord): { own?: Spelling; phrases: Spelling[] } {
  // The stemmer may rewrite the last letter that it leaves, as in "retri" for "retry".
  const start = stem.length > 2 ? stem.slice(0, -1) : stem;
  const phrases: Spelling[] = [];
  let asWritten: Spelling | undefined;
  let byStem: Spelling | undefined;
  for (const spelling of getSpellingsByPrefix().get(getPrefix(stem)) ?? []) {
    if (!spelling.text.startsWith(start)) continue;
    const stems = (spelling.stems ??= getStems(spelling.text));
    if (stems[0] !== stem) continue;
    if (stems.length > 1) phrases.push(spelling);
    else if (spelling.text === text || isPluralOf(text, spelling)) asWritten ??= spelling;
    else if (spelling.matchesStem) byStem ??= spelling;
  }
  return { own: asWritten ?? byStem, phrases: phrases.sort((a, b) => (b.stems?.length ?? 0) - (a.stems?.length ?? 0)) };
}

/** "Containers" is the noun "container", though its stem is that of the verb "contain". */
const isPluralOf = (word: string, { text, meaning: { kind } }: Spelling): boolean =>
  ['word', 'vague'].includes(kind) && word === `${text.replace(/y$/, 'ie')}s`;
