import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { CLEAN_ENV, CLI, addDays, toEntryFiles, Repo, createRepo, TODAY } from '../../support/repo.js';

const START = addDays(TODAY, -90);
const createDatedEntries = (byKey) =>
  toEntryFiles(
    Object.fromEntries(
      Object.entries(byKey).map(([key, fields]) => [
        key,
        { created_at: START, ...(typeof fields === 'string' ? { content: fields } : fields) },
      ]),
    ),
  );

const CODE = {
  'package.json': JSON.stringify({ scripts: { test: 'x', 'db:seed': 'x', storybook: 'x' } }),
  'api/routes.ts': '',
  'mobile/app.ts': '',
  'db/schema.sql': '',
  'lib/fax.ts': '',
  'vendor/lib.js': '',
};
const RULES = createDatedEntries({
  'run-tests': 'Run `npm test` before you commit.',
  'api-style': { scope: 'api', content: 'Version every route.' },
  'db-schema': 'The tables are defined in `db/schema.sql`.',
  'use-logger': 'Log through `createLogger`.',
  'seed-data': 'Fill the database with `npm run db:seed`.',
  'mobile-style': { scope: 'mobile', content: 'Support tablets.' },
  'fax-guide': 'The fax gateway is described in `lib/fax.ts`.',
  'no-vendor': 'Never edit `vendor/lib.js`.',
  'no-force': 'Do not run `git push --force`.',
  'be-brief': 'Keep answers short.',
});

const toJsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const createAssistantRecord = (repo, block, day = repo.today) => ({
  type: 'assistant',
  timestamp: `${day}T10:00:00Z`,
  cwd: repo.dir,
  message: { content: [block] },
});
const createToolRecord = (repo, input, day) =>
  createAssistantRecord(repo, { type: 'tool_use', name: 'Tool', input }, day);
const writeLogFile = (records) => join(new Repo().write({ 'log.jsonl': toJsonLines(records) }).dir, 'log.jsonl');
const listLastUses = (repo) =>
  Object.fromEntries(
    repo.json('list').entries.flatMap(({ key, last_use: use }) => (use ? [[key, `${use.day} ${use.source}`]] : [])),
  );
const listProposedChanges = (repo) =>
  repo
    .json('prune', '--dry-run')
    .proposals.flatMap(({ key, keys }) => keys ?? key)
    .sort();
const shareHits = (repo, options = {}) => repo.read(/memories\S+yaml/.exec(repo.ok('hit', '--share', options))[0]);

/** The variables that point at a home directory with these logs, last changed on that day. */
function createHome(logs, day = TODAY) {
  const home = new Repo().write(logs);
  for (const name of Object.keys(logs)) utimesSync(join(home.dir, name), new Date(day), new Date(day));
  return { CLAUDE_CONFIG_DIR: join(home.dir, 'claude'), CODEX_HOME: join(home.dir, 'codex') };
}

const createCodexLog = (cwd, script, timestamp = TODAY) =>
  toJsonLines([
    { type: 'session_meta', timestamp, payload: { cwd } },
    {
      type: 'event_msg',
      timestamp,
      payload: { type: 'item_completed', item: { type: 'CommandExecution', command: ['/bin/bash', '-lc', script] } },
    },
  ]);

function createProject(rules = RULES) {
  const repo = createRepo({ ...CODE, ...rules }, START);
  repo.ok('build');
  repo.commit('Build');
  repo.today = TODAY;
  return repo;
}

