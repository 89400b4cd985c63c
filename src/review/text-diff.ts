import { structuredPatch } from 'diff';

// Above this edit distance the diff is slow, and the two texts are shown whole.
export const MAX_EDITS = 400;

/** Unified diff lines, with "…" between hunks. */
export function diffLines(before: string, after: string): string[] {
  if (before === after) return [];
  const ensureFinalNewline = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const patch = structuredPatch('', '', ensureFinalNewline(before), ensureFinalNewline(after), '', '', {
    context: 2,
    maxEditLength: MAX_EDITS,
  });
  if (patch) return patch.hunks.flatMap(({ lines }, index) => (index > 0 ? [' …', ...lines] : lines));
  const prefixLines = (text: string, sign: string) => (text ? text.split('\n').map((line) => sign + line) : []);
  return [...prefixLines(before, '-'), ...prefixLines(after, '+')];
}

/** Strips heading and list markers, whose level an import or a split may change. */
export const stripLineMarkers = (line: string): string => line.replace(/^[\s#*+-]+/, '').trimEnd();
