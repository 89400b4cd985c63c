import { markdownTable } from 'markdown-table';
import type { EvalScore } from '../inject/eval/score.js';
import { formatNumber } from '../util/text.js';
import { escapeInlineMarkdown, toJson } from './escape.js';
import { formatTextTable } from './text.js';

export type EvalFormat = 'text' | 'markdown' | 'json';

const formatRatio = ({ followed, answered }: { followed: number; answered: number }): string =>
  `${followed}/${answered}`;

export function formatScores(
  scores: readonly EvalScore[],
  format: EvalFormat,
  run: { model: string; runs: number },
): string {
  if (format === 'json') return toJson({ ...run, versions: scores });
  const hasReads = scores.some(({ topics_read }) => topics_read > 0);
  const totals = [
    [
      'Memory',
      'Rules followed',
      'Protected broken',
      'Memory tokens',
      'Prompt tokens',
      'Failed calls',
      ...(hasReads ? ['Topics read'] : []),
    ],
    ...scores.map((score) => [
      score.version,
      score.answered > 0
        ? `${formatRatio(score)} (${Math.round((100 * score.followed) / score.answered)}%)`
        : 'no answers',
      formatNumber(score.protected_broken),
      formatNumber(score.memory_tokens),
      score.prompt_tokens === null ? 'unknown' : formatNumber(score.prompt_tokens),
      formatNumber(score.failed_calls),
      ...(hasReads ? [formatNumber(score.topics_read)] : []),
    ]),
  ];
  const byTask = [
    ['Task', ...scores.map(({ version }) => version)],
    ...(scores[0]?.tasks ?? []).map((task, index) => [
      task.name + (task.protected ? ' (protected)' : ''),
      ...scores.map(({ tasks }) => formatRatio(tasks[index] ?? task)),
    ]),
  ];
  const formatTable = (rows: string[][]) =>
    format === 'text' ? formatTextTable(rows) : markdownTable(rows.map((cells) => cells.map(escapeInlineMarkdown)));
  return [totals, byTask].map(formatTable).join('\n\n');
}
