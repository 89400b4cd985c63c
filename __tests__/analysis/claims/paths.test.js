import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { toEmptyFiles, toCodeBlock, checkText, joinLines, toCommits, toRename, applyFixes } from './support.js';

const SHOP = toCommits(
  {
    ...toEmptyFiles(`README.md docs/guides/release.md docs/team/plan.md scripts/db/seed.sh scripts/wipe.sh.bak
      src/index.ts src/billing/levy.ts src/billing/rates.ts src/billing/eu/vat.ts src/api/orders.ts src/api/refund-all.ts
      src/api/admin/index.ts src/jobs/mailer.ts src/jobs/queue.ts src/cart.ts src/ui/button.tsx web/src/app.ts web/src/menu.ts
      web/lib/only-here.ts config/app.yaml.example src/tools/build/run.ts`),
    'docs/my notes.md': '',
    '.gitignore': '/reports/',
  },
  'src/tax/levy.ts>src/duty/levy.ts src/tax/rates.ts>src/duty/rates.ts src/tax/eu/vat.ts>src/duty/eu/vat.ts',
  'src/duty/levy.ts>src/billing/levy.ts src/duty/rates.ts>src/billing/rates.ts src/duty/eu/vat.ts>src/billing/eu/vat.ts',
  `docs/release.md>docs/guides/release.md docs/old-plan.md>docs/team/plan.md docs/notes.md>docs/my_notes.md
    scripts/seed.sh>scripts/db/seed.sh scripts/wipe.sh>scripts/wipe.sh.bak src/api/refunds.ts>src/api/refund-all.ts
    src/api/queue.ts>src/jobs/queue.ts src/app.ts>web/src/app.ts src/basket.ts>src/cart.ts src/widgets/button.jsx>src/ui/button.tsx
    build/run.ts>src/tools/build/run.ts`,
  `-src/api/admin.ts -src/api/carts.ts -src/api/price-list.ts -billing-api/main.go -billing-api/db.go -setup.cfg -Chart.js
    -reports/may.md -config/app.yaml -dist/cli.js -client/server/a.ts -api/users/a.ts -.tool/state.json -AGENTS.md
    -notes/a.md -PLAN.md -src/api/MyWidget.tsx -fixtures/config.json -lib/only-here.ts -src/store.ts -src/store/Open/a.ts`,
  '-src/mail/mailer.ts +src/jobs/mailer.ts',
);

const fixText = async (text, commits = SHOP, options) => applyFixes(text, await checkText(text, commits, options));
const listSubjects = async (text, commits = SHOP, options) =>
  (await checkText(text, commits, options)).map(({ subject }) => subject);

