import { AGENT_NAME } from '../../model/agents.js';
import { overlapsAudience } from '../../model/audience.js';
import { normalizeEntryKey } from '../../model/entry.js';
import { canRepeat, haveCommonAgent, type Instruction } from '../../model/instruction.js';
import { groupBy, memoize, memoizeByIdentity } from '../../util/collections.js';
import { truncateToLine } from '../../util/text.js';
import { findCandidatePairs } from './candidates.js';
import { findConflict } from './judge/contradictions.js';
import { areDuplicates } from './judge/duplicates.js';
import { type Statement, parseStatements } from './read/statements.js';

export type { Statement };

export interface Comparison {
  /** Groups of equivalent statements, in input order. */
  duplicates: Statement[][];
  /** Conflicting pairs, `a` before `b`. Each `b` is paired with its first conflict only. */
  contradictions: { a: Statement; b: Statement; cause: string }[];
}

/** Skills, commands and subagents are not compared: they restate and override the general rules on purpose. */
export const compareTexts = memoizeByIdentity((texts: readonly Instruction[]): Comparison => {
  const statements = parseStatements(texts.filter(({ isPrompt }) => !isPrompt));
  const contradictions: Comparison['contradictions'] = [];
  /** Maps each member of a duplicate group to the first member. */
  const originals = new Map<Statement, Statement>();
  // Comparing scopes is slow, and many statements share one pair of instructions.
  const getComparability = memoize((b: Instruction) => memoize((a: Instruction) => areComparable(a, b)));
  for (const [b, candidates] of findCandidatePairs(statements)) {
    const earlier = candidates.filter((a) => getComparability(b.instruction)(a.instruction));
    const repeated = earlier.find((a) => canRepeat(a.instruction, b.instruction) && areDuplicates(a, b));
    if (repeated) {
      const original = originals.get(repeated) ?? repeated;
      originals.set(original, original).set(b, original);
    }
    for (const a of earlier) {
      const cause = findConflict(a, b);
      if (!cause || isAgentSpecific(a, b)) continue;
      contradictions.push({ a, b, cause });
      break;
    }
  }
  const members = statements.filter((statement) => originals.has(statement));
  return { duplicates: [...groupBy(members, (member) => originals.get(member)).values()], contradictions };
});

const isSuperseding = ({ entry }: Instruction, other: Instruction): boolean =>
  entry?.supersedes.some((key) => normalizeEntryKey(key) === other.entry?.id) ?? false;

/** The conflicts within a vendored store can be resolved only in its source. */
function areComparable(a: Instruction, b: Instruction): boolean {
  if (a.entry?.origin.vendor && a.file === b.file) return false;
  return a === b || (overlapsAudience(a.audience, b.audience) && !isSuperseding(a, b) && !isSuperseding(b, a));
}

/**
 * Files for different agents describe one repository, so they can conflict too. They do not if a statement names an
 * agent, or if both files have it: the pair is then judged within one file.
 */
function isAgentSpecific(a: Statement, b: Statement): boolean {
  if (haveCommonAgent(a.instruction, b.instruction)) return false;
  const namesAgent = ({ text, block }: Statement) => AGENT_NAME.test([text, ...block.headings.slice(1)].join());
  return [a, b].some(namesAgent) || a.instruction.fileText.includes(b.text) || b.instruction.fileText.includes(a.text);
}

export const quoteStatement = ({ text }: Statement): string => `“${truncateToLine(text)}”`;
