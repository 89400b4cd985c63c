import { describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { getReferenceIndex } from '../../../src/analysis/reference-index.js';
import { LOG_LINE_MARKERS } from '../../../src/analysis/usage/log-events.js';
import { LogHitCollector } from '../../../src/analysis/usage/log-hits.js';
import { loadStoreFromFiles } from '../../support/core.js';

const TODAY = '2027-03-01';
const ENTRIES = {
  tests: { content: 'Run `npm test` before you commit.' },
  schema: { content: 'The tables are in `db/schema.sql`.' },
  logger: { content: 'Log through `createLogger`.' },
  styles: { content: 'Sort the properties.', scope: '*.css' },
  'be-brief': { content: 'Keep answers short.' },
  tag: { content: 'Tag first.', section: 'Releases', load: 'on-demand' },
  notes: { content: 'Write notes.', section: 'Releases', load: 'on-demand' },
  pager: { content: 'Answer the pager.', section: 'On call', load: 'on-demand' },
  naming: { content: 'Use nouns.', task_types: 'code_gen' },
};
const createReferenceIndex = (entries) =>
  getReferenceIndex(
    loadStoreFromFiles({
      'db/schema.sql': '',
      'web/a.css': '',
      'memories/all.yaml': stringify(Object.entries(entries).map(([key, fields]) => ({ key, ...fields }))),
    }),
  );
const REFERENCE_INDEX = createReferenceIndex(ENTRIES);

const claude = (block, cwd = '/home/app') => ({ type: 'assistant', cwd, message: { content: [block] } });
const tool = (input, cwd) => claude({ type: 'tool_use', input }, cwd);
const run = (command, cwd) => tool({ command }, cwd);
const say = (text) => claude({ type: 'text', text });
const codex = (type, payload) => [
  { type: 'session_meta', payload: { cwd: '/home/app' } },
  { type, payload },
];
const completed = (item) => codex('event_msg', { type: 'item_completed', item });
const executed = (script, cwd = 'file:///home/app') =>
  completed({
    type: 'CommandExecution',
    command: ['/bin/bash', '-lc', script],
    cwd,
    aggregated_output: 'createLogger',
  });
const custom = (name, input) => codex('response_item', { type: 'custom_tool_call', name, input });

async function collectHitRecord(
  records,
  { prefix = '', requireLocalSession = true, referenceIndex = REFERENCE_INDEX } = {},
) {
  const hits = new LogHitCollector(
    referenceIndex,
    { topLevelDirectories: ['/home/app', '/home/my tree', 'C:/Work/App'], prefix },
    TODAY,
  );
  const lines = [records].flat().map((record) => JSON.stringify({ timestamp: `${TODAY}T10:00:00Z`, ...record }));
  await hits.readLog(
    lines.filter((line) => LOG_LINE_MARKERS.some((word) => line.includes(word))),
    requireLocalSession,
  );
  return hits.record;
}
const collectHitKeys = async (...args) => Object.keys((await collectHitRecord(...args))?.hits ?? {}).sort();

test.each([
  ['a command', run('npm run test -- --watch'), ['tests']],
  ['options before the verb', run('npm --workspace api test'), ['tests']],
  ['a folder of code named like the store', run('npm test src/memories/a.test.ts'), ['tests']],
  ['a command after a read of the memory', run('cat CLAUDE.md && npm test'), ['tests']],
  ['the same on a later line', run('memprune build\nnpm test'), ['tests']],
  ['a file that is read', tool({ file_path: '/home/app/db/schema.sql' }), ['schema']],
  ['a path with a line number', say('See db/schema.sql:12:3.'), ['schema']],
  ['a path after `cd`', run('cd db && cat schema.sql'), ['schema']],
  ['a file in a scope', tool({ file_path: '/home/app/web/deep/b.css' }), ['styles']],
  ['a name in code', tool({ file_path: '/home/app/a.ts', content: 'app.createLogger()' }), ['logger']],
  [
    'code that mentions the memory',
    tool({ file_path: '/home/app/a.ts', content: 'createLogger() // CLAUDE.md' }),
    ['logger'],
  ],
  ['a cited key', say('As be-brief asks.'), ['be-brief']],
  ['a trailer', run('git commit -m "Fix\n\nMemory: tag"'), ['tag']],
  ['a topic file', tool({ file_path: '/home/app/memories/topics/releases.md' }), ['notes', 'tag']],
  ['a topic file from a subfolder', run('cat ../memories/topics/on-call.md', '/home/app/db'), ['pager']],
  ['a topic file after `cd`', run('cd memories/topics && cat on-call.md'), ['pager']],
  ['every topic file', run('cat memories/topics/*.md'), ['notes', 'pager', 'tag']],
  ['a session in a subfolder', run('cat schema.sql', '/home/app/db'), ['schema']],
  ['a worktree', tool({ file_path: '/home/my tree/db/schema.sql' }, '/home/my tree'), ['schema']],
  [
    'a removed worktree',
    tool({ file_path: '/home/app/.claude/worktrees/x/db/schema.sql' }, '/home/app/.claude/worktrees/x'),
    ['schema'],
  ],
  ['a Windows path', tool({ file_path: 'c:\\work\\app\\db\\schema.sql' }, 'c:\\work\\app'), ['schema']],
  ["Codex's completed command", executed('echo start\nnpm test'), ['tests']],
  ['its folder', executed('cat schema.sql', 'file:///home/my%20tree/db'), ['schema']],
  ['its folder on Windows', executed('type schema.sql', 'file:///C:/Work/App/db'), ['schema']],
  ['its script after a read of the memory', executed('cat AGENTS.md; npm test'), ['tests']],
  ['its JavaScript', custom('exec', 'tools.exec_command({cmd: "ls\\nnpm test"})'), ['tests']],
  [
    'its older calls',
    codex('response_item', { type: 'function_call', arguments: '{"cmd":"cat schema.sql","workdir":"db"}' }),
    ['schema'],
  ],
  [
    'its local shell',
    codex('response_item', { type: 'local_shell_call', action: { command: ['npm', 'test'] } }),
    ['tests'],
  ],
  [
    'one file of its change',
    completed({
      type: 'FileChange',
      changes: { '/home/app/AGENTS.md': { content: 'npm test' }, '/home/app/db/schema.sql': {} },
    }),
    ['schema'],
  ],
  [
    'one file of its patch',
    custom('apply_patch', '*** Update File: AGENTS.md\n+npm test\n*** Add File: a.ts\n+createLogger()'),
    ['logger'],
  ],
  [
    'a request for its task type, or for it by name',
    { type: 'memprune.inject', task: 'code_gen', keys: ['naming', 'tests', 'tag'], named: ['tag'] },
    ['naming', 'tag'],
  ],
])('%s is a hit', async (_, records, keys) => {
  expect(await collectHitKeys(records)).toEqual(keys);
});

test.each([
  ['a tool result', { type: 'user', message: { content: [{ type: 'tool_result', content: '"assistant" npm test' }] } }],
  ['the copy of the memory', { type: 'api-request-blob', message: { role: 'assistant', content: 'npm test' } }],
  [
    "Codex's copy",
    codex('response_item', {
      type: 'message',
      role: 'user',
      content: [{ type: 'text', text: 'npm test' }],
      by: 'assistant',
    }),
  ],
  [
    'an edit of the memory, and talk about it',
    [tool({ file_path: '/home/app/CLAUDE.md', content: 'npm test' }), say('I added npm test.')],
  ],
  ['a line appended to the memory', run('echo "npm test" >> CLAUDE.md')],
  ['a here-document for it', run("cat > memories/a.yaml <<'EOF'\ncontent: npm test\nEOF")],
  ['talk of a topic file', say('I could read memories/topics/releases.md.')],
  ['a key that is a plain word', say('The schema and the tests are fine.')],
  ['a file elsewhere', tool({ file_path: '/elsewhere/db/schema.sql' })],
  ['a session elsewhere', run('npm test', '/home/app-2')],
  ['a record from the future', { ...run('npm test'), timestamp: '2099-01-01' }],
  ['a record with no time', { ...run('npm test'), timestamp: undefined }],
])('%s is no hit', async (_, records) => {
  expect(await collectHitKeys(records)).toEqual([]);
});

test('a log from another machine counts when it is named', async () => {
  const records = [run('ls', '/ci/app'), tool({ file_path: '/ci/app/db/schema.sql' }, '/ci/app/web')];
  expect(await collectHitKeys(records, { requireLocalSession: false })).toEqual(['schema']);
});

test.each([
  ['cd api && CI=1 pnpm run test --watch', 'pnpm test', 'pnpm build'],
  ['python -m pytest tests/a.py', 'uv run pytest', 'python a.py'],
  ['node scripts/seed.js', 'node ./scripts/seed.js', 'node scripts/other.js'],
  ['make <target>', 'make docs', 'cmake docs'],
  ['pytest "slow tests"', 'pytest -q', 'ruff check'],
])('an entry that names `%s` is hit by `%s`, and not by `%s`', async (command, same, other) => {
  const referenceIndex = createReferenceIndex({ a: { content: `Run \`${command}\`.` } });
  expect([
    await collectHitKeys(run(same), { referenceIndex }),
    await collectHitKeys(run(other), { referenceIndex }),
  ]).toEqual([['a'], []]);
});

test('a term that most entries share is no hit', async () => {
  const contents = { a: 'Lint after `make all`.', b: 'Rest during `make all`.', c: 'Time `make all` and `make docs`.' };
  const referenceIndex = createReferenceIndex(
    Object.fromEntries(Object.entries(contents).map(([key, content]) => [key, { content }])),
  );
  expect(await collectHitKeys(run('make all && make docs'), { referenceIndex })).toEqual(['c']);
});

describe('the days covered', () => {
  test('exclude days with messages but no tool calls', async () => {
    expect(await collectHitRecord(say('Run npm test.'))).toEqual({
      from: undefined,
      to: TODAY,
      hits: { tests: TODAY },
    });
  });

  test.each([
    ['2027-02-15', '2027-02-15'],
    ['2027-02-14', TODAY],
  ])('reach back to a session on %s from %s', async (timestamp, from) => {
    expect((await collectHitRecord([{ ...run('ls'), timestamp }, run('ls')])).from).toBe(from);
  });

  test('in a monorepo are those with work on this project', async () => {
    const prefix = 'packages/shop/';
    expect(await collectHitRecord(run('npm test'), { prefix })).toBeUndefined();
    expect(await collectHitRecord(run('cat packages/shop/db/schema.sql'), { prefix })).toEqual({
      from: TODAY,
      to: TODAY,
      hits: { schema: TODAY },
    });
  });
});
