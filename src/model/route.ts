import { addToGroup } from '../util/collections.js';
import { matchesWildcard } from '../util/globs.js';
import { compareText } from '../util/text.js';
import type { Config } from './config.js';
import { type Entry, hasExpired, normalizeEntryKey, isActive, isRetired } from './entry.js';

/** The attributes of a request. An undefined `task` means any task type that no config or entry names. */
export interface RoutingContext {
  task?: string;
  user?: string;
  model?: string;
}

/** The part of a store that routing reads. */
export interface RoutableStore {
  entries: readonly Entry[];
  config: Config;
}

/** Returns why `entry` is excluded for `context`, ignoring supersession. Checks expiry only if `now` is given. */
export function findExclusionReason(
  entry: Entry,
  config: Config,
  context: RoutingContext,
  now?: number,
): string | undefined {
  if (isRetired(entry)) return entry.status;
  if (entry.disabled) return 'disabled';
  if (now !== undefined && hasExpired(entry, config, now)) return 'expired';
  if (!matchesAllowlist(entry.target_users, context.user)) return 'a canary for other users';
  if (!matchesAllowlist(entry.target_models, context.model)) return 'a canary for other models';
  return findTaskExclusionReason(entry, config, context.task);
}

const matchesAllowlist = (names: readonly string[], name: string | undefined): boolean =>
  names.length === 0 || (name !== undefined && names.some((pattern) => matchesWildcard(name, pattern)));

function findTaskExclusionReason(entry: Entry, config: Config, task: string | undefined): string | undefined {
  if (entry.task_types.length > 0)
    return task !== undefined && entry.task_types.includes(task) ? undefined : 'for other task types';
  const gate = task === undefined ? undefined : config.task_types.get(task);
  if (!gate || entry.never_prune) return undefined;
  if (entry.priority < gate.min_priority) return "below the task type's min_priority";
  if ((entry.version ?? 1) < gate.min_version) return "below the task type's min_version";
  if (gate.keys.length > 0 && !gate.keys.some((pattern) => matchesWildcard(entry.key, pattern)))
    return "not among the task type's keys";
  return undefined;
}

/** Maps each normalized key to those of `entries` that supersede it. */
export function groupSuccessorsByKey(entries: readonly Entry[]): Map<string, Entry[]> {
  const successors = new Map<string, Entry[]>();
  for (const entry of entries)
    for (const key of entry.supersedes)
      if (normalizeEntryKey(key) !== entry.id) addToGroup(successors, normalizeEntryKey(key), entry);
  return successors;
}

/** Returns the entries for `context`, by descending priority and then in store order. */
export function selectRoutedEntries(
  { entries, config }: RoutableStore,
  context: RoutingContext,
  now?: number,
): Entry[] {
  const normalizedContext = { ...context, task: context.task && normalizeEntryKey(context.task) };
  const reached = entries.filter((entry) => findExclusionReason(entry, config, normalizedContext, now) === undefined);
  const successors = groupSuccessorsByKey(reached);
  return reached
    .filter((entry) => entry.never_prune === true || !successors.has(entry.id))
    .sort((a, b) => b.priority - a.priority);
}

/** Returns the task types that a config or an active entry names, followed by `undefined` for all others. */
export function listTaskTypes(...stores: RoutableStore[]): (string | undefined)[] {
  const names = new Set<string>();
  for (const { entries, config } of stores) {
    for (const name of config.task_types.keys()) names.add(name);
    for (const entry of entries) if (isActive(entry)) for (const name of entry.task_types) names.add(name);
  }
  return [...[...names].sort(compareText), undefined];
}

export const formatTaskName = (task: string | undefined, tasks: readonly unknown[]): string =>
  task ?? (tasks.length > 1 ? 'all other tasks' : 'all tasks');

/** Returns the entries that generated files contain: those routed to any task type, in store order. */
export function listGeneratedEntries(store: RoutableStore): Entry[] {
  const shared = new Set<Entry>();
  for (const task of listTaskTypes(store)) for (const entry of selectRoutedEntries(store, { task })) shared.add(entry);
  return store.entries.filter((entry) => shared.has(entry));
}

/** Returns those of `tasks` that `entry` applies to, for any user and model. */
export const filterApplicableTasks = (entry: Entry, config: Config, tasks: readonly (string | undefined)[]) =>
  tasks.filter((task) => findTaskExclusionReason(entry, config, task) === undefined);
