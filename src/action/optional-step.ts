import { isPermissionError } from '../io/github/client.js';
import { getErrorMessage } from '../util/errors.js';
import { logNotice, logWarning, PERMISSIONS_HINT } from './outcome.js';

/** Logs a failure of `runStep` and continues, so that it costs neither the report nor the other steps. */
export async function runOptionalStep<T>(stepName: string, runStep: () => Promise<T>): Promise<T | undefined> {
  try {
    return await runStep();
  } catch (error) {
    if (isPermissionError(error)) logNotice(`This token may not ${stepName}. ${PERMISSIONS_HINT}`);
    else logWarning(`memprune could not ${stepName}: ${getErrorMessage(error)}`);
    return undefined;
  }
}
