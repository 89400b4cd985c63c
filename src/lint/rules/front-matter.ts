import type { Loader } from '../../instructions/files.js';
import {
  findFieldError,
  findYamlError,
  QUOTING_RULES,
  type QuotingRule,
} from '../../instructions/front-matter-syntax.js';
import { isCheckable, isTemplateDirectory } from '../../instructions/plain-file.js';
import { matchesAllFiles, readAlwaysApply, readGlobs, readRuleLoading } from '../../instructions/rule-file.js';
import { countFrontMatterLines, parseFrontMatterFields } from '../../markdown/front-matter.js';
import { CLAUDE_CODE, CODEX } from '../../model/agents.js';
import { createLineRange, type Problem, type TextEdit } from '../../model/finding.js';
import { createScopeMatcher } from '../../model/scope.js';
import type { Snapshot } from '../../model/snapshot.js';
import { isBlank, splitLines, stripBom } from '../../util/text.js';
import type { TextContext } from '../rule.js';

type Defect = Pick<Problem, 'line' | 'message' | 'subject' | 'fix'>;

/** The keys that authors use to scope a rule, whether or not an agent knows them. */
const SCOPE_KEY = /^(paths?|globs?|apply_?to|applies_?to)$/i;
const KNOWN_FIELD = /^(name|description|paths|globs|applyTo|alwaysApply):/;

export default function checkFrontMatter({ plainFiles, snapshot }: TextContext): Problem[] {
  return plainFiles.filter(isCheckable).flatMap(({ path, handWritten, loaders }) => {
    const lines = splitLines(stripBom(handWritten));
    // A file that several agents load through symlinks is reported for the first that cannot use it.
    for (const loader of loaders) {
      if (loader.kind === 'main' || loader.depth > 0 || isTemplateDirectory(loader.directory)) continue;
      const defects = findDefects(lines, loader, snapshot);
      if (defects.length > 0) return defects.map((each) => ({ ...each, file: path, keys: [], range: each.fix?.range }));
    }
    return [];
  });
}

function findDefects(lines: readonly string[], loader: Loader, snapshot: Snapshot): Defect[] {
  const syntaxDefects =
    countFrontMatterLines(lines) > 0 ? findSyntaxDefects(lines, loader) : findDelimiterDefects(lines, loader);
  if (syntaxDefects.length > 0) return syntaxDefects;
  return loader.kind === 'rule' ? findIgnoredKeys(lines, loader, snapshot) : findMissingFields(lines, loader);
}

const isSkill = ({ via }: Loader): boolean => via.endsWith('/SKILL.md');

function findDelimiterDefects(lines: readonly string[], { agent }: Loader): Defect[] {
  const start = lines.findIndex((line) => !isBlank(line) && !/^<!--.*-->\s*$/.test(line));
  if (lines[start]?.trimEnd() !== '---' || !KNOWN_FIELD.test(lines[start + 1] ?? '')) return [];
  const cause =
    start > 0
      ? 'does not start on line 1. Move the lines above it below it'
      : 'is not closed. Add a `---` line after its last field';
  return [
    { line: start + 1, subject: 'delimiter', message: `${agent.name} ignores this front matter, because it ${cause}.` },
  ];
}

function findSyntaxDefects(lines: readonly string[], loader: Loader): Defect[] {
  const shouldQuote = getQuotingRule(loader);
  const error = shouldQuote && findYamlError(lines, shouldQuote);
  if (!error) return [];
  const describe = (cause: string, action: string) =>
    `The front matter is not valid YAML (${cause}), so ${describeEffect(loader)}. ${action}.`;
  const fixes = findQuotingFixes(lines);
  if (fixes.length === 0)
    return [
      { line: error.lineIndex + 1, subject: 'syntax', message: describe(error.message, 'Quote or indent the value') },
    ];
  return fixes.map((fix) => ({
    line: fix.range.line,
    subject: 'syntax',
    message: describe('the value is not properly quoted', 'Quote it'),
    fix,
  }));
}

/** Undefined for Cursor's rules, which are not YAML. Agents read each other's skills, so the strictest one counts. */
function getQuotingRule(loader: Loader): QuotingRule | undefined {
  const { agent, kind } = loader;
  if (kind === 'rule') return agent.rules?.yamlRepair && QUOTING_RULES[agent.rules.yamlRepair];
  // Claude Code documents `argument-hint: [a] [b]`, which is not valid YAML.
  if (isSkill(loader)) return (key) => agent === CLAUDE_CODE && key === 'argument-hint';
  return QUOTING_RULES.any;
}

