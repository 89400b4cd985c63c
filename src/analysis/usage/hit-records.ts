import { stringify } from 'yaml';
import { normalizeEntryKey } from '../../model/entry.js';
import type { HitRecord } from '../../store/load/hit-files.js';
import type { IsoDateTime } from '../../util/time.js';
import { isPlausibleDate, type DateRange } from './coverage.js';

export const findLatestDate = (dates: readonly (IsoDateTime | undefined)[]): IsoDateTime | undefined =>
  dates
    .filter((date) => date !== undefined)
    .sort()
    .at(-1)
    ?.slice(0, 10);

/** Maps each entry id to the date of its latest hit, ignoring future dates. */
export function collectLatestHits(records: readonly HitRecord[], today: IsoDateTime): Map<string, IsoDateTime> {
  const days = new Map<string, IsoDateTime>();
  for (const { hits } of records)
    for (const [key, day] of Object.entries(hits))
      if (isPlausibleDate(day, today) && day > (days.get(normalizeEntryKey(key)) ?? ''))
        days.set(normalizeEntryKey(key), day.slice(0, 10));
  return days;
}

/** Returns the YAML of one hit file that replaces `records`. It contains only dates and keys. */
export const serializeHitFile = (
  records: readonly HitRecord[],
  covered: DateRange | undefined,
  hits: Iterable<[string, IsoDateTime]>,
): string =>
  stringify({ ...(covered ?? { to: findLatestDate(records.map(({ to }) => to)) }), hits: new Map([...hits].sort()) });
