import { expect, test } from '@jest/globals';
import { buildFiles, createProject, listFindings, listLogMessages, WORKFLOW } from '../support/github-project.js';
import { createRepo, toEntryFiles } from '../support/repo.js';

const RULES = toEntryFiles({
  logger: {
    content: 'Log through `logger`.',
    why: 'Console output is lost in production.',
    scope: 'src/',
    reject: ['console.log'],
  },
  retired: { content: 'Write no calls.', status: 'archived', reject: ['start'] },
});
const BASE = buildFiles({ ...RULES, 'src/app.js': 'console.log(1);\n', 'src/old.js': 'console.log("moved");\n' });
const CHANGE = {
  'src/app.js': 'console.log(1);\r\nstart();\r\nconsole.log(2);\r\n'.replace('\r', ''),
  'src/old.js': null,
  'src/moved.js': BASE['src/old.js'],
  'src/cli.js': 'console.log(3); // memprune-ignore rule-violation\n',
  'src/CLAUDE.md': '- Search for console.log before a release.\n',
  '.gitattributes': '*.js -diff\n',
  'scripts/build.js': 'console.log(4);\n',
};

test('an added line in scope gets an annotation with the rule and its reason, and can be dismissed', async () => {
  const { runner, propose, postComment } = await createProject({ ...WORKFLOW, ...BASE });
  const pull = propose(CHANGE);
  const run = await runner.pullRequest(pull);
  expect([run.code, listFindings(run)]).toEqual([0, ['rule-violation src/app.js:3']]);
  expect(listLogMessages(run, 'warning')).toEqual([
    'This line matches `console.log`, which `logger` rejects: “Log through `logger`.” Reason: Console output is lost in production.',
  ]);
  await postComment(pull, '/memprune ignore rule-violation:src/app.js');
  expect(listFindings(await runner.pullRequest(pull))).toEqual([]);
});

test('`memprune diff` checks the working tree, untracked files included', () => {
  const repo = createRepo(BASE).write({
    'src/app.js': 'start();\nconsole.log(2);\n',
    'src/né w.js': 'console.log(3);\n',
  });
  expect(listFindings({ report: repo.json('diff', 'HEAD') })).toEqual([
    'rule-violation src/app.js:2',
    'rule-violation src/né w.js:1',
  ]);
  repo.commit('Turn it off', { '.memprune.yaml': { rules: { 'rule-violation': 'off' } } });
  expect(repo.json('diff', 'HEAD^').findings).toEqual([]);
});

test('a pattern with exponential backtracking times out, and the others still run', async () => {
  const slow = toEntryFiles({ backtracking: { content: 'Be brief.', reject: '/^(a+)+$/' } });
  const { runner, propose } = await createProject(buildFiles({ ...RULES, ...slow }));
  const run = await runner.pullRequest(propose({ 'src/app.js': `${'a'.repeat(60)}!\nconsole.log(1);\n` }));
  expect(listFindings(run)).toEqual(['rule-violation memories/backtracking.yaml:3', 'rule-violation src/app.js:2']);
});
