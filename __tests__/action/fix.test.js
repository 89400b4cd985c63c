import { expect, test } from '@jest/globals';
import {
  buildFiles,
  createProject,
  listFindings,
  listLogMessages,
  PRUNE_BRANCH,
  tickBox,
  WORKFLOW,
} from '../support/github-project.js';
import { createRepo, toEntryFiles } from '../support/repo.js';
import { Symlink } from '../support/github-git.js';

const CODE = { 'src/app.js': 'start();\n', 'lib/db.js': 'connect();\n' };
const MEMORY = '# Notes\n\n- Start at `src/app.js`.\n- Queries are in `lib/db.js`.\n';
const BASE = { ...WORKFLOW, ...CODE, 'CLAUDE.md': MEMORY };
const MOVES = {
  'src/app.js': null,
  'src/main.js': CODE['src/app.js'],
  'lib/db.js': null,
  'lib/sql.js': CODE['lib/db.js'],
};
const FIXED = MEMORY.replace('app.js', 'main.js').replace('db.js', 'sql.js');

async function createReviewedPull(files = BASE) {
  const project = await createProject(files);
  const pull = project.propose(MOVES);
  const review = await project.runner.pullRequest(pull);
  return { ...project, pull, review, report: pull.comments[0] };
}

const countBoxes = ({ body }, mark = ' ') => body.split(`- [${mark}] `).length - 1;

test('ticking a box commits that fix and updates the report, once', async () => {
  const { github, runner, pull, review, report } = await createReviewedPull();
  expect([countBoxes(report), review.summary.includes('- [ ]')]).toEqual([2, false]);
  const run = await runner.comment(pull, report, { sender: 'reviewer', previousBody: tickBox(report, 'src/main.js') });

  expect(run.code).toBe(0);
  expect(github.read('feature')).toBe(MEMORY.replace('app.js', 'main.js'));
  expect(github.message('feature')).toMatch(/^memprune: correct 1 line\n[^]*\nCo-authored-by: reviewer </);
  expect([pull.comments.length, countBoxes(report), countBoxes(report, 'x')]).toEqual([1, 1, 0]);
  expect((await run.rerun()).writes).toEqual([]);
});

test('a tick whose run was cancelled survives a new report, and the next run applies it', async () => {
  const { github, runner, pull, report } = await createReviewedPull();
  tickBox(report, 'src/main.js');
  github.commit('feature', { 'CLAUDE.md': `${MEMORY}- Be brief.\n` });
  await runner.pullRequest(pull);
  expect(countBoxes(report, 'x')).toBe(1);
  await runner.comment(pull, report, { sender: 'reviewer', previousBody: tickBox(report, 'lib/sql.js') });
  expect(github.read('feature')).toBe(`${FIXED}- Be brief.\n`);
});

test('a box applies only the text that it showed', async () => {
  const { github, runner, pull, report } = await createReviewedPull();
  const head = github.commit('feature', { 'src/main.js': null, 'src/other.js': CODE['src/app.js'] });
  await runner.comment(pull, report, { sender: 'reviewer', previousBody: tickBox(report, 'src/main.js') });
  expect([github.tip('feature'), countBoxes(report, 'x')]).toEqual([head, 0]);
  expect(report.body).toContain('src/other.js');
});

test('a tick by someone without write permission is undone', async () => {
  const { runner, pull, report } = await createReviewedPull();
  const run = await runner.comment(pull, report, { sender: 'outsider', previousBody: tickBox(report, 'src/main.js') });
  expect([run.writes, countBoxes(report)]).toEqual([[`PATCH /issues/comments/${report.id}`], 2]);
});

test('`/memprune fix` corrects entries, regenerates, and does nothing on a rerun', async () => {
  const entries = toEntryFiles({ start: 'Start at `src/app.js`.' });
  const { github, pull, postComment } = await createReviewedPull({
    ...WORKFLOW,
    ...buildFiles({ ...CODE, ...entries }),
  });
  const head = github.tip('feature');
  const run = await postComment(pull, 'Thanks!\r\n\r\n/memprune fix\r\n');
  expect(github.changes(head, 'feature')).toEqual(['M CLAUDE.md', 'M memories/start.yaml']);
  expect(github.read('feature')).toContain('`src/main.js`');
  expect([run.comment.reactions, pull.comments.length]).toEqual([['+1'], 2]);
  expect(pull.comments[0].body).not.toContain('stale-reference');
  expect((await run.rerun()).writes).toEqual([`POST /issues/comments/${run.comment.id}/reactions`]);
});

