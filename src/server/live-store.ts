import { statSync } from 'node:fs';
import { type ServableMemory, listTokenizerPaths } from '../inject/memory.js';
import { getCurrentTime } from '../io/clock.js';
import { describeFailure } from '../io/failure.js';
import type { StoreLocation } from '../io/fs/store-location.js';
import { CONFIG_FILES } from '../model/config.js';
import type { Snapshot } from '../model/snapshot.js';
import { loadConfig } from '../store/load/config.js';
import { isEntryFile } from '../store/load/store.js';
import { getErrorMessage } from '../util/errors.js';

export interface StoreSource {
  locate: () => StoreLocation;
  /** Throws if the store has errors or no entries. */
  load: (snapshot: Snapshot, previous?: ServableMemory) => Promise<ServableMemory>;
  log: (text: string) => void;
}

/** Holds the last valid version of a store on disk. Polls, because file events miss mounts and replaced symlinks. */
export class LiveStore {
  private readonly source: StoreSource;
  private signature: string;
  public memory: ServableMemory;

  loadedAt = getCurrentTime();
  /** True while the store on disk is invalid, so `memory` is an older version. */
  isDegraded = false;

  private constructor(source: StoreSource, signature: string, memory: ServableMemory) {
    this.source = source;
    this.signature = signature;
    this.memory = memory;
  }

  static async open(source: StoreSource): Promise<LiveStore> {
    const signature = computeSignature(source);
    return new LiveStore(source, signature, await source.load(source.locate().snapshot));
  }

  async refresh(): Promise<void> {
    const { source } = this;
    const signature = computeSignature(source);
    if (signature === this.signature) return;
    let result: ServableMemory | string;
    try {
      result = await source.load(source.locate().snapshot, this.memory);
    } catch (error) {
      result = describeFailure(error);
    }
    // Files changed during the load, as in a checkout. Discard the result; the next poll loads again.
    if (computeSignature(source) !== signature) return;
    this.signature = signature;
    this.isDegraded = typeof result === 'string';
    if (typeof result === 'string') source.log(`${result}\nStill serving the last good store.`);
    else {
      [this.memory, this.loadedAt] = [result, getCurrentTime()];
      source.log('Reloaded the store.');
    }
  }
}

/** Returns a string that changes whenever a file of the store changes. */
function computeSignature({ locate }: StoreSource): string {
  try {
    const { root, snapshot, file } = locate();
    const { config } = loadConfig(snapshot);
    const paths = [
      ...CONFIG_FILES,
      config.core_file,
      ...listTokenizerPaths(Object.values(config.models)),
      // Archived entries are not served, but an invalid one makes the store invalid.
      ...[config.memories_dir, config.archive_dir]
        .flatMap((directory) => snapshot.listFilesBelow(directory))
        .filter((path) => isEntryFile(path, config)),
    ];
    return [...paths.map((path) => `${root}/${path}`), ...(file ? [file] : [])].map(getFileSignature).join('\n');
  } catch (error) {
    // `load` throws the same error and reports it.
    return getErrorMessage(error);
  }
}

function getFileSignature(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}
