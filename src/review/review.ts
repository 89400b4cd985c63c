import { RULE_IDS, listRulesByDependency } from '../lint/catalog.js';
import { runRules, createSecretMask } from '../lint/check.js';
import { applyFixes } from '../lint/fixes.js';
import { getFootprint } from '../lint/footprint.js';
import { createMemoryContext } from '../lint/memory.js';
import type { StoreContext } from '../lint/rule.js';
import type { OwnerLookup } from '../model/code-owners.js';
import { CONFIG_FILES } from '../model/config.js';
import { type Entry, isOnDemand, normalizeEntryKey, formatPriority } from '../model/entry.js';
import { type Finding, compareFindings, isError } from '../model/finding.js';
import { listTaskTypes, filterApplicableTasks } from '../model/route.js';
import { isStoreEvent } from '../model/sync.js';
import type { Store } from '../store/load/store.js';
import { syncStore } from '../sync/sync-store.js';
import { deduplicate } from '../util/collections.js';
import { listAlerts, listDeletedOutputAlerts } from './alerts.js';
import { type EntryChange, diffEntries, getChangedTexts } from './entry-changes.js';
import { computeSessionImpacts, computeTaskImpacts } from './impact.js';
import { findHandWrittenCopies } from './imported.js';
import { listIntroducedFindings } from './introduced.js';
import { type ChangeKind, type ChangeRow, NO_CHANGES, type Review } from './model.js';
import { diffPlainFiles } from './plain-changes.js';
import { findProtectedChanges } from './protected-changes.js';
import { compareProtection } from './protection.js';
import { findOutdatedRetirements } from './retirements.js';
import { diffLines } from './text-diff.js';

export interface ReviewOptions {
  now: number;
  /** The CODEOWNERS of the base. */
  listOwners?: OwnerLookup;
  /** The caller knows that no entry, setting or generated file differs. */
  isStoreUntouched?: boolean;
  /** Run only these rules. */
  rules?: readonly string[];
}

export async function reviewChange(rawBase: Store, rawHead: Store, options: ReviewOptions): Promise<Review> {
  const { now, isStoreUntouched = false, listOwners = () => [] } = options;
  // Direct edits that were merged but not yet synced belong to the base.
  const base = isStoreUntouched ? rawBase : await syncStore(rawBase, now);
  const head = isStoreUntouched ? rawHead : await syncStore(rawHead, now, [rawHead.snapshot, base.snapshot]);
  const before = createMemoryContext(base, now);
  const alone = createMemoryContext(head, now);
  const after = { ...alone, change: { base: before, touched: listTouchedFiles(before, alone) } };

  const changes = diffLoadedEntries(base, head);
  const plain = diffPlainFiles(before, after);
  const isWhole = base.problems.length + head.problems.length === 0;
  const listEntries = (kind: ChangeKind) => changes.flatMap((change) => (change.kind === kind ? change.entry : []));
  const imported = findHandWrittenCopies(
    listEntries('added').filter((entry) => !isOnDemand(entry)),
    before,
    after,
  );
  const ejected = findHandWrittenCopies(listEntries('deleted'), after, before);
  for (const change of changes) change.handWrittenIn = ejected.get(change.entry);
  const protection = compareProtection(base, head);
  const { alerts, tasks } = await computeStoreEffects(changes, imported, base, head, now);
  alerts.push(...(isStoreUntouched ? [] : listDeletedOutputAlerts(base, after)));
  const sameText = after.change.touched.size + plain.length === 0;
  const isSameConfig = JSON.stringify(base.config) === JSON.stringify(head.config);
  const isSame = sameText && changes.length === 0 && !head.sync && isSameConfig;
  const rules = options.rules ?? selectRules(isStoreUntouched, isStoreUntouched ? sameText : isSame);
  const found = [...findOutdatedRetirements(changes), ...(await runRules(after, rules))];
  const introduced = [
    ...findProtectedChanges(changes, { base, head, rawHead }, listOwners),
    ...(await listIntroducedFindings(found, before, after)),
  ];

  const isRepaired = base.problems.length > head.problems.length;
  const plainPaths = new Set(after.plainFiles.map(({ path }) => path));
  const isInStore = ({ file, rule }: Finding) =>
    rule === 'schema' || head.files.has(file) || file === head.config.core_file;
  const affectsStore =
    changes.length + alerts.length + tasks.length > 0 ||
    isRepaired ||
    introduced.some(({ file }) => !plainPaths.has(file));
  if (!affectsStore && plain.length + introduced.length === 0) return NO_CHANGES;
  const oldErrors = affectsStore ? found.filter((finding) => isError(finding) && isInStore(finding)) : [];
  const findings = deduplicate([...oldErrors, ...introduced]).sort(compareFindings);

  const known = listTaskTypes(base, head);
  const mask = await createSecretMask(after, listReplacedTexts(before, after));
  const mayDiffer = isWhole && (!isStoreUntouched || !sameText);
  return mask({
    changes: changes.map((each) => ({
      ...toChangeRow(each, head, known, imported.get(each.entry)),
      isProtected: protection.isGuarded(each.before),
    })),
    plainChanges: plain,
    alerts,
    coreDiff: diffLines(base.core ?? '', head.core ?? ''),
    tasks,
    files: mayDiffer ? computeSessionImpacts(getFootprint(before), getFootprint(after), head.config) : [],
    findings,
    corrections: applyFixes(head.snapshot, findings).corrections,
    affectsMemory: true,
  });
}

