import { stemmer } from 'stemmer';
import { isContent } from '../analysis/statements/read/token.js';
import { createTokenizer } from '../analysis/statements/read/tokenizer.js';
import { addToGroup } from '../util/collections.js';
import { SUBJECTS } from './subjects.js';

// The prefixes keep these terms apart from words.
const CONCEPT_PREFIX = '=';
const SUBJECT_PREFIX = '#';

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const WORD_RUN = new RegExp(String.raw`([${CJK}]+)|[[\p{L}\p{M}\p{N}]--[${CJK}]]+`, 'gv');
const IDENTIFIER_BOUNDARY = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d)/;
const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how i if in into is it its m me my of on
  or our s should so t that the their them then there these they this to us was we were what when where which while who
  why will with would you your`.split(/\s+/),
);

/** A word that the query and a text share says more than a common subject or synonym. */
export const getTermWeight = (term: string): number =>
  term.startsWith(CONCEPT_PREFIX) ? 0.5 : term.startsWith(SUBJECT_PREFIX) ? 0.75 : 1;

/** Returns the stems of the words in `text`. CJK text has no word boundaries, so it yields character bigrams. */
function extractWords(text: string): string[] {
  return Array.from(text.normalize('NFKC').matchAll(WORD_RUN)).flatMap(([run, cjkRun]) => {
    if (cjkRun) return Array.from({ length: Math.max(1, run.length - 1) }, (_, index) => run.slice(index, index + 2));
    const parts = run.split(IDENTIFIER_BOUNDARY);
    return (parts.length > 1 ? [run, ...parts] : parts)
      .map((word) => word.toLowerCase())
      .flatMap((word) => (STOP_WORDS.has(word) ? [] : stemmer(word)));
  });
}

function groupSubjectsByStem(): Map<string, string[]> {
  const subjectsByStem = new Map<string, string[]>();
  for (const [index, line] of SUBJECTS.trim().split('\n').entries()) {
    // A Chinese word is represented by its last bigram: the first of 数据库 (database) means "data".
    const stems = new Set(line.split(' ').flatMap((word) => extractWords(word).slice(-1)));
    for (const stem of stems) addToGroup(subjectsByStem, stem, `${SUBJECT_PREFIX}${index}`);
  }
  return subjectsByStem;
}

/**
 * Returns a function that splits text into search terms: its words, their subjects, and their concepts in the
 * vocabulary of the duplicate check. "Remove", "delete" and "删除" share a concept.
 */
export function createTermExtractor(): (text: string) => string[] {
  const tokenize = createTokenizer();
  const subjectsByStem = groupSubjectsByStem();
  return (text) => {
    const words = extractWords(text);
    // The tokenizer treats a code span or a path as one literal, so split those into words first.
    const concepts = tokenize(text.replace(/[`_/.]/g, ' ')).flatMap((token) =>
      isContent(token) && !token.unknown && token.kind !== 'number' ? CONCEPT_PREFIX + token.term : [],
    );
    return [...words, ...words.flatMap((word) => subjectsByStem.get(word) ?? []), ...concepts];
  };
}
