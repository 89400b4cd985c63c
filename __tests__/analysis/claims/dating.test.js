import { describe, expect, test } from '@jest/globals';
import {
  applyFixes,
  checkCommits,
  describeFindings,
  joinLines,
  repeatLines,
  toCodeBlock,
  toDependencies,
  toFiles,
  toPackageJson,
  toRename,
} from './support.js';

const LINE = 'Tax rates for each country are defined in `src/tax.js`, with their dates.';
const START = { 'src/tax.js': 'rates', 'src/index.js': '', 'CLAUDE.md': LINE };
const MOVE = toRename('src/tax.js', 'src/rates.js', 'rates');
const LATER = Array(10).fill({});
const listFixes = async (...args) => (await checkCommits(...args)).map(({ fix }) => fix?.text);

describe('a claim is dated by its text', () => {
  test.each([
    ['is unchanged', [], {}, ['src/rates.js']],
    ['was rewrapped after the move', [{ 'CLAUDE.md': LINE.replaceAll(' in ', '\n  in\n') }], {}, ['src/rates.js']],
    ['moved to another file', [{ 'CLAUDE.md': null, 'AGENTS.md': LINE }], { file: 'AGENTS.md' }, ['src/rates.js']],
    [
      'moved twice',
      [
        { 'CLAUDE.md': '', 'AGENTS.md': LINE },
        { 'AGENTS.md': '', '.claude/rules/tax.md': LINE },
      ],
      { file: '.claude/rules/tax.md', directory: '' },
      ['src/rates.js'],
    ],
    ['was reworded after the move', [{ 'CLAUDE.md': 'Overrides go in `src/tax.js`.' }], {}, [undefined]],
    ['was reworded to describe the move', [{ 'CLAUDE.md': 'Rates were in `src/tax.js`.' }], {}, []],
    ['is in a shallow clone', [], { isShallow: true }, [undefined]],
  ])('a line that %s', async (_, changes, options, expected) => {
    expect(await listFixes([START, MOVE, ...changes, ...LATER], options)).toEqual(expected);
  });

  test('a line that is newer than the move gets a finding but no fix', async () => {
    const findings = await checkCommits([{ ...START, 'CLAUDE.md': '' }, MOVE, { 'CLAUDE.md': LINE }]);
    expect(findings).toMatchObject([{ fix: undefined, evidence: { commit: 'c1' } }]);
  });

  test('a name that was written after its removal is not reported', async () => {
    const commits = [
      { 'a.js': 'function loadCart() {}', 'CLAUDE.md': '' },
      { 'a.js': '' },
      { 'CLAUDE.md': 'Call `loadCart`.' },
    ];
    expect(await checkCommits(commits)).toEqual([]);
  });

  test('a line that was written just before its file is stale once the file moves', async () => {
    expect(await listFixes([{ 'CLAUDE.md': LINE }, { 'src/tax.js': 'rates' }, MOVE])).toEqual(['src/rates.js']);
  });

  test('a review dates a line by the base', async () => {
    expect(await listFixes([START, MOVE], { isReview: true })).toEqual(['src/rates.js']);
    expect(
      await listFixes(
        [
          { ...START, 'CLAUDE.md': '' },
          { ...MOVE, 'CLAUDE.md': LINE },
        ],
        { isReview: true },
      ),
    ).toEqual([undefined]);
  });
});

describe('wording that history cannot judge', () => {
  test.each([
    ['The reference is `src/tax.js` at tag `v1.0.0`.', []],
    ['Run `git checkout v1.0.0 -- src/tax.js`.', []],
    ['On the `1.x` branch, edit `src/tax.js`.', []],
    ['## Changelog\n\n- Added `src/tax.js`.', []],
    ['In version 1.x, `src/tax.js` has the rates.', [undefined]],
    ['# Shop\n## v1 maintenance\nEdit `src/tax.js`.', [undefined]],
    ['In your own project, create `src/tax.js`.', [undefined]],
    ['Run `git diff v1.0.0 -- src/tax.js`.', [undefined]],
    ['Run `src/tax.js` from main branch.', ['src/rates.js']],
    ['Never call `fetch` in `src/tax.js`.', ['src/rates.js']],
    ['Never import from `src/tax.js`.', ['src/rates.js']],
  ])('%j', async (text, expected) => {
    expect(await listFixes([{ ...START, 'CLAUDE.md': text }, MOVE])).toEqual(expected);
  });

  test.each([
    ['The build uses Node 18.', '18 → 22'],
    ['The kiosk, which we do not control, runs Node 18.', '18'],
    ['# Shop\n## Kiosk\n- Node 18', '18'],
    ['Staging has `MAX_WORKERS = 1`.', '1'],
    ['Downgrade to `node@18` to reproduce it.', '18'],
    ['Tag v1.0.0 uses Node 18.', ''],
    ['# Shop\n## Partner API\n- Version: 1.4.0', ''],
    ['## v1.4.0 (current)', ''],
    ['To debug a race, set `MAX_WORKERS = 1`.', ''],
  ])('%j', async (text, expected) => {
    const toProject = (node, version, workers) => ({
      '.nvmrc': node,
      ...toPackageJson({ version }),
      'a.js': `const MAX_WORKERS = ${workers};`,
    });
    expect(await describeFindings(text, toProject('18.1.0', '1.4.0', 1), toProject('22.1.0', '1.5.0', 8))).toBe(
      expected,
    );
  });

  test.each([
    ['a route that a former directory of the scope matches', '`/x/` serves extensions.', { scope: ['api'] }],
    ['a branch name', joinLines('## Branch names', toCodeBlock('', 'api/short-description')), {}],
    ['a path after a notice of its removal', 'Chaining was removed. Ignore each mention of `api/chain.lua`.', {}],
    ['the many sample links of a skill', '[a](a.md), [b](b.md) and [c](c.md)', { isPrompt: true }],
  ])('%s is not reported', async (_, text, options) => {
    expect(
      await checkCommits([{ 'CLAUDE.md': text, 'api/x/a.go': '', 'api/b.go': '' }, { 'api/x/a.go': null }], options),
    ).toEqual([]);
  });

  test('a tree that is labelled as wrong is not checked', async () => {
    const text = toCodeBlock('', '# WRONG', 'src/', '├── index.js', '├── tax.js', '└── tax.test.js');
    expect(await checkCommits([{ ...START, 'CLAUDE.md': text }])).toEqual([]);
  });
});

