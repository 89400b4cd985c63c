import { isMap, type ParsedNode, stringify } from 'yaml';
import type { EntryFields } from '../../model/entry.js';
import { detectLineEnding } from '../../util/text.js';
import {
  getColumn,
  findNodeEnd,
  planFlowRemovals,
  detectFlowSeparator,
  indentText,
  findLineEnd,
  findLineStart,
  type Splice,
} from './splice.js';

/** The fields to set. Undefined removes one. */
export type FieldEdits = Partial<EntryFields>;

export const toYaml = (value: unknown): string => stringify(value, { lineWidth: 0, blockQuote: 'literal' });

interface FieldRange {
  name: string;
  start: number;
  end: number;
}

/** Sets fields of a YAML or JSON map, and removes those that are undefined. */
export function planFieldSplices(text: string, node: ParsedNode, edits: Record<string, unknown>): Splice[] {
  if (!isMap(node)) return [];
  const newline = detectLineEnding(text);
  const fields = node.items.map(({ key, value }): FieldRange => ({
    name: String(key),
    start: key.range[0],
    end: findNodeEnd(text, value ?? key),
  }));
  const last = fields.at(-1);
  if (!last) return [];
  const values = new Map(Object.entries(edits));
  const isRemoved = (index: number) =>
    values.has(fields[index]?.name ?? '') && values.get(fields[index]?.name ?? '') === undefined;
  const column = getColumn(text, last.start);
  const formatField = (name: string) =>
    node.flow
      ? `${JSON.stringify(name)}: ${JSON.stringify(values.get(name))}`
      : indentText(toYaml({ [name]: values.get(name) }).slice(0, -1), column)
          .slice(column)
          .replaceAll('\n', newline);

  const replaced = fields
    .filter(({ name }) => values.get(name) !== undefined)
    .map(({ name, start, end }) => ({ from: start, to: end, text: formatField(name) }));
  const separator = node.flow ? detectFlowSeparator(text, last.start, newline) : newline + ' '.repeat(column);
  const at = node.flow ? last.end : findLineEnd(text, last.end);
  const added = [...values.keys()]
    .filter((name) => values.get(name) !== undefined && !fields.some((field) => field.name === name))
    .map((name) => ({ from: at, to: at, text: separator + formatField(name) }));
  const removed = node.flow
    ? planFlowRemovals(
        text,
        fields.map(({ start, end }) => [start, end]),
        isRemoved,
      )
    : planBlockRemovals(text, fields, isRemoved);
  return [...replaced, ...removed, ...added];
}

function planBlockRemovals(
  text: string,
  fields: readonly FieldRange[],
  isRemoved: (index: number) => boolean,
): Splice[] {
  const firstKept = fields.findIndex((_, index) => !isRemoved(index));
  return fields.flatMap(({ start, end }, index) => {
    if (!isRemoved(index)) return [];
    const following = fields[index + 1]?.start ?? end;
    // A comment beside or below the field stays.
    if (text.slice(end, index < firstKept ? following : findLineEnd(text, end)).trim() !== '')
      return { from: start, to: end, text: '' };
    if (index < firstKept) return { from: start, to: following, text: '' };
    return { from: findLineEnd(text, findLineStart(text, start) - 1), to: findLineEnd(text, end), text: '' };
  });
}
