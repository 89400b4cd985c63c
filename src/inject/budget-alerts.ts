import { estimateTokenCount } from 'tokenx';
import type { Entry } from '../model/entry.js';
import { type RoutingContext, selectRoutedEntries, formatTaskName, listTaskTypes } from '../model/route.js';
import { addToGroup } from '../util/collections.js';
import { formatNumber, formatPartialList } from '../util/text.js';
import { computeMemoryBudget, DEFAULT_MODEL, getModelSettings } from './budget.js';
import { BudgetOverflowError, selectEntries, type Selection, type ServableStore } from './select.js';

// Each pair of a model and a task type costs two selections.
const MAX_READERS = 100;

/** Describes the entries that no longer fit a configured model's budget in `head`. Token counts are estimates. */
export function listBudgetAlerts(base: ServableStore, head: ServableStore, now: number): string[] {
  const tasks = listTaskTypes(head);
  const readers = Object.keys(head.config.models).flatMap((model) => tasks.map((task) => ({ model, task })));
  const affected = new Map<string, string[]>();
  for (const { model, task } of readers.slice(0, MAX_READERS)) {
    const reader = { task, model: model === DEFAULT_MODEL ? undefined : model };
    if (isSelectionUnchanged(base, head, reader, now)) continue;
    const budget = `the ${formatNumber(computeReaderBudget(head, reader))}-token budget`;
    const where = `${budget}${reader.model ? ` of \`${model}\`` : ''}`;
    for (const loss of describeLosses(trySelect(base, reader, now), trySelect(head, reader, now), where))
      addToGroup(affected, loss, formatTaskName(task, tasks));
  }
  return [...affected].map(([loss, names]) => `For ${formatPartialList(names, 5)}: ${loss}.`);
}

/** `base` and `head` share the entry objects of unchanged files, so an identity check avoids most token counting. */
function isSelectionUnchanged(base: ServableStore, head: ServableStore, reader: RoutingContext, now: number): boolean {
  const [before, after] = [selectRoutedEntries(base, reader, now), selectRoutedEntries(head, reader, now)];
  return (
    base.core === head.core &&
    computeReaderBudget(base, reader) === computeReaderBudget(head, reader) &&
    before.length === after.length &&
    before.every((entry, rank) => entry === after[rank])
  );
}

const computeReaderBudget = ({ config }: ServableStore, { model }: RoutingContext): number =>
  computeMemoryBudget(getModelSettings(config, model));

function trySelect(store: ServableStore, reader: RoutingContext, now: number): Selection | undefined {
  try {
    return selectEntries(store, reader, now, { budget: computeReaderBudget(store, reader), count: estimateTokenCount });
  } catch (error) {
    if (error instanceof BudgetOverflowError) return undefined;
    throw error;
  }
}

/** `before` or `after` is undefined if that selection threw `BudgetOverflowError`. */
function describeLosses(before: Selection | undefined, after: Selection | undefined, budget: string): string[] {
  if (!before) return [];
  if (!after) return [`what may never be cut no longer fits ${budget}, so \`inject\` will fail`];
  const collectIds = (entries: Entry[]) => new Set(entries.map(({ id }) => id));
  const [given, overBudgetIds] = [collectIds(before.given), collectIds(before.overBudget)];
  const describeEntries = (entries: Entry[], what: string) => {
    const keys = entries.map(({ key }) => `\`${key}\``);
    return keys.length > 0 ? [`${formatPartialList(keys, 5)} ${keys.length > 1 ? 'are' : 'is'} ${what} ${budget}`] : [];
  };
  const lost = after.overBudget.filter(({ id }) => given.has(id));
  const unserved = after.overBudget.filter(({ id }) => !given.has(id) && !overBudgetIds.has(id));
  const { cut } = after;
  const newlyCut = cut && cut.id !== before.cut?.id && !overBudgetIds.has(cut.id) ? [cut] : [];
  return [
    ...describeEntries(lost, 'pushed out of'),
    ...describeEntries(newlyCut, 'cut short by'),
    ...describeEntries(unserved, 'left out of'),
  ];
}
