// The core run in memory, for property tests that try hundreds of stores.
import * as fc from 'fast-check';
import { createMemorySnapshot } from '../../src/model/snapshot.js';
import { assertTextConserved } from '../../src/sync/conservation.js';
import { syncStore } from '../../src/sync/sync-store.js';
import { rebuildStore } from '../../src/lint/rebuild.js';
import { loadStore } from '../../src/store/load/store.js';

export const NOW = Date.parse('2027-03-01');

export const loadStoreFromFiles = (files) => loadStore(createMemorySnapshot(files));

function applyChanges(files, changes) {
  const all = { ...files, ...Object.fromEntries(changes.map(({ path, text }) => [path, text])) };
  return Object.fromEntries(Object.entries(all).filter(([, text]) => text !== null));
}

/** The files after these edits and a build. */
export const buildFiles = (files, edits = [], options = {}) =>
  rebuildFiles(files, loadStoreFromFiles(files), edits, options);

async function rebuildFiles(files, store, edits, options) {
  const { changes, errors } = await rebuildStore(store, edits, NOW, options);
  if (errors.length > 0)
    throw new Error(errors.map(({ file, line, message }) => `${file}:${line} ${message}`).join('\n'));
  assertTextConserved(createMemorySnapshot(files), changes);
  return applyChanges(files, changes);
}

/** Syncs and builds `files`, and returns them with the sync's events and conflicts. `ancestors` are newest first. */
export async function syncFiles(files, ...ancestors) {
  const store = await syncStore(loadStoreFromFiles(files), NOW, ancestors.map(createMemorySnapshot));
  const { events = [], conflicts = [] } = store.sync ?? {};
  return { files: await rebuildFiles(files, store, []), events, conflicts };
}

/** Seeded, so that a failure can be repeated. RUNS raises the count for a longer search. */
export const assertProperty = (arbitrary, predicate, runs = 150) =>
  fc.assert(
    fc.property(arbitrary, async (value) => void (await predicate(value))),
    { seed: 20270301, numRuns: Number(process.env.RUNS ?? runs) },
  );
