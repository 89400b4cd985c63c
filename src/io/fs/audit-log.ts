import { appendFileSync } from 'node:fs';
import { getErrorMessage, UserError } from '../../util/errors.js';

/** Opens the file anew each time, so that it can be rotated. Only its owner may read who asked for what. */
export function appendToAuditLog(path: string, lines: readonly string[]): void {
  try {
    appendFileSync(path, lines.map((line) => `${line}\n`).join(''), { mode: 0o600 });
  } catch (error) {
    throw new UserError(`The audit log cannot be written: ${getErrorMessage(error)}.`);
  }
}
