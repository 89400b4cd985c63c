import { getErrorMessage, UserError } from '../../util/errors.js';
import { createOctokit, getHttpStatus } from './client.js';

interface ListedRepository {
  full_name: string;
  archived?: boolean;
  fork: boolean;
}

/** Lists the repositories of an organisation or user as `owner/repo`, without forks and archived ones. */
export async function listRepositories(apiUrl: string, token: string | undefined, owner: string): Promise<string[]> {
  const octokit = createOctokit(apiUrl, token);
  // Only the names are kept, because the API sends several kilobytes for each repository.
  const selectNames = ({ data }: { data: ListedRepository[] }) =>
    data.filter(({ archived, fork }) => !archived && !fork).map(({ full_name }) => full_name);
  try {
    const names = await octokit
      .paginate('GET /orgs/{org}/repos', { org: owner, sort: 'full_name', per_page: 100 }, selectNames)
      .catch((error: unknown) => {
        if (getHttpStatus(error) !== 404) throw error;
        return octokit.paginate('GET /users/{username}/repos', { username: owner, per_page: 100 }, selectNames);
      });
    // A repository that is created during the listing makes another appear on two pages.
    return [...new Set(names)];
  } catch (error) {
    throw new UserError(
      `Could not list the repositories of ${owner} at ${apiUrl} (${getErrorMessage(error)}). Check the name and GH_TOKEN.`,
    );
  }
}
