import { posix } from 'node:path';
import type { Block } from '../../../markdown/blocks.js';
import { parseCommands, parseScriptLines } from '../../../markdown/shell.js';
import { toWordSet } from '../../../util/sequences.js';
import type { InstructionLine, LineSpan } from '../text/lines.js';
import { MAX_MENTION_LENGTH, type Mention, type PathMention } from './mention.js';
import { extractTasks } from './tasks.js';

/** Programs whose first operand must exist. */
const PROGRAMS_WITH_INPUT =
  toWordSet(`bash sh zsh pwsh source node tsx ts-node deno bun python python3 ruby perl php go lua
  Rscript cat less cp pytest`);
/** Programs whose other operands need not exist. */
const PROGRAMS_WITH_OUTPUT = toWordSet('touch mkdir tee cp mv ln');
const INPUT_OPTIONS = toWordSet('-r --requirement --config --manifest-path --project -project');
const OUTPUT_OPTION = /^(-o|--?out[\w-]*|\d?>>?)$/;
/** Commands after which the work continues in another project. */
const SCAFFOLDING = /^(git clone|gh repo clone|ssh|(npm|pnpm|yarn|bun) (create|init)|create-\S+|cargo new)\b/;
/** The working directory after such a command. */
const OUTSIDE = '~';
/** `bin/setup --all` runs a file, while `Team Notes/a.md` and `docs/Team Notes` are paths with a space. */
const PROGRAM_PATH = /^(\.|bin|scripts?)\/|\.\w+$|\/$/;
/** The words between a program and its input, as in `go run -race main.go`. */
const OPTION_OR_SUBCOMMAND = /^(-|(run|test|build)$)/;

interface ShellState {
  workingDirectory?: string;
}

export function extractFromScript(block: Block, lines: readonly InstructionLine[]): Mention[] {
  const state: ShellState = {};
  return parseScriptLines(block.text).flatMap(({ code, index, start }) => {
    const line = lines[index];
    return line ? extractFromCommandLine({ line, start: start - line.offset, text: code }, state) : [];
  });
}

/** Extracts the tasks and paths of the commands in `span`, and updates `state` for each `cd`. */
export function extractFromCommandLine({ line, start, text }: LineSpan, state: ShellState = {}): Mention[] {
  if (text.length > MAX_MENTION_LENGTH) return [];
  return parseCommands(text).flatMap((command) => {
    const words = command.map((word) => ({ line, start: start + word.start, text: word.text }));
    const { workingDirectory } = state;
    return extractFromCommand(words, state).map((mention) => ({ ...mention, workingDirectory }));
  });
}

function extractFromCommand(words: LineSpan[], state: ShellState): Mention[] {
  const [program, operand] = words;
  if (SCAFFOLDING.test(words.map(({ text }) => text).join(' '))) state.workingDirectory = OUTSIDE;
  if (program?.text !== 'cd') {
    const tasks = extractTasks(words);
    return [
      ...tasks,
      ...extractPaths(words).filter((path) => !tasks.some(({ span }) => span.start === path.span.start)),
    ];
  }
  const [from, to] = [state.workingDirectory ?? '', operand?.text ?? OUTSIDE];
  // Lists of commands seldom `cd` back, so only a path that starts with ".." is relative to the previous one.
  if (from !== OUTSIDE) state.workingDirectory = to.startsWith('..') ? posix.join(from, to) : to;
  return operand ? [{ form: 'input', span: operand }] : [];
}

function extractPaths(words: LineSpan[]): PathMention[] {
  const texts = words.map(({ text }) => text);
  const [program = ''] = texts;
  const firstOperand = texts.findIndex((word, index) => index > 0 && !OPTION_OR_SUBCOMMAND.test(word));
  const isInput = (index: number) =>
    (index === 0 && (words.length === 1 || PROGRAM_PATH.test(program))) ||
    INPUT_OPTIONS.has(texts[index - 1] ?? '') ||
    (index === firstOperand && PROGRAMS_WITH_INPUT.has(program));
  const isOutput = (index: number) =>
    OUTPUT_OPTION.test(texts[index - 1] ?? '') || (PROGRAMS_WITH_OUTPUT.has(program) && !isInput(index));
  return words.flatMap((span, index) =>
    /^[^-].*[./]/.test(span.text)
      ? { form: isOutput(index) ? 'output' : isInput(index) ? 'input' : 'argument', span }
      : [],
  );
}
