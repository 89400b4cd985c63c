import { UserError } from '../util/errors.js';
import type { ActionRun } from './run.js';
import type { ChangeScope } from './classify-change.js';

/** A pull request's merge result, and the base commit that it was merged into. */
export interface TrialMerge {
  merge: string;
  base: string;
}

export interface PullRequest extends TrialMerge {
  number: number;
  branch: string;
  baseBranch: string;
  isFork: boolean;
  head: string;
  changeScope: ChangeScope;
}

/** Returns GitHub's trial merge if it is of `head`, or else merges locally. The payload's `base.sha` can lag. */
export async function resolveTrialMerge(run: ActionRun, head: string, baseBranch: string): Promise<TrialMerge> {
  const merge = run.event.sha;
  const [base, merged] = run.remote.getParents(merge);
  if (!base || !merged) throw new UserError(`${merge} is not the merge commit of a pull request.`);
  if (merged !== head) return mergeLocally(run, head, baseBranch);
  run.remote.fetch(base, head);
  return { merge, base };
}

/** Merges `head` into the tip of `baseBranch` without a checkout. GitHub's own trial merge can be outdated. */
export async function mergeLocally(
  { git, remote, github }: ActionRun,
  head: string,
  baseBranch: string,
): Promise<TrialMerge> {
  const { getBranchTip } = await import('../io/github/commits.js');
  const base = await getBranchTip(await github(), baseBranch);
  if (base) remote.fetchHistory(base, head);
  const tree = base && git.tryRead(['merge-tree', '--write-tree', base, head]);
  if (!base || !tree)
    throw new UserError(`Git could not merge ${head.slice(0, 7)} into ${baseBranch}. Update the branch.`);
  const identity = ['-c', 'user.name=memprune', '-c', 'user.email=memprune@example.invalid'];
  return { merge: git.readText([...identity, 'commit-tree', tree, '-p', base, '-p', head, '-m', 'Trial merge']), base };
}
