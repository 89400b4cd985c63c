import { setTimeout as sleep } from 'node:timers/promises';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import Bottleneck from 'bottleneck/light.js';
import { enableProxy } from '../http/request.js';

export interface GitHub {
  octokit: Octokit;
  repo: { owner: string; repo: string };
}

/** Version 2026-03-10 drops `merge_commit_sha`, and older GitHub Enterprise Servers reject it. */
const API_VERSION = '2022-11-28';

export const MAX_RETRIES = 3;
const MAX_WAIT_SECONDS = 300;

/** Returns a client that retries server errors and rate limits. Without `token`, requests are anonymous. */
export function createOctokit(baseUrl: string, token?: string): Octokit {
  enableProxy();
  const shouldRetry = (seconds: number, _options: unknown, _octokit: unknown, retryCount: number) =>
    seconds <= MAX_WAIT_SECONDS && retryCount < MAX_RETRIES;
  // The default groups pause 1 to 3 s between writes, in which a branch can move.
  const createWriteGroup = () => new Bottleneck.Group({ maxConcurrent: 1 });
  const discardLog = () => undefined;
  const octokit = new (Octokit.plugin(retry, throttling))({
    auth: token,
    baseUrl,
    userAgent: 'memprune',
    // Octokit would log every failed request, an expected 404 included.
    log: { debug: discardLog, info: discardLog, warn: discardLog, error: discardLog },
    retry: { doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
    throttle: {
      onRateLimit: shouldRetry,
      onSecondaryRateLimit: shouldRetry,
      write: createWriteGroup(),
      notifications: createWriteGroup(),
    },
  });
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-api-version'] = API_VERSION;
  });
  return octokit;
}

export const createClient = (baseUrl: string, token: string, repo: GitHub['repo']): GitHub => ({
  octokit: createOctokit(baseUrl, token),
  repo,
});

export const getHttpStatus = (error: unknown): number => (error as { status?: number }).status ?? 0;

export const isRateLimit = (error: unknown): boolean => /rate limit/i.test(String(error));

/** A private repository answers 404 where a public one answers 403. */
export const isPermissionError = (error: unknown): boolean =>
  [401, 403, 404].includes(getHttpStatus(error)) && !isRateLimit(error);

/** Whether a ref was refused that, as the response's header says, Workflows write access would allow. */
export function needsWorkflowsPermission(error: unknown): boolean {
  const headers = (error as { response?: { headers: Partial<Record<string, string>> } }).response?.headers;
  return (
    getHttpStatus(error) === 403 &&
    /workflow/i.test(`${String(error)} ${headers?.['x-accepted-github-permissions'] ?? ''}`)
  );
}

/**
 * Runs `create` at most once successfully: a 5xx can follow a request that took effect, so `findCreated` runs before a
 * retry.
 */
export async function createOnce<T>(
  create: (options: { request: { retries: 0 } }) => Promise<T>,
  findCreated: () => Promise<T | undefined>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await create({ request: { retries: 0 } });
    } catch (error) {
      if (getHttpStatus(error) < 500 || attempt > MAX_RETRIES) throw error;
      await sleep(1000 * attempt);
      const created = await findCreated();
      if (created) return created;
    }
  }
}

/** GitHub's editor saves a text with CRLF, and the API trims it. */
export const isSameText = (a: string, b: string): boolean =>
  a.replaceAll('\r\n', '\n').trim() === b.replaceAll('\r\n', '\n').trim();
