import { type Entry, isOnDemand, isRetired } from '../model/entry.js';
import { type ExpectedFile, listExpectedFiles } from '../store/render/expected-files.js';
import type { Store } from '../store/load/store.js';

export type LoadTier = 'always' | 'by path' | 'on demand' | 'archive' | 'none';

/** Returns a function that gives the highest tier at which any agent loads an entry. */
export function createLoadTierGetter(store: Store): (entry: Entry) => LoadTier {
  const files = listExpectedFiles(store);
  const collectEntries = (expected: readonly ExpectedFile[]) => new Set(expected.flatMap(({ entries }) => entries));
  const [always, generated] = [collectEntries(files.filter(({ alwaysLoaded }) => alwaysLoaded)), collectEntries(files)];
  return (entry) => {
    if (isRetired(entry)) return 'archive';
    if (always.has(entry)) return 'always';
    return !generated.has(entry) ? 'none' : isOnDemand(entry) ? 'on demand' : 'by path';
  };
}
