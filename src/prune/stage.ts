import type { EntryUsage } from '../analysis/usage/usage.js';
import type { Entry } from '../model/entry.js';
import type { FileChange } from '../model/snapshot.js';
import type { Store } from '../store/load/store.js';
import type { OfferResolver, Box } from './box.js';
import type { FileOutline } from './moves/outline.js';

/** The input of one stage of a prune. */
export interface StageContext {
  /** With the changes of the earlier stages. */
  store: Store;
  /** The store before the prune. */
  original: Store;
  now: number;
  ask: OfferResolver;
  getEntryUse: (entry: Entry) => EntryUsage | undefined;
  /** False for an entry outside `--scope`. Without an entry, it answers for hand-written text. */
  isOffered: (entry?: Entry) => boolean;
  /** Whether git would ignore a file at `path`. */
  isIgnored: (path: string) => boolean;
  /** A file's text in the last commit, where that can differ from the snapshot's. */
  readCommittedText?: (path: string) => string | undefined;
}

export interface StageResult {
  boxes: Box[];
  changes: FileChange[];
  /** The keys of the offers that exceed `max_prune_per_run`. */
  deferred?: string[];
  needsPerson?: string[];
  outlines?: FileOutline[];
}

export type PruneStage = (context: StageContext) => StageResult | Promise<StageResult>;
