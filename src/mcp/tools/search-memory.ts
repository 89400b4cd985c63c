import { relative, resolve } from 'node:path';
import { z } from 'zod';
import { isOutsideRoot } from '../../model/snapshot.js';
import { createDocumentWeigher } from '../../search/applicability.js';
import { describeDocument, finishResult } from '../results.js';
import { defineTool } from '../tool.js';

const MAX_RESULTS = 5;
const MAX_QUERY_LENGTH = 10_000;

export const searchMemory = defineTool({
  name: 'search_memory',
  description: "Find the team's rules for a task, best first. `path`: the file you work on.",
  inputSchema: z.object({ query: z.string(), path: z.string().optional(), task_type: z.string().optional() }),
  isReadOnly: true,
  async run({ query, path: rawPath, task_type: task }, { project, memory }) {
    const { store, index } = await memory.load(project);
    const path = rawPath && toProjectPath(project.root, rawPath);
    const getWeight = createDocumentWeigher(store, { path, task }, project.now);
    const matches = index.search({ text: query.slice(0, MAX_QUERY_LENGTH), hint: path, getWeight, limit: MAX_RESULTS });
    const documents = matches.map(({ document }) => document);
    memory.recordHits(project, documents);
    const results = matches.map(({ document, passage }) => ({
      ...describeDocument(document, store),
      text: passage,
      excerpt: passage !== document.text.trim() || undefined,
    }));
    return finishResult({ results }, documents, store);
  },
});

/** Agents usually pass absolute paths. A path outside `root` is ignored. */
function toProjectPath(root: string, rawPath: string): string | undefined {
  const path = relative(root, resolve(root, rawPath.replaceAll('\\', '/'))).replaceAll('\\', '/');
  return isOutsideRoot(path) ? undefined : path;
}
