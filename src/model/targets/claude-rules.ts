import { formatFrontMatter, type RuleDirectory, type Target, escapeBrackets } from './target.js';

/**
 * Claude Code matches `paths` like .gitignore, without a trailing `/**`, so `api/**` and `Makefile` match at any
 * depth.
 */
const anchorGlob = (glob: string): string => glob.replace(/^(!?)(?=(?!\*\*)[^/]+(\/\*\*)?$)/, '$1/');

/** Claude Code would read `!gen/**` as `!gen`, which negates the directory but not the files in it. */
const expandNegatedDirectory = (glob: string): string => glob.replace(/^!.*\/\*\*$/, '$&/*');

export const CLAUDE_RULE_DIRECTORY: RuleDirectory = {
  directory: '.claude/rules/memprune',
  extension: '.md',
  patterns: (globs) => globs.map(expandNegatedDirectory).map(anchorGlob).map(escapeBrackets),
  formatFrontMatter: (patterns) =>
    formatFrontMatter('paths:', ...patterns.map((pattern) => `  - ${JSON.stringify(pattern)}`)),
};

export const claudeRules: Target = {
  file: '.claude/rules/memprune/always.md',
  extends: 'claude',
  nestedName: 'CLAUDE.md',
  scoped: CLAUDE_RULE_DIRECTORY,
};
