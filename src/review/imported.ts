import type { StoreContext } from '../lint/rule.js';
import type { Entry } from '../model/entry.js';
import { splitLines } from '../util/text.js';
import { listBareLines } from './entry-changes.js';
import { stripLineMarkers } from './text-diff.js';

/**
 * Maps each of `entries` to the file in which all of its lines are hand-written in `context` and not in `other`.
 * That is the file it was imported from, or with the revisions swapped, the file it was ejected to.
 */
export function findHandWrittenCopies(
  entries: readonly Entry[],
  context: StoreContext,
  other: StoreContext,
): Map<Entry, string> {
  const otherTexts = new Map(other.plainFiles.map((file) => [file.path, file.handWritten]));
  const copies = new Map<Entry, string>();
  for (const { path, handWritten } of entries.length > 0 ? context.plainFiles : []) {
    if (handWritten === otherTexts.get(path)) continue;
    const [own, others] = [handWritten, otherTexts.get(path) ?? ''].map((text) =>
      Map.groupBy(splitLines(text), stripLineMarkers),
    );
    const isExtra = (line: string) => (own?.get(line)?.length ?? 0) > (others?.get(line)?.length ?? 0);
    for (const entry of entries) if (listBareLines({ ...entry, section: [] }).every(isExtra)) copies.set(entry, path);
  }
  return copies;
}
