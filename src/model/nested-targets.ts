import type { Config } from './config.js';
import type { Entry } from './entry.js';
import { getParentDirectory } from './file-tree.js';
import { containsScope } from './scope.js';

/** Whether `target` is a subdirectory's file, such as `api/CLAUDE.md`. `.claude/CLAUDE.md` belongs to the root. */
export const isNestedTarget = (target: string): boolean =>
  /\/(CLAUDE|AGENTS|GEMINI)\.md$/.test(target) && !/^\.\w+\/[^/]+$/.test(target);

/** Returns the deepest directory that has a nested target and contains all of `scope`, or '' for the root. */
export function findNestedDirectory({ scope }: Pick<Entry, 'scope'>, { targets }: Pick<Config, 'targets'>): string {
  if (scope.length === 0) return '';
  const containsAllScopes = (directory: string) => scope.every((each) => containsScope(directory, each));
  const directories = targets.filter(isNestedTarget).map(getParentDirectory).filter(containsAllScopes);
  return directories.sort((a, b) => b.length - a.length)[0] ?? '';
}

/** Returns the base directory of the links in `entry`: that of its nested target, or else of the first target. */
export function getLinkBaseDirectory(entry: Pick<Entry, 'scope'>, config: Pick<Config, 'targets'>): string {
  const first = config.targets.find((target) => !isNestedTarget(target)) ?? config.targets[0] ?? '';
  return findNestedDirectory(entry, config) || getParentDirectory(first);
}
