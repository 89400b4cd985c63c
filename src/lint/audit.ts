import { AGENTS, CLAUDE_CODE } from '../model/agents.js';
import { CONFIG_FILES } from '../model/config.js';
import { getParentDirectory } from '../model/file-tree.js';
import type { Snapshot } from '../model/snapshot.js';
import { discoverInstructionFiles } from '../instructions/discover.js';
import {
  readResolvedFile,
  loadInstructionFiles,
  loadWithImports,
  type InstructionFile,
  type Loader,
  listRootPaths,
} from '../instructions/files.js';
import { isWithinLimit, TOO_LONG_MESSAGE } from '../instructions/plain-file.js';
import { findLargestSections, type SectionSize } from '../instructions/section-sizes.js';
import { type Cutoff, type AgentSession, listSessions, loadRootFilesForAllAgents } from '../instructions/sessions.js';
import type { Store } from '../store/load/store.js';
import { groupBy, sumBy } from '../util/collections.js';
import { UnreadableFileError } from '../util/errors.js';

import { RULE_IDS, listRulesByDependency } from './catalog.js';
import { createStoreContext } from './check.js';
import { applyGeneration, getFootprint } from './footprint.js';
import { addInstructionFiles } from './memory.js';
import type { StoreContext } from './rule.js';

/** The whole memory, or one file with its imports and entries. */
export interface AuditSubject {
  context: StoreContext;
  rules: readonly string[];
  files: readonly InstructionFile[];
  /** The file that was named, with symlinks followed. */
  namedFile?: InstructionFile;
}

export function createAuditSubject(store: Store, now: number, path?: string): AuditSubject {
  const context = createStoreContext(store, now);
  const snapshot = applyGeneration(store, context.generation());
  const textRules = listRulesByDependency('text', 'repository');
  if (path === undefined) {
    const files = discoverInstructionFiles(snapshot, store.config);
    // A `memories` directory without entries or a config belongs to the project, and is not checked as a store.
    const isStore = store.entries.length > 0 || CONFIG_FILES.some((file) => readResolvedFile(snapshot, file));
    // Without that directory, `schema` can report only an unreadable main file.
    const plainRules = store.files.size === 0 ? ['schema', ...textRules] : textRules;
    return {
      context: rejectLongFiles(addInstructionFiles(context, files)),
      rules: isStore ? RULE_IDS : plainRules,
      files,
    };
  }
  const files = loadWithImports(snapshot, findLoaders(snapshot, path));
  const outputs = context.generation().outputs.filter((output) => files.some((file) => file.path === output.path));
  return {
    context: rejectLongFiles(addInstructionFiles(context, files, outputs)),
    rules: textRules,
    files,
    namedFile: files[0],
  };
}

/** Throws for a file that is too long, because an audit would have to measure it. `check` only reports it. */
function rejectLongFiles(context: StoreContext): StoreContext {
  const long = context.plainFiles.find((file) => !isWithinLimit(file));
  if (long) throw new UnreadableFileError(long.path, TOO_LONG_MESSAGE);
  return context;
}

/** Returns one loader per agent. A file that no agent loads is treated as a main file of Claude Code. */
function findLoaders(snapshot: Snapshot, path: string): Loader[] {
  const real = readResolvedFile(snapshot, path)?.path;
  const known = loadInstructionFiles(snapshot, [...listRootPaths(snapshot), path]).find((file) => file.path === real);
  if (known)
    return [...groupBy(known.loaders, ({ agent }) => agent).values()].map(([each]) => ({ ...each, via: path }));
  const directory = getParentDirectory(path);
  return [{ agent: CLAUDE_CODE, kind: 'main', directory, loading: 'on-request', scope: [], via: path, depth: 0 }];
}

export interface SizeReport {
  /** The sessions that the budget counts, the largest first. For a named file, only that file and its imports. */
  sessions: AgentSession[];
  /** The sessions of agents that also load other agents' files, where those add anything. Not in the budget. */
  compatibilitySessions: AgentSession[];
  isAlwaysLoaded: boolean;
  /** The size of the files in the largest session. */
  bytes: number;
  sections: SectionSize[];
  cutoffs: Cutoff[];
  /** The number of checked files that load by path or on request. */
  otherFiles: number;
  budget: { lines: number; tokens: number };
}

export function createSizeReport({ context, files, namedFile }: AuditSubject): SizeReport {
  const footprint = getFootprint(context);
  const sessions = namedFile ? listSessions(files, () => true) : footprint.sessions;
  const loaded = new Set(sessions.flatMap((session) => session.files.map(({ path }) => path)));
  const heaviest = files.filter((file) => sessions[0]?.files.some(({ path }) => path === file.path));
  const { max_lines, max_tokens } = context.store.config;
  return {
    sessions,
    compatibilitySessions: namedFile ? [] : listCompatibilitySessions(context, sessions),
    isAlwaysLoaded: !namedFile || namedFile.loaders.some(({ loading }) => loading === 'always'),
    bytes: sumBy(heaviest, ({ text }) => Buffer.byteLength(text)),
    sections: findLargestSections(
      heaviest,
      AGENTS.find(({ name }) => name === sessions[0]?.agent),
    ),
    cutoffs: footprint.cutoffs().filter(({ file }) => !namedFile || file === namedFile.path),
    otherFiles: files.filter(({ path }) => !loaded.has(path)).length,
    budget: { lines: max_lines, tokens: max_tokens },
  };
}

function listCompatibilitySessions(context: StoreContext, budgeted: readonly AgentSession[]): AgentSession[] {
  const files = loadRootFilesForAllAgents(applyGeneration(context.store, context.generation()));
  const getKey = (session: AgentSession) => [session.agent, ...session.files.map(({ path }) => path).sort()].join();
  const budgetedKeys = new Set(budgeted.map(getKey));
  return listSessions(files).filter((session) => !budgetedKeys.has(getKey(session)));
}
