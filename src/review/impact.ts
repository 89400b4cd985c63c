import { estimateTokenCount } from 'tokenx';
import type { Footprint } from '../lint/footprint.js';
import type { Config } from '../model/config.js';
import { type Entry, isCanary, getEntryText } from '../model/entry.js';
import {
  type RoutingContext,
  type RoutableStore,
  selectRoutedEntries,
  formatTaskName,
  listTaskTypes,
} from '../model/route.js';
import type { Size } from '../model/size.js';

import { groupBy, sumBy } from '../util/collections.js';

/** The difference between the entries that one task type receives at the base and at the head. */
export interface TaskImpact {
  /** A task type, "all other tasks" or "all tasks", followed by the user or model if only a canary differs. */
  name: string;
  added: number;
  removed: number;
  changed: number;
  tokens: number;
}

export interface FileImpact {
  path: string;
  before: Size;
  after: Size;
  maxLines: number;
  maxTokens: number;
  /** The other files that are counted in the size, such as its imports. */
  others: string[];
}

const MAX_CANARY_READERS = 10;

export function computeTaskImpacts(base: RoutableStore, head: RoutableStore, changed: readonly Entry[]): TaskImpact[] {
  const tasks = listTaskTypes(base, head);
  const canaries = groupBy(changed.filter(isCanary), (entry) =>
    [entry.target_users[0], entry.target_models[0]].filter(Boolean).join(' on '),
  );
  return tasks.flatMap((task) => {
    const name = formatTaskName(task, tasks);
    const shared = diffRoutedEntries(base, head, { task });
    const impacts = shared ? [{ name, ...shared }] : [];
    for (const [who, [entry]] of [...canaries].slice(0, MAX_CANARY_READERS)) {
      const own = diffRoutedEntries(base, head, { task, user: entry.target_users[0], model: entry.target_models[0] });
      if (own && JSON.stringify(own) !== JSON.stringify(shared)) impacts.push({ name: `${name} for ${who}`, ...own });
    }
    return impacts;
  });
}

const isSameToReader = (a: Entry, b: Entry): boolean =>
  a === b ||
  (a.priority === b.priority &&
    getEntryText(a) === getEntryText(b) &&
    a.scope.join() === b.scope.join() &&
    a.active_until === b.active_until);

function diffRoutedEntries(
  base: RoutableStore,
  head: RoutableStore,
  reader: RoutingContext,
): Omit<TaskImpact, 'name'> | undefined {
  const indexByKey = (store: RoutableStore) =>
    new Map(selectRoutedEntries(store, reader).map((entry) => [entry.id, entry]));
  const [before, after] = [indexByKey(base), indexByKey(head)];
  const listDiffering = (some: Map<string, Entry>, others: Map<string, Entry>) =>
    [...some.values()].filter((entry) => {
      const other = others.get(entry.id);
      return !other || !isSameToReader(entry, other);
    });
  const [old, current] = [listDiffering(before, after), listDiffering(after, before)];
  if (old.length + current.length === 0) return undefined;
  const changed = current.filter(({ id }) => before.has(id)).length;
  const countTokens = (entries: Entry[]) =>
    sumBy(entries, ({ title = '', content }) => estimateTokenCount(`${title}\n${content}`));
  return {
    added: current.length - changed,
    removed: old.length - changed,
    changed,
    tokens: countTokens(current) - countTokens(old),
  };
}

/**
 * Lists the sessions whose size changed, and the largest one if the entry count changed. Agents that load the same
 * files are reported once, with the largest size.
 */
export function computeSessionImpacts(base: Footprint, head: Footprint, config: Config): FileImpact[] {
  const emptied = base.sessions
    .filter(({ agent }) => !head.sessions.some((session) => session.agent === agent))
    .map((session) => ({ ...session, lines: 0, tokens: 0 }));
  const byFiles = groupBy([...head.sessions, ...emptied], ({ files }) =>
    files
      .map(({ path }) => path)
      .sort()
      .join(),
  );
  return [...byFiles.values()].flatMap(([{ agent, files, lines, tokens }], index) => {
    const earlier = base.sessions.find((session) => session.agent === agent);
    const before = { lines: earlier?.lines ?? 0, tokens: earlier?.tokens ?? 0 };
    if (before.lines === lines && before.tokens === tokens && (index > 0 || base.entries === head.entries)) return [];
    const [path = '', ...others] = files.map((file) => file.path);
    return { path, others, before, after: { lines, tokens }, maxLines: config.max_lines, maxTokens: config.max_tokens };
  });
}
