import { isRetired } from '../../model/entry.js';
import {
  findArchivableEntry,
  listSupersededRetirements,
  retireEntries,
  type Retirement,
} from '../../store/edit/archive.js';
import { StoreEditor } from '../../store/edit/store-editor.js';
import { toIsoDate } from '../../util/time.js';
import { applyEdits, loadEditableStore } from '../editing.js';
import { type ExitCode, EXIT, printLines } from '../output.js';
import { openProject } from '../project.js';

export default async function archiveEntries({ reason }: { reason?: string }, keys: string[]): Promise<ExitCode> {
  const project = openProject();
  const store = await loadEditableStore(project);
  const editor = new StoreEditor(store);
  const entries = new Set(keys.map((key) => findArchivableEntry(store, key)));
  const named = [...entries].map((entry): Retirement => {
    const archived_reason = (reason?.trim() ? reason : entry.archived_reason) ?? 'archived by hand';
    return { entry, fields: { archived_reason, ...(!isRetired(entry) && { status: 'archived' }) } };
  });
  const replaced = listSupersededRetirements(store, entries);
  retireEntries(editor, [...named, ...replaced], toIsoDate(project.now));
  await applyEdits(project, store, editor.listChanges());
  printLines([
    ...named.map(({ entry: { key } }) => `Archived \`${key}\`. \`memprune restore ${key}\` brings it back.`),
    ...replaced.map(
      ({ entry, fields }) => `Archived \`${entry.key}\` too, which \`${fields.superseded_by ?? ''}\` had replaced.`,
    ),
  ]);
  return EXIT.clean;
}
