import { computeShortHash } from '../util/text.js';
import type { Entry } from './entry.js';

const RETIREMENT_FIELDS = /^(origin|status|superseded_by|archived_.*)$/;

/** Returns a hash of the fields of `entry`, without its location and the fields that retiring it sets. */
export const computeEntryFingerprint = (entry: Entry): string =>
  computeShortHash(
    JSON.stringify(
      Object.entries(entry).filter(([field, value]) => !RETIREMENT_FIELDS.test(field) && String(value ?? '') !== ''),
    ),
    10,
  );
