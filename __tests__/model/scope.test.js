import { describe, expect, test } from '@jest/globals';
import ignore from 'ignore';
import picomatch from 'picomatch';
import * as prettier from 'prettier';
import { parse } from 'yaml';
import { containsScope, createScopeMatcher, overlapsScope } from '../../src/model/scope.js';
import { buildFiles } from '../support/core.js';
import { asFiles } from '../support/prune.js';
import { toEntryFiles } from '../support/repo.js';

const PATHS =
  `Makefile top.py api/a.ts api/v1/b.ts web/Makefile web/api/c.ts web/tools/d.py app/[id]/page.tsx app/i/page.tsx
  app/(shop)/e.tsx src/f.js src/g.ts src/gen/h.ts`.split(/\s+/);

const SCOPES = [
  [['api/'], 'api/a.ts api/v1/b.ts'],
  [['api'], 'api/a.ts api/v1/b.ts'],
  [['api/*'], 'api/a.ts api/v1/b.ts'],
  [['Makefile'], 'Makefile'],
  [['*.py'], 'top.py web/tools/d.py'],
  [['/*.py'], 'top.py'],
  [['app/[id]'], 'app/[id]/page.tsx'],
  [['app/\\[id\\]/**'], 'app/[id]/page.tsx'],
  [['src/*.[jt]s'], 'src/f.js src/g.ts'],
  [['src/*.{js,py}', 'web/api'], 'web/api/c.ts src/f.js'],
];
const NEGATED = [['!src/gen/**', 'src/**/*.ts'], 'src/g.ts'];

test.each([...SCOPES, NEGATED])('the scope %j means %s', (scope, paths) => {
  expect(PATHS.filter(createScopeMatcher(scope)).join(' ')).toBe(paths);
});

test.each([
  ['src', 'src/api/*.ts', true, true],
  ['src/api', 'src', false, true],
  ['src', '*.ts', false, true],
  ['*.ts', '**/*.ts', true, true],
  ['*.ts', '*.py', false, false],
  ['src', 'srcs', false, false],
])('%s and %s: holds %s, meets %s', (a, b, holds, meets) =>
  expect([containsScope(a, b), overlapsScope(a, b)]).toEqual([holds, meets]),
);

async function renderFrontMatter(target, scope) {
  const code = Object.fromEntries(PATHS.map((path) => [path, '']));
  const files = await buildFiles(
    asFiles({ ...code, '.memprune.yaml': { targets: target }, ...toEntryFiles({ a: { scope, content: 'One.' } }) }),
  );
  const [path, text] = Object.entries(files).find(([name]) => name.includes('/memprune/'));
  // Teams run Prettier over generated files too. It leaves Cursor's extension alone.
  const formatted = path.endsWith('.md')
    ? await prettier.format(text, { parser: 'markdown', singleQuote: true })
    : text;
  return formatted.split('---\n')[1];
}

/** How each agent reads its front matter and matches a path. */
const AGENTS = {
  // As .gitignore lines, less a closing `/**`.
  'claude-rules': (text) => (path) =>
    ignore()
      .add(parse(text).paths.map((glob) => glob.replace(/\/\*\*$/, '')))
      .ignores(path),
  cursor: (text) => picomatch(/^globs: (.*)$/m.exec(text)[1].split(','), { literalBrackets: false }),
  copilot: (text) => picomatch(parse(text).applyTo.split(','), { literalBrackets: false }),
};

describe.each(Object.keys(AGENTS))('%s', (target) => {
  test.each(target === 'claude-rules' ? [...SCOPES, NEGATED] : SCOPES)('loads %j beside %s', async (scope, paths) => {
    const matches = AGENTS[target](await renderFrontMatter(target, scope));
    expect(PATHS.filter((path) => matches(path)).join(' ')).toBe(paths);
  });
});

test('an agent that knows no negation is told of it', async () => {
  const files = await buildFiles(
    asFiles({
      '.memprune.yaml': { targets: 'cursor' },
      ...toEntryFiles({ a: { scope: NEGATED[0], content: 'One.' } }),
    }),
  );
  expect(Object.values(files).at(-1)).toMatch(
    /^---\nglobs: src\/\*\*\/\*.ts\n[^]*in `src\/\*\*\/\*.ts`; not in `src\/gen\/\*\*`/,
  );
});
