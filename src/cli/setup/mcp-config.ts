import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import type { Config } from '../../model/config.js';
import type { FileChange, Snapshot } from '../../model/snapshot.js';
import { resolveTarget } from '../../model/targets/catalog.js';
import { isRecord } from '../../store/load/fields.js';
import { groupBy } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { detectLineEnding, stripBom } from '../../util/text.js';
import { addJsonSetting } from './json-settings.js';

const SERVER_NAME = 'memprune';
const SHARED_FILE = '.mcp.json';
/** Copilot CLI reads this file only if there is no `SHARED_FILE`. */
const COPILOT_FILE = '.github/mcp.json';

/** Each agent's settings file, and the paths that show that a repository uses the agent. */
const CLAUDE_CLIENT = { agent: 'Claude Code', file: SHARED_FILE, paths: /(^|\/)CLAUDE\.md$|^\.claude\/|^\.mcp\.json$/ };
const CLIENTS = [
  CLAUDE_CLIENT,
  {
    agent: 'Copilot CLI',
    file: SHARED_FILE,
    paths: /^\.github\/(copilot-instructions\.md$|instructions\/|mcp\.json$)/,
  },
  { agent: 'Codex', file: '.codex/config.toml', paths: /(^|\/)AGENTS\.md$|^\.codex\// },
  { agent: 'Gemini CLI', file: '.gemini/settings.json', paths: /(^|\/)GEMINI\.md$|^\.gemini\/settings\.json$/ },
  { agent: 'Cursor', file: '.cursor/mcp.json', paths: /^\.cursor(\/|rules$)/ },
];

/** Plans the registration of `memprune mcp` for each agent that the project uses. Other settings are not changed. */
export function planMcpRegistration(snapshot: Snapshot, config: Config): { changes: FileChange[]; messages: string[] } {
  const changes: FileChange[] = [];
  const messages: string[] = [];
  let clients = listClients(snapshot, config);
  if (snapshot.read(COPILOT_FILE) !== undefined && snapshot.read(SHARED_FILE) === undefined) {
    if (clients.includes(CLAUDE_CLIENT))
      messages.push(
        `Did not register the MCP server for Claude Code, because a new ${SHARED_FILE} would hide ${COPILOT_FILE} from Copilot CLI. Move that file to ${SHARED_FILE}, which both read.`,
      );
    clients = clients.flatMap((client) =>
      client === CLAUDE_CLIENT ? [] : { ...client, file: client.file.replace(SHARED_FILE, COPILOT_FILE) },
    );
  }
  const server = getServerCommand(snapshot);
  for (const [file, sharing] of groupBy(clients, (client) => client.file)) {
    const current = snapshot.read(file);
    const text = file.endsWith('.toml')
      ? addTomlServer(file, current ?? '', server)
      : addJsonSetting(file, current, ['mcpServers', SERVER_NAME], server);
    const agents = sharing.map(({ agent }) => agent).join(' and ');
    if (text !== undefined) changes.push({ path: file, text });
    messages.push(`${text ? 'Registered' : 'Kept'} the MCP server for ${agents} in ${file}.`);
  }
  return { changes, messages };
}

/** A project without any agent's files gets the agents of its `targets`. */
function listClients(snapshot: Snapshot, { targets }: Config): typeof CLIENTS {
  const findClients = (paths: readonly string[]) =>
    CLIENTS.filter((client) => paths.some((path) => client.paths.test(path)));
  const candidates = [snapshot.paths(), targets.map((name) => resolveTarget(name).file)].map(findClients);
  return candidates.find(({ length }) => length > 0) ?? [CLAUDE_CLIENT];
}

/** A dependency of the project is not on the PATH. `--no` keeps npx from downloading a package. */
function getServerCommand(snapshot: Snapshot): object {
  const manifest: unknown = parseJsonc(snapshot.read('package.json') ?? '');
  const lists = isRecord(manifest) ? [manifest.dependencies, manifest.devDependencies] : [];
  return lists.some((list) => isRecord(list) && 'memprune' in list)
    ? { command: 'npx', args: ['--no', 'memprune', 'mcp'] }
    : { command: 'memprune', args: ['mcp'] };
}

/** Appends a table, so that comments and formatting are kept. Returns undefined if the server is registered. */
function addTomlServer(file: string, text: string, server: object): string | undefined {
  const table = stringifyToml({ mcp_servers: { [SERVER_NAME]: server } }).trim();
  const separator = text.trim() === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  const updated = text + `${separator}${table}\n`.replaceAll('\n', detectLineEnding(text));
  try {
    const { mcp_servers: servers } = parseToml(stripBom(text));
    if (isRecord(servers) && SERVER_NAME in servers) return undefined;
    parseToml(stripBom(updated));
    return updated;
  } catch {
    throw new UserError(
      `${file} is not valid TOML, or defines \`mcp_servers\` as an inline table, so it was not changed. Fix it, then run this again.`,
    );
  }
}
