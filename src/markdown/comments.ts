import { FenceTracker } from './fences.js';

/** Blanks the HTML comments that start a line, and keeps the line count. An indented comment, or one in code, stays. */
export function stripComments(lines: readonly string[]): string[] {
  const kept = [...lines];
  const fences = new FenceTracker();
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (fences.isCode(line) || !line.startsWith('<!--')) continue;
    let end = index;
    while (end < lines.length && !lines[end]?.includes('-->')) end++;
    const last = lines[end];
    if (last === undefined) break;
    kept.fill('', index, end);
    kept[end] = last.slice(last.indexOf('-->') + '-->'.length);
    index = end;
  }
  return kept;
}
