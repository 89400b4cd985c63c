import type { TaskRunner } from '../../../repository/manifests/task-files.js';
import { toWordSet } from '../../../util/sequences.js';
import type { LineSpan } from '../text/lines.js';
import type { TaskInvocation, TaskMention } from './mention.js';

const COMMON_BUILT_INS = `add audit bin cache config create dedupe dlx exec help i info init install link list login logout ls
  outdated pack patch patch-commit publish rebuild remove rm uninstall unlink up update upgrade version view why`;

/** Each package manager's own commands, which never run a script of that name. */
export const BUILT_IN_COMMANDS = new Map(
  Object.entries({
    npm: '',
    pnpm: 'approve-builds ci deploy doctor env fetch import install-test licenses prune recursive root self-update server setup store t',
    yarn: 'autoclean check constraints explain global import licenses node npm plugin set unplug upgrade-interactive workspaces',
    bun: 'build pm repl test x',
  }).map(([manager, commands]) => [manager, toWordSet(`${COMMON_BUILT_INS} ${commands}`)]),
);

/** Words that show a line with `make` or `just` to be English. */
const ENGLISH_WORDS =
  toWordSet(`a an the it them this that sure sense use changes your any no one some in to for and or is as
  command commands target targets recipe recipes task script name`);

const TASK_NAME = /^\w[\w:./-]*(?<![:.-])$/;

const ARGUMENT_PARSERS = new Map<string, (words: readonly string[]) => TaskInvocation[]>([
  ['make', (words) => listTargets('make target', parseArguments(words, /^(-C|--directory|-f|--file)$/))],
  ['task', (words) => listTargets('task', parseArguments(words, /^(-d|--dir|-t|--taskfile)$/))],
  ['just', ([name = '']) => (ENGLISH_WORDS.has(name) ? [] : [{ runner: 'just recipe', name }])],
  ['deno', (words) => findAfter(/^task$/, 'Deno task', parseArguments(words, /^(-f|--filter|--cwd|-c|--config)$/))],
  ['mise', (words) => findAfter(/^(run|r)$/, 'mise task', parseArguments(words, /^(-C|--cd|-E|--env)$/))],
]);

/** Extracts the package scripts, make targets and other tasks that the command of `words` runs. */
export function extractTasks(words: readonly LineSpan[]): TaskMention[] {
  const texts = words.map(({ text }) => text);
  const [program = '', ...rest] = texts;
  return (ARGUMENT_PARSERS.get(program)?.(rest) ?? findScript(program, rest)).flatMap((task) => {
    const index = texts.lastIndexOf(task.name, texts.includes('--') ? texts.indexOf('--') : -1);
    const span = words[index];
    return span && TASK_NAME.test(task.name)
      ? { form: 'task', span, command: texts.slice(0, index + 1).join(' '), ...task }
      : [];
  });
}

interface ParsedArguments {
  operands: string[];
  selector?: string;
}

/** `selectorOption` matches the options whose value says where the task is defined. */
function parseArguments(words: readonly string[], selectorOption: RegExp): ParsedArguments {
  const operands = [];
  let selector: string | undefined;
  for (let index = 0; index < words.length && words[index] !== '--'; index++) {
    const word = words[index] ?? '';
    const [option = '', value] = word.split('=');
    if (selectorOption.test(option)) selector = value ?? words[++index];
    else if (!word.startsWith('-') && value === undefined) operands.push(word);
  }
  return { operands, selector };
}

/** `make -j 4 lint test > log.txt` runs `lint` and `test`. */
function listTargets(runner: TaskRunner, { operands, selector }: ParsedArguments): TaskInvocation[] {
  if (operands.some((word) => ENGLISH_WORDS.has(word))) return [];
  const names = operands.filter((operand) => !/^\d+$/.test(operand));
  const end = names.findIndex((name) => !TASK_NAME.test(name));
  return names.slice(0, end < 0 ? undefined : end).map((name) => ({ runner, name, selector }));
}

const findAfter = (
  subcommand: RegExp,
  runner: TaskRunner,
  { operands: [first = '', name = ''], selector }: ParsedArguments,
) => (subcommand.test(first) ? [{ runner, name, selector }] : []);

function findScript(program: string, words: readonly string[]): TaskInvocation[] {
  const builtIns = BUILT_IN_COMMANDS.get(program);
  if (!builtIns || words.includes('--if-present')) return [];
  const selectorOption = program === 'npm' ? /^(-w|--workspace|--prefix)$/ : /^(-F|--filter|-C|--dir|--cwd|workspace)$/;
  const { operands, selector } = parseArguments(words, selectorOption);
  const [first = '', second = ''] = operands;
  const isRecursive = words.some((word) => /^(-r|--recursive|--workspaces|-ws)$/.test(word));
  const task = { runner: 'script', selector: selector ?? (isRecursive ? '*' : undefined) } as const;
  if (first === 'run' || first === 'run-script') {
    const mayBeProgram = program === 'yarn' || program === 'bun';
    return /[/.]/.test(second) && mayBeProgram ? [] : [{ ...task, name: second, mayBeProgram }];
  }
  if (program === 'npm') return first === 'test' || first === 'start' ? [{ ...task, name: first }] : [];
  return builtIns.has(first) || /[/.]/.test(first) ? [] : [{ ...task, name: first, mayBeProgram: true }];
}
