import { expect, test } from '@jest/globals';
import { buildFiles, createProject, PRUNE_BRANCH, tickBox, WORKFLOW } from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';

const MEMORY =
  '# Notes\n\n- Start at `src/app.js`, and keep it small.\n- Add queries to `src/db.js`, never to a view.\n';
const BASE = {
  ...WORKFLOW,
  'CLAUDE.md': MEMORY,
  'src/app.js': 'start();\n',
  'src/db.js': 'query();\n',
  'src/view.js': 'show();\n',
};
const DISMISS_BRANCH = 'memprune/dismiss';

async function createDashboard() {
  const project = await createProject(BASE, '2027-01-10');
  const { github, runner } = project;
  github.commit('main', { 'src/app.js': null, 'src/db.js': null, 'CLAUDE.md': `${MEMORY}- Be brief.\n` });
  await runner.push();
  const [dashboard] = github.issues;
  const tick = (text, sender = 'reviewer') =>
    runner.editIssue(dashboard, { sender, previousBody: tickBox(dashboard, text) });
  return { ...project, dashboard, tick };
}

test('one issue shows the size, its trend and the findings, and is written only when they change', async () => {
  const { github, runner, dashboard } = await createDashboard();
  expect(dashboard.body).toMatch(/\| Claude Code.* \| 4 of 300 \| \d+ of 6,000 \|/);
  expect(dashboard.body).toMatch(
    /```mermaid\nxychart-beta\n {2}x-axis \["27-01-10", "27-03-01"\]\n.*\n {2}bar \[3, 4\]\n {2}line \[300, 300\]/,
  );
  expect(dashboard.body.match(/^- \[ \] \*\*stale-reference/gm)).toHaveLength(2);

  await runner.schedule();
  github.today = '2027-03-08';
  expect((await runner.schedule()).writes).toEqual([]);
  github.commit('main', { 'notes.txt': 'x' });
  expect((await runner.push()).writes).toEqual([]);
  github.commit('main', { 'CLAUDE.md': '- Be brief.\n' });
  await runner.push();
  expect([github.issues.length, dashboard.body.includes('stale-reference')]).toEqual([1, false]);
});

test('ticked findings collect in one pull request, and are listed as declined after its merge', async () => {
  const { github, runner, dashboard, tick } = await createDashboard();
  const first = await tick('src/app.js');
  const pull = github.openPullFrom(DISMISS_BRANCH);
  expect(dashboard.body).toContain(`- #${pull.number}`);
  expect((await first.rerun()).writes).toEqual([]);
  await tick('src/db.js');
  expect(github.read(DISMISS_BRANCH).match(/memprune-ignore stale-reference:src\//g)).toHaveLength(2);

  github.merge(pull);
  await runner.push();
  expect(dashboard.body).toMatch(
    /## Open findings\n\nNone\.[^]*## Declined[^]*`stale-reference:src\/db.js` is ignored in `CLAUDE.md`/,
  );
});

test('the prune box runs a prune for a sender with write permission only, and a closed prune is listed', async () => {
  const sale = toEntryFiles({ sale: { content: 'Show the sale.', active_until: '2027-01-01' } });
  const { github, runner } = await createProject({ ...WORKFLOW, ...buildFiles(sale) });
  await runner.push();
  const [dashboard] = github.issues;
  const tick = (sender) => runner.editIssue(dashboard, { sender, previousBody: tickBox(dashboard, 'Prune now') });
  await tick('outsider');
  expect(github.pulls).toEqual([]);
  await tick('reviewer');
  expect(dashboard.body).toContain('- [ ] Prune now');

  github.close(github.openPullFrom(PRUNE_BRANCH));
  await runner.schedule();
  expect(dashboard.body).toContain('## Declined\n\n- `sale`: expired (#2)');
});

test('recent matches are counted for each rule', async () => {
  const rules = toEntryFiles({
    log: { content: 'Use the logger.', reject: 'console.log' },
    any: { content: 'Type it.', reject: 'any' },
  });
  const { github, runner } = await createProject({ ...WORKFLOW, ...buildFiles(rules) }, '2026-01-01');
  github.today = '2026-06-01';
  github.commit('main', { 'old.js': 'console.log(0);\n' });
  github.today = '2027-03-01';
  github.commit('main', { 'new.js': 'console.log(1);\nconsole.log(2);\n' });
  github.commit('main', { 'new.js': null });
  await runner.schedule();
  expect(github.issues[0].body).toContain('- `any`: 0 lines\n- `log`: 2 lines');
});

test('`dashboard: false` closes it, and a repository without issues gets no request', async () => {
  const { github, runner, dashboard } = await createDashboard();
  github.commit('main', { '.memprune.yaml': { dashboard: false } });
  await runner.push();
  await runner.schedule();
  expect([github.issues.length, dashboard.state]).toEqual([1, 'closed']);
  github.hasIssues = false;
  expect((await runner.push()).calls).not.toContain('GET /issues');
});
