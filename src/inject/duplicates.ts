import { indexSameWords } from '../analysis/statements/same-words.js';
import { includesAudience } from '../model/audience.js';
import type { Config } from '../model/config.js';
import type { Entry } from '../model/entry.js';
import { isIgnoredByPair } from '../model/ignore.js';
import { findFirst } from '../util/collections.js';

/** Maps each of `entries` (in rank order) that repeats a higher-ranked entry with a covering scope to that entry. */
export function findRedundantEntries(entries: readonly Entry[], config: Config): Map<Entry, Entry> {
  const same = indexSameWords(entries);
  // Routing selected both entries for the same requester, so only their scopes need comparing.
  const coversScope = (wide: Entry, narrow: Entry) =>
    includesAudience({ ...wide, target_users: [], target_models: [] }, narrow, config, []);
  const kept = new Set<Entry>();
  const duplicates = new Map<Entry, Entry>();
  for (const entry of entries) {
    const original = findFirst(
      entry.never_prune ? [] : same.findCopies(entry),
      (other) => kept.has(other) && coversScope(other, entry) && !isIgnoredByPair(entry, other, 'near-duplicate'),
    );
    if (original) duplicates.set(entry, original);
    else kept.add(entry);
  }
  return duplicates;
}
