import type { PatternMatcher } from '../inject/answers.js';
import { BoundedMap } from '../inject/bounded-map.js';
import { Fuse, type FuseTrip, applyFuseTrips } from '../inject/fuse.js';
import { Injector } from '../inject/injector.js';
import { createTimedSearch } from '../io/timed-search.js';
import { type Entry, isActive } from '../model/entry.js';
import { createLazyGetter } from '../util/collections.js';
import type { LiveStore } from './live-store.js';
import { Metrics } from './metrics.js';

const MAX_WARNINGS = 100;

/** The state that the routes share. It is local to the process, so replicas are independent. */
export class Service {
  readonly live: LiveStore;
  readonly audit: (line: string) => void;
  readonly alert: (lines: string[]) => void;
  private readonly log: (text: string) => void;

  readonly fuse = new Fuse();
  readonly metrics: Metrics;
  private readonly warned = new BoundedMap<string, true>(MAX_WARNINGS);
  private state;

  constructor(
    live: LiveStore,
    audit: (line: string) => void,
    alert: (lines: string[]) => void,
    log: (text: string) => void,
  ) {
    this.live = live;
    this.audit = audit;
    this.alert = alert;
    this.log = log;
    this.metrics = new Metrics(live, this.fuse);
    this.state = this.createState([]);
  }

  /** Returns the active entries by id and an injector. Rebuilds them after a reload or a change of the fuse. */
  getState(now: number): { entries: ReadonlyMap<string, Entry>; injector: () => Injector; search: PatternMatcher } {
    if (this.state.memory !== this.live.memory) {
      const before = this.state.entries;
      const { entries } = this.createState([]);
      const getComparisonKey = (entry?: Entry) => entry && `${entry.priority} ${entry.content}`;
      this.fuse.resetChangedEntries((id) => getComparisonKey(before.get(id)) === getComparisonKey(entries.get(id)));
    }
    const trips = this.fuse.getActiveTrips(now);
    if (this.state.memory !== this.live.memory || this.state.trips !== trips) this.state = this.createState(trips);
    return this.state;
  }

  warnOnce(warnings: readonly string[]): void {
    for (const warning of warnings)
      this.warned.getOrCompute(warning, () => {
        this.log(warning);
        return true;
      });
  }

  private createState(trips: readonly FuseTrip[]) {
    const { memory } = this.live;
    const { store, tokenizers } = memory;
    return {
      memory,
      trips,
      search: createTimedSearch(),
      entries: new Map(store.entries.filter(isActive).map((entry) => [entry.id, entry])),
      injector: createLazyGetter(() => new Injector({ ...store, entries: applyFuseTrips(store, trips) }, tokenizers)),
    };
  }
}
