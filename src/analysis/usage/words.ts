import { parseCommands } from '../../markdown/shell.js';

/** Words that only launch the real command. Dropping them makes `pnpm run test` and `pnpm test` the same. */
const LAUNCHERS = new Set('run exec dlx npx bunx uv uvx poetry pipenv bundle sudo bash sh'.split(' '));

/** Well-known programs: a code span that starts with one is a command. */
const PROGRAMS = new Set(
  `npm pnpm yarn bun deno node tsx tsc make just task git gh cargo rustup go python python3 pip pip3 pytest tox nox ruff
  mypy black jest vitest eslint prettier playwright prisma docker docker-compose podman kubectl helm terraform pulumi
  ansible-playbook aws gcloud az mvn gradle dotnet rails rake rspec ruby composer php mix swift xcodebuild flutter dart
  cmake ctest bazel nix pixi conda turbo nx alembic psql curl golangci-lint pre-commit`.split(/\s+/),
);

/** Splits `text` into lowercase words, without options, launchers or trailing punctuation. */
export function tokenizeWords(text: string): string[] {
  const words: string[] = [];
  for (const [token] of text.toLowerCase().matchAll(/[\w@./:\\-]{1,300}|[^\p{ASCII}\p{P}\s]{1,300}/gu)) {
    const word = /[.:\\]|\/$/.test(token) ? token.replaceAll('\\', '/').replace(/^\.\/|[.:/]{1,4}$/g, '') : token;
    if (word && !word.startsWith('-') && !LAUNCHERS.has(word)) words.push(word);
  }
  return words;
}

/** Shell keywords, and commands too common to identify an entry. */
const COMMON_SHELL_WORD = /^(cd|ls|cat|echo|export|if|then|else|for|while|fi|do|done)$/;
const INTERPRETER = /^(node|tsx|python3?|ruby|php)$/;

export interface TracedCommand {
  source: string;
  /** The program and subcommand: `pnpm test` for `pnpm run test --watch`. Later arguments are mostly examples. */
  term: string;
}

/** Returns the commands in `line`. Unless `isShell`, the program must be in `PROGRAMS`, so `user id` is no command. */
export function extractCommands(line: string, isShell: boolean): TracedCommand[] {
  return parseCommands(line, { keepLaunchers: true }).flatMap((words) => {
    const program = words[0]?.text ?? '';
    const isKnown = PROGRAMS.has(program) || LAUNCHERS.has(program) || program.startsWith('./');
    if (!isKnown && !(isShell && /^[a-z][\w./-]*$/.test(program) && !COMMON_SHELL_WORD.test(program))) return [];
    const last = words.at(-1) ?? { start: 0, text: '' };
    const end = last.start + last.text.length;
    const source = line.slice(words[0]?.start, /["']/.test(line.charAt(end)) ? end + 1 : end);
    // A placeholder or quoted string is not a subcommand, as in `make <target>`.
    const [name, verb] = tokenizeWords(source.replace(/^python3? -m /, '').split(/[<{$"'[]/, 1)[0] ?? '');
    if (name === undefined) return [];
    // A path is an example, unless it is the script that an interpreter runs.
    const hasVerb = verb !== undefined && (!/[./]/.test(verb) || INTERPRETER.test(name));
    return { source, term: hasVerb ? `${name} ${verb}` : name };
  });
}

/** Returns the camelCase and snake_case names in `code`, such as `parseInvoice`, in lower case. */
export const extractIdentifiers = (code: string): string[] =>
  (code.match(/\w{6,100}/g) ?? [])
    .filter((name) => /[a-z][A-Z]|[^_]_[^_]/.test(name))
    .map((name) => name.toLowerCase());
