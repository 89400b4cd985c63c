import { normalizeEntryKey } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import { isIgnoredByEntry, isIgnored } from '../model/ignore.js';
import { parseIgnoreComments } from '../instructions/ignore-comments.js';
import { groupBy, createLazyGetter, memoize } from '../util/collections.js';
import type { StoreContext } from './rule.js';

/** Returns a predicate for warnings that an entry's `ignore` field or a `memprune-ignore` comment dismisses. */
export function createIgnoreFilter({ store, files }: StoreContext): (finding: Finding) => boolean {
  const ignoringEntries = groupBy(
    store.entries.filter(({ ignore }) => ignore.length > 0),
    ({ id }) => id,
  );
  const texts = createLazyGetter(() => new Map(files.map(({ file, text }) => [file, text])));
  const getIgnoreComments = memoize((file: string) => parseIgnoreComments(texts().get(file) ?? ''));
  return ({ rule, keys, subject, file, line }) => {
    const subjects = subject ? [subject] : [];
    const isIgnoredByKey = (key: string) =>
      ignoringEntries.get(normalizeEntryKey(key))?.some((entry) => {
        const others = keys.filter((other) => other !== key);
        return isIgnoredByEntry(entry, rule, others) || isIgnoredByEntry(entry, rule, subjects);
      });
    return keys.some(isIgnoredByKey) || isIgnored(getIgnoreComments(file)(line), rule, subjects);
  };
}
