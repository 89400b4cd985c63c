import { toEditorPatterns, formatFrontMatter, type Target } from './target.js';

export const cursor: Target = {
  file: '.cursor/rules/memprune/always.mdc',
  formatFrontMatter: formatFrontMatter('alwaysApply: true'),
  nestedName: 'AGENTS.md',
  scoped: {
    directory: '.cursor/rules/memprune',
    extension: '.mdc',
    patterns: toEditorPatterns,
    // Not YAML: Cursor takes quotes as part of the pattern, and a list matches nothing.
    formatFrontMatter: (globs) => formatFrontMatter(`globs: ${globs.join(',')}`, 'alwaysApply: false'),
  },
};
