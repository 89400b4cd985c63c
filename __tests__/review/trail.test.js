import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { createMemorySnapshot } from '../../src/model/snapshot.js';
import { formatTrailCsv } from '../../src/report/trail.js';
import { buildTrail } from '../../src/review/trail/trail.js';
import { assertProperty, buildFiles } from '../support/core.js';
import { createRepo, toEntryFiles } from '../support/repo.js';
import { spawnCli, startMockServer } from '../support/servers.js';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

function commitAs(repo, author, message = 'Change') {
  repo.git('add', '--all');
  repo.git('commit', '--quiet', '--message', message, '--author', `${author} <${author}@example.invalid>`);
  return repo.git('rev-parse', 'HEAD');
}

function createBuiltRepo() {
  const repo = createRepo({}, '2027-01-01');
  repo.write(toEntryFiles({ install: 'Use yarn for installs.', style: 'Keep functions short.' })).ok('build');
  repo.commit('Add rules');
  repo.today = '2027-01-02';
  return repo;
}

function commitBuild(repo) {
  repo.today = '2027-01-03';
  repo.ok('build');
  commitAs(repo, 'sync-bot', 'Regenerate');
}

const listEvents = (repo, ...args) =>
  repo.json('log', ...args).events.map(({ change, key, author }) => `${change} ${key} ${author}`);

test('each direct edit is credited to its author, with its old and new text, and the sync to nobody', () => {
  const repo = createBuiltRepo();
  const commit = commitAs(repo.replace('CLAUDE.md', 'yarn', 'npm'), 'first-editor', 'Drop yarn');
  commitAs(repo.replace('CLAUDE.md', 'npm', 'pnpm'), 'second-editor');
  commitBuild(repo);
  expect(repo.json('log', 'install').events).toMatchObject([
    { author: 'second-editor', before: 'Use npm for installs.', after: 'Use pnpm for installs.' },
    { author: 'first-editor', commit, why: 'Drop yarn', date: '2027-01-02T00:00:00.000Z' },
    { change: 'added', before: '', after: 'Use yarn for installs.' },
  ]);
  expect(repo.ok('log', 'install')).toMatch(/by first-editor in \w{7}\n +Drop yarn\n +- Use yarn .*\n +\+ Use npm /);
});

test.each([
  ['rewording', 'yarn', 'pnpm', 'changed install editor'],
  ['deletion', /.*\n- Use yarn.*\n\n/, '', 'archived install editor'],
  ['addition', '- Keep functions short.\n', '$&- Lint first.\n', 'added lint-first editor'],
])('a direct %s is credited to its author, on the branch and in a merge', (_, from, to, expected) => {
  const repo = createBuiltRepo();
  repo.git('tag', 'start');
  repo.git('checkout', '--quiet', '-b', 'topic');
  commitAs(repo.replace('CLAUDE.md', from, to), 'editor');
  commitBuild(repo);
  expect(listEvents(repo, '--since', 'start')).toEqual([expected]);
  repo.git('checkout', '--quiet', 'main');
  repo.git('merge', '--no-ff', '--message', 'Merge pull request #7 from team/topic', 'topic');
  expect(listEvents(repo, '--since', '2027-01-02')).toEqual([expected]);
});

test('in any order of entry edits, direct edits and builds, each edit is one event with its author', () => {
  const KEYS = ['alpha', 'beta', 'gamma'];
  const formatRule = (key, version) => `Keep the ${key} service on release v${version}.`;
  const step = fc.record({
    key: fc.constantFrom(...KEYS),
    where: fc.constantFrom('entry', 'generated'),
    builds: fc.constantFrom('now', 'later', 'never'),
  });
  return assertProperty(
    fc.array(step, { maxLength: 8 }),
    async (steps) => {
      const [commits, expected] = [[], []];
      const versions = Object.fromEntries(KEYS.map((key) => [key, 0]));
      let files = {};
      const commit = (author, next) => {
        const changed = Object.entries(next).filter(([path, text]) => files[path] !== text);
        const origin = { commit: author, author, coAuthors: [], subject: '' };
        commits.push({
          links: new Map(),
          origin,
          time: 0,
          files: new Map(changed),
          mergedCommits: [],
          isExcluded: commits.length === 0,
        });
        files = next;
      };
      commit(
        'start',
        await buildFiles(
          Object.fromEntries(KEYS.map((key) => [`memories/${key}.yaml`, `content: ${formatRule(key, 0)}\n`])),
        ),
      );
      for (const [index, { key, where, builds }] of steps.entries()) {
        const [before, after] = [formatRule(key, versions[key]), formatRule(key, (versions[key] = index + 1))];
        const path = where === 'entry' ? `memories/${key}.yaml` : 'CLAUDE.md';
        if (!files[path].includes(before)) commit('bot', await buildFiles(files));
        const edited = { ...files, [path]: files[path].replace(before, after) };
        commit(`editor-${index}`, builds === 'now' ? await buildFiles(edited) : edited);
        if (builds === 'later') commit('bot', await buildFiles(files));
        expected.unshift({ key, author: `editor-${index}`, before, after });
      }
      expect(await buildTrail(commits, createMemorySnapshot(files))).toMatchObject(expected);
    },
    60,
  );
});

test('a target that was a symlink at the time is read through it', () => {
  const repo = createRepo({ 'AGENTS.md': 'Git\n---\n\nRebase often.\n' }).link('CLAUDE.md', 'AGENTS.md');
  repo.ok('import');
  repo.commit('Import');
  commitAs(repo.replace('AGENTS.md', 'often', 'daily'), 'editor');
  commitBuild(repo);
  repo.commit('Unlink', { 'CLAUDE.md': null, '.memprune.yaml': 'targets: [agents]\n' });
  expect(listEvents(repo)).toEqual(['changed git editor', 'added git Test author', 'added AGENTS.md#Git Test author']);
});

