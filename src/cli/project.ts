import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { getCurrentTime } from '../io/clock.js';
import { createDiskSnapshot } from '../io/fs/disk-snapshot.js';
import { Git } from '../io/git/git.js';
import { CONFIG_FILES } from '../model/config.js';
import { isOutsideRoot, type Snapshot } from '../model/snapshot.js';
import { UserError } from '../util/errors.js';

export interface Project {
  root: string;
  snapshot: Snapshot;
  git: Git;
  now: number;
}

const ROOT_MARKERS = [...CONFIG_FILES, '.git'];

/** Returns `start` if it has a store, or else its nearest ancestor with a config file or a git repository. */
function findProjectRoot(start: string): string {
  if (existsSync(join(start, 'memories'))) return start;
  for (let directory = start; ; directory = dirname(directory)) {
    if (ROOT_MARKERS.some((name) => existsSync(join(directory, name)))) return directory;
    if (directory === dirname(directory)) return start;
  }
}

export function openProject(start = process.cwd()): Project {
  const root = findProjectRoot(start);
  return { root, snapshot: createDiskSnapshot(root), git: new Git(root), now: getCurrentTime() };
}

/** Converts a command-line path to a path relative to the project root. */
export function toProjectPath({ root }: Project, input: string): string {
  const path = relative(root, resolve(input)).replaceAll('\\', '/');
  if (isOutsideRoot(path)) throw new UserError(`${input} is outside the project at ${root}.`);
  return path;
}
