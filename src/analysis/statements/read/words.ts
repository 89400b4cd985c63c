import { stemmer } from 'stemmer';
import { findCodeSpans } from '../../../markdown/inline.js';

/** The smallest unit of text: a word, a Chinese character, a punctuation mark, a number or a literal. */
export interface StemmedWord {
  kind: 'word' | 'name' | 'mark' | 'number' | 'literal';
  /** In lower case, except in a literal. */
  text: string;
  stem: string;
}

const RUN = '[^\\s`,;:()[\\]{}"“”‘!?*<>=|&→—–≤≥\\u2600-\\u27bf\\ud800-\\udfff\\u3000-\\u9fff]';
/** A URL, a run of word characters (with any empty brackets), of hiragana or of katakana, an operator, or one character. */
const CHUNK = new RegExp(
  `\\w+://[!-'*+\\--~]+|${RUN}+(?::${RUN}+)*(?:\\(\\))?|[ぁ-ゖ]+|[ァ-ヺー]+|[<>]=|[\\ud800-\\udbff].|\\S`,
  'g',
);
/** The Unicode blocks with letters. `\p{L}` would be exact, but takes milliseconds to compile. */
const LETTER = 'a-zA-Z\\u00c0-\\u1fff\\u3040-\\ud7ff';
const WORD = new RegExp(`^[${LETTER}][${LETTER}\\d']*$`);
const HYPHENATED = new RegExp(`^[${LETTER}\\d]+(?:-[${LETTER}\\d]+)+$`);
/** "80", "v1.2" and "30s", but not the "5xx" of status codes. */
const QUANTITY = /^v?(\d+(?:\.\d+)*)(?!xx)([a-z]{1,7}|%)?$/;

/** Splits `text` at spaces and punctuation. A code span is one chunk, prefixed with a backtick. */
export function splitChunks(text: string): string[] {
  const chunks: string[] = [];
  let start = 0;
  for (const span of findCodeSpans(text)) {
    chunks.push(...splitProseChunks(text.slice(start, span.start)), `\`${span.text}`);
    start = span.end;
  }
  return [...chunks, ...splitProseChunks(text.slice(start))];
}

function splitProseChunks(prose: string): string[] {
  const plain = (/[^ -~]/.test(prose) ? prose.normalize('NFKC').replaceAll('\ufe0f', '') : prose)
    .replace(/\b(?:ca|wo)n['’]t\b|n['’]t\b/gi, ' not')
    // "Stop using X" forbids X, as "skip X" does. "Stop the server" forbids nothing.
    .replace(/\b(?:stop|quit) (?=\w{2,}ing\b)/gi, 'skip ')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replaceAll('->', '→')
    // In Japanese this mark is the comma. In Chinese it only joins a list.
    .replace(/(?<=[ぁ-ゖ前後時合際])、/g, ',');
  return plain.match(CHUNK) ?? [];
}

export function splitWords(chunk: string): StemmedWord[] {
  const isCode = chunk.startsWith('`');
  const text = isCode ? chunk.slice(1) : stripDecoration(chunk);
  const [, digits, unit] = QUANTITY.exec(text.toLowerCase()) ?? [];
  if (digits) return [createVerbatimWord('number', digits), ...(unit ? [createStemmedWord(unit)] : [])];
  if (isCode) return [createVerbatimWord('literal', text)];
  if (WORD.test(text)) return [createStemmedWord(text)];
  if (HYPHENATED.test(text)) return text.split('-').flatMap(splitWords);
  return [createVerbatimWord(/[a-z\d]/i.test(text) ? 'literal' : 'mark', text)];
}

/** Drops emphasis, quotes, a possessive and a full stop, but not the underscores of "__init__.py". */
function stripDecoration(chunk: string): string {
  const text = chunk.replace(/^'+|['’.]+$|['’]s$/g, '');
  return /^_{0,2}([^_./]+)_{0,2}$/.exec(text)?.[1] ?? text;
}

const createVerbatimWord = (kind: StemmedWord['kind'], text: string): StemmedWord => ({
  kind,
  text,
  stem: text.toLowerCase(),
});

function createStemmedWord(written: string): StemmedWord {
  const text = written.toLowerCase();
  return { kind: written === text ? 'word' : 'name', text, stem: stemmer(text) };
}
