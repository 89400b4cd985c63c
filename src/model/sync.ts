import { memoizeByIdentity } from '../util/collections.js';
import type { Problem } from './finding.js';
import type { FileChange } from './snapshot.js';

/** What a direct edit did to the store. `reverted` is the exception: the generated file gets the store's text back. */
export type SyncEventKind = 'added' | 'updated' | 'moved' | 'archived' | 'restored' | 'repaired' | 'reverted';

export interface SyncEvent {
  kind: SyncEventKind;
  /** The location of the edit in a generated file. */
  file: string;
  line: number;
  key?: string;
  /** The entry file or core file that receives the edited text. */
  entryFile?: string;
  message: string;
}

/** The text of a conflicting edit, which stays in the block while the rest is regenerated. */
export interface PreservedLines {
  lines: string[];
  /** The key of the fragment that `lines` replace, and of the one that they follow. */
  replaces?: string;
  follows?: string;
}

/** By path. `file` means that the whole file stays unchanged. */
export type PreservedText = ReadonlyMap<string, readonly PreservedLines[] | 'file'>;

export interface SyncResult {
  /** To entry files, the config and generated files. */
  changes: FileChange[];
  events: SyncEvent[];
  /** The edits that a person must resolve. */
  conflicts: Problem[];
  preserved: PreservedText;
}

export const isStoreEvent = ({ kind }: SyncEvent): boolean => kind !== 'reverted';

/** The edit in a generated file that `sync` wrote to `entryFile`, which does not have that text on disk yet. */
export const findEditLocation = (
  sync: SyncResult | undefined,
  entryFile: string,
): Pick<SyncEvent, 'file' | 'line'> | undefined => sync && indexEditLocations(sync).get(entryFile);

const indexEditLocations = memoizeByIdentity(
  ({ events }: SyncResult) => new Map(events.map(({ entryFile, file, line }) => [entryFile, { file, line }])),
);
