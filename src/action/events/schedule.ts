import { isPermissionError } from '../../io/github/client.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { syncDashboard } from '../dashboard.js';
import { runOptionalStep } from '../optional-step.js';
import { type ActionOutcome, PERMISSIONS_HINT } from '../outcome.js';
import { syncPrunePull } from '../prune-pull.js';
import type { ActionRun } from '../run.js';
import { syncUpdatePull } from '../update-pull.js';

/** Runs each job even if an earlier one fails, and then fails with the first error. */
export default async function handleSchedule(run: ActionRun): Promise<ActionOutcome> {
  const errors: unknown[] = [];
  const recordError = (error: unknown) => void errors.push(error);
  const pruned = await syncPrunePull(run, 'propose').catch(recordError);
  const updateSummary = await syncUpdatePull(run).catch(recordError);
  await runOptionalStep('update the dashboard', () => syncDashboard(run));
  if (pruned && errors.length === 0)
    return { ...pruned, summary: [pruned.summary, updateSummary].filter(Boolean).join('\n\n') };
  const [error] = errors;
  throw isPermissionError(error)
    ? new UserError(`GitHub refused this token (${getErrorMessage(error)}). ${PERMISSIONS_HINT}`)
    : error;
}
