import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import {
  buildFiles,
  listChanges,
  listFindings,
  listKeys,
  createProject,
  listLogMessages,
} from '../support/github-project.js';
import { toEntryFiles, Repo, ROOT } from '../support/repo.js';

const STORE = toEntryFiles({
  alpha: 'Answer in English.',
  delta: 'Write dates as year, month, day.',
  omega: 'Run `npm run lint` on `src/app.js` before you push.',
});
const BASE = buildFiles({ ...STORE, 'src/app.js': 'start();\n', 'package.json': '{"scripts":{"lint":"eslint"}}' });
const BETA = toEntryFiles({ beta: { why: 'Reviewers asked.', content: 'Keep functions short.' } });
const NO_CHANGES = '**Memory: no changes**\n\nNothing here affects the memory.\n';

test('a memory change gets a commit, a comment, a summary and outputs', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  const head = github.tip('feature');
  const run = await runner.pullRequest(pull, { action: 'opened' });

  expect(run.code).toBe(0);
  expect(github.ask('rev-parse', 'feature^')).toBe(head);
  expect(github.changes(head, 'feature')).toEqual(['M CLAUDE.md']);
  expect(github.read('feature')).toBe(buildFiles({ ...BASE, ...BETA })['CLAUDE.md']);
  expect(github.ask('log', '-1', '--format=%an', 'feature')).toBe('github-actions[bot]');
  expect(pull.comments.map(({ body }) => body)).toEqual([`<!-- memprune:report -->\n${run.summary.trim()}\n`]);
  expect(run.summary).toContain('| added | `beta` | medium | all | Reviewers asked. |');
  expect(run.summary).toContain(`Regenerated in ${github.tip('feature').slice(0, 7)}.`);
  expect(run.outputs).toMatchObject({ added: '1', changed: '0', errors: '0', warnings: '0', 'pr-number': '1' });
  expect(Object.keys(run.outputs)).toEqual(Object.keys(parse(new Repo(ROOT).read('action.yml')).outputs));
  expect(run.outputs['task-types']).toBe('["all tasks"]');
  expect([...github.apiVersions]).toEqual(['2022-11-28']);
  expect(run.calls).toEqual([
    'GET /pulls',
    'GET /git/ref/heads/feature',
    'POST /git/trees',
    'POST /git/commits',
    'PATCH /git/refs/heads/feature',
    'GET /issues/1/comments',
    'POST /issues/1/comments',
  ]);
});

test('a second run changes nothing, whether it is a rerun, on the bot’s commit or for an edit', async () => {
  const { runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  const first = await runner.pullRequest(pull);
  const later = [
    await first.rerun(),
    await runner.pullRequest(pull),
    await runner.pullRequest(pull, { action: 'edited' }),
  ];
  for (const run of later) expect(run).toMatchObject({ code: 0, writes: [], summary: first.summary });
});

test('after the base moved on, the report and the commit hold only the pull request’s own changes', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  github.commit('main', buildFiles({ ...BASE, ...toEntryFiles({ zeta: 'Prefer small commits.' }) }));
  const first = await runner.pullRequest(pull);
  expect(listChanges(first)).toEqual(['added beta']);
  expect(listKeys(github.read('feature'))).toEqual(['alpha', 'beta', 'delta', 'omega']);
  expect((await runner.pullRequest(pull)).writes).toEqual([]);
});

test('a full checkout of the head, with credentials left in it, gives the same report', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  github.commit('main', toEntryFiles({ zeta: 'Prefer small commits.' }));
  const afterCheckout = (git) => {
    git('fetch', '--quiet', '--unshallow', `file://${github.dir}`, 'main', 'feature');
    git('checkout', '--quiet', github.tip('feature'));
    git('config', `http.${github.serverUrl}/.extraheader`, 'AUTHORIZATION: basic b2xk');
  };
  const first = await runner.pullRequest(pull, { afterCheckout });
  expect(listChanges(first)).toEqual(['added beta']);
  expect(await first.rerun()).toMatchObject({ code: 0, commands: [], writes: [] });
});

