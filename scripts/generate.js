// Derives the validators (generated/) and the published JSON Schemas (schemas/) from src/model/schemas.ts.
import { mkdirSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { RULES } from '../src/lint/catalog.ts';
import * as exported from '../src/model/schemas.ts';

const { entrySchema, collectionSchema, configSchema, hitFileSchema } = exported;

// Validators are compiled here because compiling them at start-up would double a small run.
const names = Object.keys(exported).filter((name) => name.endsWith('Schema'));
const ajv = new Ajv({ code: { source: true }, allErrors: true, messages: false });
for (const name of names) ajv.addSchema(exported[name], name);
const validators = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])));
// The second copy is for the output of tsc, which does not copy JavaScript files.
for (const directory of ['generated', 'generated/tsc/generated']) {
  mkdirSync(directory, { recursive: true });
  writeFileSync(`${directory}/validators.cjs`, validators);
}
writeFileSync(
  'generated/validators.d.cts',
  `import type { ValidateFunction } from 'ajv';\n${names.map((name) => `export const ${name}: ValidateFunction;\n`).join('')}`,
);

/** An editor validates a file before memprune normalizes it, so the published schema also accepts the raw forms. */
function allowRawInput(_name, schema) {
  if (schema?.type === 'array' && schema.title && schema.items && !schema.items.$ref) {
    const { items, description } = schema;
    return { description, anyOf: [items, { type: 'array', items }] };
  }
  if (schema?.type === 'string') return { ...schema, type: ['string', 'number'] };
  if (schema?.additionalProperties === false) return { ...schema, patternProperties: { '^(x-|\\$schema$)': {} } };
  return schema;
}

const entry = { $ref: '#/definitions/entry' };
const entries = { type: 'array', items: entry };
const published = {
  entry: {
    title: 'memprune entry file',
    anyOf: [
      entry,
      entries,
      {
        ...collectionSchema,
        properties: { ...collectionSchema.properties, memories: entries },
        required: ['memories'],
      },
    ],
    definitions: { entry: entrySchema },
  },
  config: {
    ...configSchema,
    title: 'memprune config',
    properties: {
      ...configSchema.properties,
      rules: { ...configSchema.properties.rules, propertyNames: { enum: Object.keys(RULES) } },
    },
  },
  hits: { ...hitFileSchema, title: 'memprune hit file' },
};
mkdirSync('schemas', { recursive: true });
for (const [name, schema] of Object.entries(published)) {
  const document = { $schema: 'http://json-schema.org/draft-07/schema#', ...schema };
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(document, allowRawInput, 2)}\n`);
}
