import { setTimeout as sleep } from 'node:timers/promises';
import type { FileChange } from '../../model/snapshot.js';
import { TREE_TRAILER } from '../git/commit-trailers.js';
import { type GitHub, MAX_RETRIES, getHttpStatus } from './client.js';

// GitHub times out on very large trees, so each request builds on the last.
const FILES_PER_TREE = 300;

export interface NewCommit {
  parents: string[];
  /** The tree that the changes apply to. */
  baseTree: string;
  /** With paths from the repository's root. */
  changes: readonly FileChange[];
  subject: string;
  body?: string;
  trailers?: string[];
  signOff?: boolean;
}

/** Sends no author, so that GitHub signs the commit. */
export async function createCommit(
  { octokit, repo }: GitHub,
  { parents, baseTree, changes, subject, body, trailers = [], signOff }: NewCommit,
): Promise<string> {
  let tree = baseTree;
  for (let start = 0; start < changes.length; start += FILES_PER_TREE) {
    const files = changes.slice(start, start + FILES_PER_TREE).map(({ path, text }) => ({
      path,
      mode: '100644' as const,
      type: 'blob' as const,
      ...(text === null ? { sha: null } : { content: text }),
    }));
    // Without base_tree, every file that is not listed would be deleted.
    tree = (await octokit.rest.git.createTree({ ...repo, base_tree: tree, tree: files })).data.sha;
  }
  const message = [subject, body, [...trailers, `${TREE_TRAILER}: ${tree}`].join('\n')].filter(Boolean).join('\n\n');
  const create = async (message: string) =>
    (await octokit.rest.git.createCommit({ ...repo, message, tree, parents })).data;
  const { sha, author } = await create(message);
  // A DCO check compares the sign-off with the author, and only a commit shows which author GitHub gives this token.
  return signOff ? (await create(`${message}\nSigned-off-by: ${author.name} <${author.email}>`)).sha : sha;
}

/** The commit that a ref such as `heads/main` points at, or undefined if there is no such ref. */
export async function getRefTarget({ octokit, repo }: GitHub, ref: string): Promise<string | undefined> {
  try {
    return (await octokit.rest.git.getRef({ ...repo, ref })).data.object.sha;
  } catch (error) {
    if (getHttpStatus(error) === 404) return undefined;
    throw error;
  }
}

export const getBranchTip = (github: GitHub, branch: string): Promise<string | undefined> =>
  getRefTarget(github, `heads/${branch}`);

/** GitHub sometimes fails a ref update with a 422 that names no cause, and accepts the same request on a retry. */
const isTransientRefError = (error: unknown): boolean =>
  /reference (cannot be updated|update failed)/i.test(String(error));

export async function retryRefUpdate<T>(update: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await update();
    } catch (error) {
      if (!isTransientRefError(error) || attempt > MAX_RETRIES) throw error;
      await sleep(500 * attempt);
    }
  }
}

/** Fast-forwards `branch` to `sha`. Never forces, so a concurrent push is kept. */
export async function advanceBranch(
  { octokit, repo }: GitHub,
  branch: string,
  sha: string,
): Promise<'done' | 'moved' | 'protected'> {
  try {
    await retryRefUpdate(() => octokit.rest.git.updateRef({ ...repo, ref: `heads/${branch}`, sha, force: false }));
    return 'done';
  } catch (error) {
    if (/fast.forward|reference does not exist/i.test(String(error))) return 'moved';
    if (isTransientRefError(error)) throw error;
    if ([409, 422].includes(getHttpStatus(error)) || /protected|rule violation/i.test(String(error)))
      return 'protected';
    throw error;
  }
}

/** Returns whether `commit` is ahead of, behind, identical to or diverged from `other`. */
export async function compareCommits({ octokit, repo }: GitHub, commit: string, other: string) {
  const basehead = `${other}...${commit}`;
  try {
    return (await octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 })).data.status;
  } catch (error) {
    // The answer for two commits with no common ancestor.
    if (getHttpStatus(error) === 404) return 'diverged';
    throw error;
  }
}