test('a key that collides only after the merge fails the check and the merge queue', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(BETA);
  github.commit('main', { 'memories/a/other.yaml': 'key: beta\ncontent: Prefer small commits.\n' });
  const [run, queued] = [await runner.pullRequest(pull), await runner.mergeGroup(pull)];
  expect(run).toMatchObject({ code: 1, writes: ['POST /issues/1/comments'] });
  expect(listFindings(run)).toEqual(['duplicate-key memories/beta.yaml:1']);
  expect(queued).toMatchObject({ code: 1, writes: [] });
  expect(listFindings(queued)).toEqual(listFindings(run));
});

test('the merge queue passes a valid change and writes nothing', async () => {
  const { runner, propose } = await createProject(BASE);
  const run = await runner.mergeGroup(propose(BETA), { inputs: { 'fail-on': 'warning' } });
  expect(run).toMatchObject({ code: 0, writes: [] });
  expect(listChanges(run)).toEqual(['added beta']);
});

test('a branch that is valid only with its base is told to update', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose(toEntryFiles({ beta: { supersedes: 'zeta', content: 'Keep functions short.' } }));
  github.commit('main', toEntryFiles({ zeta: 'Prefer small commits.' }));
  const run = await runner.pullRequest(pull);
  expect(run).toMatchObject({ code: 0, writes: ['POST /issues/1/comments'] });
  expect(run.summary).toContain('Not regenerated: without its base, the branch has errors. Update it.');
});

test('the first entries of a repository get a report, and its hand-written file keeps its text', async () => {
  const { github, runner, propose } = await createProject({ 'CLAUDE.md': '# Ours\n\nBe kind.\n' });
  const run = await runner.pullRequest(propose(BETA));
  expect(listChanges(run)).toEqual(['added beta']);
  expect(github.read('feature')).toMatch(/^# Ours\n\nBe kind\.\n\n<!-- memprune:begin -->\n/);
});

test('a repair of a broken base gets a report, and an unrelated change does not fail for that base', async () => {
  const { runner, propose } = await createProject({ ...BASE, 'memories/beta.yaml': 'content: [unclosed\n' });
  const repair = propose(BETA);
  const run = await runner.pullRequest(repair);
  expect(run.code).toBe(0);
  expect(repair.comments[0].body).toContain('| changed | `beta` | medium | all | repaired:');

  const unrelated = propose({ 'package.json': '{"scripts":{"lint":"biome"}}' }, { branch: 'other' });
  expect(await runner.pullRequest(unrelated)).toMatchObject({ code: 0, writes: [] });
});

test('bad input gets its file, line, cause and fix, and no commit', async () => {
  const { runner, propose } = await createProject(BASE);
  const run = await runner.pullRequest(propose({ 'memories/beta.yaml': 'content: Be brief.\npriorty: high\n' }));
  expect(run).toMatchObject({ code: 1, writes: ['POST /issues/1/comments'] });
  expect(run.commands).toEqual([
    {
      command: 'error',
      title: 'memprune: schema',
      file: 'memories/beta.yaml',
      line: '2',
      message: expect.stringMatching(/`priorty`.*Did you mean `priority`\?/),
    },
    { command: 'error', message: 'memprune found 1 error, 0 warnings.' },
  ]);
  expect(run.log).not.toMatch(/^\s+at /m);
});

test('a direct edit of the generated block is reported and saved as a change to its entry', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const edited = BASE['CLAUDE.md'].replace('in English', 'in French');
  const run = await runner.pullRequest(propose({ ...BETA, 'CLAUDE.md': edited }));
  expect([run.code, listChanges(run)]).toEqual([0, ['added beta', 'changed alpha']]);
  for (const file of ['CLAUDE.md', 'memories/alpha.yaml']) expect(github.read('feature', file)).toContain('in French');
});

test('an unrelated pull request needs no API at first, and never writes', async () => {
  const { runner, propose } = await createProject(BASE);
  const pull = propose({ 'src/app.js': 'stop();\n' });
  const opened = await runner.pullRequest(pull, { action: 'opened' });
  expect(opened).toMatchObject({ code: 0, calls: [], summary: `${NO_CHANGES}\n` });
  expect(opened.outputs).toMatchObject({ added: '0', errors: '0', 'task-types': '[]', 'pr-number': '1' });
  expect((await runner.pullRequest(pull)).calls).toEqual(['GET /issues/1/comments']);
});

