import { createOnce, type GitHub } from './client.js';
import { getOwnLogin } from './comments.js';

export interface Issue {
  number: number;
  body: string;
  isOpen: boolean;
}

/** Returns the token's own issues that start with `marker`: the open ones, oldest first, or else the last closed one. */
export async function findOwnIssues(github: GitHub, marker: string): Promise<Issue[]> {
  const { octokit, repo } = github;
  const creator = await getOwnLogin(github);
  const issues: Issue[] = [];
  for (const state of ['open', 'closed'] as const) {
    const query = { ...repo, creator, state, sort: 'updated', per_page: 100 } as const;
    for await (const { data } of octokit.paginate.iterator(octokit.rest.issues.listForRepo, query)) {
      for (const { number, body, pull_request } of data)
        if (!pull_request && body?.startsWith(marker)) issues.push({ number, body, isOpen: state === 'open' });
      if (state === 'closed' && issues.length > 0) return issues.slice(0, 1);
    }
    if (issues.length > 0) break;
  }
  return issues.sort((a, b) => a.number - b.number);
}

export function openIssue(github: GitHub, marker: string, issue: { title: string; body: string }): Promise<number> {
  const { octokit, repo } = github;
  return createOnce(
    async (options) => (await octokit.rest.issues.create({ ...repo, ...issue, ...options })).data.number,
    async () => (await findOwnIssues(github, marker))[0]?.number,
  );
}

export async function updateIssue(
  { octokit, repo }: GitHub,
  issue_number: number,
  fields: { body?: string; state?: 'open' | 'closed' },
): Promise<void> {
  await octokit.rest.issues.update({ ...repo, issue_number, ...fields });
}
