import { parseStatements } from '../analysis/statements/read/statements.js';
import { createAuditSubject } from '../lint/audit.js';
import { createSecretMask, runRules } from '../lint/check.js';
import { syncStore } from '../sync/sync-store.js';
import { getFootprint } from '../lint/footprint.js';
import { getEntryText, isActive, isVendored } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import type { Instruction } from '../model/instruction.js';
import type { Snapshot } from '../model/snapshot.js';
import { loadStore, type Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import { computeShortHash } from '../util/text.js';

export interface VendoredVersion {
  source: string;
  commit: string;
  committedAt: string;
  /** A hash of the active entries. Commits that changed none of them have the same hash. */
  entriesHash: string;
}

/** All that an organisation's report keeps of one repository. */
export interface RepositoryAudit {
  /** The count of instruction files. */
  files: number;
  /** What an agent loads in every session. */
  tokens: number;
  lines: number;
  findings: Pick<Finding, 'rule' | 'severity' | 'file' | 'line' | 'message'>[];
  extends: VendoredVersion[];
  /** The repository's own rules, without those that it inherits. */
  rules: string[];
}

export const EMPTY_AUDIT: RepositoryAudit = { files: 0, tokens: 0, lines: 0, findings: [], extends: [], rules: [] };

export async function auditRepository(snapshot: Snapshot, now: number): Promise<RepositoryAudit> {
  const store = await syncStore(loadStore(snapshot), now);
  const { context, rules, files } = createAuditSubject(store, now);
  const findings = await runRules(context, rules);
  const { tokens, lines } = getFootprint(context);
  const mask = await createSecretMask(context);
  return mask({
    files: files.length,
    tokens,
    lines,
    findings: findings.map(({ rule, severity, file, line, message }) => ({ rule, severity, file, line, message })),
    extends: listVendoredVersions(store),
    rules: listOwnRules(await context.texts()),
  });
}

function listVendoredVersions({ files }: Store): VendoredVersion[] {
  return [...files.values()].flatMap(({ vendor, entries }) => {
    if (!vendor) return [];
    const texts = entries
      .filter(isActive)
      .map((entry) => [entry.key, entry.priority, entry.scope, getEntryText(entry)]);
    const { source, commit, committed_at: committedAt } = vendor;
    return { source, commit, committedAt, entriesHash: computeShortHash(JSON.stringify(texts), 12) };
  });
}

/** Matches the first sentence that Claude Code's /init writes, in any language. Most files have it, and it is no rule. */
const INIT_BOILERPLATE = /claude\.ai\/code|anthropic\.com\/claude-code/;

/** Returns the sentences that give an instruction, as opposed to a description. */
function listOwnRules(instructions: readonly Instruction[]): string[] {
  const own = instructions.filter(({ entry, isPrompt }) => !isPrompt && !(entry && isVendored(entry)));
  const rules = parseStatements(own).filter(
    ({ text, directives }) => directives.some(({ isInstruction }) => isInstruction) && !INIT_BOILERPLATE.test(text),
  );
  // Under a heading such as "Don't", the sentence alone would say the opposite.
  return deduplicate(rules.map(({ text, context }) => (context.isBan ? `Do not: ${text}` : text).replace(/\s+/g, ' ')));
}
