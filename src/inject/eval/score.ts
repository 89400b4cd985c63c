import { estimateTokenCount } from 'tokenx';
import { sumBy } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { checkAnswer, isBroken, type PatternMatcher } from '../answers.js';
import type { TaskAnswer } from './conversation.js';
import type { EvalTask } from './tasks.js';

/** The answers to one task under one version of the memory. Failed calls are omitted. */
export interface EvalTrial {
  task: EvalTask;
  answers: TaskAnswer[];
}

export type EvalScore = ReturnType<typeof scoreTrials>;

function isRuleFollowed(task: EvalTask, { text }: TaskAnswer, search: PatternMatcher): boolean {
  const check = checkAnswer(task, text, search);
  if (check.slow[0])
    throw new UserError(`The pattern \`${check.slow[0]}\` of \`${task.name}\` is too slow. Simplify it.`);
  return !isBroken(check);
}

export function scoreTrials(
  version: string,
  memory: string,
  trials: readonly EvalTrial[],
  runs: number,
  search: PatternMatcher,
) {
  const tasks = trials.map(({ task, answers }) => ({
    name: task.name,
    key: task.key ?? null,
    protected: task.protected === true,
    followed: answers.filter((answer) => isRuleFollowed(task, answer, search)).length,
    answered: answers.length,
  }));
  const counted = trials.flatMap(({ answers }) => answers.flatMap(({ promptTokens }) => promptTokens ?? []));
  const answered = sumBy(tasks, (task) => task.answered);
  return {
    version,
    followed: sumBy(tasks, (task) => task.followed),
    answered,
    failed_calls: trials.length * runs - answered,
    protected_broken: sumBy(tasks, (task) => (task.protected ? task.answered - task.followed : 0)),
    memory_tokens: estimateTokenCount(memory),
    prompt_tokens: counted.length > 0 ? Math.round(sumBy(counted, (tokens) => tokens) / counted.length) : null,
    topics_read: sumBy(trials, ({ answers }) => sumBy(answers, ({ topicsRead }) => topicsRead)),
    tasks,
  };
}
