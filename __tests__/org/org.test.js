import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { findRepeatedRules } from '../../src/org/repeated-rules.js';
import { Organization } from '../support/github-org.js';
import { CLEAN_ENV, CLI, toEntryFiles, Repo, createTempDirectory } from '../support/repo.js';
import { spawnCli, waitUntil } from '../support/servers.js';

const INTRODUCTION =
  'This file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.';
const MARKUP_RULE = 'Never paste <script>alert(1)</script> | @everyone into a template.';
const temporaryDirectory = createTempDirectory();
const repo = new Repo();
let organization;
let fullRun;

const runOrg = (args, env) =>
  spawnCli(repo, ['org', ...args], { ...organization.env, TMPDIR: temporaryDirectory, ...env }).ended;

async function createVendoredFiles() {
  const project = new Repo().write({ '.memprune.yaml': { extends: 'acme/rules@main' } });
  await spawnCli(project, ['update'], organization.env).ended;
  return project.files();
}

beforeAll(async () => {
  organization = await Organization.start(createTempDirectory());
  organization.maxPageSize = 4;
  const upstream = organization.addRepository('rules', toEntryFiles({ lint: 'Run the linter before every commit.' }));
  organization.addRepository('outdated', await createVendoredFiles());
  upstream.today = '2027-03-02';
  upstream.commit('main', toEntryFiles({ tabs: 'Indent every file with tabs.' }));
  organization.addRepository('current', await createVendoredFiles());
  const wordings = [
    'Run the linter before every commit.',
    '**Always** run linter before every commit',
    'Run the linter before every commit.',
  ];
  for (const [index, wording] of wordings.entries())
    organization.addRepository(`service-${index}`, {
      'CLAUDE.md': `# Service\n\n${INTRODUCTION}\n\n- ${wording}\n- ${MARKUP_RULE}\n- Queries are in \`src/db/pool.ts\`.\n`,
      'src/db/pool.ts': 'export const pool = 1;\n',
    });
  organization.repositories.get('service-0').commit('main', { 'src/db/pool.ts': null, 'src/index.ts': '' });
  organization.addRepository('no-memory', { 'README.md': 'Hello.' });
  organization.addRepository('empty');
  organization.addRepository('blocked', undefined, { failure: [403] });
  organization.addRepository('archived', undefined, { archived: true });
  organization.addRepository('fork', undefined, { fork: true });
  organization.requests = [];
  fullRun = await runOrg(['acme', '--format', 'json']);
  repo.write({ 'full.json': fullRun.stdout, 'other.json': '{"findings": []}' });
}, 120_000);
afterAll(() => organization.stop());

test('reports tokens, findings, versions, repeated rules and failures', () => {
  const report = JSON.parse(fullRun.stdout);
  const byName = Object.fromEntries(report.repositories.map((result) => [result.name.slice('acme/'.length), result]));
  expect(report.totals).toMatchObject({ repositories: 9, withMemory: 6, failed: 1 });
  expect(byName['service-0'].findings).toMatchObject([{ rule: 'stale-reference', file: 'CLAUDE.md', line: 7 }]);
  expect(byName['service-1'].findings).toEqual([]);
  expect(byName.current.tokens).toBeGreaterThan(byName.outdated.tokens);
  expect(byName.blocked.error).toContain('403');
  const commit = organization.repositories.get('rules').tip();
  expect(report.sharedStores).toMatchObject([
    { source: 'acme/rules@main', commit, repositories: 2, behind: ['acme/outdated'] },
  ]);
  const repositories = ['acme/service-0', 'acme/service-1', 'acme/service-2'];
  expect(report.repeatedRules).toEqual([
    { text: MARKUP_RULE, repositories },
    { text: 'Run the linter before every commit.', repositories, sharedStore: 'acme/rules' },
  ]);
});

