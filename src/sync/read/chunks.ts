import { FenceTracker } from '../../markdown/fences.js';
import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import type { LineRange } from '../../markdown/range.js';
import { CORE_KEY } from '../../model/markers.js';
import { splitIntoItems } from '../../store/import/drafts.js';
import { listMarkedHeadings } from '../../store/import/sections.js';
import { isBlank } from '../../util/text.js';
import { type BaseText, indexByMarker } from './base-texts.js';
import type { ParsedBlock } from './parse-block.js';

/** Edited text from one heading or marker to the next. */
export interface Chunk {
  heading?: LineRange;
  /** Its bullets, and the runs of other text between them. */
  items: LineRange[];
  /** The text of the marker above it, if that text is nowhere in the block unedited. */
  marked?: BaseText;
}

/** Splits the lines that are not `isClaimed`. `missing` are the base texts of which they may be a new wording. */
export function splitIntoChunks(
  { lines, markers }: ParsedBlock,
  isClaimed: readonly boolean[],
  missing: readonly BaseText[],
  sectionHeadings: ReadonlySet<string>,
): Chunk[] {
  const markerIndexes = new Set(markers.map(({ from }) => from));
  const markedAt = indexByMarker(missing);
  // A heading inside an entry's content opens no section.
  const contentLines = new Set(
    missing.flatMap(({ body = [], fragment }) =>
      body.slice(fragment && !fragment.entry?.title ? 0 : 1).map((line) => line.trimEnd()),
    ),
  );

  /** A run ends at the next marker, unless a code block is closed around that marker. */
  const findRunEnd = (from: number): number => {
    const fences = new FenceTracker();
    let fallback: number | undefined;
    for (let index = from + 1; ; index++) {
      fences.isCode(lines[index - 1] ?? '');
      if (!fences.unclosed) fallback = undefined;
      if (index === lines.length || isClaimed[index]) return fallback ?? index;
      if (!fences.unclosed && markerIndexes.has(index)) return index;
      if (markerIndexes.has(index) || sectionHeadings.has(lines[index]?.trimEnd() ?? '')) fallback ??= index;
    }
  };

  const chunks: Chunk[] = [];
  for (let from = 0; from < lines.length;) {
    const to = isClaimed[from] ? from + 1 : findRunEnd(from);
    if (!isClaimed[from])
      for (const chunk of splitRun(lines.slice(from, to), from, contentLines, markedAt.get(from))) chunks.push(chunk);
    from = to;
  }
  return chunks;
}

function splitRun(run: readonly string[], offset: number, contentLines: Set<string>, marked?: BaseText): Chunk[] {
  // The core file is one text, whatever headings it gains.
  const coreLines = new Set(marked?.fragment?.key === CORE_KEY ? marked.body?.map((line) => line.trimEnd()) : []);
  const coreEnd = run.findLastIndex((line) => /\p{L}/u.test(line) && coreLines.has(line.trimEnd()));
  // Another tool's block is masked as one bullet, so that it is never split.
  const lines = [...run];
  for (const { from, to } of findMarkerBlocks(run)) lines.fill('  block', from, to).fill('- block', from, from + 1);
  const headings = listMarkedHeadings(lines).filter(
    ({ from }) => from > coreEnd && !contentLines.has(lines[from]?.trimEnd() ?? ''),
  );
  return [undefined, ...headings].map((heading, index) => ({
    heading: heading && { from: offset + heading.from, to: offset + heading.to },
    items: findItemRanges(lines.slice(heading?.to ?? 0, headings[index]?.from), offset + (heading?.to ?? 0)),
    marked,
  }));
}

function findItemRanges(lines: readonly string[], offset: number): LineRange[] {
  let index = 0;
  return splitIntoItems(lines).map(({ length }) => {
    while (isBlank(lines[index] ?? '-')) index++;
    index += length;
    return { from: offset + index - length, to: offset + index };
  });
}
