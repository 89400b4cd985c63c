import { type Entry, isActive, isOnDemand, isRetired, formatPriority, getEntryText } from '../model/entry.js';
import { groupSuccessorsByKey } from '../model/route.js';
import { findLatestRetired } from '../store/load/store.js';
import { groupBy, createLazyGetter, deduplicate } from '../util/collections.js';
import { truncateToLine, splitLines, formatPartialList } from '../util/text.js';
import { CHANGE_KINDS, type ChangeKind, isRemoval } from './model.js';
import { stripLineMarkers } from './text-diff.js';

/** The change to one key. Moving an entry to another file is no change. */
export interface EntryChange {
  kind: ChangeKind;
  /** The entry after the change, or before it if it was deleted. */
  entry: Entry;
  before?: Entry;
  note: string;
  /** For a deleted entry, the file that now has its text as hand-written text. */
  handWrittenIn?: string;
}

interface KeyState {
  live?: Entry;
  retired: Entry[];
  successor?: Entry;
}

function indexKeyStates(entries: readonly Entry[]): Map<string, KeyState> {
  const successors = groupSuccessorsByKey(entries.filter(isActive));
  const byKey = new Map<string, KeyState>();
  for (const [id, named] of groupBy(entries, (entry) => entry.id)) {
    const live = named.find(isActive) ?? named.find((entry) => !isRetired(entry));
    byKey.set(id, { live, retired: named.filter(isRetired), successor: live && successors.get(id)?.[0] });
  }
  return byKey;
}

export function diffEntries(before: readonly Entry[], after: readonly Entry[]): EntryChange[] {
  const [was, is] = [indexKeyStates(before), indexKeyStates(after)];
  const successors = groupSuccessorsByKey(after.filter(isActive));
  const none: KeyState = { retired: [] };
  const changes = deduplicate([...is.keys(), ...was.keys()]).flatMap((id) =>
    diffKeyState(was.get(id) ?? none, is.get(id) ?? none, successors.get(id)?.[0]),
  );
  return reclassifySplits(changes).sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}

/** Returns the text that agents read before and after the change. */
export function getChangedTexts({ kind, entry, before = entry }: EntryChange): [string, string] {
  const formatText = ({ title, content }: Entry) => (title ? `# ${title}\n${content}` : content);
  return [kind === 'added' || kind === 'restored' ? '' : formatText(before), isRemoval(kind) ? '' : formatText(entry)];
}

export const listBareLines = (entry: Entry): string[] =>
  splitLines(getEntryText(entry))
    .map(stripLineMarkers)
    .filter((line) => line !== '');

