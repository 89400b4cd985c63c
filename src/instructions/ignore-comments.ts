import { FenceTracker } from '../markdown/fences.js';
import { isBlank, splitLines, stripBom } from '../util/text.js';

const COMMENT = /<!--\s*memprune-ignore(-file)?\s([^<>]{1,1000})-->/g;

/**
 * Returns a lookup of the ignore items ("rule" or "rule:subject") for a 1-based line. A comment applies to its own
 * line or, on a line by itself, to the next text line or code block. `memprune-ignore-file` applies to the whole file.
 */
export function parseIgnoreComments(markdown: string): (line: number) => string[] {
  const everywhere: string[] = [];
  const byLine = new Map<number, string[]>();
  const fences = new FenceTracker();
  let pending: string[] = [];
  for (const [index, text] of (markdown.includes('memprune-ignore') ? splitLines(stripBom(markdown)) : []).entries()) {
    const isCode = fences.isCode(text);
    for (const [, isForFile, items = ''] of isCode ? [] : text.matchAll(COMMENT))
      (isForFile ? everywhere : pending).push(...items.split(','));
    byLine.set(index + 1, pending);
    if (!fences.unclosed && !isBlank(text.replace(COMMENT, ''))) pending = [];
  }
  return (line) => [...everywhere, ...(byLine.get(line) ?? [])];
}
