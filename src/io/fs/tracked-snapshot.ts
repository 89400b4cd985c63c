import { statSync } from 'node:fs';
import type { Snapshot } from '../../model/snapshot.js';

export interface TrackedSnapshot {
  snapshot: Snapshot;
  /** Whether anything that was read through `snapshot` differs in `current`, a newer snapshot of the same root. */
  hasChanged: (current: Snapshot) => boolean;
}

/**
 * Records which files and listings are read from the working tree at `root`, so that a result can be cached until one
 * of them changes. In the list of all files, only the paths that pass `isRelevant` count.
 */
export function trackReads(root: string, base: Snapshot, isRelevant: (path: string) => boolean): TrackedSnapshot {
  const probes = new Map<string, (current: Snapshot) => boolean>();
  // The state is recorded before the read, so a write during the read counts as a change.
  const track = (key: string, getState: (snapshot: Snapshot) => string) => {
    if (probes.has(key)) return;
    const state = getState(base);
    probes.set(key, (current) => getState(current) !== state);
  };
  const trackFile = (path: string) => track(`file ${path}`, () => readFileState(`${root}/${path}`));
  const snapshot: Snapshot = {
    ...base,
    paths() {
      track('paths', (each) => each.paths().filter(isRelevant).join('\0'));
      return base.paths();
    },
    listFilesBelow(directory) {
      track(`directory ${directory}`, (each) => each.listFilesBelow(directory).join('\0'));
      return base.listFilesBelow(directory);
    },
    read(path) {
      trackFile(path);
      return base.read(path);
    },
    readLinkTarget(path) {
      trackFile(path);
      return base.readLinkTarget(path);
    },
  };
  return { snapshot, hasChanged: (current) => probes.values().some((hasChanged) => hasChanged(current)) };
}

/** Symlinks are followed, so a new target changes the inode. A directory's times are omitted: any new file changes them. */
function readFileState(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : String(stats?.ino);
  } catch {
    return 'unreadable';
  }
}
