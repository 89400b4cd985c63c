import { locateField, getExpiry, hasExpired, isActive, isVendored } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { formatDateTime } from '../../util/time.js';
import type { StoreContext } from '../rule.js';

export default function checkExpiredEntries({ store: { entries, config }, now }: StoreContext): Problem[] {
  return entries
    .filter((entry) => isActive(entry) && !isVendored(entry) && hasExpired(entry, config, now))
    .map((entry) => ({
      ...locateField(entry, entry.active_until ? 'active_until' : 'temporary'),
      keys: [entry.key],
      message: `Entry \`${entry.key}\` expired on ${formatDateTime(getExpiry(entry, config) ?? '')} but is not archived. Run \`memprune prune\`, or extend \`active_until\` (or remove \`temporary\`).`,
    }));
}