describe('a finding says when a thing went, and where', () => {
  test.each([
    ['`src/tax/levy.ts`', 'The path `src/tax/levy.ts` moved to `src/billing/levy.ts` in c1 on 2026-11-01. Update it.'],
    ['`src/api/carts.ts`', 'The path `src/api/carts.ts` was removed in c4 on 2026-11-04. Correct it or remove it.'],
    [
      '`src/api/admin.ts`',
      'The path `src/api/admin.ts` was removed or replaced in c4 on 2026-11-04. Did you mean `src/api/admin`?',
    ],
    [
      '`price-list.ts`',
      'The path `price-list.ts` (that is, `src/api/price-list.ts`) was removed in c4 on 2026-11-04. Correct it or remove it.',
    ],
  ])('%s', async (text, message) => {
    expect(await checkText(text, SHOP)).toMatchObject([{ message, range: { column: 2, endColumn: text.length } }]);
  });

  test.each([
    ['`src/tax/levy.ts`, `src/tax/eu/` and `src/tax/`', '`src/tax/` moved to `src/billing/`', false],
    ['`billing-api/main.go` and `billing-api/db.go`', '`billing-api/` was removed', true],
    ['`src/api/carts.ts`', '`src/api/carts.ts` was removed', true],
    ['`src/mail/mailer.ts`', '`src/mail/mailer.ts` was removed or replaced', false],
  ])('the cause of %s', async (text, cause, isRemoval) => {
    const findings = await checkText(text, SHOP);
    expect(findings.map(({ evidence }) => evidence)).toMatchObject(
      text.match(/`[^`]+`/g).map(() => ({ cause, isRemoval })),
    );
  });
});

describe("a fix keeps the author's spelling", () => {
  test.each([
    ['Use `./src/tax/`, `/src/tax/` or `src/tax`.', 'Use `./src/billing/`, `/src/billing/` or `src/billing`.'],
    ['Call `src/tax/levy.ts:round`.', 'Call `src/billing/levy.ts:round`.'],
    ['Use `tax/levy.ts`.', 'Use `billing/levy.ts`.'],
    ['Import `src/basket` or `src/basket.js`.', 'Import `src/cart` or `src/cart.js`.'],
    ['Run `scripts\\seed.sh`.', 'Run `scripts\\db\\seed.sh`.'],
    ['Lint `src/tax/**/*.ts`.', 'Lint `src/billing/**/*.ts`.'],
    ['Rules go in `src/tax/<country>/`.', 'Rules go in `src/billing/<country>/`.'],
    ['Run `go vet ./src/tax/...`.', 'Run `go vet ./src/billing/...`.'],
    ['Run `lint "src/basket.ts"`.', 'Run `lint "src/cart.ts"`.'],
    ['See `refunds.ts`.', 'See `refund-all.ts`.'],
    ['Start with `build/run.ts`, then `src/app.ts`.', 'Start with `src/tools/build/run.ts`, then `web/src/app.ts`.'],
    ['`src/basket.ts` is small. Keep `src/basket.ts` so.', '`src/cart.ts` is small. Keep `src/cart.ts` so.'],
    ['A good one is, for example, `src/basket.ts`.', 'A good one is, for example, `src/cart.ts`.'],
    ['[Steps](./docs/release.md#tags "How")', '[Steps](./docs/guides/release.md#tags "How")'],
    ['[Steps](/docs/release.md) and [rates](src/tax/)', '[Steps](/docs/guides/release.md) and [rates](src/billing/)'],
    ['[Rates](src/tax)', '[Rates](src/billing)'],
    ['[`docs/release.md`](./docs/release.md)', '[`docs/guides/release.md`](./docs/guides/release.md)'],
    ['[./docs/release.md](./docs/release.md)', '[./docs/guides/release.md](./docs/guides/release.md)'],
    ['[old-plan.md](docs/old-plan.md)', '[plan.md](docs/team/plan.md)'],
    ['[tax](src/tax/)', '[tax](src/billing/)'],
    ['[steps]: docs/release.md', '[steps]: docs/guides/release.md'],
    ['Follow @docs/release.md always.', 'Follow @docs/guides/release.md always.'],
    [joinLines('a|b', '-|-', 'x/src/basket.ts|src/basket.ts'), joinLines('a|b', '-|-', 'x/src/basket.ts|src/cart.ts')],
    [joinLines('> 1. One', '>    and `src/basket.ts`  '), joinLines('> 1. One', '>    and `src/cart.ts`  ')],
    [toCodeBlock('sh', 'cd src/tax', 'node levy.ts'), toCodeBlock('sh', 'cd src/billing', 'node levy.ts')],
    [toCodeBlock('sh', 'cd src/api', 'node queue.ts'), toCodeBlock('sh', 'cd src/api', 'node ../jobs/queue.ts')],
    [toCodeBlock('sh', 'cd src/api', 'lint ./queue.ts'), toCodeBlock('sh', 'cd src/api', 'lint ../jobs/queue.ts')],
    [joinLines('## `src/api/`', '- `queue.ts`'), joinLines('## `src/api/`', '- `src/jobs/queue.ts`')],
    [joinLines('## `src/`', '- **tax/**: levies'), joinLines('## `src/`', '- **billing/**: levies')],
  ])('%j', async (text, expected) => {
    expect(await fixText(text)).toBe(expected);
    expect(await listSubjects(expected)).toEqual([]);
  });

  test.each([
    ['See src/old.ts:2.', true],
    ['`src/old.ts:1-2`', true],
    ['[a](src/old.ts#L1-L2)', true],
    ['`src/old.ts:2-3`', false],
    ['`src/old.ts:9`', false],
    ['`src/old.ts` (line 3)', false],
    ['[old.ts](src/old.ts#L3)', false],
  ])('cited lines must read as they did: %s', async (text, isFixed) => {
    const commits = [{ 'src/old.ts': 'a\nb\nc' }, toRename('src/old.ts', 'src/new.ts', 'a\nb\nx')];
    expect(await listSubjects(text, commits)).toHaveLength(1);
    expect(await fixText(text, commits)).toBe(isFixed ? text.replace('old', 'new') : text);
  });

  test('a command that may run in the package where its file went is not corrected', async () => {
    const commits = toCommits('web/package.json web/src/app.ts', 'src/app.ts>web/src/app.ts');
    expect(await checkText('`node src/app.ts`', commits)).toMatchObject([{ fix: undefined }]);
    expect(await fixText('`src/app.ts`', commits)).toBe('`web/src/app.ts`');
  });

  test('in a nested file', async () => {
    const text = '[Steps](../docs/release.md), `../src/basket.ts` and `src/basket.ts`';
    const expected = '[Steps](../docs/guides/release.md), `../src/cart.ts` and `src/cart.ts`';
    expect(await fixText(text, SHOP, { file: 'web/CLAUDE.md' })).toBe(expected);
  });

  test('a space is escaped in a link or an import, and stops any other fix', async () => {
    const commits = [{ 'docs/a.md': 'a' }, toRename('docs/a.md', 'my docs/a.md', 'a')];
    expect(await fixText('[A](docs/a.md) @docs/a.md `docs/a.md`', commits)).toBe(
      '[A](my%20docs/a.md) @my\\ docs/a.md `docs/a.md`',
    );
  });

  test("in a rule file's globs", async () => {
    const text = (directory) =>
      joinLines('---', 'paths:', `  - "${directory}/**/*.ts"`, '  - "**/*.vue"', '  - "src/**"', '---');
    const scope = ['src/tax/**/*.ts', '**/*.vue', 'src/**'];
    expect(await listSubjects(text('src/tax'), SHOP, { scope })).toEqual(['src/tax/**/*.ts']);
    expect(await fixText(text('src/tax'), SHOP, { scope })).toBe(text('src/billing'));
    expect(await listSubjects(text('src/tax'), SHOP, { scope: ['**/*.vue'] })).toEqual(['**/*.vue']);
    expect(await listSubjects('It is imported, and matches **/*.vue', SHOP, { scope: ['**/*.vue'] })).toEqual([]);
  });

  test('after any chain of moves, one run of the fixes leaves nothing stale', async () => {
    const directories = fc.uniqueArray(fc.constantFrom('a', 'b/a', 'c/d', 'e/f/g', 'lib'), { minLength: 2 });
    const holds = async (chain) => {
      const files = (directory) => [`${directory}/one.ts`, `${directory}/sub/two.ts`];
      const moves = chain.slice(1).map((to, at) =>
        files(chain[at])
          .map((from, i) => `${from}>${files(to)[i]}`)
          .join(' '),
      );
      const text = (directory) => `See \`${directory}/sub/\` and [one](${directory}/one.ts).`;
      expect(await fixText(text(chain[0]), toCommits(files(chain.at(-1)).join(' '), ...moves))).toBe(
        text(chain.at(-1)),
      );
    };
    await fc.assert(fc.property(directories, holds), { seed: 1, numRuns: 60 });
  });
});

