import { closest, distance } from 'fastest-levenshtein';

/** Returns the one of `knownNames` that `input` is most likely a typo of, if its edit distance is small. */
export function findClosestName(input: string, knownNames: readonly string[]): string | undefined {
  if (knownNames.length === 0 || input.length > 200) return undefined;
  const name = input.toLowerCase();
  const best = closest(name, knownNames);
  return distance(name, best) <= Math.max(2, Math.floor(name.length / 3)) ? best : undefined;
}

export function formatSuggestion(input: string, knownNames: readonly string[]): string {
  const name = findClosestName(input, knownNames);
  return name === undefined ? '' : ` Did you mean \`${name}\`?`;
}
