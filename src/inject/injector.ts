import { getExpiry, normalizeEntryKey, isActive } from '../model/entry.js';
import { listTaskTypes } from '../model/route.js';
import { deduplicate } from '../util/collections.js';
import { matchesWildcard } from '../util/globs.js';
import { getEndTime, getStartTime } from '../util/time.js';
import { BoundedMap } from './bounded-map.js';
import { computeMemoryBudget, getModelSettings } from './budget.js';
import { getTokenCounter, type Tokenizers } from './memory.js';
import type { InjectRequest } from './request.js';
import { selectEntries, type Selection, type ServableStore } from './select.js';

const MAX_SELECTIONS = 500;
const MAX_SYSTEM_TEXTS = 32;

/** Selects entries from one version of a store. Requests that route identically share a cached selection. */
export class Injector {
  private readonly store: ServableStore;
  private readonly tokenizers: Tokenizers;

  private readonly selections = new BoundedMap<string, Selection>(MAX_SELECTIONS);
  private readonly systemTokenCounts = new BoundedMap<string, number>(MAX_SYSTEM_TEXTS);
  private readonly tasks: Set<string | undefined>;
  private readonly ids: Set<string>;
  private readonly canaryUsers: string[];
  private readonly canaryModels: string[];
  /** The timestamps at which an entry may expire, in ascending order. */
  private readonly expiryTimes: number[];

  constructor(store: ServableStore, tokenizers: Tokenizers) {
    this.store = store;
    this.tokenizers = tokenizers;
    const inForce = store.entries.filter(isActive);
    this.tasks = new Set(listTaskTypes(store));
    this.ids = new Set(inForce.map(({ id }) => id));
    this.canaryUsers = deduplicate(inForce.flatMap(({ target_users }) => target_users));
    this.canaryModels = deduplicate(inForce.flatMap(({ target_models }) => target_models));
    const instants = inForce.flatMap((entry) => {
      const end = getExpiry(entry, store.config);
      return end ? [getEndTime(end), getStartTime(entry.keep_until ?? end)] : [];
    });
    this.expiryTimes = deduplicate(instants).sort((a, b) => a - b);
  }

  /** Returns the request's normalized task type, or undefined if neither the config nor an entry names it. */
  resolveTaskType({ task }: InjectRequest): string | undefined {
    const id = task && normalizeEntryKey(task);
    return this.tasks.has(id) ? id : undefined;
  }

  select(request: InjectRequest, now: number): { selection: Selection; wasCached: boolean } {
    const { user, model, system } = request;
    const settings = getModelSettings(this.store.config, model);
    const { tokenizer = '', isAssumed } = settings;
    const count = getTokenCounter(settings, this.tokenizers);
    const systemTokenCount = system
      ? this.systemTokenCounts.getOrCompute(`${tokenizer}\n${system}`, () => count(system))
      : 0;
    const budget = computeMemoryBudget(settings, systemTokenCount);
    const period = this.expiryTimes.findIndex((instant) => instant > now);
    const named = request.named?.filter((id) => this.ids.has(id)).sort() ?? [];
    // Only the last component is free text, so different requests cannot produce the same cache key.
    const key = `${period} ${budget} ${String(isAssumed)} ${named.join()} ${encodeMatchingIndexes(user, this.canaryUsers)} ${encodeMatchingIndexes(model, this.canaryModels)} ${tokenizer}\n${this.resolveTaskType(request) ?? ''}`;
    const wasCached = this.selections.has(key);
    const selection = this.selections.getOrCompute(key, () =>
      selectEntries(this.store, request, now, { budget, count, isAssumed }),
    );
    return { selection, wasCached };
  }
}

/** Returns the indexes of the `patterns` that match `name`, as part of a cache key. */
function encodeMatchingIndexes(name: string | undefined, patterns: readonly string[]): string {
  let indexes = '';
  if (name !== undefined)
    patterns.forEach((pattern, index) => {
      if (matchesWildcard(name, pattern)) indexes += `${index},`;
    });
  return indexes;
}