describe('what is reported without a fix', () => {
  test.each([
    ['a rewritten file', '`src/mail/mailer.ts`', 'src/jobs/mailer.ts'],
    ['a sentence that may tell of the past', 'Legacy carts, as of May, sit in `src/basket.ts`.'],
    ['a link in such a sentence', 'Until May, see [the steps](docs/release.md).'],
    ['a file that was set aside', '`scripts/wipe.sh`'],
    ['a glob whose files changed their type', '`src/widgets/*.jsx`'],
    ['a removed file with a file of the same name below', '`lib/only-here.ts`', 'web/lib/only-here.ts'],
    ['a deleted top directory', 'The service in `billing-api/` is ours, as is `src/`.'],
    ['a bare name in passing', 'Totals follow price-list.ts closely.'],
    ['a plain name beside its neighbours', 'There are `orders.ts`, `carts.ts` and more.'],
    ['a plain name that the reader is sent to', 'Then see `carts.ts`.'],
    ['a bare file of the root', 'Mind `setup.cfg` too.'],
    ['data files that open an item', '- `setup.cfg`, `README.md`'],
    ['an argument', 'Run `lint src/api/carts.ts`.'],
    ["a tool's file that a command needs", 'Run `cat .tool/state.json`.'],
    ['a file that takes new things', 'Register new carts in `src/api/carts.ts`.'],
    ['a link', '[Carts](src/api/carts.ts)'],
  ])('%s', async (_, text, suggestion = undefined) => {
    const message = expect.stringMatching(suggestion ? `Did you mean \`${suggestion}\`` : /(Update|remove) it\.$/);
    expect(await checkText(text, SHOP)).toMatchObject([
      { message, fix: undefined, evidence: { commit: expect.any(String) } },
    ]);
  });

  test('a shortened path that had two places with different ends', async () => {
    const commits = toCommits('c/levy.ts', 'a/tax/old.ts>c/levy.ts', '-b/tax/old.ts');
    expect(await checkText('`tax/old.ts`', commits)).toMatchObject([
      { fix: undefined, evidence: { isRemoval: false } },
    ]);
  });
});

