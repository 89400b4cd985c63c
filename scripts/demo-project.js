// A made-up shop, with the kind of CLAUDE.md that grows over a year.
const THINGS = 'order cart invoice refund coupon customer payment parcel product review stock supplier'.split(' ');
const renderEach = (render) => THINGS.map(render).join('\n');
const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

const renderModule = (name) =>
  `// Everything about the ${name}.\nexport const ${name}Table = '${name}s';\nexport const ${name}PageSize = 50;\n`;

export const CODE = {
  'package.json': JSON.stringify({ scripts: { dev: 'vite', test: 'vitest', lint: 'eslint .', build: 'vite build' } }),
  'src/db/pool.ts': renderModule('pool'),
  'src/fax/export.ts': renderModule('fax'),
  ...Object.fromEntries(THINGS.map((name) => [`src/shop/${name}.ts`, renderModule(name)])),
};

export const MEMORY = `# Tea shop

## Overview

A web shop for loose tea, in TypeScript on Postgres.

## Commands

\`\`\`sh
npm run dev
npm test
npm run lint
npm run build
\`\`\`

## Code style

- Keep money in whole cents.
- Open database connections through \`src/db/pool.ts\`.
- Write a test for each bug that you fix.

## Project structure

${renderEach((name) => `- \`src/shop/${name}.ts\`: the ${name} table and its queries`)}
- \`src/fax/export.ts\`: sends invoices by fax

## Architecture

${renderEach((name) => `### ${capitalize(name)} service\n\nThe ${name} service owns its table and publishes an event for each change.\nA worker copies ${name} events to the search index within a minute.\nReads of one ${name} come from a cache that those events clear.\nThe nightly job compares that cache with the ${name} table.\nIts metrics appear under \`shop.${name}\` on the dashboard.\n`)}
## API reference

${renderEach((name) => `### ${capitalize(name)} endpoints\n\n| Route | Result |\n| - | - |\n| GET /${name}s | A page of ${name}s |\n| GET /${name}s/:id | One ${name} |\n| POST /${name}s | The new ${name} |\n| PATCH /${name}s/:id | The changed ${name} |\n| DELETE /${name}s/:id | Nothing, once the ${name} is gone |\n`)}
## Troubleshooting

- Never run a migration against the production database by hand.

${renderEach((name) => `### Search misses some ${name}s\n\n1. Look for its event in the \`${name}_events\` queue.\n2. Replay the ${name} from the admin page.\n3. Compare the ${name} count with last night's report.\n`)}
## Releasing

1. Merge the version pull request.
2. Wait for the staging smoke test.
3. Promote the build on the deploy page.
4. Watch the error rate for ten minutes.
`;
