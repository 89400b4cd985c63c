// Checks that each real CLI offers the MCP server's tools to its model, after `init --mcp` or with the plugin.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { captureRequest } from './capture.js';
import { writeFiles } from './files.js';

const CLI = resolve(import.meta.dirname, '../..', process.env.MEMPRUNE_DIST ?? 'dist', 'cli/index.js');
/** On a busy machine, Codex would otherwise send its first request before the server has started. */
const STARTUP_TIMEOUT_MS = 30_000;
const TOOLS = ['search_memory', 'get_memory', 'propose_memory', 'check_memory'];
const listToolNames = (prefix) => TOOLS.map((tool) => prefix + tool);

/** Codex lists only the server's namespace and instructions until its model asks for the tools. */
const AGENTS = {
  claude: { file: 'CLAUDE.md', expected: listToolNames('mcp__memprune__') },
  codex: {
    file: 'AGENTS.md',
    expected: ['mcp__memprune', 'Call search_memory'],
    args: ['-c', `mcp_optional_startup_grace_ms=${STARTUP_TIMEOUT_MS}`],
  },
  copilot: { file: '.github/copilot-instructions.md', expected: listToolNames('memprune-') },
  // A headless session cannot ask for confirmation, so it offers only the tools that are allowed in advance.
  gemini: {
    file: 'GEMINI.md',
    expected: listToolNames('mcp_memprune_'),
    args: ['--allowed-mcp-server-names', 'memprune'],
  },
};

function createRepository(instructionFile) {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'memprune-conformance-'));
  writeFiles(directory.path, {
    [instructionFile]: 'Indent with tabs.\n',
    'bin/memprune': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  chmodSync(join(directory.path, 'bin/memprune'), 0o755);
  execFileSync('git', ['init', '--quiet'], { cwd: directory.path });
  return directory;
}

/** Claude Code may name a tool in the prompt, and load its definition later. */
function assertOffered({ text, toolNames }, expected) {
  const missing = expected.filter((name) => !toolNames.includes(name) && !text.includes(name));
  assert.deepEqual(missing, []);
}

for (const [agentId, { file, expected, args }] of Object.entries(AGENTS))
  test(`${agentId}: gets the tools after init --mcp`, async () => {
    using directory = createRepository(file);
    execFileSync(process.execPath, [CLI, 'init', '--mcp'], { cwd: directory.path });
    const binDirectories = [join(directory.path, 'bin')];
    assertOffered(await captureRequest(agentId, directory.path, { args, binDirectories }), expected);
  });

test('claude: gets the tools from the plugin', async () => {
  using directory = createRepository('CLAUDE.md');
  const request = await captureRequest('claude', directory.path, { args: ['--plugin-dir', dirname(CLI)] });
  assertOffered(request, listToolNames('mcp__plugin_memprune_memprune__'));
});
