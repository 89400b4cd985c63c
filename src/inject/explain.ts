import type { Config } from '../model/config.js';
import { type Entry, normalizeEntryKey, isOnDemand, isProtected } from '../model/entry.js';
import { findExclusionReason, type RoutableStore, groupSuccessorsByKey } from '../model/route.js';
import { formatNumber, formatPartialList, formatCount } from '../util/text.js';
import type { Requester } from './rank.js';
import type { Selection } from './select.js';

export interface SelectionExplanation {
  key: string;
  outcome: 'included' | 'cut' | 'left out' | 'filtered';
  why: string;
}

/** Returns each entry's outcome. The result includes other requesters' entries, so never send it to an HTTP client. */
export function explainSelection(
  { entries, config }: RoutableStore,
  reader: Requester,
  now: number,
  { given, cut, overBudget, duplicates }: Selection,
): SelectionExplanation[] {
  const getExclusionReason = (entry: Entry) =>
    findExclusionReason(entry, config, { ...reader, task: reader.task && normalizeEntryKey(reader.task) }, now);
  const successors = groupSuccessorsByKey(entries.filter((entry) => getExclusionReason(entry) === undefined));
  const explanations = new Map<Entry, SelectionExplanation>();
  const recordOutcome = (entry: Entry, outcome: SelectionExplanation['outcome'], why: string) => {
    if (!explanations.has(entry)) explanations.set(entry, { key: entry.key, outcome, why });
  };
  const describeRank = (entry: Entry) => {
    if (reader.named?.includes(entry.id)) return 'named in the text being edited';
    return entry.never_prune ? 'never_prune' : `priority ${entry.priority}${isOnDemand(entry) ? ', on demand' : ''}`;
  };
  for (const entry of given)
    if (entry === cut) recordOutcome(entry, 'cut', 'the budget ends inside it');
    else recordOutcome(entry, 'included', describeRank(entry));
  for (const entry of overBudget) recordOutcome(entry, 'left out', 'over budget');
  for (const [entry, original] of duplicates) recordOutcome(entry, 'filtered', `${original.key} says all that it says`);
  for (const entry of entries)
    recordOutcome(
      entry,
      'filtered',
      getExclusionReason(entry) ?? `superseded by ${successors.get(entry.id)?.[0]?.key ?? ''}`,
    );
  return [...explanations.values()];
}

/**
 * Returns warnings about an unconfigured budget that grew or dropped entries, and about protected entries that were
 * cut.
 */
export function listSelectionWarnings({ budgetKind, budget, cut, overBudget }: Selection, config: Config): string[] {
  const lost = [...(cut ? [cut] : []), ...overBudget];
  const protectedKeys = lost.filter((entry) => isProtected(entry, config)).map(({ key }) => `\`${key}\``);
  const tokens = `${formatNumber(budget)} tokens`;
  const costs = [
    budgetKind === 'grown' && `The default budget grew to ${tokens} to hold what may not be cut.`,
    budgetKind !== 'set' &&
      lost.length > 0 &&
      `${formatCount(lost.length, 'entry', 'entries')} did not fit in ${tokens}.`,
  ].filter(Boolean);
  return [
    costs.length > 0 && `${costs.join(' ')} Give your model's \`context_tokens\` under \`models\` in the config.`,
    protectedKeys.length > 0 &&
      `Protected, but cut or left out because of the token budget: ${formatPartialList(protectedKeys)}.`,
  ].filter((warning) => warning !== false);
}
