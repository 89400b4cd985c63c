import { locateField } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import { computeEntryFingerprint } from '../model/fingerprint.js';
import type { EntryChange } from './entry-changes.js';

/**
 * Git follows renames, so it merges an edit of an entry into the archived copy that another branch made.
 * `archived_fingerprint` then shows that the archived text is not the text that was reviewed.
 */
export function findOutdatedRetirements(changes: readonly EntryChange[]): Finding[] {
  return changes.flatMap(({ entry, before }) => {
    const reviewedFingerprint = entry.archived_fingerprint;
    if (
      !reviewedFingerprint ||
      before?.status !== 'active' ||
      entry.status === 'active' ||
      reviewedFingerprint === computeEntryFingerprint(entry)
    )
      return [];
    const message = `\`${entry.key}\` changed after it was chosen for the archive. Restore it and decide again from the current base, or remove \`archived_fingerprint\` to retire it as it is.`;
    return [
      {
        rule: 'stale-prune',
        severity: 'error',
        ...locateField(entry, 'archived_fingerprint'),
        keys: [entry.key],
        message,
      },
    ];
  });
}
