import { describe, expect, test } from '@jest/globals';
import { toDependencies, checkCommits, toPackageJson, describeFindings } from './support.js';

const toSource = (text, path = 'src/app.ts') => ({ [path]: `${text}\n` });
const EMPTIED = toSource('export {};');
const CART = toSource('export function loadCart(id) {\n  return carts.get(id);\n}');

describe.each([
  ['with history', false],
  ['in a review', true],
])('names %s', (_, isReview) => {
  const describeResult = (...args) => describeFindings(...args, { isReview });

  test.each([
    ['Call `loadCart()` first.', 'export function loadCart(id) {', 'loadCart'],
    ['The `Scheduler` owns all timers.', 'export class Scheduler {', 'Scheduler'],
    ['Call `flush()` last.', 'function flush() {', 'flush'],
    ['State lives in CartStore.', 'type CartStore struct {', 'CartStore'],
    ['Use `mcp__shop__find_order`.', "server.tool('find_order', run);", 'find_order'],
    ['Set `SHOP_TOKEN=abc`.', 'const token = process.env.SHOP_TOKEN;', 'SHOP_TOKEN'],
    ['Raise `retry_limit` for slow hosts.', '  retry_limit: int', 'retry_limit'],
    ['Run `shop sync --dry-run`.', "program.option('-n, --dry-run');", 'dry-run'],
    ['Start the `nightly-sync` job.', "  name: 'nightly-sync',", 'nightly-sync'],
    ['It launches `@acme/proxy`.', "spawn('npx', ['@acme/proxy']);", 'acme/proxy'],
    ['Keys are in `~/.shop/shortcuts.json`.', "read(join(home, 'shortcuts.json'));", 'shortcuts.json'],
    ['Open localhost:4100.', 'app.listen(4100);', '4100'],
    ['```sh\nSHOP_TOKEN=abc shop\n```', 'const token = process.env.SHOP_TOKEN;', 'SHOP_TOKEN'],
    ['| Name | Use |\n|---|---|\n| `loadCart`   | reads |', 'function loadCart(id) {', 'loadCart'],
    ['Never edit `loadCart` by hand.', 'function loadCart(id) {', 'loadCart'],
    ['先调用 `loadCart`。', 'function loadCart(id) {', 'loadCart'],
    ['```ts\nloadCart(7);\n```', 'function loadCart(id) {', 'loadCart'],
    // Names that were never the project's own.
    ['Call `saveCart()` first.', 'function loadCart(id) {', ''],
    ['Wrap it in `useMemo`.', 'const total = useMemo(sum, []);', ''],
    ['Pass `--no-verify` to git.', "run(['git', 'commit', '--no-verify']);", ''],
    ['Set `RUST_LOG=debug`.', 'let level = env::var("RUST_LOG");', ''],
    ['Name fields in camelCase.', 'function camelCase(text) {', ''],
    ['It is all TypeScript.', "const language = 'TypeScript';", ''],
    ['The pool answers `PoolNotReady`.', "if (error.name === 'PoolNotReady') retry();", ''],
    ['It used\nto carry `loadCart`.', 'function loadCart(id) {', ''],
    ['Use the store, not\n`loadCart`.', 'function loadCart(id) {', ''],
    ['Keep a read-only view.', "  name: 'read-only',", ''],
    ['The Scheduler owns all timers.', 'export class Scheduler {', ''],
    ['See `src/loadCart/` and `loadCart.ts`.', 'function loadCart(id) {', ''],
    ['Pass `run_in_background: true`.', '  run_in_background: true,', ''],
    ['Run `new <BRANCH_NAME>`.', 'BRANCH_NAME=$1', ''],
    ['Name it `team_chat`.', `describe('The directory, e.g. "team_chat"');`, ''],
    // What the text does not claim to be there.
    ['Do not add a cache of carts (`CartCache`).', 'class CartCache {', ''],
    ['`loadCart` was removed.', 'function loadCart(id) {', ''],
    ['Use the store instead of `loadCart`.', 'function loadCart(id) {', ''],
    ['Do not call `saveCart` or `loadCart`.', 'function loadCart(id) {', ''],
    ['- ❌ `loadCart(7)`', 'function loadCart(id) {', ''],
    ['## Recent changes\n\n- Added `loadCart`.', 'function loadCart(id) {', ''],
    ['- v1.2: added `loadCart`.', 'function loadCart(id) {', ''],
    ['Wrong:\n\n- `loadCart(7)`', 'function loadCart(id) {', ''],
    ['`loadCart` 已移除。', 'function loadCart(id) {', ''],
    ['<!-- `loadCart` -->', 'function loadCart(id) {', ''],
  ])('%j, once %j is gone: %j', async (text, code, expected) => {
    expect(await describeResult(text, toSource(code), EMPTIED)).toBe(expected);
  });

  test.each([
    ['a comment', toSource('// loadCart is gone\nrun(); // see loadCart'), 'loadCart'],
    ['a document', { 'docs/api.mdx': 'loadCart' }, 'loadCart'],
    ['an archived entry', { 'memories/archive/cart.yaml': 'content: loadCart' }, 'loadCart'],
    ['a longer name', toSource('reloadCarts(); loadCartItems();'), 'loadCart'],
    ['another source file', toSource('export const loadCart = 1;', 'lib/cart.js'), ''],
    ['a test', toSource('function loadCart() {}', 'test/helpers.js'), ''],
    ['a template', { 'web/cart.html.tmpl': '{{ loadCart }}' }, ''],
    ['a file name', toSource('export default 1;', 'src/loadCart.ts'), ''],
  ])('a name that lives on only in %s', async (_, after, expected) => {
    expect(await describeResult('Call `loadCart`.', CART, { ...EMPTIED, ...after })).toBe(expected);
  });

  test.each([
    ['`--dry-run`', "parser.add_argument('--dry-run')", 'dry_run: bool,'],
    ['`SHOP_LOG_LEVEL`', 'os.getenv("SHOP_LOG_LEVEL")', 'env_prefix = "SHOP_"\nlog_level: str'],
  ])('%s may be made from other spellings', async (text, before, after) => {
    expect(await describeResult(text, toSource(before), toSource(after))).toBe('');
  });

  test('a skill or component has the name of its directory or file', async () => {
    const before = { 'skills/plan-split/SKILL.md': 'Split.', 'ui/TopMenu.svelte': '<nav />' };
    const after = { 'skills/plan-split/SKILL.md': null, 'ui/TopMenu.svelte': null };
    expect(await describeResult('See TopMenu.', { 'TopMenu.meta': 'a' }, { 'TopMenu.meta': null })).toBe('');
    expect(await describeResult('Skills: plan-split, plan-review\n\nSee TopMenu.', before, after)).toBe(
      'plan-split; TopMenu',
    );
  });

  test.each([
    [
      'its definition is otherwise the same',
      CART,
      'export function readCart(id) {\n  return carts.get(id);\n}',
      'loadCart → readCart',
    ],
    [
      'two lines agree',
      toSource('const loadCart = a;\nuse(loadCart);'),
      'const readCart = a;\nmore();\nuse(readCart);',
      'loadCart → readCart',
    ],
    ['the body changed too', CART, 'export function dropUser(id) {\n  users.delete(id);\n}', 'loadCart'],
    ['an item of a list was swapped', toSource("[\n'loadCart',\n'a',\n]"), "[\n'dropUser',\n'a',\n]", 'loadCart'],
    [
      'the other name was there before',
      toSource('const loadCart = a;\nuse(loadCart);\nreadCart();'),
      'const readCart = a;\nuse(readCart);',
      'loadCart',
    ],
  ])('a rename where %s', async (_, before, after, expected) => {
    expect(await describeResult('Call `loadCart`.', before, toSource(after))).toBe(expected);
  });

  test.each([
    ['- Server: Express.js', 'express', 'Express.js'],
    ['Tests run on Jest.', 'jest', 'Jest'],
    ['- **Lint**: Biome (not ESLint)', '@biomejs/biome', 'Biome'],
    ['State is in React Query.', '@tanstack/react-query', 'React Query'],
    ['Routes come from typedpath.', 'typedpath', 'typedpath'],
    ['- **Lint**: Biome (not ESLint)', 'eslint', ''],
    ['Next, run the tests. The next one waits.', 'next', ''],
    ['Sessions are in Redis.', 'redis', ''],
    ['Pick a runner, such as Jest.', 'jest', ''],
    ['We migrated from Jest.', 'jest', ''],
    ['Notes on Jest → Vitest', 'jest', ''],
    ['The store is 3x PouchDB in speed.', 'pouchdb', ''],
    ['It starts faster than Jest.', 'jest', ''],
    ['Run `ask -r jest how`.', 'jest', ''],
    ['Run `twine check dist`.', 'twine', ''],
  ])('%j without the dependency %s', async (text, name, expected) => {
    expect(await describeResult(text, toDependencies({ [name]: '1.0.0' }), toDependencies({}))).toBe(expected);
  });

  test.each([
    ['another manifest', 'jest', { 'web/package.json': '{"devDependencies": {"jest": "1"}}' }],
    ['a workflow', 'jest', { '.github/workflows/ci.yml': 'run: npx jest' }],
    ['an import', 'jest', toSource("import { run } from 'jest';")],
    ['the code as a word', 'watch', toSource('watch(files);')],
  ])('a dependency that lives on in %s', async (_, name, after) => {
    expect(
      await describeResult(`We ${name} all day.`, toDependencies({ [name]: '1' }), { ...toDependencies({}), ...after }),
    ).toBe('');
  });

  test.each([
    ['`npm run dev`', 'package-lock.json', 'pnpm-lock.yaml', 'npm → pnpm'],
    ['```sh\ncd web && npm install # once\n```', 'package-lock.json', 'yarn.lock', 'npm → yarn'],
    ['`npm test`', 'package-lock.json', 'bun.lock', 'npm → bun run'],
    ['`poetry install`', 'poetry.lock', 'uv.lock', 'poetry install → uv sync'],
    ['`poetry run pytest -q`', 'poetry.lock', 'uv.lock', 'poetry → uv'],
    ['`npm test -- cart`', 'package-lock.json', 'pnpm-lock.yaml', 'npm'],
    ['`bun test`', 'bun.lock', 'pnpm-lock.yaml', 'bun'],
    ['`bun run scripts/seed.ts`', 'bun.lock', 'pnpm-lock.yaml', ''],
    ['`npm install -g shop`, `npm install shop`, `npm publish`', 'package-lock.json', 'pnpm-lock.yaml', ''],
    ['`npm run dev` or `pnpm dev`', 'package-lock.json', 'pnpm-lock.yaml', ''],
    ["Use an app's own package manager, as in `npm ci`.", 'package-lock.json', 'pnpm-lock.yaml', ''],
    ['Never run `npm install`.', 'package-lock.json', 'pnpm-lock.yaml', ''],
    ['`npm run dev`', 'package-lock.json', 'notes.txt', ''],
    ['`npm run dev`', 'notes.txt', 'pnpm-lock.yaml', ''],
  ])('%j after %s gave way to %s', async (text, old, updated, expected) => {
    expect(await describeResult(text, { ...toPackageJson({}), [old]: 'a' }, { [old]: null, [updated]: 'b' })).toBe(
      expected,
    );
  });

  test('a manager stays while one package has its lock file', async () => {
    const before = { 'package-lock.json': 'a', 'site/package-lock.json': 'a' };
    expect(await describeResult('`npm run dev`', before, { 'package-lock.json': null, 'yarn.lock': 'b' })).toBe('');
  });
});