test('90 days of commits and logs: prune moves exactly the rules whose use would have shown', () => {
  // Prune moves only sections that are long enough for a topic file.
  const sections = Object.entries(RULES).map(([path, { key, content, ...fields }], index) => {
    const details = Array.from({ length: 11 }, (_, line) => `- Detail ${index}.${line}`);
    return [path, { key, title: `Part ${index}`, content: [content, '', ...details].join('\n'), ...fields }];
  });
  const repo = createProject(Object.fromEntries(sections));
  for (let day = 0; day <= 90; day += 9) {
    repo.today = addDays(START, day);
    const isEarly = day < 20;
    const log = writeLogFile([
      {
        type: 'attachment',
        timestamp: `${repo.today}T09:00:00Z`,
        attachment: { type: 'instructions', files: [{ content: repo.read() }] },
      },
      createToolRecord(repo, { command: 'npm run test -- --watch' }),
      createToolRecord(repo, { file_path: join(repo.dir, 'db/schema.sql') }),
      ...(isEarly
        ? [
            createToolRecord(repo, { command: 'npm run db:seed' }),
            createToolRecord(repo, { content: 'createLogger()' }),
          ]
        : []),
    ]);
    repo.ok('hit', '--transcript', log, '--share', '--weekly');
    repo.commit('Work', {
      'api/routes.ts': `${day}`,
      ...(isEarly && { 'mobile/app.ts': `${day}`, 'lib/fax.ts': `${day}` }),
    });
  }
  // The bot sees only what was committed.
  const clone = new Repo();
  clone.git('clone', '--quiet', repo.dir, '.');
  expect(listProposedChanges(clone)).toEqual(['mobile-style', 'seed-data', 'use-logger']);
  expect(clone.ok('prune')).toContain("agents' logs show no run of `npm run db:seed` after 2026-12-19");
  expect(clone.read('memories/hits/earlier.yaml')).toMatch(/^from: 2026-12-01\nto: 2027-01-15\n/);
  expect(clone.git('diff')).not.toContain('last_hit_at');
  expect([clone.has('memories/archive'), listProposedChanges(clone)]).toEqual([false, []]);
});

describe('from git', () => {
  test("commits that touch a scope or path, or cite a key, are hits; the bot's own and memory edits are not", () => {
    const repo = createProject();
    repo.commit('Work\n\nMemory: be-brief, USE-LOGGER', { 'api/routes.ts': 'x', 'db/schema.sql': 'x' });
    repo.commit('memprune: regenerate\n\nMemprune-Tree: abc', { 'mobile/app.ts': 'x' });
    repo.commit('Edit', createDatedEntries({ 'md-style': { scope: '**/CLAUDE.md', content: 'Wrap lines.' } }));
    repo.ok('build');
    repo.commit('Build');
    expect(listLastUses(repo)).toEqual({
      'api-style': `${TODAY} git`,
      'db-schema': `${TODAY} git`,
      'be-brief': `${TODAY} git`,
      'use-logger': `${TODAY} git`,
    });
    expect(repo.ok('explain', 'api-style')).toContain(`last used ${TODAY} in a commit`);
    expect(listProposedChanges(repo)).toEqual([]);
  });

  test.each([
    ['a person', 'Test author', 'Work', ['old']],
    ['Dependabot', 'dependabot[bot]', 'Bump a library', []],
    ['Renovate', 'Renovate Bot', 'Update a library', []],
    ["the merge of a bot's branch", 'Test author', 'Merge pull request #1 from team/dependabot/npm/a', []],
  ])('a commit by %s as a sign of work', (_, author, message, keys) => {
    const repo = createRepo(
      { ...CODE, ...createDatedEntries({ old: { content: 'Wave.', last_hit_at: START } }) },
      START,
    );
    repo.today = TODAY;
    repo.write({ 'lib/fax.ts': 'x' }).git('commit', '-am', message, `--author=${author} <a@example.invalid>`);
    expect(listProposedChanges(repo)).toEqual(keys);
  });

  test('a last_hit_at that version 1 folded in, months ago, archives nothing', () => {
    const hitFile = 'memories/hits/2026-06-01-abcdef.yaml';
    const repo = createRepo({ ...CODE, [hitFile]: { to: '2026-06-01', hits: { a: '2026-06-01' } } }, '2026-06-01');
    repo.today = '2026-07-20';
    repo.commit('Prune', { [hitFile]: null, ...toEntryFiles({ a: { content: 'Wave.', last_hit_at: '2026-06-01' } }) });
    repo.today = TODAY;
    repo.commit('Work', { 'lib/fax.ts': 'x', ...toEntryFiles({ b: { content: 'Nod.', last_hit_at: '2026-09-01' } }) });
    expect(listProposedChanges(repo)).toEqual(['b']);
  });
});

