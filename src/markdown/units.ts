import { isBlank } from '../util/text.js';
import { type MarkdownNode, parseNodes } from './nodes.js';
import type { LineRange } from './range.js';

/** The smallest range that keeps its meaning alone: a paragraph, a list item, a table, a numbered list, or a list with its lead-in. */
export interface TextUnit extends LineRange {
  /** Its lines outside code fences, comments and tables. */
  prose: string[];
  /** The rows of its tables. */
  rows: string[];
  /** Its lines inside code fences, each with the fence's language. */
  code: { language: string; text: string }[];
  /** The merged units, for a numbered list or a condition. */
  steps?: TextUnit[];
}

export const LIST_ITEM = /^([-*+]|\d{1,9}[.)])[ \t]/;
export const LEAD_IN = /[:：][*_]{0,2}\s*$/;
const STEP = /^\d{1,9}(?=[.)][ \t])/;
const BOLD_LABEL = /^\*\*[^*]+\*\*[:：]?$/;
/** "On Windows" and "When deploying:" limit what follows, which would be a different rule without them. */
export const CONDITION =
  /^\W*(when|if|on|for|in|before|after|during|while|unless)\b|\bonly\b|如果|[时時前后]\W*$|場合/i;

/** A longer list is split from its lead-in, unless the lead-in governs each item, as "Never:" does. */
const MAX_LEAD_IN_LIST_LINES = 12;

/** Splits `lines` into units. `governs` returns true for a lead-in that changes the meaning of each item below it. */
export function splitUnits(lines: readonly string[], governs: (leadIn: string) => boolean): TextUnit[] {
  const blocks = parseSimpleUnits(lines);
  const units: TextUnit[] = [];
  for (let index = 0; index < blocks.length;) {
    const end = findLeadInEnd(blocks, index, lines, governs);
    units.push(mergeUnits(blocks.slice(index, end)));
    index = end;
  }
  return mergeProcedures(units, lines);
}

const mergeUnits = (group: readonly TextUnit[]): TextUnit => ({
  from: group[0]?.from ?? 0,
  to: group.at(-1)?.to ?? 0,
  prose: group.flatMap(({ prose }) => prose),
  rows: group.flatMap(({ rows }) => rows),
  code: group.flatMap(({ code }) => code),
});

/**
 * Merges a numbered list with the units between its steps, because a partial procedure reads as a complete one.
 * Also merges a bold condition with the units up to the next bold label.
 */
function mergeProcedures(units: readonly TextUnit[], lines: readonly string[]): TextUnit[] {
  const isCondition = (unit?: TextUnit) => [BOLD_LABEL, CONDITION].every((form) => form.test(unit?.prose[0] ?? ''));
  const groups: TextUnit[][] = [];
  let last: { group: number; number: number } | undefined;
  for (const unit of units) {
    const numbers = unit.prose.flatMap((line) => STEP.exec(line)?.[0] ?? []).map(Number);
    const follows = last?.group === groups.length - 1 && STEP.test(lines[unit.from] ?? '');
    const isLedIn =
      STEP.test(lines[unit.from] ?? '') && LEAD_IN.test(lines[(groups.at(-1)?.at(-1)?.to ?? 0) - 1] ?? '');
    const isGoverned = isLedIn || (isCondition(groups.at(-1)?.[0]) && !BOLD_LABEL.test(lines[unit.from] ?? ''));
    const first = last && (follows || numbers[0] === last.number + 1) ? last.group : groups.length - Number(isGoverned);
    const between = groups.splice(first + 1).flat();
    (groups[first] ??= []).push(...between, unit);
    if (numbers.length > 0) last = { group: first, number: numbers.at(-1) ?? 0 };
  }
  return groups.map((steps) => ({ ...mergeUnits(steps), ...(steps.length > 1 && { steps }) }));
}

/** Returns the index after `blocks[index]` and the blocks that it introduces. */
function findLeadInEnd(
  blocks: readonly TextUnit[],
  index: number,
  lines: readonly string[],
  governs: (text: string) => boolean,
) {
  const isItem = (block?: TextUnit) => block !== undefined && LIST_ITEM.test(lines[block.from] ?? '');
  const [block, next] = [blocks[index], blocks[index + 1]];
  if (!block || !next || block.prose.length === 0) return index + 1;
  const last = lines[block.to - 1] ?? '';
  const isLeadIn = LEAD_IN.test(last) || BOLD_LABEL.test(last);
  if (next.prose.length === 0) return isLeadIn || next.from === block.to ? index + 2 : index + 1;
  if (!isLeadIn || isItem(block) || !isItem(next)) return index + 1;
  let end = index + 1;
  while (isItem(blocks[end])) end++;
  return (blocks[end - 1]?.to ?? 0) - block.from <= MAX_LEAD_IN_LIST_LINES || governs(last) || CONDITION.test(last)
    ? end
    : index + 1;
}

/** Returns one unit for each top-level node. A node that cannot stand alone joins the unit before it. */
function parseSimpleUnits(lines: readonly string[]): TextUnit[] {
  const units: TextUnit[] = [];
  let previous: MarkdownNode | undefined;
  for (const node of parseNodes(lines)) {
    const isAdjacent = previous?.to === node.from && previous.kind !== 'code';
    const continuesUnit =
      node.kind === 'rule' ||
      /^\s/.test(lines[node.from] ?? '') ||
      (isAdjacent && node.kind !== 'item' && node.kind !== 'code');
    const unit = (continuesUnit && units.at(-1)) || { from: node.from, to: node.to, prose: [], rows: [], code: [] };
    if (unit !== units.at(-1)) units.push(unit);
    unit.to = node.to;
    classifyLines(lines, node, unit);
    previous = node;
  }
  return units;
}

/** Appends each line of `node` to `unit.prose`, `unit.rows` or `unit.code`. Fences, rules and comments go to none. */
function classifyLines(lines: readonly string[], node: MarkdownNode, unit: TextUnit): void {
  if (node.kind === 'rule') return;
  let index = node.from;
  const appendText = (end: number) => {
    for (const text of lines.slice(index, end))
      if (!isBlank(text)) (/^\s*\|/.test(text) ? unit.rows : unit.prose).push(text);
  };
  for (const { from, to, code } of node.literals) {
    appendText(from);
    if (code)
      for (const text of lines.slice(code.from, code.to))
        if (!isBlank(text)) unit.code.push({ language: code.language, text });
    index = to;
  }
  appendText(node.to);
}

/** Groups consecutive `units` by the result of `passes`, and returns the text of each group. */
export function partitionUnits(
  lines: readonly string[],
  units: readonly TextUnit[],
  passes: (unit: TextUnit, index: number) => boolean,
) {
  const runs: { from: number; to: number; passes: boolean }[] = [];
  units.forEach((unit, index) => {
    const [last, verdict] = [runs.at(-1), passes(unit, index)];
    if (last?.passes === verdict) last.to = unit.to;
    else runs.push({ from: unit.from, to: unit.to, passes: verdict });
  });
  return runs.map(({ from, to, passes }) => ({ content: lines.slice(from, to).join('\n'), passes }));
}
