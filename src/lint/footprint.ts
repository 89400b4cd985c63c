import { getFileRoles } from '../model/agents.js';
import { CONFIG_FILES } from '../model/config.js';
import type { Size } from '../model/size.js';
import { type Snapshot, overlayChanges } from '../model/snapshot.js';
import { discoverInstructionFiles } from '../instructions/discover.js';
import { loadInstructionFiles, listRootPaths } from '../instructions/files.js';
import {
  type Cutoff,
  findCutoffs,
  type AgentSession,
  createSession,
  listSessions,
  measureLoadedText,
} from '../instructions/sessions.js';
import { listGeneratedChanges, type Generation } from '../store/render/generate.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter, memoizeByIdentity } from '../util/collections.js';
import type { StoreContext } from './rule.js';

/** The size that the budget limits: the maximum that any agent loads in every session. */
export interface Footprint extends Size {
  entries: number;
  /** The largest first. */
  sessions: AgentSession[];
  /** Lazy, because it searches all directories. */
  cutoffs: () => Cutoff[];
}

/** In a project without entries, a generated block is a copy from another project and counts as plain text. */
export const hasEntries = ({ files, core }: Store): boolean => files.size > 0 || core !== undefined;

const getOverlayCache = memoizeByIdentity((generation: Generation) =>
  memoizeByIdentity((snapshot: Snapshot) => overlayChanges(snapshot, listGeneratedChanges(generation))),
);

/** Returns the snapshot as it will be after `generation` is written. Cached, so that its files are parsed once. */
export const applyGeneration = (store: Store, generation: Generation): Snapshot =>
  hasEntries(store) ? getOverlayCache(generation)(store.snapshot) : store.snapshot;

export const getFootprint = memoizeByIdentity((context: StoreContext) =>
  measureFootprint(context.store, context.generation()),
);

export function measureFootprint(store: Store, generation: Generation): Footprint {
  const snapshot = applyGeneration(store, generation);
  const files = loadInstructionFiles(snapshot, listRootPaths(snapshot));
  const outputs = generation.outputs.filter(({ alwaysLoaded }) => alwaysLoaded);
  // A target such as `docs/rules.md` is for an agent that is not in `AGENTS`.
  const others = outputs
    .filter(({ path }) => getFileRoles(path).length === 0 && !files.some((file) => file.path === path))
    .map(({ path, expected = '' }) =>
      createSession(`The reader of ${path}`, [{ path, ...measureLoadedText(expected) }]),
    );
  const sessions = [...listSessions(files), ...others].sort((a, b) => b.tokens - a.tokens);
  return {
    lines: Math.max(0, ...sessions.map(({ lines }) => lines)),
    tokens: sessions[0]?.tokens ?? 0,
    entries: new Set(
      outputs.flatMap(({ fragments }) => fragments.flatMap(({ entry, isCopy }) => (isCopy ? [] : (entry ?? [])))),
    ).size,
    sessions,
    cutoffs: createLazyGetter(() => findCutoffs(snapshot, discoverInstructionFiles(snapshot, store.config))),
  };
}

/** Hand-written text is moved, and nested files are measured, only in a project that sets a size limit. */
export const hasConfiguredBudget = ({ snapshot }: Store): boolean =>
  CONFIG_FILES.some((file) => /^[^#\n]*\bmax_(lines|tokens)["']?\s*:/m.test(snapshot.read(file) ?? ''));

/** Measures the nested main file `path` with its imports, except `rootPaths`, which load in every session already. */
export function measureNestedFile(
  snapshot: Snapshot,
  path: string,
  rootPaths: ReadonlySet<string>,
): Size & { paths: string[] } {
  const files = loadInstructionFiles(snapshot, [path]).filter((file) => !rootPaths.has(file.path));
  const [{ lines, tokens } = { lines: 0, tokens: 0 }] = listSessions(files, () => true);
  return { paths: files.map((file) => file.path), lines, tokens };
}
