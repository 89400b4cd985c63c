import { getFileRoles } from '../../model/agents.js';
import type { Entry } from '../../model/entry.js';
import { createMemoryPathFilter } from '../../model/memory-paths.js';
import { containsProhibition } from '../../model/prohibition.js';
import { listTopics } from '../../store/render/topics.js';
import type { HitRecord } from '../../store/load/hit-files.js';
import { createLazyGetter, memoize } from '../../util/collections.js';
import { compareText } from '../../util/text.js';
import { addDays, toIsoDate, type IsoDateTime } from '../../util/time.js';
import type { ReferenceIndex } from '../reference-index.js';
import { indexCommits, type RecentCommits } from './commits.js';
import { type LogCoverage, computeLogCoverage, isPlausibleDate } from './coverage.js';
import { type Disuse, type EntryActivity, detectStaleHit, detectUnread, detectUnused } from './disuse.js';
import { findLegacyFoldDate } from './fold.js';
import { findLatestDate, collectLatestHits } from './hit-records.js';
import { describeUsageSignal, collectUsageTraces } from './traces.js';

export interface Hit {
  day: IsoDateTime;
  source: 'last_hit_at' | 'git' | 'logs';
}

export interface EntryUsage {
  lastHit?: Hit;
  /** Evidence that the entry is unused. Commits can refute disuse, but never establish it. */
  disuse?: Disuse;
}

export interface Usage {
  getEntryUsage(entry: Entry): EntryUsage;
  logs: LogCoverage;
}

export interface UsageEvidence {
  /** Undefined outside a git repository. */
  history?: RecentCommits;
  records: readonly HitRecord[];
  /** Entry files with uncommitted changes. */
  uncommitted?: readonly string[];
}

export function analyzeUsage(
  referenceIndex: ReferenceIndex,
  { history, records, uncommitted = [] }: UsageEvidence,
  now: number,
): Usage {
  const { config, entries, snapshot } = referenceIndex.store;
  const today = toIsoDate(now);
  const windowStart = addDays(today, -config.hit_window_days);
  const recent = history?.commits.filter(({ time }) => isPlausibleDate(toIsoDate(time), today)) ?? [];
  const topics = listTopics(referenceIndex.store);
  const topicPathByEntry = new Map(topics.flatMap(({ path, entries }) => entries.map((entry) => [entry, path])));
  const [isInStore, topicFiles] = [createMemoryPathFilter(config), new Set(topicPathByEntry.values())];
  const isMemory = memoize((path: string) => isInStore(path) || topicFiles.has(path) || getFileRoles(path).length > 0);
  const commits = indexCommits(recent, isMemory);
  const commitsFrom = history && toIsoDate(history.completeSince);
  const lacksCommitsAfter = (day: IsoDateTime) => commitsFrom !== undefined && commitsFrom > day;
  const foldedBefore = findLegacyFoldDate(recent, config) ?? '';
  const logged = collectLatestHits(records, today);
  const logs = computeLogCoverage(records, today);
  const unsaved = new Set(uncommitted);
  const traces = collectUsageTraces(referenceIndex);
  const getRecordedHit = ({ last_hit_at: day }: Entry) =>
    day && isPlausibleDate(day, today) ? day.slice(0, 10) : undefined;
  // A missing hit means nothing if the repository was idle. Without code history, assume that it was active.
  const wasWorkedIn = createLazyGetter(
    () =>
      (findLatestDate([commits.lastWork, logs.until, ...logged.values(), ...entries.map(getRecordedHit)]) ?? '') >=
        windowStart ||
      !history ||
      snapshot.paths().every(isMemory),
  );

  const getEntryUsage = memoize((entry: Entry): EntryUsage => {
    const entryTraces = traces.get(entry);
    const workPaths = entryTraces?.workPaths ?? [];
    const [recorded, lastLogged] = [getRecordedHit(entry), logged.get(entry.id)];
    const inGit = findLatestDate([
      ...workPaths.map((path) => commits.getLastTouched(path)),
      commits.getLastCited(entry.id),
    ]);
    const lastHit = findLatestHit({ last_hit_at: recorded, git: inGit, logs: lastLogged });
    const { file } = entry.origin;
    const edited = unsaved.has(file) ? today : commits.getLastEdited(file);
    // Without `created_at`, use the date of the last edit of the entry's file.
    const written = entry.created_at ?? (recorded && !unsaved.has(file) ? undefined : edited);
    const lastActivity = findLatestDate([lastHit?.day, written, entry.updated_at]);
    const activity: EntryActivity = {
      today,
      windowDays: config.hit_window_days,
      covered: logs.current,
      lastActivity,
      lastLogged,
      edited,
      commitsFrom,
    };

    const detectManualDisuse = () => {
      // If logs show a later hit, `last_hit_at` is no longer maintained, so rely on the logs.
      if (!recorded || recorded < foldedBefore || recorded <= (lastLogged ?? '')) return undefined;
      // A shallow clone may lack the commit that is a hit, or the version 1 fold that wrote `last_hit_at`.
      if (workPaths.length > 0 && lacksCommitsAfter(windowStart)) return undefined;
      if (records.length > 0 && lacksCommitsAfter(addDays(recorded, config.hit_window_days))) return undefined;
      return wasWorkedIn() ? detectStaleHit(activity, recorded) : undefined;
    };
    const detectLoggedDisuse = () => {
      const topic = topicPathByEntry.get(entry);
      if (topic) return detectUnread(activity, topic);
      const sign = entryTraces && logs.current && describeUsageSignal(entryTraces, lastLogged !== undefined);
      const isAgeKnown = written !== undefined || (history !== undefined && !lacksCommitsAfter(windowStart));
      // Following a prohibition leaves no trace in logs.
      return sign && isAgeKnown && !containsProhibition(referenceIndex.getInstruction(entry).passage)
        ? detectUnused(activity, sign)
        : undefined;
    };
    return { lastHit, disuse: entryTraces && (detectManualDisuse() ?? detectLoggedDisuse()) };
  });
  return { getEntryUsage, logs };
}

function findLatestHit(days: Record<Hit['source'], IsoDateTime | undefined>): Hit | undefined {
  const hits = Object.entries(days).flatMap(([source, day]) => (day ? [{ day, source } as Hit] : []));
  return hits.sort((a, b) => compareText(b.day, a.day))[0];
}

const SOURCE_NAMES = { last_hit_at: '', git: ' in a commit', logs: ' by an agent' };

export const describeLastUse = ({ lastHit }: EntryUsage): string =>
  lastHit ? `last used ${lastHit.day}${SOURCE_NAMES[lastHit.source]}` : 'no use on record';