test('a regeneration after a change to the entry is no event', () => {
  const repo = createBuiltRepo();
  commitAs(repo.write(toEntryFiles({ install: 'Use bun.', style: null })), 'editor');
  commitBuild(repo);
  expect(listEvents(repo, '--since', '2027-01-02')).toEqual(['changed install editor', 'deleted style editor']);
});

test('hand-written sections are followed through edits, renames, moves, an import and a deletion', () => {
  const repo = createRepo({
    'CLAUDE.md': '# Shop\n\n## Tests\n\nRun jest.\n\n## Style\n\nBe brief.\n',
    'api/AGENTS.md': 'Version routes.\n',
  });
  repo.commit('Reword\n\nCo-authored-by: pair <pair@example.invalid>', {
    'CLAUDE.md': repo.read().replace('jest', 'vitest'),
  });
  repo.commit('Resave', { 'CLAUDE.md': `\uFEFF${repo.read().replaceAll('\n', '\r\n')}` });
  repo.replace('CLAUDE.md', 'Tests', 'Testing').commit('Rename');
  repo
    .replace('CLAUDE.md', /## Style[^]*/, '')
    .commit('Move', { '.claude/rules/style.md': '# Style\n\nBe brief.\n\n---\n' });
  repo.ok('import', 'CLAUDE.md');
  repo.commit('Import');
  repo.commit('Drop', { 'api/AGENTS.md': null });
  expect(repo.json('log', '--since', 'HEAD~6').events).toMatchObject([
    { change: 'deleted', key: 'api/AGENTS.md', before: 'Version routes.' },
    { change: 'added', key: 'testing', note: 'imported from `CLAUDE.md#Testing`' },
    { change: 'moved', key: '.claude/rules/style.md#Style', note: 'was `CLAUDE.md#Style`' },
    { change: 'changed', key: 'CLAUDE.md#Testing', note: 'was `CLAUDE.md#Tests`' },
    { change: 'changed', key: 'CLAUDE.md#Tests', before: 'Run jest.', after: 'Run vitest.', coAuthors: ['pair'] },
  ]);
  expect(repo.json('log', 'testing').events.map(({ subject }) => subject)).toEqual([
    'Import',
    'Rename',
    'Reword',
    'Start',
  ]);
});

test('a credential that was removed is masked in every format, and a bad --since is named', () => {
  const repo = createRepo({ 'CLAUDE.md': `Log in with ${TOKEN}.\n` });
  repo.commit('Remove', { 'CLAUDE.md': 'Log in.\n' });
  for (const format of ['text', 'json', 'csv']) expect(repo.ok('log', '--format', format)).toMatch(/with \[secret\]/);
  expect(repo.run('log', '--since', '03/04/2026')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/03\/04\/2026/),
  });
});

test.each([
  ['=1+1', "'=1+1"],
  ['- item', "'- item"],
  [' @SUM(A1)', "' @SUM(A1)"],
  ['+a,"b"\nc', '"\'+a,""b""\nc"'],
  ['a;=1', '"a;=1"'],
])('the CSV cell for %j is %j', (after, expected) => {
  expect(formatTrailCsv([{ after, coAuthors: [] }]).slice(-expected.length - 1)).toBe(`,${expected}`);
});

test('with a token, each change has its pull request and the approvals that stood at the merge', async () => {
  const repo = createBuiltRepo();
  const merged = repo.commit('Rebased', toEntryFiles({ install: 'Use bun.' }));
  const createReview = (login, state, commit_id = 'head', submitted_at = '2027-01-02T00:00:00Z') => ({
    user: { login },
    state,
    commit_id,
    submitted_at,
  });
  const reviews = [
    createReview('owner', 'APPROVED'),
    createReview('owner', 'COMMENTED'),
    createReview('early', 'APPROVED', 'older'),
    createReview('outsider', 'APPROVED'),
    createReview('objector', 'APPROVED'),
    createReview('objector', 'CHANGES_REQUESTED'),
    createReview('late', 'APPROVED', 'head', '2027-02-01T00:00:00Z'),
  ];
  let isAuthorized = true;
  const server = await startMockServer(({ path }) => {
    const headers = { 'content-type': 'application/json' };
    if (!isAuthorized) return [401, { message: 'Bad credentials' }, headers];
    if (path.includes('/reviews')) return [200, reviews, headers];
    if (path.includes('/permission'))
      return [200, { permission: path.includes('outsider') ? 'read' : 'write' }, headers];
    return [
      200,
      path.includes(merged) ? [{ number: 9, merged_at: '2027-01-03T00:00:00Z', head: { sha: 'head' } }] : [],
      headers,
    ];
  });
  const env = { GITHUB_TOKEN: 'token', GITHUB_API_URL: server.url, GITHUB_REPOSITORY: 'team/shop' };
  const { stdout } = await spawnCli(repo, ['log', 'install'], env).ended;
  expect(stdout).toMatch(
    /\(#9\)[^]*Approved by owner, early \(before the last commit\), outsider \(no write access now\)\.\n[^]*Pushed without a pull request/,
  );

  isAuthorized = false;
  const refused = await spawnCli(repo, ['log', '--format', 'json'], env).ended;
  expect(refused.stderr).toMatch(/Approvers are missing.*Bad credentials/);
  expect(JSON.parse(refused.stdout).events.map(({ approvers }) => approvers)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);

  const callCount = server.calls.length;
  repo.git('remote', 'add', 'origin', `${server.url}/team/shop.git`);
  expect((await spawnCli(repo, ['log'], { GITHUB_TOKEN: 'token' }).ended).stderr).toMatch(/not on github.com/);
  expect(server.calls).toHaveLength(callCount);
});
