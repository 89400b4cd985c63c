import { FenceTracker } from '../../markdown/fences.js';
import type { Problem } from '../../model/finding.js';
import { getLineLocation } from '../../model/instruction.js';
import { splitLines, stripBom } from '../../util/text.js';
import type { TextContext } from '../rule.js';

const MESSAGE = 'A merge conflict starts here, and the agent reads both sides. Resolve it.';

export default async function checkConflictMarkers(context: TextContext): Promise<Problem[]> {
  const handWrittenByPath = new Map(context.plainFiles.map(({ path, handWritten }) => [path, handWritten]));
  return (await context.texts()).flatMap((text) => {
    const { entry, file, fileText } = text;
    return findConflictStarts(entry?.content ?? handWrittenByPath.get(file) ?? fileText).map((line) => ({
      ...getLineLocation(text, line),
      keys: entry ? [entry.key] : [],
      message: MESSAGE,
    }));
  });
}

/** Returns the 0-based lines of opening conflict markers. Markers in a code block are examples. */
function findConflictStarts(markdown: string): number[] {
  if (!markdown.includes('<<<<<<<')) return [];
  const lines = splitLines(stripBom(markdown));
  const lastEnd = lines.findLastIndex((line) => /^>{7}( |$)/.test(line));
  const fences = new FenceTracker();
  return lines.flatMap((line, index) =>
    !fences.isCode(line) && /^<{7}( |$)/.test(line) && index < lastEnd ? index : [],
  );
}
