import { createLazyGetter } from '../util/collections.js';
import { splitLines } from '../util/text.js';
import { parser } from './parser.js';
import type { LineRange } from './range.js';

/** A leaf of a Markdown text, with its enclosing headings, lists and lead-in. */
export interface Block {
  /** 'html' includes link definitions, such as "[guide]: docs/guide.md", which are not rendered either. */
  kind: 'heading' | 'paragraph' | 'header-row' | 'row' | 'code' | 'html';
  /** Source without list markers or fences; a row's cells are joined by " | ". It keeps one line per source line. */
  text: string;
  /** The 0-based index of the first line of `text`. */
  line: number;
  /** The index of the line after the block, its closing fence included. */
  end: number;
  /** The headings above it, outermost first. */
  headings: readonly string[];
  /** How many lists enclose it. */
  depth: number;
  /** Whether the innermost enclosing list is numbered. */
  isNumbered?: boolean;
  /** The innermost enclosing list item, with the blank lines that follow it. */
  item?: LineRange;
  /** What introduces it: the parent item, the paragraph just before its list or code, or its table's header row. */
  leadIn?: Block;
  /** A heading's level. */
  level?: number;
  /** A code fence's language. */
  language?: string;
  cells?: string[];
  /** A row's source line, trimmed. */
  source?: string;
}

/** Parsed Markdown and the headings above it. */
export interface Passage {
  blocks: readonly Block[];
  headings: readonly string[];
}

/** Parses `markdown` into leaf blocks. `headings` are the headings above the whole text. */
export function parsePassage(markdown: string, headings: readonly string[] = []): Passage {
  return { blocks: parseBlocks(markdown, headings), headings };
}

function parseBlocks(markdown: string, outerHeadings: readonly string[]): Block[] {
  const blocks: Block[] = [];
  const outline: { level: number; text: string }[] = [];
  const openLists: { leadIn: Block | undefined; isNumbered: boolean; item?: LineRange }[] = [];
  let headings = outerHeadings;
  let paragraph: Block | undefined;
  let header: Block | undefined;
  let row: Block | undefined;

  const getLines = createLazyGetter(() => splitLines(markdown));
  const tokens = parser.parse(markdown, {});
  tokens.forEach(({ type, map, content, info, tag }, index) => {
    const [from, end] = map ?? [0, 0];
    const inline = tokens[index + 1]?.content ?? '';
    const list = openLists.at(-1);
    const addBlock = (kind: Block['kind'], text: string, leadIn = list?.leadIn, line = from): Block => {
      const { isNumbered, item } = list ?? {};
      const block = { kind, text, line, end, headings, depth: openLists.length, isNumbered, item, leadIn };
      blocks.push(block);
      return block;
    };

    if (type === 'heading_open') {
      const level = Number(tag.slice(1));
      while ((outline.at(-1)?.level ?? 0) >= level) outline.pop();
      headings = [...outerHeadings, ...outline.map(({ text }) => text)];
      addBlock('heading', inline).level = level;
      outline.push({ level, text: inline });
      headings = [...headings, inline];
      paragraph = undefined;
    } else if (type === 'paragraph_open') paragraph = addBlock('paragraph', inline);
    else if (type === 'fence') addBlock('code', content, paragraph, from + 1).language = info.trim().split(/\s/)[0];
    else if (type === 'code_block') addBlock('code', content, paragraph);
    else if (type === 'html_block') addBlock('html', content);
    else if (type === 'reference_definition') addBlock('html', getLines().slice(from, end).join('\n'));
    else if (type.endsWith('_list_open')) openLists.push({ leadIn: paragraph, isNumbered: tag === 'ol' });
    else if (type.endsWith('_list_close')) paragraph = openLists.pop()?.leadIn;
    else if (type === 'list_item_open' && list) [paragraph, list.item] = [undefined, { from, to: end }];
    else if (type === 'hr') paragraph = undefined;
    else if (type === 'table_open') header = undefined;
    else if (type === 'tr_open') {
      row = header ? addBlock('row', '', header) : (header = addBlock('header-row', '', paragraph));
      row.cells = [];
      row.source = getLines()[from]?.trim();
    } else if (type === 'th_open' || type === 'td_open') row?.cells?.push(inline);
    else if (type === 'tr_close' && row) row.text = row.cells?.join(' | ') ?? '';
  });
  return blocks;
}
