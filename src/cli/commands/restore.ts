import { getEntryHeadings, getExpiry, isOnDemand, isRetired, normalizeEntryKey } from '../../model/entry.js';
import type { FileChange } from '../../model/snapshot.js';
import { findTopicPath, planEntryRestore, planTopicRestore } from '../../prune/moves/restore.js';
import { restoreEntry } from '../../store/edit/archive.js';
import { EditSequence } from '../../store/edit/edit-sequence.js';
import { StoreEditor } from '../../store/edit/store-editor.js';
import { findEntry, type Store } from '../../store/load/store.js';
import { deduplicate } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { formatDateTime, getEndTime, toIsoDate } from '../../util/time.js';
import { applyEdits, loadEditableStore } from '../editing.js';
import { EXIT, type ExitCode, printLines } from '../output.js';
import { openProject, toProjectPath } from '../project.js';

interface Restoration {
  changes: readonly FileChange[];
  message: string;
}

export default async function runRestore(_options: unknown, names: string[]): Promise<ExitCode> {
  const project = openProject();
  const store = await loadEditableStore(project);
  const edits = new EditSequence(store);
  const listEntries = (name: string) => store.entries.filter(({ id }) => id === normalizeEntryKey(name));
  // Archived lines return into their entry, so that entry is restored first.
  const isCut = (name: string) => Number(listEntries(name).some(({ cut_from }) => cut_from !== undefined));
  const messages = deduplicate(names)
    .sort((a, b) => isCut(a) - isCut(b))
    .map((name) => {
      // A topic is often named after its first entry, whose key then stands for the topic.
      const isKey = listEntries(name).some((entry) => isRetired(entry) || (isOnDemand(entry) && entry.topic !== name));
      const topicPath = isKey
        ? undefined
        : (findTopicPath(edits.store, name) ??
          (name.endsWith('.md') ? findTopicPath(edits.store, toProjectPath(project, name)) : undefined));
      const { changes, message } = topicPath
        ? restoreTopic(edits.store, topicPath)
        : restoreKey(edits.store, name, project.now);
      edits.add(changes);
      return message;
    });
  await applyEdits(project, store, edits.changes);
  printLines(messages);
  return EXIT.clean;
}

function restoreTopic(store: Store, path: string): Restoration {
  const changes = planTopicRestore(store, path);
  if (changes.length === 0)
    throw new UserError(
      `No instruction file links to ${path} below a heading. Add that link where the text should go, then restore.`,
    );
  const pin = changes.some((change) => change.path === path)
    ? 'If its move was committed, no prune proposes it again.'
    : 'Its entries are pinned with `load: always`.';
  return { changes, message: `Moved the text of ${path} back. ${pin}` };
}

function restoreKey(store: Store, key: string, now: number): Restoration {
  const found = findEntry(store, key);
  if (isOnDemand(found) && !isRetired(found)) {
    // A section that a prune moved returns whole.
    const sectionId = getEntryHeadings(found).join('\n');
    const entries = store.entries.filter(
      (entry) =>
        entry === found ||
        (found.topic !== undefined &&
          sectionId !== '' &&
          entry.topic === found.topic &&
          !isRetired(entry) &&
          getEntryHeadings(entry).join('\n') === sectionId),
    );
    return {
      changes: planEntryRestore(store, entries),
      message: `Moved \`${found.key}\` back from its topic file, and pinned it with \`load: always\`.`,
    };
  }
  const editor = new StoreEditor(store);
  const { entry, file, keepUntil } = restoreEntry(editor, key, toIsoDate(now));
  const end = getExpiry(entry, store.config);
  const ended =
    end && getEndTime(end) <= now
      ? ` It still says that it ended on ${formatDateTime(end)}: move or remove that end.`
      : '';
  return {
    changes: editor.listChanges(),
    message: `Restored \`${entry.key}\` to ${file}. Nothing prunes it before ${keepUntil}.${ended}`,
  };
}
