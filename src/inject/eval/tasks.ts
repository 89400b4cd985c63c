import { isSeq } from 'yaml';
import { validatePatterns } from '../../model/answer-patterns.js';
import { isRecord } from '../../store/load/fields.js';
import { getNodeOffset, parseYaml, normalizeYamlText } from '../../store/load/yaml.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { formatSuggestion } from '../../util/suggest.js';
import { createLineLookup } from '../../util/text.js';
import { hasPatterns } from '../answers.js';

export interface EvalTask {
  name: string;
  /** The entry under test. */
  key?: string;
  prompt: string;
  /** The file that the task is about. Path-scoped rules that match it are loaded. */
  file?: string;
  expect: string[];
  reject: string[];
  /** Overrides the protection of the entry that `key` names. */
  protected?: boolean;
}

const FIELDS = ['name', 'key', 'prompt', 'file', 'expect', 'reject', 'protected'];

export const isRunnableTask = (task: EvalTask): boolean => task.prompt !== '' && hasPatterns(task);

export function parseTasks(file: string, source: string): EvalTask[] {
  const text = normalizeYamlText(source);
  const createError = (offset: number, message: string) =>
    new UserError(`${file}:${createLineLookup(text)(offset)}: ${message}`);
  const { documents, errors } = parseYaml(text);
  if (errors[0]) throw createError(errors[0].offset, errors[0].message);
  return documents.flatMap(({ node, value }) => {
    if (!isSeq(node)) throw createError(node.range[0], 'The file must be a list of tasks. Start each with "- ".');
    return (value as unknown[]).map((fields, index) => {
      try {
        return parseTask(fields, index);
      } catch (error) {
        throw createError(getNodeOffset(node, [String(index)]), getErrorMessage(error));
      }
    });
  });
}

function parseTask(fields: unknown, index: number): EvalTask {
  if (!isRecord(fields)) throw new UserError('A task needs `prompt`, and `expect` or `reject`.');
  for (const field of Object.keys(fields))
    if (!FIELDS.includes(field)) throw new UserError(`Unknown field \`${field}\`.${formatSuggestion(field, FIELDS)}`);
  const readText = (field: string, value = fields[field] ?? ''): string => {
    if (typeof value === 'string') return value.trim();
    throw new UserError(`\`${field}\` must be text. Put it in quotes.`);
  };
  const readPatterns = (field: string) =>
    [fields[field]]
      .flat()
      .map((each) => readText(field, each ?? ''))
      .filter(Boolean);
  const [expect, reject] = [readPatterns('expect'), readPatterns('reject')];
  const [patternError] = validatePatterns({ expect, reject });
  if (patternError) throw new UserError(patternError.message);
  const flag = readText('protected').toLowerCase();
  if (!['', 'true', 'false'].includes(flag)) throw new UserError('`protected` must be true or false.');
  return {
    name: readText('name') || readText('key') || `task ${index + 1}`,
    key: readText('key') || undefined,
    prompt: readText('prompt'),
    file: readText('file') || undefined,
    expect,
    reject,
    protected: flag ? flag === 'true' : undefined,
  };
}
