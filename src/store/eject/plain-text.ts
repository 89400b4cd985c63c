import { FenceTracker } from '../../markdown/fences.js';
import { findCodeSpans, maskSpans } from '../../markdown/inline.js';
import { FORMATTER_OFF, FORMATTER_OFF_AGAIN, FORMATTER_ON, isMarker, isNotice } from '../../model/markers.js';
import { detectLineEnding, isBlank, splitLines, trimBlankLines } from '../../util/text.js';
import { parseHostFile } from '../render/block.js';

const DIRECTIVE = /[ \t]*<!--\s*memprune-(?:keep|ignore)\b[^<>]*-->/g;

/** Returns `text` without the markers of its managed block and without `memprune-keep` and `memprune-ignore` comments. */
export const toPlainMarkdown = (text: string): string => stripDirectives(unwrapBlock(text));

/** Returns the lines that `toPlainMarkdown` shortens or drops on purpose, for the conservation check. */
export const listDirectiveLines = (text: string): string[] =>
  splitLines(text).filter((line) => line.search(DIRECTIVE) >= 0);

function unwrapBlock(text: string): string {
  const host = parseHostFile(text);
  if ('message' in host || !host.block) return text;
  const { lines } = host.block;
  // An entry can have formatter comments of its own. The block's are the outermost pair.
  const [start, end] = [lines.indexOf(FORMATTER_OFF), lines.lastIndexOf(FORMATTER_ON)];
  const isGenerated = (line: string, index: number) =>
    index === start || index === end || line === FORMATTER_OFF_AGAIN || isMarker(line) || isNotice(line);
  // The renderer puts a blank line before each marker, also between two items of one list.
  const isSeparator = (index: number) => {
    const [previous = '', line = '', marker = '', next = ''] = lines.slice(index - 1, index + 3);
    const isInList = /^([-*+] | {2,}\S)/.test(previous) && isMarker(marker) && /^[-*+] /.test(next);
    return isBlank(line) && (isInList || previous === FORMATTER_OFF_AGAIN);
  };
  const kept = lines.filter((line, index) => !isGenerated(line, index) && !isSeparator(index));
  return host.before + trimBlankLines(kept).join(detectLineEnding(text)) + host.after;
}

function stripDirectives(text: string): string {
  if (!text.includes('memprune-')) return text;
  const fences = new FenceTracker();
  const kept: string[] = [];
  let skipsBlank = false;
  for (const line of text.split(/(?<=\n)/)) {
    const codeSpans = findCodeSpans(line);
    const masked = maskSpans(line, codeSpans);
    const stripped = fences.isCode(line.trimEnd())
      ? line
      : line.replace(DIRECTIVE, (comment, offset: number) => (masked.startsWith(comment, offset) ? '' : comment));
    const isDropped: boolean = isBlank(stripped) && (stripped !== line || skipsBlank);
    // A comment that was a paragraph of its own takes the blank line after it along.
    skipsBlank = isDropped && stripped !== line && isBlank(kept.at(-1) ?? '');
    if (!isDropped) kept.push(stripped);
  }
  return kept.join('');
}
