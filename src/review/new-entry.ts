import * as validators from '../../generated/validators.cjs';
import { RULE_IDS } from '../lint/catalog.js';
import { findUnsafeText, runRules, UNSAFE_TEXT_RULES } from '../lint/check.js';
import { createMemoryContext } from '../lint/memory.js';
import { type RebuildResult, rebuildStore } from '../lint/rebuild.js';
import type { StoreContext } from '../lint/rule.js';
import type { EntryFields } from '../model/entry.js';
import { type Finding, isError } from '../model/finding.js';
import { findRedLine, splitIntoRuleUnits } from '../model/red-lines.js';
import { entrySchema } from '../model/schemas.js';
import type { FileChange } from '../model/snapshot.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import { chooseEntryPath, deriveKey } from '../store/edit/placement.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import { readFields } from '../store/load/fields.js';
import type { Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { splitLines } from '../util/text.js';
import { toIsoDate } from '../util/time.js';
import { chooseFirstTargets, fitEntryToDocument } from './entry-placement.js';

export interface NewEntryPlan {
  key: string;
  file: string;
  /** The entry got `never_prune` because its text is a red line. */
  isRedLine: boolean;
  /** The entry file and any change to the config. */
  edits: FileChange[];
  /** `edits` with the generated files. It has no changes if a finding is an error. */
  rebuilt: RebuildResult;
  /** The findings about the new entry. */
  findings: Finding[];
  /** The findings that name an entry or a hand-written line that the new entry repeats or contradicts. */
  duplicates: Finding[];
  contradictions: Finding[];
}

const PAIR_RULES = ['near-duplicate', 'contradiction'];

/** Validates untyped input, such as command options. Throws `UserError`. */
export function parseEntryFields(rawFields: Record<string, unknown>): EntryFields {
  const { value, errors } = readFields(rawFields, entrySchema, validators.entrySchema);
  if (errors.length > 0) throw new UserError(errors.map(({ message }) => message).join(' '));
  return value as EntryFields;
}

/** Plans one new entry and checks it against all that agents read. The first entry also creates the store. */
export async function planNewEntry(original: Store, fields: EntryFields, now: number): Promise<NewEntryPlan> {
  const sequence = new EditSequence(original);
  sequence.add(chooseFirstTargets(original));
  const { store } = sequence;
  const editor = new StoreEditor(store);
  const key = editor.claimKey(fields.key ?? deriveKey(fields.title ?? fields.content));
  if (fields.key && key !== fields.key)
    throw new UserError(`The key \`${fields.key}\` is taken. Choose another key, or edit that entry.`);
  const isRedLine = shouldProtect(fields);
  const fitted = fitEntryToDocument(store, fields);
  const file = editor.createEntry(chooseEntryPath(store, key, fitted.section ?? []), {
    key,
    ...fitted,
    ...(isRedLine && { never_prune: true }),
    created_at: toIsoDate(now),
  });
  sequence.add(editor.listChanges());

  const edits = sequence.changes;
  const rebuilt = await rebuildStore(original, edits, now);
  const findings = (await checkNewEntry(rebuilt.context, file)).filter(({ keys }) => keys.includes(key));
  const errors = findings.filter(isError);
  return {
    key,
    file,
    isRedLine,
    edits,
    rebuilt: errors.length > 0 ? { context: rebuilt.context, errors, changes: [] } : rebuilt,
    findings,
    duplicates: findings.filter(({ rule }) => rule === 'near-duplicate'),
    contradictions: findings.filter(({ rule }) => rule === 'contradiction'),
  };
}

/** `never_prune` cannot be combined with an end date, and would be wrong on an entry that few sessions load. */
function shouldProtect(fields: EntryFields): boolean {
  const { never_prune, active_until, temporary, disabled, load, target_users, target_models } = fields;
  if (never_prune !== undefined || load === 'on-demand') return false;
  if ([active_until, temporary, disabled, target_users?.length, target_models?.length].some(Boolean)) return false;
  const headings = [...(fields.section ?? []), ...(fields.title ? [fields.title] : [])];
  return splitIntoRuleUnits(splitLines(fields.content)).some(
    (unit, index) => findRedLine(unit, index, headings) !== undefined,
  );
}

/** Only the pair rules need the hand-written files. */
async function checkNewEntry(context: StoreContext, file: string): Promise<Finding[]> {
  const { store, now } = context;
  const memory = createMemoryContext(store, now);
  const pairFindings = await runRules({ ...memory, change: { base: memory, touched: new Set([file]) } }, PAIR_RULES);
  const otherRules = RULE_IDS.filter((rule) => ![...PAIR_RULES, ...UNSAFE_TEXT_RULES].includes(rule));
  return [...(await findUnsafeText(context)), ...(await runRules(context, otherRules)), ...pairFindings];
}
