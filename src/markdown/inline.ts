import type { StateInline } from 'markdown-it';
import { parser } from './parser.js';

/** Inline markup. Offsets are into the parsed text, and ends are exclusive. */
export interface InlineSpan {
  /** A `link` may also be an image or a link's definition. A `url` stands bare or in angle brackets. */
  kind: 'code' | 'link' | 'import' | 'url' | 'html';
  start: number;
  end: number;
  /** The code, the link's destination or the import's path, with backslash escapes resolved. `%20` stays. */
  text: string;
  /** The source range of `text`: inside the backticks or angle brackets, or after the `@`. */
  textStart: number;
  textEnd: number;
  /** Punctuation straight after an import, as in "@a.md, then". Claude Code reads it as part of the path. */
  punctuation?: string;
}

const MAY_HOLD_MARKUP = /[`<@]|\][(:]|:\/\//;
const DEFINITION = /^[ \t>]*\[(?!\^)[^[\]\n]{1,999}\]:\s*(?=\S)/;
const URL = /(?<url>(?:https?|ftp|file):\/\/[!-_a-~]+)/;
const IMPORT = /(?<=(?:^|[\s*])_{0,2})@(?<path>[\p{L}\p{N}_./~](?:\\ |[^\s\\*#§，。：；、！？（）])*)(?:#[\w-]*)?/u;
const BARE_MARKUP = new RegExp(`${URL.source}|${IMPORT.source}`, 'gu');

const libraryRules = parser.inline.ruler.getRules('');

// The parser's tokens have no offsets. This rule calls the parser's own rules and records the range that they consume.
parser.inline.ruler.before('text', 'offsets', (state, silent) => {
  const { pos: start, tokens } = state;
  const first = tokens.length;
  if (silent || !'`[!<'.includes(state.src.charAt(start)) || !libraryRules.some((rule) => rule(state, false)))
    return false;
  const token = tokens[tokens[first]?.type === 'text' ? first + 1 : first];
  const inline = token && toInlineSpan(token, state, start);
  if (inline) (state.env.inlines as InlineSpan[]).push(inline);
  return true;
});

function toInlineSpan({ type, content, markup }: StateInline['tokens'][number], state: StateInline, start: number) {
  const { src, pos: end } = state;
  const inside = (
    kind: InlineSpan['kind'],
    margin: number,
    text = src.slice(start + margin, end - margin),
  ): InlineSpan => ({
    kind,
    start,
    end,
    text,
    textStart: start + margin,
    textEnd: end - margin,
  });
  if (type === 'code_inline') return inside('code', (end - start - content.length) / 2, content);
  if (type === 'html_inline') return inside('html', 0);
  if (markup === 'autolink') return inside('url', 1);
  const labelEnd = parser.helpers.parseLinkLabel(state, src.indexOf('[', start), false);
  return parseLink(src, labelEnd + 2 + src.slice(labelEnd + 2, end).search(/\S/), start, end);
}

function parseLink(source: string, at: number, start: number, end: number): InlineSpan {
  const { ok, pos, str } = parser.helpers.parseLinkDestination(source, at, end);
  const margin = ok && source[at] === '<' ? 1 : 0;
  return { kind: 'link', start, end, text: ok ? str : '', textStart: at + margin, textEnd: ok ? pos - margin : at };
}

/** Returns the markup in one block's `text`, sorted by start. Code in a link's label comes after that link. */
export function parseInlineSpans(text: string): InlineSpan[] {
  if (!MAY_HOLD_MARKUP.test(text)) return [];
  const definition = DEFINITION.exec(text)?.[0];
  if (definition && /^(<[^>]*>|\S+)\s*(["'(].*)?$/s.test(text.slice(definition.length)))
    return [parseLink(text, definition.length, 0, text.length)];
  const inlines: InlineSpan[] = [];
  parser.inline.parse(text, parser, { inlines }, []);
  const byStart = (a: InlineSpan, b: InlineSpan) => a.start - b.start;
  inlines.sort(byStart);
  if (!/@|:\/\//.test(text)) return inlines;
  return [...inlines, ...Array.from(maskSpans(text, inlines).matchAll(BARE_MARKUP), toBareSpan)].sort(byStart);
}

function toBareSpan({ 0: whole, index: start, groups, input }: RegExpExecArray): InlineSpan {
  if (groups?.path === undefined) {
    const end = start + whole.length;
    return { kind: 'url', start, end, text: whole, textStart: start, textEnd: end };
  }
  const rawPath = input[start - 1] === '_' ? groups.path.replace(/_{1,2}$/, '') : groups.path;
  const path = rawPath.replace(/(?<=.)[.,:;!?)\]"'”’]{1,6}$/, '');
  const textEnd = start + 1 + path.length;
  const [punctuation] = /^[.,:;!?)\]"'”’，。：；、！？（）]+/.exec(input.slice(textEnd, textEnd + 6)) ?? [];
  const inline = { start, end: textEnd, text: path.replaceAll('\\ ', ' '), textStart: start + 1, textEnd };
  return { kind: 'import', ...inline, ...(punctuation && { punctuation }) };
}

export const findCodeSpans = (text: string): InlineSpan[] =>
  text.includes('`') ? parseInlineSpans(text).filter(({ kind }) => kind === 'code') : [];

/** Replaces each character of `inlines` in `text` by `mark`, so that their words are not read as prose. */
export function maskSpans(text: string, inlines: readonly InlineSpan[], mark = '§'): string {
  let result = '';
  for (const { start, end } of inlines)
    if (start >= result.length) result += text.slice(result.length, start) + mark.repeat(end - start);
  return result + text.slice(result.length);
}

/** Returns the markup of a whole document, with offsets into it. Only prose blocks that match `blockFilter` are parsed. */
export function parseDocumentSpans(markdown: string, blockFilter = /\S/): InlineSpan[] {
  const lineStarts = [0, ...Array.from(markdown.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  return parser.parse(markdown, {}).flatMap(({ type, map }) => {
    if (!map || !['paragraph_open', 'heading_open', 'tr_open', 'reference_definition'].includes(type)) return [];
    const from = lineStarts[map[0]] ?? 0;
    const block = markdown.slice(from, lineStarts[map[1]]);
    if (!blockFilter.test(block)) return [];
    // The parser does not treat CR as whitespace. Replacing it by a space keeps the offsets.
    return parseInlineSpans(block.replaceAll('\r', ' ')).map((inline) => ({
      ...inline,
      ...{ start: from + inline.start, end: from + inline.end },
      ...{ textStart: from + inline.textStart, textEnd: from + inline.textEnd },
    }));
  });
}
