// Finds the rules of a moved section that hold for every task, and are therefore copied below its pointer.
import { type Block, parsePassage } from '../../../markdown/blocks.js';
import { findCodeSpans, maskSpans } from '../../../markdown/inline.js';
import { splitSentences } from '../../../markdown/sentences.js';
import { CONDITION, LEAD_IN } from '../../../markdown/units.js';
import { isForbiddingLabel, isProhibition } from '../../../model/prohibition.js';
import { findRedLine, isRedLine, splitIntoRuleUnits } from '../../../model/red-lines.js';
import { isBlank } from '../../../util/text.js';
import type { OutlineSection } from './segments.js';
import { ASK_FIRST, EMPHASIS, GATE, HARM, isOrder, OTHER_PROHIBITION } from './vocabulary.js';

/** A rule that introduces a longer example is its caption. */
const MAX_CODE_LINES = 8;
/** The items of a longer list are judged one by one, unless its lead-in forbids them. */
const MAX_LIST_LINES = 12;
const BOLD_LABEL = /^[^\p{L}*]*\*\*[^*]*[^*.!。]\*\*[:：]?$/u;

const isLabel = ({ text }: Block): boolean => LEAD_IN.test(text) || BOLD_LABEL.test(text);

function isBindingText(text: string, isLimited: boolean): boolean {
  if (isRedLine(text) || OTHER_PROHIBITION.test(text)) return true;
  return splitSentences(maskSpans(text, findCodeSpans(text), 'x')).some(
    (sentence) =>
      ASK_FIRST.test(sentence) ||
      (GATE.test(sentence) && (isOrder(sentence) || LEAD_IN.test(sentence) || BOLD_LABEL.test(sentence))) ||
      (HARM.test(text) && isProhibition(sentence) && isOrder(sentence)) ||
      (EMPHASIS.test(sentence) && !isLimited),
  );
}

const countLines = ({ line, end }: Block): number => end - line;

function listLeadIns(block: Block): Block[] {
  return block.leadIn ? [block.leadIn, ...listLeadIns(block.leadIn)] : [];
}

/** A stressed order in a step or under a condition holds for that occasion, and not for every task. */
const isLimiting = ({ isNumbered, text }: Block): boolean => isNumbered === true || /^[^\p{L}]*if\b/iu.test(text);

/** Returns the blocks that complete `rule`: the rest of its list item, and the list, code or paragraph that it introduces. */
function listDependents(rule: Block, blocks: readonly Block[]): Block[] {
  const later = blocks.slice(blocks.indexOf(rule) + 1);
  const isInItem = (block: Block) => rule.item !== undefined && block.line < rule.item.to;
  const isOutside = (block: Block) => !isInItem(block) && (rule.item || !listLeadIns(block).includes(rule));
  const outsideIndex = later.findIndex(isOutside);
  const dependents = outsideIndex < 0 ? later : later.slice(0, outsideIndex);
  const [next] = later;
  if (dependents.length === 0)
    return next && isLabel(rule) && !rule.item ? [next, ...listDependents(next, blocks)] : [];
  const text = dependents.filter((block) => block.kind !== 'code' || countLines(block) <= MAX_CODE_LINES + 1);
  const isShort = (text.at(-1)?.end ?? 0) - rule.end <= MAX_LIST_LINES;
  return isLabel(rule) || (isShort && (rule.item || text[0]?.kind === 'code')) ? text : [];
}

function selectRuleBlocks({ headings, body }: OutlineSection, blocks: readonly Block[]): Set<Block> {
  const heading = headings.at(-1) ?? '';
  const [first, second] = splitIntoRuleUnits(body);
  // A heading such as "Never do these" or "Ask first" makes a rule of each line below it.
  const bindsAll =
    ASK_FIRST.test(heading) ||
    (second && findRedLine({ ...second, prose: [], rows: [], steps: undefined }, 1, headings));
  if (bindsAll) return new Set(blocks);
  const bindsFirst = first && findRedLine({ ...first, prose: [], rows: [], steps: undefined }, 0, headings);
  const selected = new Set<Block>();
  let label: Block | undefined;
  for (const block of blocks) {
    const isRule =
      block.kind === 'row'
        ? block.cells?.some((cell) => /\S \S+ \S|\p{sc=Han}{5}/u.test(cell) && isRedLine(cell))
        : block.kind === 'paragraph' &&
          ((bindsFirst && block === blocks[0]) ||
            isBindingText(block.text, [block, ...listLeadIns(block)].some(isLimiting)) ||
            (isLabel(block) && /\bnever\b/i.test(block.text) && isForbiddingLabel(block.text)));
    const dependents = isRule && block.kind !== 'row' ? listDependents(block, blocks) : [];
    // A label whose example is too long to copy would dangle.
    if (isRule && !LEAD_IN.test((dependents.at(-1) ?? block).text)) {
      // A paragraph that merely precedes a list is not its lead-in.
      const leadIns = listLeadIns(block).filter(
        (leadIn) => leadIn.item ?? (leadIn.kind !== 'paragraph' || isLabel(leadIn)),
      );
      const nearLabel =
        label &&
        !(block.depth === 0 && BOLD_LABEL.test(block.text)) &&
        (block.depth === 0 || BOLD_LABEL.test(label.text))
          ? [label]
          : [];
      for (const part of [...nearLabel, ...leadIns, block, ...dependents]) selected.add(part);
    }
    const isLabelLine = block.depth === 0 && block.kind === 'paragraph' && isLabel(block);
    // A bold condition, such as "**On Windows**", governs all text up to the next label.
    if (isLabelLine || !label || !BOLD_LABEL.test(label.text) || !CONDITION.test(label.text))
      label = isLabelLine ? block : undefined;
  }
  return selected;
}

/** Returns the indexes of the lines of `section.body` to copy: each binding rule with its lead-in, and the blank lines between. */
export function findBindingLines(section: OutlineSection): number[] {
  const { body } = section;
  const isSelected = body.map(() => false);
  for (const { kind, line, end, language } of selectRuleBlocks(section, parsePassage(body.join('\n')).blocks)) {
    let [from, to] = [language === undefined ? line : line - 1, kind === 'header-row' ? end + 1 : end];
    // A quote is copied whole, since its first line may be its label, as in "> [!CAUTION]".
    const isQuoted = (index: number) => body[line]?.startsWith('>') === true && body[index]?.startsWith('>');
    while (isQuoted(from - 1)) from--;
    while (isQuoted(to)) to++;
    isSelected.fill(true, from, to);
  }
  const indexes: number[] = [];
  body.forEach((line, index) => {
    if (!isSelected[index]) return;
    const previous = indexes.at(-1) ?? index;
    const blankOffset = body.slice(previous + 1, index).findIndex(isBlank);
    const blankIndex = previous + 1 + blankOffset;
    if (blankOffset >= 0 && !isBlank(body[previous] ?? '')) indexes.push(blankIndex);
    if (indexes.length > 0 || !isBlank(line)) indexes.push(index);
  });
  return indexes;
}
