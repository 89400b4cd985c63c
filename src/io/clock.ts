import { UserError } from '../util/errors.js';
import { parseIsoDateTime, getStartTime } from '../util/time.js';

/** Returns the current time in milliseconds. `MEMPRUNE_NOW` overrides it, for previews and tests. */
export function getCurrentTime(): number {
  const override = process.env.MEMPRUNE_NOW;
  if (!override) return Date.now();
  const dateTime = parseIsoDateTime(override);
  if (!dateTime)
    throw new UserError(`MEMPRUNE_NOW must be a date such as 2026-04-03, or a timestamp, not "${override}".`);
  return getStartTime(dateTime);
}
