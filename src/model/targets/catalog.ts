import { formatSuggestion } from '../../util/suggest.js';
import { isOffLimits } from '../snapshot.js';
import { CLAUDE_RULE_DIRECTORY, claudeRules } from './claude-rules.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import type { Target } from './target.js';

export const TARGETS = new Map<string, Target>([
  ['claude', { file: 'CLAUDE.md', scopedTopics: CLAUDE_RULE_DIRECTORY }],
  ['claude-rules', claudeRules],
  ['agents', { file: 'AGENTS.md' }],
  ['gemini', { file: 'GEMINI.md' }],
  ['cursor', cursor],
  ['copilot', copilot],
]);

/** A `name` that is not in `TARGETS` is a file path. */
export const resolveTarget = (name: string): Target => TARGETS.get(name) ?? { file: name };

export const isWritable = (path: string): boolean => /\.mdc?$/i.test(path) && !isOffLimits(path);

export const TARGET_RULE =
  'A target must be a Markdown file inside the repository, and not under .git or .github/workflows.';

export function validateTargetName(name: string): string | undefined {
  if (TARGETS.has(name)) return undefined;
  if (/\.md$/i.test(name)) return isWritable(name) ? undefined : TARGET_RULE;
  const names = [...TARGETS.keys()];
  return `Unknown target \`${name}\`.${formatSuggestion(name, names) || ` Use ${names.join(', ')} or a path that ends in .md.`}`;
}
