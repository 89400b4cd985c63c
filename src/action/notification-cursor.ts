import { getRefTarget, compareCommits } from '../io/github/commits.js';
import { createRef, overwriteRef } from '../io/github/refs.js';
import { getErrorMessage } from '../util/errors.js';
import { getCursorRef } from './names.js';
import { logNotice } from './outcome.js';
import type { ActionRun } from './run.js';
import { needsWorkflowsPermission } from '../io/github/client.js';

/**
 * The last commit that was published to a service, stored as a ref outside `refs/heads`. It lets a later run publish
 * the pushes whose runs GitHub cancelled.
 */
export interface NotificationCursor {
  commit?: string;
  /** Whether the cursor is at the pushed commit or a descendant of it. */
  isUpToDate: boolean;
  /** False if the token cannot write the ref. `commit` is then the tip before the push. */
  isPersistent: boolean;
  /** Moves the cursor to the pushed commit. */
  advance: () => Promise<unknown>;
}

export async function openNotificationCursor(
  run: ActionRun,
  service: string,
  address: string,
  before?: string,
): Promise<NotificationCursor> {
  const github = await run.github();
  const ref = getCursorRef(run, service, address);
  const head = run.event.sha;
  const savedCommit = await getRefTarget(github, ref);
  const comparison =
    savedCommit === head ? 'identical' : savedCommit && (await compareCommits(github, head, savedCommit));
  // After a forced push, a rerun for one of the dropped commits must not announce that commit again.
  if (comparison === 'identical' || comparison === 'behind' || (comparison === 'diverged' && run.isRerun))
    return { isUpToDate: true, isPersistent: true, advance: () => Promise.resolve() };

  const commit = savedCommit ?? before;
  const writeRef = (sha: string, exists: boolean) => (exists ? overwriteRef : createRef)(github, ref, sha);
  try {
    // Writing first tests the token, and lets a later run retry if sending fails.
    if (commit) await writeRef(commit, savedCommit !== undefined);
  } catch (error) {
    const hint = needsWorkflowsPermission(error)
      ? ' If it has that, this push changed a workflow, and a ref on an older commit needs the `workflows` permission.'
      : '';
    logNotice(
      `memprune cannot record what ${service} was told (${getErrorMessage(error)}), so it reports this push alone. Give the job \`contents: write\`.${hint}`,
    );
    return { commit: before, isUpToDate: false, isPersistent: false, advance: () => Promise.resolve() };
  }
  return { commit, isUpToDate: false, isPersistent: true, advance: () => writeRef(head, commit !== undefined) };
}
