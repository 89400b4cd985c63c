import { groupBy } from '../util/collections.js';
import { zip } from '../util/sequences.js';

/** One occurrence of a word outside comments. */
export interface CodeMatch {
  /** The line, without its comment. */
  code: string;
  path: string;
  /** The whole file. */
  text: string;
}

/** Searches for `word`, which starts with a word character. Without `accepts`, any occurrence matches. */
export interface CodeQuery {
  word: string;
  accepts?(match: CodeMatch): boolean;
}

/** With more words than this, testing every word of a text is faster than one pattern that lists them. */
const MAX_ALTERNATIVES = 400;
/** The characters kept on each side of a match, because a minified file is one line. */
const MAX_CONTEXT_LENGTH = 200;

/** Strips the comment from a line of any common language. `#[derive]`, `#define`, `*ptr = 1` and `https://` stay. */
export const stripCodeComment = (line: string): string =>
  /^\s*(\/\/|\/\*|\*(\s|$)|#(\s|#|$)|--\s|<!--)/.test(line) ? '' : line.replace(/\s(\/\/|#) [^"'`]*$/, '');

/** Creates a function that finds all `queries` in one pass over a file. */
export function createMatcher<Q extends CodeQuery>(queries: Iterable<Q>) {
  const byPrefix = groupBy(queries, ({ word }) => /^\w*/.exec(word)?.[0] ?? '');
  const alternatives = byPrefix.size > MAX_ALTERNATIVES ? '\\w+' : [...byPrefix.keys()].sort().join('|');
  const pattern = new RegExp(`\\b(?:${alternatives})\\b`, 'g');
  return function* (text: string, path = ''): Generator<[Q, CodeMatch]> {
    if (byPrefix.size === 0) return;
    for (const { 0: prefix, index } of text.matchAll(pattern))
      for (const query of byPrefix.get(prefix) ?? []) {
        if (!text.startsWith(query.word, index) || /\w/.test(text.charAt(index + query.word.length))) continue;
        const before = text.slice(Math.max(0, index - MAX_CONTEXT_LENGTH), index);
        const [rest = ''] = text.slice(index, index + MAX_CONTEXT_LENGTH).split(/[\r\n]/, 1);
        const match = { code: stripCodeComment(before.slice(before.lastIndexOf('\n') + 1) + rest), path, text };
        if (match.code.includes(query.word) && query.accepts?.(match) !== false) yield [query, match];
      }
  };
}

export const matchesQuery = (text: string, query: CodeQuery, path?: string): boolean =>
  text.includes(query.word) && !createMatcher([query])(text, path).next().done;

export const containsWord = (text: string, word: string): boolean => matchesQuery(text, { word });

/**
 * Maps each of `queries` to the first of `paths` that matches it, and stops reading `texts` when all have matched.
 * `isComplete` is false if a file was unavailable, so that a query without a match proves nothing.
 */
export function searchCode<Q extends CodeQuery>(
  queries: readonly Q[],
  paths: readonly string[],
  texts: Iterable<string | undefined>,
): { matches: Map<Q, string>; isComplete: boolean } {
  const result = { matches: new Map<Q, string>(), isComplete: true };
  const pending = new Set(queries);
  if (pending.size === 0) return result;
  let [findMatches, compiledCount] = [createMatcher(pending), pending.size];
  for (const [path, text] of zip(paths, texts)) {
    result.isComplete &&= text !== undefined;
    for (const [query] of findMatches(text ?? '', path)) if (pending.delete(query)) result.matches.set(query, path);
    if (pending.size === 0) break;
    // Common words match first. Without them the pattern seldom matches, and runs several times faster.
    if (pending.size < compiledCount * 0.8) [findMatches, compiledCount] = [createMatcher(pending), pending.size];
  }
  return result;
}
