import { AGENTS, type ImportFormat, listMainFileNames } from '../model/agents.js';
import { getParentDirectory } from '../model/file-tree.js';
import type { Snapshot } from '../model/snapshot.js';
import { deduplicate, memoize, memoizeByIdentity } from '../util/collections.js';
import { LIMITS } from '../util/limits.js';
import { findImports, resolveImportPath } from './imports.js';
import { determineLoading, listLoaders, type Loader } from './loaders.js';
import { readResolvedFile, type ResolvedFile, tryRead } from './read.js';
import { readAgentSettings } from './settings.js';

export { readResolvedFile, tryRead, type Loader };

/** A file that an agent loads as instructions. */
export interface InstructionFile extends ResolvedFile {
  loaders: [Loader, ...Loader[]];
}

/** Lists the paths at which the root's instruction files may be, without listing the whole repository. */
export function listRootPaths(snapshot: Snapshot, { withPrompts = false } = {}): string[] {
  const directories = AGENTS.flatMap(({ rules, prompts }) => [
    ...(rules ? [rules.directory] : []),
    ...(withPrompts ? Object.keys(prompts) : []),
  ]);
  const paths = directories
    .flatMap((directory) => tryRead(() => snapshot.listFilesBelow(directory).toSorted()) ?? [])
    // A symlinked skill directory is listed as one file.
    .map((path) => (/^[^/]+\/skills\/[^/.]+$/.test(path) ? `${path}/SKILL.md` : path));
  const extraNames = [...readAgentSettings(snapshot).extraNames.values()].flat();
  return deduplicate([...AGENTS.flatMap(listMainFileNames), ...extraNames, ...paths]);
}

/**
 * Returns those of `paths` that an agent loads and the files that they import, in load order. `withCompatibility` adds
 * the loaders of agents that read other agents' files.
 */
export const loadInstructionFiles = (
  snapshot: Snapshot,
  paths: readonly string[],
  { withCompatibility = false } = {},
): InstructionFile[] => loadWithImports(snapshot, listLoaders(snapshot, paths, withCompatibility));

/** Returns the import format that applies to the files of `loader`, or undefined if their imports are not expanded. */
export function getImportFormat({ agent: { imports }, kind, via }: Loader): ImportFormat | undefined {
  const isExpanded = kind === 'main' ? via !== imports?.exceptIn : kind === 'rule' && imports?.isExpandedInRules;
  return isExpanded ? imports : undefined;
}

const getImportParser = memoizeByIdentity(({ text }: ResolvedFile) =>
  memoize((syntax: ImportFormat['syntax']) =>
    text.length > LIMITS.checkedCharacters ? [] : findImports(text, syntax),
  ),
);

/** Returns the file that each of `loaders` opens, and the files that it imports. */
export function loadWithImports(snapshot: Snapshot, loaders: readonly Loader[]): InstructionFile[] {
  const settings = readAgentSettings(snapshot);
  const files = new Map<string, InstructionFile>();
  for (const start of loaders) {
    const format = getImportFormat(start);
    const visited = new Set<string>();
    // Breadth first, so that each file is visited at its lowest depth.
    const queue = [{ path: start.via, importers: [] as string[] }];
    for (const { path, importers } of queue) {
      const file = readResolvedFile(snapshot, path);
      if (!file || importers.includes(file.path)) continue;
      const isRepeated = visited.has(file.path);
      if (isRepeated && format?.oncePer !== 'import') continue;
      visited.add(file.path);
      // A file that a rule imports does not inherit the rule's scope: only its own front matter restricts it.
      const loading = importers.length > 0 && start.kind === 'rule' && determineLoading(start, file.text);
      const loader = { ...start, ...loading, depth: start.depth + importers.length };
      if (!files.get(file.path)?.loaders.push(loader)) files.set(file.path, { ...file, loaders: [loader] });
      if (!format || isRepeated || loader.depth >= format.maxDepth) continue;
      const directory = getParentDirectory(format.isRelativeToTarget ? file.path : path);
      for (const { text } of getImportParser(file)(format.syntax)) {
        const imported = resolveImportPath(directory, text);
        if (imported !== undefined && !settings.isExcluded(start.agent, imported))
          queue.push({ path: imported, importers: [...importers, file.path] });
      }
    }
  }
  return [...files.values()];
}
