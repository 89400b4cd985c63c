import { locateField, type Entry, normalizeEntryKey, isActive, isRetired, formatPriority } from '../../model/entry.js';
import { formatLocation, type Problem } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { formatPartialList } from '../../util/text.js';
import type { StoreContext } from '../rule.js';
import { findKeyCollisions } from './duplicate-key.js';

export default function checkPriorityConflicts(context: StoreContext): Problem[] {
  const { entries } = context.store;
  const successors = entries.filter((entry) => isActive(entry) && entry.supersedes.length > 0);
  const byKey = groupBy(successors.length > 0 ? entries : [], ({ id }) => id);
  const getPredecessors = (entry: Entry) =>
    entry.supersedes.flatMap((key) => {
      const named = byKey.get(normalizeEntryKey(key)) ?? [];
      // An entry that supersedes its own key refers to a retired entry with that key, if one exists.
      return named.filter((each) => isActive(each) && (each !== entry || !named.some(isRetired)));
    });
  return [
    ...findKeyCollisions(context).flatMap(reportPriorityMismatch),
    ...successors.flatMap((entry) =>
      getPredecessors(entry).flatMap((predecessor) => reportInvalidSupersession(entry, predecessor)),
    ),
    ...findCycles(successors, getPredecessors),
  ];
}

function reportPriorityMismatch({ entry, others }: { entry: Entry; others: Entry[] }): Problem[] {
  const other = others.find(({ priority }) => priority !== entry.priority);
  if (!other) return [];
  const there = `${formatPriority(other.priority)} at ${formatLocation(locateField(other, 'priority'))}`;
  const message = `\`${entry.key}\` has priority ${formatPriority(entry.priority)} here and ${there}. Keep one of them.`;
  return [{ ...locateField(entry, 'priority'), keys: [entry.key], message }];
}

function reportInvalidSupersession(entry: Entry, predecessor: Entry): Problem[] {
  if (!predecessor.never_prune && predecessor.priority <= entry.priority) return [];
  const reason = predecessor.never_prune
    ? 'which is `never_prune`. Remove that flag first, or drop the `supersedes`'
    : `which outranks it, ${formatPriority(predecessor.priority)} over ${formatPriority(entry.priority)}. Raise this priority, or lower that one`;
  const message = `\`${entry.key}\` supersedes \`${predecessor.key}\`, ${reason}.`;
  return [{ ...locateField(entry, 'supersedes'), keys: [entry.key, predecessor.key], message }];
}

/** A depth-first walk with its own stack, since a chain may be as long as the store. */
function findCycles(entries: Entry[], getPredecessors: (entry: Entry) => Entry[]): Problem[] {
  const problems: Problem[] = [];
  const depths = new Map<Entry, number | 'done'>();
  for (const start of entries) {
    const path: { entry: Entry; pending: Entry[] }[] = [];
    const enter = (entry: Entry) => depths.set(entry, path.push({ entry, pending: getPredecessors(entry) }) - 1);
    if (!depths.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.pending.pop();
      const depth = next && depths.get(next);
      if (!next) depths.set(path.pop()?.entry ?? start, 'done');
      else if (depth === undefined) enter(next);
      else if (depth !== 'done') {
        const keys = path.slice(depth).map(({ entry }) => entry.key);
        const message = `\`supersedes\` forms a cycle through ${formatPartialList(
          keys.map((key) => `\`${key}\``),
          5,
        )}. Remove one \`supersedes\`.`;
        problems.push({ ...locateField(top.entry, 'supersedes'), keys, message });
      }
    }
  }
  return problems;
}
