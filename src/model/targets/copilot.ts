import { toEditorPatterns, formatFrontMatter, type Target } from './target.js';

export const copilot: Target = {
  file: '.github/copilot-instructions.md',
  scoped: {
    directory: '.github/instructions/memprune',
    extension: '.instructions.md',
    patterns: toEditorPatterns,
    formatFrontMatter: (globs) => formatFrontMatter(`applyTo: ${JSON.stringify(globs.join(','))}`),
  },
};
