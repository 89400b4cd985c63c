import { stripComments } from '../markdown/comments.js';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import { AGENTS, CODEX, type FileRole, getFileRoles, type Loading } from '../model/agents.js';
import { getBaseName, joinPath, listAncestorDirectories } from '../model/file-tree.js';
import { isNegation, toScopeGlob } from '../model/scope.js';
import { isBelow, type Snapshot } from '../model/snapshot.js';
import { groupBy } from '../util/collections.js';
import { isBlank, splitLines, stripBom } from '../util/text.js';
import { readResolvedFile } from './read.js';
import { readGlobs, readRuleLoading } from './rule-file.js';
import { readAgentSettings } from './settings.js';

/** One way in which an agent loads a file. */
export interface Loader extends FileRole {
  loading: Loading;
  /** The directory or globs for which it loads. Empty for the whole project. */
  scope: readonly string[];
  /** The path that the agent opens first: the file itself, a symlink to it, or a file that imports it. */
  via: string;
  /** The number of imports between `via` and the file. */
  depth: number;
}

/** Returns a loader for each agent that opens one of `paths` by its name. */
export function listLoaders(snapshot: Snapshot, paths: readonly string[], withCompatibility: boolean): Loader[] {
  const { extraNames } = readAgentSettings(snapshot);
  const candidates = paths.flatMap((via) =>
    [...getFileRoles(via, extraNames), ...(withCompatibility ? getCompatibilityRoles(via) : [])].map((role) => ({
      role,
      via,
    })),
  );
  snapshot.preload(candidates.map(({ via }) => via));
  const loaders = candidates.flatMap(({ role, via }) => {
    const text = readForAgent(snapshot, role, via);
    if (text === undefined || isShadowed(snapshot, role, via)) return [];
    return { ...role, ...determineLoading(role, text), via, depth: 0 };
  });
  return removeSkippedCopies(snapshot, loaders);
}

const getCompatibilityRoles = (path: string): FileRole[] =>
  AGENTS.flatMap((agent): FileRole[] => {
    const { mainFiles = [], ruleDirectory } = agent.compatibility ?? {};
    if (mainFiles.includes(path)) return [{ agent, kind: 'main', directory: '' }];
    const isRule = ruleDirectory !== undefined && isBelow(path, ruleDirectory) && path.endsWith('.md');
    return isRule ? [{ agent, kind: 'rule', directory: '' }] : [];
  });

function readForAgent(snapshot: Snapshot, { agent, kind }: FileRole, path: string): string | undefined {
  if (kind !== 'prompt' && readAgentSettings(snapshot).isExcluded(agent, path)) return undefined;
  const text = readResolvedFile(snapshot, path)?.text;
  // A CLAUDE.local.md that git ignores is personal, and must not change the team's results.
  const isPersonal = text !== undefined && getBaseName(path) === 'CLAUDE.local.md' && !snapshot.paths().includes(path);
  return isPersonal ? undefined : text;
}

/** Whether the agent loads another main file instead of `path`, as Claude Code skips AGENTS.md beside a CLAUDE.md. */
function isShadowed(snapshot: Snapshot, role: FileRole, path: string): boolean {
  const { agent, kind, directory } = role;
  if (kind !== 'main') return false;
  const isPath = (name?: string) => path === joinPath(directory, name ?? '');
  if (agent.fallbacks?.some(isPath))
    return listAncestorDirectories(joinPath(directory, getBaseName(path))).some((ancestor) =>
      agent.mainFiles.some((name) => hasInstructions(readForAgent(snapshot, role, joinPath(ancestor, name)))),
    );
  if (agent !== CODEX) return false;
  const names = [agent.override, ...agent.mainFiles, ...(readAgentSettings(snapshot).extraNames.get(agent) ?? [])];
  return !isPath(names.find((name) => name && readResolvedFile(snapshot, joinPath(directory, name))));
}

function hasInstructions(text = ''): boolean {
  const lines = splitLines(stripBom(text));
  return !stripComments(lines.slice(countFrontMatterLines(lines))).every(isBlank);
}

/** Returns when the agent of `role` loads a file with this `text`. */
export function determineLoading(
  { agent, kind, directory }: FileRole,
  text: string,
): Pick<Loader, 'loading' | 'scope'> {
  const lines = kind === 'main' ? [] : splitLines(stripBom(text));
  const { loading, globs } =
    kind === 'rule' && agent.rules
      ? readRuleLoading(lines, agent.rules)
      : ({ loading: kind === 'prompt' ? 'on-request' : 'always', globs: readGlobs(lines, ['paths']) } as const);
  if (directory === '') return { loading, scope: globs };
  const scope = globs.map((glob) => `${isNegation(glob) ? '!' : ''}${directory}/${toScopeGlob(glob)}`);
  return { loading: loading === 'always' ? 'by-path' : loading, scope: scope.length > 0 ? scope : [directory] };
}

/** An agent loads two symlinks to one file once. Some agents also skip files with identical text. */
function removeSkippedCopies(snapshot: Snapshot, loaders: readonly Loader[]): Loader[] {
  const getText = ({ via }: Loader) => readResolvedFile(snapshot, via)?.text;
  const getIdentity = (loader: Loader) => {
    const { agent, kind, directory, via } = loader;
    const isByText = agent.skipsIdentical === 'main' && kind === 'main';
    return [agent.name, kind, directory, isByText ? getText(loader) : readResolvedFile(snapshot, via)?.path].join('\0');
  };
  const rules = loaders.filter(({ kind, loading }) => kind === 'rule' && loading === 'always');
  const equalsRule = (loader: Loader) =>
    loader.agent.skipsIdentical === 'fallback' &&
    loader.agent.fallbacks?.includes(loader.via) &&
    rules.some((rule) => rule.agent === loader.agent && getText(rule) === getText(loader));
  return [...groupBy(loaders, getIdentity).values()].flatMap(([loader]) => (equalsRule(loader) ? [] : loader));
}
