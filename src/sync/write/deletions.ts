import { describeVendoredEntry, type Entry, getExpiry, isVendored } from '../../model/entry.js';
import { listSupersededRetirements, retireEntries, type Retirement } from '../../store/edit/archive.js';
import type { StoreEditor } from '../../store/edit/store-editor.js';
import type { Store } from '../../store/load/store.js';
import { addToGroup, createLazyGetter } from '../../util/collections.js';
import { createSuccessorLookup } from '../protection.js';
import { createConflict, createEvent, type FragmentDeletion, type SyncLog, type BlockEdit } from '../block-edit.js';

interface DeletionPlan {
  archived: Map<Entry, FragmentDeletion>;
  /** The clauses that reword a deleted red line, and so take over its protection. */
  protectedClauses: Map<BlockEdit, string[]>;
}

/** Decides which of `deletions` archive their entry. One that is among `edits` of another file is put back. */
export function planDeletions(
  store: Store,
  deletions: readonly FragmentDeletion[],
  edits: readonly BlockEdit[],
  log: SyncLog,
): DeletionPlan {
  const { config } = store;
  const plan: DeletionPlan = { archived: new Map(), protectedClauses: new Map() };
  const changed = edits.filter(
    ({ kind, isPasted, formerHeadings }) => isPasted ?? formerHeadings ?? kind !== 'unchanged',
  );
  const editsByEntry = new Map(changed.map((edit) => [edit.fragment?.entry, edit]));
  const canBeProtected = ({ kind, fragment }: BlockEdit) =>
    kind === 'added' || (kind === 'edited' && fragment?.entry !== undefined && !getExpiry(fragment.entry, config));
  const getSuccessorLookup = createLazyGetter(() => createSuccessorLookup(edits.filter(canBeProtected)));
  for (const deletion of deletions) {
    const { file, fragment } = deletion;
    const reject = (describe: (quoted: string) => string, entry?: Entry) =>
      log.conflicts.push(
        createConflict({ ...deletion, lines: fragment.body, fragment: { ...fragment, entry } }, describe),
      );
    if (!fragment.entry && !fragment.topic)
      reject(() => `The core text was deleted. Put it back, or delete it in ${config.core_file}.`);
    // A pointer that was deleted with its topic file stands for its entries.
    for (const entry of fragment.entry ? [fragment.entry] : (fragment.topic?.entries ?? [])) {
      const [{ key, origin }, edit] = [entry, editsByEntry.get(entry)];
      const successors = entry.never_prune && !edit ? getSuccessorLookup()(entry) : [];
      if (edit?.isPasted) continue;
      if (edit)
        log.events.push(
          createEvent('reverted', deletion, `Put back \`${key}\` in ${file.path}, since another file edits it.`),
        );
      else if (isVendored(entry)) reject(() => describeVendoredEntry(entry), entry);
      else if (entry.never_prune && successors.length === 0)
        reject(
          (quoted) =>
            `The red line \`${key}\` was deleted from the managed block: ${quoted}. Put it back or, if it should go, remove \`never_prune\` from ${origin.file} too.`,
          entry,
        );
      else plan.archived.set(entry, deletion);
      for (const successor of successors) addToGroup(plan.protectedClauses, successor.edit, successor.clause);
    }
  }
  return plan;
}

export function archiveDeletedEntries(
  editor: StoreEditor,
  archived: ReadonlyMap<Entry, FragmentDeletion>,
  log: SyncLog,
): void {
  const retirements = [...archived].map(([entry, deletion]): Retirement => {
    const { path } = deletion.file;
    const message = `Archived \`${entry.key}\`, which was deleted from ${path}. \`memprune restore\` brings it back.`;
    log.events.push(createEvent('archived', deletion, message, { key: entry.key }));
    const unprotected = entry.never_prune && { never_prune: undefined };
    return { entry, fields: { status: 'archived', archived_reason: `deleted from ${path}`, ...unprotected } };
  });
  // An entry that a deleted one superseded must not come back in its stead.
  const superseded = listSupersededRetirements(editor.store, new Set(archived.keys()));
  retireEntries(editor, [...retirements, ...superseded.filter(({ entry }) => !isVendored(entry))]);
}
