import { parse as parseJsonc, type ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isBlank, splitLines } from '../../util/text.js';
import { getValue, listEntries, listStrings } from './data.js';
import { MANIFEST_NAMES } from './names.js';

export type TaskRunner = 'script' | 'make target' | 'just recipe' | 'task' | 'Deno task' | 'mise task';

/** The task names that a rule such as `test-%:` defines. */
interface NamePattern {
  prefix: string;
  suffix: string;
}

/** The definitions of a `package.json`, Makefile or similar file. */
export interface TaskFile {
  /** Maps each task name to its commands, which a renamed task keeps. */
  tasks: Map<string, string>;
  patterns?: NamePattern[];
  /** Paths and globs of included files. */
  includes?: string[];
  packageName?: string;
  /** The probable names of the executables that its dependencies install. */
  programs?: string[];
}

interface TaskFormat {
  names: readonly string[];
  /** The extension of includable files. */
  extension?: string;
  parse: (text: string) => TaskFile;
}

export const TASK_FORMATS: Record<TaskRunner, TaskFormat> = {
  script: { names: MANIFEST_NAMES.npm, parse: parseJsonTasks },
  'Deno task': { names: [...MANIFEST_NAMES.deno, ...MANIFEST_NAMES.npm], parse: parseJsonTasks },
  'make target': { names: MANIFEST_NAMES.make, extension: 'mk', parse: parseMakefile },
  'just recipe': { names: MANIFEST_NAMES.just, extension: 'just', parse: parseJustfile },
  task: { names: MANIFEST_NAMES.task, parse: parseTaskfile },
  'mise task': { names: MANIFEST_NAMES.mise, parse: parseMise },
};

const ANY_NAME: NamePattern = { prefix: '', suffix: '' };
const MAX_LINE_LENGTH = 2000;
const MAKE_VARIABLE = /\$[({][^)}]*[)}]+|\$\d/g;
/** As a target, `$(BINARY)` is one file, while `$(TARGETS)` may be any number of commands. */
const SINGLE_FILE_TARGET = /^\$[({](\w*[^\Ws]|OBJS|OBJECTS)[)}]\s*:/i;

/** A missing, empty or malformed `text` may define any task. */
export function parseTaskFile(runner: TaskRunner, text: string | undefined): TaskFile {
  try {
    if (text !== undefined && !isBlank(text)) return TASK_FORMATS[runner].parse(text);
  } catch {
    // The runner itself reports the syntax error.
  }
  return { tasks: new Map(), patterns: [ANY_NAME] };
}

/** Each value of `table` is a command, or a table with commands and aliases. */
function readTasks(table: unknown): Map<string, string> {
  const tasks = listEntries(table).flatMap(([name, task]) => {
    const { aliases, alias, cmds, run, command } = Object.fromEntries(listEntries(task));
    const body = JSON.stringify(cmds ?? run ?? command ?? task);
    return [[name, body], ...listStrings(aliases ?? alias).map((other) => [other, ''] as const)] as const;
  });
  return new Map(tasks);
}

function parseNamePattern(name: string, wildcard: string): NamePattern[] {
  const [prefix = '', ...rest] = name.split(wildcard);
  return rest.length > 0 ? [{ prefix, suffix: rest.at(-1) ?? '' }] : [];
}

function parseJsonTasks(text: string): TaskFile {
  const errors: ParseError[] = [];
  const json: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || typeof json !== 'object' || json === null)
    throw new SyntaxError('The text is not a JSON object.');
  return {
    tasks: readTasks(getValue(json, 'scripts') ?? getValue(json, 'tasks')),
    packageName: listStrings(getValue(json, 'name'))[0],
    programs: ['dependencies', 'devDependencies', 'bin']
      .flatMap((key) => listEntries(getValue(json, key)))
      .flatMap(([name]) => name.replace(/-cli$/, '').split(/[@/]/)),
  };
}

/** The tasks of an included Taskfile have the include's name as a prefix, as in `docs:serve`, and are not checked. */
function parseTaskfile(text: string): TaskFile {
  const data: unknown = parseYaml(text, { logLevel: 'error', merge: true });
  const tasks = readTasks(getValue(data, 'tasks'));
  const included = listEntries(getValue(data, 'includes')).flatMap(([name, include]) =>
    getValue(include, 'flatten')
      ? ANY_NAME
      : [name, ...listStrings(getValue(include, 'aliases'))].map((prefix) => ({ prefix, suffix: '' })),
  );
  return { tasks, patterns: [...included, ...[...tasks.keys()].flatMap((name) => parseNamePattern(name, '*'))] };
}

function parseMise(text: string): TaskFile {
  const data = parseToml(text);
  return { tasks: readTasks(data.tasks), patterns: getValue(data, 'task_config', 'includes') ? [ANY_NAME] : [] };
}

/** Splits `text` into unindented lines, each with the recipe below it. */
function splitRules(text: string, indent: RegExp): { head: string; body: string }[] {
  const rules: { head: string; body: string }[] = [];
  for (const line of splitLines(text.replace(/\\\r?\n/g, ' '))) {
    const last = rules.at(-1);
    if (last && indent.test(line)) last.body += line.trim();
    else if (!isBlank(line)) rules.push({ head: line.slice(0, MAX_LINE_LENGTH), body: '' });
  }
  return rules;
}

const splitWords = (text = ''): string[] => text.match(/\S+/g) ?? [];

function parseMakefile(text: string): TaskFile {
  const file = { tasks: new Map<string, string>(), patterns: [] as NamePattern[], includes: [] as string[] };
  const values = new Map<string, string>();
  for (const { head, body } of splitRules(text, /^\t/)) {
    const [code = ''] = head.trim().split('#', 1);
    const [, variable, value] = /^(\w+)\s*[:?]?=\s*([\w.-]+)\s*$/.exec(code) ?? [];
    if (variable && value) values.set(variable, value);
    // A variable with an unknown value may expand to anything, so it is treated as `%`.
    const line = code.replace(MAKE_VARIABLE, (reference) => values.get(reference.slice(2, -1)) ?? '%');
    file.includes.push(...splitWords(/^[-s]?include\s(.*)/.exec(line)?.[1]));
    const [, targets, prerequisites = ''] = /^([^:=]+):(?!:?=)(.*)/.exec(line) ?? [];
    for (const target of splitWords(targets)) {
      if (!target.includes('%')) file.tasks.set(target, body || prerequisites.trim());
      else if (!SINGLE_FILE_TARGET.test(code)) file.patterns.push(...parseNamePattern(target, '%'));
    }
  }
  return file;
}

function parseJustfile(text: string): TaskFile {
  const file = { tasks: new Map<string, string>(), includes: [] as string[] };
  for (const { head, body } of splitRules(text, /^\s/)) {
    const included = /^import\??\s+['"]([^'"]+)/.exec(head)?.[1];
    const [, name, prerequisites = ''] =
      /^(?:alias|mod\??)\s+([\w-]+)/.exec(head) ?? /^@?([\w-]+)(?:\s[^:]*)?:(?!=)(.*)/.exec(head) ?? [];
    if (included) file.includes.push(included);
    else if (name) file.tasks.set(name, body || prerequisites.trim());
  }
  return file;
}
