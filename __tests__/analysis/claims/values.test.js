import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { assertProperty } from '../../support/core.js';
import { toDependencies, toFiles, checkCommits, repeatLines, toPackageJson, describeFindings } from './support.js';

/** The same files at two times, where § stands for what changes. */
const toVersions = (files, ...values) =>
  values.map((value) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('§', value)])),
  );

const POM =
  '<project><parent><artifactId>spring-boot-starter-parent</artifactId><version>§</version></parent></project>';

describe.each([
  ['with history', false],
  ['in a review', true],
])('values %s', (_, isReview) => {
  const describeResult = (...args) => describeFindings(...args, { isReview });

  test.each([
    ['We run Node 18.', { '.nvmrc': 'v§\n' }, '18.19.0', '20.11.1', '18 → 20'],
    ['- **Node.js**: >= 18', toPackageJson({ engines: { node: '>=§' } }), '18', '22.1', '18 → 22'],
    ['Uses pnpm (v9.1.0).', toPackageJson({ packageManager: 'pnpm@§+sha512.ab' }), '9.1.0', '10.2.3', '9.1.0 → 10.2.3'],
    [
      'Next.js 14 with Tailwind CSS v3',
      toDependencies({ next: '^§', tailwindcss: '^3.4.0' }),
      '14.2.0',
      '15.0.1',
      '14 → 15',
    ],
    ['Pin `"zod": "3.22.0"`.', toDependencies({ zod: '§' }), '3.22.0', '4.0.0-beta.1', '3.22.0 → 4.0.0-beta.1'],
    ['Hono 3', { 'deno.jsonc': '{ // web\n"imports": {"hono": "npm:hono@^§"}}' }, '3.1.0', '4.0.0', '3 → 4'],
    ['Python 3.9+', { 'pyproject.toml': '[project]\nrequires-python = ">=§"' }, '3.9', '3.11', '3.9 → 3.11'],
    ['Django 4.2', { 'requirements.txt': 'Django[argon2]==§\r\n' }, '4.2.1', '5.1.0', '4.2 → 5.1'],
    [
      'FastAPI 0.100',
      { 'pyproject.toml': '[tool.poetry.dependencies]\nfastapi = "^§"' },
      '0.100.0',
      '0.115.0',
      '0.100 → 0.115',
    ],
    ['使用 Go 1.22.0 构建', { 'go.mod': 'module a\n\ngo §\n' }, '1.22', '1.24', '1.22.0 → 1.24.0'],
    ['Gin v1.9', { 'go.mod': 'require (\n\tgithub.com/gin-gonic/gin v§\n)\n' }, '1.9.1', '1.10.0', '1.9 → 1.10'],
    ['MSRV: 1.70', { 'Cargo.toml': '[workspace.package]\nrust-version = "§"' }, '1.70', '1.82', '1.70 → 1.82'],
    ['Rust 1.70', { 'rust-toolchain.toml': '[toolchain]\nchannel = "§"' }, '1.70.0', '1.82.0', '1.70 → 1.82'],
    ['Ruby 3.2', { '.ruby-version': 'ruby-§' }, '3.2.2', '3.4.1', '3.2 → 3.4'],
    ['Ruby on Rails 7.1', { Gemfile: 'gem "rails", "~> §"' }, '7.1.0', '8.0.1', '7.1 → 8.0'],
    ['PHP 8.1+', { 'composer.json': '{"require": {"php": "^§"}}' }, '8.1', '8.3', '8.1 → 8.3'],
    ['Spring Boot 2.7', { 'pom.xml': POM }, '2.7.0', '3.3.0', '2.7 → 3.3'],
    ['JDK 17', { 'build.gradle.kts': 'kotlin { jvmToolchain(§) }' }, '17', '21', '17 → 21'],
    [
      '.NET 8',
      { 'A/A.csproj': '<Project><PropertyGroup><TargetFramework>net§</TargetFramework></PropertyGroup></Project>' },
      '8.0',
      '9.0',
      '8 → 9',
    ],
    ['Java 17', { '.tool-versions': 'java temurin-§\n' }, '17.0.2', '21.0.1', '17 → 21'],
    ['Deno 1.46', { 'mise.toml': '[tools]\ndeno = "§"' }, '1.46.3', '2.1.0', '1.46 → 2.1'],
    ['PostgreSQL 15', { 'compose.yaml': 'services:\n  db:\n    image: postgres:§-alpine' }, '15', '17', '15 → 17'],
    ['| Tool | Version |\n|---|---|\n| Node   | 18 |', { '.nvmrc': '§' }, '18', '20', '18 → 20'],
    ['**Version:** 1.2.0', toPackageJson({ version: '§' }), '1.2.0', '1.3.0', '1.2.0 → 1.3.0'],
    ['Published as `shop` (v1.2.0).', toPackageJson({ name: 'shop', version: '§' }), '1.2.0', '1.3.0', '1.2.0 → 1.3.0'],
    ['Node 18', { '.nvmrc': '§', 'web/.nvmrc': '22' }, '18', '20', '18'],
    ['- php - 8.1', { '.php-version': '§' }, '8.1.2', '8.3.0', '8.1 → 8.3'],
    ['The current version v1.2.0 supports carts.', toPackageJson({ version: '§' }), '1.2.0', '1.3.0', '1.2.0 → 1.3.0'],
    ['Current: **1.2.0**', toPackageJson({ version: '§' }), '1.2.0', '1.3.0', '1.2.0 → 1.3.0'],
    ['Shop is a small CLI (v1.2.0).', toPackageJson({ version: '§' }), '1.2.0', '1.3.0', '1.2.0 → 1.3.0'],
    ['Modules target Go 1.22 (see `go.mod`).', { 'go.mod': 'go §' }, '1.22', '1.24', '1.22 → 1.24'],
    // Stale, but another figure might make the line false.
    [
      '## Requirements\n\nPython 3.9-3.10',
      { 'pyproject.toml': '[project]\nrequires-python = ">=§"' },
      '3.9',
      '3.11',
      '3.9',
    ],
    ['Mind the Node 18 timer bug.', { '.nvmrc': '§' }, '18', '22', '18'],
    ['Blame Node 18.', { '.nvmrc': '§' }, '18', '22', '18'],
    ['We run Node 18.19.1.', { Dockerfile: 'FROM node:§' }, '18', '22', '18.19.1'],
    // Still true.
    ['Node 18 has no `Array.fromAsync`, so avoid it.', { '.nvmrc': '§' }, '18', '22', ''],
    ['The API must stay compatible with Node 18.', { '.nvmrc': '§' }, '18', '22', ''],
    ['Go 1.21 added `slices`; prefer it.', { 'go.mod': 'go §' }, '1.21', '1.23', ''],
    ['Version 1.2.0 introduced the cache.', toPackageJson({ version: '§' }), '1.2.0', '2.0.0', ''],
    ['Write Python 3.9 syntax.', { '.python-version': '§' }, '3.9', '3.12', ''],
    ['Do not use Python 3.9.', { '.python-version': '§' }, '3.9', '3.12', ''],
    ['| File | Format |\n|---|---|\n| `a.json` | `"ref": "v1"` |', { 'a.json': '"ref": "§"' }, 'v1', 'v2', ''],
    ['Warnings are expected with Node 20, so move to 22.', { '.nvmrc': '§' }, '20', '22', ''],
    ['The editor bundles Node.js v18.', { '.nvmrc': '§' }, '18', '22', ''],
    ['We run Node 18.', { '.nvmrc': '§' }, '18.1.0', '18.9.0', ''],
    ['Node 18+', { '.nvmrc': '§' }, '18', '22', ''],
    ['Node 18', { '.nvmrc': '§', 'web/.nvmrc': '18' }, '18', '22', ''],
    ['Python 3.12', { 'pyproject.toml': '[project]\nrequires-python = ">=§"' }, '3.12', '3.10', ''],
    ['Java 17', { 'build.gradle': 'jvmToolchain(§)\ntargetCompatibility = 17' }, '17', '21', ''],
    ['The bundle targets Node 18.', { '.nvmrc': '§' }, '18', '20', ''],
    ['It holds, verified against vite@8.0.0.', toDependencies({ vite: '§' }), '8.0.0', '8.1.5', ''],
    ['Redis 4', toDependencies({ redis: '§' }), '4.0.0', '5.0.0', ''],
    // No claim of the version in use.
    ['Use `any` (Go 1.18+).', { 'go.mod': 'go §' }, '1.18', '1.24', ''],
    ['Loop variables are copied since Go 1.22.', { 'go.mod': 'go §' }, '1.22', '1.24', ''],
    ['Name a runtime, e.g. Node 18.', { '.nvmrc': '§' }, '18', '20', ''],
    ['CI runs Node 18, 20 and 22.', { '.nvmrc': '§' }, '18', '20', ''],
    ['React 19 with the habits of React 18.', toDependencies({ react: '§' }), '18.0.0', '19.0.0', ''],
    ['Read the next 14 lines.', toDependencies({ next: '§' }), '14.0.0', '15.0.0', ''],
    ['Apply zod@3.22.0.patch.', toDependencies({ zod: '§' }), '3.22.0', '4.0.0', ''],
    ['Carts came with v1.2.0.', toPackageJson({ version: '§' }), '1.2.0', '1.3.0', ''],
    ['- Go 1.22, Vue (004-cart-page)', { 'go.mod': 'go §' }, '1.22', '1.24', ''],
    ['React 18', { 'examples/old/package.json': '{"dependencies": {"react": "§"}}' }, '18.0.0', '19.0.0', ''],
    ['Node 18', { 'package.json': '{"engines": {"node": "§' }, '18"}}', '20"', ''],

    [
      '`SHOP_PORT`: the port (default: 3000)',
      { 'a.ts': 'const port = process.env.SHOP_PORT || "§";' },
      '3000',
      '3600',
      '3000 → 3600',
    ],
    ['`MAX_TRIES = 3` bounds it.', { 'a.go': 'const MAX_TRIES = § // each host' }, '3', '5', '3 → 5'],
    ['`SHOP_MODE`（默认`fast`）', { 'a.py': 'mode = os.getenv("SHOP_MODE", "§")' }, 'fast', 'safe', 'fast → safe'],
    [
      '| Name | Default |\n|---|---|\n| `page_size` | `20` |',
      { 'a.py': '    page_size: int = Field(default=§)' },
      '20',
      '50',
      '20 → 50',
    ],
    ['`MAX_TRIES` is 3.', { 'a.go': 'const MAX_TRIES = §' }, '3', '5', '3 → 5'],
    ['`MAX_TRIES` is 3 in tests.', { 'a.go': 'const MAX_TRIES = §' }, '3', '5', ''],
    ['`WAIT_MS` = 5000 (5 seconds).', { 'a.go': 'const WAIT_MS = §' }, '5000', '8000', '5000'],
    ['`PORT` defaults to 3000; open it.', { 'a.js': 'listen(process.env.PORT ?? §);' }, '3000', '4000', '3000 → 4000'],
    ['Try `MAX_TRIES=3 shop sync`.', { 'a.go': 'const MAX_TRIES = §' }, '3', '5', ''],
    ['`MAX_TRIES` (default 3)', { 'a.go': 'const MAX_TRIES = §', 'b.go': 'const MAX_TRIES = 3' }, '3', '5', ''],
    ['`WAIT_MS` (default 30 seconds)', { 'a.ts': 'const WAIT_MS = §;' }, '30', '30_000', ''],

    ['The pin is in `sync.yml`:\n\n```yaml\nref: "v1"\n```', { 'sync.yml': 'ref: "§"' }, 'v1', 'v2', 'v1 → v2'],
    [
      '`tsconfig.json` has `"target": "ES2020"`.',
      { 'tsconfig.json': '{\n"target": "§"\n}' },
      'ES2020',
      'ES2023',
      'ES2020 → ES2023',
    ],
    ['- Line length: 88 characters', { 'ruff.toml': 'line-length = §' }, '88', '100', '88 → 100'],
    ['```yaml\nref: "v1"\n```', { 'sync.yml': 'ref: "§"' }, 'v1', 'v2', ''],
    ['`ci.yml` has `name: lint`.', { 'ci.yml': 'name: §\nname: test' }, 'lint', 'check', ''],
    ['`db.yml` has `password: alpha`.', { 'db.yml': 'password: §' }, 'alpha', 'bravo', ''],
    ['`API_KEY` (default `alpha`)', { 'a.py': 'API_KEY = "§"' }, 'alpha', 'bravo', ''],
    ['`ci.yml` runs `test:unit`.', { 'ci.yml': 'run: npm run test:§' }, 'unit', 'all', ''],
    ['To debug, put `level: debug` in `log.yml`.', { 'log.yml': 'level: §' }, 'info', 'warn', ''],
  ])('%j beside %j, from %s to %s', async (text, files, from, to, expected) => {
    expect(await describeResult(text, ...toVersions(files, from, to))).toBe(expected);
  });

  const AGENTS = toFiles('agents', 'plan.md build.md review.md README.md');
  const ONE_MORE = toFiles('agents', 'ship.md');
  const toTests = (count, directory = 'test') => ({
    [`${directory}/a.test.js`]: repeatLines(count, (index) => `test('${index}', run);\n`),
  });
  const toBatsTests = (count) => ({ 'cli.bats': repeatLines(count, (index) => `@test "${index}" {\n}\n`) });
  const toTables = (names) =>
    names
      .split(' ')
      .map((name) => `CREATE TABLE ${name} (id int);\n`)
      .join('');
  const SCHEMA = { 'db/1.sql': toTables('a b c d') };
  const PACKAGES = toFiles('packages', 'api/a.js web/a.js cli/a.js');

  test.each([
    ['`agents/` has 3 agents.', AGENTS, ONE_MORE, '3 → 4'],
    ['Three agents share the work.', AGENTS, ONE_MORE, 'Three → Four'],
    ['## Agents (3)', AGENTS, ONE_MORE, '3 → 4'],
    ['`agents/` 有 3 个文件', AGENTS, ONE_MORE, '3 → 4'],
    ['```\n├── packages/  # 3 packages\n```', PACKAGES, toFiles('packages', 'docs/a.js'), '3 → 4'],
    ['`tools/` has 3 tools.', toFiles('tools', 'a.js b.js c.js'), toFiles('tools', 'util.js'), '3'],
    ['There are 3 test files.', toFiles('test', 'a.test.js b.test.js c.test.js'), toFiles('src', 'd_test.go'), '3 → 4'],
    ['All 25 tests pass.', toTests(25), toTests(27), '25 → 27'],
    ['**Tests**: 25 passing', toTests(25), toTests(27), '25 → 27'],
    ['| File | Tests |\n|---|---|\n| `a.test.js` | 5 |', toTests(5), toTests(7), '5 → 7'],
    ['| File | Timeout |\n|---|---|\n| `a.test.js` | 5 |', toTests(5), toTests(7), ''],
    ['All 25 tests pass.', toBatsTests(25), toBatsTests(27), '25 → 27'],
    ['E2E tests (5 tests)', { ...toTests(30), ...toTests(5, 'test/e2e') }, toTests(6, 'test/e2e'), '5 → 6'],
    ['E2E tests (5 tests)', { ...toTests(30), ...toTests(5, 'test/e2e') }, toTests(31), ''],
    ['It has 3 Python files.', toFiles('app', 'a.py b.py c.py d.sh'), toFiles('app', 'e.py'), '3 → 4'],
    [
      'The UI has features (3 modules).',
      toFiles('ui/features', 'a.js b.js c.js'),
      toFiles('ui/features', 'd.js'),
      '3 → 4',
    ],
    ['All 200 tests pass.', toTests(200), toTests(205), isReview ? '' : '200 → 205'],
    ['All 200 tests pass.', toTests(200), toTests(290), '200 → 290'],
    ['3 plugins', toFiles('test/plugins', 'a.js b.js c.js'), toFiles('test/plugins', 'd.js'), ''],
    ['A 4-table schema.', SCHEMA, { 'db/2.sql': toTables('e') }, '4 → 5'],
    ['The schema has 4 tables.', SCHEMA, { 'db/2.sql': 'DROP TABLE a;' }, '4 → 3'],
    ['`test/a.test.js` (40 lines)', toTests(40), toTests(90), '40 → 90'],
    ['25+ tests', toTests(26), toTests(20), '25'],
    ['25+ tests', toTests(25), toTests(90), ''],
    ['About 25 tests', toTests(25), toTests(27), ''],
    ['`test/a.test.js` (40 lines)', toTests(40), toTests(44), ''],
    ['The schema has 4 tables.', SCHEMA, { 'db/2.sql': `DROP TABLE a;\n${toTables('a')}` }, ''],
    ['Start at most 3 agents.', AGENTS, ONE_MORE, ''],
    ['Use 3 agents per task.', AGENTS, ONE_MORE, ''],
    ['`agents/` waits 3 minutes.', AGENTS, ONE_MORE, ''],
    ['There are 7 agents.', AGENTS, ONE_MORE, ''],
    ['3 lifecycle hooks', toFiles('src/ui/hooks', 'a.js b.js c.js'), toFiles('src/ui/hooks', 'd.js'), ''],

    ['Packages: api, web and cli.', PACKAGES, toFiles('packages', 'docs/a.js'), 'cli'],
    ['Packages: api, web and cli.', PACKAGES, { 'packages/web/a.js': null }, 'web'],
    ['In `agents/`:\n\n- `plan.md`: a\n- `build.md`: b\n- `review.md`: c', AGENTS, ONE_MORE, 'review.md'],
    ['In `agents/`:\n\n```\n├── lsp/  # 3 files\n```', AGENTS, ONE_MORE, ''],
    ['Packages: api, web and cli.', PACKAGES, toFiles('packages', 'a/a.js b/a.js c/a.js d/a.js'), ''],
    ['Sample packages: api, web and cli.', PACKAGES, toFiles('packages', 'docs/a.js'), ''],
    ['Packages: v1, v2 and v3.', toFiles('packages', 'v1/a.js v2/a.js v3/a.js'), toFiles('packages', 'v4/a.js'), ''],
    [
      'In `clients/`: `CartClient`, `UserClient`, `TaxClient`',
      toFiles('clients', 'cart.py user.py tax.py'),
      toFiles('clients', 'mail.py'),
      'TaxClient',
    ],
    ['3 packages are private.', PACKAGES, toFiles('packages', 'docs/a.js'), '3'],
    ['Key packages: api, web and cli.', PACKAGES, toFiles('packages', 'docs/a.js'), ''],
    ['Packages: api, web and cli. The site is in docs.', PACKAGES, toFiles('packages', 'docs/a.js'), ''],
    [
      'Packages: api, web and cli.',
      { ...PACKAGES, ...toFiles('packages', 'db/a.js') },
      toFiles('packages', 'docs/a.js'),
      '',
    ],
  ])('%j among files that change (%#)', async (text, before, after, expected) => {
    expect(await describeResult(text, before, after)).toBe(expected);
  });

  const toShiftedFile = (by) => ({
    'src/cart.go': `${'\n'.repeat(by)}${repeatLines(9, (index) => `var item${index} int\n`)}func addItem() {\n\tsave(cart)\n}\n`,
  });

  test.each([
    ['`addItem` is at `cart.go:10`.', 20, '10 → 30'],
    ['`addItem` (src/cart.go:10-12)', 20, '10-12 → 30-32'],
    ['See `addItem` in `src/cart.go`, line 10.', 20, '10 → 30'],
    ['Items are added at `cart.go:10`.', 20, isReview ? '' : '10'],
    ['Items are added at `cart.go:10`.', 8, ''],
    ['`addItem` is at `cart.go:10`.', 8, '10 → 18'],
    ['`addItem` is at `cart.go:10`.', 3, ''],
    ['An error reads e.g. `cart.go:10`, from `addItem`.', 20, ''],
  ])('%j when the lines move by %d', async (text, by, expected) => {
    expect(await describeResult(text, toShiftedFile(0), toShiftedFile(by))).toBe(expected);
  });
});

