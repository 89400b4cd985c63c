import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { type Agent, CLAUDE_CODE, CODEX, GEMINI_CLI } from '../model/agents.js';
import type { Snapshot } from '../model/snapshot.js';
import { memoizeByIdentity } from '../util/collections.js';
import { createGlobMatcher, expandBraces } from '../util/globs.js';
import { stripBom } from '../util/text.js';
import { readResolvedFile } from './read.js';

/** The agents' committed settings that change what they load. A missing or malformed setting has its default. */
export interface AgentSettings {
  /** Gemini CLI loads its extra names in addition to GEMINI.md. Codex uses the first that exists, without AGENTS.md. */
  extraNames: ReadonlyMap<Agent, readonly string[]>;
  getMaxBytes(agent: Agent): number | undefined;
  isExcluded(agent: Agent, path: string): boolean;
}

const SETTINGS_PATHS = ['.claude/settings.json', '.codex/config.toml', '.gemini/settings.json'];

export const readAgentSettings = memoizeByIdentity((snapshot: Snapshot): AgentSettings => {
  snapshot.preload(SETTINGS_PATHS);
  const [claude, codex, gemini] = SETTINGS_PATHS.map((path) => readSettingsFile(snapshot, path));
  const extraNames: [Agent, string[]][] = [
    [CODEX, toStrings(getProperty(codex, 'project_doc_fallback_filenames'))],
    [GEMINI_CLI, toStrings(getProperty(getProperty(gemini, 'context'), 'fileName'))],
  ];
  const maxBytes = getProperty(codex, 'project_doc_max_bytes');
  const excludes = toStrings(getProperty(claude, 'claudeMdExcludes'))
    .flatMap((glob) => expandBraces(glob) ?? [])
    .map(createExcludeMatcher);
  return {
    extraNames: new Map(extraNames.filter(([, names]) => names.length > 0)),
    getMaxBytes: (agent) => (agent === CODEX && typeof maxBytes === 'number' ? maxBytes : agent.maxBytes),
    isExcluded: (agent, path) => agent === CLAUDE_CODE && excludes.some((matches) => matches(path)),
  };
});

function readSettingsFile(snapshot: Snapshot, path: string): unknown {
  const file = readResolvedFile(snapshot, path);
  try {
    return file && (path.endsWith('.toml') ? parseToml(stripBom(file.text)) : parseJsonc(stripBom(file.text)));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

const getProperty = (value: unknown, key: string): unknown => (value as Record<string, unknown> | undefined)?.[key];

const toStrings = (value: unknown): string[] =>
  [value].flat().filter((each): each is string => typeof each === 'string' && each !== '');

/**
 * Claude Code matches absolute file paths, so only a `glob` that starts with `**` works in every checkout. The suffix
 * prevents a match of a parent directory.
 */
function createExcludeMatcher(glob: string): (path: string) => boolean {
  const matches = createGlobMatcher(`${glob}/\0`);
  return (path) => glob.startsWith('**') && matches(`${path}/\0`);
}
