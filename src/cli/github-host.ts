import { authorizeGit } from '../io/git/remote.js';
import { parseSecureUrl } from '../io/http/request.js';

export interface GitHubHost {
  serverUrl: string;
  apiUrl: string;
  token?: string;
}

/**
 * Reads the host and its token from the variables that GitHub Actions sets, and gives git the token for that host only.
 * A missing URL is derived from the other, so the token of a private host never goes to github.com.
 */
export function connectGitHubHost(): GitHubHost {
  const readUrl = (name: string) => (process.env[name] ? parseSecureUrl(process.env[name], name) : undefined);
  const api = readUrl('GITHUB_API_URL');
  const server = readUrl('GITHUB_SERVER_URL') ?? new URL(api?.origin.replace('//api.', '//') ?? 'https://github.com');
  const hasApiSubdomain = /^github\.com$|\.ghe\.com$/.test(server.host);
  const serverUrl = server.href.replace(/\/+$/, '');
  const apiUrl =
    api?.href.replace(/\/+$/, '') ?? (hasApiSubdomain ? `https://api.${server.host}` : `${serverUrl}/api/v3`);
  const token = [process.env.GH_TOKEN, process.env.GITHUB_TOKEN].find(Boolean);
  if (token) authorizeGit(serverUrl, token);
  return { serverUrl, apiUrl, token };
}
