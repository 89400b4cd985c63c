import type { Size } from '../model/size.js';
import type { PruneAction, Box } from '../prune/box.js';
import type { PruneReport } from '../prune/prune.js';
import { groupBy } from '../util/collections.js';
import { truncateToLine, formatNumber, formatPartialList, formatCount } from '../util/text.js';
import { toPlainLine, toJson } from './escape.js';
import { renderOutlineChart } from './prune-outline.js';
import { describeImpacts, type OutlineItem } from './outline.js';
import { formatItemLine } from './text.js';

/** The heading, the words for counting, and the advice for each action. */
export const ACTION_WORDS: Record<
  PruneAction,
  { heading: string; verb: string; noun: [string, string]; advice: string }
> = {
  restore: {
    heading: 'Bring back',
    verb: 'bring back',
    noun: ['item', 'items'],
    advice: 'The last prune was merged before it had caught up with these unticked boxes.',
  },
  correct: {
    heading: 'Correct',
    verb: 'make',
    noun: ['correction', 'corrections'],
    advice: 'Untick one to keep its lines as they are.',
  },
  remove: {
    heading: 'Remove dead lines',
    verb: 'remove',
    noun: ['dead passage', 'dead passages'],
    advice:
      "Git shows that everything they name was removed. An entry's lines go to the archive. Untick one to keep it.",
  },
  archive: {
    heading: 'Archive',
    verb: 'archive',
    noun: ['entry', 'entries'],
    advice: '`memprune restore` brings any back. Untick one to keep it.',
  },
  move: {
    heading: 'Move to topic files',
    verb: 'move',
    noun: ['topic', 'topics'],
    advice: 'A pointer under the same heading tells the agent when to read each. Untick one to pin its sections.',
  },
};

/** "archive 2 entries, move 5 topics, keep 1" */
export function describeBoxes(boxes: readonly Box[]): string {
  const ticked = groupBy(
    boxes.filter(({ isTicked }) => isTicked),
    ({ action }) => action,
  );
  const parts = [...ticked].map(
    ([action, { length }]) => `${ACTION_WORDS[action].verb} ${formatCount(length, ...ACTION_WORDS[action].noun)}`,
  );
  const kept = boxes.filter(({ isTicked }) => !isTicked);
  const [{ action } = { action: 'archive' as const }] = kept;
  const keeping = `keep ${parts.length > 0 ? kept.length : formatCount(kept.length, ...ACTION_WORDS[action].noun)}`;
  return [...parts, ...(kept.length > 0 ? [keeping] : [])].join(', ');
}

export function describeResult({ before, after }: Pick<PruneReport, 'before' | 'after'>): string {
  const change = (measure: keyof Size) =>
    `${before[measure] === after[measure] ? '' : `${formatNumber(before[measure])} → `}${formatNumber(after[measure])} ${measure}`;
  return `${change('lines')}, ${change('tokens')} in every session`;
}

/** Lists the affected task types, the period that the logs cover, and the deferred offers. */
export function listPlanFacts({ tasks, logs, deferred }: PruneReport): OutlineItem[] {
  const { until, current, hasStopped } = logs;
  return [
    // Without task types, this row would repeat the total.
    ...describeImpacts({ tasks: tasks.filter(({ name }) => name !== 'all tasks'), files: [] }),
    current && { label: "Agents' logs", text: `They cover ${current.from} to ${current.to}.` },
    hasStopped && {
      label: 'Hits have stopped',
      text: `The last hit file ends on ${until ?? ''}. Check the session hook and \`memprune hit --share\`.`,
    },
    deferred.length > 0 && {
      label: 'Waiting for a later run',
      text: `${formatPartialList(
        deferred.map((key) => `\`${key}\``),
        10,
      )}.`,
    },
  ].filter((fact) => typeof fact === 'object');
}

export function renderPlanText(report: PruneReport, { isDone }: { isDone: boolean }): string {
  const { boxes, needsPerson } = report;
  const quote = ({ action, text }: Box) =>
    action === 'move' ? [] : action === 'correct' ? text : [truncateToLine(text.join(' '), 200)];
  const groups = [...groupBy(boxes, ({ action }) => action)].map(([action, own]) => [
    `${ACTION_WORDS[action].heading}:`,
    ...own.flatMap((box) => [
      `  ${box.key}: ${box.reason}, ${box.evidence}`,
      ...quote(box).map((line) => `      ${line}`),
    ]),
  ]);
  const lead =
    boxes.length === 0
      ? 'Nothing to prune.'
      : `${isDone ? 'Pruned' : 'A prune would give'}: ${describeResult(report)}.`;
  const person = needsPerson.length > 0 ? ['Needs a person:', ...needsPerson.map((item) => `  - ${item}`)] : [];
  return [[lead], ...groups, renderOutlineChart(report.outlines), listPlanFacts(report).map(formatItemLine), person]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(toPlainLine).join('\n'))
    .join('\n\n');
}

export const renderPlanJson = ({ boxes, before, after, deferred, needsPerson, outlines }: PruneReport): string =>
  toJson({
    before,
    after,
    proposals: boxes.map(({ action, key, keys, reason, evidence, tokens, text }) => ({
      action,
      key,
      keys,
      reason,
      evidence,
      tokens,
      text: text.join('\n'),
    })),
    outlines,
    deferred,
    needs_person: needsPerson,
  });