function describeEffect(loader: Loader): string {
  const { agent, kind, via } = loader;
  if (isSkill(loader)) return 'agents with a strict parser, such as Copilot CLI, skip the skill';
  if (agent !== CLAUDE_CODE) return `${agent.name} may ignore its fields`;
  if (kind === 'rule') return `${agent.name} ignores it and loads the rule in every session`;
  return `${agent.name} ${via.includes('/agents/') ? 'skips the subagent' : 'ignores it'}`;
}

/** Returns an edit for each single-line value that needs quotes, if these edits make the front matter valid. */
function findQuotingFixes(lines: readonly string[]): TextEdit[] {
  const fields = lines.slice(1, countFrontMatterLines(lines) - 1);
  const fixes = fields.flatMap((field, index) => {
    const [, prefix = '', value = ''] = /^([\w-]+: +| *- +)(.*\S)/.exec(field) ?? [];
    const isContinued = !/^([\w-]+:|#| *- |\s*$)/.test(fields[index + 1] ?? '');
    // A ` #` may start a comment, which quotes would make a part of the value.
    if (!value || isContinued || /\s#/.test(value) || !findFieldError([field])) return [];
    const isList = value.startsWith('[') && !prefix.startsWith('argument-hint');
    if (isList) return [];
    const text = /^("[^"]*|'[^']*)$/.test(value) ? value + value.charAt(0) : quoteValue(value);
    fields[index] = prefix + text;
    return createEdit(index + 1, prefix.length, value, text);
  });
  return findFieldError(fields) ? [] : fixes;
}

const quoteValue = (value: string): string => (/["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`);

const createEdit = (lineIndex: number, start: number, oldText: string, text: string): TextEdit => ({
  range: createLineRange(lineIndex + 1, start, oldText.length),
  text,
});

function findIgnoredKeys(lines: readonly string[], { agent, directory }: Loader, snapshot: Snapshot): Defect[] {
  const format = agent.rules;
  if (!format) return [];
  const keys = [...parseFrontMatterFields(lines).keys()];
  const [expectedKey] = format.scopeKeys;
  const { loading } = readRuleLoading(lines, format);
  const alwaysApply = readAlwaysApply(lines);
  const findLineIndex = (key: string) => lines.findIndex((line) => line.startsWith(`${key}:`));
  const report = (key: string, effect: string, fix?: TextEdit): Defect[] => [
    { line: findLineIndex(key) + 1, subject: key, message: `${agent.name} ignores \`${key}\`, so ${effect}.`, fix },
  ];
  if (alwaysApply)
    return loading === 'by-path'
      ? report('alwaysApply', `the rule loads only for \`${expectedKey}\`. Remove one of the two keys`)
      : [];
  if (readGlobs(lines, format.scopeKeys).length > 0) return [];

  const ignoredKey = keys.find((key) => SCOPE_KEY.test(key) && !readGlobs(lines, [key]).every(matchesAllFiles));
  const effect = loading === 'always' ? 'the rule loads in every session' : 'the rule does not load for these files';
  if (ignoredKey === undefined) {
    const isMeantOnRequest = alwaysApply === false && loading === 'always' && !keys.some((key) => SCOPE_KEY.test(key));
    return isMeantOnRequest
      ? report('alwaysApply', `${effect}. Scope it with \`${expectedKey}\`, or make it a skill`)
      : [];
  }
  const lineIndex = findLineIndex(ignoredKey);
  const renamed = lines.with(lineIndex, expectedKey + (lines[lineIndex] ?? '').slice(ignoredKey.length));
  const { globs } = readRuleLoading(renamed, format);
  // Cursor's value syntax differs, and globs that match no file would disable the rule.
  const isCertain =
    format.yamlRepair &&
    !keys.includes(expectedKey) &&
    directory === '' &&
    globs.length > 0 &&
    snapshot.paths().some(createScopeMatcher(globs));
  return report(
    ignoredKey,
    `${effect}. Use \`${expectedKey}\``,
    isCertain ? createEdit(lineIndex, 0, ignoredKey, expectedKey) : undefined,
  );
}

function findMissingFields(lines: readonly string[], loader: Loader): Defect[] {
  const { agent, via } = loader;
  const fields = parseFrontMatterFields(lines);
  // A file without front matter in the subagent directory is documentation.
  const isSubagent =
    agent === CLAUDE_CODE && via.includes('.claude/agents/') && fields.has('name') !== fields.has('description');
  const required = isSubagent ? ['name', 'description'] : agent === CODEX ? ['description'] : [];
  const missing = required.find((key) => !fields.has(key));
  if (missing === undefined) return [];
  const message = `${agent.name} skips this ${isSubagent ? 'subagent' : 'skill'}, because its front matter has no \`${missing}\`. Add that field.`;
  return [{ line: 1, subject: missing, message }];
}
