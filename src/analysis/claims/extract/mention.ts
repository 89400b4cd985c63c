import type { TaskRunner } from '../../../repository/manifests/task-files.js';
import type { LineSpan } from '../text/lines.js';

/** Text that has the form of a path. Only the repository shows whether it is one. */
export interface PathMention {
  /**
   * 'code' is a code span and 'word' is plain prose. In a command, an 'input' must exist, an 'output' need not, and
   * an 'argument' may be either.
   */
  form: 'code' | 'word' | 'input' | 'output' | 'argument';
  span: LineSpan;
  /** The target of the preceding `cd` commands. */
  workingDirectory?: string;
}

export interface LinkMention {
  form: 'link' | 'import';
  /** The destination as written, or the import with its "@". */
  span: LineSpan;
  /** The destination without backslash escapes. */
  target: string;
  /** The label of an inline link, without emphasis or backticks. */
  label?: LineSpan;
}

export interface TaskInvocation {
  runner: TaskRunner;
  name: string;
  /** `pnpm build` runs a script if one exists, and otherwise an installed program. */
  mayBeProgram?: boolean;
  /** The directory or package that an option such as `-C` or `--filter` selects. */
  selector?: string;
}

export interface TaskMention extends TaskInvocation {
  form: 'task';
  /** The task's name. */
  span: LineSpan;
  /** The command up to that name. */
  command: string;
  workingDirectory?: string;
}

/** A line of a directory tree. */
export interface TreeNode {
  span: LineSpan;
  children: TreeNode[];
}

export interface TreeMention {
  form: 'tree';
  roots: TreeNode[];
}

export type Mention = PathMention | LinkMention | TaskMention | TreeMention;

/** No path or command is longer. The limit also bounds the time of every pattern that reads one. */
export const MAX_MENTION_LENGTH = 300;
