import type { Severity } from '../model/finding.js';
import type { Rule } from './rule.js';

/**
 * The input that a rule's findings depend on, which decides when a review runs it:
 * the entries and the config, the text of any instruction, or that text and the rest of the repository.
 */
export type RuleDependency = 'store' | 'text' | 'repository';

export interface RuleInfo {
  severity: Severity;
  dependsOn: RuleDependency;
  /** What the rule finds. `audit` prints it as a heading. */
  summary: string;
  /** Replaces `summary` in SARIF and in docs/rules.md. */
  details?: string;
  fixHint: string;
  /** Imports the rule when it runs, so `build` loads no heavy rule. Absent for a rule that runs on a diff. */
  load?: () => Promise<{ default: Rule }>;
}

const CATALOG = {
  schema: {
    severity: 'error',
    dependsOn: 'store',
    summary: 'An invalid file or field',
    details: 'An invalid file, field or marker, an unclosed code fence, or a `supersedes` that names no entry',
    fixHint: 'Follow the message. This rule is always an error.',
    load: () => import('./rules/schema.js'),
  },
  'duplicate-key': {
    severity: 'error',
    dependsOn: 'store',
    summary: 'Two active entries with the same key',
    fixHint: 'Rename or archive one.',
    load: () => import('./rules/duplicate-key.js'),
  },
  'priority-conflict': {
    severity: 'error',
    dependsOn: 'store',
    summary: 'Priorities and supersession disagree',
    details:
      'One key with two priorities, a cycle of `supersedes`, or a superseded entry that has the higher priority or `never_prune`',
    fixHint: 'Change a priority or the `supersedes`.',
    load: () => import('./rules/priority-conflict.js'),
  },
  secret: {
    severity: 'error',
    dependsOn: 'text',
    summary: 'A credential',
    details: "A credential, by secretlint's recommended patterns. Placeholders and passwords for `localhost` pass",
    fixHint: 'Revoke it, and name its variable instead.',
    load: () => import('./rules/secret.js'),
  },
  'hidden-text': {
    severity: 'error',
    dependsOn: 'text',
    summary: 'Characters that a reviewer cannot see',
    details: 'Bidi, tag, zero-width and control characters, which a model reads and a reviewer cannot see',
    fixHint: 'Retype the line.',
    load: () => import('./rules/hidden-text.js'),
  },
  'conflict-markers': {
    severity: 'error',
    dependsOn: 'text',
    summary: 'A merge conflict outside a code block',
    fixHint: 'Resolve it.',
    load: () => import('./rules/conflict-markers.js'),
  },
  unreadable: {
    severity: 'error',
    dependsOn: 'repository',
    summary: 'An instruction file that is not UTF-8, or is too long to check',
    fixHint: 'Save it as UTF-8, shorten it or exclude it.',
    load: () => import('./rules/unreadable.js'),
  },
  'hand-edit': {
    severity: 'error',
    dependsOn: 'store',
    summary: 'An edit of generated text that cannot be synced to the entries',
    fixHint: 'Follow the message.',
    load: () => import('./rules/hand-edit.js'),
  },
  outdated: {
    severity: 'warning',
    dependsOn: 'store',
    summary: 'An outdated generated file',
    details:
      'A generated file that differs from its entries, that git ignores, or that is no longer a target. Also a topic file that nothing links to',
    fixHint: 'Run `memprune build`.',
    load: () => import('./rules/outdated.js'),
  },
  contradiction: {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Two statements that cannot both be obeyed',
    fixHint: 'Change one, give them different scopes, or use `supersedes`.',
    load: () => import('./rules/contradiction.js'),
  },
  'stale-reference': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: 'A path or command that does not exist',
    details: 'A path, glob, link, anchor, import, scope or command that does not exist',
    fixHint: 'Apply the fix, or correct or remove the line.',
    load: () => import('./rules/stale-reference.js'),
  },
  'stale-name': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: 'A name that was removed from the code',
    details: 'A symbol, variable, flag or dependency that was removed from the code',
    fixHint: 'Apply the fix, or correct or remove the line.',
    load: () => import('./rules/stale-name.js'),
  },
  'stale-value': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: 'A version, value, count or list that has changed',
    fixHint: 'Apply the fix, or correct the line.',
    load: () => import('./rules/stale-value.js'),
  },
  'broken-import': {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'An `@import` that does not load',
    details:
      'An `@import` of an existing file that the agent does not expand, or an `@word` that Gemini CLI replaces with an error',
    fixHint: 'Apply the fix, or follow the message.',
    load: () => import('./rules/broken-import.js'),
  },
  'unloaded-file': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: 'An instruction file that its agent never loads',
    fixHint: 'Apply the fix, or import or rename the file.',
    load: () => import('./rules/unloaded-file.js'),
  },
  'front-matter': {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Front matter that the agent cannot parse, or a key that it ignores',
    fixHint: 'Apply the fix, or follow the message.',
    load: () => import('./rules/front-matter.js'),
  },
  'duplicate-load': {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Text that one agent loads twice',
    fixHint: 'Keep one copy, or use a symlink.',
    load: () => import('./rules/duplicate-load.js'),
  },
  'file-name': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: 'A file name in the wrong case',
    details: 'A name such as `claude.md`, which agents miss on a case-sensitive file system',
    fixHint: 'Rename the file.',
    load: () => import('./rules/file-name.js'),
  },
  'near-duplicate': {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Statements that say the same',
    fixHint: 'Keep one.',
    load: () => import('./rules/near-duplicate.js'),
  },
  'drifted-copy': {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Copies that differ',
    details:
      'Main files for two agents that share 70% of their lines, and differ in lines that name no agent. Also a rule below a pointer that differs from its copy in the topic',
    fixHint: 'Make them equal, or link or import one from the other.',
    load: () => import('./rules/drifted-copy.js'),
  },
  expired: {
    severity: 'warning',
    dependsOn: 'store',
    summary: 'An expired entry that is not archived',
    fixHint: 'Run `memprune prune`.',
    load: () => import('./rules/expired.js'),
  },
  budget: {
    severity: 'warning',
    dependsOn: 'text',
    summary: 'Too much is loaded in every session',
    details:
      'Too many lines, tokens or entries in every session. A review reports it only if the change adds to the excess',
    fixHint: 'Run `memprune prune`, or raise the limit.',
    load: () => import('./rules/budget.js'),
  },
  'priority-inflation': {
    severity: 'warning',
    dependsOn: 'store',
    summary: 'Protection of more than half of ten or more entries',
    fixHint: 'Protect only the red lines.',
    load: () => import('./rules/priority-inflation.js'),
  },
  'extends-outdated': {
    severity: 'warning',
    dependsOn: 'store',
    summary: 'Vendored entries that do not match `extends`',
    fixHint: 'Run `memprune update`.',
    load: () => import('./rules/extends-outdated.js'),
  },
  'rule-violation': {
    severity: 'warning',
    dependsOn: 'repository',
    summary: "An added line that matches an entry's `reject` pattern",
    fixHint: 'Change the line, or narrow the pattern.',
  },
} satisfies Record<string, RuleInfo>;

export type RuleId = keyof typeof CATALOG;

export const RULES: Record<RuleId, RuleInfo> = CATALOG;

export const RULE_IDS = Object.keys(RULES) as RuleId[];

export const listRulesByDependency = (...dependencies: RuleDependency[]): RuleId[] =>
  RULE_IDS.filter((id) => dependencies.includes(RULES[id].dependsOn));
