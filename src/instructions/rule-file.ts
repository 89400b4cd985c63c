import { parseFrontMatterFields, countFrontMatterLines } from '../markdown/front-matter.js';
import type { Loading, RuleFormat } from '../model/agents.js';
import { splitAtCommas } from '../util/globs.js';
import { findYamlError, QUOTING_RULES } from './front-matter-syntax.js';

/** A file of an agent's rule directory, such as `.cursor/rules/api.mdc`. */
export interface RuleFile {
  globs: string[];
  description?: string;
  body: string[];
  /** Undefined if the front matter has no key for it. */
  loading?: Loading;
}

const unquote = (text: string): string => text.trim().replace(/^["']|["']$/g, '');

/** `"a/**, b/**"`, `[a/**, "b/**"]` and `a/**, b/** # why` give the same two globs. */
const splitGlobs = (value: string): string[] =>
  splitAtCommas(
    value
      .replace(/\s#.*/, '')
      .trim()
      .replace(/^\[(.*)\]$/, '$1'),
  )
    .map(unquote)
    .filter((glob) => glob !== '');

/** Reads the keys of all agents, as the author meant them. `readRuleLoading` tells what one agent does. */
export function readRuleFile(lines: readonly string[]): RuleFile {
  const fields = parseFrontMatterFields(lines);
  const globs = readGlobs(lines, ['paths', 'globs', 'applyTo']);
  const description = unquote((fields.get('description') ?? []).join(' ').replace(/^\s*[>|]-?/, '')) || undefined;
  const rule = { description, body: lines.slice(countFrontMatterLines(lines)) };
  const alwaysApply = readAlwaysApply(lines);
  if (alwaysApply || globs.some(matchesAllFiles)) return { ...rule, globs: [], loading: 'always' };
  if (globs.length > 0) return { ...rule, globs, loading: 'by-path' };
  return { ...rule, globs, loading: alwaysApply === undefined ? undefined : 'on-request' };
}

/** Returns when an agent with the rule `format` loads the file with these `lines`. */
export function readRuleLoading(lines: readonly string[], format: RuleFormat): { loading: Loading; globs: string[] } {
  const { scopeKeys, unscoped, universalGlobs, yamlRepair } = format;
  const globs = readGlobs(lines, scopeKeys);
  const isAlwaysApplied = unscoped === 'on-request' && readAlwaysApply(lines);
  if (isAlwaysApplied || (globs.length > 0 && globs.every((glob) => universalGlobs.includes(glob))))
    return { loading: 'always', globs: [] };
  const isRecovered =
    yamlRepair === 'globs' && scopeKeys.some((key) => parseFrontMatterFields(lines).get(key)?.[0]?.trim());
  const isIgnored =
    globs.length === 0 || (yamlRepair && !isRecovered && findYamlError(lines, QUOTING_RULES[yamlRepair]));
  return isIgnored ? { loading: unscoped, globs: [] } : { loading: 'by-path', globs };
}

export function readGlobs(lines: readonly string[], keys: readonly string[]): string[] {
  const fields = parseFrontMatterFields(lines);
  return keys.flatMap((key) => fields.get(key) ?? []).flatMap(splitGlobs);
}

/** Undefined if the front matter has no `alwaysApply` key. */
export function readAlwaysApply(lines: readonly string[]): boolean | undefined {
  const value = parseFrontMatterFields(lines).get('alwaysApply')?.[0];
  return value === undefined ? undefined : /^\s*true\b/i.test(value);
}

export const matchesAllFiles = (glob: string): boolean => /^\*\*(\/\*)?$/.test(glob);
