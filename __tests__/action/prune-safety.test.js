import { describe, expect, test } from '@jest/globals';
import {
  listBoxes,
  buildFiles,
  toggleBox,
  listFindings,
  createProject,
  PRUNE_BRANCH,
  listLogMessages,
} from '../support/github-project.js';
import { addDays, toEntryFiles, TODAY } from '../support/repo.js';

const createExpiredEntry = (content) => ({ content, active_until: '2027-02-01' });
const BASE = buildFiles(
  toEntryFiles({ alpha: 'Answer in English.', banner: createExpiredEntry('Show the spring banner.') }),
);
const ANOTHER = buildFiles({ ...BASE, ...toEntryFiles({ sale: createExpiredEntry('Mention the winter sale.') }) });

async function createPrunePull() {
  const { github, runner } = await createProject(BASE);
  await runner.schedule();
  return { github, runner, pull: github.pull(1) };
}

describe('a person’s work on the prune branch', () => {
  const rewrite = (github, parents) => {
    const tree = github.writeTree(github.treeOf(PRUNE_BRANCH), { 'notes.txt': 'mine' });
    github.setTip(PRUNE_BRANCH, github.writeCommit(tree, parents, github.message(PRUNE_BRANCH)));
  };
  const ways = {
    'a commit': (github) => github.commit(PRUNE_BRANCH, { 'notes.txt': 'mine' }),
    'an amended commit': (github) => rewrite(github, [github.tip()]),
    'a commit below an update': (github) => {
      github.commit(PRUNE_BRANCH, { 'notes.txt': 'mine' });
      github.commit('main', { 'other.txt': 'x' });
      github.updateBranch(github.pull(1));
    },
    'a merge with an edit in it': (github) => rewrite(github, [github.tip(PRUNE_BRANCH), github.commit('main', {})]),
    'a merge of another branch': (github) => {
      const side = github.commit('side', { 'notes.txt': 'mine' });
      github.setTip(PRUNE_BRANCH, github.mergeCommit(github.tip(PRUNE_BRANCH), side));
    },
  };

  test.each(Object.keys(ways))('survives as %s, and the bot says so once', async (way) => {
    const { github, runner, pull } = await createPrunePull();
    ways[way](github);
    const tip = github.tip(PRUNE_BRANCH);
    github.commit('main', ANOTHER);
    expect(await runner.schedule()).toMatchObject({ code: 0, writes: ['POST /issues/1/comments'] });
    const again = await runner.push();
    expect([again.writes, listLogMessages(again, 'notice').length]).toEqual([[], 1]);
    expect(github.tip(PRUNE_BRANCH)).toBe(tip);
    expect(pull.comments[0].body).toContain('holds a commit that memprune did not make');
  });

  test('survives when it arrives during the run', async () => {
    const { github, runner } = await createPrunePull();
    github.commit('main', ANOTHER);
    let tip;
    github.intercept(/^POST \/git\/commits/, { before: () => (tip = ways['a commit'](github)) });
    expect((await runner.schedule()).summary).toContain("A person's commit is on");
    expect(github.tip(PRUNE_BRANCH)).toBe(tip);
  });

  test('survives an unticked box, which then fails the check', async () => {
    const { github, runner, pull } = await createPrunePull();
    const tip = ways['a commit'](github);
    toggleBox(pull, 'banner');
    const run = await runner.pullRequest(pull, { action: 'edited' });
    expect([run.code, listFindings(run)]).toEqual([1, ['stale-prune memories/archive/banner.yaml:1']]);
    expect(github.tip(PRUNE_BRANCH)).toBe(tip);
  });

  test('stops the bot no longer once it is merged', async () => {
    const { github, runner, pull } = await createPrunePull();
    ways['a commit'](github);
    github.merge(pull, { squash: true });
    github.commit('main', toEntryFiles({ sale: createExpiredEntry('Mention the winter sale.') }));
    await runner.schedule();
    expect(listBoxes(github.pull(2))).toEqual(['[x] sale expired']);
  });

  test('is not what "Update branch" makes', async () => {
    const { github, runner, pull } = await createPrunePull();
    for (const text of ['1', '2']) {
      github.commit('main', { 'notes.txt': text });
      github.updateBranch(pull);
    }
    expect((await runner.schedule()).writes).toEqual([]);
    github.commit('main', ANOTHER);
    await runner.schedule();
    expect(listBoxes(pull)).toEqual(['[x] banner expired', '[x] sale expired']);
    expect(pull.comments).toEqual([]);
  });
});