describe('from logs', () => {
  test('what the model did counts, dated by its record, and what it was shown does not', () => {
    const repo = createProject();
    const memory = repo.read();
    const log = writeLogFile([
      {
        type: 'user',
        timestamp: TODAY,
        message: { role: 'user', content: [{ type: 'tool_result', content: `"assistant" ${memory}` }] },
      },
      { type: 'api-request-blob', timestamp: TODAY, message: { role: 'assistant', content: memory } },
      createToolRecord(repo, { file_path: join(repo.dir, 'CLAUDE.md'), content: memory }),
      createAssistantRecord(repo, { type: 'text', text: memory }),
      createToolRecord(repo, { command: 'cd api && npm test' }, '2027-02-10'),
      createAssistantRecord(repo, { type: 'text', text: 'As be-brief asks, I call app.createLogger.' }, '2027-02-11'),
      createToolRecord(repo, { file_path: join(repo.dir, 'mobile/app.ts') }, '2027-02-12'),
      createToolRecord(repo, { file_path: '/elsewhere/lib/fax.ts' }),
      createToolRecord(repo, { command: 'npm run db:seed' }, '2099-01-01'),
      { type: 'unheard-of', assistant: 1 },
    ]);
    appendFileSync(log, '{"type":"assistant","message":{"content":[{"type":"text","text":"db/schema.sql');
    repo.ok('hit', '--transcript', log);
    expect(listLastUses(repo)).toEqual({
      'run-tests': '2027-02-10 logs',
      'be-brief': '2027-02-11 logs',
      'use-logger': '2027-02-11 logs',
      'mobile-style': '2027-02-12 logs',
    });
    expect(repo.git('status', '--short')).toBe('');

    const [, file] = /Wrote (memories\/hits\/2027-03-01-[0-9a-f]{6}\.yaml)/.exec(repo.ok('hit', '--share'));
    expect(repo.read(file)).toBe(
      'from: 2027-03-01\nto: 2027-03-01\nhits:\n  be-brief: 2027-02-11\n  mobile-style: 2027-02-12\n  run-tests: 2027-02-10\n  use-logger: 2027-02-11\n',
    );
    expect(repo.ok('hit', '--share')).toMatch(/no new hits/);
    expect(repo.json('diff', 'HEAD').affectsMemory).toBe(false);
  });

  test("--scan finds the logs of this repository's directories and worktrees, and no other's", () => {
    const repo = createProject();
    const worktree = join(new Repo().dir, 'beside');
    repo.git('worktree', 'add', '--quiet', worktree);
    const claude = (cwd, name, command) => ({
      [`claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${name}`]: toJsonLines([
        { ...createToolRecord(repo, { command }), cwd },
      ]),
    });
    const env = createHome({
      ...claude(repo.dir, 'id/subagents/a.jsonl', 'npm test'),
      ...claude(join(repo.dir, 'api'), 'a.jsonl', 'cat routes.ts'),
      ...claude(worktree, 'a.jsonl', 'cat mobile/app.ts'),
      ...claude(`${repo.dir}-2`, 'a.jsonl', 'cat lib/fax.ts'),
      'codex/sessions/2027/03/01/theirs.jsonl': createCodexLog('/elsewhere', 'npm run db:seed'),
      'codex/archived_sessions/a.jsonl': createCodexLog(join(repo.dir, 'db'), 'cat schema.sql'),
      'codex/archived_sessions/b.jsonl.zst': zstdCompressSync(createCodexLog(repo.dir, 'grep createLogger')),
    });
    expect(repo.ok('hit', '--scan', { env })).toBe(
      'Found 5 entries in use: api-style, db-schema, mobile-style, run-tests, use-logger.\n',
    );
  });

  test('--share first reads the logs that no hook saw, each once', () => {
    const repo = createProject();
    repo.ok('hit', '--transcript', writeLogFile([createToolRecord(repo, { command: 'ls' })]));
    const env = createHome(
      { 'codex/sessions/a.jsonl': createCodexLog(repo.dir, 'ls\nnpm test', '2027-02-27') },
      '2027-02-27',
    );
    expect(shareHits(repo, { env })).toBe(`from: 2027-02-27\nto: ${TODAY}\nhits:\n  run-tests: 2027-02-27\n`);
    expect(repo.ok('hit', '--share', { env })).toMatch(/no new hits/);
  });

  test('no day counts as covered beside a log that cannot be read', () => {
    const repo = createProject();
    repo.ok('hit', '--transcript', writeLogFile([createToolRecord(repo, { command: 'npm test' })]));
    const env = createHome({
      'codex/sessions/a.jsonl.zst': zstdCompressSync(createCodexLog(repo.dir, 'ls')).subarray(0, 40),
    });
    expect(repo.run('hit', '--scan', { env }).stderr).toContain('a.jsonl.zst could not be read');
    expect(shareHits(repo)).toBe(`to: ${TODAY}\nhits:\n  run-tests: ${TODAY}\n`);
  });

  test('--weekly stages the file that an abandoned commit left behind', () => {
    const repo = createProject();
    repo.ok(
      'hit',
      '--transcript',
      writeLogFile([createToolRecord(repo, { command: 'npm test' })]),
      '--share',
      '--weekly',
    );
    repo.git('reset');
    expect(repo.ok('hit', '--share', '--weekly')).toContain('last shared');
    expect(repo.git('status', '--short')).toMatch(/^A {2}memories\/hits\/\S+$/);
  });

  test('two logs far apart do not cover the time between them', () => {
    const repo = createProject();
    repo.ok(
      'hit',
      '--transcript',
      ...[START, TODAY].map((day) => writeLogFile([createToolRecord(repo, { command: 'ls' }, day)])),
    );
    expect(shareHits(repo)).toBe(`from: ${TODAY}\nto: ${TODAY}\nhits: {}\n`);
  });

  test('a very long line is skipped, and the rest is read', () => {
    const repo = createProject();
    const log = writeLogFile([
      createToolRecord(repo, { content: `createLogger ${'x'.repeat(9_000_000)}` }),
      createToolRecord(repo, { command: 'npm test' }),
    ]);
    expect(repo.ok('hit', '--transcript', log)).toBe('Found 1 entry in use: run-tests.\n');
  });

  test('the hook prints nothing and exits with 0, installed or not', () => {
    const repo = createProject();
    repo.ok('init', '--hooks');
    const { command } = JSON.parse(repo.read('.claude/settings.json')).hooks.SessionEnd[0].hooks[0];
    const env = {
      ...CLEAN_ENV,
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      MEMPRUNE_NOW: TODAY,
      CLAUDE_PROJECT_DIR: repo.dir,
      ...createHome({ 'codex/sessions/a.jsonl': createCodexLog(repo.dir, 'npm run db:seed') }),
    };
    const runHook = (input) => {
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { input, env, encoding: 'utf8' });
      expect([status, stdout, stderr]).toEqual([0, '', '']);
    };
    const event = JSON.stringify({
      transcript_path: writeLogFile([createToolRecord(repo, { command: 'npm test' })]),
      cwd: repo.dir,
    });
    runHook(event);
    repo.write({ 'node_modules/.bin/memprune': `#!/bin/sh\nexec node "${CLI}" "$@"\n` });
    chmodSync(join(repo.dir, 'node_modules/.bin/memprune'), 0o755);
    runHook(event);
    expect(Object.keys(listLastUses(repo))).toEqual(['run-tests', 'seed-data']);
    for (const input of ['', 'not json', '{"transcript_path":"/no/such/log"}'])
      expect(repo.run('hit', '--hook', { input })).toMatchObject({ code: 0, output: '' });
  });
});

describe('hit files', () => {
  const createHitFile = (from, to, hits = {}) => ({ [`memories/hits/${to}-a.yaml`]: { from, to, hits } });
  const createActiveRepo = (files) => {
    const repo = createProject();
    repo.commit('Work', {
      'api/routes.ts': 'x',
      'mobile/app.ts': 'x',
      'db/schema.sql': 'x',
      'lib/fax.ts': 'x',
      ...files,
    });
    return repo;
  };

  test('that have stopped arriving are reported, and move nothing', () => {
    const repo = createActiveRepo(createHitFile('2026-12-01', '2027-02-01'));
    expect(repo.ok('prune')).toMatch(/^Nothing to prune[^]*Hits have stopped: The last hit file ends on 2027-02-01/);
  });

  test('that cannot be read stop a prune', () => {
    expect(createActiveRepo({ 'memories/hits/x.yaml': 'to: someday' }).run('prune')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('hits/x.yaml:1'),
    });
  });
});
