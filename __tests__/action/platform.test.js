// Tokens, checkouts and settings as real repositories have them.
import { describe, expect, test } from '@jest/globals';
import { buildFiles, listChanges, listKeys, createProject, listLogMessages } from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';

const BASE = buildFiles(toEntryFiles({ alpha: 'Answer in English.' }));
const BETA = toEntryFiles({ beta: 'Keep functions short.' });
const GAMMA = toEntryFiles({ gamma: 'Prefer small commits.' });

const createNumberedEntries = (count, text) =>
  toEntryFiles(Object.fromEntries(Array.from({ length: count }, (_, n) => [`rule-${n}`, text(n)])));

test('an empty github-token falls back to the workflow’s', async () => {
  const { runner, propose } = await createProject(BASE);
  const run = await runner.pullRequest(propose(BETA, { fork: 'outsider' }), { inputs: { 'github-token': '' } });
  expect([run.code, listChanges(run)]).toEqual([0, ['added beta']]);
});

test('a blobless checkout with no credentials gets old files in a few requests, and no history', async () => {
  const { github, runner, propose } = await createProject(
    buildFiles(createNumberedEntries(30, (n) => `Open w${n}x q${n * 7}z.`)),
  );
  const pull = propose(createNumberedEntries(30, (n) => `Print w${n}x q${n * 7}z.`));
  const run = await runner.pullRequest(pull, { blobless: true });
  expect([run.code, run.outputs.changed]).toEqual([0, '30']);
  expect(github.read('feature')).toContain('Print w29x');
  expect(run.fetches).not.toContain('GIT deepen');
  expect(run.fetches.length).toBeLessThan(6);
});

describe('a trial merge of an earlier head', () => {
  test('is made again, on the base as it now is', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose({ 'notes.txt': 'x' });
    const merge = github.trialMerge(pull);
    github.commit('main', buildFiles({ ...BASE, ...GAMMA }));
    github.updateBranch(pull);
    github.commit('feature', BETA);
    const run = await runner.pullRequest(pull, { merge });
    expect([run.code, listChanges(run)]).toEqual([0, ['added beta']]);
  });

  test('fails the check if the present head conflicts', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose({ 'notes.txt': 'x' });
    const merge = github.trialMerge(pull);
    github.commit('main', { 'other.txt': 'ours' });
    github.commit('feature', { 'other.txt': 'theirs' });
    const run = await runner.pullRequest(pull, { merge });
    expect([run.code, listLogMessages(run, 'error')]).toEqual([
      1,
      [expect.stringMatching(/into main\. Update the branch\.$/)],
    ]);
  });
});

test('a locked pull request gets its commit and verdict, and a notice of the cause', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const run = await runner.pullRequest(Object.assign(propose(BETA), { isLocked: true }));
  expect([run.code, listKeys(github.read('feature'))]).toEqual([0, ['alpha', 'beta']]);
  expect(listLogMessages(run, 'notice')).toEqual([expect.stringMatching(/^This pull request is locked/)]);
});

test('a transient 422 is retried, and not treated as a protected branch', async () => {
  const { github, runner } = await createProject(BASE);
  github.commit('main', BETA);
  github.intercept(/^PATCH \/git\/refs/, { status: 422, message: 'Reference cannot be updated' });
  expect(await runner.push()).toMatchObject({ code: 0, commands: [] });
  expect([listKeys(github.read('main')), github.pulls]).toEqual([['alpha', 'beta'], []]);
});

test.each(['actions-token', 'app-token'])('`sign-off` names the author that the %s gets', async (token) => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  const first = await runner.pullRequest(pull, { token, inputs: { 'sign-off': 'true' } });
  const field = (format) => github.ask('log', '-1', `--format=${format}`, 'feature');
  expect(field('%(trailers:key=Signed-off-by,valueonly)')).toBe(field('%an <%ae>'));
  expect(field('%an')).toMatch(/\[bot\]$/);
  expect((await first.rerun()).writes).toEqual([]);
});

test('`regenerate` is the config’s unless the input is given', async () => {
  const { github, runner, propose } = await createProject({ ...BASE, '.memprune.yaml': { regenerate: 'merge' } });
  const pull = propose(BETA);
  await runner.pullRequest(pull);
  expect(listKeys(github.read('feature'))).toEqual(['alpha']);
  await runner.pullRequest(pull, { inputs: { regenerate: 'pr' } });
  expect(listKeys(github.read('feature'))).toEqual(['alpha', 'beta']);
});

test.each(['warning', 'off'])('with `secret: %s` the bot still copies no credential', async (secret) => {
  const { github, runner, propose } = await createProject({ ...BASE, '.memprune.yaml': { rules: { secret } } });
  const content = `Push with ghp_${'a1B2c3D4e5F6'.repeat(3)} today.`;
  const pull = propose(
    toEntryFiles({ leak: { content, ignore: ['secret'] }, old: { content: 'Be brief.', active_until: '2026-01-01' } }),
  );
  await runner.pullRequest(pull);
  github.merge(pull);
  await runner.push();
  await runner.schedule();
  expect(github.calls).not.toContain('POST /git/trees');
});

test('annotations put errors first, stop at what GitHub shows, and mark the range', async () => {
  const files = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`src/file${n}.js`, `${n}`]));
  const list = Object.keys(files).map((path, n) => `- Read \`${path}\` for w${n}x.\n`);
  const { runner, propose } = await createProject({ ...files, 'CLAUDE.md': list.join('') });
  const removed = Object.fromEntries(Object.keys(files).map((path) => [path, null]));
  const run = await runner.pullRequest(propose({ ...removed, 'CLAUDE.md': `${list.join('')}- Be \u202Ebrief.\n` }));
  const shown = run.commands.filter(({ file }) => file);
  expect(shown.map(({ command }) => command)).toEqual(['error', ...Array(10).fill('warning')]);
  expect(shown[1]).toMatchObject({ file: 'CLAUDE.md', line: '1', endLine: '1', col: '9', endColumn: '20' });
});

test.each([true, false])(
  'the weekly job fetches the history that proves a move (server filters: %s)',
  async (filters) => {
    const { github, runner } = await createProject({
      'CLAUDE.md': '- Start at `src/app.js`.\n',
      'src/app.js': 'start();\n',
    });
    github.git(['config', 'uploadpack.allowFilter', String(filters)]);
    github.commit('main', { 'src/app.js': null, 'src/main.js': 'start();\n' });
    github.commit('main', { 'src/main.js': 'start(now);\n' });
    const run = await runner.schedule();
    expect(run.log).toMatch(/^Fetched the history: 3 commits, \d+ KiB\.$/m);
    expect(github.read('memprune/prune')).toBe('- Start at `src/main.js`.\n');
  },
);
