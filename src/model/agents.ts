/** How one coding agent finds and loads its instructions. Paths are relative to any directory of the project. */
export interface Agent {
  name: string;
  /** Loaded at session start from the root, and from a subdirectory when the agent works there. */
  mainFiles: readonly string[];
  /** Loaded instead of the main files of its directory. */
  override?: string;
  /** Loaded only if no main file with text exists in their directory or above. */
  fallbacks?: readonly string[];
  rules?: RuleFormat;
  /** The files of other agents that it also loads from the root. They do not count towards the budget. */
  compatibility?: { mainFiles: readonly string[]; ruleDirectory?: string };
  /** Maps the directories of its skills, commands and subagents to the suffix of their files. */
  prompts: Readonly<Record<string, string>>;
  /** Absent if it does not expand `@imports`. */
  imports?: ImportFormat;
  /** It removes HTML comments that are on their own lines. */
  stripsComments?: boolean;
  /** It skips a `main` file that equals another main file, or a `fallback` that equals a rule file. */
  skipsIdentical?: 'main' | 'fallback';
  /** It truncates its main files at this total size, counted from the root down. */
  maxBytes?: number;
}

export type Loading = 'always' | 'by-path' | 'on-request';

/** Files whose front matter determines when they load. */
export interface RuleFormat {
  directory: string;
  extension: string;
  /** The front matter keys that restrict a rule to globs. The first is the documented one. */
  scopeKeys: readonly [string, ...string[]];
  /** How a rule without globs loads. `alwaysApply` is read only if this is `on-request`. */
  unscoped: Loading;
  /** A rule with only these globs loads at session start. */
  universalGlobs: readonly string[];
  /** From invalid YAML the agent recovers `any` value that lacks quotes, or only `globs` on the line of their key. */
  yamlRepair?: 'any' | 'globs';
}

export interface ImportFormat {
  syntax: 'claude' | 'copilot' | 'gemini';
  maxDepth: number;
  /** A file that is imported repeatedly is included once per session, per main file, or per import. */
  oncePer: 'session' | 'file' | 'import';
  isExpandedInRules?: boolean;
  /** A main file whose imports are not expanded. */
  exceptIn?: string;
  /** Imports in a symlinked main file are relative to the link's target instead of the link. */
  isRelativeToTarget?: boolean;
}

export const CLAUDE_CODE: Agent = {
  name: 'Claude Code',
  mainFiles: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
  fallbacks: ['AGENTS.md', '.claude/AGENTS.md'],
  rules: {
    directory: '.claude/rules',
    extension: '.md',
    scopeKeys: ['paths'],
    unscoped: 'always',
    universalGlobs: ['**'],
    yamlRepair: 'any',
  },
  prompts: { '.claude/skills': '/SKILL.md', '.claude/commands': '.md', '.claude/agents': '.md' },
  imports: { syntax: 'claude', maxDepth: 4, oncePer: 'session', isExpandedInRules: true, isRelativeToTarget: true },
  stripsComments: true,
  skipsIdentical: 'fallback',
};

export const CODEX: Agent = {
  name: 'Codex',
  mainFiles: ['AGENTS.md'],
  override: 'AGENTS.override.md',
  prompts: { '.agents/skills': '/SKILL.md', '.codex/skills': '/SKILL.md' },
  maxBytes: 32 * 1024,
};

const CURSOR: Agent = {
  name: 'Cursor',
  mainFiles: ['AGENTS.md', '.cursorrules'],
  rules: {
    directory: '.cursor/rules',
    extension: '.mdc',
    scopeKeys: ['globs'],
    unscoped: 'on-request',
    universalGlobs: ['**', '**/*'],
  },
  compatibility: { mainFiles: ['CLAUDE.md'] },
  prompts: { '.cursor/skills': '/SKILL.md', '.cursor/commands': '.md', '.cursor/agents': '.md' },
};

const COPILOT: Agent = {
  name: 'Copilot',
  mainFiles: ['.github/copilot-instructions.md'],
  rules: {
    directory: '.github/instructions',
    extension: '.instructions.md',
    scopeKeys: ['applyTo', 'paths'],
    unscoped: 'always',
    universalGlobs: ['**', '**/*'],
    yamlRepair: 'globs',
  },
  compatibility: { mainFiles: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'], ruleDirectory: '.claude/rules' },
  prompts: { '.github/skills': '/SKILL.md', '.github/prompts': '.prompt.md', '.github/agents': '.md' },
  imports: { syntax: 'copilot', maxDepth: 8, oncePer: 'file', exceptIn: 'GEMINI.md' },
  skipsIdentical: 'main',
};

export const GEMINI_CLI: Agent = {
  name: 'Gemini CLI',
  mainFiles: ['GEMINI.md'],
  prompts: { '.gemini/skills': '/SKILL.md', '.gemini/agents': '.md' },
  imports: { syntax: 'gemini', maxDepth: 5, oncePer: 'import' },
};

export const AGENTS: readonly Agent[] = [CLAUDE_CODE, CODEX, CURSOR, COPILOT, GEMINI_CLI];

/** Matches text that refers to a specific agent or to its files. */
export const AGENT_NAME = /claude|codex|gemini|copilot|cursor|agents?\b/i;

export const listMainFileNames = ({ mainFiles, override, fallbacks = [] }: Agent): string[] =>
  [...mainFiles, override, ...fallbacks].filter((name) => name !== undefined);

/** What a file is to one agent. A `prompt` is a skill, command or subagent. */
export interface FileRole {
  agent: Agent;
  kind: 'main' | 'rule' | 'prompt';
  /** The directory that the file describes: `api` for `api/CLAUDE.md` and for `api/.claude/rules/db.md`. */
  directory: string;
}

/** Returns the roles that `path` has by its name. `extraNames` are the main file names that agents' settings add. */
export function getFileRoles(path: string, extraNames?: ReadonlyMap<Agent, readonly string[]>): FileRole[] {
  if (!/\.(md|mdc|cursorrules)$/.test(path) && !extraNames?.size) return [];
  const roles = AGENTS.flatMap((agent) => getFileRole(agent, `/${path}`, extraNames?.get(agent)) ?? []);
  // An AGENTS.md inside a skill, or in another tool's `.roo/rules-code/`, is no instruction for a directory.
  return /(^|\/)\.\w+\/(skills|rules-\w+)\//.test(path) ? roles.filter(({ kind }) => kind === 'prompt') : roles;
}

function getFileRole(agent: Agent, path: string, extraNames: readonly string[] = []): FileRole | undefined {
  const createRole = (kind: FileRole['kind'], end: number): FileRole => ({
    agent,
    kind,
    directory: path.slice(1, Math.max(1, end)),
  });
  const findDirectory = (directory: string, suffix: string) =>
    path.endsWith(suffix) ? path.indexOf(`/${directory}/`) : -1;
  const ruleStart = agent.rules ? findDirectory(agent.rules.directory, agent.rules.extension) : -1;
  if (ruleStart >= 0) return createRole('rule', ruleStart);
  for (const [directory, suffix] of Object.entries(agent.prompts)) {
    const promptStart = findDirectory(directory, suffix);
    if (promptStart >= 0) return createRole('prompt', promptStart);
  }
  // The last match is the longest: `.claude/CLAUDE.md` describes the root, not `.claude`.
  const name = [...listMainFileNames(agent), ...extraNames].findLast((each) => path.endsWith(`/${each}`));
  return name === undefined ? undefined : createRole('main', path.length - name.length - 1);
}
