import { LIST_ITEM } from '../../markdown/units.js';
import { type Entry, getEntryHeadings, normalizeEntryKey, isActive } from '../../model/entry.js';
import { isBlank } from '../../util/text.js';
import type { IsoDateTime } from '../../util/time.js';
import { toEntryFileName } from './placement.js';
import type { StoreEditor } from './store-editor.js';

// A cut is some lines of an entry that are archived alone, with their former position.

/** A half-open range of 0-based line indexes. */
export interface Cut {
  from: number;
  to: number;
}

/** Returns `lines` without `cuts`. Of two blank lines around a cut, one is removed too. */
export function removeCuts<T extends string>(lines: readonly T[], cuts: readonly Cut[]): T[] {
  const isCut = lines.map(() => false);
  for (const { from, to } of cuts) isCut.fill(true, from, to);
  let last = '';
  return lines.filter((line, index) => {
    const isRemoved = isCut[index] === true || (isCut[index - 1] === true && isBlank(line) && isBlank(last));
    if (!isRemoved) last = line;
    return !isRemoved;
  });
}

/** Archives the lines of a cut. The caller removes them from `entry`. */
export function archiveCut(
  editor: StoreEditor,
  entry: Entry,
  { from, to }: Cut,
  fields: { key: string; archived_reason: string; archived_at: IsoDateTime },
): void {
  const lines = entry.content.split('\n');
  editor.createEntry(`${editor.store.config.archive_dir}/${toEntryFileName(fields.key)}.yaml`, {
    ...fields,
    section: getEntryHeadings(entry).length > 0 ? [...getEntryHeadings(entry)] : undefined,
    bullet: false,
    status: 'archived',
    cut_from: `${entry.key}#${from + 1}`,
    cut_after: lines.slice(0, from).findLast((line) => !isBlank(line)),
    content: lines.slice(from, to).join('\n'),
  });
}

export const getHostKey = ({ cut_from = '' }: Entry): string => normalizeEntryKey(cut_from.replace(/#\d+$/, ''));

/** Inserts `cut` into its entry and returns that entry. Returns undefined if it is no cut, or the entry is deleted. */
export function restoreCut(editor: StoreEditor, cut: Entry, keep_until: IsoDateTime): Entry | undefined {
  const { entries } = editor.store;
  const host = entries.find((entry) => isActive(entry) && entry.id === getHostKey(cut));
  if (!host) return undefined;
  const lines = host.content.split('\n');
  const siblings = entries.filter((entry) => entry !== cut && getHostKey(entry) === host.id);
  let at = findCutIndex(cut, lines, siblings);
  // Lines that were added below the preceding item, with a deeper indentation, belong to that item.
  while (at > 0 && (lines[at] ?? '').search(/\S/) > cut.content.search(/\S/)) at++;
  const [pasted, next] = [cut.content.split('\n'), lines[at + 1] ?? ''];
  // A blank line precedes a section, and an item of a loose list.
  const needsBlankLine = cut.content.startsWith('#') || (lines[at] === '' && LIST_ITEM.test(next));
  const gap = needsBlankLine ? [''] : [];
  const content = lines.toSpliced(at, 0, ...(at === 0 ? [...pasted, ...gap] : [...gap, ...pasted])).join('\n');
  editor.setFields(host, { content, keep_until });
  editor.getFileEditor(cut.origin.file).remove(cut.origin.index);
  return host;
}

/** Returns the index below the line `cut_after`. If that line was cut too, returns the index for that cut. */
function findCutIndex(cut: Entry, lines: readonly string[], siblings: readonly Entry[]): number {
  const { cut_after: above, cut_from = '' } = cut;
  if (above === undefined) return 0;
  const was = Number(/\d+$/.exec(cut_from)?.[0] ?? 1) - 1;
  const [nearest] = lines
    .flatMap((line, index) => (line.trim() === above ? index + 1 : []))
    .sort((a, b) => Math.abs(a - was) - Math.abs(b - was));
  const earlier = siblings.find(({ content }) => content.split('\n').at(-1)?.trim() === above);
  return (
    nearest ??
    (earlier
      ? findCutIndex(
          earlier,
          lines,
          siblings.filter((each) => each !== earlier),
        )
      : Math.min(was, lines.length))
  );
}
