import { type Finding, compareFindings, isError } from '../model/finding.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter } from '../util/collections.js';
import { splitLines } from '../util/text.js';
import { createIgnoreFilter } from './ignored.js';
import { RULE_IDS, type RuleId, RULES } from './catalog.js';
import { findEditLocation } from '../model/sync.js';
import { getGeneration } from '../store/render/generate.js';
import { listUnsyncedLines } from '../sync/read/unsynced-lines.js';
import { escapeFixForSource } from './fixes.js';
import type { ReviewedChange, StoreContext, SourceFile } from './rule.js';

/** Creates a context with only the store's files. `createMemoryContext` adds the other instruction files. */
export function createStoreContext(store: Store, now: number, change?: ReviewedChange): StoreContext {
  const files: SourceFile[] = [...store.files].map(([file, { text, entries }]) => ({ file, text, entries }));
  if (store.core !== undefined) files.push({ file: store.config.core_file, text: store.core, entries: [] });

  return {
    store,
    now,
    change,
    files,
    plainFiles: [],
    instructionFiles: [],
    isPartial: true,
    rules: RULE_IDS,
    snapshot: store.snapshot,
    generation: () => getGeneration(store),
    texts: createLazyGetter(async () => (await import('../store/load/instructions.js')).listStoreInstructions(store)),
    secrets: createSecretScanner(files),
  };
}

export const createSecretScanner = (files: readonly SourceFile[]): StoreContext['secrets'] =>
  createLazyGetter(async () => (await import('../analysis/secrets/scan.js')).findSecrets(files.map(getScannedText)));

/** Appends the parsed entries to the source text if escapes could make them differ. */
const getScannedText = ({ text, entries }: SourceFile): string =>
  text.includes('\\')
    ? [text, ...entries.flatMap(({ content, why, title }) => [content, why, title])].join('\n')
    : text;

export const UNSAFE_TEXT_RULES = ['secret', 'hidden-text'];

/** Runs the rules in `only`. Drops ignored warnings and masks secrets. */
export async function runRules(context: StoreContext, only: readonly string[] = RULE_IDS): Promise<Finding[]> {
  const isIgnoredFinding = createIgnoreFilter(context);
  const found: Finding[] = [];
  for (const rule of RULE_IDS.filter((id) => only.includes(id))) {
    const severity = context.store.config.rules[rule] ?? RULES[rule].severity;
    if (severity === 'off') continue;
    const runRule = (await RULES[rule].load?.())?.default;
    if (!runRule) continue;
    for (const problem of await runRule(context)) {
      const finding = { rule, severity, ...problem, line: problem.range?.line ?? problem.line };
      if (isError(finding) || !isIgnoredFinding(finding))
        found.push(toSourceLocation(addVendorHint(finding, context.store), context.store));
    }
  }
  return found.length === 0 ? found : maskFindings(found.sort(compareFindings), context);
}

/** Returns the credentials and hidden text in `context` as errors. memprune never copies them, whatever the config says. */
export function findUnsafeText(context: StoreContext): Promise<Finding[]> {
  const { store } = context;
  const rules = { ...store.config.rules, secret: 'error', 'hidden-text': 'error' } as const;
  return runRules({ ...context, store: { ...store, config: { ...store.config, rules } } }, UNSAFE_TEXT_RULES);
}

function addVendorHint(finding: Finding, { files }: Store): Finding {
  const source = files.get(finding.file)?.vendor?.source;
  if (source === undefined || finding.rule === 'schema') return finding;
  const message = `${finding.message} It is inherited: change or ignore it in ${source}, or supersede it here.`;
  return { ...finding, message };
}

/** Moves a finding in a synced direct edit to the edited line, because the entry's file is not written yet. */
function toSourceLocation(finding: Finding, store: Store): Finding {
  const location = findEditLocation(store.sync, finding.file);
  if (!location) return escapeFixForSource(finding, store);
  const readTrimmedLines = (file: string) => splitLines(store.snapshot.read(file) ?? '').map((line) => line.trim());
  const lineIndex = readTrimmedLines(location.file).indexOf(
    readTrimmedLines(finding.file)[finding.line - 1] ?? '',
    location.line - 1,
  );
  return {
    ...finding,
    file: location.file,
    line: Math.max(location.line, lineIndex + 1),
    range: undefined,
    fix: undefined,
  };
}

/** Also drops any fix that contains a secret, such as a value quoted from the code. */
async function maskFindings(findings: Finding[], context: StoreContext): Promise<Finding[]> {
  const mask = await createSecretMask(
    context,
    findings.flatMap(({ fix }) => fix?.text ?? []),
  );
  return mask(findings).map((finding, index) =>
    finding.fix?.text === findings[index]?.fix?.text ? finding : { ...finding, fix: undefined },
  );
}

/**
 * Returns a function that masks the secrets found in the context's files, load errors, direct edits and `moreTexts`.
 */
export async function createSecretMask(context: StoreContext, moreTexts: readonly string[] = []) {
  const { createSecretMask } = await import('../analysis/secrets/mask.js');
  const edits = context.generation().outputs.flatMap(
    (output) =>
      listUnsyncedLines(output)
        .map(({ text }) => text)
        .join('\n') || [],
  );
  const others = [...edits, ...context.store.problems.map(({ message }) => message), ...moreTexts];
  return createSecretMask(others, await context.secrets());
}

const BLOCKING_RULES: RuleId[] = ['schema', 'duplicate-key', 'priority-conflict'];

/** Returns the errors that prevent generating and pruning. */
export const findBlockingErrors = async (context: StoreContext): Promise<Finding[]> =>
  (await runRules(context, BLOCKING_RULES)).filter(isError);
