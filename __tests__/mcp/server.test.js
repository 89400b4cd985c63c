import { join } from 'node:path';
import { afterEach, describe, expect, test } from '@jest/globals';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { estimateTokenCount } from 'tokenx';
import { CLEAN_ENV, CLI, createRepo, Repo, TODAY, toEntryFiles } from '../support/repo.js';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const HAND_WRITTEN = `# Shop

## Releasing

Tag the release, then update the changelog.

## Style

- Indent with tabs.
`;
const ENTRIES = toEntryFiles({
  'use-pnpm': { content: 'Use pnpm to install dependencies.', why: 'CI reads its lockfile.' },
  'no-force-push': { content: 'Never force-push to main.', never_prune: true },
  migrations: { content: 'Write a rollback for each migration.', section: 'Database', load: 'on-demand' },
});

const clients = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect(repo, cwd = '.') {
  const client = new Client({ name: 'test', version: '0' });
  const env = { ...CLEAN_ENV, MEMPRUNE_NOW: repo.today };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp'],
      cwd: join(repo.dir, cwd),
      env,
      stderr: 'ignore',
    }),
  );
  clients.push(client);
  /** Returns the parsed result, or `{ error }` for a tool error. */
  const callTool = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  const searchIds = async (query, options) =>
    (await callTool('search_memory', { query, ...options })).results.map(({ id }) => id);
  return { client, callTool, searchIds };
}

function createStoreRepo(files = {}) {
  const repo = createRepo({ 'CLAUDE.md': HAND_WRITTEN, ...ENTRIES, ...files });
  repo.ok('build');
  repo.commit('Build');
  return repo;
}

test('lists four tools whose whole definitions cost under 400 tokens', async () => {
  const { client } = await connect(createRepo());
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['search_memory', 'get_memory', 'propose_memory', 'check_memory']);
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(estimateTokenCount(JSON.stringify(definitions))).toBeLessThan(400);
});

describe('search_memory', () => {
  test('finds an entry, a topic and a hand-written section once each, also from a subdirectory', async () => {
    const repo = createStoreRepo({
      'src/CLAUDE.md': 'See [this](../memories/topics/deploy.md).\n',
      'memories/topics/deploy.md': '# Deploying\n\nDrain the queue first.\n',
    });
    const { callTool, searchIds } = await connect(repo, 'src');
    expect(await searchIds('install a dependency')).toEqual(['use-pnpm']);
    expect(await searchIds('drain queue')).toEqual(['memories/topics/deploy.md#deploying']);
    expect((await callTool('search_memory', { query: 'migration' })).results).toMatchObject([
      { id: 'migrations', topic: 'memories/topics/database.md' },
    ]);
    expect((await callTool('search_memory', { query: 'cut a release' })).results).toEqual([
      {
        id: 'CLAUDE.md#releasing',
        title: 'Shop > Releasing',
        location: 'CLAUDE.md:3',
        text: 'Tag the release, then update the changelog.',
      },
    ]);
  });

  test('accepts an absolute path', async () => {
    const repo = createRepo({ 'api/CLAUDE.md': 'Validate each request.\n', 'web/CLAUDE.md': 'Validate each form.\n' });
    const { searchIds } = await connect(repo);
    expect(await searchIds('validate', { path: join(repo.dir, 'web/new.ts') })).toEqual(['web/CLAUDE.md#top']);
  });

  test('sees each kind of edit made while the server runs', async () => {
    const repo = createStoreRepo({ '.gitignore': 'CLAUDE.local.md\n' });
    const { searchIds } = await connect(repo);
    expect(await searchIds('walrus')).toEqual([]);
    const edits = [
      [() => repo.replace('CLAUDE.md', 'tabs', 'a walrus'), 'walrus', ['CLAUDE.md#style']],
      [() => repo.replace('CLAUDE.md', 'walrus', 'badger'), 'walrus', []],
      [() => repo.replace('CLAUDE.md', 'Use pnpm', 'Use otter'), 'otter', ['use-pnpm']],
      [() => repo.write(toEntryFiles({ fresh: 'Feed the heron.' })), 'heron', ['fresh']],
      [() => repo.write(toEntryFiles({ fresh: null })), 'heron', []],
      [() => repo.write({ 'api/CLAUDE.md': 'Mind the lynx. @notes.txt\n' }), 'lynx', ['api/CLAUDE.md#top']],
      [() => repo.write({ 'api/notes.txt': 'Count the bison.\n' }), 'bison', ['api/notes.txt#top']],
      [() => repo.write({ '.memprune.yaml': { exclude: ['api'] } }), 'lynx', []],
    ];
    for (const [applyEdit, query, expected] of edits) {
      applyEdit();
      expect([query, await searchIds(query)]).toEqual([query, expected]);
    }
  });

  test('serves the valid rules of a store with an invalid file, and warns', async () => {
    const repo = createStoreRepo().write({ 'memories/broken.yaml': 'content: [' });
    const { callTool } = await connect(repo);
    expect(await callTool('search_memory', { query: 'pnpm' })).toMatchObject({
      results: [{ id: 'use-pnpm' }],
      warning: expect.stringContaining('memories/broken.yaml'),
    });
  });

  test('masks credentials and spells out hidden characters, outside a git repository too', async () => {
    const { callTool } = await connect(new Repo().write({ 'CLAUDE.md': `Deploy\u202E with ${TOKEN} today.\n` }));
    const text = 'Deploy‹U+202E› with [secret] today.';
    expect((await callTool('search_memory', { query: 'deploy' })).results[0].text).toBe(text);
    expect(await callTool('get_memory', { id: 'CLAUDE.md#top' })).toMatchObject({ text, history: [] });
  });
});