test.each([
  ['## Stack\n\n- Go 1.21', { 'go.mod': 'go 1.24' }, '1.21'],
  ['Current version: 1.0.0', toPackageJson({ version: '2.0.0' }), '1.0.0'],
  ['`SHOP_WAIT` (default: 300)', { 'a.js': 'wait(process.env.SHOP_WAIT ?? 700);' }, '300'],
  ['`SHOP_QUEUE` (default: true)', { 'a.js': "on = process.env.SHOP_QUEUE === 'true';" }, 'true'],
  ['`SHOP_QUEUE` (default: true)', { 'a.js': "on = process.env.SHOP_QUEUE !== 'false';" }, ''],
  [
    '`SHOP_WAIT` (default: 300)',
    { 'a.js': 'wait(process.env.SHOP_WAIT ?? 700);', 'compose.yml': '- SHOP_WAIT=${SHOP_WAIT:-300}' },
    '',
  ],
  ['`SHOP_WAIT` (default: 3)', { 'a.js': 'const SHOP_WAIT = 10;\nparse(process.env.SHOP_WAIT);' }, ''],
  ['`SHOP_WAIT` (default: 2 hours)', { 'a.js': 'wait(process.env.SHOP_WAIT ?? 700);' }, ''],
  ['The plugin needs a host with Go 1.21.', { 'go.mod': 'go 1.24' }, ''],
  ['## Stack\n\n- Pest PHP 3.8', { 'composer.json': '{"require": {"php": "^8.4"}}' }, ''],
  ['## Stack\n\n- The React 16 class style', toDependencies({ react: '19.0.0' }), ''],
  ['Version: 1.0', toPackageJson({ version: '2.0.0' }), ''],
])('%j, which %j never bore out: %j', async (text, files, expected) => {
  expect(await describeFindings(text, files, {})).toBe(expected);
});

