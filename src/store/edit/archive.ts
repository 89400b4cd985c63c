import { posix } from 'node:path';
import {
  type Entry,
  type EntryFields,
  describeVendoredEntry,
  getEntryHeadings,
  isVendored,
  isActive,
  isRetired,
} from '../../model/entry.js';
import { computeEntryFingerprint } from '../../model/fingerprint.js';
import { groupSuccessorsByKey } from '../../model/route.js';
import { isBelow } from '../../model/snapshot.js';
import { findSupersededEntries } from '../../model/supersession.js';
import { groupBy, createLazyGetter } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { sortNaturally } from '../../util/text.js';
import { addDays, type IsoDateTime } from '../../util/time.js';
import { findEntry, isEntryFile, type Store } from '../load/store.js';
import { getHostKey, restoreCut } from './cuts.js';
import { setFileFields } from './file-editor.js';
import { toEntryFileName } from './placement.js';
import type { StoreEditor } from './store-editor.js';

export interface Retirement {
  entry: Entry;
  fields: Pick<EntryFields, 'status' | 'archived_reason' | 'superseded_by'>;
}

export const isArchived = (entry: Entry, { config }: Store): boolean => isBelow(entry.origin.file, config.archive_dir);

function parseOrigin({ archived_from }: Entry): { file?: string; position?: number } {
  const [, file, position] = /^(.+?)(?:#(\d+))?$/s.exec(archived_from ?? '') ?? [];
  return { file: file && posix.normalize(file), position: position ? Number(position) : undefined };
}

/**
 * Maps each file to the sorted positions of its archived entries. A position counts archived entries too, so the order
 * in which they are restored does not matter.
 */
function indexVacantPositions(store: Store): (file: string) => number[] {
  const byFile = createLazyGetter(() =>
    groupBy(store.entries.filter((entry) => isArchived(entry, store)).map(parseOrigin), ({ file }) => file),
  );
  return (file) => (byFile().get(file) ?? []).flatMap(({ position }) => position ?? []).sort((a, b) => a - b);
}

/** Moves each entry to a file of its own in the archive. */
export function retireEntries(editor: StoreEditor, retirements: readonly Retirement[], today?: IsoDateTime): void {
  const { config } = editor.store;
  const listVacantPositions = indexVacantPositions(editor.store);
  for (const { entry, fields } of retirements) {
    const { file, index } = entry.origin;
    const source = editor.getFileEditor(file);
    const vacant = listVacantPositions(file);
    const position = vacant.reduce((at, taken) => (taken <= at ? at + 1 : at), index + 1);
    const hasOwnFile = source.isOneEntry && vacant.length === 0;
    const relative = posix.relative(config.memories_dir, file);
    const name = hasOwnFile
      ? relative
      : posix.join(posix.dirname(relative), `${toEntryFileName(entry.key)}${posix.extname(file)}`);
    const path = editor.claimPath(`${config.archive_dir}/${name}`);
    const judged = 'never_prune' in fields ? { ...entry, never_prune: undefined } : entry;
    const text = setFileFields(path, source.remove(index), {
      ...(entry.origin.fieldLines.key === undefined && { key: entry.key }),
      // Git merges a later edit of the entry into this copy without a conflict. The fingerprint reveals that.
      ...(!isRetired(entry) && { archived_fingerprint: computeEntryFingerprint(judged) }),
      ...fields,
      archived_at: entry.archived_at ?? today,
      archived_from: hasOwnFile ? file : `${file}#${position}`,
    });
    editor.writeFile(path, text);
  }
}

/** Returns retirements for the superseded entries that would be generated again if only `entries` were retired. */
export function listSupersededRetirements(store: Store, entries: ReadonlySet<Entry>): Retirement[] {
  const hidden = groupBy(findSupersededEntries(store), ([, successor]) => successor);
  const retiring = new Set(entries);
  const retirements: Retirement[] = [];
  // The set grows while it is read, which follows a chain to its end.
  for (const successor of retiring)
    for (const [entry] of hidden.get(successor) ?? []) {
      if (retiring.has(entry)) continue;
      retiring.add(entry);
      const archived_reason = `superseded: replaced by \`${successor.key}\``;
      retirements.push({ entry, fields: { status: 'superseded', superseded_by: successor.key, archived_reason } });
    }
  return retirements;
}

/** Returns the entry that `archive <key>` retires. Throws if it cannot be archived. */
export function findArchivableEntry(store: Store, key: string): Entry {
  const entry = findEntry(store, key);
  if (isArchived(entry, store))
    throw new UserError(`\`${entry.key}\` is already in the archive, at ${entry.origin.file}.`);
  if (entry.never_prune)
    throw new UserError(`\`${entry.key}\` is \`never_prune\`. Remove that flag from ${entry.origin.file} first.`);
  return entry;
}

/** Moves the newest retired entry of `key` to its former position, and sets `keep_until` one hit window ahead. */
export function restoreEntry(
  editor: StoreEditor,
  key: string,
  today: IsoDateTime,
): { entry: Entry; file: string; keepUntil: IsoDateTime } {
  const { store } = editor;
  const obstacle = findRestoreObstacle(store, key);
  if (obstacle) throw new UserError(obstacle);
  const entry = findEntry(store, key);
  const keepUntil = [addDays(today, store.config.hit_window_days), entry.keep_until ?? ''].sort()[1] ?? today;
  const edits = {
    status: undefined,
    archived: undefined,
    archived_at: undefined,
    archived_reason: undefined,
    archived_from: undefined,
    archived_fingerprint: undefined,
    superseded_by: undefined,
    cut_from: undefined,
    cut_after: undefined,
    keep_until: keepUntil,
  };
  const { file, index, fieldLines } = entry.origin;
  const host = restoreCut(editor, entry, keepUntil);
  if (host) return { entry, file: host.origin.file, keepUntil };
  if (!isArchived(entry, store)) {
    editor.setFields(entry, edits);
    return { entry, file, keepUntil };
  }
  const text = setFileFields(file, editor.getFileEditor(file).remove(index), {
    ...(fieldLines.key === undefined && { key: entry.key }),
    ...edits,
    ...findRenamedSection(store, entry),
  });
  return { entry, file: moveFromArchive(editor, entry, text), keepUntil };
}

/** Returns why the newest retired entry of `key` cannot be restored, and what to do. */
export function findRestoreObstacle(store: Store, key: string): string | undefined {
  const found = findEntry(store, key);
  if (isVendored(found)) return describeVendoredEntry(found);
  if (!store.entries.some((entry) => entry.id === found.id && isRetired(entry)))
    return `\`${found.key}\` is not retired.`;
  if (!isRetired(found))
    return `The key \`${found.key}\` is taken by ${found.origin.file}. Give that entry another key, then restore.`;
  const active = store.entries.filter(isActive);
  const host = store.entries.find(({ id }) => id === getHostKey(found));
  if (host && !active.some(({ id }) => id === host.id))
    return `\`${found.key}\` is part of \`${host.key}\`, which is retired. Run \`memprune restore ${host.key} ${found.key}\`.`;
  const getWording = ({ content, scope }: Entry) =>
    `${scope.join()} ${content
      .replace(/^[-*+] /, '')
      .replace(/\s+/g, ' ')
      .trim()}`;
  const duplicate = active.find((entry) => getWording(entry) === getWording(found));
  if (duplicate && !/^duplicate/.test(found.archived_reason ?? ''))
    return `\`${duplicate.key}\` already has the text of \`${found.key}\`. Archive \`${duplicate.key}\` first, to restore \`${found.key}\` in its place.`;
  const [successor] = groupSuccessorsByKey(active).get(found.id) ?? [];
  return (
    successor &&
    `\`${successor.key}\` supersedes \`${found.key}\`. Remove it from \`supersedes\` in ${successor.origin.file}, or archive \`${successor.key}\`, then restore.`
  );
}

/** If the former neighbours of `entry` are now in one other section of the same depth, its section was renamed. */
function findRenamedSection(store: Store, entry: Entry): Pick<EntryFields, 'section'> | undefined {
  const { file, position = 1 } = parseOrigin(entry);
  const active = store.entries.filter(isActive);
  const isInSection = (other: Entry, section: readonly string[]) =>
    section.every((heading, depth) => getEntryHeadings(other)[depth] === heading);
  if (file === undefined || active.some((other) => isInSection(other, entry.section))) return undefined;
  const isEarlier = ({ origin }: Entry) =>
    origin.file === file ? origin.index + 1 < position : sortNaturally([origin.file, file])[0] !== file;
  const [previous, next] = [active.findLast(isEarlier), active.find((other) => !isEarlier(other))];
  // Import gives each section a numbered directory. Elsewhere only two neighbours show that the entry would split a section.
  const isSibling = (other?: Entry) =>
    other !== undefined &&
    /\/\d+-[^/]*$/.test(posix.dirname(file)) &&
    posix.dirname(other.origin.file) === posix.dirname(file);
  const model =
    [previous, next].find(isSibling) ??
    (previous && next?.section.join('\n') === previous.section.join('\n') ? previous : undefined);
  return model?.section.length === entry.section.length && store.config.order === 'path'
    ? { section: [...model.section] }
    : undefined;
}

function moveFromArchive(editor: StoreEditor, entry: Entry, text: string): string {
  const { store } = editor;
  const { config } = store;
  const { file: origin, position } = parseOrigin(entry);
  const isUsable = origin !== undefined && isEntryFile(origin, config) && !isBelow(origin, config.archive_dir);
  const file = isUsable ? origin : `${config.memories_dir}/${posix.relative(config.archive_dir, entry.origin.file)}`;
  const host = store.files.get(file);
  const isFromList = isUsable && position !== undefined;
  if (isFromList && host?.entries.every(({ origin }) => origin.fieldLines.key !== undefined)) {
    const stillArchived = indexVacantPositions(store)(file).filter((vacant) => vacant < position).length;
    editor.getFileEditor(file).insert(Math.max(0, position - 1 - stillArchived), text);
    return file;
  }
  const path = editor.claimPath(file);
  // JSON has no second document, so the entries that may follow need a list to return to.
  editor.writeFile(path, isFromList && /\.json$/i.test(path) ? `[\n${text.trim()}\n]\n` : text);
  return path;
}
