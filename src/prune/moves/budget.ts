import { applyGeneration, measureFootprint, measureNestedFile } from '../../lint/footprint.js';
import type { Config } from '../../model/config.js';
import type { Size } from '../../model/size.js';
import type { Store } from '../../store/load/store.js';
import { getGeneration } from '../../store/render/generate.js';
import { memoizeByIdentity } from '../../util/collections.js';

export interface Load extends Size {
  entries: number;
}

/** The files that load together and share one budget: an agent's session, or a nested file with its imports. */
export interface LoadGroup extends Load {
  /** The agent's name, or the nested file's path. */
  name: string;
  isNested: boolean;
  paths: string[];
}

export const MEASURES = ['lines', 'tokens', 'entries'] as const;

export const getBudget = ({ max_lines, max_tokens, max_active_entries }: Config): Load => ({
  lines: max_lines,
  tokens: max_tokens,
  entries: max_active_entries,
});

export const fitsBudget = (load: Load, budget: Load, share = 1): boolean =>
  MEASURES.every((measure) => load[measure] <= Math.ceil(budget[measure] * share));

/** Returns the snapshot of `store` with its generated files up to date. */
export const getGeneratedSnapshot = (store: Store) => applyGeneration(store, getGeneration(store));

const countEntries = (store: Store, paths: readonly string[]): number =>
  new Set(
    getGeneration(store)
      .outputs.filter(({ path }) => paths.includes(path))
      .flatMap(({ fragments }) => fragments.flatMap(({ entry, isCopy }) => (isCopy ? [] : (entry ?? [])))),
  ).size;

/** Returns one group for each agent that loads anything at the root, the largest first. */
export const listSessionGroups = memoizeByIdentity((store: Store): LoadGroup[] =>
  measureFootprint(store, getGeneration(store)).sessions.map(({ agent, lines, tokens, files }) => {
    const paths = files.map(({ path }) => path);
    return { name: agent, isNested: false, paths, lines, tokens, entries: countEntries(store, paths) };
  }),
);

export function measureNestedGroup(store: Store, path: string, rootPaths: ReadonlySet<string>): LoadGroup {
  const size = measureNestedFile(getGeneratedSnapshot(store), path, rootPaths);
  return { ...size, name: path, isNested: true, entries: countEntries(store, size.paths) };
}

/** Returns the size of one agent's session in both stores: the session that shrinks most, or else the largest. */
export function compareSessions(before: Store, after: Store): { before: Size; after: Size } {
  const toSize = ({ lines, tokens }: Size = { lines: 0, tokens: 0 }): Size => ({ lines, tokens });
  const [pair] = listSessionGroups(before)
    .map((group) => ({
      before: toSize(group),
      after: toSize(listSessionGroups(after).find(({ name }) => name === group.name)),
    }))
    .sort((a, b) => b.before.tokens - b.after.tokens - (a.before.tokens - a.after.tokens));
  return pair ?? { before: toSize(), after: toSize(listSessionGroups(after)[0]) };
}
