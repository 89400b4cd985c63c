import type { Approval, TrailEvent } from '../../review/trail/events.js';
import { deduplicate, memoize } from '../../util/collections.js';
import { getHttpStatus, type GitHub } from './client.js';

interface MergedPull {
  pullRequest?: number;
  approvers: Approval[];
}

/** Returns `events` with the pull request that merged each one, and that pull request's approvers. */
export async function addApprovals({ octokit, repo }: GitHub, events: readonly TrailEvent[]): Promise<TrailEvent[]> {
  const hasWriteAccess = memoize(async (username: string) => {
    try {
      const { data } = await octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username });
      return ['admin', 'write'].includes(data.permission);
    } catch (error) {
      if (getHttpStatus(error) === 404) return false;
      throw error;
    }
  });

  async function findMergedPull(commit: string): Promise<MergedPull | undefined> {
    const pulls = await octokit
      .paginate(octokit.rest.repos.listPullRequestsAssociatedWithCommit, { ...repo, commit_sha: commit, per_page: 100 })
      .catch((error: unknown) => {
        // GitHub answers 422 for a commit that was never pushed.
        if (getHttpStatus(error) === 422) return undefined;
        throw error;
      });
    const pull = pulls?.find(({ merged_at }) => merged_at);
    // An open pull request has no final approvers yet.
    if (!pull) return pulls?.length === 0 ? { approvers: [] } : undefined;
    return {
      pullRequest: pull.number,
      approvers: await listApprovals(pull.number, pull.head.sha, pull.merged_at ?? ''),
    };
  }

  async function listApprovals(pullNumber: number, headCommit: string, mergedAt: string): Promise<Approval[]> {
    const reviews = await octokit.paginate(octokit.rest.pulls.listReviews, {
      ...repo,
      pull_number: pullNumber,
      per_page: 100,
    });
    // Each reviewer's last verdict before the merge counts. A comment does not replace a verdict.
    const verdicts = new Map(
      reviews
        .filter(({ state, submitted_at = '' }) => !['COMMENTED', 'PENDING'].includes(state) && submitted_at <= mergedAt)
        .map((review) => [review.user?.login ?? 'ghost', review]),
    );
    const approvals: Approval[] = [];
    for (const [login, { state, submitted_at = '', commit_id }] of verdicts)
      if (state === 'APPROVED')
        approvals.push({
          login,
          date: submitted_at,
          isForLastCommit: commit_id === headCommit,
          hasWriteAccess: await hasWriteAccess(login),
        });
    return approvals;
  }

  // One request at a time, as GitHub's secondary rate limits require.
  const pullsByCommit = new Map<string, MergedPull | undefined>();
  for (const commit of deduplicate(events.map(({ mergeCommit }) => mergeCommit)))
    pullsByCommit.set(commit, await findMergedPull(commit));
  return events.map((event) => ({ ...event, ...pullsByCommit.get(event.mergeCommit) }));
}
