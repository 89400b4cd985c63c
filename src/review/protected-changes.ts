import { tryRead } from '../instructions/files.js';
import type { OwnerLookup } from '../model/code-owners.js';
import { type Entry, getExpiry, isActive, isCanary, isProtected, isVendored, locateField } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import { groupSuccessorsByKey } from '../model/route.js';
import { findEditLocation } from '../model/sync.js';
import type { Store } from '../store/load/store.js';
import { deduplicate } from '../util/collections.js';
import { formatPartialList } from '../util/text.js';
import { diffEntries, type EntryChange } from './entry-changes.js';

/** The stores that a review compares. `base` and `head` have their direct edits applied; `rawHead` is as committed. */
export interface ReviewedStores {
  base: Store;
  head: Store;
  rawHead: Store;
}

const RULE = 'protected-change';
const UNSYNCED = 'unsynced';

/** Whether committing the result of `memprune build` resolves `finding`. */
export const isResolvedByBuild = ({ rule, subject }: Finding): boolean => rule === RULE && subject === UNSYNCED;

/** A change that `file` does not show. Without `entry`, it is a change to the core file. */
interface HiddenChange {
  file: string;
  entry?: Entry;
  subject: string;
  problem: string;
  location?: { file: string; line: number };
}

/**
 * Reports each change to a protected or owned entry that the entry's own file does not show. GitHub requests a review
 * by changed path, so such a change would bypass its owners. Protection and owners are those of the base.
 */
export function findProtectedChanges(
  changes: readonly EntryChange[],
  stores: ReviewedStores,
  listOwners: OwnerLookup,
): Finding[] {
  const { base } = stores;
  const baseEntries = new Set(base.entries.filter(isActive));
  const hiddenChanges = [
    ...listUnsyncedEdits(changes, stores, listOwners),
    ...listSupersessions(stores),
    ...listSilencedConflicts(stores),
    ...listUnloadedFiles(stores),
  ];
  return hiddenChanges.flatMap(({ file, entry, subject, problem, location = { file, line: 1 } }) => {
    const owners = listOwners(file);
    const isGuarded = entry !== undefined && baseEntries.has(entry) && isProtected(entry, base.config);
    if (!isGuarded && owners.length === 0) return [];
    const name = entry ? `${isGuarded ? 'Protected entry' : 'Entry'} \`${entry.key}\`` : 'The core text';
    const message = `${name}${owners.length > 0 ? `, owned by ${formatPartialList(owners)},` : ''} ${problem}`;
    return { rule: RULE, severity: 'error', ...location, keys: entry ? [entry.key] : [], subject, message };
  });
}

const indexActiveEntries = ({ entries }: Store) => new Map(entries.filter(isActive).map((entry) => [entry.id, entry]));

function listUnsyncedEdits(
  changes: readonly EntryChange[],
  { base, head, rawHead }: ReviewedStores,
  listOwners: OwnerLookup,
): HiddenChange[] {
  if (!head.sync) return [];
  const unsyncedIds = new Set(diffEntries(rawHead.entries, head.entries).map(({ entry }) => entry.id));
  const edited = changes.flatMap(({ entry, before = entry }) => (unsyncedIds.has(entry.id) ? before : []));
  // Reordering entries renames their files, which is a change only if it gives one to other owners.
  const [committed, synced] = [indexActiveEntries(rawHead), indexActiveEntries(head)];
  const transferred = [...indexActiveEntries(base).values()].filter(({ id, origin }) => {
    const file = synced.get(id)?.origin.file ?? origin.file;
    return (
      file !== origin.file &&
      committed.get(id)?.origin.file === origin.file &&
      listOwners(file).join() !== listOwners(origin.file).join()
    );
  });
  const isCoreEdited = head.core !== base.core && head.core !== rawHead.core;
  return [...deduplicate([...edited, ...transferred]), ...(isCoreEdited ? [undefined] : [])].map((entry) => {
    const file = entry?.origin.file ?? head.config.core_file;
    const problem = `was edited in a generated file, and \`${file}\` does not show the edit for review. Run \`memprune build\` and commit the result.`;
    return { file, entry, subject: UNSYNCED, problem, location: findEditLocation(head.sync, file) };
  });
}

/** A canary hides its predecessor in no generated file, so it counts from the change that ends its canary phase. */
function listSupersessions({ base, head }: ReviewedStores): HiddenChange[] {
  const groupSuccessors = ({ entries }: Store) =>
    groupSuccessorsByKey(entries.filter((entry) => isActive(entry) && !isCanary(entry)));
  const [oldSuccessors, oldEntries, newEntries] = [
    groupSuccessors(base),
    indexActiveEntries(base),
    indexActiveEntries(head),
  ];
  return [...groupSuccessors(head)].flatMap(([id, successors]) => {
    const entry = oldEntries.get(id);
    const successor = successors.find((each) => !oldSuccessors.get(id)?.some((known) => known.id === each.id));
    if (!entry || !successor || isVendored(entry) || entry.origin.fileText !== newEntries.get(id)?.origin.fileText)
      return [];
    if (entry.superseded_by === successor.key) return [];
    const { file } = entry.origin;
    const fixHint = getExpiry(successor, head.config)
      ? `Add \`superseded_by: ${successor.key}\` to it`
      : `Run \`memprune archive ${entry.key}\``;
    const problem = `is superseded by \`${successor.key}\`, and \`${file}\` does not show that for review. ${fixHint} and commit the result.`;
    return { file, entry, subject: 'superseded', problem, location: locateField(successor, 'supersedes') };
  });
}

/** A new `memories_dir`, `archive_dir` or `core_file` can take an unchanged file out of the memory. */
function listUnloadedFiles({ base, rawHead }: ReviewedStores): HiddenChange[] {
  const readAtHead = (path: string) => tryRead(() => rawHead.snapshot.read(path));
  const committed = indexActiveEntries(rawHead);
  const entries = [...indexActiveEntries(base).values()].filter(
    ({ id, origin }) => committed.get(id)?.origin.file !== origin.file && readAtHead(origin.file) === origin.fileText,
  );
  const { core_file, memories_dir, archive_dir } = base.config;
  const isStoreMoved = rawHead.config.memories_dir !== memories_dir || rawHead.config.archive_dir !== archive_dir;
  const isCoreUnloaded = base.core && rawHead.config.core_file !== core_file && readAtHead(core_file) !== undefined;
  return [...(isStoreMoved ? entries : []), ...(isCoreUnloaded ? [undefined] : [])].map((entry) => {
    const file = entry?.origin.file ?? core_file;
    const problem = `is no longer loaded, because a path in the config changed, and \`${file}\` does not show that for review. Move or delete that file.`;
    return { file, entry, subject: 'unloaded', problem };
  });
}

/** The text of a conflicting edit stays in the generated file, so the head's config must not make it less than an error. */
function listSilencedConflicts({ base, head }: ReviewedStores): HiddenChange[] {
  if ((head.config.rules['hand-edit'] ?? 'error') === 'error') return [];
  return (head.sync?.conflicts ?? []).flatMap(({ keys, subject, file, line, message }) => {
    const entry = base.entries.find((each) => isActive(each) && keys.includes(each.key));
    if (!entry || base.sync?.conflicts.some((known) => known.subject === subject)) return [];
    const problem = `has an edit that its file does not show. ${message}`;
    return { file: entry.origin.file, entry, subject: 'conflict', problem, location: { file, line } };
  });
}