describe('a failure never looks like nothing to prune', () => {
  test('a store that does not load', async () => {
    const { github, runner } = await createPrunePull();
    github.commit('main', { 'memories/banner.yaml': 'content: [unclosed\n' });
    for (const run of [await runner.schedule(), await runner.push()])
      expect(run).toMatchObject({ code: 1, writes: [] });
  });

  test.each([
    ['the list of pull requests', /^GET \/pulls/, 404],
    ['the default branch', /^GET \/git\/ref\/heads\/main/, 404],
    ['the prune branch', /^GET \/git\/ref\/heads\/memprune/, 400],
    ['the prune branch’s commits', /^GIT/, 500],
  ])('a failed read of %s', async (_what, call, status) => {
    const { github, runner } = await createPrunePull();
    github.today = addDays(TODAY, 1);
    github.commit('main', { 'memories/banner.yaml': null });
    github.intercept(call, { status, times: Infinity });
    const run = await runner.schedule();
    expect(run.writes).toEqual([]);
    expect(run.summary).toMatch(/could not/);
  });
});

describe('history', () => {
  const scoped = (scope, content) => ({ scope, content, created_at: '2026-01-01', last_hit_at: '2026-10-02' });
  const STORE = toEntryFiles({
    busy: scoped('busy', 'Keep functions short.'),
    cited: scoped('quiet', 'Prefer small modules.'),
    quiet: scoped('quiet', 'Keep callbacks here.'),
  });

  /** The only use of `busy` lies deeper than one fetch reaches. */
  async function withHistory() {
    const made = await createProject(
      buildFiles({ ...BASE, ...STORE, 'busy/a.js': '1', 'quiet/a.js': '1' }),
      '2026-06-01',
    );
    const { github } = made;
    github.today = addDays(TODAY, -20);
    const used = github.commit('main', { 'busy/a.js': '2' }, 'Change\n\nMemory: cited');
    const commit = `commit refs/heads/main\ncommitter x <x> ${Date.parse(TODAY) / 1000} +0000\ndata 0\n`;
    github.git(['fast-import', '--quiet'], { input: `${commit}from ${used}\n${commit.repeat(250)}` });
    github.today = TODAY;
    return made;
  }

  test('is fetched on the one-commit checkout', async () => {
    const { github, runner } = await withHistory();
    expect((await runner.schedule()).commands).toEqual([]);
    expect(listBoxes(github.pull(1))).toEqual(['[x] banner expired', '[x] quiet cold']);
  });

  test('that cannot be fetched makes nothing cold, and the run says so', async () => {
    const { github, runner } = await withHistory();
    github.intercept(/^GIT deepen/, { status: 500 });
    const run = await runner.schedule();
    expect(listLogMessages(run, 'warning')).toEqual([
      expect.stringMatching(/^Git history could not be fetched, so what only history/),
    ]);
    expect(listBoxes(github.pull(1))).toEqual(['[x] banner expired']);
  });

  test('that cannot be fetched drops nothing from an open pull request', async () => {
    const { github, runner } = await withHistory();
    await runner.schedule();
    github.intercept(/^GIT deepen/, { status: 500 });
    expect((await runner.schedule()).writes).toEqual([]);
  });
});

describe('opening the pull request', () => {
  test('where Actions may not, names the setting and links the branch, and a rerun recovers', async () => {
    const { github, runner } = await createProject(BASE);
    github.mayCreatePulls = false;
    const run = await runner.schedule();
    const [message] = listLogMessages(run, 'error');
    expect(run.code).toBe(1);
    expect(message).toContain('Settings > Actions > General > Workflow permissions');
    expect(message).toContain(`${github.serverUrl}/example-org/project/compare/main...memprune/prune`);

    github.mayCreatePulls = true;
    expect(await run.rerun()).toMatchObject({ code: 0, writes: ['POST /pulls'] });
    expect(listBoxes(github.pull(1))).toEqual(['[x] banner expired']);
  });

  test('with a read-only token, names the permissions', async () => {
    const { runner } = await createProject(BASE);
    const run = await runner.schedule({ token: 'read-only-token' });
    expect(run.code).toBe(1);
    expect(listLogMessages(run, 'error')).toEqual([
      expect.stringContaining('`contents: write`, `pull-requests: write`'),
    ]);
  });

  test('happens once, though GitHub answers 502 after making the branch and the pull request', async () => {
    const { github, runner } = await createProject(BASE);
    for (const call of [/^POST \/git\/refs/, /^POST \/pulls/])
      github.intercept(call, { status: 502, takesEffect: true });
    expect(await runner.schedule()).toMatchObject({ code: 0, outputs: { 'pr-number': '1' } });
    expect(github.pulls).toHaveLength(1);
  });
});
