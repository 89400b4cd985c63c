import { type Entry, getEntryHeadings, isProtected } from '../../model/entry.js';
import type { Store } from '../../store/load/store.js';
import { splitLines, truncateToLine } from '../../util/text.js';
import { diffEntries, type EntryChange, getChangedTexts } from '../entry-changes.js';
import { isRemoval } from '../model.js';
import { stripLineMarkers } from '../text-diff.js';
import type { RuleChange } from './events.js';
import { diffHandWrittenFiles } from './sections.js';

/** What agents read at one commit. */
export interface MemoryState {
  store: Store;
  /** The text outside the managed block, by path. */
  handWritten: Map<string, string>;
}

/** Text that only moves between a hand-written file and the store, as in an import, is one event, on its entry. */
export function diffMemoryStates(before: MemoryState, after: MemoryState): RuleChange[] {
  const entryChanges = diffEntries(before.store.entries, after.store.entries)
    .filter((change) => !isOnlyDateChange(change))
    .map((change) => toRuleChange(change, before, after));
  const sectionChanges = diffHandWrittenFiles(before.handWritten, after.handWritten);
  const [wasInStore, isInStore] = [createTextLookup(entryChanges, 'before'), createTextLookup(entryChanges, 'after')];
  const [findOldSection, isInFile] = [
    createTextLookup(sectionChanges, 'before'),
    createTextLookup(sectionChanges, 'after'),
  ];
  return [
    ...entryChanges.map((event) => {
      const formerKey = event.change === 'added' ? findOldSection(event.after)?.key : undefined;
      if (formerKey !== undefined)
        return { ...event, formerKey, before: event.after, note: `imported from \`${formerKey}\`` };
      return event.change === 'deleted' && isInFile(event.before)
        ? { ...event, after: event.before, note: 'its text is now hand-written' }
        : event;
    }),
    ...sectionChanges.filter(
      ({ change, before, after }) =>
        !(change === 'deleted' && isInStore(before)) && !(change === 'added' && wasInStore(after)),
    ),
  ];
}

/** The lookup returns the change that has the first line of a text on its `side`, provided that `changes` have every line. */
function createTextLookup(
  changes: readonly RuleChange[],
  side: 'before' | 'after',
): (text: string) => RuleChange | undefined {
  const listTextLines = (text: string) =>
    splitLines(text)
      .filter((line) => !/^#+ /.test(line))
      .map(stripLineMarkers)
      .filter(Boolean);
  const changeByLine = new Map(
    changes.flatMap((change) => listTextLines(change[side]).map((line) => [line, change] as const)),
  );
  return (text) => {
    const holders = listTextLines(text).map((line) => changeByLine.get(line));
    return holders.includes(undefined) ? undefined : holders[0];
  };
}

/** A changed date is bookkeeping, unless it moves the end of a temporary entry. */
function isOnlyDateChange({ kind, entry, before }: EntryChange): boolean {
  const serialize = (each: Entry) =>
    JSON.stringify({
      ...each,
      origin: undefined,
      updated_at: undefined,
      archived_at: undefined,
      archived_from: undefined,
      created_at: each.temporary && each.created_at,
    });
  return kind === 'changed' && before !== undefined && before !== entry && serialize(before) === serialize(entry);
}

function toRuleChange(change: EntryChange, oldState: MemoryState, newState: MemoryState): RuleChange {
  const { kind, entry, before, note } = change;
  const [oldText, newText] = getChangedTexts(change);
  const why = isRemoval(kind) ? entry.archived_reason : entry.why === before?.why ? undefined : entry.why;
  return {
    change: kind,
    key: entry.key,
    file: entry.origin.file,
    heading: getEntryHeadings(entry).at(-1),
    isProtected:
      isProtected(entry, newState.store.config) || (before !== undefined && isProtected(before, oldState.store.config)),
    note: why !== undefined && note === truncateToLine(why) ? '' : note,
    why,
    before: oldText,
    after: newText,
  };
}
