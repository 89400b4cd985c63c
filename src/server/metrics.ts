import { Counter, Gauge, Registry } from 'prom-client';
import type { Fuse } from '../inject/fuse.js';
import type { Selection } from '../inject/select.js';
import { getCurrentTime } from '../io/clock.js';
import type { LiveStore } from './live-store.js';

const OTHER_TASKS = '(other)';
const MAX_TASK_LABELS = 200;

/** Prometheus metrics. For speed, a request increments plain numbers, which the registry reads on each scrape. */
export class Metrics {
  readonly registry = new Registry();
  readonly feedback = this.createCounter('mem_feedback_total', 'Outcomes that callers reported.', ['outcome']);
  readonly violatedEntries = this.createCounter('mem_broken_total', 'Entries that a reported answer broke.');
  readonly trips = this.createCounter('mem_fuse_trips_total', 'Entries that the fuse demoted or raised an alert for.');
  readonly overflows = this.createCounter(
    'mem_overflow_total',
    'Requests rejected because required entries exceed the budget.',
  );
  private readonly injectionsByTask = new Map<string, number>();
  private readonly totals = { injections: 0, truncated: 0, misses: 0, tokens: 0 };

  constructor(live: LiveStore, fuse: Fuse) {
    const { totals, injectionsByTask } = this;
    const registers = [this.registry];
    new Counter({
      name: 'mem_inject_count_total',
      help: 'Injections.',
      labelNames: ['task_type'],
      registers,
      collect() {
        this.reset();
        for (const [task_type, count] of injectionsByTask) this.inc({ task_type }, count);
      },
    });
    const createTotal = (name: string, help: string, read: () => number) =>
      new Counter({
        name,
        help,
        registers,
        collect() {
          this.reset();
          this.inc(read());
        },
      });
    const createGauge = (name: string, help: string, read: () => number) =>
      new Gauge({
        name,
        help,
        registers,
        collect() {
          this.set(read());
        },
      });
    createTotal(
      'mem_truncated_total',
      'Injections in which the budget cut or left out an entry.',
      () => totals.truncated,
    );
    createTotal('mem_cache_misses_total', 'Injections that needed a new selection.', () => totals.misses);
    createTotal('mem_tokens_total', 'Tokens of memory served.', () => totals.tokens);
    createGauge('mem_truncate_ratio', 'Share of injections truncated since the start.', () =>
      this.computeInjectionRatio(totals.truncated),
    );
    createGauge('mem_cache_miss_rate', 'Share of injections not cached since the start.', () =>
      this.computeInjectionRatio(totals.misses),
    );
    createGauge('mem_store_degraded', '1 while the store on disk cannot be served.', () => Number(live.isDegraded));
    createGauge(
      'mem_fuse_open',
      'Entries for which the fuse has tripped.',
      () => fuse.getActiveTrips(getCurrentTime()).length,
    );
  }

  get cacheHitRate(): number {
    return this.computeInjectionRatio(this.totals.injections - this.totals.misses);
  }

  /** `task` must be a task type of the store, so that clients cannot create labels. */
  countInjection(task: string | undefined, { cut, overBudget, tokens }: Selection, wasCached: boolean): void {
    const { injectionsByTask, totals } = this;
    const label = task && (injectionsByTask.has(task) || injectionsByTask.size < MAX_TASK_LABELS) ? task : OTHER_TASKS;
    injectionsByTask.set(label, (injectionsByTask.get(label) ?? 0) + 1);
    totals.injections++;
    totals.tokens += tokens;
    if (cut || overBudget.length > 0) totals.truncated++;
    if (!wasCached) totals.misses++;
  }

  private computeInjectionRatio(count: number): number {
    return count / Math.max(1, this.totals.injections);
  }

  private createCounter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name, help, labelNames, registers: [this.registry] });
  }
}