test('a finding names the commit that took the name away, among many', async () => {
  const edits = (from, code) => Array.from({ length: 9 }, (_, index) => toSource(`${code}\nlet a${from + index};`));
  const steps = [{ ...CART, 'CLAUDE.md': 'Call `loadCart`.' }, ...edits(0, 'function loadCart() {}'), ...edits(9, '')];
  const [{ message, evidence }] = await checkCommits(steps);
  expect(message).toMatch('`loadCart` is no longer in the code: it left `src/app.ts` in c10 on 2026-11-10.');
  expect(evidence).toEqual({ cause: '`loadCart` left the code', commit: 'c10', day: '2026-11-10' });
});

test('a rename to a name that has gone since is no fix', async () => {
  const renamed = toSource('export function readCart(id) {\n  return carts.get(id);\n}');
  const [{ fix, message }] = await checkCommits([{ ...CART, 'CLAUDE.md': 'Call `loadCart`.' }, renamed, EMPTIED]);
  expect([fix, message.includes('readCart')]).toEqual([undefined, false]);
});

test.each([[{ file: 'examples/shop/CLAUDE.md', directory: 'examples/shop' }]])(
  'the names in %j are not checked',
  async (options) => {
    expect(await describeFindings('In src/app.ts, call `loadCart`.', CART, EMPTIED, options)).toBe('');
  },
);
