import type { ValidateFunction } from 'ajv';
import type { Problem } from '../../model/finding.js';
import type { Snapshot } from '../../model/snapshot.js';
import { UnreadableFileError } from '../../util/errors.js';
import { createLineLookup } from '../../util/text.js';
import { type FieldError, readFields, type SchemaNode } from './fields.js';
import { describeTypo } from './typos.js';
import { getNodeOffset, parseYaml, normalizeYamlText } from './yaml.js';

/** Returns the text of `file`. If it is unreadable, appends the reason to `problems` and returns undefined. */
export function readOrReport(snapshot: Snapshot, file: string, problems: Problem[]): string | undefined {
  try {
    return snapshot.read(file);
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    problems.push({ file, line: 1, keys: [], message: error.reason });
    return undefined;
  }
}

/** Parses a YAML file that contains one map of `schema`. `value` is undefined if there are `problems`. */
export function parseSchemaFile<T>(
  { file, text }: { file: string; text: string },
  schema: SchemaNode,
  validate: ValidateFunction,
  validateValue: (value: T) => FieldError[],
): { value?: T; problems: Problem[] } {
  const body = normalizeYamlText(text);
  const getLineNumber = createLineLookup(body);
  const { documents, errors } = parseYaml(body);
  const [document, second] = documents;
  if (second) errors.push({ offset: second.span[0], message: 'The file must be one YAML document. Remove the `---`.' });
  let value: T | undefined;
  if (errors.length === 0) {
    const read = readFields(document?.value, schema, validate);
    value = read.value as T;
    for (const { path, message } of read.errors.length > 0 ? read.errors : validateValue(value))
      errors.push({ offset: document ? getNodeOffset(document.node, path) : 0, message });
  }
  const problems = errors.map(({ offset, message }) => ({
    file,
    line: getLineNumber(offset),
    keys: [],
    message: describeTypo(body, offset) ?? message,
  }));
  return { value: problems.length === 0 ? value : undefined, problems };
}
