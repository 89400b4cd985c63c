import type { Entry } from '../model/entry.js';

export const RETIREMENT_REASONS = [
  'expired',
  'superseded',
  'duplicate',
  'outranked',
  'dead',
  'cold',
  'unread',
] as const;

/** A proposal to archive an entry. */
export interface RetirementProposal {
  entry: Entry;
  reason: (typeof RETIREMENT_REASONS)[number];
  /** A sentence with absolute dates. */
  evidence: string;
  /** The entry that makes this one redundant. It is never archived in the same prune. */
  because?: Entry;
}

/** The author declared these reasons, so neither `max_prune_per_run` nor protection applies. */
export const isDeclared = ({ reason }: RetirementProposal): boolean => reason === 'expired' || reason === 'superseded';
