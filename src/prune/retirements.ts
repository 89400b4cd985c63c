import type { ReferenceIndex } from '../analysis/reference-index.js';
import type { EntryUsage } from '../analysis/usage/usage.js';
import {
  getExpiry,
  type Entry,
  hasExpired,
  isActive,
  isProtected,
  isKeepUntilActive,
  isRetired,
  isVendored,
} from '../model/entry.js';
import { isArchived } from '../store/edit/archive.js';
import type { Store } from '../store/load/store.js';
import { formatDateTime } from '../util/time.js';
import { describeDeadEntry } from './dead.js';
import { type RetirementProposal, RETIREMENT_REASONS } from './proposal.js';
import { proposeRepeated, proposeSuperseded, excludeRevivals } from './redundant.js';
import type { StageContext } from './stage.js';

/** Returns the entries that evidence shows to be obsolete, in the order of `RETIREMENT_REASONS`. */
export function proposeRetirements(
  survey: ReferenceIndex,
  useOf: StageContext['getEntryUse'],
  isOffered: (entry: Entry) => boolean,
  now: number,
): RetirementProposal[] {
  const { store } = survey;
  const { config } = store;
  const isRetirable = (entry: Entry) =>
    !isVendored(entry) &&
    !entry.disabled &&
    !entry.never_prune &&
    !entry.origin.hasAnchor &&
    !isKeepUntilActive(entry, now) &&
    isOffered(entry);
  const mayBeInferred = (entry: Entry) => isRetirable(entry) && !isProtected(entry, config);
  const excludeProposed = (proposals: readonly RetirementProposal[]): Store => {
    const excluded = new Set(proposals.map(({ entry }) => entry));
    return { ...store, entries: store.entries.filter((entry) => isActive(entry) && !excluded.has(entry)) };
  };

  const ended = store.entries.filter(isRetirable).flatMap((entry) => proposeDeclaredEnd(entry, store, now) ?? []);
  const superseded = proposeSuperseded(excludeProposed(ended), isRetirable);
  const left = excludeProposed([...ended, ...superseded]);
  const disused = left.entries
    .filter(mayBeInferred)
    .flatMap((entry) => proposeDead(entry, survey) ?? proposeUnused(entry, useOf(entry)) ?? []);
  const safe = excludeRevivals(
    left,
    disused.map(({ entry }) => entry),
  );
  const alone = [...ended, ...superseded, ...disused.filter(({ entry }) => safe.has(entry))];
  // Duplicates are sought among the remaining entries, so that none depends on one that is retired.
  const repeated = proposeRepeated(survey.texts, excludeProposed(alone), mayBeInferred);
  return [...alone, ...repeated].sort(
    (a, b) => RETIREMENT_REASONS.indexOf(a.reason) - RETIREMENT_REASONS.indexOf(b.reason),
  );
}

function proposeDeclaredEnd(entry: Entry, store: Store, now: number): RetirementProposal | undefined {
  if (isRetired(entry))
    return isArchived(entry, store)
      ? undefined
      : { entry, reason: 'superseded', evidence: `marked ${entry.status} but not yet moved to the archive` };
  if (!hasExpired(entry, store.config, now) || store.config.rules.expired === 'off') return undefined;
  return { entry, reason: 'expired', evidence: `its end was ${formatDateTime(getExpiry(entry, store.config) ?? '')}` };
}

function proposeDead(entry: Entry, survey: ReferenceIndex): RetirementProposal | undefined {
  const evidence = describeDeadEntry(entry, survey);
  return evidence === undefined ? undefined : { entry, reason: 'dead', evidence };
}

/** An always-loaded entry that logs show unused is moved, not archived. */
function proposeUnused(entry: Entry, use?: EntryUsage): RetirementProposal | undefined {
  const disuse = use?.disuse;
  if (!disuse || disuse.kind === 'unused') return undefined;
  return { entry, reason: disuse.kind === 'unread' ? 'unread' : 'cold', evidence: disuse.evidence };
}
