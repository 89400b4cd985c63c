import { groupBy } from '../../../util/collections.js';
import type { InstructionLine, LineSpan } from '../text/lines.js';

/** Names that a text enumerates. */
export interface ListMention {
  items: LineSpan[];
  /** The words that say what is listed. */
  title: string;
}

const ITEM = '[`*]{0,2}[\\w.@/-]{1,60}[`*]{0,2}';
const SERIES = new RegExp(`(?<![\\w.@/\`*-])${ITEM}(?:(?:, |、)(?!and |or )${ITEM})+(?:,? (?:and|or) ${ITEM})?`, 'g');
const LEADING_NAME = /^[`*[]{1,4}([\w.@/:-]+)[`*\] ]/;

/** Extracts the comma-separated series of `lines`, and the lists and tables in which every item starts with a name. */
export const extractLists = (lines: readonly InstructionLine[]): ListMention[] => [
  ...lines.flatMap(extractSeries),
  ...extractItemLists(lines),
];

function extractSeries(line: InstructionLine): ListMention[] {
  if (!/, |、/.test(line.text)) return [];
  return Array.from(line.text.matchAll(SERIES), ({ 0: series, index }) => ({
    items: [...series.matchAll(/[\w.@/-]*[\w/]/g)].flatMap((match) =>
      /^(and|or)$/.test(match[0]) ? [] : { line, start: index + match.index, text: match[0] },
    ),
    title: line.text.slice(Math.max(0, index - 80), index + series.length + 12),
  }));
}

function extractItemLists(lines: readonly InstructionLine[]): ListMention[] {
  const firstLines = lines.filter(
    ({ block, offset }) => offset === 0 && (block.kind === 'row' || (block.kind === 'paragraph' && block.depth > 0)),
  );
  return [...groupBy(firstLines, ({ block }) => block.leadIn ?? block.headings).values()].flatMap((siblings) => {
    const items = siblings.flatMap((line) => {
      const text = LEADING_NAME.exec(line.text)?.[1];
      return text ? { line, start: line.text.indexOf(text), text } : [];
    });
    const { leadIn, headings } = siblings[0].block;
    const introduction = [
      leadIn?.leadIn && leadIn.kind === 'header-row' ? leadIn.leadIn.text : '',
      leadIn?.text ?? '',
    ].map((text) => text.slice(0, 200));
    return items.length === siblings.length ? { items, title: [headings.at(-1), ...introduction].join(' ') } : [];
  });
}
