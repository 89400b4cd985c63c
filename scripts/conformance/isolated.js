// Runs inside the namespaces that capture.js creates. Prints the body of the agent's first model request.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { text } from 'node:stream/consumers';
import { writeFiles } from './files.js';
import { LAUNCHERS, PROMPT } from './launch.js';

const [agentId, directory, ...extraArgs] = process.argv.slice(2);

// A new network namespace has no active interface, not even loopback.
const interfaceNames = Object.keys(networkInterfaces());
if (interfaceNames.length > 0) throw new Error(`Not isolated: found the interfaces ${interfaceNames.join(', ')}.`);
execFileSync('ip', ['link', 'set', 'lo', 'up']);

const server = createServer(async (request, response) => {
  const body = await text(request);
  // Auxiliary requests, such as one for a session title, declare no tools.
  if (body.includes(PROMPT) && body.includes('"tools"')) process.stdout.write(body, () => process.exit(0));
  else response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const baseUrl = `http://127.0.0.1:${server.address().port}`;
const { args, env, homeFiles = {} } = LAUNCHERS[agentId]({ baseUrl, directory });
writeFiles(process.env.HOME, homeFiles);
const agent = spawn(agentId, [...args, ...extraArgs], {
  cwd: directory,
  env: { ...process.env, ...env },
  stdio: ['ignore', process.stderr, process.stderr],
});
const [exitCode] = await once(agent, 'exit');
throw new Error(`${agentId} exited with code ${exitCode} before it sent a model request.`);
