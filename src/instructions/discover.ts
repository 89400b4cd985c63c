import { AGENTS, getFileRoles, listMainFileNames } from '../model/agents.js';
import { type Config, CONFIG_FILES } from '../model/config.js';
import { getBaseName, getParentDirectory, listAncestorDirectories } from '../model/file-tree.js';
import { createScopeMatcher } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { deduplicate, memoizeByIdentity } from '../util/collections.js';
import { UnreadableFileError } from '../util/errors.js';
import { type InstructionFile, listRootPaths, loadInstructionFiles } from './files.js';
import { readAgentSettings } from './settings.js';

/** Third-party code and test inputs, whose instruction files the team does not maintain. */
const THIRD_PARTY = /(^|\/)(node_modules|vendor|third[_-]party|_*fixtures?_*|test-?data|\.claude\/worktrees)\//i;

/** Returns a filter that rejects excluded paths, third-party paths, and subprojects with their own config. */
export function createCoverageFilter(snapshot: Snapshot, { exclude }: Config): (path: string) => boolean {
  const isExcluded = exclude.length > 0 ? createScopeMatcher(exclude) : () => false;
  const configs = snapshot.paths().filter((path) => path.endsWith('ml') && CONFIG_FILES.includes(getBaseName(path)));
  const projects = new Set(configs.map(getParentDirectory).filter((directory) => directory !== ''));
  return (path) =>
    !THIRD_PARTY.test(path) &&
    !isExcluded(path) &&
    !listAncestorDirectories(path).some((directory) => projects.has(directory));
}

const listInstructionPaths = memoizeByIdentity((snapshot: Snapshot) => {
  const { extraNames } = readAgentSettings(snapshot);
  return snapshot
    .paths()
    .filter((path) => getFileRoles(path, extraNames).length > 0)
    .sort();
});

/** Returns all instruction files of the project, including generated ones, starting with those of the root. */
export function discoverInstructionFiles(snapshot: Snapshot, config: Config): InstructionFile[] {
  const isCovered = createCoverageFilter(snapshot, config);
  const paths = deduplicate([...listRootPaths(snapshot, { withPrompts: true }), ...listInstructionPaths(snapshot)]);
  return loadInstructionFiles(snapshot, paths.filter(isCovered)).filter(({ path }) => isCovered(path));
}

/** Returns the read error of each instruction file that has one. Symlinks are skipped: they may lead to personal files. */
export function findUnreadableFiles(snapshot: Snapshot, config: Config): UnreadableFileError[] {
  const isCovered = createCoverageFilter(snapshot, config);
  return listInstructionPaths(snapshot).flatMap((path) => {
    try {
      if (isCovered(path) && snapshot.readLinkTarget(path) === undefined) snapshot.read(path);
      return [];
    } catch (error) {
      if (error instanceof UnreadableFileError) return error;
      throw error;
    }
  });
}

const MAIN_NAMES = deduplicate([...AGENTS.flatMap(listMainFileNames).map(getBaseName), 'SKILL.md']);

/**
 * Returns the files that agents miss on a case-sensitive file system, such as `claude.md` at the root or a skill's
 * `skill.md`. A deeper file, such as `docs/agents.md`, is ordinary documentation.
 */
export function findMiscasedFiles(snapshot: Snapshot, config: Config): { path: string; expectedPath: string }[] {
  const isCovered = createCoverageFilter(snapshot, config);
  return snapshot.paths().flatMap((path) => {
    if (!/\.md$/i.test(path)) return [];
    const name = getBaseName(path);
    const expectedName = MAIN_NAMES.find((each) => each !== name && each.toLowerCase() === name.toLowerCase());
    if (expectedName === undefined || !isCovered(path) || getFileRoles(path).length > 0) return [];
    const expectedPath = path.slice(0, -name.length) + expectedName;
    if (expectedName === 'SKILL.md' && !/skills\/[^/]+\/[^/]+$/.test(path)) return [];
    return getFileRoles(expectedPath).some(({ directory }) => directory === '') ? [{ path, expectedPath }] : [];
  });
}
