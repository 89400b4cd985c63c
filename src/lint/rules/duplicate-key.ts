import { locateField, type Entry, isActive } from '../../model/entry.js';
import { formatLocation, type Problem } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { formatPartialList } from '../../util/text.js';
import { selectReportedItem, type StoreContext } from '../rule.js';

/** Groups the active entries that share a key. `entry` is the one to report. */
export function findKeyCollisions({ store, change }: StoreContext): { entry: Entry; others: Entry[] }[] {
  const groups = groupBy(
    store.entries.filter((entry) => isActive(entry) && entry.key),
    ({ id }) => id,
  );
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group) => {
      const entry = selectReportedItem(group, ({ origin }) => origin.file, change);
      return { entry, others: group.filter((other) => other !== entry) };
    });
}

export default function checkDuplicateKeys(context: StoreContext): Problem[] {
  return findKeyCollisions(context).map(({ entry, others }) => ({
    ...locateField(entry, 'key'),
    keys: [entry.key],
    message: `The key \`${entry.key}\` is also used by an active entry at ${formatPartialList(others.map((other) => formatLocation(locateField(other, 'key'))))}. Rename one, or archive the older.`,
  }));
}
