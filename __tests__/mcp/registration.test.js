import { expect, test } from '@jest/globals';
import { parse as parseToml } from 'smol-toml';
import { planMcpRegistration } from '../../src/cli/setup/mcp-config.js';
import { loadStoreFromFiles } from '../support/core.js';
import { createRepo } from '../support/repo.js';

const SERVER = { command: 'memprune', args: ['mcp'] };

function planChanges(files) {
  const { snapshot, config } = loadStoreFromFiles(files);
  return Object.fromEntries(planMcpRegistration(snapshot, config).changes.map(({ path, text }) => [path, text]));
}

test.each([
  [{}, ['.mcp.json']],
  [{ '.memprune.yaml': 'targets: [gemini]' }, ['.gemini/settings.json']],
  [{ 'AGENTS.md': '' }, ['.codex/config.toml']],
  [{ 'CLAUDE.md': '', '.github/copilot-instructions.md': '' }, ['.mcp.json']],
  [{ 'api/GEMINI.md': '', '.cursorrules': '' }, ['.gemini/settings.json', '.cursor/mcp.json']],
  [{ 'CLAUDE.md': '', '.github/mcp.json': '{}' }, ['.github/mcp.json']],
])('a project with %j gets %j, and a second run changes nothing', (files, expected) => {
  const changes = planChanges(files);
  expect(Object.keys(changes)).toEqual(expected);
  for (const [path, text] of Object.entries(changes)) {
    const servers = path.endsWith('.toml') ? parseToml(text).mcp_servers : JSON.parse(text).mcpServers;
    expect(JSON.stringify(servers)).toBe(JSON.stringify({ memprune: SERVER }));
  }
  expect(planChanges({ ...files, ...changes })).toEqual({});
});

test('other settings, comments, indentation and line endings are kept', () => {
  const json =
    '{\r\n\t// Our theme.\r\n\t"theme": "dark",\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db", "args": ["-v"] }\r\n\t}\r\n}\r\n';
  const toml = '# Our model.\r\nmodel = "a"\r\n\r\n[mcp_servers.db]\r\ncommand = "db"';
  const changes = planChanges({ '.gemini/settings.json': json, '.codex/config.toml': toml });
  expect(changes['.codex/config.toml'].startsWith(`${toml}\r\n\r\n[mcp_servers.memprune]\r\n`)).toBe(true);
  const added =
    '\t\t"memprune": {\r\n\t\t\t"command": "memprune",\r\n\t\t\t"args": [\r\n\t\t\t\t"mcp"\r\n\t\t\t]\r\n\t\t},\r\n';
  expect(changes['.gemini/settings.json']).toBe(json.replace('\t\t"db"', `${added}$&`));
});

test("a team's own command for the server is kept", () => {
  expect(planChanges({ '.mcp.json': '\uFEFF{"mcpServers": {"memprune": {"command": "./run"}}}' })).toEqual({});
});

test('a project that depends on memprune runs its own copy', () => {
  const changes = planChanges({ 'package.json': '{"devDependencies": {"memprune": "3"}}' });
  expect(JSON.parse(changes['.mcp.json']).mcpServers.memprune).toEqual({
    command: 'npx',
    args: ['--no', 'memprune', 'mcp'],
  });
});

test.each([
  ['.mcp.json', '{"mcpServers": '],
  ['.mcp.json', '[]'],
  ['.mcp.json', '{"mcpServers": "none"}'],
  ['.codex/config.toml', 'model = '],
  ['.codex/config.toml', 'mcp_servers = { db = { command = "db" } }'],
])('%s with %j is an error', (file, text) => {
  expect(() => planChanges({ [file]: text })).toThrow(`${file} is not valid`);
});

test('init --mcp writes the settings, and writes nothing if one file is invalid', () => {
  const repo = createRepo({ 'CLAUDE.md': 'Indent with tabs.\n', 'AGENTS.md': 'Indent with tabs.\n', '.mcp.json': '{' });
  const before = repo.files();
  expect(repo.run('init', '--mcp').code).toBe(2);
  expect(repo.files()).toEqual(before);
  repo.write({ '.mcp.json': null });
  expect(repo.ok('init', '--mcp')).toContain('Registered the MCP server for Codex in .codex/config.toml.');
  expect(JSON.parse(repo.read('.mcp.json'))).toEqual({ mcpServers: { memprune: SERVER } });
});
