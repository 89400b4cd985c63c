import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import type { LineRange } from '../../markdown/range.js';
import { LEAD_IN, LIST_ITEM } from '../../markdown/units.js';
import { CORE_KEY } from '../../model/markers.js';
import { isRedLine } from '../../model/red-lines.js';
import { parseHeadingLine } from '../../store/render/body.js';
import { type BaseText, collectHeadingLines } from './base-texts.js';
import { splitIntoChunks } from './chunks.js';
import { matchRewordedTexts } from './match-reworded.js';
import type { ParsedBlock } from './parse-block.js';
import { matchUnchangedTexts } from './match-unchanged.js';

/** A range of a block's lines: a version of `base`, a heading, or else new text. */
export interface BlockPart extends LineRange {
  base?: BaseText;
  isHeading?: boolean;
}

/** Divides all text of `block` into parts, in order. */
export function splitIntoParts(block: ParsedBlock, texts: readonly BaseText[]): BlockPart[] {
  const { matches, isClaimed, missing } = matchUnchangedTexts(block, texts);
  // Text that resembles an entry which the file never held must not overwrite that entry.
  const hasMarkers = texts.some(({ marker }) => marker);
  const editable = missing.filter(({ marker, isInTopic }) => (hasMarkers ? marker : !isInTopic));
  const chunks = splitIntoChunks(block, isClaimed, editable, collectHeadingLines(texts));
  const reworded = matchRewordedTexts(block.lines, chunks, editable);
  for (const { from, to } of reworded.values()) isClaimed.fill(true, from, to);
  const unmatched = chunks
    .flatMap(({ heading, items }): BlockPart[] => (heading ? [{ ...heading, isHeading: true }, ...items] : items))
    .filter(({ from }) => !isClaimed[from]);
  const parts: BlockPart[] = [...[...matches, ...reworded].map(([base, range]) => ({ ...range, base })), ...unmatched];

  const joined: BlockPart[] = [];
  for (const part of parts.sort((a, b) => a.from - b.from)) {
    const above = joined.at(-1);
    if (above?.base && !part.base && !part.isHeading && isContinuation(part, above, block.lines)) above.to = part.to;
    else joined.push(part);
  }
  return joined;
}

function isContinuation({ from, to }: LineRange, above: BlockPart, blockLines: readonly string[]): boolean {
  const { fragment } = above.base ?? {};
  const lines = blockLines.slice(from, to);
  const [first = ''] = lines;
  if (fragment?.topic || findMarkerBlocks(lines).length > 0) return false;
  const isAdjacent = from === above.to;
  if (LIST_ITEM.test(first)) {
    // On its own, an item of "Never do these:" would say the opposite.
    const leadIn = blockLines.slice(above.from, above.to).findLast((line) => /^\S/.test(line) && !LIST_ITEM.test(line));
    if (LEAD_IN.test(leadIn ?? '') || /^\d/.test(first) || (isAdjacent && fragment?.key === CORE_KEY)) return true;
  } else if (!parseHeadingLine(lines) && (isAdjacent || /^\s/.test(first))) return true;
  // A section that is one entry grows, unless the new text would inherit a label or protection, or needs its own.
  const entry = fragment?.entry;
  const isOpenSection =
    entry &&
    (entry.title ?? entry.bullet === false) &&
    !fragment.label &&
    !entry.never_prune &&
    !entry.origin.vendor &&
    !fragment.isCopy;
  return Boolean(isOpenSection) && !isRedLine(lines.join('\n'));
}
