import { hash } from 'node:crypto';
import { createLazyGetter } from './collections.js';

export const stripBom = (text: string): string => (text.startsWith('\uFEFF') ? text.slice(1) : text);

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

/** Returns the first line ending in `text`, or LF if it has none. */
export const detectLineEnding = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export const isBlank = (line: string): boolean => line.trim() === '';

/** Removes blank lines from both ends of `lines`. */
export function trimBlankLines(lines: readonly string[]): string[] {
  const start = lines.findIndex((line) => !isBlank(line));
  return start < 0 ? [] : lines.slice(start, lines.findLastIndex((line) => !isBlank(line)) + 1);
}

/** Returns the first `length` hex digits of the SHA-256 of `text`. */
export const computeShortHash = (text: string, length = 6): string => hash('sha256', text).slice(0, length);

export const formatNumber = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatNumber(count)} ${count === 1 ? singular : plural}`;

/** Joins the first `limit` items and counts the rest: "a, b, c and 4 more". */
export function formatPartialList(items: readonly string[], limit = 3): string {
  const more = items.length - limit;
  return more > 0 ? `${items.slice(0, limit).join(', ')} and ${formatNumber(more)} more` : items.join(', ');
}

/** Collapses `text` to one line of at most `limit` characters. It never cuts a token, so a secret can still be masked. */
export function truncateToLine(text: string, limit = 160): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= limit) return line;
  let end = limit;
  while (end > 0 && /[!-~\uDC00-\uDFFF]/.test(line.charAt(end))) end--;
  return `${line.slice(0, end).trimEnd()}…`;
}

/** Converts `text`, in any script, to a file name or key of at most `limit` characters. */
export function slugify(text: string, limit = 48): string {
  const words =
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  let result = Array.from(words[0] ?? '')
    .slice(0, limit)
    .join('');
  for (const word of words.slice(1)) {
    if (result.length + 1 + word.length > limit) break;
    result += `-${word}`;
  }
  return result;
}

export const appendSuffix = (name: string, suffix: number): string => (suffix === 1 ? name : `${name}-${suffix}`);

/** Returns the first of "name", "name-2", "name-3" and so on for which `isTaken` is false. */
export function findUnusedName(name: string, isTaken: (candidate: string) => boolean): string {
  let suffix = 1;
  while (isTaken(appendSuffix(name, suffix))) suffix++;
  return appendSuffix(name, suffix);
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Sorts with numbers by value ("2" before "10"), the same in every locale. */
export function sortNaturally(paths: readonly string[]): string[] {
  const sortKey = (path: string) =>
    path
      .normalize('NFC')
      .toLowerCase()
      .replace(/\d+/g, (digits) => digits.padStart(20, '0'))
      // A file comes before the directory of its name, and both before longer names.
      .replaceAll('.', '\u0001')
      .replaceAll('/', '\u0002');
  return paths
    .map((path) => ({ path, key: sortKey(path) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.path, b.path))
    .map(({ path }) => path);
}

/** Returns a function that maps an offset in `text` to its 1-based line number. */
export function createLineLookup(text: string): (offset: number) => number {
  const lineStarts = createLazyGetter(() => {
    const starts = [0];
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    return starts;
  });
  return (offset) => {
    const starts = lineStarts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Unlike `RegExp.escape`, this writes no `\xNN` escapes, so git accepts the result too. */
export const escapeRegExp = (text: string): string => text.replace(/\W/g, '\\$&');

/** Converts "2.1) Testing" to "Testing". */
export const stripHeadingNumber = (heading: string): string =>
  heading.replace(/^(\d+(\.\d+)*[.)]|\d+(\.\d+)+|[A-Z]\.) +/, '');