describe('get_memory', () => {
  test('returns the reason and the history of an entry or a section, and the rules of a topic', async () => {
    const repo = createStoreRepo();
    repo.replace('memories/use-pnpm.yaml', 'Use pnpm', 'Use pnpm 10').replace('CLAUDE.md', 'Tag the', 'Sign the');
    const commit = repo.commit('Tighten the rules').slice(0, 7);
    const { callTool } = await connect(repo);
    const entry = await callTool('get_memory', { id: 'USE-PNPM' });
    expect(entry).toMatchObject({ text: 'Use pnpm 10 to install dependencies.', why: 'CI reads its lockfile.' });
    expect(entry.history).toMatchObject([{ commit, author: 'Test author', date: TODAY }, { change: 'added' }]);
    expect((await callTool('get_memory', { id: 'CLAUDE.md#releasing' })).history).toMatchObject([
      { commit, why: 'Tighten the rules' },
      { change: 'added' },
    ]);
    expect((await callTool('get_memory', { id: 'memories/topics/database.md' })).rules).toMatchObject([
      { id: 'migrations' },
    ]);
  });

  test('marks a retired entry, and reads no file that is not memory', async () => {
    const old = { content: 'Use yarn.', status: 'archived', archived_reason: 'Replaced.' };
    const { callTool } = await connect(createStoreRepo({ ...toEntryFiles({ old }), 'notes.md': 'Private.' }));
    expect(await callTool('get_memory', { id: 'old' })).toMatchObject({
      status: 'archived',
      archived_reason: 'Replaced.',
    });
    expect((await callTool('get_memory', { id: 'notes.md' })).error).toContain('No rule or topic has the id');
    expect((await callTool('get_memory', { id: 'use-pnmp' })).error).toContain('Did you mean `use-pnpm`?');
    expect((await callTool('get_memory', {})).error).toContain('id');
  });
});

test('reads count as hits, without changing the working tree or claiming coverage', async () => {
  const repo = createStoreRepo();
  const { callTool, searchIds } = await connect(repo);
  await callTool('get_memory', { id: 'migrations' });
  await searchIds('pnpm');
  expect(repo.git('status', '--porcelain')).toBe('');
  const [hitFile] = /memories\S+yaml/.exec(repo.ok('hit', '--share'));
  expect(repo.read(hitFile)).toBe(`to: ${TODAY}\nhits:\n  migrations: ${TODAY}\n  use-pnpm: ${TODAY}\n`);
});

