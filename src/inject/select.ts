import type { Entry } from '../model/entry.js';
import { CORE_KEY } from '../model/markers.js';
import type { RoutableStore } from '../model/route.js';
import { memoize } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { formatNumber, formatPartialList } from '../util/text.js';
import type { CountTokens } from './budget.js';
import { listTruncations } from './truncate.js';
import { findRedundantEntries } from './duplicates.js';
import { type Requester, rankEntries } from './rank.js';
import { formatMemoryBlock, formatEntryPrefix, formatEntryLine } from './prompt-format.js';

export type ServableStore = RoutableStore & { core?: string };

export interface TokenLimit {
  budget: number;
  count: CountTokens;
  /** The budget is a built-in default, so it grows to fit the core file and the `never_prune` and named entries. */
  isAssumed?: boolean;
}

/** The entries selected for one request. */
export interface Selection {
  block: string;
  tokens: number;
  budget: number;
  /** `grown` is a default budget that was raised to fit the mandatory text. */
  budgetKind: 'set' | 'assumed' | 'grown';
  /** The entries in the block, in its order. */
  given: Entry[];
  /** The entry of `given` that was truncated. */
  cut?: Entry;
  /** The routed entries that did not fit the budget. */
  overBudget: Entry[];
  duplicates: Map<Entry, Entry>;
}

/** The core file and the `never_prune` entries exceed the budget. */
export class BudgetOverflowError extends UserError {}

export function selectEntries(store: ServableStore, requester: Requester, now: number, limit: TokenLimit): Selection {
  const { count } = limit;
  const { config, core } = store;
  const routed = rankEntries(store, requester, now);
  const ranks = new Map(routed.map((entry, rank) => [entry, rank]));
  const neverPruneEntries = routed.filter((entry) => entry.never_prune);
  const formatLine = (entry: Entry, text: string) =>
    formatEntryLine(entry.key, formatEntryPrefix(entry, config) + text);
  const formatFullLine = memoize((entry: Entry) => formatLine(entry, entry.content));
  /** Formats the `never_prune` entries and `chosen`. `shortened` replaces the content of the last of `chosen`. */
  const buildBlock = (chosen: readonly Entry[], shortened?: string): string => {
    const lines = [...neverPruneEntries, ...chosen]
      .sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0))
      .map((entry) => (shortened && entry === chosen.at(-1) ? formatLine(entry, shortened) : formatFullLine(entry)));
    return formatMemoryBlock(core === undefined ? lines : [formatEntryLine(CORE_KEY, core), ...lines]);
  };
  const named = routed.filter((entry) => !entry.never_prune && requester.named?.includes(entry.id));
  const budget = limit.isAssumed ? Math.max(limit.budget, count(buildBlock(named))) : limit.budget;
  // Token counts are not additive across lines, so count the whole block.
  const fits = (chosen: readonly Entry[], shortened?: string) => count(buildBlock(chosen, shortened)) <= budget;
  if (!fits([])) throw createOverflowError(store, neverPruneEntries, count(buildBlock([])), budget);

  // Duplicate detection is expensive, so run it on a prefix of `routed` and double that until it fills the budget.
  const findCandidates = (window: number): { candidates: Entry[]; duplicates: Map<Entry, Entry> } => {
    const duplicates = findRedundantEntries(routed.slice(0, window), config);
    const candidates = routed.slice(0, window).filter((entry) => !entry.never_prune && !duplicates.has(entry));
    return window < routed.length && fits(candidates) ? findCandidates(window * 2) : { candidates, duplicates };
  };
  let remainingTokens = budget;
  const overflowIndex = routed.findIndex((entry) => (remainingTokens -= count(formatFullLine(entry))) < 0);
  const { candidates, duplicates } = findCandidates(overflowIndex < 0 ? routed.length : overflowIndex + 1);

  const whole = candidates.slice(
    0,
    findLargestFittingSize(candidates.length, (size) => fits(candidates.slice(0, size))),
  );
  const next = candidates[whole.length];
  const truncations = next ? listTruncations(next.content) : [];
  const withNext = candidates.slice(0, whole.length + 1);
  const shortened =
    truncations[findLargestFittingSize(truncations.length, (size) => fits(withNext, truncations[size - 1])) - 1];

  const chosen = shortened ? withNext : whole;
  const block = buildBlock(chosen, shortened);
  const given = new Set([...neverPruneEntries, ...chosen]);
  // A duplicate counts as redundant only if its original is included in full.
  const includedInFull = new Set([...neverPruneEntries, ...whole]);
  const redundant = new Map([...duplicates].filter(([, original]) => includedInFull.has(original)));
  return {
    block,
    tokens: count(block),
    budget,
    budgetKind: !limit.isAssumed ? 'set' : budget > limit.budget ? 'grown' : 'assumed',
    given: routed.filter((entry) => given.has(entry)),
    cut: shortened ? next : undefined,
    overBudget: routed.filter((entry) => !given.has(entry) && !redundant.has(entry)),
    duplicates: redundant,
  };
}

/** Binary search for the largest size up to `maxSize` for which `fits` returned true, or 0. */
function findLargestFittingSize(maxSize: number, fits: (size: number) => boolean): number {
  let [low, high] = [0, maxSize];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function createOverflowError(
  { core, config }: ServableStore,
  neverPruneEntries: readonly Entry[],
  tokens: number,
  budget: number,
): BudgetOverflowError {
  const names = [...(core === undefined ? [] : [config.core_file]), ...neverPruneEntries.map(({ key }) => key)];
  const listed = formatPartialList(names.map((name) => `\`${name}\``));
  return new BudgetOverflowError(
    `What may never be cut (${listed}) needs ${formatNumber(tokens)} tokens, and the budget is ${formatNumber(budget)}. Shorten it, or raise the budget under \`models\` in the config.`,
  );
}