test('a failure comment does not outlive its cause', async () => {
  const { github, runner, propose } = await createProject(BASE);
  const pull = propose({ 'memories/beta.yaml': 'priority: high\n', 'notes.txt': 'x' });
  await runner.pullRequest(pull);
  github.commit('feature', { 'memories/beta.yaml': null });
  expect((await runner.pullRequest(pull)).code).toBe(0);
  expect(pull.comments.map(({ body }) => body)).toEqual([`<!-- memprune:report -->\n${NO_CHANGES}`]);
});

test('a hit file alone gets no comment', async () => {
  const { runner, propose } = await createProject(BASE);
  const hits = { from: '2027-02-20', to: '2027-02-27', hits: { alpha: '2027-02-26' } };
  const run = await runner.pullRequest(propose({ 'memories/hits/2027-02-27-9f3c1a.yaml': hits }));
  expect(run).toMatchObject({ code: 0, writes: [] });
});

test.each([
  ['renames a file', { 'src/app.js': null, 'src/main.js': 'start();\n' }, /`src\/app.js`.* moved to `src\/main.js`/],
  ['deletes a file', { 'src/app.js': null }, /`src\/app.js`, which was removed in this change/],
  ['renames a script', { 'package.json': '{"scripts":{"check":"eslint"}}' }, /lint`, which /],
])('a pull request that only %s that an entry names is told so', async (_what, changes, message) => {
  const { runner, propose } = await createProject(BASE);
  const pull = propose(changes);
  const run = await runner.pullRequest(pull);
  expect(run).toMatchObject({ code: 0, writes: ['POST /issues/1/comments'] });
  expect(listFindings(run)).toEqual(['stale-reference memories/omega.yaml:2']);
  expect(listLogMessages(run, 'warning')).toEqual([expect.stringMatching(message)]);
  expect(pull.comments[0].body).toMatch(message);
});

test('columns that are equal in every row are stated once', async () => {
  const { runner, propose } = await createProject(BASE);
  const { summary } = await runner.pullRequest(
    propose({ ...BETA, ...toEntryFiles({ gamma: 'Prefer small commits.' }) }),
  );
  expect(summary).toContain('| Entry | Note |\n| - | - |\n| `beta` | Reviewers asked. |\n');
  expect(summary).toContain('**Priority:** medium · **Task types:** all');
});

test('an edit of hand-written text gets a comment only when it passes the budget', async () => {
  const createMemory = (count) => ({
    'CLAUDE.md': Array.from({ length: count }, (_, n) => `- Open w${n}x q${n * 7}z.\n`).join(''),
  });
  const { github, runner, propose } = await createProject({ ...createMemory(2), '.memprune.yaml': { max_lines: 3 } });
  const commentCounts = [];
  for (const count of [3, 4, 5]) {
    const pull = propose(createMemory(count), { branch: `lines-${count}` });
    expect((await runner.pullRequest(pull)).summary).toContain(`+- Open w${count - 1}x`);
    commentCounts.push(pull.comments.length);
    github.merge(pull);
  }
  expect(commentCounts).toEqual([0, 1, 0]);
});

test('a direct edit of a protected entry is committed even with `regenerate: merge`, and fails on a fork', async () => {
  const files = buildFiles({
    ...toEntryFiles({ keys: { content: 'Never commit keys.', never_prune: true } }),
    '.memprune.yaml': { regenerate: 'merge' },
  });
  const { github, runner, propose } = await createProject(files);
  const edit = { 'CLAUDE.md': files['CLAUDE.md'].replace('commit keys', 'commit production keys') };
  const run = await runner.pullRequest(propose(edit));
  expect([run.code, github.read('feature', 'memories/keys.yaml')]).toEqual([0, expect.stringContaining('production')]);
  expect((await run.rerun()).code).toBe(0);
  const forked = await runner.pullRequest(propose(edit, { branch: 'other', fork: 'outsider' }));
  expect([forked.code, listFindings(forked)]).toEqual([1, [expect.stringMatching(/^protected-change /)]]);
});

test('deleting a file that no entry names gets no comment', async () => {
  const { runner, propose } = await createProject({ ...BASE, 'notes.txt': 'x' });
  expect(await runner.pullRequest(propose({ 'notes.txt': null }))).toMatchObject({ code: 0, writes: [] });
});

test('2,000 changed entries give a comment that fits, with its errors and counts', async () => {
  const many = (word) =>
    toEntryFiles(
      Object.fromEntries(
        Array.from({ length: 2000 }, (_, n) => [
          `rule-${n}-with-a-key-that-fills-its-row`,
          `${word} w${n}x q${n * 7}z.`,
        ]),
      ),
    );
  const { github, runner, propose } = await createProject(buildFiles(many('Open')));
  const pull = propose(many('Print'));
  expect((await runner.pullRequest(pull)).calls).toHaveLength(7);

  github.commit('feature', { 'memories/zz.yaml': 'priority: high\n' });
  const run = await runner.pullRequest(pull);
  const { body } = pull.comments[0];
  expect(run.code).toBe(1);
  expect(body.length).toBeLessThan(60_000);
  expect(body).toMatch(/^<!-- memprune:report -->\n\*\*Memory: 2,000 changed · 1 error\b/);
  expect(body).toMatch(/^❌ \*\*schema:\*\* .*\(`memories\/zz.yaml:1`\)$/m);
  const rows = body.split('\n').filter((line) => line.startsWith('| `rule-'));
  expect(rows.filter((row) => !row.endsWith('row` |'))).toEqual([]);
  const link = `${github.serverUrl}/example-org/project/actions/runs/7`;
  const rest = (2000 - rows.length).toLocaleString('en');
  expect(body).toContain(`_… and ${rest} more changes. See the [job summary](${link})._`);
  expect(run.summary.match(/^\| `rule-/gm)).toHaveLength(2000);
});

test.each([
  [{ regenerate: 'merge', 'fail-on': 'warning' }, 0, 'It is regenerated after the merge.'],
  [{ regenerate: 'never' }, 0, '**outdated:**'],
  [{ regenerate: 'never', 'fail-on': 'warning' }, 1, '**outdated:**'],
])('with %j nothing is committed', async (inputs, code, text) => {
  const { runner, propose } = await createProject(BASE);
  const run = await runner.pullRequest(propose(BETA), { inputs });
  expect(run).toMatchObject({ code, writes: ['POST /issues/1/comments'] });
  expect(run.summary).toContain(text);
});

test('`fail-on: never` only reports, and `comment: false` keeps to the summary', async () => {
  const { runner, propose } = await createProject(BASE);
  const inputs = { 'fail-on': 'never', comment: 'false' };
  const run = await runner.pullRequest(propose({ 'memories/beta.yaml': 'priority: high\n' }), { inputs });
  expect(run).toMatchObject({ code: 0, calls: [], outputs: { errors: '1' } });
});

test('`outdated: error` does not stop the bot from regenerating', async () => {
  const { github, runner, propose } = await createProject({
    ...BASE,
    '.memprune.yaml': { rules: { outdated: 'error' } },
  });
  expect((await runner.pullRequest(propose(BETA))).code).toBe(0);
  expect(listKeys(github.read('feature'))).toEqual(['alpha', 'beta', 'delta', 'omega']);
});

test('a wrong input or event fails with its cause, in the summary too', async () => {
  const { github, runner } = await createProject(BASE);
  const run = await runner.schedule({ inputs: { regenerate: 'always' } });
  const cause = 'The input `regenerate` must be one of pr, merge, never, not "always".';
  expect(run).toMatchObject({
    code: 1,
    log: `::error::${cause}\n`,
    summary: `**memprune could not finish.** ${cause}\n`,
  });

  const other = await runner.run('pull_request_target', {}, { ref: 'refs/heads/main', sha: github.tip() });
  expect(listLogMessages(other, 'error')).toEqual([
    'memprune runs on pull_request, merge_group, push, schedule, workflow_dispatch, issue_comment, pull_request_review_comment, issues, not on pull_request_target.',
  ]);
});
