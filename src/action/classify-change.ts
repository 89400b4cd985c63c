import { createDiskSnapshot } from '../io/fs/disk-snapshot.js';
import { listChangedPaths } from '../io/git/git.js';
import { createMemoryPathFilter, listMemoryPaths } from '../model/memory-paths.js';
import { resolveRealPath } from '../model/snapshot.js';
import { loadConfig } from '../store/load/config.js';
import { UnreadableFileError } from '../util/errors.js';
import type { ActionRun } from './run.js';

/** `memory`: the store, its config or a file that may be generated. `repository`: any other file. */
export type ChangeScope = 'nothing' | 'repository' | 'memory';

/** Classifies `base..head` by the changed paths alone. */
export function classifyChange({ git }: ActionRun, base: string, head: string): ChangeScope {
  const { touched } = listChangedPaths(git, base, head);
  if (touched.size === 0) return 'nothing';
  // The checkout's config is sufficient, because a changed config is itself a `memory` change.
  const checkout = createDiskSnapshot(git.cwd);
  const { config } = loadConfig(checkout);
  const { files, directories } = listMemoryPaths(config);
  const linkedPaths = [...files, ...directories].flatMap((path) => {
    try {
      const links = checkout.listFilesBelow(path).filter((file) => checkout.readLinkTarget(file) !== undefined);
      return [path, ...links].map((each) => resolveRealPath(checkout, each));
    } catch (error) {
      if (error instanceof UnreadableFileError) return path;
      throw error;
    }
  });
  const isMemory = createMemoryPathFilter(config);
  const isLinked = (path: string) => linkedPaths.some((linkedPath) => `${path}/`.startsWith(`${linkedPath}/`));
  return [...touched].some((path) => isMemory(path) || isLinked(path)) ? 'memory' : 'repository';
}
