import type { GitHub } from './client.js';
import { getBranchTip, getRefTarget, retryRefUpdate } from './commits.js';

const NO_COMMIT = '0'.repeat(40);

const UPDATE_REFS = `mutation ($repositoryId: ID!, $update: RefUpdate!) {
  updateRefs(input: { repositoryId: $repositoryId, refUpdates: [$update] }) { clientMutationId }
}`;

/** Creates a ref such as `heads/x`. Returns false if it already exists with another target. */
export async function createRef(github: GitHub, ref: string, sha: string): Promise<boolean> {
  const { octokit, repo } = github;
  try {
    // A retry after a 5xx fails if the first request took effect. The catch block detects that.
    await retryRefUpdate(() => octokit.rest.git.createRef({ ...repo, ref: `refs/${ref}`, sha }));
    return true;
  } catch (error) {
    const target = await getRefTarget(github, ref);
    if (target === undefined) throw error;
    return target === sha;
  }
}

/** Force-updates `ref`. Not for branches, which can hold a person's commits. */
export async function overwriteRef({ octokit, repo }: GitHub, ref: string, sha: string): Promise<void> {
  await retryRefUpdate(() => octokit.rest.git.updateRef({ ...repo, ref, sha, force: true }));
}

/**
 * Like `git push --force-with-lease`: points the branch at `to`, or deletes it, but only if it is still at `from`.
 * False if it is not. The REST API has no such condition.
 */
export async function replaceBranch(github: GitHub, branch: string, from: string, to?: string): Promise<boolean> {
  const { octokit, repo } = github;
  const repositoryId = (await octokit.rest.repos.get(repo)).data.node_id;
  const update = { name: `refs/heads/${branch}`, beforeOid: from, afterOid: to ?? NO_COMMIT, force: true };
  try {
    await retryRefUpdate(() => octokit.graphql(UPDATE_REFS, { repositoryId, update }));
    return true;
  } catch (error) {
    // The error's text is undocumented, so the branch's tip decides the result.
    const tip = await getBranchTip(github, branch);
    if (tip === from) throw error;
    return tip === to;
  }
}
