import { isRecord } from '../store/load/fields.js';
import { UserError } from '../util/errors.js';
import { findClosestName } from '../util/suggest.js';
import { extractNamedKeys } from './named-keys.js';
import type { Requester } from './rank.js';

export interface InjectRequest extends Requester {
  system?: string;
  message?: string;
}

export const MAX_REQUEST_BYTES = 1024 * 1024;

// Names are written to the audit log.
const MAX_NAME_LENGTH = 200;
const FIELDS = ['task_type', 'user_id', 'model_name', 'system_message', 'user_message', 'editor_text'];

export function parseJsonObject(json: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json);
    if (isRecord(value)) return value;
  } catch {
    // Invalid JSON gets the same error as a non-object.
  }
  throw new UserError('The request must be one JSON object.');
}

export function readTextField(fields: Record<string, unknown>, field: string): string | undefined {
  const value = fields[field] ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  throw new UserError(`\`${field}\` must be text.`);
}

export function readNameField(fields: Record<string, unknown>, field: string): string | undefined {
  const name = readTextField(fields, field)?.trim();
  if (name && name.length > MAX_NAME_LENGTH)
    throw new UserError(`\`${field}\` may have ${MAX_NAME_LENGTH} characters at most.`);
  return name === '' ? undefined : name;
}

/** Validates a request. Unknown fields are allowed unless they look like a misspelling of a known one. */
export function readRequest(fields: Record<string, unknown>): InjectRequest {
  for (const field in fields) {
    const suggestion = FIELDS.includes(field) ? undefined : findClosestName(field, FIELDS);
    if (suggestion && !(suggestion in fields))
      throw new UserError(`Unknown field \`${field}\`. Did you mean \`${suggestion}\`?`);
  }
  const editorText = readTextField(fields, 'editor_text');
  return {
    task: readNameField(fields, 'task_type'),
    user: readNameField(fields, 'user_id'),
    model: readNameField(fields, 'model_name'),
    system: readTextField(fields, 'system_message'),
    message: readTextField(fields, 'user_message'),
    named: editorText === undefined ? undefined : extractNamedKeys(editorText),
  };
}
