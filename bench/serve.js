// The request rate of `memprune serve` beside that of an empty hono route, on loopback.
// The store has 2,000 entries and changes in every round. Usage: node bench/serve.js [dist directory]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CLI = resolve(ROOT, process.argv[2] ?? 'dist', 'cli/index.js');
const ENTRIES = 2000;
const CONNECTIONS = 32;
const ROUNDS = 5;
const WARM_UP = { seconds: 10, requests: 30_000 };
const ROUND = { seconds: 4, requests: 400_000 };
const TASKS = ['code_gen', 'doc_review', 'triage', 'chat'];

const EMPTY_SERVER = `
  import { serve } from '@hono/node-server';
  import { Hono } from 'hono';
  const app = new Hono().post('/v1/mem/inject', (c) => c.json({}));
  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => console.error('http://127.0.0.1:' + port));
`;

function writeEntry(dir, number, revision = 0) {
  const fields = {
    content: `Keep the handlers of service ${number} in \`services/s${number}/\`. Retry them ${revision + 2} times.`,
    priority: number % 15,
    ...(number % 3 === 0 && { task_types: TASKS[number % TASKS.length] }),
    ...(number % 400 === 14 && { target_users: `user-${number % 7}` }),
  };
  fs.writeFileSync(join(dir, `memories/rule-${number}.json`), JSON.stringify(fields));
}

const REQUESTS = Array.from({ length: 1000 }, (_, number) => {
  const body = JSON.stringify({
    task_type: TASKS[number % TASKS.length],
    user_id: `user-${number}`,
    system_message: 'You are a careful assistant for this team.',
    user_message: `Please look at request ${number}.`,
  });
  const headers = `Host: localhost\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`;
  return Buffer.from(`POST /v1/mem/inject HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
});

async function start(args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  const server = { child, log: '', rates: [], failed: 0, requests: 0 };
  child.stderr.on('data', (text) => (server.log += text));
  await once(child.stderr, 'data');
  server.port = Number(/127\.0\.0\.1:(\d+)/.exec(server.log)?.[1]);
  if (!server.port) throw new Error(server.log);
  return server;
}

/** Bare sockets, since Node's HTTP client is slower than either server and would hide the difference. */
async function measure(server, { seconds, requests }) {
  const began = performance.now();
  let [sent, answered] = [0, 0];
  const connection = async () => {
    const socket = connect(server.port, '127.0.0.1').setTimeout(10_000, () => socket.destroy());
    const next = () =>
      sent < requests && performance.now() < began + seconds * 1000
        ? socket.write(REQUESTS[sent++ % REQUESTS.length])
        : socket.end();
    let missing = 0;
    socket.on('data', (bytes) => {
      if (missing === 0) {
        const head = bytes.toString('latin1', 0, bytes.indexOf('\r\n\r\n') + 4);
        if (head.startsWith('HTTP/1.1 200')) answered++;
        missing = head.length + Number(/content-length: (\d+)/i.exec(head)?.[1]);
      }
      if ((missing -= bytes.length) === 0) next();
    });
    next();
    await once(socket, 'close').catch(() => undefined);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  server.requests += sent;
  server.failed += sent - answered;
  return Math.round((answered * 1000) / (performance.now() - began));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const dir = fs.mkdtempSync(join(tmpdir(), 'memprune-bench-'));
const servers = [];
try {
  fs.mkdirSync(join(dir, 'memories'));
  for (let number = 0; number < ENTRIES; number++) writeEntry(dir, number);
  servers.push(await start(['--input-type=module', '--eval', EMPTY_SERVER]));
  servers.push(await start([CLI, 'serve', '--port', '0', '--path', dir, '--audit-log', join(dir, 'audit.jsonl')]));
  const [empty, memprune] = servers;
  for (const server of servers) await measure(server, WARM_UP);

  // The rounds alternate, so that other load on the machine falls on both.
  for (let round = 0; round < ROUNDS; round++) {
    empty.rates.push(await measure(empty, ROUND));
    // An entry that every reader gets, so the reload leaves no cached selection standing.
    writeEntry(dir, 29, round + 1);
    memprune.rates.push(await measure(memprune, ROUND));
  }

  const ratio = median(memprune.rates.map((rate, round) => rate / empty.rates[round]));
  const reloads = memprune.log.match(/Reloaded/g)?.length ?? 0;
  console.log(`Node ${process.version}, ${ENTRIES} entries, ${CONNECTIONS} connections, requests a second:`);
  console.log(`empty hono route  ${median(empty.rates)} (${empty.rates.join(', ')})`);
  console.log(`memprune serve    ${median(memprune.rates)} (${memprune.rates.join(', ')})`);
  console.log(`ratio ${ratio.toFixed(2)}; ${memprune.failed} of ${memprune.requests} failed across ${reloads} reloads`);
  if (ratio < 0.5 || memprune.failed > 0 || reloads === 0) process.exitCode = 1;
} finally {
  await Promise.all(servers.map(({ child }) => child.kill() && once(child, 'exit')));
  fs.rmSync(dir, { recursive: true });
}