describe('names in any notation', () => {
  test.each([
    [
      'Call `Cart.total/1`.',
      'a.ex',
      'defmodule Cart do\n def total(cart), do: 1',
      'defmodule Cart do\n @key :total',
      'total',
    ],
    ['Call `add_item/2`.', 'a.ex', 'def add_item(cart, item) do', 'def add_item(cart, item, count) do', 'add_item'],
    ['Call `add_item/2`.', 'a.ex', 'def add_item(cart, item) do', 'def add_item(cart, {a, b}, count \\\\ 1) do', ''],
    [
      'Use `Shop.Server.Base`.',
      'a.ex',
      'defmodule Shop.Server.Base do',
      'defmodule Shop.Server do\n Base.encode64(a)',
      'Base',
    ],
    ['Call `Cart::load_all`.', 'a.rs', 'pub fn load_all() {', '', 'load_all'],
    ['Call `Cart#load_all`.', 'a.rb', 'def load_all', '', 'load_all'],
    ['Call `Cart.total`.', 'a.py', 'class Cart:\n def total(self):', 'class Cart(Base):\n x = self.total()', ''],
    ['Call `Cart.load_all`.', 'Cart.py', 'class Cart:\n def load_all():', '', 'load_all'],
    ['Call `CartStore.load_all`.', 'a.py', 'class CartStore:\n def load_all():', '', 'CartStore'],
    ['Extend `BaseTest`.', 'a.java', 'public class CartTest extends BaseTest {', '', ''],
    ['`GET /api/carts/:id` reads one.', 'a.js', "app.get('/api/carts/:id', read);", 'const carts = [];', 'carts'],
    ['`GET /api/carts/:id` reads one.', 'a.js', "app.get('/api/carts/:id', read);", "api.get('/carts/:id', read);", ''],
    ['The **Scheduler** class owns all timers.', 'a.py', 'class Scheduler:', '', 'Scheduler'],
    ['**Scheduler**: see above.', 'a.py', 'class Scheduler:', '', ''],
    [
      'Use `Shop.Server.Base`.',
      'a.ex',
      'defmodule Shop.Server.Base do',
      'defmodule Shop.Client.Base, do: Shop.Server',
      'Base',
    ],
    ['See `state.Mutex`.', 'state/a.go', 'type State struct {\n\tMutex sync.Mutex', 'var mu sync.Mutex', ''],
    ['See `state.Queue`.', 'queue/a.go', '// state\ntype Queue struct {', '', ''],
    ['## **CartStore**', 'a.go', 'type CartStore struct {', '', 'CartStore'],
    [toCodeBlock('sh', 'python -m unittest tests.cart.TestCart'), 'tests/cart.py', 'class TestCart:', '', 'TestCart'],
    [toCodeBlock('go', 'config.UseMocks = true'), 'a.go', 'var (\n\tUseMocks bool\n)', '', 'UseMocks'],
    [toCodeBlock('js', 'const loadCart = () => 1;'), 'a.js', 'function loadCart() {', '', ''],
  ])('%j in %s', async (text, path, before, after, expected) => {
    expect(await describeFindings(text, { [path]: before }, { [path]: after })).toBe(expected);
  });

  test.each([
    ['mix.exs', '[{:§, "~> 1.4"}]'],
    ['Package.swift', '.package(url: "https://example.com/§.git", from: "1.0.0")'],
    ['setup.py', 'setup(install_requires=["click", "§>=1.0"],\n)'],
    ['setup.cfg', '[options]\ninstall_requires =\n    §>=1.0\n'],
    ['build.sbt', '"org.example" %% "§" % "1.0"'],
    ['shop.gemspec', 'spec.add_dependency "§", "~> 1.0"'],
    ['deps.edn', '{:deps {org.example/§ {:mvn/version "1.0"}}}'],
  ])('a dependency in %s', async (path, template) => {
    const [before, after] = ['cartlib', 'other'].map((name) => ({ [path]: template.replace('§', name) }));
    expect(await describeFindings('Totals come from `cartlib`.', before, after)).toBe('cartlib');
  });
});

