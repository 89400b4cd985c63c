import { stringify } from 'yaml';
import { parsePassage } from '../../markdown/blocks.js';
import { parseSentences } from '../../markdown/sentences.js';
import { type Entry, getEntryHeadings, isProtected } from '../../model/entry.js';
import { containsProhibition } from '../../model/prohibition.js';
import { listGeneratedEntries } from '../../model/route.js';
import type { Store } from '../../store/load/store.js';
import { deduplicate } from '../../util/collections.js';
import { truncateToLine } from '../../util/text.js';
import { hasPatterns } from '../answers.js';

const HEADER = `# Drafts for \`memprune eval\`. Rewrite each prompt as a real request that calls for the rule and does not give it away.
# A task with no prompt, or with nothing to expect or reject, is skipped.
`;
const CODE = /`([^`\n]+)`/g;
/** Matches a code span (captured, so that it is kept) or a boundary between clauses. */
const CODE_SPAN_OR_CLAUSE_BOUNDARY =
  /(`[^`\n]+`)|[;；，]|,(?= (?:and |but )?(?:never|not|no|do not|don't|avoid)\b)|\b(?=instead of|rather than)/gi;

/** Returns the YAML of a task file, with one draft for each entry that is protected or has patterns. */
export function generateTaskDrafts(store: Store): { text: string; count: number } {
  const entries = listGeneratedEntries(store).filter((entry) => isProtected(entry, store.config) || hasPatterns(entry));
  const drafts = entries.map(
    (entry) => `# ${truncateToLine(entry.content)}\n${stringify([draftTask(entry)], { lineWidth: 0 })}`,
  );
  return { text: [HEADER, ...drafts].join('\n'), count: entries.length };
}

/** Uses the entry's own patterns, or else derives `expect` and `reject` from its code spans. */
function draftTask(entry: Entry) {
  const clauses = parseSentences(entry.content)
    .flatMap(({ text }) => text.replace(CODE_SPAN_OR_CLAUSE_BOUNDARY, (_, span?: string) => span ?? '\0').split('\0'))
    .filter((clause) => extractCode(clause).length > 0);
  const prohibitions = clauses.filter(
    (clause) =>
      /^(instead of|rather than)/i.test(clause) || containsProhibition(parsePassage(clause, getEntryHeadings(entry))),
  );
  const requirement = clauses.find((clause) => !prohibitions.includes(clause)) ?? '';
  const expect = extractCode(requirement);
  const blanked = truncateToLine(requirement.replace(CODE, '___'), 400);
  const reject = deduplicate(prohibitions.flatMap(extractCode)).filter((code) => !expect.includes(code));
  return {
    key: entry.key,
    prompt: requirement && `Fill in the blanks for this project, and say nothing else: ${blanked}`,
    ...(hasPatterns(entry) ? { expect: entry.expect ?? [], reject: entry.reject ?? [] } : { expect, reject }),
  };
}

const extractCode = (text: string): string[] => deduplicate(Array.from(text.matchAll(CODE), ([, code = '']) => code));
