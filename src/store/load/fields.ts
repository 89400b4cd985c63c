import type { ErrorObject, ValidateFunction } from 'ajv';
import { DATE_TIME_PATTERN } from '../../model/schemas.js';
import { splitAtCommas } from '../../util/globs.js';
import { formatSuggestion } from '../../util/suggest.js';
import { truncateToLine } from '../../util/text.js';
import { parseIsoDateTime } from '../../util/time.js';

/** The subset of JSON Schema that the project's schemas use. */
export interface SchemaNode {
  type?: string;
  title?: string;
  pattern?: string;
  enum?: readonly string[];
  anyOf?: readonly SchemaNode[];
  items?: SchemaNode;
  properties?: Record<string, SchemaNode>;
  additionalProperties?: boolean | SchemaNode;
}

export interface FieldError {
  path: string[];
  message: string;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Coerces the strings in `rawValue` to the types in `schema`. `value` is valid if `errors` is empty. */
export function readFields(
  rawValue: unknown,
  schema: SchemaNode,
  validate: ValidateFunction,
): { value: unknown; errors: FieldError[] } {
  const value = coerceValue(rawValue, schema, '');
  if (validate(value)) return { value, errors: [] };
  const errors = (validate.errors ?? []).map((error) => describeError(error, rawValue, schema));
  // `anyOf` yields one error per alternative, so deduplicate by message.
  return { value, errors: [...new Map(errors.map((fieldError) => [fieldError.message, fieldError])).values()] };
}

function getFieldSchema({ properties, additionalProperties, items }: SchemaNode, name: string): SchemaNode | undefined {
  if (properties) return Object.hasOwn(properties, name) ? properties[name] : undefined;
  return typeof additionalProperties === 'object' ? additionalProperties : items;
}

function coerceValue(value: unknown, schema: SchemaNode | undefined, name: string): unknown {
  if (!schema) return value;
  if (schema.type === 'object') return isRecord(value) ? coerceMap(value, schema) : (value ?? {});
  if (schema.type === 'array') {
    // A comma separates keys, names and paths, but is part of a heading or a pattern.
    const items =
      typeof value === 'string' && schema.items && !/^(section|expect|reject)$/.test(name)
        ? splitAtCommas(value)
        : [value].flat();
    return items.filter((item) => item !== null).map((item) => coerceValue(item, schema.items, name));
  }
  return typeof value === 'string' && name !== 'content' ? coerceText(value.trim(), schema) : value;
}

function coerceMap(map: Record<string, unknown>, schema: SchemaNode): Record<string, unknown> {
  const coerced: Record<string, unknown> = {};
  for (const [rawName, value] of Object.entries(map)) {
    const field = getFieldSchema(schema, rawName);
    const isExtension = schema.properties && (rawName.startsWith('x-') || rawName === '$schema');
    const isLeftEmpty = (value === null || value === '') && field && field.type !== 'object';
    if (isExtension || isLeftEmpty) continue;
    // Assigning to `__proto__` creates no property, so validation would miss it.
    coerced[rawName === '__proto__' ? 'proto' : rawName] = coerceValue(value, field, rawName);
  }
  return coerced;
}

function coerceText(rawValue: string, schema: SchemaNode): unknown {
  if (schema.type === 'string' && schema.pattern !== DATE_TIME_PATTERN) return rawValue;
  // NFKC converts the full-width letters and digits of East Asian keyboards.
  const text = rawValue.normalize('NFKC');
  if (schema.pattern === DATE_TIME_PATTERN) return parseIsoDateTime(text) ?? null;
  if (schema.type === 'boolean')
    return /^(true|yes|y|on|1)$/i.test(text) || (/^(false|no|n|off|0)$/i.test(text) ? false : text);
  return /^[+-]?\d{1,15}(\.0+)?$/.test(text) ? Number(text) : text.toLowerCase();
}

function describeError(error: ErrorObject, rawValue: unknown, root: SchemaNode): FieldError {
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'));
  let schema = root;
  let value = rawValue;
  for (const segment of path) {
    schema = getFieldSchema(schema, segment) ?? schema;
    if (typeof value === 'object' && value !== null) value = (value as Record<string, unknown>)[segment] ?? value;
  }
  const { additionalProperty, missingProperty } = error.params as Record<string, string | undefined>;
  if (missingProperty) return { path, message: `\`${missingProperty}\` is missing or empty. Add it.` };
  if (additionalProperty !== undefined) {
    const hint = formatSuggestion(additionalProperty, Object.keys(schema.properties ?? {}));
    const fixHint = hint || ' Remove it, or start its name with `x-`.';
    return {
      path: [...path, additionalProperty],
      message: `Unknown field \`${truncateToLine(additionalProperty)}\`.${fixHint}`,
    };
  }
  const field = path.filter((segment) => !/^\d+$/.test(segment)).join('.');
  const actual =
    typeof value === 'string' ? `"${truncateToLine(value, 60)}"` : Array.isArray(value) ? 'a list' : 'a map';
  const fixHint = schema.type === 'string' && typeof value !== 'string' ? ' Put the text in quotes, or after `|`.' : '';
  const subject = field ? `\`${field}\`` : 'This';
  return { path, message: `${subject} must be ${schema.title ?? 'valid'}, not ${actual}.${fixHint}` };
}
