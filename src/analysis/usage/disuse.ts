import { getHitsDirectory } from '../../model/config.js';
import { isActive, isOnDemand, isProtected } from '../../model/entry.js';
import type { Store } from '../../store/load/store.js';
import { addDays, DAY_MS, toIsoDate, type IsoDateTime, getStartTime } from '../../util/time.js';
import { SHARE_LAG_DAYS, type DateRange } from './coverage.js';
import { findLatestDate } from './hit-records.js';

export interface Disuse {
  /** `unused` is a reason to move an entry down a step. The other two are reasons to archive it. */
  kind: 'unused' | 'unread' | 'stale-hit';
  /** A sentence that stays the same from day to day, until the entry is used or changed. */
  evidence: string;
}

/** The dates of one entry's activity, and the periods for which each source has data. */
export interface EntryActivity {
  today: IsoDateTime;
  windowDays: number;
  /** The days that agents' logs cover, up to the present. */
  covered?: DateRange;
  /** The latest of its last hit from any source, its creation and its last update. */
  lastActivity?: IsoDateTime;
  lastLogged?: IsoDateTime;
  /** The last commit to its file. */
  edited?: IsoDateTime;
  /** The git history is complete from this date. */
  commitsFrom?: IsoDateTime;
}

const UNREAD_WINDOWS = 3;

/** Returns the evidence if logs cover `days` days after `lastActivity` and never show `sign`. */
function describeInactivity(
  { covered, today, lastActivity, lastLogged }: EntryActivity,
  days: number,
  sign: string,
): string | undefined {
  const since = findLatestDate([lastActivity, covered?.from]);
  if (!covered || !since || addDays(since, days) > covered.to) return undefined;
  // A colleague's hit from the last week may not have been shared yet.
  if (lastActivity && addDays(lastActivity, days + SHARE_LAG_DAYS) >= today) return undefined;
  return lastLogged
    ? `agents' logs show no ${sign} after ${lastLogged}, in more than ${days} days`
    : `agents' logs cover ${days} days and show no ${sign}`;
}

/** Detects disuse of an entry whose use would appear in logs as `sign`, such as "run of `make docs`". */
export function detectUnused(activity: EntryActivity, sign: string): Disuse | undefined {
  const evidence = describeInactivity(activity, activity.windowDays, sign);
  return evidence ? { kind: 'unused', evidence } : undefined;
}

/**
 * Detects that `topic` was never read. Each commit to the entry's file restarts the count, because it may be the move.
 */
export function detectUnread(activity: EntryActivity, topic: string): Disuse | undefined {
  const days = UNREAD_WINDOWS * activity.windowDays;
  if (!activity.commitsFrom || addDays(activity.commitsFrom, days) > activity.today) return undefined;
  const evidence = describeInactivity(
    { ...activity, lastActivity: findLatestDate([activity.lastActivity, activity.edited]) },
    days,
    `read of \`${topic}\``,
  );
  return evidence ? { kind: 'unread', evidence } : undefined;
}

/** Detects that a manually `recorded` `last_hit_at` is older than the window. */
export function detectStaleHit(
  { lastActivity, windowDays, today }: EntryActivity,
  recorded: IsoDateTime,
): Disuse | undefined {
  if (addDays(lastActivity ?? recorded, windowDays) >= today) return undefined;
  return { kind: 'stale-hit', evidence: `its \`last_hit_at\` is ${recorded}, and the window is ${windowDays} days` };
}

/** Returns the timestamp of the oldest commit that can affect the disuse of the store's entries. */
export function computeHistoryStart({ config, entries, snapshot }: Store, now: number): number {
  const open = entries.filter((entry) => isActive(entry) && !isProtected(entry, config));
  const mayBeUnread = open.some(isOnDemand) && snapshot.listFilesBelow(getHitsDirectory(config)).length > 0;
  const days = (mayBeUnread ? UNREAD_WINDOWS : 1) * config.hit_window_days + SHARE_LAG_DAYS + 1;
  // Version 1 wrote a folded `last_hit_at` at least one window after that date.
  const folds = open.flatMap(({ last_hit_at: day }) =>
    day ? getStartTime(day) + config.hit_window_days * DAY_MS : [],
  );
  return Math.max(
    0,
    folds.reduce((a, b) => Math.min(a, b), getStartTime(toIsoDate(now)) - days * DAY_MS),
  );
}
