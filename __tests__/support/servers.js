// `memprune serve`, and scripted stand-ins for the services that memprune calls. All of it stays on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from '@jest/globals';
import { CLEAN_ENV, CLI } from './repo.js';

const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

/** Waits for a condition. The limit only ends a test that would hang. */
export async function waitUntil(condition) {
  for (let tries = 0; tries < 3000; tries++) {
    const result = await condition();
    if (result) return result;
    await sleep(20);
  }
  throw new Error(`It never came true: ${condition}`);
}

/** Runs the CLI without blocking, so that a server in the test's own process can answer it. */
export function spawnCli(repo, args, env) {
  const options = { cwd: repo.dir, env: { ...CLEAN_ENV, MEMPRUNE_NOW: repo.today, ...env } };
  const child = spawn(process.execPath, [CLI, ...args], options);
  const run = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (data) => (run[name] += data));
  run.ended = once(child, 'close').then(([code]) => Object.assign(run, { code }));
  run.stop = () => (child.kill(), run.ended);
  cleanups.push(run.stop);
  return run;
}

export async function startServer(repo, args = [], env = {}) {
  const server = spawnCli(repo, ['serve', '--port', '0', '--poll', '20', ...args], env);
  const [, url] = await waitUntil(() => /Listening on (\S+)\n/.exec(server.stderr) ?? ('code' in server && []));
  if (!url) throw new Error(server.stderr);
  // Not fetch, which sends no Host header but its own.
  server.send = async (method, path, body, headers = {}) => {
    const sent = request(url + path, { method, headers: { 'content-type': 'application/json', ...headers } });
    // A server that has refused a body may hang up before all of it is sent.
    sent.on('error', () => undefined);
    const [response] = await once(sent.end(typeof body === 'object' ? JSON.stringify(body) : body), 'response');
    const raw = await text(response);
    const isJson = /json/.test(response.headers['content-type']);
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(raw) : raw };
  };
  server.get = async (path) => (await server.send('GET', path)).body;
  server.inject = async (body = {}) => (await server.send('POST', '/v1/mem/inject', body)).body;
  server.feedback = async (body) => (await server.send('POST', '/v1/mem/feedback', body)).body;
  return Object.assign(server, { url });
}

/** `answer` gets each call, and returns `[status, body, headers]`. */
export async function startMockServer(answer) {
  const calls = [];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const call = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      body: raw && JSON.parse(raw),
    };
    calls.push(call);
    const [status, body = '', headers] = answer(call);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => (server.closeAllConnections(), new Promise((resolve) => server.close(resolve)));
  cleanups.push(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, calls, stop };
}

/**
 * A runner's proxy, which leads to ports of 127.0.0.1 only. memprune never uses a proxy for "127.0.0.1", so
 * `toProxiedUrl` gives another spelling of a loopback address.
 */
export async function startProxy() {
  const ports = new Set();
  const sockets = [];
  // For an http: URL, Node 26 sends a plain proxy request and Node 24 sends CONNECT.
  const server = createServer((incoming, response) => {
    const { port, pathname, search } = new URL(incoming.url);
    ports.add(port);
    const { method, headers } = incoming;
    const forwarded = request({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    sockets.push(incoming.socket);
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  }).on('connect', ({ url }, client) => {
    const port = url.split(':').at(-1);
    ports.add(port);
    const upstream = connect(Number(port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [client, upstream]) sockets.push(socket.on('error', () => socket.destroy()));
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => (sockets.forEach((socket) => socket.destroy()), server.close()));
  return {
    env: { http_proxy: `http://127.0.0.1:${server.address().port}`, no_proxy: '127.0.0.1' },
    toProxiedUrl: (url) => url.replace('127.0.0.1', '[::ffff:127.0.0.1]'),
    hasForwardedTo: (url) => ports.has(new URL(url).port),
  };
}

/** The `emulate` package's Slack, which others wrote, as a second opinion. */
export async function startSlackEmulator() {
  const { createEmulator } = await import('emulate');
  const probe = await startMockServer(() => [200]);
  await probe.stop();
  const { url } = probe;
  const port = Number(new URL(url).port);
  const seed = { tokens: { reader: { login: 'admin' } } };
  const emulator = await createEmulator({ service: 'slack', port, hostname: '127.0.0.1', baseUrl: url, seed });
  cleanups.push(() => emulator.close());
  return {
    webhook: `${url}/services/T000000001/B000000001/X000000001`,
    async messages() {
      const response = await fetch(`${url}/api/conversations.history`, {
        method: 'POST',
        headers: { authorization: 'Bearer reader', 'content-type': 'application/json', connection: 'close' },
        body: JSON.stringify({ channel: 'C000000001' }),
      });
      return (await response.json()).messages.map((message) => message.text);
    },
  };
}
