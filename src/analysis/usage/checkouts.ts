import { posix } from 'node:path';
import { isBelow } from '../../model/snapshot.js';
import type { AgentAction } from './log-events.js';

/** The locations of a project's working trees on one machine. */
export interface Checkouts {
  /** The top-level directory of the repository and of each linked worktree. */
  topLevelDirectories: readonly string[];
  /** The project's path relative to a top-level directory, or '' if they are the same. */
  prefix: string;
}

/** Lowercases `rawPath` and uses forward slashes, because macOS and Windows accept several spellings of one path. */
export const normalizeLogPath = (rawPath: string): string =>
  rawPath.toLowerCase().replaceAll('\\', '/').replace(/\/$/, '');

export const isAbsolute = (path: string): boolean => /^([a-z]:)?\//.test(path);

const isWithin = (path: string, directory: string): boolean => path === directory || isBelow(path, directory);

/** Returns the project root in the checkout that contains `directory`, or undefined if none does. */
export function findProjectRoot(directory: string, { topLevelDirectories, prefix }: Checkouts): string | undefined {
  const [top] = topLevelDirectories
    .map(normalizeLogPath)
    .filter((each) => isWithin(directory, each))
    .sort((a, b) => b.length - a.length);
  if (top === undefined) return undefined;
  // Claude Code removes its own worktrees after the session, so git no longer lists them.
  const [worktree = ''] = /^\/\.claude\/worktrees\/[^/]+/.exec(directory.slice(top.length)) ?? [];
  return normalizeLogPath(posix.join(top + worktree, normalizeLogPath(prefix)));
}

/** The location of an agent's action relative to the project root. */
export interface ActionLocation {
  /** The working directory, relative to the project root. */
  directory: string;
  /** Lowercases `text` and makes its absolute project paths relative to the root. */
  relativizePaths: (text: string) => string;
}

/** Returns undefined if `action` runs outside the project's directory and does not mention it, as in a monorepo. */
export function resolveActionLocation(
  action: AgentAction,
  session: { start?: string; cwd?: string },
  checkouts: Checkouts,
): ActionLocation | undefined {
  const prefix = normalizeLogPath(checkouts.prefix);
  const start = session.start ?? normalizeLogPath(posix.join(checkouts.topLevelDirectories[0] ?? '', prefix));
  const actionCwd = normalizeLogPath(action.cwd ?? '');
  const cwd = isAbsolute(actionCwd) ? actionCwd : posix.join(session.cwd ?? start, actionCwd);
  // In a log from another machine, the session's start directory is taken as the root.
  const root = findProjectRoot(cwd, checkouts) ?? findProjectRoot(start, checkouts) ?? start;
  const isInside = isWithin(cwd, root);
  if (!isInside && prefix && !normalizeLogPath(action.text).includes(prefix)) return undefined;
  const rootPrefixes = [root, ...(isWithin(root, cwd) ? [root.slice(cwd.length + 1)] : [])].filter(Boolean);
  return {
    directory: isInside ? cwd.slice(root.length + 1) : '',
    relativizePaths: (text) =>
      rootPrefixes.reduce((rest, rootPrefix) => rest.replaceAll(`${rootPrefix}/`, ' '), normalizeLogPath(text)),
  };
}
