import { expect, test } from '@jest/globals';
import {
  buildFiles,
  listChanges,
  listFindings,
  listKeys,
  createProject,
  PRUNE_BRANCH,
} from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';

const BASE = buildFiles(
  toEntryFiles({
    alpha: 'Answer in English.',
    delta: 'Write dates as year, month, day.',
    main: { never_prune: true, content: 'Never push to main.' },
    omega: 'Keep functions short.',
  }),
);
const replaceInClaudeFile = (from, to, files = BASE) => ({ 'CLAUDE.md': files['CLAUDE.md'].replace(from, to) });
const deleteFromClaudeFile = (key, files) =>
  replaceInClaudeFile(new RegExp(`<!-- memprune: ${key} .*\\n.*\\n\\n`), '', files);

test('a direct edit is reported as the entry change that it is, and filed on the branch', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(replaceInClaudeFile('English.', 'plain English.\n- Cite your sources.'));
  const head = github.tip('feature');
  const run = await runner.pullRequest(pull);
  expect([run.code, listChanges(run).sort()]).toEqual([0, ['added cite-your-sources', 'changed alpha']]);
  expect(github.changes(head, 'feature')).toEqual([
    'M CLAUDE.md',
    'M memories/alpha.yaml',
    'A memories/cite-your-sources.yaml',
  ]);
  expect(await runner.pullRequest(pull)).toMatchObject({ code: 0, writes: [] });

  github.commit('feature', deleteFromClaudeFile('delta', { 'CLAUDE.md': github.read('feature') }));
  expect((await runner.pullRequest(pull)).summary).not.toContain('Put back');
  expect(github.paths('feature')).toContain('memories/archive/delta.yaml');
});

test('a deleted rule is archived after the merge, even if the run for that push was dropped', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const inputs = { regenerate: 'merge' };
  const pull = propose(deleteFromClaudeFile('delta'));
  const run = await runner.pullRequest(pull, { inputs });
  expect([run.code, listChanges(run)]).toEqual([0, ['archived delta']]);
  github.merge(pull, { squash: true });
  github.commit('main', { 'notes.txt': 'x' });
  await runner.push({ inputs });
  expect(github.changes('main^', 'main')).toEqual(['A memories/archive/delta.yaml', 'D memories/delta.yaml']);
});

test('a file that an agent wrote anew, with no marker left, is filed', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(replaceInClaudeFile(/^<!--.*\n/gm, '', replaceInClaudeFile('short', 'small')));
  const run = await runner.pullRequest(pull);
  expect([run.code, listChanges(run)]).toEqual([0, ['changed omega']]);
  expect(pull.comments[0].body).toContain("Put back memprune's markers");
  expect(listKeys(github.read('feature'))).toEqual(['alpha', 'delta', 'main', 'omega']);
});

test('deleting a red line fails, with the remedy', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(deleteFromClaudeFile('main'));
  const head = github.tip('feature');
  const run = await runner.pullRequest(pull);
  expect(run).toMatchObject({ code: 1, summary: expect.stringMatching(/red line.*never.?_prune/) });
  expect(github.tip('feature')).toBe(head);
});

test('text that went missing beside a change to the entries is put back, and the comment says so', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose({ ...deleteFromClaudeFile('delta'), ...toEntryFiles({ zeta: 'Prefer small commits.' }) });
  for (const run of [await runner.pullRequest(pull), await runner.pullRequest(pull)])
    expect(run).toMatchObject({ code: 0, summary: expect.stringContaining('Put back `delta`') });
  expect(listKeys(github.read('feature'))).toContain('delta');
});

test('an ambiguous edit fails its own pull request, and once merged blocks nobody and is kept', async () => {
  const base = buildFiles({
    ...BASE,
    ...toEntryFiles({ old: { active_until: '2027-01-01', content: 'Skip staging.' } }),
  });
  const { github, runner, propose } = await createProject(base);
  const pull = propose({
    ...replaceInClaudeFile('English', 'French', base),
    ...toEntryFiles({ alpha: 'Answer in German.' }),
  });
  expect(listFindings(await runner.pullRequest(pull))).toContain('hand-edit CLAUDE.md:7');
  github.merge(pull);
  await runner.push();

  const other = propose(toEntryFiles({ zeta: 'Prefer small commits.' }), { branch: 'other' });
  expect((await runner.pullRequest(other)).code).toBe(0);
  expect(github.read('other')).toMatch(/French[^]*small commits/);
  expect((await runner.schedule()).code).toBe(0);
  expect(github.read(PRUNE_BRANCH)).toContain('French');
  expect(github.read(PRUNE_BRANCH)).not.toContain('Skip staging');
});

test('a typed credential is not copied, whatever its severity', async () => {
  const { github, runner, propose } = await createProject({ ...BASE, '.memprune.yaml': 'rules: { secret: "off" }\n' });
  const pull = propose(replaceInClaudeFile('English.', `English.\n- Log in with ghp_${'aB3dE6gH9'.repeat(4)}.`));
  const head = github.tip('feature');
  expect((await runner.pullRequest(pull)).summary).toContain('never copies');
  expect(github.tip('feature')).toBe(head);
});

test('stacked pull requests get no commit, and so merge one after the other', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const lower = propose(toEntryFiles({ beta: 'Prefer small commits.' }), { branch: 'lower' });
  github.setTip('upper', github.tip('lower'));
  const upper = propose(toEntryFiles({ bravo: 'Cite your sources.' }), { branch: 'upper', base: 'lower' });
  const tips = () => [github.tip('lower'), github.tip('upper')];
  const before = tips();
  for (const pull of [upper, lower]) expect((await runner.pullRequest(pull)).summary).toContain('after the merge');
  github.merge(lower);
  await runner.push();
  upper.base = 'main';
  expect((await runner.pullRequest(upper)).summary).toContain('could cause a merge conflict');
  expect(tips()).toEqual(before);
  github.merge(upper);
  await runner.push();
  expect(listKeys(github.read('main')).slice(0, 3)).toEqual(['alpha', 'beta', 'bravo']);
});

test('nothing is regenerated from a store with a submodule in it', async () => {
  const { github, runner } = await createProject(BASE);
  const link = `160000 commit ${github.tip()}\tshared\n`;
  const tree = (rows) => github.git(['mktree', '--missing'], { input: rows }).trim();
  const memories = tree(`${github.ask('ls-tree', 'main:memories').replace(/.*main\.yaml\n/, '')}\n${link}`);
  const root = tree(`${github.ask('ls-tree', 'main').replace(/\w+\tmemories/, `${memories}\tmemories`)}\n`);
  github.setTip('main', github.writeCommit(root, [github.tip()], 'Share the red lines'));
  expect(await runner.push()).toMatchObject({ code: 1, writes: [], summary: expect.stringContaining('submodule') });
});
