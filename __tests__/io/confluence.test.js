// No request leaves the process: the test answers each one itself.
import { expect, test } from '@jest/globals';
import { createPageOnce } from '../../src/io/http/confluence.js';

const GATEWAY = 'https://api.atlassian.com/ex/confluence/site-id';
const PAGE = { title: 'Changes', storage: '<p>Text</p>' };

/** Only the gateway accepts a scoped token. `siteStatus` is the status code that the site returns for it. */
function createPageWithScopedToken(url, siteStatus) {
  const requests = [];
  const request = async ({ href }, { authorization, body }) => {
    requests.push({ href, authorization, body });
    const createResponse = (status, json) => ({ ok: status === 200, status, text: JSON.stringify(json) });
    if (href.endsWith('/_edge/tenant_info')) return createResponse(200, { cloudId: 'site-id' });
    if (!href.startsWith(`${GATEWAY}/wiki/api/v2/`)) return createResponse(siteStatus, { results: [] });
    return createResponse(200, { results: href.includes('/spaces?') ? [{ id: '42' }] : [] });
  };
  const site = { url, authorization: 'Basic abc', space: 'ENG', parent: '' };
  return { requests, created: createPageOnce(site, PAGE, request) };
}

test.each([
  ['https://example.atlassian.net', 401],
  ['https://example.atlassian.net/wiki/', 404],
  ['https://example.atlassian.net', 200],
  [GATEWAY, 401],
])('a token with scopes works with %s, where the site answers %d', async (url, siteStatus) => {
  const { requests, created } = createPageWithScopedToken(url, siteStatus);
  expect(await created).toBe(true);
  expect(requests.at(-1)).toMatchObject({
    href: `${GATEWAY}/wiki/api/v2/pages`,
    authorization: 'Basic abc',
    body: { spaceId: '42', title: 'Changes' },
  });
});

test.each([
  ['https://wiki.example.invalid', 401],
  ['https://example.atlassian.net', 503],
])('the token for %s is sent to no other host after a %d', async (url, siteStatus) => {
  const { requests, created } = createPageWithScopedToken(url, siteStatus);
  await expect(created).rejects.toThrow(`Confluence answered ${siteStatus}.`);
  expect(requests).toHaveLength(1);
});
