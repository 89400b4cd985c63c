import { diffArrays } from 'diff';
import type { LineRange } from '../markdown/range.js';
import { normalizeLines } from '../model/markers.js';

interface Hunk extends LineRange {
  lines: string[];
}

/** Texts that differ in more lines than this are rewrites, and diffing them is slow. */
const MAX_EDIT_LENGTH = 400;

const diffLines = (before: readonly string[], after: readonly string[]) =>
  diffArrays([...before], [...after], {
    comparator: (a, b) => a.trimEnd() === b.trimEnd(),
    maxEditLength: MAX_EDIT_LENGTH,
  });

function listHunks(base: readonly string[], changed: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let index = 0;
  const parts = diffLines(base, changed);
  if (!parts) return [{ from: 0, to: base.length, lines: [...changed] }];
  for (const { added, removed, count, value } of parts) {
    if ((added || removed) && hunks.at(-1)?.to !== index) hunks.push({ from: index, to: index, lines: [] });
    if (!added) index += count;
    const hunk = hunks.at(-1);
    if (hunk && removed) hunk.to = index;
    if (hunk && added) hunk.lines = value;
  }
  return hunks;
}

const containsLines = (outer: Hunk, inner: Hunk): boolean =>
  `\n${normalizeLines(outer.lines)}\n`.includes(`\n${normalizeLines(inner.lines)}\n`);

/** Applies the changes of all `versions` to `base`. Returns undefined if two of them change one line differently. */
export function mergeLines(base: readonly string[], versions: readonly (readonly string[])[]): string[] | undefined {
  const hunks = versions.flatMap((version) => listHunks(base, version));
  const merged: string[][] = [];
  let last: Hunk = { from: -1, to: 0, lines: [] };
  for (const hunk of hunks.sort((a, b) => a.from - b.from || a.to - b.to || b.lines.length - a.lines.length)) {
    const isSameRange = hunk.from === last.from && hunk.to === last.to;
    if (isSameRange && (hunk.lines.length > 0 ? containsLines(last, hunk) : last.lines.length === 0)) continue;
    if (hunk.from < last.to || hunk.from === last.from) return undefined;
    merged.push(base.slice(last.to, hunk.from), hunk.lines);
    last = hunk;
  }
  return [...merged.flat(), ...base.slice(last.to)];
}

/** Every line of both texts, with the common lines once. */
export const unionLines = (a: readonly string[], b: readonly string[]): string[] =>
  diffLines(a, b)?.flatMap(({ value }) => value) ?? [...a, ...b];