/** Unchanged text can become stale only through a change to the repository. */
function selectRules(isStoreUntouched: boolean, isSameText: boolean): readonly string[] {
  if (isStoreUntouched)
    return isSameText ? listRulesByDependency('repository') : listRulesByDependency('text', 'repository');
  return isSameText ? listRulesByDependency('store', 'repository') : RULE_IDS;
}

/** The files of `some` whose text `others` does not have. */
function listDifferingFiles(some: StoreContext, others: StoreContext) {
  const texts = new Map(others.files.map(({ file, text }) => [file, text]));
  return some.files.filter(({ file, text }) => texts.get(file) !== text);
}

const listTouchedFiles = (base: StoreContext, head: StoreContext) =>
  new Set(listDifferingFiles(head, base).map(({ file }) => file));

/** A secret that the change removes still shows in its diff. */
const listReplacedTexts = (base: StoreContext, head: StoreContext): string[] =>
  listDifferingFiles(base, head).map(({ text }) => text);

async function computeStoreEffects(
  changes: readonly EntryChange[],
  imported: ReadonlyMap<Entry, string>,
  base: Store,
  head: Store,
  now: number,
) {
  const hasConfig = [base, head].every(({ problems }) => !problems.some(({ file }) => CONFIG_FILES.includes(file)));
  const putBack = (head.sync?.events ?? []).flatMap((event) =>
    isStoreEvent(event) || base.sync?.events.some(({ message }) => message === event.message) ? [] : event.message,
  );
  const alerts = [...(hasConfig ? listAlerts(changes, base, head) : []), ...putBack];
  if (base.problems.length + head.problems.length > 0) return { alerts, tasks: [] };
  // A config that lists `models` indicates that the team uses `inject`.
  if (Object.keys(head.config.models).length > 0)
    alerts.push(...(await import('../inject/budget-alerts.js')).listBudgetAlerts(base, head, now));
  const changed = changes.flatMap(({ entry, before }) => (before ? [entry, before] : [entry]));
  return {
    alerts,
    tasks: computeTaskImpacts({ ...base, entries: [...base.entries, ...imported.keys()] }, head, changed),
  };
}

/** An entry that failed to load was neither deleted nor added. */
function diffLoadedEntries(base: Store, head: Store): EntryChange[] {
  const createLoadFailureTest = ({ problems }: Store) => {
    const names = new Set(problems.flatMap(({ file, keys }) => [file, ...keys.map(normalizeEntryKey)]));
    const hasNoConfig = CONFIG_FILES.some((file) => names.has(file));
    return ({ origin, id }: Entry) => hasNoConfig || names.has(origin.file) || names.has(id);
  };
  const [failedBefore, failsNow] = [createLoadFailureTest(base), createLoadFailureTest(head)];
  return diffEntries(base.entries, head.entries).flatMap((change): EntryChange[] => {
    if (change.kind === 'deleted' && failsNow(change.entry)) return [];
    const wasInBrokenFile =
      change.kind === 'added' && base.files.has(change.entry.origin.file) && failedBefore(change.entry);
    return [wasInBrokenFile ? { ...change, kind: 'changed', note: 'repaired: its file did not load before' } : change];
  });
}

function toChangeRow(
  change: EntryChange,
  { config }: Store,
  known: (string | undefined)[],
  importedFrom?: string,
): Omit<ChangeRow, 'isProtected'> {
  const { kind, entry, before, handWrittenIn } = change;
  const note = handWrittenIn === undefined ? change.note : `Its text is now hand-written in \`${handWrittenIn}\`.`;
  const reached = deduplicate([entry, before ?? entry].flatMap((each) => filterApplicableTasks(each, config, known)));
  return {
    kind,
    key: entry.key,
    file: entry.origin.file,
    priority: formatPriority(entry.priority),
    taskTypes:
      reached.length === known.length
        ? ['all']
        : known.filter((task) => reached.includes(task)).map((task) => task ?? 'others'),
    note: importedFrom === undefined ? note : `Same text as before in \`${importedFrom}\`. ${note}`.trim(),
    diff: (importedFrom ?? handWrittenIn) === undefined ? diffLines(...getChangedTexts(change)) : [],
    importedFrom,
  };
}
