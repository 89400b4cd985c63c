import { UserError } from '../util/errors.js';

export function parseIntegerOption(flag: string, input: string, min: number, max: number): number {
  const value = /^\d+$/.test(input) ? Number(input) : NaN;
  if (value >= min && value <= max) return value;
  throw new UserError(`${flag} must be a whole number from ${min} to ${max}, not "${input}".`);
}