/** Reports a deleted entry as changed if added entries contain all of its lines: it was split or renamed. */
function reclassifySplits(changes: EntryChange[]): EntryChange[] {
  const getAddedEntriesByLine = createLazyGetter(() => {
    const added = changes.filter(({ kind, entry }) => kind === 'added' && isActive(entry));
    return groupBy(
      added.flatMap(({ entry }) => listBareLines(entry).map((line) => ({ line, key: entry.key }))),
      ({ line }) => line,
    );
  });
  return changes.map((change) => {
    if (change.kind !== 'deleted' || isRetired(change.entry)) return change;
    const keys = listBareLines({ ...change.entry, section: [], title: undefined }).map(
      (line) => getAddedEntriesByLine().get(line)?.[0].key,
    );
    if (keys.includes(undefined)) return change;
    return {
      ...change,
      kind: 'changed',
      note: `its text is now in ${formatPartialList(deduplicate(keys).map((key) => `\`${key ?? ''}\``))}`,
    };
  });
}

function diffKeyState(was: KeyState, is: KeyState, successor: Entry | undefined): EntryChange[] {
  const listUnmatched = (some: Entry[], others: Entry[]) =>
    some.filter(
      (entry) => !others.some((other) => other.content === entry.content && other.archived_at === entry.archived_at),
    );
  const addedToArchive = findLatestRetired(listUnmatched(is.retired, was.retired));
  const removedFromArchive = findLatestRetired(listUnmatched(was.retired, is.retired));
  const [before, now] = [was.live, is.live];

  if (before && !now)
    return [
      addedToArchive
        ? describeRetirement(addedToArchive, before, successor)
        : { kind: 'deleted', entry: before, before, note: 'without archive' },
    ];
  if (now && !before)
    return [
      removedFromArchive
        ? { kind: 'restored', entry: now, before: removedFromArchive, note: formatReason(now) }
        : describeAddition(now),
    ];
  if (before && now && addedToArchive && !removedFromArchive)
    return [describeAddition(now), describeRetirement(addedToArchive, before, successor)];
  const changes = before && now ? diffLiveEntry(before, now, was.successor, is.successor) : [];
  if (addedToArchive && removedFromArchive)
    changes.push({ kind: 'changed', entry: addedToArchive, before: removedFromArchive, note: 'in the archive' });
  else if (addedToArchive) changes.push(describeRetirement(addedToArchive, undefined, successor));
  else if (removedFromArchive)
    changes.push({ kind: 'deleted', entry: removedFromArchive, before: removedFromArchive, note: 'from the archive' });
  return changes;
}

const formatReason = (entry: Entry): string => truncateToLine(entry.why ?? '');

function describeAddition(entry: Entry): EntryChange {
  const readers = [...entry.target_users, ...entry.target_models];
  const notes = [
    entry.disabled && 'Disabled.',
    readers.length > 0 && `Canary for ${readers.join(', ')}.`,
    formatReason(entry),
  ];
  return { kind: 'added', entry, note: notes.filter(Boolean).join(' ') };
}

function describeRetirement(entry: Entry, before: Entry | undefined, successor: Entry | undefined): EntryChange {
  const by = entry.superseded_by ?? successor?.key;
  if (by) return { kind: 'superseded', entry, before, note: `by \`${by}\`, and archived` };
  return {
    kind: entry.status === 'active' ? 'archived' : entry.status,
    entry,
    before,
    note: truncateToLine(entry.archived_reason ?? ''),
  };
}

function diffLiveEntry(before: Entry, entry: Entry, formerSuccessor?: Entry, successor?: Entry): EntryChange[] {
  const isMove = isOnDemand(before) !== isOnDemand(entry);
  const fields = listChangedFields(isMove ? { ...before, load: entry.load } : before, entry, isMove);
  const change = (kind: ChangeKind, note?: string): EntryChange[] => [
    { kind, entry, before, note: [note, ...fields].filter(Boolean).join('; ') },
  ];
  if (entry.disabled && !before.disabled) return change('disabled');
  if (before.disabled && !entry.disabled) return change('restored', 'no longer disabled');
  if (successor && !formerSuccessor) return change('superseded', `by \`${successor.key}\``);
  if (formerSuccessor && !successor) return change('restored', `no longer superseded by \`${formerSuccessor.key}\``);
  if (isMove) return change('moved', isOnDemand(entry) ? 'to a topic file, read on demand' : 'back into every session');
  return fields.length > 0 ? change('changed') : [];
}

// Derived fields and usage records are not reported.
const UNREPORTED = new Set(['id', 'source', 'status', 'disabled', 'last_hit_at']);
const NAMED_ONLY: Partial<Record<string, string>> = { content: 'text', heading_style: 'heading style', why: 'reason' };

function listChangedFields(before: Entry, after: Entry, isMove: boolean): string[] {
  if (before === after) return [];
  return (Object.keys(after) as (keyof Entry)[]).flatMap((field) => {
    // A new text or a move implies a new `updated_at`.
    if (UNREPORTED.has(field) || (field === 'updated_at' && (isMove || getEntryText(before) !== getEntryText(after))))
      return [];
    const [was, is] = [before, after].map((entry) =>
      field === 'priority'
        ? formatPriority(entry.priority)
        : [entry[field] as string | string[] | undefined].flat().join(', ') || 'none',
    );
    return was === is
      ? []
      : (NAMED_ONLY[field] ?? `${field} ${truncateToLine(was ?? '', 60)} → ${truncateToLine(is ?? '', 60)}`);
  });
}
