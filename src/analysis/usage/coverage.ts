import type { HitRecord } from '../../store/load/hit-files.js';
import { compareText } from '../../util/text.js';
import { addDays, type IsoDateTime } from '../../util/time.js';

/** Hits are shared at most weekly, so the newest week may not have arrived yet. */
export const SHARE_LAG_DAYS = 7;

/** The longest gap between two hit files that still counts as continuous coverage. */
const MAX_IDLE_DAYS = 4;

export interface DateRange {
  from: IsoDateTime;
  to: IsoDateTime;
}

export interface LogCoverage {
  /** The last day that any log covers. */
  until?: IsoDateTime;
  /** The latest continuous range that logs cover, if it ends today, allowing for `SHARE_LAG_DAYS`. */
  current?: DateRange;
  /** The latest covered day is between two weeks and `STOP_NOTICE_DAYS` old. */
  hasStopped: boolean;
}

const STOP_NOTICE_DAYS = 90;

/** Allows one day for time zones ahead of UTC. A later `date` is invalid and must not count as a hit. */
export const isPlausibleDate = (date: IsoDateTime, today: IsoDateTime): boolean =>
  date.slice(0, 10) <= addDays(today, 1);

/** Returns the latest continuous date range that `records` cover together. */
export function findCoveredRange(records: readonly HitRecord[], today: IsoDateTime): DateRange | undefined {
  const spans = records.flatMap(({ from, to }) =>
    from && isPlausibleDate(to, today) ? [{ from: from.slice(0, 10), to: to.slice(0, 10) }] : [],
  );
  return mergeNewestRanges(spans, MAX_IDLE_DAYS);
}

export function computeLogCoverage(records: readonly HitRecord[], today: IsoDateTime): LogCoverage {
  const run = findCoveredRange(records, today);
  if (!run) return { hasStopped: false };
  const endedWithin = (days: number) => addDays(run.to, days) >= today;
  return {
    until: run.to,
    current: endedWithin(SHARE_LAG_DAYS + MAX_IDLE_DAYS) ? run : undefined,
    hasStopped: !endedWithin(2 * SHARE_LAG_DAYS) && endedWithin(STOP_NOTICE_DAYS),
  };
}

// During a longer gap the hook may have been disabled, so those days do not count as covered.
const MAX_GAP_DAYS = 14;

/** Merges the latest of `spans` with each earlier one that is separated by at most `maxGapDays`. */
export function mergeNewestRanges(spans: readonly DateRange[], maxGapDays = MAX_GAP_DAYS): DateRange | undefined {
  const [newest, ...older] = spans.toSorted((a, b) => compareText(b.to, a.to));
  if (!newest) return undefined;
  let { from } = newest;
  for (const span of older) if (addDays(span.to, maxGapDays) >= from && span.from < from) from = span.from;
  return { from, to: newest.to };
}
