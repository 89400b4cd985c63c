import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import manifest from '../../package.json' with { type: 'json' };
import { escapeHiddenCharacters } from '../util/hidden-characters.js';
import type { McpHost } from './host.js';
import { LiveMemory } from './live-memory.js';
import { checkMemory } from './tools/check-memory.js';
import { getMemory } from './tools/get-memory.js';
import { proposeMemory } from './tools/propose-memory.js';
import { searchMemory } from './tools/search-memory.js';

// Codex shows its model only this text until the model asks for the tools.
const INSTRUCTIONS =
  "The team's rules for this repository. Call search_memory before a task. Save a lasting rule with propose_memory.";

const escapeStrings = (_key: string, value: unknown) =>
  typeof value === 'string' ? escapeHiddenCharacters(value) : value;

/** Serves the tools on standard input and output, until the client closes standard input. */
export function startMcpServer(host: McpHost): void {
  const memory = new LiveMemory(host);
  // Calls run one at a time, so that each of two parallel proposals is checked against the other.
  let queue: Promise<unknown> = Promise.resolve();
  serveStdio(() => {
    const server = new McpServer({ name: manifest.name, version: manifest.version }, { instructions: INSTRUCTIONS });
    for (const tool of [searchMemory, getMemory, proposeMemory, checkMemory]) {
      const { name, description, inputSchema, isReadOnly } = tool;
      const annotations = isReadOnly ? { readOnlyHint: true } : { destructiveHint: false };
      server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
        const result = queue.then(() => tool.run(input, { host, memory, project: host.openProject() }));
        queue = Promise.allSettled([result]);
        return { content: [{ type: 'text', text: JSON.stringify(await result, escapeStrings) }] };
      });
    }
    return server;
  });
}
