/** Returns at most `maxCount` of `items`, evenly spaced and including the first and the last. */
export function sampleEvenly<T>(items: readonly T[], maxCount: number): T[] {
  if (items.length <= maxCount) return [...items];
  const step = (items.length - 1) / (maxCount - 1);
  return Array.from({ length: maxCount }, (_, index) => items[Math.round(index * step)] as T);
}

/** Pairs each of `items` with the result at the same position. `results` may be lazy. */
export function* zip<T, R>(items: readonly T[], results: Iterable<R>): Generator<[T, R]> {
  let index = 0;
  for (const result of results) yield [items[index++] as T, result];
}

/** Returns the only element of `items`, or undefined if there are none or several. */
export const getOnlyItem = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

export const toWordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
