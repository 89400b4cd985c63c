import { readRuleFile } from '../../instructions/rule-file.js';
import { parseFrontMatterFields } from '../../markdown/front-matter.js';
import { AGENTS, getFileRoles } from '../../model/agents.js';
import type { EntryFields } from '../../model/entry.js';
import { joinPath, getBaseName } from '../../model/file-tree.js';
import { isNegation, toScopeGlob } from '../../model/scope.js';
import type { Snapshot } from '../../model/snapshot.js';
import { TARGETS } from '../../model/targets/catalog.js';
import { splitLines, stripBom } from '../../util/text.js';

/** The directories of rule files that agents read at the root. */
export const RULE_DIRECTORIES = [...AGENTS.flatMap(({ rules }) => rules?.directory ?? []), '.clinerules'];

export const listRuleFiles = (snapshot: Snapshot, directory: string): string[] =>
  snapshot
    .listFilesBelow(directory)
    .filter((path) => /\.mdc?$/.test(path) && !path.includes('/memprune/'))
    .sort();

/** A rule file's text, and its front matter as entry fields. */
export interface RuleSource {
  body: string[];
  fields: Pick<EntryFields, 'scope' | 'why' | 'load' | 'when'>;
  /** The target that writes for its agent, if there is one. */
  target?: string;
  /** A front-matter field whose condition no entry field can express. */
  lostCondition?: string;
}

const GLOB_FIELDS = ['paths', 'globs', 'applyTo'];
const OTHER_CONDITIONS = ['excludeAgent', 'trigger', 'inclusion'];

/** Returns undefined unless the path or the front matter identifies a rule file. */
export function parseRuleSource(snapshot: Snapshot, path: string, text: string): RuleSource | undefined {
  const lines = splitLines(stripBom(text));
  const stated = parseFrontMatterFields(lines);
  const role = getFileRoles(path).find(({ kind }) => kind === 'rule');
  const agent =
    role?.agent ?? AGENTS.find(({ rules }) => rules?.extension !== '.md' && path.endsWith(rules?.extension ?? '/'));
  const hasConditions = [...GLOB_FIELDS, ...OTHER_CONDITIONS].some((name) => stated.has(name));
  if (!agent && !hasConditions && !path.startsWith('.clinerules/')) return undefined;

  const { globs, description, body, loading = agent?.rules?.unscoped ?? 'always' } = readRuleFile(lines);
  const target = [...TARGETS].find(
    ([, { scoped }]) => scoped?.directory === `${agent?.rules?.directory ?? ''}/memprune`,
  )?.[0];
  const directory = role?.directory ?? '';
  const scopes = globs.map((glob) => convertGlobToScope(glob, directory, target, snapshot));
  const scope = scopes.length > 0 ? scopes : directory ? [`${directory}/`] : undefined;
  const isOnRequest = loading === 'on-request' && target !== 'claude-rules';
  return {
    body,
    target,
    fields: isOnRequest
      ? { scope, load: 'on-demand', when: description ?? getBaseName(path).replace(/\..*/, '') }
      : { scope, why: description },
    lostCondition: OTHER_CONDITIONS.find((name) => stated.has(name)),
  };
}

/** Converts `glob` to the scope that matches the same files as it does for the agent of `target`. */
function convertGlobToScope(glob: string, directory: string, target: string | undefined, snapshot: Snapshot): string {
  if (isNegation(glob)) return `!${convertGlobToScope(glob.slice(1), directory, target, snapshot)}`;
  // To Copilot `*.py` is the top directory only.
  const isTopOnly = target === 'copilot' && !glob.includes('/');
  if (directory) return joinPath(directory, isTopOnly ? glob : toScopeGlob(glob));
  // To Claude Code `api/**` is any directory of that name.
  const name = target === 'claude-rules' ? /^([^/*]+)(\/\*\*)?$/.exec(glob)?.[1] : undefined;
  const isDeeperToo = name !== undefined && snapshot.paths().some((path) => `${path}/`.includes(`/${name}/`));
  return isTopOnly ? `/${glob}` : isDeeperToo ? `**/${glob}` : glob;
}
