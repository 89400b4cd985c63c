import type { PullText } from '../../report/pull-text.js';
import { createOnce, type GitHub, isSameText } from './client.js';

export interface Pull {
  number: number;
  state: 'open' | 'closed' | 'merged';
  title: string;
  body: string;
  head: string;
  /** The commit that a merge, squash or rebase added to the base. Set only if `state` is 'merged'. */
  mergeCommit?: string;
  closedAt?: number;
}

/** `head.repo` is null for a deleted fork, although its type says otherwise. */
const isOwnRepository = ({ owner, repo }: GitHub['repo'], other: { full_name: string } | null): boolean =>
  other?.full_name.toLowerCase() === `${owner}/${repo}`.toLowerCase();

/** The pull requests from one of the repository's own branches, newest first. */
export async function listPullsFrom({ octokit, repo }: GitHub, branch: string): Promise<Pull[]> {
  const pulls = await octokit.paginate(octokit.rest.pulls.list, {
    ...repo,
    state: 'all',
    head: `${repo.owner}:${branch}`,
    per_page: 100,
  });
  return pulls
    .filter(({ head }) => head.ref === branch && isOwnRepository(repo, head.repo))
    .sort((a, b) => b.number - a.number)
    .map(({ number, state, merged_at, merge_commit_sha, closed_at, title, body, head }) => ({
      number,
      state: state === 'open' ? 'open' : merged_at ? 'merged' : 'closed',
      title,
      body: body ?? '',
      head: head.sha,
      // Before the merge, this field names the trial merge.
      mergeCommit: (merged_at && merge_commit_sha) ?? undefined,
      closedAt: closed_at ? Date.parse(closed_at) : undefined,
    }));
}

export const isOpen = ({ state }: Pull): boolean => state === 'open';

/** Whether an open pull request is stacked on this branch. */
export const hasPullsInto = async ({ octokit, repo }: GitHub, base: string): Promise<boolean> =>
  (await octokit.rest.pulls.list({ ...repo, state: 'open', base, per_page: 1 })).data.length > 0;

/** Returns the open pull requests from the repository's own branches. */
export async function listOpenPulls({ octokit, repo }: GitHub) {
  const pulls = await octokit.paginate(octokit.rest.pulls.list, { ...repo, state: 'open', per_page: 100 });
  return pulls
    .filter(({ head }) => isOwnRepository(repo, head.repo))
    .map(({ number, head, body }) => ({ number, branch: head.ref, body: body ?? '' }));
}

export async function getPull({ octokit, repo }: GitHub, number: number) {
  const { state, head, base } = (await octokit.rest.pulls.get({ ...repo, pull_number: number })).data;
  return {
    number,
    state,
    branch: head.ref,
    baseBranch: base.ref,
    head: head.sha,
    isFork: !isOwnRepository(repo, head.repo),
  };
}

export function openPull(github: GitHub, pull: PullText & { head: string; base: string }): Promise<number> {
  const { octokit, repo } = github;
  return createOnce(
    async (options) => (await octokit.rest.pulls.create({ ...repo, ...pull, ...options })).data.number,
    async () => (await listPullsFrom(github, pull.head)).find(isOpen)?.number,
  );
}

export async function closePull({ octokit, repo }: GitHub, pull_number: number, body: string): Promise<void> {
  await octokit.rest.pulls.update({ ...repo, pull_number, body, state: 'closed' });
}

/**
 * Returns false if someone edited the body after `pull` was read. GitHub has no conditional update, so that edit is
 * found in the edit history and restored.
 */
export async function replacePullText(github: GitHub, pull: Pull, { title, body }: PullText): Promise<boolean> {
  const { octokit, repo } = github;
  const write = (text: PullText) =>
    octokit.rest.pulls.update({
      ...repo,
      pull_number: pull.number,
      body: text.body,
      ...(title !== pull.title && { title: text.title }),
    });
  if (title === pull.title && isSameText(body, pull.body)) return true;
  await write({ title, body });
  const [newest, replaced] = isSameText(body, pull.body) ? [] : await listRecentBodies(github, pull.number);
  if (!newest || !replaced || !isSameText(newest, body) || isSameText(replaced, pull.body)) return true;
  await write({ title: pull.title, body: replaced });
  return false;
}

const LAST_EDITS = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { userContentEdits(first: 2) { nodes { diff } } } }
}`;

/** The body's last two versions, newest first, or none if the history cannot be read. Each `diff` is a whole body. */
async function listRecentBodies({ octokit, repo }: GitHub, number: number): Promise<(string | null)[]> {
  type EditHistoryResponse = {
    repository: { pullRequest: { userContentEdits: { nodes: { diff: string | null }[] } } };
  };
  try {
    const { repository } = await octokit.graphql<EditHistoryResponse>(LAST_EDITS, { ...repo, number });
    return repository.pullRequest.userContentEdits.nodes.map(({ diff }) => diff);
  } catch {
    return [];
  }
}