describe('what is not reported although git knew such a path', () => {
  test.each([
    [
      'what is now ignored, built or made from a template',
      'See `reports/may.md`, `dist/cli.js` and `config/app.yaml`.',
    ],
    ['a bare name that only moved', 'See `levy.ts` and `app.ts`.'],
    ['a path from the directory that the heading names', joinLines('# Shop', '## Web', 'See `src/app.ts`.')],
    ['a bare name in passing that left the directory of its heading', joinLines('## `src/api/`', 'Mind `queue.ts`.')],
    ['a path from a directory that the text names', joinLines('Work in `web/`.', '', 'See `src/app.ts`.')],
    ['a path that each package has', 'Each package has a `src/app.ts`.'],
    ['a line that tells of the move', joinLines('- `src/basket.ts` → `src/cart.ts`', '- `src/tax/` → `src/billing/`')],
    ['what is said to be gone', '`src/api/carts.ts` was removed. Never add `src/api/admin.ts`.'],
    ['what is told in the past tense', '`src/basket.ts` was its first home. In v1 it lived in `src/tax/`.'],
    ['a link that is said to be gone', 'This replaces [the carts](src/api/carts.ts).'],
    ['the output of a command', toCodeBlock('sh', 'gen > src/api/carts.ts')],
    ['a phrase, a route and a library', 'A client/server app calls `/api/users` and draws with `Chart.js`.'],
    ['a symbol of a module', 'Call `store.Open`.'],
    ['kinds of file', 'We read `setup.cfg` or `tox.ini`, and each AGENTS.md too.'],
    ['a way to name files', 'Use dashes, e.g. `price-list.ts`.'],
    ["another project's file", "It follows Stripe's `price-list.ts`. "],
    ['a plain name in passing', 'PLAN.md is a product, and `npm i -g PLAN.md` gets it.'],
    ["a tool's state", 'The tool keeps `.tool/state.json` updated.'],
  ])('%s', async (_, text) => {
    expect(await listSubjects(text)).toEqual([]);
  });
});

describe('directories', () => {
  const describeChange = async (files, ...descriptions) => {
    const [{ evidence }] = await checkText('See `old/`.', toCommits(files, ...descriptions));
    return `${evidence.cause} in ${evidence.commit}`;
  };

  test.each([
    ['moved to `new/` in c1', 'new/a new/b', 'old/a>new/a old/b>new/b', '-old/README'],
    ['moved to `new/` in c1', 'new/a new/b', 'old/a>new/a -old/b +new/b'],
    ['moved to `new/` in c1', 'new/x new/y', 'old/a>new/x old/b>new/y'],
    ['was removed in c2', '', 'old/a>mid/a', '-mid/a'],
    ['was removed in c2', '', 'old/a>old/x old/b>old/y', '-old/x'],
    ['was removed in c1', 'x/index', '-old/a -old/b -old/index +x/index'],
    ['was removed or replaced in c1', 'x/a x/b', '-old/a -old/b +x/a +x/b'],
    ['was removed or replaced in c1', 'x/a x/b y/c', 'old/a>x/a old/b>x/b old/c>y/c'],
    ['was removed or replaced in c1', 'x/a', 'old/a>x/a -old/b -old/c'],
    ['was removed or replaced in c1', 'x/a', 'old/deep/a>x/a'],
    ['was removed or replaced in c1', 'a', 'old/a>a'],
    [
      'was removed or replaced in c1',
      'x/i/a x/i/b x/i/c x/i/d y/e',
      'old/i/a>x/i/a old/i/b>x/i/b old/i/c>x/i/c old/i/d>x/i/d old/e>y/e',
    ],
  ])('%s: %s after %s', async (expected, files, ...commits) => {
    expect(await describeChange(files, ...commits)).toBe(`\`old/\` ${expected}`);
  });

  test('a file that was rewritten on the way went with its directory, and one that went elsewhere did not', async () => {
    const commits = toCommits(
      'new/a.ts new/b.ts new/c.ts new/d.ts new/e.ts new/f.ts x/f.ts',
      'old/a.ts>new/a.ts old/c.ts>new/c.ts old/d.ts>new/d.ts old/e.ts>new/e.ts -old/b.ts +new/b.ts old/f.ts>x/f.ts -old/g.ts',
    );
    expect(await fixText('`old/b.ts` `old/f.ts` `old/g.ts`', commits)).toBe('`new/b.ts` `x/f.ts` `old/g.ts`');
  });
});

