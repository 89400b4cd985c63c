import { type Agent, AGENTS, CLAUDE_CODE } from '../model/agents.js';
import { getBaseName } from '../model/file-tree.js';
import type { Snapshot } from '../model/snapshot.js';
import { readResolvedFile, tryRead } from './read.js';

/** A file in an agent's rule or skill directory that the agent skips because of its name or depth. */
export interface MisplacedFile {
  agent: Agent;
  path: string;
  expectedPath: string;
}

/** Documentation of the directory itself, disabled files, and Cursor's `NAME/RULE.md` form. */
const NOT_A_RULE = /(^|\/)(readme|index|rule|changelog|licen[sc]e)\.|template|example|\/[_.]/i;

export const findMisplacedFiles = (snapshot: Snapshot): MisplacedFile[] =>
  AGENTS.flatMap((agent) =>
    [...findMisnamedRules(snapshot, agent), ...findMisplacedSkills(snapshot, agent)]
      .filter(({ path, expectedPath }) => !NOT_A_RULE.test(path) && !readResolvedFile(snapshot, expectedPath))
      .map((file) => ({ agent, ...file })),
  );

const listMarkdownFiles = (snapshot: Snapshot, directory: string): string[] =>
  (tryRead(() => snapshot.listFilesBelow(directory)) ?? []).filter((path) => /\.mdc?$/.test(path)).sort();

function findMisnamedRules(snapshot: Snapshot, { rules }: Agent) {
  if (!rules) return [];
  return listMarkdownFiles(snapshot, rules.directory)
    .filter((path) => !path.endsWith(rules.extension) && !/\.(prompt|chatmode|agent)\.md$/.test(path))
    .map((path) => ({ path, expectedPath: path.replace(/([.-]instructions?)?\.mdc?$/, rules.extension) }));
}

/** A skill must be `NAME/SKILL.md`. Claude Code, unlike Codex and Copilot, does not search below that depth. */
function findMisplacedSkills(snapshot: Snapshot, agent: Agent) {
  const directories = Object.keys(agent.prompts).filter((directory) => directory.endsWith('/skills'));
  return directories.flatMap((directory) =>
    listMarkdownFiles(snapshot, directory).flatMap((path) => {
      const segments = path.slice(directory.length + 1).split('/');
      const isFlat = segments.length === 1 && getBaseName(path) !== 'SKILL.md';
      const isTooDeep =
        agent === CLAUDE_CODE &&
        segments.length > 2 &&
        segments.at(-1) === 'SKILL.md' &&
        ['SKILL.md', '.claude-plugin/plugin.json'].every(
          (name) => !readResolvedFile(snapshot, `${directory}/${segments[0] ?? ''}/${name}`),
        );
      const name = isFlat ? getBaseName(path).replace(/\.mdc?$/, '') : segments.at(-2);
      return isFlat || isTooDeep ? { path, expectedPath: `${directory}/${name ?? ''}/SKILL.md` } : [];
    }),
  );
}
