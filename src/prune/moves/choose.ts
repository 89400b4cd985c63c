// Chooses the runs of sections to move. It is a knapsack problem: the most size saved for the least needed text lost.
import type { Size } from '../../model/size.js';
import { hasBody, type OutlineSection } from '../../store/render/pointers/segments.js';
import { sumBy } from '../../util/collections.js';
import { mustKeepHeading, type ScoredSection, type SectionRun } from './document.js';

export const MIN_TOPIC_LINES = 10;
export const MAX_TOPIC_LINES = 150;

/** A section that tasks need more certainly than this stays, even if the budget is then missed. */
const MAX_NEED = 0.975;
/** If more of a long section would be copied below its pointer, the move is not worth two versions of it. */
const MAX_COPIED_SHARE = 0.5;
/** A run this short can move if it shares a topic with others. */
const MIN_RUN_LINES = 5;
/** A pointer with its heading. */
const POINTER_SIZE: Size = { lines: 2, tokens: 50 };
const TOKENS_PER_LINE = 20;
/** Choices whose savings differ by less than this share of the document count as one. */
const RESOLUTION = 1 / 400;

// A loss is in lines that an ordinary task needs and no longer has.
/** One more pointer for the agent to judge, and one more hunk to review. */
const POINTER_LOSS = 0.7;
/** A reviewer judges a whole chapter more easily than a part, and a topic more easily than a few lines. */
const PARTIAL_CHAPTER_LOSS = 0.6;
const SHORT_RUN_LOSS = 1.5;
/** A section that loses its heading to the pointer of a sibling. */
const SHARED_CHAPTER_LOSS = 6;
const SHARED_SUBSECTION_LOSS = 0.15;

/** Converts a size and a number of entries to the unit of savings. */
export type Weigh = (size: Size, entryCount: number) => number;

/** One set of runs, as a linked list in document order. */
export interface Choice {
  saving: number;
  loss: number;
  first?: { start: number; end: number; rest: Choice };
}

/** Weighs lines and tokens equally, in lines of average length. */
export const computeTextWeight: Weigh = ({ lines, tokens }) => (lines + tokens / TOKENS_PER_LINE) / 2;

/** It rises steeply, from 0.25 at a `need` of 0.5 to 2 at 0.9, so that the most certainly needed sections go last. */
const computeLineLoss = (need: number): number => (0.65 * need ** 2) / (1.15 - need);

/** Returns the length of the heading paths of the document's top-level sections, which is 2 below a title. */
export const getChapterDepth = (sections: readonly OutlineSection[]): number =>
  sections.filter(({ headings }) => headings.length === 1).length === 1 &&
  sections.some(({ headings }) => headings.length > 1)
    ? 2
    : 1;

/** Yields each valid run that starts at `start`, as its end index, saving and loss. */
function* iterateRuns(sections: readonly ScoredSection[], start: number, chapterDepth: number, weigh: Weigh) {
  const first = sections[start] as ScoredSection;
  const depth = first.headings.length;
  let [saving, loss, lineCount, bodyCount, childCount, siblingCount] = [0, 0, 0, 0, 0, 0];
  for (let index = start; index < sections.length; index++) {
    const section = sections[index] as ScoredSection;
    const { headings, size, copiedSize, disuse, need } = section;
    const isSibling = index > start && headings.length === depth && depth > 0;
    if (section.pin || (need > MAX_NEED && !disuse && hasBody(section))) return;
    if (size.lines >= MIN_TOPIC_LINES && copiedSize.tokens > MAX_COPIED_SHARE * size.tokens) return;
    if (headings.length < depth || (headings.length === 0) !== (depth === 0)) return;
    // A chapter that keeps its heading has a pointer of its own, and so starts a run.
    if (isSibling && depth <= chapterDepth && mustKeepHeading(section)) return;
    lineCount += size.lines;
    bodyCount += Number(hasBody(section));
    childCount += Number(headings.length === depth + 1);
    siblingCount += Number(isSibling);
    // A single section is never cut, so it may exceed the limit.
    if (lineCount > MAX_TOPIC_LINES && bodyCount > 1) return;

    const hasPointer = index === start || mustKeepHeading(section);
    saving += weigh(size, section.entries.length) - weigh(copiedSize, 0) - (hasPointer ? weigh(POINTER_SIZE, 0) : 0);
    if (hasBody(section))
      loss += (disuse ? -1 : computeLineLoss(need)) * (computeTextWeight(size, 0) - computeTextWeight(copiedSize, 0));
    if (hasPointer) loss += POINTER_LOSS;
    else if (isSibling) loss += depth > chapterDepth ? SHARED_SUBSECTION_LOSS : SHARED_CHAPTER_LOSS;

    // A section that stays keeps its parent's heading, so that parent is the first of the run or precedes it.
    const nextDepth = sections[index + 1]?.headings.length ?? 0;
    const isClosed =
      nextDepth <= depth || (nextDepth === depth + 1 && siblingCount === 0 && (hasBody(first) || childCount > 1));
    const isWholeChapter = depth <= chapterDepth && nextDepth <= depth;
    const extraLoss = (isWholeChapter ? 0 : PARTIAL_CHAPTER_LOSS) + (lineCount < MIN_TOPIC_LINES ? SHORT_RUN_LOSS : 0);
    if (isClosed && lineCount >= MIN_RUN_LINES && bodyCount > 0 && saving > 0)
      yield { end: index + 1, saving, loss: loss + extraLoss };
  }
}

/** Returns the choices that no other beats in both saving and loss, sorted by both. The first has the lowest loss. */
export function listChoices(sections: readonly ScoredSection[], weigh: Weigh): Choice[] {
  const chapterDepth = getChapterDepth(sections);
  const step = Math.max(0.5, RESOLUTION * sumBy(sections, ({ size, entries }) => weigh(size, entries.length)));
  // `choices[index]` is for the sections from `index` on.
  const choices: Choice[][] = [];
  choices[sections.length] = [{ saving: 0, loss: 0 }];
  for (let start = sections.length - 1; start >= 0; start--) {
    const bySaving: (Choice | undefined)[] = [];
    for (const choice of choices[start + 1] ?? []) bySaving[Math.ceil(choice.saving / step)] = choice;
    for (const run of iterateRuns(sections, start, chapterDepth, weigh))
      for (const rest of choices[run.end] ?? []) {
        const [saving, loss] = [run.saving + rest.saving, run.loss + rest.loss];
        const slot = Math.ceil(saving / step);
        if (loss < (bySaving[slot]?.loss ?? Infinity))
          bySaving[slot] = { saving, loss, first: { start, end: run.end, rest } };
      }
    const best: Choice[] = [];
    for (const choice of bySaving.toReversed())
      if (choice && choice.loss < (best.at(-1)?.loss ?? Infinity)) best.push(choice);
    choices[start] = best.reverse();
  }
  return choices[0] ?? [];
}

export function listRuns(sections: readonly ScoredSection[], choice?: Choice): SectionRun[] {
  const runs: SectionRun[] = [];
  for (let run = choice?.first; run; run = run.rest.first) runs.push(sections.slice(run.start, run.end) as SectionRun);
  return runs;
}