test('shows progress, fetches without blobs and deletes its clones', () => {
  expect(fullRun.code).toBe(0);
  expect(fullRun.stderr.match(/^\[\d\/9\] acme\//gm)).toHaveLength(9);
  const fetches = organization.requests.filter(({ body }) => body.includes('command=fetch'));
  expect(new Set(fetches.map(({ body }) => body.includes('filter blob:none')))).toEqual(new Set([true]));
  expect(readdirSync(temporaryDirectory).filter((name) => name.startsWith('memprune'))).toEqual([]);
});

test.each(['SIGINT', 'SIGTERM'])('deletes its open clones on %s', async (signal) => {
  const listClones = () => readdirSync(temporaryDirectory).filter((name) => name.startsWith('memprune-clone'));
  const env = { ...CLEAN_ENV, ...organization.env, TMPDIR: temporaryDirectory };
  const child = spawn(process.execPath, [CLI, 'org', 'acme'], { env, stdio: 'ignore' });
  const closed = once(child, 'close');
  await waitUntil(() => listClones().length > 0);
  child.kill(signal);
  await closed;
  expect(listClones()).toEqual([]);
});

test('merged shards equal the unsharded report, and a missing or repeated shard is an error', async () => {
  const files = ['3.json', '1.json', '2.json'];
  for (const file of files)
    repo.write({ [file]: (await runOrg(['acme', '--shard', `${file[0]}/3`, '--format', 'json'])).stdout });
  expect((await runOrg(['--merge', ...files, '--format', 'json'])).stdout).toBe(fullRun.stdout);
  expect(await runOrg(['--merge', '1.json', '3.json'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('shard 2/3'),
  });
  expect((await runOrg(['--merge', ...files, '1.json'])).stderr).toContain('repeats shard 1/3');
});

test("a repository's text stays text in Markdown and HTML", async () => {
  const { stdout: markdown } = await runOrg(['--merge', 'full.json']);
  expect(markdown).toMatch(/^\*\*acme: 6 of 9 repositories with a memory, .*1 not audited\*\*/);
  expect(markdown).toMatch(/\[outdated\].*\(behind\)/);
  expect(markdown).not.toMatch(/<script|@everyone/);
  const { stdout: html } = await runOrg(['--merge', 'full.json', '--format', 'html']);
  expect(html).toContain('&lt;script&gt;alert(1)&lt;/script&gt; |');
  expect(html.match(/<script/g)).toHaveLength(1);
});

test("lists a user's repositories, with the host derived from the API's URL", async () => {
  const user = Object.assign(await Organization.start(createTempDirectory()), { kind: 'users' });
  user.addRepository('tool', { 'AGENTS.md': 'Use tabs.' });
  const { stdout } = await runOrg(['acme'], { GITHUB_SERVER_URL: '', GITHUB_API_URL: `${user.url}/api/v3` });
  user.stop();
  expect(stdout).toContain('1 of 1 repository with a memory');
});

test.each([
  [[], /name of a GitHub organisation/],
  [['acme/rules'], /name of a GitHub organisation/],
  [['nobody'], /Could not list the repositories of nobody/],
  [['acme', '--shard', '0/4'], /--shard must be/],
  [['acme', '--shard', '5/4'], /--shard must be/],
  [['--merge', 'other.json'], /other\.json is not a JSON report/],
  [['--merge', 'missing.json'], /Could not read missing\.json/],
])('rejects %j', async (args, message) => {
  expect(await runOrg(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test.each([
  ['Do not commit `.env` files.', "**Don't** commit .env files!", true],
  ['提交前运行测试。', '提交前运行测试', true],
  ['Commit the lock file.', 'Never commit the lock file.', false],
  ['Use pnpm, not npm.', 'Use npm, not pnpm.', false],
  ['Keep coverage > 80%.', 'Keep coverage < 80%.', false],
  ['Write it in C++.', 'Write it in C#.', false],
  ['Use `===` to compare.', 'Use `==` to compare.', false],
])('%s and %s are one rule: %s', (first, second, expected) => {
  const repositories = [first, second].map((text, index) => ({ name: `acme/${index}`, rules: [text] }));
  expect(findRepeatedRules(repositories, new Set(), 2)).toHaveLength(expected ? 1 : 0);
});
