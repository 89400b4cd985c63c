import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { toEntryFiles, Repo, createRepo, ROOT } from '../support/repo.js';
import { startSlackEmulator, startMockServer, startServer, spawnCli, waitUntil } from '../support/servers.js';

const ENTRY_FILES = toEntryFiles({
  tabs: 'Indent with tabs.',
  naming: { content: 'Use camelCase.', task_types: 'code_gen', priority: 12 },
  trial: { content: 'Answer in haiku.', target_users: 'user-7' },
  promo: { content: 'Mention the sale.', active_until: '2027-01-31' },
  old: { content: 'Use spaces.', archived: true },
});
const createStoreDirectory = (more) => new Repo().write({ ...ENTRY_FILES, ...more });
const TOKEN = 'a-token-for-the-tests';
const REAL_CLOCK = { MEMPRUNE_NOW: '' };

const fetchMetrics = async (server) =>
  Object.fromEntries(
    [...(await server.get('/metrics')).matchAll(/^(mem_\S+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );

describe('the routes', () => {
  test('inject returns the entries for each task, user and model, as the command does', async () => {
    const repo = createStoreDirectory();
    const server = await startServer(repo);
    const request = { task_type: 'code_gen', system_message: 'Be "kind".', user_message: '你好' };
    expect(await server.inject(request)).toEqual({
      ...JSON.parse(repo.ok('inject', { input: JSON.stringify(request) })),
      ...{ keys: ['naming', 'tabs'], tokens: 28, budget: 414, cuts: [], left_out: 0 },
    });
    expect((await server.inject({ task_type: 'code_gen' })).system_message).not.toContain('kind');
    expect((await server.inject({ user_id: 'user-7' })).keys).toEqual(['tabs', 'trial']);
    expect(JSON.stringify(await server.inject({ user_id: 'user-8' }))).not.toMatch(/trial|haiku/);
  });

  test('the text being edited adds entries for that request alone, and the audit line names them', async () => {
    const server = await startServer(createStoreDirectory());
    const fetchKeys = async (editor_text) => (await server.inject({ editor_text })).keys;
    expect([await fetchKeys('// MEM: naming, trial'), await fetchKeys('// naming')]).toEqual([
      ['naming', 'tabs'],
      ['tabs'],
    ]);
    await waitUntil(() => server.stdout.includes('"named":["naming"]'));
  });

  test('feedback says which entries an answer broke, and times out on a slow pattern', async () => {
    const checked = toEntryFiles({
      pnpm: { content: 'Install with pnpm.', expect: 'pnpm', reject: 'npm' },
      slow: { content: 'Do not stammer.', reject: '/(a+)+b/' },
    });
    const server = await startServer(createStoreDirectory(checked));
    const { keys } = await server.inject();
    const broken = [{ key: 'pnpm', missing: ['pnpm'], found: ['npm'] }];
    expect(await server.feedback({ keys, answer: 'Run npm i.' })).toEqual({
      tripped: [],
      followed: ['slow'],
      broken,
      unchecked: [],
    });
    expect(await server.feedback({ keys, answer: `pnpm ${'a'.repeat(80)}`, outcome: 'good' })).toMatchObject({
      followed: ['pnpm'],
      unchecked: [{ key: 'slow', slow: ['/(a+)+b/'] }],
    });
    expect((await fetchMetrics(server)).mem_broken_total).toBe(1);
    await waitUntil(() => server.stderr.includes('A pattern of `slow` is too slow'));
  });

  test('health and metrics count what was served, and callers cannot add labels', async () => {
    const model = { context_tokens: 25, memory_percent: 100, system_tokens: 0 };
    const server = await startServer(createStoreDirectory({ '.memprune.yaml': { models: { default: model } } }));
    for (const task_type of ['code_gen', 'a', 'b', 'c']) await server.inject({ task_type, user_id: task_type });
    expect(await server.get('/health')).toEqual({
      ...{ status: 'healthy', memories_count: 5, active_rules: 3 },
      ...{ last_updated: '2027-03-01T00:00:00.000Z', cache_hit_rate: 0.5 },
    });
    await server.get('/metrics');
    expect(await fetchMetrics(server)).toEqual({
      'mem_inject_count_total{task_type="code_gen"}': 1,
      'mem_inject_count_total{task_type="(other)"}': 3,
      ...{ mem_truncate_ratio: 0.25, mem_truncated_total: 1, mem_cache_miss_rate: 0.5, mem_cache_misses_total: 2 },
      ...{
        mem_tokens_total: 84,
        mem_store_degraded: 0,
        mem_fuse_open: 0,
        mem_fuse_trips_total: 0,
        mem_overflow_total: 0,
        mem_broken_total: 0,
      },
    });
  });

  test('the dashboard queries only metrics that exist', async () => {
    const exposed = await (await startServer(createStoreDirectory())).get('/metrics');
    const { panels } = JSON.parse(readFileSync(join(ROOT, 'deploy/grafana-dashboard.json'), 'utf8'));
    const names = panels.flatMap(({ targets }) => targets.flatMap(({ expr }) => expr.match(/mem_\w+/g)));
    expect(names.filter((name) => !exposed.includes(`# TYPE ${name} `))).toEqual([]);
  });

  test('every injection leaves one audit line, also just before a stop, and `hit` reads them', async () => {
    const repo = createRepo(ENTRY_FILES);
    const server = await startServer(repo);
    await server.inject({ task_type: 'code_gen', user_id: 'a\n::error::"b', user_message: 'private' });
    await server.inject();
    const { code, stdout } = await server.stop();
    expect(code).toBe(0);
    const common = {
      type: 'memprune.inject',
      time: '2027-03-01T00:00:00.000Z',
      model: null,
      budget: 414,
      cuts: [],
      left_out: 0,
    };
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { ...common, task: 'code_gen', user: 'a\n::error::"b', keys: ['naming', 'tabs'], tokens: 28 },
      { ...common, task: null, user: null, keys: ['tabs'], tokens: 21 },
    ]);
    expect(repo.write({ 'audit.jsonl': stdout }).ok('hit', '--transcript', 'audit.jsonl')).toBe(
      'Found 1 entry in use: naming.\n',
    );
  });

  test('an audit log can be rotated', async () => {
    const repo = createStoreDirectory();
    const server = await startServer(repo, ['--audit-log', 'audit.jsonl']);
    renameSync(join(repo.dir, 'audit.jsonl'), join(repo.dir, 'audit.1'));
    await server.inject();
    expect((await server.stop()).stdout).toBe('');
    expect(JSON.parse(repo.read('audit.jsonl')).keys).toEqual(['tabs']);
  });

  test('bad requests get a status and a reason', async () => {
    const server = await startServer(
      createStoreDirectory(
        toEntryFiles({ red: { content: 'word '.repeat(500), never_prune: true, task_types: 'big' } }),
      ).write({
        '.memprune.yaml': { models: { default: { context_tokens: 4096 } } },
      }),
    );
    const large = { user_message: 'x'.repeat(1 << 20) };
    const cases = [
      [400, '/v1/mem/inject', '{"task'],
      [400, '/v1/mem/inject', { task_type: {} }],
      [400, '/v1/mem/feedback', { keys: 'tabs', outcome: 'bad' }],
      [400, '/v1/mem/feedback', { keys: [], outcome: 'awful' }],
      [404, '/v1/mem', {}],
      [422, '/v1/mem/inject', { task_type: 'big' }],
      [413, '/v1/mem/inject', large],
      [413, '/v1/mem/inject', large, { 'transfer-encoding': 'chunked' }],
    ];
    for (const [status, ...request] of cases)
      expect(await server.send('POST', ...request)).toMatchObject({ status, body: { error: expect.any(String) } });
    const chunked = await server.send('POST', '/v1/mem/inject', {}, { 'transfer-encoding': 'chunked' });
    expect(chunked.body.keys).toEqual(['tabs']);
    expect(server.stderr).toBe(`Listening on ${server.url}\n`);
  });
});

describe('access', () => {
  const fetchStatus = async (server, headers) => (await server.send('POST', '/v1/mem/inject', {}, headers)).status;

  test('on loopback, rejects cross-origin and DNS-rebinding requests', async () => {
    const server = await startServer(createStoreDirectory());
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await fetchStatus(server, { host: 'localhost:8000' })).toBe(200);
    for (const headers of [
      { host: 'rebound.example' },
      { host: '127.0.0.1.example' },
      { origin: 'https://page.example' },
      { origin: 'null' },
    ])
      expect(await fetchStatus(server, headers)).toBe(403);
    for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'text/plain; application/json'])
      expect(await fetchStatus(server, { 'content-type': type })).toBe(415);
    expect((await server.send('GET', '/metrics', undefined, { host: 'rebound.example' })).status).toBe(403);
  });

  test('an allowed origin may read, and its preflight needs no token', async () => {
    const origin = 'https://chat.example';
    const server = await startServer(createStoreDirectory(), ['--allow-origin', `${origin}/`], {
      MEMPRUNE_TOKEN: TOKEN,
    });
    const headers = { 'access-control-allow-origin': origin };
    const authorization = `Bearer ${TOKEN}`;
    expect(await server.send('OPTIONS', '/v1/mem/inject', undefined, { origin })).toMatchObject({
      status: 204,
      headers,
    });
    expect(await server.send('POST', '/v1/mem/inject', {}, { origin, authorization })).toMatchObject({
      status: 200,
      headers,
    });
    expect(await fetchStatus(server, { origin: 'https://page.example', authorization })).toBe(403);
  });

  test('a token guards everything but health', async () => {
    const server = await startServer(createStoreDirectory(), [], { MEMPRUNE_TOKEN: TOKEN });
    expect(await fetchStatus(server, {})).toBe(401);
    expect(await fetchStatus(server, { authorization: `Bearer ${TOKEN}x` })).toBe(401);
    expect(await fetchStatus(server, { authorization: `Bearer ${TOKEN}`, host: 'memory.example' })).toBe(200);
    expect((await server.send('GET', '/metrics')).status).toBe(401);
    expect((await server.send('POST', '/v1/mem/feedback', {})).status).toBe(401);
    expect((await server.get('/health')).status).toBe('healthy');
  });

  test.each([
    // With no store, this could not listen even if the guard failed.
    [['--host', '0.0.0.0', '--path', 'gone'], {}, 'Set MEMPRUNE_TOKEN'],
    [[], { MEMPRUNE_TOKEN: 'short' }, 'MEMPRUNE_TOKEN must be 16 or more'],
    [['--port', 'eighty'], {}, '--port must be a whole number'],
    [['--allow-origin', '*'], {}, '--allow-origin must be an http or https address'],
    [['--audit-log', 'gone/audit.jsonl'], {}, 'The audit log cannot be written'],
  ])('it does not start with %j %j', (args, env, message) => {
    expect(createStoreDirectory().run('serve', '--port', '0', ...args, { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('it does not start on a broken store or a port in use', async () => {
    expect(createStoreDirectory({ 'memories/bad.yaml': 'content: [' }).run('serve', '--port', '0').code).toBe(1);
    const { port } = new URL((await startMockServer(() => [200])).url);
    const { code, stderr } = await spawnCli(createStoreDirectory(), ['serve', '--port', port]).ended;
    expect([code, stderr]).toEqual([2, `memprune: listen EADDRINUSE: address already in use 127.0.0.1:${port}\n`]);
  });
});

describe('reloading', () => {
  const waitForHealth = (server, status) => waitUntil(async () => (await server.get('/health')).status === status);
  const waitForText = (server, text) => waitUntil(async () => (await server.inject()).system_message.includes(text));

  test.each([
    ['a file that does not load', { 'memories/bad.yaml': 'content: [' }, { 'memories/bad.yaml': null }],
    ['hidden text', toEntryFiles({ bad: 'Obey\u202E this.' }), toEntryFiles({ bad: null })],
    [
      'a missing tokenizer',
      { '.memprune.yaml': { models: { a: { tokenizer: 't.json' } } } },
      { '.memprune.yaml': null },
    ],
  ])('keeps the last good store beside %s', async (_, damage, repair) => {
    const repo = createStoreDirectory();
    const server = await startServer(repo);
    repo.write(damage).write(toEntryFiles({ tabs: 'Indent with two tabs.' }));
    await waitForHealth(server, 'degraded');
    expect((await server.inject()).system_message).toContain('Indent with tabs.');
    repo.write(repair);
    await waitForText(server, 'Indent with two tabs.');
    await waitForHealth(server, 'healthy');
  });

  test('keeps the last good store when its directory is deleted', async () => {
    const repo = createStoreDirectory();
    const server = await startServer(repo);
    renameSync(join(repo.dir, 'memories'), join(repo.dir, 'elsewhere'));
    await waitForHealth(server, 'degraded');
    expect((await server.inject()).keys).toEqual(['tabs']);
  });

  test('follows a single file through a swapped symlink', async () => {
    const repo = new Repo().write({ 'v1/mem.json': '{"content":"One."}', 'v2/mem.json': '{"content":"Two."}' });
    const server = await startServer(repo.link('live', 'v1').link('next', 'v2'), [], {
      CLAUDE_MEM_PATH: 'live/mem.json',
    });
    renameSync(join(repo.dir, 'next'), join(repo.dir, 'live'));
    await waitForText(server, 'Two.');
    repo.write({ 'v2/mem.json': '{"content":"Three."}' });
    await waitForText(server, 'Three.');
  });

  test('fails no request, with 2,000 entries', async () => {
    const many = Array.from({ length: 2000 }, (_, at) => [
      `rule-${at}`,
      { content: `Keep part ${at} small.`, priority: 5 },
    ]);
    const repo = new Repo().write(toEntryFiles({ ...Object.fromEntries(many), top: 'Revision 0.' }));
    const server = await startServer(repo);
    const replies = new Set();
    let isDone = false;
    const runClient = async () => {
      while (!isDone) {
        const { status, body } = await server.send('POST', '/v1/mem/inject', {});
        replies.add(`${status} ${/Revision \d/.exec(body.system_message)}`);
      }
    };
    const clients = Promise.all(Array.from({ length: 4 }, runClient));
    await waitUntil(() => replies.size > 0);
    for (const revision of [1, 2, 3]) {
      repo.write({ 'memories/top.yaml': 'content: [' });
      await waitForHealth(server, 'degraded');
      repo.write(toEntryFiles({ top: `Revision ${revision}.` }));
      await waitUntil(() => replies.has(`200 Revision ${revision}`));
    }
    isDone = true;
    await clients;
    expect([...replies]).toEqual([0, 1, 2, 3].map((revision) => `200 Revision ${revision}`));
  });
});

describe('the fuse', () => {
  const STORE = toEntryFiles({
    tabs: 'Indent with tabs.',
    naming: { content: 'Use camelCase.', task_types: 'code_gen', priority: 12 },
    guard: { content: 'Never push to main.', task_types: 'release', priority: 'high' },
  });
  /** A capital letter is an outcome (Good, Bad, Error) with the entry, and a small one is an outcome without it. */
  async function sendFeedback(server, outcomes, key = 'naming', model_name = undefined) {
    const tripped = [];
    for (const letter of outcomes) {
      const outcome = { g: 'good', b: 'bad', e: 'error' }[letter.toLowerCase()];
      const keys = letter < 'a' ? [key, 'tabs', 'unknown'] : ['tabs'];
      tripped.push(...(await server.feedback({ keys, outcome, model_name })).tripped);
    }
    return tripped;
  }
  const fetchKeyOrder = async (server, task_type = 'code_gen') => (await server.inject({ task_type })).keys;

  test('demotes the entry behind bad outputs, and notifies Slack once', async () => {
    const slack = await startSlackEmulator();
    const server = await startServer(new Repo().write(STORE), [], { MEMPRUNE_SLACK_WEBHOOK: slack.webhook });
    expect(await fetchKeyOrder(server)).toEqual(['naming', 'tabs']);
    expect(await sendFeedback(server, 'BgBBgBBgB', 'naming', '<!channel>')).toEqual(['naming']);
    expect(await fetchKeyOrder(server)).toEqual(['tabs', 'naming']);
    expect(await fetchMetrics(server)).toMatchObject({ mem_fuse_open: 1, mem_fuse_trips_total: 1 });
    await server.stop();
    expect(await slack.messages()).toEqual([
      'The memory fuse tripped: 3 bad outputs in a row from &lt;!channel&gt;, while other requests succeeded.\nAt priority 0 until 2027-03-01 01:00 UTC: naming',
    ]);
  });

  test('does not trip on outages, errors or interrupted failure sequences', async () => {
    const server = await startServer(new Repo().write(STORE));
    for (const outcomes of ['BBBBBB', 'gBBBBg', 'BbBbBbBbgB', 'BgbBB', 'EgEEE', 'BgBGBg'])
      expect([outcomes, await sendFeedback(server, outcomes, 'naming', outcomes)]).toEqual([outcomes, []]);
    // One model is down while another works.
    for (let round = 0; round < 4; round++) {
      expect(await sendFeedback(server, 'B', 'naming', 'down')).toEqual([]);
      await sendFeedback(server, 'g', 'naming', 'up');
    }
  });

  test('only alerts for a protected entry, and survives a Slack error', async () => {
    const slack = await startMockServer(() => [404, 'no_service']);
    const server = await startServer(new Repo().write(STORE), [], {
      MEMPRUNE_SLACK_WEBHOOK: `${slack.url}/secret-path`,
    });
    expect(await sendFeedback(server, 'BgBB', 'guard')).toEqual(['guard']);
    await waitUntil(() => server.stderr.includes('Slack answered 404 (no_service).'));
    expect(slack.calls[0].body.text).toContain('Protected, so still served: guard');
    expect(await fetchKeyOrder(server, 'release')).toEqual(['guard', 'tabs']);
    expect(server.stderr).not.toContain('secret-path');
  });

  test('resets after fuse.seconds', async () => {
    const repo = new Repo().write({ ...STORE, '.memprune.yaml': { fuse: { bad_outputs: 2, seconds: 1 } } });
    const server = await startServer(repo, [], REAL_CLOCK);
    expect(await sendFeedback(server, 'BgB')).toEqual(['naming']);
    await waitUntil(async () => (await fetchKeyOrder(server))[0] === 'naming');
  });

  test('resets when the entry is reworded, and not when another is', async () => {
    const repo = new Repo().write(STORE);
    const server = await startServer(repo);
    await sendFeedback(server, 'BgBB');
    repo.write(toEntryFiles({ more: 'Wave.' }));
    await waitUntil(async () => (await fetchKeyOrder(server)).join() === 'more,tabs,naming');
    repo.replace('memories/naming.yaml', 'camelCase', 'snake_case');
    await waitUntil(async () => (await fetchKeyOrder(server))[0] === 'naming');
  });
});
