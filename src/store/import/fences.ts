import { FenceTracker } from '../../markdown/fences.js';
import { trimBlankLines } from '../../util/text.js';

/** A fence in one of these languages may contain Markdown headings. */
const HOLDS_MARKDOWN = /^[\s>]*(`{3,}|~{3,})\s*(|md|mdx|mdc|markdown|text|txt|plaintext)\s*$/i;
/** In a script `## Build` is a comment, but no script has list items that start in bold. */
const MARKDOWN_ITEM = /^(- |\d+\. )\*\*/;
const MIN_ITEM_COUNT = 2;

const formatClosingFence = ({ indent, mark }: { indent: number; mark: string }): string => ' '.repeat(indent) + mark;

/**
 * Closes each unterminated code fence: before the first section heading that it encloses by mistake, else at the end of
 * the text.
 */
export function closeUnterminatedFences(sourceLines: readonly string[]): {
  lines: readonly string[];
  closedFenceCount: number;
} {
  const lines: string[] = [];
  const fences = new FenceTracker();
  const push = (line: string) => {
    const wasOpen = fences.unclosed !== undefined;
    lines.push(line);
    return { opens: fences.isCode(line) && !wasOpen };
  };
  let [closedFenceCount, closeAt] = [0, -1];
  sourceLines.forEach((line, at) => {
    const open = fences.unclosed;
    if (open && at === closeAt) {
      push(formatClosingFence(open));
      closedFenceCount++;
    }
    if (push(line).opens && !HOLDS_MARKDOWN.test(line)) closeAt = findMissingFenceEnd(sourceLines, at);
  });
  const open = fences.unclosed;
  return { lines: open ? [...trimBlankLines(lines), formatClosingFence(open)] : lines, closedFenceCount };
}

/**
 * Returns the index of the blank line before the first section that the fence at `start` encloses by mistake, or -1.
 */
function findMissingFenceEnd(lines: readonly string[], start: number): number {
  const fence = new FenceTracker();
  let end = start;
  while (end < lines.length && fence.isCode(lines[end] ?? '') && fence.unclosed) end++;
  const inside = lines.slice(start + 1, end);
  const heading = inside.findIndex(
    (line, at) => /^#{2,4} \S/.test(line) && inside[at - 1] === '' && inside[at + 1] === '',
  );
  const code = inside.slice(0, heading).join('\n');
  // A here-document or a string of several lines may hold a Markdown file.
  const isInString = /<<-? ?['"]?\w/.test(code) || ['"""', '`'].some((quote) => code.split(quote).length % 2 === 0);
  const items = inside.slice(heading).filter((line) => MARKDOWN_ITEM.test(line));
  return heading > 0 && !isInString && items.length >= MIN_ITEM_COUNT ? start + heading : -1;
}
