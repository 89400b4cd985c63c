import { countFrontMatterLines } from '../../markdown/front-matter.js';
import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import type { LineRange } from '../../markdown/range.js';
import { sumBy } from '../../util/collections.js';
import { isBlank } from '../../util/text.js';
import { listMarkedHeadings } from './sections.js';

const isComment = (text: string): boolean => text.startsWith('<!--') && text.trimEnd().endsWith('-->');

/** Counts the lines of the front matter and of the comments, `@imports` and title that open the file. */
export function countPreambleLines(lines: readonly string[]): number {
  let end = countFrontMatterLines(lines);
  const skipCommentsAndImports = () => {
    for (let line = lines[end]; line !== undefined; line = lines[end]) {
      let last = end;
      while (line.startsWith('<!--') && lines[last]?.includes('-->') === false) last++;
      if (!isBlank(line) && !/^@\S+\.md\s*$/.test(line) && !isComment(lines.slice(end, last + 1).join('\n'))) return;
      end = last + 1;
    }
  };
  skipCommentsAndImports();
  const [title] = listMarkedHeadings(lines.slice(end, end + 2));
  if (title?.level !== 1 || title.from > 0) return end;
  end += title.to;
  skipCommentsAndImports();
  return end;
}

/**
 * Chooses the lines for the managed block. A file has one block and no line may move, so it takes one range between
 * other tools' blocks: the one that contains `blockLine`, else the longest.
 */
export function chooseManagedRange(
  lines: readonly string[],
  blockLine?: number,
): LineRange & { skippedLineCount: number } {
  const ranges: (LineRange & { size: number })[] = [];
  let from = countPreambleLines(lines);
  for (const block of [...findMarkerBlocks(lines), { from: lines.length, to: lines.length }]) {
    const size = lines.slice(from, block.from).filter((line) => !isBlank(line)).length;
    if (block.from > from) ranges.push({ from, to: block.from, size });
    from = Math.max(from, block.to);
  }
  const isEligible = (range: LineRange) => blockLine === undefined || (range.from <= blockLine && blockLine < range.to);
  const chosen = ranges.sort((a, b) => b.size - a.size).find(isEligible) ?? { from, to: from, size: 0 };
  return { from: chosen.from, to: chosen.to, skippedLineCount: sumBy(ranges, ({ size }) => size) - chosen.size };
}
