import { getReferenceIndex } from '../analysis/reference-index.js';
import { SHARE_LAG_DAYS } from '../analysis/usage/coverage.js';
import { LOG_LINE_MARKERS } from '../analysis/usage/log-events.js';
import { LogHitCollector } from '../analysis/usage/log-hits.js';
import type { SpooledHits } from '../analysis/usage/share.js';
import { findCandidateLogs, listCheckouts, readMatchingLines } from '../io/fs/agent-logs.js';
import { Spool } from '../io/fs/spool.js';
import type { Store } from '../store/load/store.js';
import { getErrorMessage } from '../util/errors.js';
import { DAY_MS, toIsoDate } from '../util/time.js';
import type { Project } from './project.js';

export interface LogScanResult {
  logCount: number;
  record?: SpooledHits;
  /** One message for each log that could not be read. */
  failures: string[];
}

/** Adds the hits in the `named` logs to the spool. `scan` also reads the project's logs on this machine. */
export async function scanLogs(
  { git, now }: Project,
  store: Store,
  { named = [], scan }: { named?: string[]; scan?: 'window' | 'new' },
): Promise<LogScanResult> {
  const spool = Spool.require(git);
  const checkouts = listCheckouts(git);
  const windowStart = now - (store.config.hit_window_days + SHARE_LAG_DAYS + 1) * DAY_MS;
  const after = (scan === 'new' ? spool.scannedUntil : undefined) ?? windowStart;
  const found = scan ? findCandidateLogs(checkouts, after) : [];
  const files = [...new Set([...named, ...found.map(({ file }) => file)])];
  if (files.length === 0) return { logCount: 0, failures: [] };

  const hits = new LogHitCollector(getReferenceIndex(store), checkouts, toIsoDate(now));
  const failures: string[] = [];
  for (const file of files)
    try {
      await hits.readLog(readMatchingLines(file, LOG_LINE_MARKERS), !named.includes(file));
    } catch (error) {
      failures.push(`${file} could not be read (${getErrorMessage(error)}), so these days do not count as covered.`);
    }
  const read = hits.record;
  const record = failures.length > 0 ? { to: read?.to ?? toIsoDate(now), hits: read?.hits ?? {}, hasGaps: true } : read;
  if (record) spool.add(record);
  // A log that is modified during the scan gets an mtime after `now`, so the next scan reads it again.
  if (scan)
    spool.markScanned(
      Math.min(
        now,
        found.reduce((latest, { changed }) => Math.max(latest, changed), after),
      ),
    );
  return { logCount: files.length, record, failures };
}
