import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const TIMEOUT_MS = 180_000;
/** The agent gets no network, and the PID namespace ends its child processes. */
const UNSHARE_OPTIONS = ['--map-root-user', '--net', '--pid', '--mount-proc', '--kill-child'];
const TEXT_KEYS = ['text', 'content', 'system', 'instructions'];

/**
 * Starts the CLI `agentId` (claude, codex, gemini or copilot) in `directory` against a loopback model, and returns the
 * prompt text and the tool names of its first request. The CLI is searched in `binDirectories`, AGENT_BIN and PATH.
 * It trusts `directory` and runs its hooks and MCP servers, so pass only fixtures.
 */
export async function captureRequest(agentId, directory, { args = [], binDirectories = [] } = {}) {
  using home = mkdtempDisposableSync(join(tmpdir(), 'memprune-conformance-home-'));
  const { AGENT_BIN, PATH } = process.env;
  const searchPath = [...binDirectories, ...(AGENT_BIN ? [resolve(AGENT_BIN)] : []), PATH].join(delimiter);
  const command = [
    process.execPath,
    join(import.meta.dirname, 'isolated.js'),
    agentId,
    realpathSync(directory),
    ...args,
  ];
  const { stdout } = await promisify(execFile)('unshare', [...UNSHARE_OPTIONS, ...command], {
    env: { HOME: home.path, PATH: searchPath },
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: Infinity,
  });
  const strings = [...iterateStrings(JSON.parse(stdout))];
  const selectValues = (matches) => strings.filter(({ keys }) => matches(keys)).map(({ value }) => value);
  return {
    text: selectValues((keys) => !keys.includes('tools') && TEXT_KEYS.includes(keys.at(-1))).join('\n'),
    toolNames: selectValues((keys) => keys.includes('tools') && keys.at(-1) === 'name'),
  };
}

/** Yields each string in the JSON `value` with the keys that lead to it. This works for all four request formats. */
function* iterateStrings(value, keys = []) {
  if (typeof value === 'string') yield { keys, value };
  else for (const [key, child] of Object.entries(value ?? {})) yield* iterateStrings(child, [...keys, key]);
}