describe('propose_memory', () => {
  test('creates the store with the first entry, keeps the hand-written text and releases the lock', async () => {
    const repo = createRepo({ 'CLAUDE.md': HAND_WRITTEN, 'api/a.js': '' });
    const { callTool, searchIds } = await connect(repo);
    const input = { content: 'Paginate every list endpoint.', why: 'Timeouts.', scope: 'api' };
    const { status, id, file } = await callTool('propose_memory', input);
    expect(status).toBe('added');
    expect(repo.read(file)).toMatch(/why: Timeouts\.[^]*scope:\s+(- )?api/);
    expect(repo.read().startsWith(HAND_WRITTEN)).toBe(true);
    expect(repo.has('.memprune.lock')).toBe(false);
    expect(await searchIds('pagination')).toEqual([id]);
    expect(repo.json('check').findings).toEqual([]);
  });

  test('writes nothing for a duplicate, a contradiction, a credential, a protected rule or invalid input', async () => {
    const repo = createStoreRepo({ '.memprune.yaml': { rules: { secret: 'off' } } });
    const before = repo.files();
    const { callTool } = await connect(repo);
    const propose = async (input) => JSON.stringify(await callTool('propose_memory', { why: 'Asked.', ...input }));
    expect(await propose({ content: 'Install dependencies with pnpm.' })).toMatch(/"duplicate".*use-pnpm/);
    expect(await propose({ content: 'Indent with tabs.' })).toMatch(/"duplicate".*CLAUDE\.md:9/);
    expect(await propose({ content: 'Indent with spaces.' })).toMatch(/"contradiction".*Indent with tabs/);
    expect(await propose({ content: 'Always force-push to main.' })).toMatch(/"contradiction".*no-force-push/);
    expect(await propose({ content: 'Push freely.', supersedes: ['No-Force-Push'] })).toMatch(/"error".*is protected/);
    expect(await propose({ content: 'Push freely.', supersedes: ['unknown'] })).toMatch(/"error".*unknown/);
    expect(await propose({ content: 'Use spaces.', supersedes: 'CLAUDE.md#style' })).toMatch(/"error".*hand-written/);
    expect(await propose({ content: ' ' })).toMatch(/"error".*content/);
    expect(await propose({ content: 'Push freely.', why: '' })).toMatch(/"error".*why/);
    for (const input of [{ content: `Deploy with ${TOKEN}.` }, { content: 'Deploy daily.', why: TOKEN }]) {
      const result = await propose(input);
      expect(result).toMatch(/"error".*Nothing was written/);
      expect(result.toLowerCase()).not.toContain(TOKEN.slice(4, 16).toLowerCase());
    }
    expect(repo.files()).toEqual(before);
  });

  test('replaces the entry that it supersedes', async () => {
    const repo = createStoreRepo();
    const { callTool, searchIds } = await connect(repo);
    const input = { content: 'Use yarn to install dependencies.', why: 'Workspaces.', supersedes: ['use-pnpm'] };
    const { status, id } = await callTool('propose_memory', input);
    expect(status).toBe('added');
    expect(await searchIds('install dependencies')).toEqual([id]);
    expect(repo.read()).not.toContain('Use pnpm');
  });

  test('returns the closest existing rules with a new entry', async () => {
    const { callTool } = await connect(createStoreRepo());
    const result = await callTool('propose_memory', { content: 'Announce each release in the chat.', why: 'Support.' });
    expect([result.status, result.related[0].id]).toEqual(['added', 'CLAUDE.md#releasing']);
  });

  test('adds one of two identical proposals that are sent in parallel', async () => {
    const { callTool } = await connect(createStoreRepo());
    const input = { content: 'Paginate every list endpoint.', why: 'Timeouts.' };
    const results = await Promise.all([callTool('propose_memory', input), callTool('propose_memory', input)]);
    expect(results.map(({ status }) => status)).toEqual(['added', 'duplicate']);
  });
});

test('check_memory reports a path that moved while the server ran', async () => {
  const repo = createRepo({ 'CLAUDE.md': 'Routes are in `src/routes.js`.\n', 'src/routes.js': 'export {};\n' });
  const { callTool } = await connect(repo);
  expect((await callTool('check_memory')).findings).toEqual([]);
  repo.git('mv', 'src/routes.js', 'src/router.js');
  repo.commit('Rename');
  expect((await callTool('check_memory')).findings).toMatchObject([
    { rule: 'stale-reference', file: 'CLAUDE.md', line: 1 },
  ]);
});
