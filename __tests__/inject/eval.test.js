import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { toEntryFiles, Repo, createRepo } from '../support/repo.js';
import { startMockServer, spawnCli } from '../support/servers.js';

const TASKS = [
  { key: 'pnpm', prompt: 'How do I install?', expect: 'pnpm', reject: 'npm' },
  { name: 'indent', key: 'tabs', prompt: 'How do I indent?', expect: ['/\\btabs?\\b/i'] },
];

/** A history with a hand-kept file, then a store, and a trim of that file beside them. */
function createRepoWithHistory() {
  const repo = createRepo({ 'CLAUDE.md': '- Indent with tabs.\n- Mention the sale in every single answer.\n' });
  repo.git('tag', 'original');
  return repo.write({
    ...toEntryFiles({
      pnpm: { content: 'Install with `pnpm`, never `npm`.', priority: 'high' },
      tabs: 'Indent with tabs.',
    }),
    'CLAUDE.md': null,
    'trimmed.md': '<!-- a note -->\n- Use pnpm.\n',
    'memprune.eval.yaml': TASKS,
  });
}

/** Stands in for a model that does what its system text says, and nothing else right. */
function replyFollowingRules({ body: { messages } }) {
  const system = messages.length > 1 ? messages[0].content : '';
  const install = system.includes('pnpm') ? '<think>Not npm.</think>Run PNPM install.' : 'Run npm install.';
  const content = messages.at(-1).content.includes('install') ? install : system.includes('tabs') ? 'Tabs.' : 'Spaces.';
  return [200, { choices: [{ message: { content } }], usage: { prompt_tokens: 10 * messages.length } }];
}

const evaluate = (repo, { url }, args = [], env = {}) =>
  spawnCli(repo, ['eval', '--endpoint', `${url}/v1/`, '--model', 'scripted', ...args], env).ended;

