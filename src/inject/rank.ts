import { type Entry, isOnDemand } from '../model/entry.js';
import {
  findExclusionReason,
  type RoutingContext,
  type RoutableStore,
  selectRoutedEntries,
  groupSuccessorsByKey,
} from '../model/route.js';

export interface Requester extends RoutingContext {
  /** The ids of the entries that the request names in `MEM:` comments. */
  named?: readonly string[];
}

/** Returns the requester's entries in budget order: named entries, then always-loaded ones, then on-demand ones. */
export function rankEntries(store: RoutableStore, requester: Requester, now: number): Entry[] {
  const routed = selectRoutedEntries(store, requester, now);
  const ids = new Set(requester.named);
  // Naming an entry bypasses the task type filter, but not expiry or canary targeting.
  const anyTask = { ...requester, task: undefined };
  const asked = store.entries.filter(
    (entry) => ids.has(entry.id) && !findExclusionReason({ ...entry, task_types: [] }, store.config, anyTask, now),
  );
  const successors = groupSuccessorsByKey(asked.length > 0 ? [...routed, ...asked] : []);
  const named = asked.filter(({ id }) => !successors.has(id)).sort((a, b) => b.priority - a.priority);
  const replaced = groupSuccessorsByKey(named);
  const rest = routed.filter((entry) => !ids.has(entry.id) && (entry.never_prune === true || !replaced.has(entry.id)));
  return [...named, ...rest.filter((entry) => !isOnDemand(entry)), ...rest.filter(isOnDemand)];
}
