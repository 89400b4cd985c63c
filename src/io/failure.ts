import { getErrorMessage, UserError } from '../util/errors.js';

/** Returns the message to show for `error`. It includes the stack trace only if `MEMPRUNE_DEBUG` is set. */
export function describeFailure(error: unknown): string {
  if (process.env.MEMPRUNE_DEBUG && error instanceof Error) return error.stack ?? error.message;
  const isExpected =
    error instanceof UserError || (error instanceof Error && ('syscall' in error || 'status' in error));
  return isExpected
    ? getErrorMessage(error)
    : `${getErrorMessage(error)}. This is a bug in memprune; MEMPRUNE_DEBUG=1 shows where.`;
}
