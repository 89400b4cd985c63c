import type { LineRange } from '../../markdown/range.js';
import { parseBulletContent, parseHeadingLine } from '../../store/render/body.js';
import { isPointerText } from '../../store/render/index-lines.js';
import { groupBy } from '../../util/collections.js';
import { collectWords, computeWordSimilarity, toTextSignature } from '../similarity.js';
import type { BaseText } from './base-texts.js';
import type { Chunk } from './chunks.js';

/** What could be one entry: an item, all the text below a heading, or that text with its heading. */
interface Candidate extends LineRange {
  shape: 'item' | 'text' | 'section';
  marked?: BaseText;
  lines: string[];
  words: Set<string>;
}

/** The least similarity for text elsewhere, and for text below its own marker but after other new text. */
const MIN_SIMILARITY = 0.5;
const MIN_SIMILARITY_BELOW_MARKER = 0.3;
/** For a text that a build or a merge may have dropped from the file, which new text must not overwrite. */
const MIN_SIMILARITY_AFTER_BUILD = 0.7;
/** "Never push to main." replaced by "Be brief." is a deleted red line, not a reworded one. */
const MIN_RED_LINE_SIMILARITY = 0.2;
const SAME_TITLE_BONUS = 0.4;
const OWN_MARKER_BONUS = 0.25;
/** Following a word that more candidates than this share would take quadratic time, and tells nothing. */
const MAX_CANDIDATES_PER_WORD = 40;

/**
 * Pairs ranges of `lines` with the `missing` base texts, best pair first. Words count for more than markers, because
 * people move and delete lines with no regard for comments.
 */
export function matchRewordedTexts(
  lines: readonly string[],
  chunks: readonly Chunk[],
  missing: readonly BaseText[],
): Map<BaseText, LineRange> {
  const candidates = chunks.flatMap((chunk) => listCandidates(chunk, lines));
  const byMarked = groupBy(candidates, ({ marked }) => marked);
  const byWord = groupBy(
    candidates.flatMap((candidate) => [...candidate.words].map((word) => ({ word, candidate }))),
    ({ word }) => word,
  );
  const pairs = missing.flatMap((text) => {
    const words = collectWords(text.body ?? []);
    const sharing = [...words]
      .map((word) => byWord.get(word) ?? [])
      .flatMap((group) => (group.length > MAX_CANDIDATES_PER_WORD ? [] : group.map(({ candidate }) => candidate)));
    return [...new Set([...(byMarked.get(text) ?? []), ...sharing])]
      .filter((candidate) => hasMatchingShape(text, candidate))
      .map((candidate) => ({ text, candidate, score: scoreCandidate(text, words, candidate) }))
      .filter(({ score }) => score > 0);
  });

  const matches = new Map<BaseText, LineRange>();
  const isMatched = lines.map(() => false);
  for (const { text, candidate } of pairs.sort((a, b) => b.score - a.score)) {
    const { from, to } = candidate;
    if (matches.has(text) || isMatched.slice(from, to).includes(true)) continue;
    isMatched.fill(true, from, to);
    matches.set(text, { from, to });
  }
  return matches;
}

function listCandidates({ heading, items, marked }: Chunk, blockLines: readonly string[]): Candidate[] {
  const [from, to] = [items[0]?.from, items.at(-1)?.to];
  if (from === undefined || to === undefined) return [];
  const createCandidate = (shape: Candidate['shape'], range: LineRange): Candidate => {
    const lines = blockLines.slice(range.from, range.to);
    return { ...range, shape, marked, lines, words: collectWords(lines) };
  };
  return [
    ...(heading ? [createCandidate('section', { from: heading.from, to })] : []),
    ...items.map((item) => createCandidate('item', item)),
    createCandidate('text', { from, to }),
  ];
}

function hasMatchingShape(text: BaseText, { shape, lines, from, marked }: Candidate): boolean {
  const { body, fragment, marker } = text;
  const isAtMarker = marked === text && marker?.from === from;
  if (!body) return isAtMarker && shape !== 'item';
  if (fragment?.topic) return shape === 'item' && (isPointerText(lines) || lines.join().includes(fragment.topic.name));
  if (fragment && !fragment.entry && shape !== 'section') return shape === 'text';
  if (parseBulletContent(body) !== undefined) return shape === 'item';
  if (shape === 'section') return parseHeadingLine(body) !== undefined;
  // Directly below its marker, the text of a titled entry may have lost its heading.
  const hasTitle = fragment ? fragment.entry?.title && !fragment.isCopy : parseHeadingLine(body);
  return !hasTitle || (shape === 'text' && isAtMarker);
}

/** 0 if `candidate` is no wording of `text`. */
function scoreCandidate(text: BaseText, words: ReadonlySet<string>, candidate: Candidate): number {
  const { body = [], fragment, marker, isRegenerated, isDeleted } = text;
  // Nothing shows where a text of unknown wording ends, so no other text may take a part of its chunk.
  if (!text.body) return candidate.shape === 'section' ? 3 : 2;
  const hasSameTitle = candidate.shape === 'section' && candidate.lines[0]?.trimEnd() === body[0];
  const similarity = computeWordSimilarity(words, candidate.words) + (hasSameTitle ? SAME_TITLE_BONUS : 0);
  // A rule that gains a long reason shares few words with its old text, but still starts with it.
  const prefix = toTextSignature(body).replace(/[.!。]$/, '');
  const isExtended =
    words.size > 2 && candidate.shape === 'item' && toTextSignature(candidate.lines).startsWith(prefix);
  const retained = candidate.words.intersection(words).size / (words.size || 1);
  const score = (similarity + 2 * retained) / 3;
  const minimumElsewhere = isRegenerated || isDeleted === false ? MIN_SIMILARITY_AFTER_BUILD : MIN_SIMILARITY;
  if (candidate.marked !== text) return similarity >= minimumElsewhere || isExtended ? score : 0;
  const isAtMarker = marker?.from === candidate.from;
  const minimum = !isAtMarker
    ? MIN_SIMILARITY_BELOW_MARKER
    : fragment?.entry?.never_prune
      ? MIN_RED_LINE_SIMILARITY
      : 0;
  return similarity >= minimum || isExtended ? score + OWN_MARKER_BONUS * (isExtended ? 2 : 1) : 0;
}
