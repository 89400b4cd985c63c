import { runRules } from '../lint/check.js';
import { createMemoryContext } from '../lint/memory.js';
import type { Finding } from '../model/finding.js';
import type { Store } from '../store/load/store.js';
import { loadSyncedStore } from './regenerate.js';
import { omitOutdatedFindings } from './review-commits.js';
import type { ActionRun } from './run.js';

/** Returns every open finding at `commit`, judged with its whole history, as `memprune check` does. */
export async function checkCommit(run: ActionRun, commit: string): Promise<{ store: Store; findings: Finding[] }> {
  run.remote.fetchHistory(commit);
  const store = await loadSyncedStore(run, commit);
  return omitOutdatedFindings(run, { store, findings: await runRules(createMemoryContext(store, run.now)) });
}
