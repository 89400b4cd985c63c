import { locateField, isActive, isProtected, isVendored } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import type { Store } from '../../store/load/store.js';
import { selectReportedItem, type StoreContext } from '../rule.js';

const MIN_ENTRY_COUNT = 10;

function countProtectedEntries({ entries, config }: Store) {
  const localEntries = entries.filter((entry) => isActive(entry) && !isVendored(entry));
  return { total: localEntries.length, protectedEntries: localEntries.filter((entry) => isProtected(entry, config)) };
}

function isInflated(store: Store): boolean {
  const { total, protectedEntries } = countProtectedEntries(store);
  return total >= MIN_ENTRY_COUNT && protectedEntries.length * 2 > total;
}

export default function checkPriorityInflation({ store, change }: StoreContext): Problem[] {
  const { total, protectedEntries } = countProtectedEntries(store);
  const [first, ...rest] = protectedEntries;
  if (!first || !isInflated(store)) return [];
  const entry = selectReportedItem([first, ...rest], ({ origin }) => origin.file, change);
  const message = `${protectedEntries.length} of ${total} entries are protected, so pruning cannot work. Keep high priority and \`never_prune\` for red lines.`;
  return [
    { ...locateField(entry, entry.never_prune ? 'never_prune' : 'priority'), keys: [], subject: 'store', message },
  ];
}
