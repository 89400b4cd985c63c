import type { RecentCommits } from '../../analysis/usage/commits.js';
import { isOwnCommit } from './commit-trailers.js';
import { getRootCommitTimes, type LoggedCommit, readLog } from './git-log.js';
import type { Git } from './git.js';

// The merge of a bot's branch has a human author, but contains only the bot's changes.
const BOT_MERGE = /^Merge [^\n]{0,200}\b(memprune|dependabot|renovate)\//;
const BOT_NAME = /\[bot\]$|^(dependabot|renovate( bot)?|github-actions)$/i;

const isByBot = ({ author, message }: LoggedCommit): boolean =>
  BOT_NAME.test(author) || BOT_MERGE.test(message) || isOwnCommit(message);

/** Returns the commits from `since` up to `revision`, or undefined if `revision` does not exist. */
export function readRecentCommits(git: Git, revision: string, since: number): RecentCommits | undefined {
  const head = git.resolveCommit(revision);
  if (!head) return undefined;
  const isShallow = git.isShallow();
  const commits = readLog(git, [`--since=${new Date(since).toISOString()}`, head, '--']).map((commit) => {
    // The oldest commit of a shallow clone appears to add every file.
    const files = isShallow && commit.parents.length === 0 ? [] : commit.files;
    return {
      time: commit.time,
      isByBot: isByBot(commit),
      paths: files.map(({ path }) => path),
      deleted: files.flatMap(({ path, blob }) => (blob ? [] : path)),
      citedKeys: [...commit.message.matchAll(/^Memory:(.*)$/gim)].flatMap(
        ([, keys = '']) => keys.match(/[^\s,`]+/g) ?? [],
      ),
    };
  });
  return { commits, completeSince: isShallow ? Math.max(since, getRootCommitTimes(git, head).newest) : since };
}

export const listUncommittedFiles = (git: Git, directory: string): string[] => [
  ...git.readFields(['ls-files', '-z', '--others', '--', directory]),
  ...git.readFields(['diff', '--name-only', '--relative', '-z', 'HEAD', '--', directory]),
];
