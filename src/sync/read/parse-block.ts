import { createHash } from 'node:crypto';
import type { NumberedLine } from '../../markdown/conflicts.js';
import {
  FORMATTER_OFF,
  FORMATTER_OFF_AGAIN,
  FORMATTER_ON,
  isNotice,
  normalizeLines,
  parseMarker,
  toMarkerCode,
} from '../../model/markers.js';
import { parseHostFile } from '../../store/render/block.js';
import { parseHeadingLine } from '../../store/render/body.js';
import { isBlank, splitLines } from '../../util/text.js';

export interface Marker {
  text: string;
  key?: string;
  code: string;
  /** Indexes into the block's `lines`: of the previous marker, of the first line below this one, and of the next. */
  previous: number;
  from: number;
  to: number;
}

/** A managed block, with its text apart from its markers and frame. */
export interface ParsedBlock {
  lines: string[];
  lineNumbers: number[];
  markers: Marker[];
}

/** Text that memprune wrote, with the section headings that its fingerprint covers. */
interface SignedText {
  headings: string[];
  body: string[];
}

/** The lines of the managed block in `text`, or all lines if it has no block. */
export function listBlockLines(text: string): NumberedLine[] {
  const host = parseHostFile(text);
  const { lines, firstLine } = ('block' in host && host.block) || { lines: splitLines(text), firstLine: 1 };
  return lines.map((line, index) => ({ text: line, line: firstLine + index }));
}

export function parseBlock(source: readonly NumberedLine[]): ParsedBlock {
  // An entry may hold Prettier's comments too, so only the outermost pair is the frame.
  const first = source.find(({ text }) => text.trim() === FORMATTER_OFF);
  const last = source.findLast(({ text }) => text.trim() === FORMATTER_ON);
  const block: ParsedBlock = { lines: [], lineNumbers: [], markers: [] };
  const { lines, lineNumbers, markers } = block;
  for (const sourceLine of source) {
    const { text, line } = sourceLine;
    const [marker, above] = [parseMarker(text), markers.at(-1)];
    const isFrame = sourceLine === last || (!above && sourceLine === first) || text.trim() === FORMATTER_OFF_AGAIN;
    // A formatter may insert a blank line below a marker.
    const isPadding = above?.from === lines.length && isBlank(text);
    if (marker) markers.push({ ...marker, text, previous: above?.from ?? 0, from: lines.length, to: lines.length });
    else if (!isFrame && !isPadding && !isNotice(text)) {
      lines.push(text);
      lineNumbers.push(line);
      if (above) above.to = lines.length;
    }
  }
  return block;
}

export const isTextAt = ({ lines }: ParsedBlock, from: number, body: readonly string[]): boolean =>
  body.every((line, offset) => line.trimEnd() === lines[from + offset]?.trimEnd());

/** The schema allows 12 section headings, and the renderer may add one. */
const MAX_HEADING_COUNT = 13;

export const listSuffixes = <T>(items: readonly T[]): T[][] => [
  [],
  ...items.map((_, index) => items.slice(-index - 1)),
];

/** The lines below `marker` that hash to its code, or undefined if they were edited. */
export function readSignedText({ lines }: ParsedBlock, { previous, from, to, code }: Marker): SignedText | undefined {
  const above = lines.slice(previous, from).flatMap((_, offset, run) => {
    const heading = parseHeadingLine(run.slice(offset, offset + 2));
    return heading ? normalizeLines(run.slice(offset, offset + heading.lineCount)) : [];
  });
  for (const headings of listSuffixes(above.slice(-MAX_HEADING_COUNT))) {
    const hash = createHash('sha256').update(headings.map((heading) => `${heading}\n`).join(''));
    for (let index = from; index < to; index++) {
      const line = lines[index]?.trimEnd() ?? '';
      hash.update(line);
      if (line && toMarkerCode(hash.copy().digest('hex').slice(0, 6)) === code)
        return { headings, body: lines.slice(from, index + 1) };
      hash.update('\n');
    }
  }
  return undefined;
}