test.each([
  ['All 100 tests pass.', 90, 130, '100'],
  ['All 100 tests pass.', 40, 130, ''],
])('%j, where the source declared %d and declares %d', async (text, before, after, expected) => {
  const toSuite = (count) => ({ 'test_a.py': repeatLines(count, (index) => `def test_${index}():\n`) });
  expect(await describeFindings(text, toSuite(before), toSuite(after))).toBe(expected);
  expect(await describeFindings(text, toSuite(before), toSuite(after), { isReview: true })).toBe('');
});

test('a count beside its directory needs only to be near', async () => {
  const toAgents = (count) => toFiles('agents', repeatLines(count, (index) => `a${index}.md `).trim());
  expect(await describeFindings('`agents/`: 12 agents', toAgents(13), toAgents(14))).toBe('12');
});

test('a nested file is checked against its own package', async () => {
  const before = {
    ...toDependencies({ react: '18.0.0' }),
    'web/package.json': '{"dependencies": {"react": "18.0.0"}}',
  };
  const after = { 'web/package.json': '{"dependencies": {"react": "19.0.0"}}' };
  expect(await describeFindings('React 18', before, after, { file: 'web/CLAUDE.md', directory: 'web' })).toBe(
    '18 → 19',
  );
  expect(await describeFindings('React 18', before, after)).toBe('');
});

test('a corrected version is as precise as the old one, and is not reported again', () => {
  const version = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 3, maxLength: 3 });
  return assertProperty(fc.tuple(version, version, fc.integer({ min: 1, max: 3 })), async ([old, updated, parts]) => {
    const line = (numbers) => `We run Node ${numbers.slice(0, parts).join('.')}, always.`;
    const steps = [{ '.nvmrc': old.join('.'), 'CLAUDE.md': line(old) }, { '.nvmrc': updated.join('.') }];
    const fixes = (await checkCommits(steps)).map(({ fix }) => fix.text);
    expect(fixes).toEqual(line(old) === line(updated) ? [] : [updated.slice(0, parts).join('.')]);
    expect(await checkCommits([...steps, { 'CLAUDE.md': line(updated) }])).toEqual([]);
  });
});
