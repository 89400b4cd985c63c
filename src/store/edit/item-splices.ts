import { isMap, type YAMLSeq } from 'yaml';
import { isBlank, detectLineEnding } from '../../util/text.js';
import { isCollection, type EntryFileLayout, getEntryList, type EntryNode } from '../load/entry-nodes.js';
import {
  getColumn,
  dedentText,
  findNodeEnd,
  planFlowRemovals,
  detectFlowSeparator,
  indentText,
  findLineEnd,
  findLineStart,
  findNextLine,
  type Splice,
} from './splice.js';

const getLine = (text: string, offset: number): string =>
  text.slice(findLineStart(text, offset), findLineEnd(text, offset));

const measureIndent = (line: string): number => line.length - line.trimStart().length;

/** The lines of a block list's item, with the comments right above it and those indented below it. */
function findItemRange(
  text: string,
  { node }: EntryNode,
  list: YAMLSeq.Parsed,
): { from: number; dash: number; to: number } {
  const column = getColumn(text, list.range[0]);
  let from = findLineStart(text, node.range[0]);
  while (from > 0 && text[from + column] !== '-') from = findLineStart(text, from - 1);
  const dash = from + column;
  let top = from;
  while (
    top > 0 &&
    text[findLineStart(text, top - 1) + column] === '#' &&
    measureIndent(getLine(text, top - 1)) === column
  )
    top = findLineStart(text, top - 1);
  // A comment at the top of the file is about the whole file.
  if (top > 0) from = top;
  let to = findNextLine(text, findNodeEnd(text, node));
  while (to < text.length && !isBlank(getLine(text, to)) && measureIndent(getLine(text, to)) > column)
    to = findNextLine(text, to);
  return { from, dash, to };
}

function findDocumentRange(
  text: string,
  { documents }: EntryFileLayout,
  { document }: EntryNode,
): { from: number; to: number } {
  const index = documents.indexOf(document);
  return {
    from: documents[index - 1]?.span[1] ?? 0,
    to: index === documents.length - 1 ? text.length : document.span[1],
  };
}

/** Returns one entry of a multi-entry file as the text of its own file. */
export function extractEntryText(text: string, layout: EntryFileLayout, slot: EntryNode): string {
  const { node, list } = slot;
  if (!list) {
    const { from, to } = findDocumentRange(text, layout, slot);
    return text.slice(from, to).replace(/^---[ \t]*\r?\n/, '');
  }
  if (list.flow) {
    const member = text.slice(node.range[0], node.range[1]);
    return member.includes('\n')
      ? dedentText(member, measureIndent(getLine(text, node.range[0]))) + detectLineEnding(member)
      : `${member}\n`;
  }
  const { from, dash, to } = findItemRange(text, slot, list);
  return dedentText(`${text.slice(from, dash)} ${text.slice(dash + 1, to)}`, getColumn(text, node.range[0]));
}

export function planRemovalSplices(text: string, layout: EntryFileLayout, removed: ReadonlySet<EntryNode>): Splice[] {
  const nodes = new Set([...removed].map(({ node }) => node));
  const flowLists = new Set([...removed].flatMap(({ list }) => (list?.flow ? list : [])));
  const inFlow = [...flowLists].flatMap(({ items }) =>
    planFlowRemovals(
      text,
      items.map(({ range }) => [range[0], range[1]]),
      (index) => items[index] !== undefined && nodes.has(items[index]),
    ),
  );
  const inBlocks = [...removed]
    .filter(({ list }) => !list?.flow)
    .map((slot) => ({
      ...(slot.list ? findItemRange(text, slot, slot.list) : findDocumentRange(text, layout, slot)),
      text: '',
    }));
  return [...inFlow, ...inBlocks];
}

/** Inserts `entryText`, so that it becomes the entry at `index`. */
export function planInsertionSplice(text: string, layout: EntryFileLayout, index: number, entryText: string): Splice {
  const newline = detectLineEnding(text);
  const item = `${entryText.replace(/^---[ \t]*\r?\n/, '').replace(/\r?\n$/, '')}\n`.replace(/\r?\n/g, newline);
  const following = layout.entryNodes[index];
  const neighbour = following ?? layout.entryNodes.at(-1);
  const insert = (at: number, insertion: string): Splice => ({ from: at, to: at, text: insertion });
  const insertOnNewLine = (at: number, lines: string) =>
    insert(at, (at > 0 && text[at - 1] !== '\n' ? newline : '') + lines);
  const formatListItem = (column: number) =>
    indentText(
      indentText(item, 2)
        .replace(/^ {2}(?=[^#\s])/m, '- ')
        .replace(/^( {2}#.*\r?\n)+/, (comments) => dedentText(comments, 2)),
      column,
    );

  if (!neighbour) {
    const [document] = layout.documents;
    const list = document && getEntryList(document);
    if (list) {
      const isSpread = item.trim().includes('\n');
      const member = isSpread
        ? newline + indentText(item.trim(), measureIndent(getLine(text, list.range[0])) + 2)
        : item.trim();
      return {
        from: list.range[0] + 1,
        to: list.range[0] + 1 + text.slice(list.range[0] + 1).search(/\r?\n[ \t]*\]|\S/),
        text: member,
      };
    }
    const field =
      document && isCollection(document.value) && isMap(document.node)
        ? document.node.items.find(({ key }) => String(key) === 'memories')
        : undefined;
    return field
      ? insertOnNewLine(findNextLine(text, field.key.range[0]), formatListItem(2))
      : insertOnNewLine(text.length, item);
  }
  const { node, list } = neighbour;
  if (!list) {
    const { from, to } = findDocumentRange(text, layout, neighbour);
    if (!following) return insertOnNewLine(to, `---${newline}${item}`);
    const opensItself = text.startsWith('---', from);
    return insert(from, `${from > 0 ? `---${newline}` : ''}${item}${opensItself ? '' : `---${newline}`}`);
  }
  if (list.flow) {
    const separator = detectFlowSeparator(text, node.range[0], newline);
    const member = item.trim().replaceAll(newline, separator === ', ' ? newline : separator.slice(1));
    return following ? insert(node.range[0], member + separator) : insert(node.range[1], separator + member);
  }
  const { from, to } = findItemRange(text, neighbour, list);
  return insertOnNewLine(following ? from : to, formatListItem(getColumn(text, list.range[0])));
}
