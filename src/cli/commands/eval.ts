import { existsSync, writeFileSync } from 'node:fs';
import { type TaskAnswer, requestAnswer } from '../../inject/eval/conversation.js';
import { generateTaskDrafts } from '../../inject/eval/draft.js';
import type { MemoryVersion } from '../../inject/eval/memory-text.js';
import { scoreTrials, type EvalTrial } from '../../inject/eval/score.js';
import { isRunnableTask, parseTasks, type EvalTask } from '../../inject/eval/tasks.js';
import { requestCompletion, type ChatEndpoint } from '../../io/http/chat.js';
import { parseSecureUrl, parseHttpUrl } from '../../io/http/request.js';
import { createTimedSearch } from '../../io/timed-search.js';
import { isProtected } from '../../model/entry.js';
import { type EvalFormat, formatScores } from '../../report/eval.js';
import { findEntry } from '../../store/load/store.js';
import { deduplicate } from '../../util/collections.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { formatPartialList, formatCount } from '../../util/text.js';
import { loadValidStore } from '../editing.js';
import { loadMemoryVersion } from '../memory-versions.js';
import { isFile, readText } from '../named-files.js';
import { parseIntegerOption } from '../numbers.js';
import { type ExitCode, EXIT, print, printLines, warn } from '../output.js';
import { openProject, type Project } from '../project.js';
import { loadServableStore } from '../serving.js';

interface Options {
  init?: boolean;
  endpoint?: string;
  model?: string;
  memory: string[];
  runs: string;
  timeout: string;
  format: EvalFormat;
}

const MAX_CONSECUTIVE_FAILURES = 3;

export default async function evaluate(options: Options, file = 'memprune.eval.yaml'): Promise<ExitCode> {
  const project = openProject();
  if (options.init) return writeDrafts(project, file);
  const endpoint = parseEndpoint(options);
  const runs = parseIntegerOption('--runs', options.runs, 1, 1000);
  const tasks = await loadTasks(project, file);
  // Load every version before the first call, so that an invalid `--memory` value wastes no tokens.
  const memories = new Map<string, MemoryVersion>();
  for (const version of deduplicate(options.memory)) memories.set(version, await loadMemoryVersion(project, version));

  const ask = createAnswerRequester(endpoint);
  const search = createTimedSearch();
  const scores = [];
  for (const [version, memory] of memories) {
    warn([`${version}: ${formatCount(tasks.length * runs, 'call')}`]);
    const trials = tasks.map((task): EvalTrial => ({ task, answers: [] }));
    for (let run = 0; run < runs; run++)
      for (const { task, answers } of trials) answers.push(...(await ask(task, memory)));
    scores.push(scoreTrials(version, memory.getLoadedText(), trials, runs, search));
  }
  print(formatScores(scores, options.format, { model: endpoint.model, runs }));
  return scores.every(({ answered }) => answered > 0) ? EXIT.clean : EXIT.failure;
}

async function writeDrafts({ snapshot }: Project, file: string): Promise<ExitCode> {
  if (existsSync(file)) throw new UserError(`${file} exists. Name another file for the drafts.`);
  const { text, count } = generateTaskDrafts(await loadServableStore(snapshot));
  if (count === 0)
    throw new UserError('No entry is protected or has `expect` or `reject`, so there is nothing to draft a task from.');
  writeFileSync(file, text, { flag: 'wx' });
  printLines([`Wrote ${formatCount(count, 'draft')} to ${file}. Review and edit each before you trust a score.`]);
  return EXIT.clean;
}

function parseEndpoint({ endpoint, model, timeout }: Options): ChatEndpoint {
  if (!endpoint || !model)
    throw new UserError('Give --endpoint and --model, such as http://localhost:11434/v1 and a model that it has.');
  const key = process.env.MEMPRUNE_API_KEY;
  const url = key
    ? parseSecureUrl(endpoint, 'With MEMPRUNE_API_KEY, --endpoint')
    : parseHttpUrl(endpoint, '--endpoint');
  return { url, model, key, timeoutSeconds: parseIntegerOption('--timeout', timeout, 1, 3600) };
}

async function loadTasks(project: Project, file: string): Promise<EvalTask[]> {
  if (!isFile(file)) throw new UserError(`There is no ${file}. \`memprune eval --init\` drafts one.`);
  const tasks = parseTasks(file, readText(file));
  const drafts = tasks.filter((task) => !isRunnableTask(task)).map(({ name }) => name);
  if (drafts.length === tasks.length) throw new UserError(`No task in ${file} has a prompt and a pattern.`);
  if (drafts.length > 0) warn([`Skipped tasks that lack a prompt or a pattern: ${formatPartialList(drafts, 10)}.`]);
  const store = await loadValidStore(project);
  // An unknown key throws here. Otherwise its task would silently count as unprotected.
  const isProtectedKey = (key?: string) =>
    key !== undefined && store.entries.length > 0 && isProtected(findEntry(store, key), store.config);
  return tasks
    .filter(isRunnableTask)
    .map((task) => ({ ...task, protected: task.protected ?? isProtectedKey(task.key) }));
}

/** The returned function yields no answer for a failed call, and throws after `MAX_CONSECUTIVE_FAILURES`. */
function createAnswerRequester(
  endpoint: ChatEndpoint,
): (task: EvalTask, memory: MemoryVersion) => Promise<TaskAnswer[]> {
  let failures = 0;
  return async (task, memory) => {
    try {
      const answer = await requestAnswer(task, memory, (messages) => requestCompletion(endpoint, messages));
      failures = 0;
      return [answer];
    } catch (error) {
      if (++failures === MAX_CONSECUTIVE_FAILURES || !(error instanceof UserError)) throw error;
      warn([getErrorMessage(error)]);
      return [];
    }
  };
}
