import { parseRawDiff, RAW_DIFF_OPTIONS } from '../../repository/diff.js';
import type { Git } from './git.js';

export interface LoggedCommit {
  id: string;
  parents: string[];
  time: number;
  author: string;
  message: string;
  /** The changes against the first parent. A deleted file or a submodule has no blob. */
  files: { path: string; blob?: string; isSymlink?: boolean }[];
}

const LOG_OPTIONS = ['--root', '--no-show-signature', '--diff-merges=first-parent', '--format=%H %ct %P%n%aN%n%B'];

/** Reads the commits that the `git log` arguments in `range` select. */
export function readLog(git: Git, range: readonly string[]): LoggedCommit[] {
  return parseRawDiff(git.readFields(['log', ...RAW_DIFF_OPTIONS, ...LOG_OPTIONS, ...range])).map(
    ({ header, changes }) => {
      const [summary = '', author = '', ...message] = header.split('\n');
      const [id = '', seconds, ...parents] = summary.trim().split(' ');
      const files = changes.map(({ path, newBlob, isSymlink }) => ({ path, blob: newBlob, isSymlink }));
      return { id, parents, time: Number(seconds) * 1000, author, message: message.join('\n'), files };
    },
  );
}

/** Returns the times of the parentless ancestors of `commit`. A shallow clone is complete only after `newest`. */
export function getRootCommitTimes(git: Git, commit: string): { newest: number; oldest: number } {
  const times = git
    .readText(['log', '--max-parents=0', '--no-show-signature', '--format=%ct', commit, '--'])
    .split('\n')
    .map((seconds) => Number(seconds) * 1000);
  return { newest: Math.max(...times), oldest: Math.min(...times) };
}
