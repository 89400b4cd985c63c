import type { Config } from '../model/config.js';
import { normalizeEntryKey } from '../model/entry.js';
import { DAY_MS } from '../util/time.js';
import { type OfferResolver, readBoxes } from './box.js';

/** `refresh` updates the boxes of an open pull request and adds none, so that a review in progress stays valid. */
export type PruneMode = 'propose' | 'refresh';

/** An open, closed or merged prune pull request. */
export interface PrunePull {
  state: 'open' | 'closed' | 'merged';
  body: string;
  closedAt?: number;
}

/** Resolves each offer by its box in the open pull request. An offer that an earlier one declined gets no box. */
export function createOfferResolver(
  pulls: readonly PrunePull[],
  mode: PruneMode,
  config: Config,
  now: number,
): OfferResolver {
  const open = readBoxes(pulls.find(({ state }) => state === 'open')?.body ?? '');
  const declined = new Set(
    pulls.flatMap(({ state, body, closedAt = 0 }) => {
      const isRecent = now < closedAt + config.hit_window_days * DAY_MS;
      return readBoxes(state === 'open' ? '' : body)
        .filter(({ isTicked, reason }) => (state === 'closed' || !isTicked) && (reason !== 'expired' || isRecent))
        .map(({ fingerprint }) => fingerprint);
    }),
  );
  const byFingerprint = new Map(open.map((box) => [box.fingerprint, box]));
  const byKey = new Map(open.map((box) => [normalizeEntryKey(box.key), box]));
  return (offer) => {
    const shown = byFingerprint.get(offer.fingerprint) ?? byKey.get(normalizeEntryKey(offer.key));
    // The first ten digits are the fingerprint of the text without the evidence.
    const isDeclined = declined.has(offer.fingerprint) || declined.has(offer.fingerprint.slice(0, 10));
    if (!shown && (isDeclined || (mode === 'refresh' && offer.action !== 'restore'))) return undefined;
    return { ...offer, isTicked: shown?.isTicked ?? true };
  };
}