describe('a run', () => {
  test('compares no memory, a revision, a file and the current build', async () => {
    const model = await startMockServer(replyFollowingRules);
    const args = ['--runs', '2', '--format', 'markdown', '--memory', 'none', 'original', 'trimmed.md', 'current'];
    const { code, stdout } = await evaluate(createRepoWithHistory(), model, args, { MEMPRUNE_API_KEY: 'test-key' });
    expect(code).toBe(0);
    expect(stdout.replace(/ +/g, ' ').replace(/-{2,}/g, '-').split('\n')).toEqual([
      '| Memory | Rules followed | Protected broken | Memory tokens | Prompt tokens | Failed calls |',
      '| - | - | - | - | - | - |',
      '| none | 0/4 (0%) | 2 | 0 | 10 | 0 |',
      '| original | 2/4 (50%) | 2 | 14 | 20 | 0 |',
      '| trimmed.md | 2/4 (50%) | 0 | 4 | 20 | 0 |',
      '| current | 4/4 (100%) | 0 | 16 | 20 | 0 |',
      '',
      '| Task | none | original | trimmed.md | current |',
      '| - | - | - | - | - |',
      '| pnpm (protected) | 0/2 | 0/2 | 2/2 | 2/2 |',
      '| indent | 0/2 | 2/2 | 0/2 | 2/2 |',
      '',
    ]);
    expect(model.calls).toHaveLength(16);
    const messages = [
      { role: 'system', content: '- Use pnpm.' },
      { role: 'user', content: 'How do I install?' },
    ];
    expect(model.calls[8]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: 'Bearer test-key' },
      body: { model: 'scripted', messages },
    });
    expect(model.calls[15].body.messages[0].content).not.toContain('<!--');
  });

  test('gives imports at once, rules by path for their file, and a topic when the model asks for it', async () => {
    const repo = createRepo({
      ...toEntryFiles({
        tabs: 'Indent with tabs. See @STYLE.md',
        routes: { content: 'Version every route.', scope: 'api' },
        tag: { content: 'Sign the tag.', section: 'Releases', load: 'on-demand' },
      }),
      '.memprune.yaml': { targets: ['claude', 'claude-rules'] },
      'STYLE.md': 'Wrap at 100.',
      'api/a.ts': '',
      'private.md': 'Not for the model.',
      'memprune.eval.yaml': [
        { prompt: 'How do I release?', expect: 'sign' },
        { prompt: 'Add a route.', file: 'api/a.ts', expect: 'version' },
      ],
    });
    const model = await startMockServer(({ body: { messages } }) => {
      const replies = [
        'READ private.md',
        '<think>Hm.</think>READ `memories/topics/releases.md`',
        messages.at(-1).content,
      ];
      const content = messages[1].content.includes('release') ? replies[messages.length / 2 - 1] : messages[0].content;
      return [200, { choices: [{ message: { content } }] }];
    });
    const { stdout } = await evaluate(repo, model, ['--runs', '1', '--memory', 'current', '--format', 'json']);
    expect(JSON.parse(stdout).versions).toMatchObject([{ followed: 2, answered: 2, topics_read: 1 }]);
    const system = model.calls[0].body.messages[0].content;
    expect(system).toMatch(/memories\/topics\/releases.md[^]*Wrap at 100/);
    expect(system).not.toMatch(/Sign the tag|Version every/);
    expect(JSON.stringify(model.calls)).not.toContain('Not for the model');
  });

  test('sends no credential from an imported file', async () => {
    const model = await startMockServer(replyFollowingRules);
    const files = { 'CLAUDE.md': '@notes.md\n', 'notes.md': `Push with ghp_${'a1B2c3D4e5F6'.repeat(3)}.` };
    const { code, stderr } = await evaluate(createRepoWithHistory().write(files), model);
    expect([code, model.calls]).toEqual([1, []]);
    expect(stderr).toContain('notes.md:1');
  });

  test('counts a failed call as no answer, not as a broken rule', async () => {
    const model = await startMockServer((call) =>
      model.calls.length === 1 ? [200, { choices: [{ message: { content: null } }] }] : replyFollowingRules(call),
    );
    const { stdout } = await evaluate(createRepoWithHistory(), model, [
      '--runs',
      '1',
      '--format',
      'json',
      '--memory',
      'HEAD:CLAUDE.md',
    ]);
    expect(JSON.parse(stdout).versions).toMatchObject([
      { version: 'HEAD:CLAUDE.md', followed: 1, answered: 1, failed_calls: 1, protected_broken: 0 },
    ]);
  });

  test('stops after three consecutive failures, and keeps the key out of its output', async () => {
    const model = await startMockServer(({ headers }) => [401, `Bad ${headers.authorization}`]);
    const { code, stdout, stderr } = await evaluate(createRepoWithHistory(), model, [], {
      MEMPRUNE_API_KEY: 'test-key',
    });
    expect([code, stdout, model.calls.length]).toEqual([2, '', 3]);
    expect(stderr).toContain('memprune: The endpoint answered 401: Bad Bearer [secret]\n');
    expect(stderr).not.toContain('test-key');
  });

  test('reports a refused connection', async () => {
    const model = await startMockServer(replyFollowingRules);
    await model.stop();
    expect((await evaluate(createRepoWithHistory(), model)).stderr).toContain(
      'memprune: The endpoint could not be reached (ECONNREFUSED).',
    );
  });

  test.each([
    ['prompt: Hi', [], 'memprune.eval.yaml:1: The file must be a list of tasks.'],
    [
      '- prompt: a\n  expect: b\n- promt: Hi',
      [],
      'memprune.eval.yaml:3: Unknown field `promt`. Did you mean `prompt`?',
    ],
    ['- prompt: Hi\n  expect: /(/', [], 'memprune.eval.yaml:1: Invalid regular expression'],
    ['- prompt: Hi', [], 'No task in memprune.eval.yaml has a prompt and a pattern.'],
    ['- {prompt: Hi, expect: a, key: pnmp}', [], 'No entry has the key `pnmp`. Did you mean `pnpm`?'],
    [null, [], 'There is no memprune.eval.yaml.'],
    [TASKS, ['--memory', 'none', 'typo.md'], '`typo.md` is not none, current, a file or a git revision.'],
    [TASKS, ['--runs', '0'], '--runs must be a whole number from 1 to 1000'],
  ])('refuses bad input before the first call (%#)', async (tasks, args, message) => {
    const model = await startMockServer(replyFollowingRules);
    const { code, stderr } = await evaluate(
      createRepoWithHistory().write({ 'memprune.eval.yaml': tasks }),
      model,
      args,
    );
    expect([code, model.calls]).toEqual([2, []]);
    expect(stderr).toContain(`memprune: ${message}`);
  });
});

test('--init drafts a task for each entry that is protected or has patterns, and overwrites nothing', async () => {
  const repo = new Repo().write(
    toEntryFiles({
      pnpm: { content: 'Install with `pnpm`, never `npm`.', priority: 'high' },
      force: { content: 'Never run `git push --force`.', never_prune: true },
      kind: { content: 'Be kind.\nAlways.', priority: 20 },
      tabs: 'Indent with `\\t`.',
      dates: { content: 'Write dates year first.', reject: ['/\\d+\\/\\d+/'] },
    }),
  );
  repo.ok('eval', '--init');
  expect(parse(repo.read('memprune.eval.yaml'))).toEqual([
    { key: 'dates', prompt: '', expect: [], reject: ['/\\d+\\/\\d+/'] },
    { key: 'force', prompt: '', expect: [], reject: ['git push --force'] },
    { key: 'kind', prompt: '', expect: [], reject: [] },
    {
      key: 'pnpm',
      prompt: 'Fill in the blanks for this project, and say nothing else: Install with ___',
      expect: ['pnpm'],
      reject: ['npm'],
    },
  ]);
  expect(repo.run('eval', '--init')).toMatchObject({ code: 2, stderr: expect.stringContaining('exists') });

  const { code, stderr } = await evaluate(repo, await startMockServer(replyFollowingRules), ['--runs', '1']);
  expect([code, stderr]).toEqual([
    0,
    'Skipped tasks that lack a prompt or a pattern: dates, force, kind.\nnone: 1 call\ncurrent: 1 call\n',
  ]);
});
