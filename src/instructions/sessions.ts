import { countFrontMatterLines } from '../markdown/front-matter.js';
import { type Agent, AGENTS } from '../model/agents.js';
import { listAncestorDirectories } from '../model/file-tree.js';
import { measureText, type Size } from '../model/size.js';
import type { Snapshot } from '../model/snapshot.js';
import { groupBy, memoize, memoizeByIdentity, sumBy } from '../util/collections.js';
import { splitLines, stripBom } from '../util/text.js';
import { type InstructionFile, listRootPaths, type Loader, loadInstructionFiles } from './files.js';
import { readAgentSettings } from './settings.js';

/** What one agent loads before the first prompt when it starts at the project's root. */
export interface AgentSession extends Size {
  agent: string;
  /** A file that the agent receives twice is listed twice. */
  files: (Size & { path: string })[];
}

/** Measures `text` without the front matter and the comments that `agent` strips. */
export function measureLoadedText(text: string, agent?: Pick<Agent, 'stripsComments'>): Size {
  const lines = splitLines(stripBom(text));
  return measureText(lines.slice(countFrontMatterLines(lines)).join('\n'), { withComments: !agent?.stripsComments });
}

const getSizeCache = memoizeByIdentity(({ text }: InstructionFile) =>
  memoize((stripsComments?: boolean) => measureLoadedText(text, { stripsComments })),
);

export const createSession = (agent: string, files: AgentSession['files']): AgentSession => ({
  agent,
  files,
  lines: sumBy(files, ({ lines }) => lines),
  tokens: sumBy(files, ({ tokens }) => tokens),
});

const isAlwaysLoaded = ({ loading }: Loader): boolean => loading === 'always';

/** Returns one loader for each copy of `file` that `agent` receives. */
export function listLoadedCopies({ loaders }: InstructionFile, agent: Agent, isLoaded = isAlwaysLoaded): Loader[] {
  const copies = loaders.filter((loader) => loader.agent === agent && isLoaded(loader));
  return agent.imports?.oncePer === 'session' ? copies.slice(0, 1) : copies;
}

/** Returns a session for each agent that loads any of `files`, the largest first. */
export function listSessions(files: readonly InstructionFile[], isLoaded = isAlwaysLoaded): AgentSession[] {
  return AGENTS.flatMap((agent) => {
    const loaded = files.flatMap((file) =>
      listLoadedCopies(file, agent, isLoaded).map(() => ({
        path: file.path,
        ...getSizeCache(file)(agent.stripsComments),
      })),
    );
    return loaded.length > 0 ? [createSession(agent.name, loaded)] : [];
  }).sort((a, b) => b.tokens - a.tokens);
}

/** Returns the root's files with all their loaders, including those of agents that read other agents' files. */
export const loadRootFilesForAllAgents = memoizeByIdentity((snapshot: Snapshot) =>
  loadInstructionFiles(snapshot, listRootPaths(snapshot), { withCompatibility: true }),
);

/** The line at which an agent truncates its instructions. */
export interface Cutoff {
  agent: string;
  maxBytes: number;
  /** The total size of `chain`. */
  bytes: number;
  /** The main files from the root down to `file`. */
  chain: string[];
  file: string;
  line: number;
}

/** Returns a cutoff for each of `files` in which an agent reaches its byte limit. */
export function findCutoffs(snapshot: Snapshot, files: readonly InstructionFile[]): Cutoff[] {
  return AGENTS.flatMap((agent) => {
    const maxBytes = readAgentSettings(snapshot).getMaxBytes(agent);
    if (maxBytes === undefined) return [];
    const mainFiles = files.flatMap(({ path, text, loaders }) =>
      loaders
        .filter((loader) => loader.agent === agent && loader.kind === 'main')
        .map(({ directory, via }) => ({ path, via, directory, content: Buffer.from(text) })),
    );
    const byDirectory = groupBy(mainFiles, ({ directory }) => directory);
    return mainFiles.flatMap(({ path, via, content }): Cutoff[] => {
      const chain = listAncestorDirectories(via).flatMap((directory) => byDirectory.get(directory) ?? []);
      const bytes = sumBy(chain, (each) => each.content.length);
      const remainingBytes = maxBytes - (bytes - content.length);
      if (bytes <= maxBytes || remainingBytes < 0) return [];
      const line = splitLines(content.subarray(0, remainingBytes).toString()).length;
      const paths = chain.map((each) => each.path).reverse();
      return [{ agent: agent.name, maxBytes, bytes, chain: paths, file: path, line }];
    });
  });
}
