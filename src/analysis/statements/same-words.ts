/**
 * Finds entries with identical wording, or identical except for a negation. Pruning archives entries on these results,
 * so synonyms are not folded: "Never drop the users table" is no copy of "Never clear the users table".
 */
import { FenceTracker } from '../../markdown/fences.js';
import type { Entry } from '../../model/entry.js';
import { isForbiddingLabel } from '../../model/prohibition.js';
import { groupBy, memoize } from '../../util/collections.js';
import { splitLines } from '../../util/text.js';

/** Limits the comparisons when thousands of entries have the same text. */
const MAX_CANDIDATES = 200;

const SPAN_OR_WORD = /`[^`]*`|[^\s`]+|`/g;
/** Words whose case is insignificant, such as "Never" and "NEVER". Excludes "camelCase", "-D" and "docs/API.md". */
const PLAIN_WORD = /^[*("“]{0,3}(?:\p{Lu}?[\p{Ll}'’-]*|[\p{Lu}'’]+)[*)"”,.:;!?]{0,4}$/u;
/** The full stop of "Use pnpm." but not the dot of "Run git add ." */
const CLOSING_PUNCTUATION = /(?<=[^\s.])[.!;。！；]$/;
/** Indented code or a nested list item, whose indentation is significant. */
const INDENTED = /^(?: {4}|\t|\s+(?:[-*+]|\d+[.)]) )/;

const foldCase = (word: string): string => (PLAIN_WORD.test(word) ? word.toLowerCase() : word);

/** Normalizes case, spacing and closing punctuation. Code is left unchanged. */
function normalizeWords(markdown: string): string {
  const fences = new FenceTracker();
  const words = splitLines(markdown.normalize('NFC')).flatMap((line) =>
    fences.isCode(line) || INDENTED.test(line)
      ? `\n${line.trimEnd()}\n`
      : (line.match(SPAN_OR_WORD) ?? []).map(foldCase),
  );
  // Spaces are insignificant next to Chinese or Japanese, and between a code span and the final period.
  return words
    .join(' ')
    .replace(/ (?=[\u3000-\u9fff])|(?<=[\u3000-\u9fff]) |(?<=`) (?=[.!;]$)/g, '')
    .replace(CLOSING_PUNCTUATION, '');
}

const NEGATIVE_PREFIX =
  /^(?:(?:never|do not|don['’]t) |禁止|严禁|不要|不得)|(?<=^[^,.;:]{1,80} (?:must|should) )(?:not|never) /;
const POSITIVE_PREFIX = /^(?:always |必须|务必)|(?<=^[^,.;:]{1,80} (?:must|should) )always /;

/** Removes the modal prefix: "never mock it" and "always mock it" both give "mock it". */
const stripModality = (words: string): string => words.replace(NEGATIVE_PREFIX, '').replace(POSITIVE_PREFIX, '');

/**
 * Whether `wide` applies in the section of `narrow`: same title, same or an enclosing section, and no "Don't" heading
 * between them.
 */
function isInheritedBy(wide: Entry, narrow: Entry): boolean {
  return (
    normalizeWords(wide.title ?? '') === normalizeWords(narrow.title ?? '') &&
    wide.section.every((heading, index) => normalizeWords(heading) === normalizeWords(narrow.section[index] ?? '')) &&
    !narrow.section.slice(wide.section.length).some(isForbiddingLabel)
  );
}

/** Looks up the other entries that apply in the section of `entry`, in input order. */
export interface SameWordsIndex {
  findCopies(entry: Entry): Iterable<Entry>;
  /** "Mock the clock" for "Never mock the clock", and the other way round. */
  findOpposites(entry: Entry): Iterable<Entry>;
}

export function indexSameWords(entries: readonly Entry[]): SameWordsIndex {
  const words = memoize((entry: Entry) => normalizeWords(entry.content));
  const getDirectiveKey = (entry: Entry, isReversed = false) =>
    `${NEGATIVE_PREFIX.test(words(entry)) !== isReversed} ${stripModality(words(entry))}`;
  const byWords = groupBy(entries, words);
  const byDirective = groupBy(entries, (entry) => getDirectiveKey(entry));
  function* iterateApplicable(entry: Entry, candidates: readonly Entry[] = []) {
    for (const other of candidates.slice(0, MAX_CANDIDATES))
      if (other !== entry && isInheritedBy(other, entry)) yield other;
  }
  return {
    findCopies: (entry) => iterateApplicable(entry, byWords.get(words(entry))),
    findOpposites: (entry) => iterateApplicable(entry, byDirective.get(getDirectiveKey(entry, true))),
  };
}
