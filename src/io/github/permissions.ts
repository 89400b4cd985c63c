import { type GitHub, isPermissionError } from './client.js';

/** Asks the API, because a payload's `author_association` is no permission and does not describe an editor. */
export async function hasWritePermission({ octokit, repo }: GitHub, username: string): Promise<boolean> {
  try {
    const { data } = await octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username });
    return ['admin', 'write'].includes(data.permission);
  } catch (error) {
    if (isPermissionError(error)) return false;
    throw error;
  }
}
