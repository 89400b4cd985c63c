import { createSecretMask } from '../lint/check.js';
import { createMemoryContext } from '../lint/memory.js';
import { type EntryFields, isActive, isProtected, normalizeEntryKey } from '../model/entry.js';
import { type Finding, isError } from '../model/finding.js';
import type { Instruction } from '../model/instruction.js';
import { containsScope } from '../model/scope.js';
import type { Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import { type NewEntryPlan, planNewEntry } from './new-entry.js';
import { findRestatements } from './restatements.js';

export type Proposal =
  { status: 'added'; plan: NewEntryPlan } | { status: 'duplicate' | 'contradiction' | 'refused'; reasons: string[] };

/**
 * Plans an entry that an agent wrote. Unlike a person's `add`, it may not repeat or contradict another rule, or
 * supersede a protected one.
 */
export async function planProposal(store: Store, fields: EntryFields, now: number): Promise<Proposal> {
  const supersededIds = new Set(fields.supersedes?.map(normalizeEntryKey));
  const protectedReasons = store.entries
    .filter((entry) => supersededIds.has(entry.id) && isActive(entry) && isProtected(entry, store.config))
    .map(({ key, origin }) => `\`${key}\` is protected. Only a person may change it, in ${origin.file}.`);
  if (protectedReasons.length > 0) return { status: 'refused', reasons: protectedReasons };

  const plan = await planNewEntry(store, fields, now);
  const { findings, duplicates, contradictions, rebuilt } = plan;
  const toMessages = (list: readonly Finding[]) => list.map(({ message }) => message);
  const errors = [...findings, ...rebuilt.errors].filter(
    (finding) => isError(finding) && !duplicates.includes(finding) && !contradictions.includes(finding),
  );
  if (errors.length > 0) return { status: 'refused', reasons: deduplicate(toMessages(errors)) };
  if (contradictions.length > 0) return { status: 'contradiction', reasons: toMessages(contradictions) };
  if (duplicates.length > 0) return { status: 'duplicate', reasons: toMessages(duplicates) };

  const context = createMemoryContext(store, now);
  const instructions = (await context.texts()).filter(
    (instruction) => !supersededIds.has(instruction.entry?.id ?? '') && appliesInScope(instruction, fields.scope),
  );
  const { contradictions: negated, duplicates: repeated } = findRestatements(fields.content, instructions);
  if (negated.length + repeated.length > 0) {
    // The messages quote the memory, which may contain a credential.
    const reasons = (await createSecretMask(context))(negated.length > 0 ? negated : repeated);
    return { status: negated.length > 0 ? 'contradiction' : 'duplicate', reasons };
  }
  return { status: 'added', plan };
}

function appliesInScope({ audience, isPrompt }: Instruction, scope: readonly string[] = []): boolean {
  const isCovered = (narrow: string) => audience.scope.some((wide) => containsScope(wide, narrow));
  return !isPrompt && (audience.scope.length === 0 || (scope.length > 0 && scope.every(isCovered)));
}
