import { isStoreEmpty, findServingErrors } from '../inject/memory.js';
import { getCurrentTime } from '../io/clock.js';
import { locateStore, type StoreLocation } from '../io/fs/store-location.js';
import type { Snapshot } from '../model/snapshot.js';
import { loadStore, type Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { FindingsError } from './output.js';
import { openProject } from './project.js';

/** Returns the store at `path` (from `--path` or CLAUDE_MEM_PATH), or else that of the current project. */
export const resolveStoreLocation = (path?: string): StoreLocation =>
  path ? locateStore(path, (directory) => openProject(directory).root) : openProject();

export async function assertServable(store: Store): Promise<void> {
  const errors = await findServingErrors(store, getCurrentTime());
  if (errors.length > 0) throw new FindingsError(errors, 'No model is given a store with errors.');
}

/** Loads the store, and throws if it has errors or is empty, which usually means a wrong path or a missing mount. */
export async function loadServableStore(snapshot: Snapshot, previous?: Store): Promise<Store> {
  const store = loadStore(snapshot, previous);
  await assertServable(store);
  if (isStoreEmpty(store))
    throw new UserError(`There are no entries in ${store.config.memories_dir}/. Name the store with --path.`);
  return store;
}
