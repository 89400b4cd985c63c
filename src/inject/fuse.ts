import type { Config } from '../model/config.js';
import { type Entry, isProtected } from '../model/entry.js';
import type { RoutableStore } from '../model/route.js';
import { BoundedMap } from './bounded-map.js';

/** Consecutive bad outputs of requests that included one entry. */
interface FailureStreak {
  length: number;
  /** The latest output without the entry, since the streak began, was good. */
  othersSucceed: boolean;
}

export interface FuseTrip {
  entry: Entry;
  until: number;
  /** False for a protected entry, which keeps its priority. */
  demotes: boolean;
}

const DEFAULTS = { bad_outputs: 3, seconds: 3600 };
const MAX_MODELS = 100;

export const getFuseSettings = (config: Config) => ({ ...DEFAULTS, ...config.fuse });

/**
 * A circuit breaker for entries that correlate with bad outputs. Streaks are per model, so an outage of one model does
 * not affect the others.
 */
export class Fuse {
  private readonly streaks = new BoundedMap<string, Map<string, FailureStreak>>(MAX_MODELS);
  private trips: readonly FuseTrip[] = [];

  /**
   * Returns the unexpired trips. The array keeps its identity until they change, so callers can use it as a cache key.
   */
  getActiveTrips(now: number): readonly FuseTrip[] {
    if (this.trips.some(({ until }) => until <= now)) this.trips = this.trips.filter(({ until }) => until > now);
    return this.trips;
  }

  /** Records the outcome of a request that included `injectedEntries`, and returns the new trips. */
  record(injectedEntries: readonly Entry[], isGood: boolean, model: string, config: Config, now: number): FuseTrip[] {
    const streaks = this.streaks.getOrCompute(model.toLowerCase(), () => new Map());
    const ids = new Set(injectedEntries.map(({ id }) => id));
    for (const [id, streak] of streaks) {
      const isCleared = ids.has(id) ? isGood : !isGood && !streak.othersSucceed;
      // Clear the streak if the entry succeeded, or if requests without it fail too, which indicates an outage.
      if (isCleared) streaks.delete(id);
      else if (!ids.has(id)) streak.othersSucceed = isGood;
    }
    if (isGood) return [];

    const { bad_outputs, seconds } = getFuseSettings(config);
    const tripped = new Set(this.getActiveTrips(now).map(({ entry }) => entry.id));
    const newTrips = injectedEntries.flatMap((entry): FuseTrip[] => {
      if (tripped.has(entry.id)) return [];
      const streak = streaks.get(entry.id) ?? { length: 0, othersSucceed: false };
      streaks.set(entry.id, streak);
      if (++streak.length < bad_outputs || !streak.othersSucceed) return [];
      streaks.delete(entry.id);
      return [{ entry, until: now + seconds * 1000, demotes: !isProtected(entry, config) }];
    });
    if (newTrips.length > 0) this.trips = [...this.trips, ...newTrips];
    return newTrips;
  }

  /** Clears the trips and streaks of entries whose text or priority changed, or that were removed. */
  resetChangedEntries(isUnchanged: (id: string) => boolean): void {
    this.trips = this.trips.filter(({ entry }) => isUnchanged(entry.id));
    for (const streaks of this.streaks.values())
      for (const id of streaks.keys()) if (!isUnchanged(id)) streaks.delete(id);
  }
}

export function applyFuseTrips({ entries, config }: RoutableStore, trips: readonly FuseTrip[]): Entry[] {
  const ids = new Set(trips.map(({ entry }) => entry.id));
  // On-demand entries rank last, and priority 0 puts a tripped entry last among them.
  return entries.map((entry): Entry =>
    ids.has(entry.id) && !isProtected(entry, config) ? { ...entry, priority: 0, load: 'on-demand' } : entry,
  );
}
