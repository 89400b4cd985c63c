import type { Block } from './blocks.js';

/** A word of a command, without its quotes. `start` is its offset in the line. */
export interface ShellWord {
  text: string;
  start: number;
}

/** A line of a shell code block. */
export interface ScriptLine {
  /** The line without its comment. */
  code: string;
  /** The comment above it and the one beside it. */
  comment: string;
  /** Its line in the block, from 0, and its offset in the block's text. */
  index: number;
  start: number;
}

const SHELL_LANGUAGE = /^(|bash|sh|shell|zsh|fish|console|terminal|shell-session|powershell|pwsh|ps1|cmd|bat)$/i;

/** Prefixes that run the following program. */
const LAUNCHERS = new Set([
  ...['sudo', 'time', 'env', 'exec', 'npx', 'bunx', 'uvx', 'corepack'],
  ...['uv', 'poetry', 'pipenv', 'pdm', 'hatch', 'pixi'].map((tool) => `${tool} run`),
  ...['python -m', 'python3 -m', 'bundle exec', 'pnpm exec', 'pnpm dlx', 'yarn dlx'],
]);

/** A comment, or a description lined up beside the command, as in "make test    Run the tests". */
const COMMENT = /\s(?:#|\/\/|[-–—→←]\s|\s(?=[\p{L}(]))/u;
/** An operator that ends a command, or a word. An unclosed quote is an ordinary character, since documents have many. */
const TOKEN = /(?<operator>&&|\|\||;|\|(?=\s))|(?:"[^"]*"|'[^']*'|[^\s;&|]|&(?!&)|\|(?![|\s]))+/g;
const MAX_LINE_LENGTH = 1000;

/** Whether a code block is marked as shell, or not marked at all. */
export const isShellBlock = ({ kind, language = '' }: Block): boolean =>
  kind === 'code' && SHELL_LANGUAGE.test(language);

/**
 * Splits `line` into commands, each starting at its program: `$ CI=1 uv run pytest -q && ls` gives `pytest -q` and `ls`.
 * With `keepLaunchers` the first is `uv run pytest -q`.
 */
export function parseCommands(line: string, { keepLaunchers = false } = {}): ShellWord[][] {
  if (line.length > MAX_LINE_LENGTH) return [];
  const commands: ShellWord[][] = [[]];
  const withoutPrompt = line.replace(/^\s*[$>%] /, (prompt) => ' '.repeat(prompt.length));
  for (const { 0: text, index, groups } of withoutPrompt.matchAll(TOKEN)) {
    if (groups?.operator) commands.push([]);
    else commands.at(-1)?.push({ text, start: index });
  }
  return commands
    .map((words) => skipToProgram(stripParentheses(words), keepLaunchers).map(stripQuotes))
    .filter(({ length }) => length > 0);
}

/** `(cd web && make)` runs `cd web` and `make`. */
const stripParentheses = (words: ShellWord[]): ShellWord[] =>
  words.flatMap(({ text, start }, index) => {
    const from = index === 0 && text.startsWith('(') ? 1 : 0;
    const bare = text.slice(from, index === words.length - 1 && text.endsWith(')') ? -1 : undefined);
    return bare ? { text: bare, start: start + from } : [];
  });

const stripQuotes = (word: ShellWord): ShellWord =>
  /^(["']).*\1$/.test(word.text) ? { text: word.text.slice(1, -1), start: word.start + 1 } : word;

function skipToProgram(words: ShellWord[], keepLaunchers: boolean): ShellWord[] {
  const isLauncher = (text: string) => !keepLaunchers && LAUNCHERS.has(text);
  for (let at = 0; ; at++) {
    const first = words[at]?.text ?? '';
    if (isLauncher(`${first} ${words[at + 1]?.text ?? ''}`)) at++;
    else if (!isLauncher(first) && !/^\w+=/.test(first)) return words.slice(at);
  }
}

/** Returns the command lines of `script`, without comments and here-documents. */
export function parseScriptLines(script: string): ScriptLine[] {
  let above = '';
  let heredocEnd: string | undefined;
  let next = 0;
  return script.split('\n').flatMap((source, index) => {
    const text = source.trim();
    const start = next + source.indexOf(text);
    next += source.length + 1;
    if (heredocEnd !== undefined) {
      if (text === heredocEnd) heredocEnd = undefined;
      return [];
    }
    if (text === '' || /^(#|\/\/)/.test(text)) {
      above = text;
      return [];
    }
    heredocEnd = /<<-? ?['"]?([A-Z_]+)/.exec(text)?.[1];
    const [code = '', ...beside] = text.split(COMMENT);
    return { code, comment: `${above} ${beside.join(' ')}`, index, start };
  });
}
