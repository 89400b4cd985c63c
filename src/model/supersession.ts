import { includesAudience } from './audience.js';
import { getExpiry, type Entry, isActive } from './entry.js';
import { type RoutableStore, groupSuccessorsByKey, listTaskTypes } from './route.js';

/**
 * Maps each active entry in `store` to its successor: an active entry with no expiry that supersedes it for every task,
 * user and model. Skips `never_prune` entries.
 */
export function findSupersededEntries(store: RoutableStore): Map<Entry, Entry> {
  const { config } = store;
  const activeEntries = store.entries.filter(isActive);
  const successors = groupSuccessorsByKey(activeEntries.filter((entry) => getExpiry(entry, config) === undefined));
  const tasks = listTaskTypes(store);
  const superseded = new Map<Entry, Entry>();
  for (const entry of activeEntries) {
    // Routing hides a predecessor whatever its successor's scope.
    const successor = successors
      .get(entry.id)
      ?.find((each) => includesAudience({ ...each, scope: [] }, entry, config, tasks));
    if (successor && !entry.never_prune) superseded.set(entry, successor);
  }
  return superseded;
}
