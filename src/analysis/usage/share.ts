import type { HitRecord } from '../../store/load/hit-files.js';
import type { IsoDateTime } from '../../util/time.js';
import { mergeNewestRanges } from './coverage.js';
import { serializeHitFile, collectLatestHits } from './hit-records.js';

/** Hits that are stored on one machine and not yet shared. */
export interface SpooledHits extends HitRecord {
  /** A log of these days could not be read. */
  hasGaps?: boolean;
}

/** Removes the coverage range (`from`) from all `records` if any log was unreadable. Their hits are kept. */
export const dropIncompleteCoverage = (records: readonly SpooledHits[]): readonly HitRecord[] =>
  records.some(({ hasGaps }) => hasGaps) ? records.map(({ to, hits }) => ({ to, hits })) : records;

/** Returns the hit file for the `records` collected since `lastShared`. */
export function serializeSharedHits(
  records: readonly SpooledHits[],
  today: IsoDateTime,
  lastShared?: IsoDateTime,
): string {
  const watched = dropIncompleteCoverage(records).flatMap(({ from, to }) => (from ? [{ from, to }] : []));
  // Extend the range back to `lastShared`, so that one person's consecutive files leave no gap.
  const isContinued = lastShared !== undefined && watched.some(({ to }) => to >= lastShared);
  const span = mergeNewestRanges(isContinued ? [...watched, { from: lastShared, to: lastShared }] : watched);
  return serializeHitFile(records, span, collectLatestHits(records, today));
}
