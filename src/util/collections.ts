/** `Map.groupBy`, with a type that says that no group is empty. */
export const groupBy = <T, K>(items: Iterable<T>, getKey: (item: T) => K): Map<K, [T, ...T[]]> =>
  Map.groupBy(items, (item) => getKey(item)) as Map<K, [T, ...T[]]>;

export function addToGroup<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export const deduplicate = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export function sumBy<T>(items: Iterable<T>, getValue: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += getValue(item);
  return total;
}

/** Returns the first of `items` that `matches`, and iterates no further. */
export const findFirst = <T>(items: Iterable<T>, matches: (item: T) => boolean): T | undefined =>
  Iterator.from(items).find(matches);

/** Returns a function that calls `compute` on its first call, and returns that result from then on. */
export function createLazyGetter<T>(compute: () => T): () => T {
  let cached: { value: T } | undefined;
  return () => (cached ??= { value: compute() }).value;
}

/** Caches the result of `compute` for each key, for the lifetime of the returned function. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  return (key) => {
    const cached = cache.get(key);
    if (cached !== undefined || cache.has(key)) return cached as V;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** Caches the result of `compute` for each object, until that object is garbage-collected. */
export function memoizeByIdentity<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}
