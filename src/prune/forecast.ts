import { CONFIG_FILE, CONFIG_FILES, INITIAL_BUDGET } from '../model/config.js';
import { createIgnoreMatcher } from '../model/git-ignore.js';
import type { Size } from '../model/size.js';
import { overlayChanges } from '../model/snapshot.js';
import { loadStore, type Store } from '../store/load/store.js';
import { listSessionGroups } from './moves/budget.js';
import { type FileOutline, createOutlines } from './moves/outline.js';
import { planMoves, applyTopics } from './moves/plan.js';

export interface PruneForecast {
  /** What the largest session would load. */
  after: Size;
  /** Whether it assumes the budget that `init` writes, because the project has no config. */
  needsInit: boolean;
  outlines: FileOutline[];
}

/** Returns the result of one prune's moves, or undefined if it would move nothing. */
export function forecastPrune(current: Store, now: number): PruneForecast | undefined {
  const { snapshot } = current;
  const needsInit = CONFIG_FILES.every((file) => snapshot.read(file) === undefined);
  const store = needsInit
    ? loadStore(overlayChanges(snapshot, [{ path: CONFIG_FILE, text: JSON.stringify(INITIAL_BUDGET) }]), current)
    : current;
  if (store.problems.length > 0) return undefined;
  const isIgnored = createIgnoreMatcher((path) => snapshot.read(path));
  const { documents, topics } = planMoves({
    store,
    now,
    isIgnored,
    isOffered: () => true,
    getEntryUse: () => undefined,
  });
  if (topics.length === 0) return undefined;
  const after = applyTopics(store, documents, topics);
  const [{ lines, tokens } = { lines: 0, tokens: 0 }] = listSessionGroups(after);
  return { after: { lines, tokens }, needsInit, outlines: createOutlines(store, after, topics) };
}
