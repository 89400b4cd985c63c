import { z } from 'zod';
import { readTrail } from '../../io/git/trail.js';
import { isActive, normalizeEntryKey } from '../../model/entry.js';
import { type SearchDocument, toEntryDocument } from '../../search/documents.js';
import { findLatestRetired } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { formatSuggestion } from '../../util/suggest.js';
import type { McpProject } from '../host.js';
import type { LoadedMemory } from '../live-memory.js';
import { describeDocument, finishResult } from '../results.js';
import { defineTool } from '../tool.js';

const MAX_HISTORY_LENGTH = 10;

export const getMemory = defineTool({
  name: 'get_memory',
  description: 'Get one rule or topic in full, with its reason and history.',
  inputSchema: z.object({ id: z.string() }),
  isReadOnly: true,
  async run({ id }, { project, memory }) {
    const loaded = await memory.load(project);
    const { store } = loaded;
    const document = findDocument(loaded, id);
    const documents = document ? [document] : loaded.documents.filter(({ file, topic }) => file === id || topic === id);
    if (documents.length === 0) {
      const suggestion = formatSuggestion(
        id,
        loaded.documents.map((each) => each.id),
      );
      throw new UserError(`No rule or topic has the id \`${id}\`.${suggestion || ' Use an id from search_memory.'}`);
    }
    memory.recordHits(project, documents);
    const rules = documents.map((each) => ({ ...describeDocument(each, store), ...describeOrigin(each) }));
    const result = document ? { ...rules[0], history: await readHistory(project, document) } : { id, rules };
    return finishResult(result, documents, store);
  },
});

/** Also finds a disabled or retired entry, so that an agent can learn why a rule no longer applies. */
function findDocument({ documents, store }: LoadedMemory, id: string): SearchDocument | undefined {
  const normalizedId = normalizeEntryKey(id);
  const entries = store.entries.filter((entry) => entry.id === normalizedId);
  const inactiveEntry = entries.find(({ disabled }) => disabled) ?? findLatestRetired(entries);
  return (
    documents.find((each) => normalizeEntryKey(each.id) === normalizedId) ??
    (inactiveEntry && toEntryDocument(inactiveEntry))
  );
}

const describeOrigin = ({ entry }: SearchDocument) =>
  entry && {
    why: entry.why,
    source: entry.source,
    inherited_from: entry.origin.vendor?.source,
    active_until: entry.active_until,
    status: isActive(entry) ? undefined : entry.disabled ? 'disabled' : entry.status,
    archived_reason: entry.archived_reason,
    superseded_by: entry.superseded_by,
  };

async function readHistory({ git, snapshot }: McpProject, { entry, file, headings }: SearchDocument) {
  if (!git.resolveCommit('HEAD')) return [];
  const subject = entry?.key ?? [file, ...headings.slice(-1)].join('#');
  const events = await readTrail(git, snapshot, { subject });
  return events.slice(0, MAX_HISTORY_LENGTH).map(({ date, change, author, commit, pullRequest, why }) => ({
    date: date.slice(0, 10),
    change,
    author,
    commit: commit.slice(0, 7),
    pull_request: pullRequest,
    why,
  }));
}
