import { splitLines } from '../util/text.js';
import type { IsoDateTime } from '../util/time.js';

/** What a box does if it stays ticked, in the order in which a pull request lists them. */
export const PRUNE_ACTIONS = ['restore', 'correct', 'remove', 'archive', 'move'] as const;
export type PruneAction = (typeof PRUNE_ACTIONS)[number];

/** One change that a prune proposes. */
export interface Offer {
  action: PruneAction;
  /** The subject: an entry's key, a topic file, or a file and line. */
  key: string;
  reason: string;
  /** A sentence with absolute dates. */
  evidence: string;
  /** A hash of the text and the evidence. A declined offer stays declined while it is unchanged. */
  fingerprint: string;
  /** The lines that it moves or removes. For a correction they are a diff. */
  text: string[];
  /** The keys of the entries that it changes. */
  keys: string[];
  /** The tokens of the text that a move takes out of every session. */
  tokens?: number;
  /** The day of the commit that is its evidence. A revert before that day does not decline it. */
  evidenceDay?: IsoDateTime;
  /** It is included with other boxes, but opens no pull request by itself. */
  isMinor?: boolean;
}

/** An offer with the reviewer's answer. */
export interface Box extends Offer {
  isTicked: boolean;
}

/** Returns the box for `offer`, or undefined to omit the offer. */
export type OfferResolver = (offer: Offer) => Box | undefined;

/** The limit for all boxes in a pull request's body, and the length of the shortest box without its key. */
export const MAX_CHECKBOX_CHARACTERS = 38_000;
export const CHECKBOX_OVERHEAD_CHARACTERS = 70;

export type BoxState = Pick<Box, 'key' | 'reason' | 'fingerprint' | 'isTicked'>;

// Users' text cannot forge this: escaping leaves it no "<", and quoted lines are indented.
const BOX = /^[-*] \[([ xX])\] `([^`]+)`(?: \*\*([^*]+)\*\*)?.*<!-- memprune:box (\w+) -->/;

/** Parses the boxes of a pull request's `body`. */
export const readBoxes = (body: string): BoxState[] =>
  splitLines(body).flatMap((line) => {
    const [, mark, key, reason = '', fingerprint] = BOX.exec(line) ?? [];
    return key && fingerprint ? [{ key, reason, fingerprint, isTicked: mark !== ' ' }] : [];
  });

/** Replaces the characters of the file name `name` that would end a code span or start a comment. */
export const toBoxKey = (name: string): string => name.replace(/[`<\p{C}]/gu, '_');
