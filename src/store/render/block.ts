import { FenceTracker } from '../../markdown/fences.js';
import { BEGIN, END, FORMATTER_OFF, FORMATTER_OFF_AGAIN, FORMATTER_ON, formatNotice } from '../../model/markers.js';
import type { PreservedLines } from '../../model/sync.js';
import { groupBy } from '../../util/collections.js';
import { detectLineEnding, stripBom } from '../../util/text.js';
import type { Fragment } from './fragments.js';

/** A file split at its managed block. `before` and `after` are the exact text outside the begin and end markers. */
export interface HostFile {
  before: string;
  after: string;
  block?: ManagedBlock;
}

export interface ManagedBlock {
  firstLine: number;
  lines: string[];
}

export interface HostFileError {
  line: number;
  message: string;
}

export function renderBlockLines(
  fragments: readonly Fragment[],
  formatMarker: (fragment: Fragment) => string,
  memoriesDirectory: string,
  preserved: readonly PreservedLines[] = [],
): string[] {
  const keys = new Set(preserved.length > 0 ? fragments.map(({ key }) => key) : []);
  const preservedByKey = groupBy(preserved, ({ replaces, follows }) =>
    [replaces, follows].find((key) => key && keys.has(key)),
  );
  const paragraphs = fragments.flatMap((fragment) => {
    const here = preservedByKey.get(fragment.key) ?? [];
    const own = here.some(({ replaces }) => replaces === fragment.key)
      ? []
      : [[formatMarker(fragment), ...fragment.body]];
    const resumed = fragment.body.includes(FORMATTER_ON) ? [[FORMATTER_OFF_AGAIN]] : [];
    return [
      ...fragment.headings.map((heading) => heading.split('\n')),
      ...own,
      ...here.map(({ lines }) => lines),
      ...resumed,
    ];
  });
  const last = (preservedByKey.get(undefined) ?? []).map(({ lines }) => lines);
  // The blank line after each paragraph lets git merge edits of adjacent entries.
  const text = [[formatNotice(memoriesDirectory)], ...paragraphs, ...last].flatMap((lines) => [...lines, '']);
  return [FORMATTER_OFF, '', ...text, FORMATTER_ON];
}

/** Finds the block. Its markers count only alone on a line and outside code fences. */
export function parseHostFile(text: string): HostFile | HostFileError {
  const bom = text.length - stripBom(text).length;
  // Lines and line endings alternate, so that offsets stay exact.
  const parts = text.slice(bom).split(/(\r\n?|\n)/);
  const fences = new FenceTracker();
  let begin: { line: number; offset: number } | undefined;
  let end: typeof begin;
  const lines: string[] = [];
  for (let index = 0, offset = bom; index < parts.length; index += 2) {
    const content = parts[index] ?? '';
    const line = index / 2 + 1;
    const isInside = begin && !end;
    const mark = !isInside && fences.isCode(content) ? '' : content.trim();
    if (mark === BEGIN) {
      if (begin) return { line, message: `\`${BEGIN}\` is already on line ${begin.line}. Keep one block.` };
      begin = { line, offset };
    } else if (mark === END) {
      if (!isInside)
        return { line, message: `\`${END}\` has no \`${BEGIN}\` to close. Remove it, or restore the pair.` };
      end = { line, offset: offset + content.length };
    } else if (isInside) lines.push(content);
    offset += content.length + (parts[index + 1]?.length ?? 0);
  }
  if (begin && end)
    return {
      before: text.slice(0, begin.offset),
      after: text.slice(end.offset),
      block: { firstLine: begin.line + 1, lines },
    };
  if (begin)
    return { line: begin.line, message: `\`${BEGIN}\` is never closed. Put \`${END}\` back after the generated text.` };
  const { unclosed } = fences;
  if (!unclosed) return { before: text, after: '' };
  return {
    line: unclosed.line + 1,
    message: `This code fence is never closed and would swallow the block. End it with ${unclosed.mark}.`,
  };
}

export const hasManagedBlock = (text = ''): boolean => text.includes(BEGIN) && 'block' in parseHostFile(text);

/** Returns the file with `lines` as its block, in the line endings of `original`. A missing block is appended. */
export function replaceBlock({ before, after, block }: HostFile, lines: readonly string[], original: string): string {
  const lineEnd = detectLineEnding(original);
  const text = [BEGIN, ...lines, END].join(lineEnd);
  if (block) return before + text + after;
  const gap = stripBom(before) === '' || before.endsWith(lineEnd.repeat(2)) ? 0 : before.endsWith(lineEnd) ? 1 : 2;
  return before + lineEnd.repeat(gap) + text + lineEnd;
}
