import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { parseDocument } from 'yaml';
import { tryRead } from '../../instructions/read.js';
import type { FileChange, Snapshot } from '../../model/snapshot.js';
import { isBlank } from '../../util/text.js';
import { isRecord } from '../load/fields.js';

const WORKFLOW_FILE = '.github/workflows/memprune.yml';
const JSON_SETTINGS_FILES = [
  '.claude/settings.json',
  '.mcp.json',
  '.github/mcp.json',
  '.cursor/mcp.json',
  '.gemini/settings.json',
];

/** Plans the removal of what `init` sets up outside the store: the workflow, the session hook and the MCP server. */
export function planIntegrationRemovals(snapshot: Snapshot): FileChange[] {
  const edit = (path: string, remove: (text: string) => string | null) => {
    const current = tryRead(() => snapshot.read(path));
    const text = current?.includes('memprune') ? remove(current) : current;
    return text === undefined || text === current ? [] : { path, text };
  };
  return [
    edit(WORKFLOW_FILE, (text) => (isOwnWorkflow(text) ? null : text)),
    edit('.codex/config.toml', removeTomlServer),
    ...JSON_SETTINGS_FILES.map((path) => edit(path, removeJsonSettings)),
  ].flat();
}

/** Whether every step is a checkout or runs memprune for this project, so that deleting the file removes nothing else. */
function isOwnWorkflow(text: string): boolean {
  const workflow: unknown = parseDocument(text).toJS();
  if (!isRecord(workflow) || !isRecord(workflow.jobs)) return false;
  return Object.values(workflow.jobs)
    .flatMap((job): unknown[] => (isRecord(job) && Array.isArray(job.steps) ? job.steps : [job]))
    .every(
      (step) =>
        isRecord(step) &&
        /^actions\/checkout@|memprune/i.test(String(step.uses)) &&
        !JSON.stringify(step).includes('working-directory'),
    );
}

function removeTomlServer(text: string): string | null {
  const rest = text.replace(
    /(?:\r?\n)?^\[mcp_servers\.memprune\]\r?\n(?:[\w-]+ = .*(?:\r?\n|$))*(?=\s*(?:^[[#]|$(?![^])))/m,
    '',
  );
  return isBlank(rest) ? null : rest;
}

/** Removes the hook and the server, each with the lists and maps that hold nothing else. Returns null for an empty file. */
function removeJsonSettings(text: string): string | null {
  const root = parseTree(text);
  let node = root && (findNodeAtLocation(root, ['mcpServers', 'memprune']) ?? findHook(root));
  if (!node) return text;
  const getContainer = ({ parent }: Node) => (parent?.type === 'property' ? parent.parent : parent);
  for (let container = getContainer(node); container?.children?.length === 1; container = getContainer(container))
    node = container;
  if (node === root) return null;
  // The library's `modify` would also remove the comments and line breaks next to the member.
  const { offset, length } = node.parent?.type === 'property' ? node.parent : node;
  const [before, after] = [text.slice(0, offset), text.slice(offset + length)];
  return removeJsonSettings(
    /^\s*,/.test(after) ? before + after.replace(/^\s*,\s*/, '') : before.replace(/,\s*$/, '') + after,
  );
}

function findHook(node: Node): Node | undefined {
  if (node.type === 'object' && String(findNodeAtLocation(node, ['command'])?.value).includes('memprune hit --hook'))
    return node;
  return node.children?.values().map(findHook).find(Boolean);
}
