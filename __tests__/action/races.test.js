import { describe, expect, test } from '@jest/globals';
import { buildFiles, listKeys, createProject, listLogMessages } from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';

const BASE = buildFiles(toEntryFiles({ alpha: 'Answer in English.' }));
const BETA = toEntryFiles({ beta: 'Keep functions short.' });
const GAMMA = toEntryFiles({ gamma: 'Prefer small commits.' });
const MARKER = '<!-- memprune:report -->';

const listOwnComments = ({ comments }, login = 'github-actions[bot]') =>
  comments.filter((comment) => comment.login === login && comment.body.startsWith(MARKER));

describe('the comment', () => {
  test('is found past 100 others within 10 calls, and copies of its marker are left alone', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose(BETA);
    const copy = github.comment(1, `${MARKER}\nMine now.`, 'stranger');
    const quote = github.comment(1, `Another workflow quotes ${MARKER}`, 'github-actions[bot]');
    for (let count = 0; count < 120; count++) github.comment(1, 'Looks good.', 'reviewer');
    await runner.pullRequest(pull);
    github.commit('feature', GAMMA);
    const run = await runner.pullRequest(pull);

    expect(listOwnComments(pull).map(({ body }) => body.split('\n')[1])).toEqual(['**Memory: 2 added**']);
    expect([copy.body, quote.body]).toEqual([`${MARKER}\nMine now.`, `Another workflow quotes ${MARKER}`]);
    expect(run.calls).toHaveLength(10);
  });

  test.each([
    ['app-token', 'memory-app[bot]', true],
    ['personal-token', 'maintainer', false],
    ['actions-token', 'github-actions[bot]', false],
  ])('is known again with the %s', async (token, login, hasGraphql) => {
    const { github, runner, propose } = await createProject(BASE);
    github.hasGraphql = hasGraphql;
    const pull = propose(BETA);
    const first = await runner.pullRequest(pull, { token });
    expect((await first.rerun()).writes).toEqual([]);
    expect(listOwnComments(pull, login)).toHaveLength(1);
  });

  test('is not doubled when a rate limit hides who the token is', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const first = await runner.pullRequest(propose(BETA), { token: 'app-token' });
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.floor(Date.now() / 1000) + 3600 };
    github.intercept(/^GRAPHQL/, { status: 403, message: 'API rate limit exceeded', headers });
    expect(await first.rerun()).toMatchObject({ code: 0, writes: [] });
  });

  test('is not replaced by a rerun for an older commit', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose({ 'notes.txt': 'x' });
    const unrelated = await runner.pullRequest(pull, { action: 'opened' });
    github.commit('feature', { 'memories/beta.yaml': 'priority: high\n' });
    const broken = await runner.pullRequest(pull);
    github.commit('feature', BETA);
    await runner.pullRequest(pull);
    expect((await unrelated.rerun()).writes).toEqual([]);
    expect(await broken.rerun()).toMatchObject({ code: 1, writes: [] });
  });
});

describe('the author', () => {
  test.each([/^GET \/git\/ref/, /^PATCH \/git\/refs/])(
    'pushes just before %s, and their commit survives',
    async (at) => {
      const { github, runner, propose } = await createProject(BASE);
      const pull = propose(BETA);
      let pushed;
      github.intercept(at, { before: () => (pushed = github.commit('feature', GAMMA)) });
      const run = await runner.pullRequest(pull);
      expect(run.code).toBe(0);
      expect(run.summary).toContain('Not regenerated: the branch moved during this run.');
      expect(github.tip('feature')).toBe(pushed);

      await runner.pullRequest(pull);
      expect(listKeys(github.read('feature'))).toEqual(['alpha', 'beta', 'gamma']);
      expect(pull.comments).toHaveLength(1);
    },
  );

  test('drops their last commit during the run, and it does not come back', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose(BETA);
    const kept = github.tip('feature');
    github.commit('feature', GAMMA);
    github.intercept(/^GIT/, { before: () => github.setTip('feature', kept) });
    expect((await runner.pullRequest(pull)).code).toBe(0);
    expect(github.tip('feature')).toBe(kept);
  });
});

