// Validates a request against GitHub's OpenAPI description.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';

const DESCRIPTION_PATH = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
let description;

const [bodyAjv, parameterAjv] = [false, true].map(
  (coerceTypes) => new Ajv({ strict: false, validateFormats: false, coerceTypes }),
);
const validators = new Map();

/** Returns `value` with each `$ref` resolved. Objects reject unknown fields, which GitHub would silently ignore. */
function toStrictSchema(value) {
  if (Array.isArray(value)) return value.map(toStrictSchema);
  if (value === null || typeof value !== 'object') return value;
  if (value.$ref)
    return toStrictSchema(
      value.$ref
        .split('/')
        .slice(1)
        .reduce((node, key) => node[key], description),
    );
  const schema = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, toStrictSchema(each)]));
  if (schema.nullable && !schema.type) delete schema.nullable;
  return schema.type === 'object' && schema.properties ? { additionalProperties: false, ...schema } : schema;
}

function compileOperation(operation) {
  const parameters = toStrictSchema(operation.parameters ?? []);
  const body = operation.requestBody?.content['application/json'].schema ?? { type: 'object', properties: {} };
  return {
    validateBody: bodyAjv.compile(toStrictSchema(body)),
    validateParameters: parameterAjv.compile({
      type: 'object',
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
  };
}

/** Returns what is invalid in a request, or undefined. `path` is URL-encoded, and lies below the API's base. */
export function findRequestError(method, path, query, body) {
  description ??= JSON.parse(readFileSync(DESCRIPTION_PATH, 'utf8'));
  const segments = path.split('/');
  const isVariable = (segment) => segment.startsWith('{');
  const [template] = Object.keys(description.paths)
    .filter((each) => description.paths[each][method.toLowerCase()])
    .map((each) => each.split('/'))
    .filter((each) => each.length === segments.length)
    .filter((each) => each.every((segment, index) => isVariable(segment) || segment === segments[index]))
    .sort((a, b) => a.filter(isVariable).length - b.filter(isVariable).length);
  if (!template) return `The OpenAPI description has no ${method} ${path}`;
  const operation = description.paths[template.join('/')][method.toLowerCase()];
  if (!validators.has(operation)) validators.set(operation, compileOperation(operation));
  const { validateBody, validateParameters } = validators.get(operation);
  const pathValues = template.flatMap((segment, index) =>
    isVariable(segment) ? [[segment.slice(1, -1), decodeURIComponent(segments[index])]] : [],
  );
  if (validateParameters(Object.fromEntries([...pathValues, ...query])) && validateBody(body)) return undefined;
  return `Invalid ${operation.operationId}: ${JSON.stringify(validateParameters.errors ?? validateBody.errors)}`;
}
