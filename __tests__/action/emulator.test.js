// The API client against an emulator that others wrote, so that it does not rest on our own reading of GitHub alone.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createEmulator } from 'emulate';
import { createClient } from '../../src/io/github/client.js';
import { upsertComment } from '../../src/io/github/comments.js';
import { advanceBranch, getBranchTip, createCommit, compareCommits } from '../../src/io/github/commits.js';
import { closePull, getPull, openPull, listPullsFrom, replacePullText } from '../../src/io/github/pulls.js';
import { createRef, overwriteRef } from '../../src/io/github/refs.js';

const repo = { owner: 'dev', repo: 'project' };
let emulator, github, stranger;

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

beforeAll(async () => {
  const port = await findFreePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const seed = {
    tokens: { own: { login: 'dev' }, other: { login: 'stranger' } },
    github: {
      users: [{ login: 'dev' }, { login: 'stranger' }],
      repos: [{ owner: 'dev', name: 'project', auto_init: true }],
    },
  };
  emulator = await createEmulator({ service: 'github', port, hostname: '127.0.0.1', baseUrl, seed });
  [github, stranger] = ['own', 'other'].map((token) => createClient(baseUrl, token, repo));
});

afterAll(() => emulator.close());

const getTree = async (commit_sha) => (await github.octokit.rest.git.getCommit({ ...repo, commit_sha })).data.tree.sha;

const createCommitOn = async (parent, changes) =>
  createCommit(github, { parents: [parent], baseTree: await getTree(parent), changes, subject: 'memprune: change' });

async function openPullFrom(branch) {
  const commit = await createCommitOn(await getBranchTip(github, 'main'), [{ path: 'CLAUDE.md', text: 'Rules\n' }]);
  await createRef(github, `heads/${branch}`, commit);
  return { commit, number: await openPull(github, { head: branch, base: 'main', title: 'Title', body: 'Body' }) };
}

test('a commit adds and deletes files and keeps the rest, and a branch advances without force', async () => {
  const main = await getBranchTip(github, 'main');
  const first = await createCommitOn(main, [{ path: 'a.md', text: 'a' }]);
  const second = await createCommitOn(first, [
    { path: 'a.md', text: null },
    { path: 'b.md', text: 'b' },
  ]);
  const { data } = await github.octokit.rest.git.getTree({ ...repo, tree_sha: await getTree(second) });
  expect(data.tree.map(({ path }) => path).sort()).toEqual(['README.md', 'b.md']);

  expect(await getBranchTip(github, 'memprune/regenerate')).toBeUndefined();
  expect(await createRef(github, 'heads/memprune/regenerate', first)).toBe(true);
  expect(await createRef(github, 'heads/memprune/regenerate', second)).toBe(false);
  expect(await advanceBranch(github, 'memprune/regenerate', second)).toBe('done');
  expect(await advanceBranch(github, 'memprune/regenerate', first)).toBe('moved');
  await overwriteRef(github, 'heads/memprune/regenerate', first);
  expect(await getBranchTip(github, 'memprune/regenerate')).toBe(first);
  expect([await compareCommits(github, second, first), await compareCommits(github, first, second)]).toEqual([
    'ahead',
    'behind',
  ]);
});

test('a pull request is opened, found by its branch, edited and closed', async () => {
  await openPullFrom('other');
  const { number, commit } = await openPullFrom('memprune/prune');
  const pulls = await listPullsFrom(github, 'memprune/prune');
  expect(pulls).toEqual([{ number, state: 'open', title: 'Title', body: 'Body', head: commit }]);
  expect(await replacePullText(github, pulls[0], { title: 'New title', body: 'New body' })).toBe(true);
  expect((await getPull(github, number)).head).toBe(commit);
  await closePull(github, number, 'Done');
  expect(await listPullsFrom(github, 'memprune/prune')).toEqual([
    { number, state: 'closed', title: 'New title', body: 'Done', head: commit, closedAt: expect.any(Number) },
  ]);
});

test('one comment is kept past 100 others and beside a stranger’s copy', async () => {
  const { number: issue_number } = await openPullFrom('feature');
  const marker = '<!-- memprune:report -->';
  await upsertComment(stranger, { number: issue_number }, { marker, text: 'Copy' });
  const url = `${emulator.url}/repos/dev/project/issues/${issue_number}/comments`;
  const remark = { method: 'POST', headers: { authorization: 'token other' }, body: '{"body":"Looks good."}' };
  for (let count = 0; count < 100; count++) expect((await fetch(url, remark)).status).toBe(201);
  for (const text of ['First', 'Second']) await upsertComment(github, { number: issue_number }, { marker, text });

  const comments = await github.octokit.paginate(github.octokit.rest.issues.listComments, { ...repo, issue_number });
  expect(comments.filter(({ body }) => body.startsWith(marker)).map(({ user, body }) => [user.login, body])).toEqual([
    ['stranger', `${marker}\nCopy`],
    ['dev', `${marker}\nSecond`],
  ]);
});
