import { parseHeadings } from '../markdown/sections.js';
import type { Agent } from '../model/agents.js';
import type { Size } from '../model/size.js';
import { groupBy } from '../util/collections.js';
import { LIMITS } from '../util/limits.js';
import { splitLines, stripBom } from '../util/text.js';
import type { ResolvedFile } from './read.js';
import { measureLoadedText } from './sessions.js';

export interface SectionSize extends Size {
  file: string;
  title: string;
  line: number;
}

const MAX_SECTION_COUNT = 5;
/** A heading level is too coarse if one of its sections has more than this share of the file's lines. */
const MAX_FILE_RATIO = 0.8;

export const findLargestSections = (files: readonly ResolvedFile[], agent?: Agent): SectionSize[] =>
  files
    .filter(({ text }) => text.length <= LIMITS.checkedCharacters)
    .flatMap((file) => measureSections(file, agent))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MAX_SECTION_COUNT);

/** Splits the file at the highest heading level that occurs more than once and is not too coarse. */
function measureSections({ path, text }: ResolvedFile, agent?: Agent): SectionSize[] {
  const lines = splitLines(stripBom(text));
  const headings = parseHeadings(lines);
  const splitAtLevel = (maxLevel: number) =>
    headings
      .filter(({ level }) => level <= maxLevel)
      .map(({ text: title, from }, index, starts) => ({ title, from, to: starts[index + 1]?.from ?? lines.length }));
  const levels = [...groupBy(headings, ({ level }) => level)]
    .flatMap(([level, { length }]) => (length > 1 ? level : []))
    .sort((a, b) => a - b);
  const isFineEnough = (level: number) =>
    splitAtLevel(level).every(({ from, to }) => to - from <= MAX_FILE_RATIO * lines.length);
  return splitAtLevel(levels.find(isFineEnough) ?? levels[0] ?? Infinity).map(({ title, from, to }) => ({
    file: path,
    title,
    line: from + 1,
    ...measureLoadedText(lines.slice(from, to).join('\n'), agent),
  }));
}
