import { normalizeLines } from '../model/markers.js';
import type { FileChange } from '../model/snapshot.js';
import { restoreEntry } from '../store/edit/archive.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import type { Store } from '../store/load/store.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { groupBy } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import type { IsoDateTime } from '../util/time.js';
import type { SyncBase } from './history.js';
import { type FileEdits, mergeBlock, type MergeContext } from './merge-file.js';
import { hasOutdatedBlock, listUnsyncedLines, parseBlockSides } from './read/unsynced-lines.js';
import { createConflict, createEvent, type SyncLog } from './block-edit.js';
import { findConflictMarker } from './validate.js';
import { combineAdditions, combineRewordings } from './write/combine-edits.js';
import { archiveDeletedEntries, planDeletions } from './write/deletions.js';
import { EditApplier, getFileFields } from './write/edit-applier.js';

const createLog = (): SyncLog => ({ events: [], conflicts: [], removed: [] });

/** The three-way merge of `base`, the generated `files` and `store`. Returns the changes to the store's own files. */
export function syncEdits(
  base: SyncBase,
  files: readonly GeneratedFile[],
  store: Store,
  today: IsoDateTime,
): SyncLog & { changes: FileChange[] } {
  const log = createLog();
  const outdated = files.filter(hasOutdatedBlock);
  const fileEdits = outdated.flatMap((file) => mergeFile(file, { store, base, files, log }));
  try {
    return { changes: applyFileEdits(fileEdits, store, today, log), ...log };
  } catch (error) {
    // For example, an entry file with YAML anchors cannot be edited.
    if (!(error instanceof UserError)) throw error;
    const describe = () => `The direct edits of this file cannot be synced. ${error.message}`;
    const conflicts = outdated.map((file) => createConflict(locateUnsyncedLines(file), describe, 'file'));
    return { ...createLog(), changes: [], conflicts };
  }
}

function locateUnsyncedLines(file: GeneratedFile) {
  const lines = listUnsyncedLines(file);
  return { file, line: lines[0]?.line ?? 1, lines: lines.map(({ text }) => text) };
}

function mergeFile(file: GeneratedFile, context: MergeContext): FileEdits[] {
  const { log, base } = context;
  const rejectFile = (location: Parameters<typeof createConflict>[0], reason: string) => {
    log.conflicts.push(createConflict(location, (quoted) => `${quoted} ${reason}`, 'file'));
    return [];
  };
  const sides = parseBlockSides(file);
  const [block] = sides;
  if (block && sides.length === 1) {
    const index = findConflictMarker(block, file);
    if (index < 0) return [mergeBlock(block, file, context)];
    const marker = { file, line: block.lineNumbers[index] ?? 1, lines: block.lines.slice(index, index + 1) };
    return rejectFile(marker, 'is left over from a merge conflict. Finish resolving it.');
  }
  const unresolved = 'is in a merge conflict. Resolve that first.';
  if (listUnsyncedLines(file).length > 0) return rejectFile(locateUnsyncedLines(file), unresolved);

  // Both sides are generated text, which the merged entries replace, unless the merge or revert changed no entry.
  const edits = sides.flatMap((side) => mergeBlock(side, file, { ...context, log: createLog() }).edits);
  const [head] = base.ancestors;
  const isFileOnly = head && head.read(file.path) !== base.current.read(file.path) && base.current.hasSameSources(head);
  const outdated = edits.find(
    ({ kind, lines, fragment }) =>
      kind === 'obsolete' || (kind === 'unchanged' && normalizeLines(lines) !== normalizeLines(fragment?.body ?? [])),
  );
  if (isFileOnly && outdated) return rejectFile(outdated, unresolved);
  log.removed.push(...sides.map(({ lines }) => lines));
  const newer = edits
    .filter(({ kind }) => kind !== 'unchanged')
    .map((edit) => ({ ...edit, formerHeadings: undefined }));
  const distinct = [...groupBy(newer, ({ lines }) => normalizeLines(lines)).values()].map(([edit]) => edit);
  return [{ file, edits: distinct, deletions: [], hasCurrentOrder: false }];
}

function applyFileEdits(fileEdits: readonly FileEdits[], store: Store, today: IsoDateTime, log: SyncLog): FileChange[] {
  const edits = fileEdits.flatMap((each) => each.edits);
  const wordings = combineRewordings(edits, log);
  const duplicates = combineAdditions(edits, ({ file }) => JSON.stringify(getFileFields(file, store)));
  const deletions = fileEdits.flatMap((each) => each.deletions);
  const { archived, protectedClauses } = planDeletions(store, deletions, edits, log);
  const editor = new StoreEditor(store);
  const applier = new EditApplier(editor, { wordings, duplicates, protectedClauses }, log);
  for (const each of fileEdits) applier.applyFile(each);
  archiveDeletedEntries(editor, archived, log);

  const sequence = new EditSequence(store);
  sequence.add(editor.listChanges());
  for (const [key, edit] of new Map(edits.flatMap((each) => (each.entry ? [[each.entry.key, each] as const] : [])))) {
    const restorer = new StoreEditor(sequence.store);
    const { file: entryFile } = restoreEntry(restorer, key, today);
    sequence.add(restorer.listChanges());
    const message = `Restored \`${key}\` to ${entryFile}, since its text is back in ${edit.file.path}.`;
    log.events.push(createEvent('restored', edit, message, { key, entryFile }));
  }
  return sequence.changes;
}
