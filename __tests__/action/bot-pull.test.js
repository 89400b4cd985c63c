// The bot's long-lived pull request, beside people who act on it and rules that limit it.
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
import { toEntryFiles } from '../support/repo.js';

const createExpiredEntry = (content) => ({ content, active_until: '2027-02-01' });
const BASE = buildFiles(
  toEntryFiles({
    alpha: 'Answer in English.',
    banner: createExpiredEntry('Show the banner.'),
    sale: createExpiredEntry('Mention the sale.'),
  }),
);
const ANOTHER = buildFiles({ ...BASE, ...toEntryFiles({ tour: createExpiredEntry('Offer the guided tour.') }) });
const NONE_LEFT = buildFiles(toEntryFiles({ alpha: 'Answer in English.' }));
const EDITED = { action: 'edited' };

async function createPrunePull(settings) {
  const { github, runner } = await createProject(BASE);
  Object.assign(github, settings);
  await runner.schedule();
  return { github, runner, pull: github.pull(1) };
}

const listArchivedKeys = (github) =>
  github.paths(PRUNE_BRANCH).flatMap((path) => /archive\/(\w+)/.exec(path)?.[1] ?? []);

describe('a push by a person at the last moment survives', () => {
  test.each([
    ['a rebuild', ANOTHER, /^GRAPHQL updateRefs/, {}],
    ['a rebuild without force', ANOTHER, /^PATCH \/git\/refs/, { refusesForcePushes: true }],
    ['the closing', { ...NONE_LEFT, ...toEntryFiles({ banner: null, sale: null }) }, /^GRAPHQL updateRefs/, {}],
  ])('%s', async (_what, files, call, settings) => {
    const { github, runner } = await createPrunePull(settings);
    github.commit('main', files);
    let tip;
    github.intercept(call, { before: () => (tip = github.commit(PRUNE_BRANCH, { 'notes.txt': 'mine' })) });
    expect((await runner.schedule()).code).toBe(0);
    expect([tip, github.tip(PRUNE_BRANCH)]).toEqual([expect.any(String), tip]);
  });
});

test('a person’s commit survives below a commit that a review added', async () => {
  const { github, runner } = await createPrunePull();
  github.commit(PRUNE_BRANCH, { 'notes.txt': 'mine' });
  const identity = ['-c', 'user.name=memprune', '-c', 'user.email=bot@example.invalid'];
  const tree = github.ask('rev-parse', `${PRUNE_BRANCH}^{tree}`);
  const tip = github.ask(
    ...identity,
    'commit-tree',
    tree,
    '-p',
    PRUNE_BRANCH,
    '-m',
    `memprune: regenerate\n\nMemprune-Tree: ${tree}`,
  );
  github.ask('update-ref', `refs/heads/${PRUNE_BRANCH}`, tip);
  github.commit('main', ANOTHER);
  expect((await runner.schedule()).code).toBe(0);
  expect(github.tip(PRUNE_BRANCH)).toBe(tip);
});

test.each([/^GRAPHQL updateRefs/, /^PATCH \/pulls/])('a second untick just before %s holds', async (call) => {
  const { github, runner, pull } = await createPrunePull();
  toggleBox(pull, 'banner');
  github.intercept(call, { before: () => toggleBox(pull, 'sale') });
  expect((await runner.pullRequest(pull, EDITED)).code).toBe(0);
  expect([listBoxes(pull), listArchivedKeys(github)]).toEqual([['[ ] banner expired', '[ ] sale expired'], []]);
  expect(pull.title).toMatch(/keep 2/);
});

test('a reviewer’s title and notes survive a rebuild and the closing', async () => {
  const { github, runner, pull } = await createPrunePull();
  pull.title = 'chore: tidy the memory';
  pull.body = `Merge on Friday.\n\n${pull.body.replace('the banner.', 'the banner.\n  Ask marketing first.')}`;
  github.commit('main', ANOTHER);
  await runner.schedule();
  expect(listBoxes(pull)).toHaveLength(3);
  github.commit('main', { ...NONE_LEFT, ...toEntryFiles({ banner: null, sale: null, tour: null }) });
  await runner.schedule();
  expect([pull.state, pull.title, listBoxes(pull)]).toEqual(['closed', 'chore: tidy the memory', []]);
  expect(pull.body).toMatch(/^Merge on Friday\.\n[^]*\n {2}Ask marketing first\.$/);
});

test.each([{ refusesForcePushes: true }, { hasGraphql: false }])(
  'with %j the branch is rebuilt without force, again and again',
  async (settings) => {
    const { github, runner, pull } = await createPrunePull(settings);
    const first = github.tip(PRUNE_BRANCH);
    github.commit('main', { ...ANOTHER, 'notes.txt': 'x' });
    expect(await runner.schedule()).toMatchObject({ code: 0, commands: [] });
    toggleBox(pull, 'sale');
    await runner.pullRequest(pull, EDITED);
    expect((await runner.schedule()).writes).toEqual([]);
    expect(await runner.pullRequest(pull)).toMatchObject({ code: 0, writes: [] });
    expect((await runner.mergeGroup(pull)).code).toBe(0);
    expect([github.isAncestor(first, PRUNE_BRANCH), listArchivedKeys(github)]).toEqual([true, ['banner', 'tour']]);
    expect(github.ask('diff', '--name-only', `main...${PRUNE_BRANCH}`)).not.toContain('notes.txt');
  },
);

test('a rule that refuses every update is named', async () => {
  const { github, runner } = await createPrunePull({ protectedBranches: [PRUNE_BRANCH] });
  github.commit('main', ANOTHER);
  expect(listLogMessages(await runner.schedule(), 'error')).toEqual([
    expect.stringMatching(/^GitHub refused to update `memprune\/prune` .*through a pull request.*`memprune\/\*\*`/),
  ]);
});

test('a branch named memprune is named as the cause', async () => {
  const { github, runner } = await createProject(BASE);
  github.setTip('memprune', github.tip());
  expect(listLogMessages(await runner.schedule(), 'error')).toEqual([
    'Git cannot create `memprune/prune` while a branch named `memprune` exists. Delete or rename that branch, then rerun.',
  ]);
});

test('a locked pull request with a person’s commit fails no run', async () => {
  const { github, runner, pull } = await createPrunePull();
  pull.isLocked = true;
  github.commit(PRUNE_BRANCH, { 'notes.txt': 'mine' });
  const run = await runner.schedule();
  expect([run.code, listLogMessages(run, 'notice')]).toEqual([0, [expect.stringContaining('memprune did not make')]]);
});

test('the merge queue fails a box that was unticked too late', async () => {
  const { runner, pull } = await createPrunePull();
  expect((await runner.mergeGroup(pull)).code).toBe(0);
  toggleBox(pull, 'sale');
  const run = await runner.mergeGroup(pull);
  expect([run.code, listFindings(run)]).toEqual([1, ['stale-prune memories/archive/sale.yaml:1']]);
});
