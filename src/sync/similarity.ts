/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|\d+/gu;

export const collectWords = (lines: readonly string[]): Set<string> =>
  new Set(lines.join('\n').toLowerCase().match(WORD));

/** The Dice coefficient of two word sets: 0.5 for "Use npm." and "Use pnpm.". */
export const computeWordSimilarity = (a: ReadonlySet<string>, b: Set<string>): number =>
  (2 * b.intersection(a).size) / (a.size + b.size || 1);

/** List and heading markers, then the label of a scope, task type or expiry. */
const LINE_PREFIX = /^\s*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6})\s+)*(?:_\((?:in|not in|for|until) .*?\)_)?/;
/** A link destination or `@import` is rewritten for the directory of the file that holds it. */
const DESTINATION = /(?<=\]\()[^\s)]{1,500}|(?<=^\[[^\]]{1,100}\]: {1,3})\S+|(?<=(?:^|[\s*])@)[\w./-]+/g;

/** The part of `line` that is the same in an entry and in each file that it is written to. */
export const toLineSignature = (line: string): string =>
  line.replace(LINE_PREFIX, '').trim().replace(DESTINATION, '').replace(/\s+/g, ' ');

export const toTextSignature = (lines: readonly string[]): string =>
  lines.map(toLineSignature).filter(Boolean).join('\n');
