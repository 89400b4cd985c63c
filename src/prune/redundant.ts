// Entries that another entry supersedes, duplicates or outranks.
import { indexSameWords } from '../analysis/statements/same-words.js';
import { includesAudience } from '../model/audience.js';
import { getExpiry, type Entry, normalizeEntryKey, isActive, formatPriority } from '../model/entry.js';
import { isIgnoredByPair } from '../model/ignore.js';
import type { Instruction } from '../model/instruction.js';
import { type RoutableStore, groupSuccessorsByKey, listTaskTypes } from '../model/route.js';
import { findSupersededEntries } from '../model/supersession.js';
import { findFirst } from '../util/collections.js';
import type { RetirementProposal } from './proposal.js';

/** Proposes the entries that one without an expiry supersedes. In a chain, `because` is the newest, which stays. */
export function proposeSuperseded(
  staying: RoutableStore,
  isRetirable: (entry: Entry) => boolean,
): RetirementProposal[] {
  const successors = findSupersededEntries(staying);
  const retiring = excludeRevivals(staying, [...successors.keys()].filter(isRetirable));
  const heads = new Map<Entry, Entry>();
  const findChainHead = (entry: Entry): Entry => {
    const chain = new Set<Entry>();
    let head = entry;
    for (; retiring.has(head) && !chain.has(head); head = heads.get(head) ?? successors.get(head) ?? head)
      chain.add(head);
    for (const link of chain) heads.set(link, head);
    return head;
  };
  return [...successors].flatMap(([entry, successor]): RetirementProposal[] => {
    const because = findChainHead(entry);
    if (!retiring.has(entry) || retiring.has(because)) return [];
    const onward = because === successor ? '' : `, which \`${because.key}\` replaces in turn`;
    return [{ entry, reason: 'superseded', because, evidence: `replaced by \`${successor.key}\`${onward}` }];
  });
}

/** Returns the `candidates` that can be retired together without reactivating an entry that one of them supersedes. */
export function excludeRevivals({ entries }: RoutableStore, candidates: Iterable<Entry>): Set<Entry> {
  const retiring = new Set(candidates);
  const inForce = entries.filter(isActive);
  const successors = groupSuccessorsByKey(inForce);
  // `staying` grows during iteration: the successors of an entry that stays must stay too.
  const staying = inForce.filter((entry) => !retiring.has(entry));
  for (const { id } of staying)
    for (const successor of successors.get(id) ?? []) if (retiring.delete(successor)) staying.push(successor);
  return retiring;
}

/** Proposes each entry that another duplicates word for word, or negates with a higher priority. */
export function proposeRepeated(
  texts: readonly Instruction[],
  staying: RoutableStore,
  isRetirable: (entry: Entry) => boolean,
): RetirementProposal[] {
  const { config } = staying;
  const tasks = listTaskTypes(staying);
  const replaced = new Set(staying.entries.flatMap(({ supersedes }) => supersedes.map(normalizeEntryKey)));
  const hidden = findSupersededEntries(staying);
  const read = new Set(texts.map(({ entry }) => entry));
  // Retiring an entry that supersedes another could reactivate that one.
  const isRemovable = (entry: Entry) => isRetirable(entry) && entry.supersedes.length === 0;
  // The entries most likely to stay come first, so that each is compared with those already decided.
  const ranked = staying.entries
    .filter((entry) => read.has(entry) && !hidden.has(entry))
    .sort(
      (a, b) =>
        b.priority - a.priority ||
        Number(isRemovable(a)) - Number(isRemovable(b)) ||
        getLoadRank(b) - getLoadRank(a) ||
        countUnrestrictedFields(b) - countUnrestrictedFields(a),
    );
  const sameWords = indexSameWords(ranked);

  const stays = new Set<Entry>();
  const canReplace = (other: Entry, entry: Entry, rule: 'near-duplicate' | 'contradiction') =>
    config.rules[rule] !== 'off' &&
    stays.has(other) &&
    getExpiry(other, config) === undefined &&
    !replaced.has(other.id) &&
    !isIgnoredByPair(entry, other, rule) &&
    isLoadedWith(other, entry) &&
    includesAudience(other, entry, config, tasks);
  const proposeAsDuplicate = (entry: Entry): RetirementProposal | undefined => {
    const because = findFirst(
      sameWords.findCopies(entry),
      (other) => other.priority >= entry.priority && canReplace(other, entry, 'near-duplicate'),
    );
    return because && { entry, reason: 'duplicate', because, evidence: `\`${because.key}\` has the same words` };
  };
  const proposeAsOutranked = (entry: Entry): RetirementProposal | undefined => {
    const because = findFirst(
      sameWords.findOpposites(entry),
      (other) =>
        other.priority > entry.priority && isNoOlder(other, entry) && canReplace(other, entry, 'contradiction'),
    );
    if (!because) return undefined;
    const ranks = `${formatPriority(because.priority)} over ${formatPriority(entry.priority)}`;
    return { entry, reason: 'outranked', because, evidence: `\`${because.key}\` says the opposite and wins, ${ranks}` };
  };

  const proposals = new Map<Entry, RetirementProposal>();
  const reliedOn = new Set<Entry | undefined>();
  // The second pass finds the entries whose duplicate was decided after them.
  for (const entry of [...ranked, ...ranked]) {
    if (proposals.has(entry)) continue;
    const proposal =
      isRemovable(entry) && !reliedOn.has(entry) ? (proposeAsDuplicate(entry) ?? proposeAsOutranked(entry)) : undefined;
    if (proposal) {
      proposals.set(entry, proposal);
      reliedOn.add(proposal.because);
      stays.delete(entry);
    } else stays.add(entry);
  }
  return [...proposals.values()];
}

/** Returns 0 for on demand, 1 for the default and 2 for pinned. */
const getLoadRank = ({ load }: Entry): number => (load === 'on-demand' ? 0 : load === 'always' ? 2 : 1);

const countUnrestrictedFields = ({ scope, task_types, target_users, target_models }: Entry): number =>
  [scope, task_types, target_users, target_models].filter((list) => list.length === 0).length;

/** Whether the agent loads `other` whenever it loads `entry`. An on-demand entry loads only with its topic. */
function isLoadedWith(other: Entry, entry: Entry): boolean {
  if (getLoadRank(other) > 0) return getLoadRank(other) >= getLoadRank(entry);
  return (
    getLoadRank(entry) === 0 &&
    other.section.length === entry.section.length &&
    other.when === entry.when &&
    other.topic === entry.topic
  );
}

/** An older rule may be stale despite its priority. Returns false if only one of the two entries has a date. */
function isNoOlder(other: Entry, entry: Entry): boolean {
  const [theirs, own] = [other, entry].map(({ updated_at, created_at }) => updated_at ?? created_at);
  return theirs === undefined || own === undefined ? theirs === own : theirs >= own.slice(0, theirs.length);
}
