import { type NumberedLine, splitConflictSides } from '../../markdown/conflicts.js';
import { hasManagedBlock } from '../../store/render/block.js';
import { type GeneratedFile, isOutdated } from '../../store/render/generate.js';
import { groupBy, memoizeByIdentity } from '../../util/collections.js';
import { isBlank } from '../../util/text.js';
import { collectHeadingLines, findBaseTexts } from './base-texts.js';
import { matchUnchangedTexts } from './match-unchanged.js';
import { listBlockLines, parseBlock, type ParsedBlock } from './parse-block.js';

export const hasOutdatedBlock = (file: GeneratedFile): boolean => isOutdated(file) && hasManagedBlock(file.current);

/** The block of `file`, or both of its sides if it has a merge conflict. An entry may show conflict markers too. */
export function parseBlockSides({ current = '', fragments }: GeneratedFile): ParsedBlock[] {
  const lines = listBlockLines(current);
  const opensConflict = ({ text }: NumberedLine) =>
    text.startsWith('<<<<<<<') && !fragments.some(({ body }) => body.includes(text));
  return ((lines.some(opensConflict) && splitConflictSides(lines)) || [lines]).map(parseBlock);
}

/** The lines in the block of `file` that memprune did not write, as far as the markers alone show. */
export const listUnsyncedLines = memoizeByIdentity((file: GeneratedFile): NumberedLine[] => {
  const lines = (hasOutdatedBlock(file) ? parseBlockSides(file) : []).flatMap((block) => {
    const { texts } = findBaseTexts(block, file);
    const { isClaimed } = matchUnchangedTexts(block, texts);
    const headings = collectHeadingLines(texts);
    return block.lines.flatMap((text, index) =>
      isClaimed[index] || isBlank(text) || headings.has(text.trimEnd())
        ? []
        : { text, line: block.lineNumbers[index] ?? 1 },
    );
  });
  return [...groupBy(lines, ({ line }) => line).values()].map(([first]) => first);
});
