import { LIMITS } from './limits.js';

export const isGlob = (path: string): boolean => /\*|\{[^{}]*,/.test(path);

/** Splits "a, {b,c}" at the commas that are outside braces. */
export function splitAtCommas(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    if (character === '{') depth++;
    if (character === '}') depth--;
    if (depth <= 0 && /[,，、]/.test(character)) parts.push('');
    else parts.push((parts.pop() ?? '') + character);
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Expands "*.{ts,js}" to "*.ts" and "*.js". Returns undefined for more than `maxCount` alternatives. */
export function expandBraces(glob: string, maxCount: number = LIMITS.globAlternatives): string[] | undefined {
  const expanded: string[] = [];
  const pending = [glob];
  for (let pattern = pending.pop(); pattern !== undefined; pattern = pending.pop()) {
    const [braces, options = ''] = /\{([^{}]*)\}/.exec(pattern) ?? [];
    if (braces === undefined) expanded.push(pattern);
    else for (const option of options.split(',').reverse()) pending.push(pattern.replace(braces, () => option));
    if (expanded.length + pending.length > maxCount) return undefined;
  }
  return expanded;
}

/** Returns the path segments of `glob` before its first wildcard. */
export function getStaticPrefix(glob: string): string {
  const segments = glob.split('/');
  const end = segments.findIndex((segment) => /[*?{[]/.test(segment));
  return segments.slice(0, end < 0 ? undefined : end).join('/');
}

/**
 * Returns a test of whether a path, or one of its ancestors, matches `glob`, which may hold `*`, `**` and `?`.
 * Globs come from pull requests, so they are never compiled to regular expressions, which can backtrack exponentially.
 */
export function createGlobMatcher(glob: string): (path: string) => boolean {
  const segments = [...glob.split('/'), '**'];
  return (path) => matchesSequence(segments, path.split('/'), '**', matchesName);
}

const matchesName = (pattern: string, name: string): boolean =>
  pattern === name ||
  matchesSequence(pattern, name, '*', (expected, actual) => expected === actual || expected === '?');

/** On a mismatch only the last `star` consumes another item, so the cost is at most `pattern.length * items.length`. */
function matchesSequence(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  matchesOne: (expected: string, actual: string) => boolean,
): boolean {
  let next = 0;
  let afterStar = -1;
  let starEnd = 0;
  for (let index = 0; index < items.length;) {
    const expected = pattern[next];
    if (expected === star) [afterStar, starEnd] = [++next, index];
    else if (expected !== undefined && matchesOne(expected, items[index] ?? '')) [next, index] = [next + 1, index + 1];
    else if (afterStar >= 0) [next, index] = [afterStar, ++starEnd];
    else return false;
  }
  while (pattern[next] === star) next++;
  return next === pattern.length;
}

/** Matches a name, not a path, against a pattern with `*` and `?`. Ignores case. */
export const matchesWildcard = (name: string, pattern: string): boolean =>
  matchesName(pattern.toLowerCase(), name.toLowerCase());
