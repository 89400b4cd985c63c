import { z } from 'zod';
import { parseEntryFields } from '../../review/new-entry.js';
import { createDocumentWeigher } from '../../search/applicability.js';
import type { SearchDocument } from '../../search/documents.js';
import { UserError } from '../../util/errors.js';
import { finishResult } from '../results.js';
import { defineTool } from '../tool.js';

const MAX_RELATED = 2;

const NEXT_STEPS = {
  duplicate: 'Nothing was written: the memory already has this rule.',
  contradiction:
    'Nothing was written. Ask the user which rule holds. To replace an entry, propose again with its id in `supersedes`. Edit hand-written text in its file.',
};

// The schema shows the model a list. One string is accepted too, as in an entry file.
const stringList = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string()));

export const proposeMemory = defineTool({
  name: 'propose_memory',
  description:
    'Add one short, lasting team rule for review, instead of editing CLAUDE.md or AGENTS.md. `scope`: paths or globs. `supersedes`: ids it replaces.',
  inputSchema: z.object({
    content: z.string(),
    why: z.string().trim().min(1),
    scope: stringList.optional(),
    supersedes: stringList.optional(),
  }),
  isReadOnly: false,
  async run(input, { host, project, memory }) {
    const sectionId = input.supersedes?.find((id) => id.includes('#'));
    if (sectionId) throw new UserError(`\`${sectionId}\` is hand-written text, not an entry. Edit its file instead.`);
    const proposal = await host.proposeEntry(project, parseEntryFields(input));
    const { status } = proposal;
    if (status === 'refused') throw new UserError([...proposal.reasons, 'Nothing was written.'].join('\n'));
    if (status !== 'added') return { status, reasons: proposal.reasons, next: NEXT_STEPS[status] };
    const { key, file, isRedLine, findings } = proposal.plan;
    // The checks match words. The agent can also recognize a paraphrase, so it gets the closest rules.
    const { store, index } = await memory.load(host.openProject());
    const weigh = createDocumentWeigher(store, {}, project.now);
    const getWeight = (document: SearchDocument) => (document.id === key ? 0 : weigh(document));
    const related = index.search({ text: input.content, getWeight, limit: MAX_RELATED });
    const result = {
      status,
      id: key,
      file,
      protected: isRedLine || undefined,
      warnings: findings.length > 0 ? findings.map(({ message }) => message) : undefined,
      related: related.map(({ document, passage }) => ({ id: document.id, text: passage })),
      next: 'The entry is in the working tree, for review. Tell the user if a `related` rule repeats or contradicts it.',
    };
    return finishResult(
      result,
      related.map(({ document }) => document),
      store,
    );
  },
});
