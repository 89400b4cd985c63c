import type { BranchState } from '../../prune/pull-transition.js';
import { isOwnCommit, PLAN_TRAILER, readTrailer, TREE_TRAILER } from './commit-trailers.js';
import type { Git } from './git.js';
import type { Remote } from './remote.js';

/**
 * Returns who owns the branch at `tip`. The bot does if it ends in the bot's commit, below any number of clean merges
 * from `base`. That commit's last parent is its base: where force pushes are refused, the first is the previous tip.
 */
export function inspectBotBranch(git: Git, remote: Remote, tip: string, base: string): BranchState {
  remote.fetch(tip);
  for (let id = tip; ;) {
    const commit = git.readCommit(id);
    const [first, second, third] = commit?.parents ?? [];
    if (!commit || !first || third) return { owner: 'person' };
    if (isOwnCommit(commit.message) && readTrailer(commit.message, TREE_TRAILER) === commit.tree) {
      const plan = readTrailer(commit.message, PLAN_TRAILER);
      if (plan !== undefined || second) return { owner: 'bot', plan, base: second ?? first };
      // A review added this commit, possibly on top of a person's.
      remote.fetch((id = first));
      continue;
    }
    if (!second) return { owner: 'person' };
    remote.fetchHistory(tip, base);
    const isFromBase = git.tryRead(['merge-base', '--is-ancestor', second, base]) !== undefined;
    // A merge in which someone resolved a conflict or slipped in an edit differs from the one that git makes alone.
    if (!isFromBase || git.tryRead(['merge-tree', '--write-tree', first, second]) !== commit.tree)
      return { owner: 'person' };
    id = first;
  }
}

/**
 * Whether every commit in `head..tip` is the bot's own, from an earlier attempt or another project. Such commits may
 * start no run, so the current run continues from `tip`.
 */
export function isStillAt(git: Git, remote: Remote, head: string, tip: string): boolean {
  for (let id = tip; id !== head;) {
    const [parent, merged] = remote.getParents(id);
    if (!parent || merged || !isOwnCommit(git.readCommit(id)?.message ?? '')) return false;
    id = parent;
  }
  return true;
}