describe('directory trees', () => {
  const drawTree = (...rows) => toCodeBlock('', 'src/', '├── index.ts', ...rows);

  test.each([
    [
      drawTree('└── tax/  # levies', '    ├── levy.ts', '    └── eu/'),
      drawTree('└── billing/  # levies', '    ├── levy.ts', '    └── eu/'),
    ],
    [drawTree('└── basket.ts'), drawTree('└── cart.ts')],
    [
      toCodeBlock('', 'src/tax/', '├── levy.ts', '└── rates.ts'),
      toCodeBlock('', 'src/billing/', '├── levy.ts', '└── rates.ts'),
    ],
  ])('a line is corrected in resolvedPath: %j', async (text, expected) => {
    expect(await checkText(text, SHOP)).toHaveLength(1);
    expect(await fixText(text)).toBe(expected);
  });

  test.each([
    ['left the directory that it hangs from', drawTree('└── api/', '    └── queue.ts')],
    ['is drawn already', drawTree('├── cart.ts', '└── basket.ts')],
  ])('a line is not corrected if its new place %s', async (_, text) => {
    expect(await checkText(text, SHOP)).toMatchObject([{ fix: undefined }]);
  });

  test('a tree that is wholly gone is still ours, unless it says so itself', async () => {
    const rows = ['billing-api/', '├── main.go', '└── db.go # removed'];
    expect(await listSubjects(toCodeBlock('', ...rows))).toEqual(['billing-api/', 'main.go']);
  });
});

describe('in a prompt', () => {
  const checkSkill = (text) => listSubjects(text, SHOP, { file: 'docs/team/SKILL.md', directory: '', isPrompt: true });

  test.each([
    ['Read `src/api/carts.ts` and `src/tax/`.', 'src/api/carts.ts', 'src/tax/'],
    ['Read [the steps](steps.md) and @rules.md too.', 'steps.md', '@rules.md'],
    ['Read [the plan](plan.md), `plan.md` and [the steps](docs/guides/release.md).'],
    ['Edit `src/never-was.ts`, and run `npm run lint`.'],
    ['Look at @requirements.txt and `setup.cfg`.'],
    ['- `PLAN.md`'],
    ['Reports are in `./notes/`.'],
    [joinLines('## Example output', '- `src/basket.ts`')],
    ['- `src/api/carts.ts`', 'src/api/carts.ts'],
    ['Run `lint src/api/carts.ts`.', 'src/api/carts.ts'],
    ['This needs `src/basket.ts`.', 'src/basket.ts'],
  ])('%s', async (text, ...expected) => {
    expect(await checkSkill(text)).toEqual(expected);
  });
});

test.each([
  ['.claude/CLAUDE.md', '@rules.md and @docs/a.md', ['@docs/a.md']],
  ['.claude/AGENTS.md', '@rules.md, @docs/a.md and @a.md', []],
  ['.claude/CLAUDE.md', '[A](docs/a.md) and [B](a.md)', ['a.md']],
])('links and imports in %s: %s', async (file, text, expected) => {
  expect(
    await listSubjects(text, toCommits('.claude/rules.md docs/rules.md docs/a.md'), { file, directory: '' }),
  ).toEqual(expected);
});

test.each([
  ['web/CLAUDE.md', {}, 'See `old-cart.ts`.', 0],
  ['rules.mdc', { scope: ['web/**'] }, 'See `old-cart.ts`.', 0],
  ['.claude/rules/a.md', { directory: '' }, 'See `old-cart.ts`.', 0],
  ['CLAUDE.md', {}, 'See `old-cart.ts`.', 1],
  ['web/CLAUDE.md', {}, 'See `src/old-cart.ts`.', 1],
  ['web/CLAUDE.md', {}, 'See `./old-cart.ts`.', 1],
  ['web/CLAUDE.md', {}, 'Run `node old-cart.ts`.', 1],
  ['web/CLAUDE.md', {}, 'See `price-list.ts`.', 1],
  ['archive/CLAUDE.md', {}, 'See `src/api/carts.ts`.', 0],
  ['tests/CLAUDE.md', {}, 'See `src/api/carts.ts`.', 1],
  ['tests/run.md', { isPrompt: true }, 'See `src/api/carts.ts`.', 0],
])('the kind of file counts: %s %j %s', async (file, options, text, count) => {
  expect(await listSubjects(text, SHOP, { file, ...options })).toHaveLength(count);
});
