import type { Block } from '../../../markdown/blocks.js';
import { type InlineSpan, maskSpans, parseInlineSpans } from '../../../markdown/inline.js';
import { splitSentences } from '../../../markdown/sentences.js';
import type { Instruction } from '../../../model/instruction.js';
import { memoizeByIdentity } from '../../../util/collections.js';

/** One line of a block, without its list marker or fence. */
export interface InstructionLine {
  instruction: Instruction;
  block: Block;
  /** Its 0-based index in the passage. */
  number: number;
  text: string;
  /** Its offset in the block's text. */
  offset: number;
  /** In a code block, the nearest comment above it since the last blank line. */
  comment: string;
}

/** Some characters of a line. */
export interface LineSpan {
  line: InstructionLine;
  start: number;
  text: string;
}

/** The `number` of a line that stands for a value of the instruction's scope, which is not in its passage. */
export const SCOPE_LINE = -2;

/** A longer line is pasted data, and is treated as empty. */
const MAX_LINE_LENGTH = 4000;
const MAX_SENTENCE_LENGTH = 300;

export const listLines = memoizeByIdentity((instruction: Instruction): InstructionLine[] =>
  instruction.passage.blocks.flatMap((block) => {
    if (block.kind === 'html' && block.text.trimStart().startsWith('<!--')) return [];
    let [nextOffset, comment] = [0, ''];
    return block.text.split('\n').map((text, index) => {
      const offset = nextOffset;
      nextOffset += text.length + 1;
      if (block.kind === 'code' && /^\s*(#|\/\/|[❌✅]|$)/u.test(text))
        comment = text.slice(0, MAX_SENTENCE_LENGTH).trim();
      return {
        instruction,
        block,
        number: block.line + index,
        text: text.length > MAX_LINE_LENGTH ? '' : text,
        offset,
        comment,
      };
    });
  }),
);

/** `<name>` in `docs/<name>.md` is a placeholder, so HTML tags other than comments are not markup here. */
const parseBlockMarkup = memoizeByIdentity(({ kind, text }: Block) => {
  const all = kind === 'code' ? [] : parseInlineSpans(text);
  const inlines = all.filter((inline) => inline.kind !== 'html' || inline.text.startsWith('<!--'));
  return { inlines, maskedText: maskSpans(text, inlines) };
});

/** Lists the inline markup that starts on `line`, with offsets into the line. */
export const listInlines = memoizeByIdentity(({ block, offset, text }: InstructionLine): InlineSpan[] =>
  /[`<@\]]|:\/\//.test(text)
    ? parseBlockMarkup(block)
        .inlines.filter(({ textStart }) => textStart >= offset && textStart < offset + text.length)
        .map((inline) => ({
          ...inline,
          ...{ start: inline.start - offset, end: inline.end - offset },
          ...{ textStart: inline.textStart - offset, textEnd: inline.textEnd - offset },
        }))
    : [],
);

export const listCodeSpans = (line: InstructionLine): LineSpan[] =>
  listInlines(line).flatMap(({ kind, textStart, text }) => (kind === 'code' ? { line, start: textStart, text } : []));

export const findEnclosingInline = ({ line, start }: LineSpan): InlineSpan | undefined =>
  listInlines(line).findLast((inline) => inline.start <= start && start < inline.end);

/** Returns the text of `line` with "§" for each character of its inline markup. */
export const maskLine = ({ block, offset, text }: InstructionLine): string =>
  parseBlockMarkup(block).maskedText.slice(offset, offset + text.length);

/** Returns the span of `match`, or of its named `group`, which requires the pattern's `d` flag. */
export function toMatchSpan(line: InstructionLine, match: RegExpExecArray, group?: string): LineSpan {
  if (group === undefined) return { line, start: match.index, text: match[0] };
  return { line, start: match.indices?.groups?.[group]?.[0] ?? 0, text: match.groups?.[group] ?? '' };
}

export const getTextBefore = ({ line, start }: LineSpan, maxLength = 120): string =>
  line.text.slice(Math.max(0, start - maxLength), start);

export const getTextAfter = ({ line, start, text }: LineSpan, maxLength = 120): string =>
  line.text.slice(start + text.length, start + text.length + maxLength);

/** Finds the cell of a table row in the first column, other than the row's name, whose title matches `title`. */
export function findCell(line: InstructionLine, title: RegExp): (LineSpan & { title: string }) | undefined {
  const { cells = [], leadIn } = line.block;
  const column = leadIn?.cells?.findIndex((each) => title.test(each)) ?? -1;
  if (column < 1) return undefined;
  const start = cells.slice(0, column).join(' | ').length + 3;
  return { line, start, text: cells[column] ?? '', title: leadIn?.cells?.[column] ?? '' };
}

/** A directory tree without a fence is no prose either. */
export const isVerbatim = memoizeByIdentity(({ kind, text }: Block): boolean => kind === 'code' || text.includes('└─'));

/** Replaces each code span, link and path of `text` with one "§", so that its words are not read as prose. */
export const maskCode = (text: string): string => text.replace(/`[^`]*`|(?<![\w.-])[\w.-]*\/[\w./-]*|§+/g, '§');

/**
 * Returns the text of the sentence on each side of `span`, unwrapped. `before` and `after` are the prose alone, with
 * markup masked. In verbatim text, they are the comment above the line and the comment beside it.
 */
export const getSentence = memoizeByIdentity((span: LineSpan) => {
  const { block, offset, comment } = span.line;
  if (isVerbatim(block)) {
    const [rawBefore, rawAfter] = [getTextBefore(span), getTextAfter(span)];
    const remark = /(?:\s(?:#|\/\/|[-–—←]\s|\s(?=\S)|(?=[(（]))|[（：]).*/.exec(rawAfter)?.[0] ?? '';
    return { rawBefore, rawAfter, before: maskCode(comment), after: maskCode(remark) };
  }
  const { maskedText } = parseBlockMarkup(block);
  const [start, end] = [offset + span.start, offset + span.start + span.text.length];
  const before = splitSentences(maskedText.slice(Math.max(0, start - MAX_SENTENCE_LENGTH), start)).at(-1) ?? '';
  const after = splitSentences(maskedText.slice(end, end + MAX_SENTENCE_LENGTH))[0] ?? '';
  const unwrap = (text: string) => text.replace(/\s*\n\s*/g, ' ');
  return {
    rawBefore: unwrap(block.text.slice(start - before.length, start)),
    rawAfter: unwrap(block.text.slice(end, end + after.length)),
    before: unwrap(maskCode(before).replace(/§+$/, '')),
    after: unwrap(maskCode(after).replace(/^§+/, '')),
  };
});