test('a fix keeps CRLF, and brings no line of the base into the branch', async () => {
  const toCrlf = (text) => text.replaceAll('\n', '\r\n');
  const { github, propose, postComment } = await createProject({ ...BASE, 'CLAUDE.md': toCrlf(MEMORY) });
  const pull = propose(MOVES);
  github.commit('main', { 'CLAUDE.md': toCrlf(`Tests import \`src/app.js\`.\n\n${MEMORY}`) });
  await postComment(pull, '/memprune fix');
  expect(github.read('feature')).toBe(toCrlf(FIXED));
});

test('a push during the command is kept', async () => {
  const { github, propose, postComment } = await createProject(BASE);
  const pull = propose(MOVES);
  github.intercept(/^PATCH \/git\/refs/, { before: () => github.commit('feature', { 'notes.txt': 'x' }) });
  await postComment(pull, '/memprune fix');
  expect([github.read('feature'), github.read('feature', 'notes.txt')]).toEqual([FIXED, 'x']);
});

test('a fork gets a patch that git applies', async () => {
  const { propose, postComment } = await createProject(BASE);
  const pull = propose(MOVES, { fork: 'outsider' });
  const run = await postComment(pull, '/memprune fix');
  expect(run.writes.filter((call) => call.includes('/git/'))).toEqual([]);
  const [, patch] = /```diff\n([^]*\n)```/.exec(pull.comments[1].body);
  const repo = createRepo({ 'CLAUDE.md': MEMORY }).write({ 'fix.patch': patch });
  repo.git('apply', '--ignore-whitespace', 'fix.patch');
  expect(repo.read()).toBe(FIXED);
});

test('`/memprune ignore` dismisses one warning on the branch', async () => {
  const { github, runner, pull, report, postComment } = await createReviewedPull();
  const [command] = /\/memprune ignore [^`]+/.exec(report.body);
  await postComment(pull, command);
  expect(github.read('feature')).toContain('`src/app.js`. <!-- memprune-ignore stale-reference:src/app.js -->\n');
  expect(listFindings(await runner.pullRequest(pull))).toEqual(['stale-reference CLAUDE.md:4']);
});

test('a workflow with no comment event shows the fix, and no box or command', async () => {
  const [[path, text]] = Object.entries(WORKFLOW);
  const { report } = await createReviewedPull({ ...BASE, [path]: text.replace(/ {2}issue_comment:[^]*?\n\n/, '\n') });
  expect(report.body).toContain('+- Start at `src/main.js`.');
  expect(report.body).not.toMatch(/- \[ \]|\/memprune/);
});

test('a push that makes a line stale opens the correction pull request, with nothing else in it', async () => {
  const entries = toEntryFiles({
    start: 'Start at `src/app.js`.',
    sale: { content: 'Show the sale.', active_until: '2027-01-01' },
  });
  const { github, runner } = await createProject(buildFiles({ ...CODE, ...entries }));
  github.commit('main', MOVES);
  expect(await runner.push()).toMatchObject({ code: 0, outputs: { 'pr-number': '1' } });
  expect(github.changes('main', PRUNE_BRANCH)).toEqual(['M CLAUDE.md', 'M memories/start.yaml']);
});

test('a ref that needs the `workflows` permission is rebuilt on a newer base, or else the cause is named', async () => {
  const { github, runner } = await createProject(BASE);
  github.commit('main', MOVES);
  const headers = { 'x-accepted-github-permissions': 'contents=write; contents=write,workflows=write' };
  const refusal = { status: 403, message: 'Resource not accessible by integration', headers };
  github.intercept(/^POST \/git\/refs/, refusal);
  expect(listLogMessages(await runner.schedule(), 'error')).toEqual([
    expect.stringContaining('without the `workflows` permission'),
  ]);

  github.intercept(/^POST \/git\/refs/, {
    ...refusal,
    before: () => github.commit('main', { '.github/workflows/ci.yml': 'on: push\n' }),
  });
  expect((await runner.schedule()).code).toBe(0);
  expect(github.ask('rev-parse', `${PRUNE_BRANCH}^`)).toBe(github.tip());
});

test('an unreadable instruction file does not prevent the boxes', async () => {
  const { runner, propose } = await createProject(BASE);
  const pull = propose({ ...MOVES, 'docs/CLAUDE.md': new Symlink('../../outside.md') });
  await runner.pullRequest(pull);
  expect(countBoxes(pull.comments[0])).toBe(2);
});

test('a checkout that another user owns, as in a container job, is reviewed', async () => {
  const { runner, propose } = await createProject(BASE);
  const run = await runner.pullRequest(propose(MOVES), { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } });
  expect([run.code, run.outputs.warnings]).toEqual([0, '2']);
});
