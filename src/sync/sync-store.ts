import { mergeChanges, overlayChanges, type Snapshot } from '../model/snapshot.js';
import type { PreservedLines, SyncResult } from '../model/sync.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import type { Store } from '../store/load/store.js';
import { generateFiles, getGeneration, listGeneratedChanges } from '../store/render/generate.js';
import { toIsoDate } from '../util/time.js';
import { createSyncBase } from './history.js';
import { hasOutdatedBlock } from './read/unsynced-lines.js';
import { REPAIRS } from './repairs.js';

/**
 * Returns `store` with the direct edits of its generated files applied and those files regenerated, in memory. Its
 * `sync` has the result. If there is no direct edit, it returns `store` itself.
 *
 * `ancestors` are the commits behind `store`, newest first, starting with the one that it was read from, if any.
 * Without them, an entry that is missing from a file with its marker counts as new, and every marker is trusted.
 */
export async function syncStore(store: Store, now: number, ancestors: Iterable<Snapshot> = []): Promise<Store> {
  if (store.sync || store.problems.length > 0) return store;
  const base = createSyncBase(store, ancestors);
  const sequence = new EditSequence(store);
  const repairEvents = REPAIRS.flatMap((planRepairs) =>
    planRepairs(sequence.store, base).map(({ changes, event }) => {
      sequence.add(changes);
      return event;
    }),
  );
  const { outputs, problems } = getGeneration(sequence.store);
  if (problems.length > 0 || (repairEvents.length === 0 && !outputs.some(hasOutdatedBlock))) return store;

  const { syncEdits } = await import('./sync-edits.js');
  const merge = syncEdits(base, outputs, sequence.store, toIsoDate(now));
  const [events, removed] = [[...repairEvents, ...merge.events], merge.removed.flat()];
  if (events.length + merge.conflicts.length + removed.length === 0) return store;
  sequence.add(merge.changes);
  const preserved = new Map<string, PreservedLines[] | 'file'>();
  const conflicts = merge.conflicts.map(({ preserved: text, ...problem }) => {
    const others = preserved.get(problem.file) ?? [];
    if (text) preserved.set(problem.file, text === 'file' || others === 'file' ? 'file' : [...others, text]);
    return problem;
  });
  const synced = sequence.store;
  const generated = synced.problems.length > 0 ? [] : listGeneratedChanges(generateFiles(synced, preserved));
  const changes = mergeChanges(sequence.changes, generated).map((change, index) =>
    index === 0 ? { ...change, removed } : change,
  );
  const sync: SyncResult = { changes, events, conflicts, preserved };
  return { ...synced, snapshot: overlayChanges(store.snapshot, changes), sync };
}
