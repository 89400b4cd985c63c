import { LIST_ITEM, partitionUnits, type TextUnit } from '../../markdown/units.js';
import { type Entry, getEntryHeadings } from '../../model/entry.js';
import { splitIntoRuleUnits } from '../../model/red-lines.js';
import { groupBy } from '../../util/collections.js';
import type { EntryDraft } from './drafts.js';

/** Copies of a line may differ in spacing, case and list marker. */
const normalizeLine = (line: string): string => line.trim().replace(LIST_ITEM, '').replace(/\s+/g, ' ').toLowerCase();

const listTextLines = (lines: readonly string[]): string[] =>
  lines.map(normalizeLine).filter((line) => /\p{L}/u.test(line));

/**
 * Removes from `drafts` the text that `entries` contain. If they contain most lines, the file is a copy, and only the
 * paragraphs and items that differ remain. Otherwise sections stay whole, because a line may mean something else under
 * another heading.
 */
export function subtractExistingText(drafts: readonly EntryDraft[], entries: readonly Entry[]): EntryDraft[] {
  const getIdentity = ({ section, title = '', content }: EntryDraft | Entry) => [section, title, content].join('\n');
  const same = new Set(entries.map(getIdentity));
  const known = new Set(entries.flatMap(({ content }) => listTextLines(content.split('\n'))));
  const draftLines = drafts.flatMap(({ content }) => listTextLines(content.split('\n')));
  const isCopy = draftLines.filter((line) => known.has(line)).length * 2 > draftLines.length;
  const underHeading = groupBy(entries, (entry) => getEntryHeadings(entry).at(-1));
  return drafts.flatMap((draft) => {
    if (same.has(getIdentity(draft))) return [];
    if (!isCopy) return draft;
    const lines = draft.content.split('\n');
    const sameHeadingEntries = underHeading.get(draft.title ?? draft.section.at(-1));
    const existingLines = sameHeadingEntries
      ? new Set(sameHeadingEntries.flatMap(({ content }) => listTextLines(content.split('\n'))))
      : known;
    const isNew = ({ from, to }: TextUnit) =>
      listTextLines(lines.slice(from, to)).some((line) => !existingLines.has(line));
    const runs = partitionUnits(lines, splitIntoRuleUnits(lines), isNew).filter(({ passes }) => passes);
    if (runs.length === 0) return [];
    const content = runs.map((run) => run.content).join('\n\n');
    return sameHeadingEntries && draft.title
      ? {
          section: [...getEntryHeadings(sameHeadingEntries[0])],
          headingStyle: sameHeadingEntries[0].heading_style,
          bullet: false,
          content,
        }
      : { ...draft, content };
  });
}