describe('a token that may not write', () => {
  const inputs = { 'fail-on': 'warning' };

  test.each([
    ['a valid change', BETA, 0],
    ['a change with a warning', toEntryFiles({ beta: { active_until: '2026-01-01', content: 'Be brief.' } }), 1],
    ['a broken change', { 'memories/beta.yaml': 'priority: high\n' }, 1],
  ])('gives %s the same report and verdict', async (_what, changes, code) => {
    const { github, runner, propose } = await createProject(BASE);
    const own = await runner.pullRequest(propose(changes), { inputs });
    const [forked, local] = [propose(changes, { branch: 'b', fork: 'outsider' }), propose(changes, { branch: 'c' })];
    const heads = [forked, local].map((pull) => github.headOf(pull));
    const runs = [
      await runner.pullRequest(forked, { inputs }),
      await runner.pullRequest(local, { inputs, token: 'read-only-token' }),
    ];
    expect(own.code).toBe(code);
    for (const run of runs) {
      expect(run).toMatchObject({ code, report: own.report });
      expect(run.summary).toBe(own.summary.replace(/Regenerated in \w+\./, 'It is regenerated after the merge.'));
      expect(listLogMessages(run, 'notice').at(-1)).toMatch(/^This token may not comment/);
    }
    expect([forked, local].map((pull) => github.headOf(pull))).toEqual(heads);
  });

  test('a fork’s branch is never taken for ours of the same name', async () => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose(BETA, { branch: 'memprune/prune', fork: 'outsider' });
    github.setTip('memprune/prune', github.headOf(pull));
    const run = await runner.pullRequest(pull, { action: 'edited', token: 'app-token' });
    expect(run.calls).toEqual(['GET /issues/1/comments', 'POST /issues/1/comments']);
  });

  test('a protected branch is left alone with a notice', async () => {
    const { github, runner, propose } = await createProject(BASE);
    github.protectedBranches = ['release'];
    const run = await runner.pullRequest(propose(BETA, { branch: 'release' }), { inputs });
    expect(run.code).toBe(0);
    expect(listLogMessages(run, 'notice')).toEqual([
      'This token may not commit to the branch, so the files are regenerated after the merge.',
    ]);
  });

  test('a commit on Dependabot’s branch lets it go on rebasing', async () => {
    const { github, runner, propose } = await createProject(BASE);
    await runner.pullRequest(propose(BETA, { branch: 'dependabot/npm/x' }));
    expect(github.message('dependabot/npm/x')).toContain('[dependabot skip]');
  });
});

describe('a failing API', () => {
  const secondary = { status: 403, message: 'You have exceeded a secondary rate limit', headers: { 'retry-after': 1 } };
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' };

  test.concurrent.each([
    ['a 502 after the comment was made', /^POST .*comments/, { status: 502, takesEffect: true }],
    ['a 502 in place of the comment', /^POST .*comments/, { status: 502 }],
    ['a 500 after the branch was moved', /^PATCH \/git/, { status: 500, takesEffect: true }],
    ['a 503 on a read', /^GET .*comments/, { status: 503 }],
    ['a secondary rate limit', /^POST .*comments/, secondary],
    ['a spent rate limit', /^POST .*comments/, { status: 429, message: 'API rate limit exceeded', headers: spent }],
  ])('%s ends in one commit and one comment', async (_what, call, failure) => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose(BETA);
    github.intercept(call, failure);
    expect(await runner.pullRequest(pull)).toMatchObject({ code: 0, commands: [] });
    expect(pull.comments).toHaveLength(1);
    expect(github.ask('rev-list', '--count', 'main..feature')).toBe('2');
  });

  test('that stays down costs the commit and the comment, but not the verdict or the summary', async () => {
    const { github, runner, propose } = await createProject(BASE);
    github.intercept(/^(GET|POST)/, { status: 400, message: 'Out of order', times: Infinity });
    const run = await runner.pullRequest(propose(BETA));
    expect(run.code).toBe(0);
    expect(run.summary).toContain('**Memory: 1 added**');
    expect(listLogMessages(run, 'warning')).toEqual([
      'The generated files could not be committed (Out of order). Rerun, or run `memprune build`.',
      'The comment could not be written (Out of order). The report is in the job summary.',
    ]);
  });

  test('a base that cannot be fetched fails the check instead of passing it unseen', async () => {
    const { github, runner, propose } = await createProject(BASE);
    github.intercept(/^GIT/, { status: 500, times: Infinity });
    const run = await runner.pullRequest(propose(BETA));
    expect(run).toMatchObject({ code: 1, calls: [] });
    expect(listLogMessages(run, 'error')).toEqual([expect.stringMatching(/^git fetch failed: /)]);
    expect(run.log).not.toContain('actions-token');
  });
});
