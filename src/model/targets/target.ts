import { isNegation } from '../scope.js';

/** A directory of rule files that an agent loads only for matching paths. */
export interface RuleDirectory {
  directory: string;
  extension: string;
  /** Converts `globs` to the agent's pattern syntax. */
  patterns: (globs: readonly string[]) => string[];
  formatFrontMatter: (patterns: readonly string[]) => string;
}

/** The files that one agent reads. */
export interface Target {
  /** The file that is always loaded. */
  file: string;
  /** The front matter of a newly created `file`. */
  formatFrontMatter?: string;
  /** If the named target is enabled too, its always-loaded file replaces `file`. */
  extends?: string;
  /** The file name in a subdirectory, if it differs from that of `file`. */
  nestedName?: string;
  /** The directory for scoped entries. Without it, they stay in `file` with a scope label. */
  scoped?: RuleDirectory;
  /** The directory for scoped on-demand entries, which are also written to their topic file. */
  scopedTopics?: RuleDirectory;
}

export const formatFrontMatter = (...lines: string[]): string => ['---', ...lines, '---', ''].join('\n');

/** Agents read `[` as the start of a character class. `[[]` matches the literal bracket of `app/[id]`. */
export const escapeBrackets = (glob: string): string => glob.replaceAll('[', '[[]');

/**
 * Converts `globs` for Cursor and Copilot, which join patterns with commas and support no negation. Their `src/*` does
 * not match subdirectories, so a recursive pattern is added.
 */
export const toEditorPatterns = (globs: readonly string[]): string[] =>
  globs
    .filter((glob) => !isNegation(glob))
    .flatMap((glob) =>
      /(^|\/)(?!\*\*$)[^/.]*[*?][^/.]*$/.test(glob) && !/\*\*(\/\*)?$/.test(glob) ? [glob, `${glob}/**`] : glob,
    )
    .map((glob) => escapeBrackets(glob).replaceAll(',', '?'));
