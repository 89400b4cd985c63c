import type { ParsedNode } from 'yaml';

/** Replaces one range of a text, and leaves every other byte unchanged. */
export interface Splice {
  from: number;
  to: number;
  text: string;
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let at = 0;
  for (const { from, to, text: insert } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += text.slice(at, Math.max(at, from)) + insert;
    at = Math.max(at, to);
  }
  return result + text.slice(at);
}

export const findLineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Returns the offset of the line ending that follows `offset`. */
export function findLineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end - Number(text[end - 1] === '\r');
}

export const findNextLine = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;

export const getColumn = (text: string, offset: number): number => offset - findLineStart(text, offset);

/** Returns the end of the node's last line of text. The parser's range includes the blank lines after a block. */
export function findNodeEnd(text: string, { range: [start, end] }: ParsedNode): number {
  const trimmed = start + text.slice(start, end).trimEnd().length;
  return Math.min(end, findLineEnd(text, trimmed));
}

export const indentText = (text: string, columns: number): string =>
  text.replace(/^(?=[^\r\n])/gm, ' '.repeat(columns));

export const dedentText = (text: string, columns: number): string =>
  text.replace(new RegExp(`^[ \\t]{1,${Math.max(columns, 1)}}`, 'gm'), columns > 0 ? '' : '$&');

/** Removes members of a flow collection, each with one comma. */
export function planFlowRemovals(
  text: string,
  ranges: readonly [number, number][],
  isRemoved: (index: number) => boolean,
): Splice[] {
  // Comments between members must stay. They make it YAML, which allows a comma after the last member.
  if (ranges.some(([, end], index) => text.slice(end, ranges[index + 1]?.[0] ?? end).includes('#')))
    return ranges
      .filter((_, index) => isRemoved(index))
      .map(([from, to]) => ({ from, to: to + Number(text[to] === ','), text: '' }));
  const firstKept = ranges.findIndex((_, index) => !isRemoved(index));
  return ranges.flatMap(([start, end], index) => {
    if (!isRemoved(index)) return [];
    const followsKept = firstKept >= 0 && index > firstKept;
    return followsKept
      ? { from: ranges[index - 1]?.[1] ?? start, to: end, text: '' }
      : { from: start, to: ranges[index + 1]?.[0] ?? end, text: '' };
  });
}

/** Returns the separator of a flow collection, from the layout of the member at `offset`. */
export function detectFlowSeparator(text: string, offset: number, newline: string): string {
  const lead = text.slice(findLineStart(text, offset), offset);
  return lead.trim() === '' ? `,${newline}${lead}` : ', ';
}
