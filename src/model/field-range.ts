import { memoize, memoizeByIdentity } from '../util/collections.js';
import { createLineLookup } from '../util/text.js';
import { locateField, type Entry } from './entry.js';
import type { SourceRange } from './finding.js';

// YAML changes only whitespace and escapes. All other characters of a field appear in the file in the same order, so
// aligning the two texts gives their offsets.

type Field = 'content' | 'title';

const FIELD = /\b(content|title)["']?\s*:\s*(?:[&!]\S*\s+)*/g;
const INDENT = /^\s*(?:[&!]\S*\s+)*/;
const SOURCE_CHARACTER = {
  '"': /\\(?:x\w{2}|u\w{4}|U\w{8}|[^])|[^"]/gy,
  "'": /''|[^']/gy,
  '': /[^]/gy,
};
type Quote = keyof typeof SOURCE_CHARACTER;

function decodeCharacter(raw: string): string {
  if (raw.length === 1) return raw;
  if (raw.length > 2) return String.fromCodePoint(parseInt(raw.slice(2), 16));
  return /[nrtfvN_LP]/.test(raw.charAt(1)) ? ' ' : raw.charAt(1);
}

/** Maps each index of `content` to its offsets in `text`. Undefined if `content` does not start at `start`. */
function alignContent(content: string, text: string, start: number, quote: Quote) {
  const offsets = new Map<number, { from: number; to: number }>();
  const pattern = SOURCE_CHARACTER[quote];
  pattern.lastIndex = start + quote.length;
  const skipSpace = (position: number) => {
    while (/\s/.test(content.charAt(position))) position++;
    return position;
  };
  for (let position = skipSpace(0); position < content.length;) {
    const raw = pattern.exec(text);
    if (!raw) return undefined;
    const decoded = decodeCharacter(raw[0]);
    if (/\s/.test(decoded)) continue;
    if (!content.startsWith(decoded, position)) return undefined;
    for (let unit = 0; unit < decoded.length; unit++)
      offsets.set(position++, { from: raw.index, to: pattern.lastIndex });
    position = skipSpace(position);
  }
  const rest = text.slice(pattern.lastIndex);
  return quote === '' || /^(\s|\\[nrt\s])*["']/.test(rest) ? offsets : undefined;
}

let cachedLines = { text: '', lineAt: createLineLookup(''), starts: [0] };

/** Returns the line offsets of `text`. Caches the last result, because consecutive calls pass the same file. */
function getLineOffsets(text: string) {
  if (cachedLines.text !== text)
    cachedLines = {
      text,
      lineAt: createLineLookup(text),
      starts: [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)],
    };
  return cachedLines;
}

function mapFieldOffsets(entry: Entry, field: Field) {
  const { fileText, contentLine } = entry.origin;
  const content = entry[field] ?? '';
  const fieldLine = field === 'content' ? contentLine : locateField(entry, field).line;
  const { starts } = getLineOffsets(fileText);
  const lineStart = starts[fieldLine - 1] ?? 0;
  const line = fileText.slice(lineStart, starts[fieldLine]);
  const afterFields = [...line.matchAll(FIELD)]
    .filter(([, name]) => name === field)
    .map((name) => name.index + name[0].length);
  for (const column of [...afterFields, INDENT.exec(line)?.[0].length ?? 0, line.search(/\S/)]) {
    const first = line.charAt(column);
    const quoted =
      first === '"' || first === "'" ? alignContent(content, fileText, lineStart + column, first) : undefined;
    const offsets = quoted ?? alignContent(content, fileText, lineStart + column, '');
    if (offsets) return offsets;
  }
  return undefined;
}

const getFieldOffsets = memoizeByIdentity((entry: Entry) => memoize((field: Field) => mapFieldOffsets(entry, field)));

/**
 * Returns the source range of the field's characters `start` to `end`. Undefined if they span lines or come from an
 * alias.
 */
export function getFieldRange(entry: Entry, field: Field, start: number, end: number): SourceRange | undefined {
  const offsets = getFieldOffsets(entry)(field);
  const [first, last] = [offsets?.get(start), offsets?.get(end - 1)];
  if (!first || !last) return undefined;
  const { lineAt, starts } = getLineOffsets(entry.origin.fileText);
  const line = lineAt(first.from);
  const lineStart = starts[line - 1] ?? 0;
  if (lineAt(last.from) !== line) return undefined;
  return { line, column: first.from - lineStart + 1, endLine: line, endColumn: last.to - lineStart + 1 };
}
