import { getReferenceIndex } from '../analysis/reference-index.js';
import { type Entry, normalizeEntryKey, isActive, isRetired } from '../model/entry.js';
import { formatHeading } from '../model/headings.js';
import { computeEntryFingerprint } from '../model/fingerprint.js';
import { retireEntries, type Retirement } from '../store/edit/archive.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import { groupBy } from '../util/collections.js';
import { computeShortHash, formatPartialList } from '../util/text.js';
import { addDays, toIsoDate } from '../util/time.js';
import type { Box, Offer } from './box.js';
import { isDeclared, type RetirementProposal } from './proposal.js';
import { proposeRetirements } from './retirements.js';
import type { PruneStage } from './stage.js';

/** Fingerprints `entry` without the fields that hits, moves and declined boxes change. */
export const computeTextFingerprint = (entry: Entry): string =>
  computeEntryFingerprint({
    ...entry,
    last_hit_at: undefined,
    keep_until: undefined,
    declined: undefined,
    ...(entry.topic && { topic: undefined, load: undefined, load_with: undefined }),
  });

export const quoteEntry = ({ title, section, content }: Entry): string[] => [
  ...(title ? formatHeading({}, title, section.length) : []),
  ...content.split('\n'),
];

function createOffer({ entry, reason, evidence }: RetirementProposal, isStaying: (key: string) => boolean): Offer {
  const replaced = entry.supersedes.map(
    (key) => `\`${key}\`${isActive(entry) && isStaying(key) ? ' (which comes back)' : ''}`,
  );
  return {
    action: 'archive',
    key: entry.key,
    reason,
    evidence: replaced.length === 0 ? evidence : `${evidence}; it had replaced ${formatPartialList(replaced, 10)}`,
    // An additional successor does not change the fingerprint, so a declined offer stays declined.
    fingerprint: computeTextFingerprint(entry) + computeShortHash(reason === 'superseded' ? reason : evidence, 4),
    text: quoteEntry(entry),
    keys: [entry.key],
  };
}

function createRetirement({ entry, reason, evidence, because }: RetirementProposal): Retirement {
  // An entry that its author retired keeps its own status and reason.
  if (isRetired(entry)) return { entry, fields: { archived_reason: entry.archived_reason ?? evidence } };
  return {
    entry,
    fields: {
      status: reason === 'expired' || reason === 'superseded' ? reason : 'archived',
      archived_reason: `${reason}: ${evidence}`,
      ...(reason === 'superseded' && { superseded_by: because?.key }),
    },
  };
}

/** Records an unticked box in its entry. An expiry is postponed by one hit window, and any other reason is declined. */
function recordDecline(editor: StoreEditor, entry: Entry, { reason, fingerprint }: Offer, now: number): void {
  editor.setFields(entry, {
    keep_until: addDays(toIsoDate(now), editor.store.config.hit_window_days),
    ...(reason !== 'expired' && { declined: [...(entry.declined ?? []), fingerprint] }),
  });
}

export const runArchiveStage: PruneStage = ({ store, getEntryUse, isOffered, ask, now }) => {
  const editor = new StoreEditor(store);
  const staying = new Set(store.entries.filter(isActive).map(({ id }) => id));
  const isStaying = (key: string) => staying.has(normalizeEntryKey(key));
  const [boxes, retirements, deferred]: [Box[], Retirement[], string[]] = [[], [], []];
  let remainingCount = store.config.max_prune_per_run;
  for (const proposal of sortPredecessorsFirst(
    proposeRetirements(getReferenceIndex(store), getEntryUse, isOffered, now),
  )) {
    const { entry, reason } = proposal;
    const offer = createOffer(proposal, isStaying);
    // Archiving a successor would reactivate the entries that it supersedes.
    const wouldRevive =
      reason !== 'expired' &&
      isActive(entry) &&
      entry.supersedes.some((key) => normalizeEntryKey(key) !== entry.id && isStaying(key));
    // If a reviewer kept one of two duplicates, the other is not offered either.
    const isDeclined =
      entry.declined?.includes(offer.fingerprint) === true ||
      (reason === 'duplicate' && proposal.because?.declined !== undefined);
    if (wouldRevive || isDeclined) continue;
    const box = ask(offer);
    if (!box) continue;
    if (!isDeclared(proposal) && remainingCount-- <= 0) {
      deferred.push(entry.key);
      continue;
    }
    boxes.push(box);
    if (box.isTicked) retirements.push(createRetirement(proposal));
    else recordDecline(editor, entry, offer, now);
    if (box.isTicked && isActive(entry)) staying.delete(entry.id);
  }
  retireEntries(editor, retirements, toIsoDate(now));
  return { boxes, deferred, changes: editor.listChanges() };
};

/** Sorts `proposals` stably, so that each follows those for the entries that it supersedes. */
function sortPredecessorsFirst(proposals: readonly RetirementProposal[]): RetirementProposal[] {
  const byKey = groupBy(proposals, ({ entry }) => entry.id);
  const [entered, ordered] = [new Set<RetirementProposal>(), new Set<RetirementProposal>()];
  // Iterative, because a chain may be as long as the store.
  const pending = proposals.toReversed();
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    if (entered.has(top)) ordered.add(pending.pop() ?? top);
    else
      pending.push(
        ...top.entry.supersedes
          .flatMap((key) => byKey.get(normalizeEntryKey(key)) ?? [])
          .filter((each) => each !== top && !entered.has(each)),
      );
    entered.add(top);
  }
  return [...ordered];
}
