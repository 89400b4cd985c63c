interface Chain<T> {
  item: T;
  previous?: Chain<T>;
}

/** The longest subsequence of `items` whose ranks increase. The other items are the ones that moved. */
export function findIncreasingSubsequence<T>(items: readonly T[], getRank: (item: T) => number): Set<T> {
  // For each length, the increasing chain of that length with the lowest last rank.
  const chains: Chain<T>[] = [];
  for (const item of items) {
    let [low, high] = [0, chains.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (getRank(chains[middle]?.item ?? item) < getRank(item)) low = middle + 1;
      else high = middle;
    }
    chains[low] = { item, previous: chains[low - 1] };
  }
  const subsequence = new Set<T>();
  for (let chain = chains.at(-1); chain; chain = chain.previous) subsequence.add(chain.item);
  return subsequence;
}