describe('commands, skills and subagents', () => {
  const PROMPTS = {
    '.claude/commands/ship.md': 'a',
    '.claude/commands/db/seed.md': 'b',
    '.claude/skills/fix-ci/SKILL.md': 'c',
    '.claude/agents/planner.md': 'd',
    '.claude/commands/review.md': 'e',
  };

  test.each([
    ['Run `/ship` last.', { '.claude/commands/ship.md': null }, 'ship'],
    ['Run /db:seed first.', { '.claude/commands/db/seed.md': null }, 'db:seed'],
    ['Run `/ship` last.', toRename('.claude/commands/ship.md', '.claude/commands/publish.md', 'a'), 'ship → publish'],
    ['Run `/ship` last.', toRename('.claude/commands/ship.md', '.claude/skills/ship/SKILL.md', 'a'), ''],
    ['We ship daily, with `POST /ship`.', { '.claude/commands/ship.md': null }, ''],
    ['Run `/review`.', { '.claude/commands/review.md': null }, ''],
    ['Use the fix-ci skill.', { '.claude/skills/fix-ci/SKILL.md': null }, 'fix-ci'],
    ['Ask the `planner` subagent.', { '.claude/agents/planner.md': null }, 'planner'],
    ['There are 3 slash commands.', { '.claude/commands/lint.md': 'f' }, '3 → 4'],
  ])('%j after %j', async (text, change, expected) => {
    expect(await describeFindings(text, PROMPTS, change)).toBe(expected);
  });

  test('a directory without SKILL.md is not counted as a skill', async () => {
    const skills = toFiles('.claude/skills', 'a/SKILL.md b/SKILL.md c/SKILL.md');
    expect(
      await describeFindings('`.claude/skills/` has 3 skills.', skills, toFiles('.claude/skills', 'shared/log.sh')),
    ).toBe('');
  });

  test.each([
    ['', 'npm → pnpm; loadCart; Jest'],
    ['---\nlicense: MIT\n---\n', ''],
  ])('a skill with the front matter %j', async (frontMatter, expected) => {
    const text = frontMatter + joinLines('Run `npm run dev`.', 'Call `loadCart`.', 'Tests use Jest here.');
    const before = { 'package-lock.json': 'a', 'a.js': 'function loadCart() {}', ...toDependencies({ jest: '1' }) };
    const after = { 'package-lock.json': null, 'pnpm-lock.yaml': 'b', 'a.js': '', ...toDependencies({}) };
    const result = await describeFindings(text, before, after, {
      file: '.claude/skills/a/SKILL.md',
      directory: '',
      isPrompt: true,
    });
    expect(result.split('; ').sort()).toEqual(expected.split('; ').sort());
  });
});

describe('anchors', () => {
  const GUIDE = '# Guide\n\n## Release steps\n\n## Review (required)\n\n<a id="old-name"></a>\n';
  const TEXT = 'See [a](guide.md#release-steps), [b](guide.md#review-required) and [c](guide.md#old-name).';

  test('a link follows a renamed heading', async () => {
    const findings = await checkCommits([
      { 'CLAUDE.md': TEXT, 'guide.md': GUIDE },
      { 'guide.md': GUIDE.replace('Release steps', 'Publishing') },
    ]);
    expect(findings).toMatchObject([{ evidence: { commit: 'c1' } }]);
    expect(applyFixes(TEXT, findings)).toBe(TEXT.replace('release-steps', 'publishing'));
  });

  test('a removed heading, or one that never existed, gets no fix', async () => {
    const removed = { 'guide.md': GUIDE.replace('## Release steps', '') };
    expect(await listFixes([{ 'CLAUDE.md': TEXT, 'guide.md': GUIDE }, removed])).toEqual([undefined]);
    expect(await listFixes([{ 'CLAUDE.md': TEXT, ...removed }])).toEqual([undefined]);
  });

  test.each([
    [100, '60 → 160'],
    [8, ''],
  ])('an approximate line anchor after a shift of %d', async (shift, expected) => {
    const source = `${repeatLines(59, (index) => `const fee${index} = 1;\n`)}function settleOrder() {}\n`;
    const text = 'See `settleOrder` (`src/order.ts` ~60).';
    expect(
      await describeFindings(text, { 'src/order.ts': source }, { 'src/order.ts': '\n'.repeat(shift) + source }),
    ).toBe(expected);
  });
});

test.each([
  [false, 'plugins/'],
  [true, ''],
])('a tree that showed every subdirectory, with isReview %s', async (isReview, expected) => {
  const text = toCodeBlock('', 'plugins/', '├── a/', '├── b/', '├── c/', '├── d/', '└── e/');
  const before = toFiles('plugins', 'a/x.js b/x.js c/x.js d/x.js e/x.js');
  expect(await describeFindings(text, before, toFiles('plugins', 'junit/x.js'), { isReview })).toBe(expected);
});
