// Sentence segmentation for English, Chinese, Japanese and Korean.

import { createLazyGetter } from '../util/collections.js';
import { maskSpans, findCodeSpans } from './inline.js';

export interface Sentence {
  text: string;
  /** Its offset in the paragraph. */
  offset: number;
  /** The 0-based index of its first line. */
  line: number;
}

interface SentenceOptions {
  /** Whether a semicolon ends a sentence too. */
  atSemicolons?: boolean;
}

/** "Done. Next" and "**Done.** Next" hold an end. "v1.2", "the ? operator" and "a... b" do not. */
const CLOSING_MARK = /[。！？][*_」』）”]{0,3}|(?<![\s.])[.!?][*_)"'”]{0,3}(?=\s)|；|;(?=\s)/;
/** Notes are often typed one to a line with no full stop: "Use pnpm\nNever push" is two sentences. */
const SENTENCE_AT_LINE_START = /\n(?=\*\*|[A-Z][a-z]{1,12}[ :]|[❌✅])/;
const CANDIDATE = new RegExp([CLOSING_MARK, SENTENCE_AT_LINE_START].map(({ source }) => source).join('|'), 'g');

const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|approx|incl|esp)\.$/i;
/** These end a sentence only before a capital: "logs, etc. Then" but not "logs, etc. go in" or "max. 80". */
const ABBREVIATION_OR_END = /\b(?:etc|max|min|no)\.\)?$/i;
/** "Deploy with\nDocker" was only wrapped. */
const UNFINISHED = /(?:[,，、:(]|\b(?:the|an?|of|in|to|for|with|and|or|on|by|from|is|are|use|as|via))$/;

function isSentenceEnd(text: string, mark: string, index: number, { atSemicolons = false }: SentenceOptions): boolean {
  if (mark === ';' || mark === '；') return atSemicolons;
  const end = index + mark.length;
  const before = text.slice(Math.max(0, index - 8), end).trimEnd();
  if (mark === '\n') return !UNFINISHED.test(before);
  if (ABBREVIATION_OR_END.test(before)) return /^\s+[A-Z]/.test(text.slice(end, end + 8));
  return !ABBREVIATION.test(before);
}

/**
 * Splits `text` after each sentence, without trimming. As with `String.split`, the last element is the remainder and
 * may be empty: "Done. See " gives ["Done.", " See "].
 */
export function splitSentences(text: string, options: SentenceOptions = {}): string[] {
  const sentences: string[] = [];
  let start = 0;
  // Few marks lie between backticks, so most texts are never parsed.
  const [firstTick, lastTick] = [text.indexOf('`'), text.lastIndexOf('`')];
  const prose = createLazyGetter(() => maskSpans(text, findCodeSpans(text)));
  const isInCode = (at: number) => at > firstTick && at < lastTick && prose()[at] !== text[at];
  for (const { 0: mark, index } of text.matchAll(CANDIDATE))
    if (isSentenceEnd(text, mark, index, options) && !isInCode(index))
      sentences.push(text.slice(start, (start = index + mark.length)));
  sentences.push(text.slice(start));
  return sentences;
}

/** Returns the trimmed sentences of `paragraph`, each with its position. */
export function parseSentences(paragraph: string, options: SentenceOptions = {}): Sentence[] {
  const sentences: Sentence[] = [];
  let [start, line] = [0, 0];
  for (const rawSentence of splitSentences(paragraph, options)) {
    const text = rawSentence.trim();
    const indent = rawSentence.length - rawSentence.trimStart().length;
    if (text !== '')
      sentences.push({ text, offset: start + indent, line: line + countLineBreaks(rawSentence.slice(0, indent)) });
    start += rawSentence.length;
    line += countLineBreaks(rawSentence);
  }
  return sentences;
}

function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
