import type { Finding } from '../model/finding.js';
import { BEGIN } from '../model/markers.js';
import { type FileChange, mergeChanges } from '../model/snapshot.js';
import { isStoreEvent } from '../model/sync.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import type { Store } from '../store/load/store.js';
import { planFallbackImports } from '../store/render/fallback-imports.js';
import { generateFiles, listGeneratedChanges } from '../store/render/generate.js';
import { syncStore } from '../sync/sync-store.js';
import { createStoreContext, findBlockingErrors } from './check.js';
import type { StoreContext } from './rule.js';

export interface RebuildResult {
  /** The synced direct edits, the given edits and the generated files that follow. Empty if there are `errors`. */
  changes: FileChange[];
  /** The changes without the generated files, if `regenerate: merge` defers those until after the merge. */
  beforeMerge?: FileChange[];
  errors: Finding[];
  /** The store with the edits applied. */
  context: StoreContext;
}

/**
 * Every command that changes entries ends here, so that the store and its generated files change together or not at
 * all. Direct edits are synced, or preserved if they conflict, unless `discardsDirectEdits` is set.
 */
export async function rebuildStore(
  store: Store,
  edits: readonly FileChange[],
  now: number,
  { discardsDirectEdits = false } = {},
): Promise<RebuildResult> {
  const sequence = new EditSequence(store);
  sequence.add(edits);
  sequence.add(planFallbackImports(sequence.store));
  const synced = discardsDirectEdits || store.sync ? sequence.store : await syncStore(sequence.store, now);
  const context = createStoreContext(synced, now);
  const errors = await findBlockingErrors(context);
  if (errors.length > 0) return { context, errors, changes: [] };

  const { outputs } = context.generation();
  const preserved = synced.sync?.preserved ?? store.sync?.preserved;
  const generated = listGeneratedChanges(preserved?.size ? generateFiles(synced, preserved) : context.generation());
  const discarded = discardsDirectEdits ? outputs.flatMap(({ current }) => current ?? []) : [];
  const changes = mergeChanges(
    store.sync?.changes ?? [],
    sequence.changes,
    synced.sync === store.sync ? [] : (synced.sync?.changes ?? []),
    generated.map((change, index) =>
      index === 0 && discarded.length > 0 ? { ...change, removed: discarded } : change,
    ),
  );
  // Once a person or an import has changed a generated file, deferring it can no longer avoid a merge conflict.
  const isEdited = store.sync?.events.some(isStoreEvent) === true || edits.some(({ text }) => text?.includes(BEGIN));
  const isDeferred =
    synced.config.regenerate === 'merge' && !isEdited && outputs.some(({ current }) => current?.includes(BEGIN));
  return { context, errors, changes, beforeMerge: isDeferred ? [...edits] : undefined };
}
