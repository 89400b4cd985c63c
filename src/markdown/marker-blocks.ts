import { FenceTracker } from './fences.js';
import type { LineRange } from './range.js';

const MAX_MARKER_LENGTH = 400;

/** Parses a comment line such as `<!-- BEGIN foo -->`, `<!-- foo:end -->` or `<!-- /foo -->`. */
function parseMarker(line: string): { toolName: string; isClosing: boolean } | undefined {
  if (!line.startsWith('<!--') || !line.trimEnd().endsWith('-->') || line.length > MAX_MARKER_LENGTH) return undefined;
  const words: string[] =
    line
      .toLowerCase()
      .replace('tocstop', 'toc stop')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const toolName = words.find((word) => !/^(begin|beginning|start|end|stop|of)$/.test(word)) ?? '';
  return { toolName, isClosing: /^<!--\s*\//.test(line) || words.includes('end') || words.includes('stop') };
}

/** Returns the ranges that a tool generates between an opening and a closing comment, both included, sorted by start. */
export function findMarkerBlocks(lines: readonly string[]): LineRange[] {
  const blocks: LineRange[] = [];
  const openingLines = new Map<string, number>();
  const fences = new FenceTracker();
  lines.forEach((line, index) => {
    const marker = fences.isCode(line) ? undefined : parseMarker(line);
    if (!marker) return;
    const from = openingLines.get(marker.toolName);
    if (from === undefined && !marker.isClosing) openingLines.set(marker.toolName, index);
    if (from === undefined || !marker.isClosing) return;
    blocks.push({ from, to: index + 1 });
    openingLines.delete(marker.toolName);
  });
  return blocks.sort((a, b) => a.from - b.from);
}
