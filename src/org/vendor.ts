import { createStoreContext, findUnsafeText, runRules } from '../lint/check.js';
import { type RebuildResult, rebuildStore } from '../lint/rebuild.js';
import { type Entry, type EntryFields, isRetired, isVendored, normalizeEntryKey } from '../model/entry.js';
import { formatLocation } from '../model/finding.js';
import { parseSharedSource } from '../model/shared-source.js';
import { type FileChange, overlayChanges } from '../model/snapshot.js';
import type { Review } from '../review/model.js';
import { reviewChange } from '../review/review.js';
import { toYaml } from '../store/edit/field-splices.js';
import { readEntryFields } from '../store/load/entry-file.js';
import { loadStore, type Store } from '../store/load/store.js';
import { computeVendorChecksum } from '../store/load/vendor-file.js';
import { memoize } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { formatPartialList, splitLines } from '../util/text.js';

/** The store of one `extends` item, at the commit that its ref resolved to. */
export interface SharedStore {
  source: string;
  commit: string;
  committedAt: string;
  store: Store;
}

/** Throws unless the store of `source` loads without errors and has an entry. */
export async function assertValidSource({ source, store }: SharedStore, now: number): Promise<void> {
  // The findings, unlike `store.problems`, have credentials masked.
  const errors = store.problems.length > 0 ? await runRules(createStoreContext(store, now), ['schema']) : [];
  const reasons = errors.map((error) => `${formatLocation(error)}: ${error.message}`);
  if (reasons.length > 0) throw new UserError(`The store of ${source} is invalid. ${formatPartialList(reasons)}`);
  if (store.entries.length === 0)
    throw new UserError(
      `${source} has no entries in ${store.config.memories_dir}/. Check the name and the ref, or run \`memprune import\` there.`,
    );
}

/** Returns the changes that make the vendored files of `store` match `sharedStores`. */
export function planVendorChanges(store: Store, sharedStores: readonly SharedStore[]): FileChange[] {
  const ownEntries = [store, ...sharedStores.map((shared) => shared.store)].flatMap(({ entries }) =>
    entries.filter((entry) => !isVendored(entry) && !isRetired(entry)),
  );
  const providedIds = new Set(ownEntries.map(({ id }) => id));
  const texts = new Map<string, string | null>();
  for (const [path, { vendor }] of store.files) if (vendor) texts.set(path, null);
  for (const shared of sharedStores) {
    const path = `${store.config.memories_dir}/vendor/${parseSharedSource(shared.source).fileName}`;
    const current = store.files.get(path);
    if (current && !current.vendor)
      throw new UserError(`${shared.source} is vendored in ${path}, which holds local entries. Rename that file.`);
    const entries = selectEntries(shared.store, current?.entries ?? [], providedIds);
    for (const entry of entries) if (!isRetired(entry)) providedIds.add(entry.id);
    const { origin, text } = renderVendorFile(shared, entries);
    const isCurrent = current?.vendor?.checksum === origin.checksum && current.vendor.commit === origin.commit;
    if (isCurrent) texts.delete(path);
    else texts.set(path, text);
  }
  // The review of the update reports each entry that it changes or deletes.
  const listOldLines = (path: string) => store.files.get(path)?.entries.flatMap(({ content }) => splitLines(content));
  return [...texts].map(([path, text]) => ({ path, text, removed: listOldLines(path) }));
}

/**
 * Omits an entry that the source itself inherits if `providedIds` has its key, so diamonds and cycles add no duplicate.
 * Keeps a retired entry only if it was vendored before or is superseded, so a review can say why it left.
 */
function selectEntries({ entries }: Store, previous: readonly Entry[], providedIds: ReadonlySet<string>): Entry[] {
  const supersededIds = entries.flatMap((entry) => (isRetired(entry) ? [] : entry.supersedes.map(normalizeEntryKey)));
  const referencedIds = new Set([...previous.map(({ id }) => id), ...supersededIds]);
  return entries.filter(
    (entry) => !(isVendored(entry) && providedIds.has(entry.id)) && (!isRetired(entry) || referencedIds.has(entry.id)),
  );
}

function renderVendorFile({ source, commit, committedAt, store }: SharedStore, entries: readonly Entry[]) {
  const readFile = memoize((path: string) => readEntryFields(store.files.get(path)?.text ?? ''));
  const memories = entries.map((entry): Partial<EntryFields> => {
    // Usage and declined proposals concern the source alone, and would cause updates that change no rule.
    const localFields = { id: undefined, last_hit_at: undefined, declined: undefined };
    const fields = readFile(entry.origin.file)[entry.origin.index];
    return { key: entry.key, ...fields, ...localFields, status: isRetired(entry) ? entry.status : undefined };
  });
  const { never_prune_priority } = store.config;
  const checksum = computeVendorChecksum({ source, never_prune_priority }, memories);
  const origin = { source, commit, committed_at: committedAt, never_prune_priority, checksum };
  const comment = '# Written by `memprune update`. Do not edit: change these entries in their source.';
  return { origin, text: `${comment}\n${toYaml({ vendored: origin, memories })}` };
}

/** Applies `changes` to the vendored files and regenerates. A credential or hidden text in one of them is an error. */
export async function rebuildVendored(store: Store, changes: FileChange[], now: number): Promise<RebuildResult> {
  const result = await rebuildStore(store, changes, now);
  const findings = result.errors.length > 0 ? [] : await findUnsafeText(result.context);
  const errors = findings.filter((finding) => changes.some(({ path }) => path === finding.file));
  return errors.length > 0 ? { context: result.context, errors, changes: [] } : result;
}

/** Reviews `changes`, which include the regenerated files, as a pull request with them would be reviewed. */
export const reviewUpdate = (store: Store, changes: readonly FileChange[], now: number): Promise<Review> =>
  reviewChange(store, loadStore(overlayChanges(store.snapshot, changes), store), { now });
