import { describe, expect, test } from '@jest/globals';
import { checkText, resolveReferences, toEmptyFiles, toCodeBlock, joinLines } from './support.js';

const formatPackageJson = (name, scripts, devDependencies = {}) =>
  JSON.stringify({ name, scripts: Object.fromEntries(scripts.map((script) => [script, 'true'])), devDependencies });

const SHOP = {
  ...toEmptyFiles(`README.md docs/setup.md docs/guides/release.md config.example.json config/app.yaml.template third-party
    scripts/seed.sh src/index.ts src/api/orders.ts src/api/refunds.ts src/api/admin/index.ts src/jobs/mailer.ts
    src/pages/[id]/page.tsx src/pages/(shop)/cart.tsx internal/util/retry.go packages/ui/src/button.tsx`),
  '.gitignore': joinLines('/reports/', 'docs/drafts/*', '*.snap.md'),
  'packages/ui/.gitignore': 'stories',
  'package.json': formatPackageJson('shop', ['build', 'test', 'lint-fix'], { 'check-links': '1', '@acme/cli': '1' }),
  'packages/ui/package.json': formatPackageJson('@shop/ui', ['storybook']),
  Makefile: joinLines(
    'APP := shop',
    '.PHONY: docs',
    'include make/db.inc',
    'fmt vet: deps',
    '$(APP):',
    '$(TOOL):',
    'image-%:',
  ),
  'make/db.inc': 'migrate:',
  justfile: joinLines('set shell := ["sh"]', 'mod site', "import 'ci.just'", 'alias s := serve', '@serve port="80":'),
  'ci.just': 'pre-commit:',
};

const getInstructionReferences = (markdown, { files = SHOP, ...options } = {}) =>
  resolveReferences(markdown, files, options);
const filterByState = (state, ...args) =>
  getInstructionReferences(...args).filter((reference) => reference.state === state);
const listMissing = (...args) => filterByState('gone', ...args).map(({ text }) => text);
const listResolvedPaths = (...args) => filterByState('alive', ...args).map(({ resolvedPath }) => resolvedPath);

describe('references that resolve', () => {
  test.each([
    ['Start at `src/index.ts`.', 'path', 'src/index.ts'],
    ['Handlers live in `./src/api/`.', 'path', 'src/api'],
    ['See docs/setup.md.', 'path', 'docs/setup.md'],
    ['详见docs/setup.md。', 'path', 'docs/setup.md'],
    ['Wrap calls with `util/retry.go:Do`.', 'path', 'internal/util/retry.go'],
    ['Import `src/api/orders.js`.', 'path', 'src/api/orders.ts'],
    ['Import `src/api/orders`.', 'path', 'src/api/orders.ts'],
    ['Call `internal/util.Retry`.', 'path', 'internal/util'],
    ['Run `scripts\\seed.sh`.', 'path', 'scripts/seed.sh'],
    ['Edit `/src/pages/[id]/page.tsx`.', 'path', 'src/pages/[id]/page.tsx'],
    ['Run `cat docs/setup.md | less`.', 'path', 'docs/setup.md'],
    ['Lint `src/**/*.{ts,vue}`.', 'glob', 'src/**/*.{ts,vue}'],
    ['Lint `api/*.ts`.', 'glob', 'src/api/*.ts'],
    ['Lint `src/pages/(shop)/*.tsx`.', 'glob', 'src/pages/(shop)/*.tsx'],
    ['Lint `*.go`.', 'glob', '**/*.go'],
    ['Read [`the/guide.md`](docs/guides/release.md#tags "Release").', 'link', 'docs/guides/release.md'],
    ['Follow **@docs/setup.md**', 'import', 'docs/setup.md'],
    ['Run `CI=1 npm test -- --watch`.', 'script', 'package.json'],
    ['Run `pnpm storybook`.', 'script', 'packages/ui/package.json'],
    ['Run `yarn workspace @shop/ui storybook`.', 'script', 'packages/ui/package.json'],
    ['Run `make -j 4 vet V=1`.', 'make target', 'Makefile'],
    ['Run `make shop`.', 'make target', 'Makefile'],
    ['Run `make migrate`.', 'make target', 'make/db.inc'],
    ['Run `just serve 8080`.', 'just recipe', 'justfile'],
    ['Run `just s`.', 'just recipe', 'justfile'],
    ['Run `just site::build`.', 'just recipe', 'justfile'],
    ['Run `just pre-commit`.', 'just recipe', 'ci.just'],
  ])('%s', (markdown, kind, resolvedPath) => {
    expect(getInstructionReferences(markdown)).toMatchObject([{ kind, state: 'alive', resolvedPath }]);
  });

  test.each([
    ['a heading', joinLines('## Admin (`src/api/admin/`)', '', 'Edit `index.ts`.'), {}],
    ['a parent item', joinLines('- `src/api/admin/`', '  - `index.ts`'), {}],
    ['a cd', toCodeBlock('sh', 'cd src/api/admin', 'node index.ts'), {}],
    ['the scope', 'Edit `index.ts`.', { scope: ['src/api/admin/**'] }],
    ['the directory of the file', 'Edit `index.ts`.', { directory: 'src/api/admin' }],
  ])('a path may start from %s', (_, markdown, options) => {
    expect(listResolvedPaths(markdown, options).at(-1)).toBe('src/api/admin/index.ts');
  });
});

describe('references that never held', () => {
  test.each([
    ['Orders are in `src/orders.ts`.', 'path', 'src/orders.ts', 'src/api/orders.ts'],
    ['Routes are in `src/api/admin.ts`.', 'path', 'src/api/admin.ts', 'src/api/admin'],
    ['Edit `src/api/refund.ts`.', 'path', 'src/api/refund.ts', 'src/api/refunds.ts'],
    ['Put new queries in `src/db/`.', 'path', 'src/db/'],
    ['Never edit `src/schema.ts` by hand.', 'path', 'src/schema.ts'],
    ['If you add a route, update `docs/routes.md`.', 'path', 'docs/routes.md'],
    ['For example, see `src/api/carts.ts`.', 'path', 'src/api/carts.ts'],
    ['Linting follows `.eslintrc.json`.', 'path', '.eslintrc.json'],
    ['路由定义在 `src/router.ts`。', 'path', 'src/router.ts'],
    ['不要手动修改 `src/schema.ts`。', 'path', 'src/schema.ts'],
    ['Run `uv run python scripts/load.py --all`.', 'path', 'scripts/load.py'],
    ['Keep `src/api/*.vue` small.', 'glob', 'src/api/*.vue'],
    ['Read [the guide](docs/release.md).', 'link', 'docs/release.md', 'docs/guides/release.md'],
    ['Follow @docs/style.md.', 'import', '@docs/style.md'],
    ['Run `npm run lint:fix`.', 'script', 'npm run lint:fix', 'lint-fix'],
    ['Run pnpm run deploy first.', 'script', 'pnpm run deploy'],
    ['Run `yarn typecheck`.', 'script', 'yarn typecheck'],
    ['Run `pnpm --filter @shop/ui build`.', 'script', 'pnpm --filter @shop/ui build'],
    ['Run `make docs`.', 'make target', 'make docs'],
    ['Run `just precommit`.', 'just recipe', 'just precommit', 'pre-commit'],
  ])('%s', async (markdown, kind, text, suggestion = undefined) => {
    expect(getInstructionReferences(markdown)).toMatchObject([{ kind, text, line: 0, state: 'gone' }]);
    const [{ message }] = await checkText(markdown, [SHOP]);
    expect(message).toContain(suggestion ? `Did you mean \`${suggestion}\`?` : 'Correct it');
  });

  test.each([
    ['Handlers live in `src/api/handlers/`.', 'src/api/handlers/'],
    ['See docs/setup.md', 'docs/setup.md'],
  ])('in a repository with next to nothing: %s', (markdown, text) => {
    expect(listMissing(markdown, { files: { 'README.md': '' } })).toEqual([text]);
  });

  test('a file of the same name in another directory does not save an item in a list of one directory', () => {
    const markdown = joinLines('## `src/api/`', '', '- `orders.ts`', '- `refunds.ts`', '- `mailer.ts`');
    expect(listMissing(markdown)).toEqual(['mailer.ts']);
  });

  test('a comment that says what a command does is no excuse for it', () => {
    const markdown = toCodeBlock('sh', '# Create a user', 'bash scripts/user.sh', 'npm run quick # without coverage');
    expect(listMissing(markdown)).toEqual(['scripts/user.sh', 'npm run quick']);
  });

  test('a column title speaks only for its own column', () => {
    const markdown = joinLines('| Source | Output |', '| - | - |', '| `src/a.ts` | `src/b.ts` |');
    expect(listMissing(markdown)).toEqual(['src/a.ts']);
  });

  test('each has the line that holds it', () => {
    const markdown = joinLines(
      '# Notes',
      '',
      'It starts in',
      '`src/a.ts` and',
      '`src/b.ts`.',
      '',
      toCodeBlock('sh', '', 'make e2e'),
    );
    expect(getInstructionReferences(markdown).map(({ line }) => line)).toEqual([3, 4, 8]);
  });
});

describe('what is not reported', () => {
  test.each([
    // Placeholders and examples
    'Name it `src/api/{name}.ts` or `src/api/test_xxx.ts`.',
    'Edit `src/MyWidget.tsx`, `src/ComponentName.tsx` or `path/to/thing.ts`.',
    'Pages are in `src/pages/[section]/page.tsx`.',
    'One file a resource, e.g. `src/api/carts.ts`.',
    '每个资源一个文件，例如 `src/api/carts.ts`。',
    'Tests end in `_test.go` or `.spec.ts`, and match `*.spec.ts`.',
    joinLines('## Examples', '', '- `src/api/carts.ts`'),
    'Un archivo por recurso, por ejemplo `src/api/carts.ts`.',
    '컴포넌트: `src/api/컴포넌트명.tsx`',
    'Markers: `pyproject.toml`, `tox.ini` or `setup_tools.ts`.',
    joinLines('A run leaves:', '', '- `run-report.md`', '- `review.md`'),
    'Each project gets its rules in `AGENTS.md`.',
    // Built, ignored or unlisted
    'Run `dist/cli.js` with `.env.local`.',
    'See `reports/weekly.md`, `docs/drafts/`, `docs/a.snap.md` and `packages/ui/stories/a.tsx`.',
    'Settings are in `config/app.yaml`.',
    'See `third-party/zlib/inflate.c`.',
    // To be made, optional, forbidden or past
    'Create `src/api/carts.ts` first.',
    'The build writes `docs/api.md`.',
    'Run `scripts/local.sh` if it exists.',
    'Do not add `src/utils/`.',
    'This replaces `src/old.ts`.',
    '`src/old.ts` and all that went with it, tests included, has been removed.',
    '如果存在 `scripts/local.sh`，先运行它。',
    'Never run `npm run deploy`.',
    toCodeBlock('sh', 'npm run e2e # if available'),
    joinLines('## Roadmap', '', '- `src/search/`', '- `make search`'),
    toCodeBlock('sh', 'touch scripts/try.sh', 'bash scripts/try.sh', 'tool --out docs/out.md'),
    joinLines('# Shop', '## Roadmap', '### Search', '', 'See `src/search/index.ts`.'),
    'The `src/views/` directory is dead.',
    // Outside the repository
    'Plugins have a separate repository. Their pages are in `apps/site/pages/`.',
    'File a PR against [the index](https://github.com/acme/index). Its bot (`cmd/bot/main.go`) is slow.',
    joinLines('# Shop', '## QA', '### Run', toCodeBlock('sh', 'cd ~/qa', 'npm test'), '### Files', '- `smoke-test.ts`'),
    'Run `bash billing-api/scripts/sync.sh`. The console is at `shop-admin/`.',
    'Run `scripts/sync.sh` in `billing-api/`, then `make seed` in `billing-api`.',
    'See `docs/api.md` in the `billing` repo.',
    "It patches Express's `route_layer.ts`.",
    joinLines('With `../billing` checked out:', '', '- `invoice-run.ts`'),
    'Keys are in `~/.shop/keys.json`, `/etc/shop/app.conf` or `../infra/main.tf`.',
    'Run `cd ../other && pnpm run deploy`.',
    toCodeBlock('sh', 'git clone https://example.com/kit.git', 'cd kit', 'make install'),
    'See https://example.com/docs/gone.md and [this](https://example.com/a.md) or [that](#top).',
    // Packages, aliases, routes and branches
    'Use `@acme/core`, @acme/forms, `net/http`, `@/lib/api.ts` and `github.com/acme/kit/log.go`.',
    'Call `/api/users/:id`, `/docs/intro` or `tools/list`.',
    'Push to the branch `docs/fix-typos`.',
    joinLines('Prefixes: `feat/*`, `fix/*` and', '`scripts/tidy`.'),
    'Packages: `packages/@shop/*`. The theme is stored at `config/theme`.',
    // Lookalikes
    'Lint `api/jobs/pages` too. Prompts are written in Prompt.rb.',
    'Charts are drawn in Chart.js, in a client/server app, with src/test parity.',
    'Write to dev@docs.md, and make sure to just try.',
    toCodeBlock('', 'make sure tests pass', 'just a note'),
    'Run `pnpm install`, `pnpm vitest`, `bun test`, `yarn run acme` and `pnpm check-links`.',
    'Run `npm run <script>`, `npm run build/test` or `npm run e2e --if-present`.',
    'Run `make image-web` or `make main.o`.',
    toCodeBlock('ts', "import '../../src/gone.ts';"),
    toCodeBlock('sh', 'cat <<EOF', './scripts/gone.sh', 'EOF'),
    '<!-- See docs/gone.md -->',
  ])('%s', (markdown) => {
    expect(listMissing(markdown)).toEqual([]);
  });

  test.each([
    ['malformed', { 'package.json': '{"scripts":' }, 'npm run lint'],
    ['empty', { 'package.json': '' }, 'npm run lint'],
    ['not an object', { 'package.json': 'null' }, 'npm run lint'],
    ['open to any target', { Makefile: '$(TARGETS):' }, 'make lint'],
    ['built on a file that is not there', { Makefile: 'include $(KIT)/rules.mk' }, 'make lint'],
    ['generated', { 'CMakeLists.txt': '' }, 'make lint'],
  ])('a task whose manifest is %s', (_, files, command) => {
    expect(getInstructionReferences(`Run \`${command}\`.`, { files })).toMatchObject([{ state: 'unsure' }]);
  });
});

describe('directory trees', () => {
  test.each([
    ['drawn', ['shop/', '├── src/', '│   ├── index.ts  # entry', '│   └── cli.ts', '└── docs/']],
    ['in ASCII', ['.', '|-- src/', '|   |-- index.ts', '|   `-- cli.ts', '`-- docs/']],
    ['indented', ['docs/', 'src/', '  index.ts', '  cli.ts']],
    ['with icons', ['📦 shop', '├── 📁 src/', '│   ├── 📄 index.ts', '│   └── 📄 cli.ts']],
    ['of a subfolder', ['api/', '├── orders.ts', '├── refunds.ts', '└── cli.ts']],
  ])('%s', (_, rows) => {
    expect(filterByState('gone', toCodeBlock('', ...rows))).toMatchObject([
      { kind: 'path', text: 'cli.ts', line: 4, state: 'gone' },
    ]);
  });

  test('in a tree without a fence, a comment describes only its own line', () => {
    const markdown = joinLines('src/', '├── index.ts (no longer used)', '├── api/', '└── cli.ts');
    expect(listMissing(markdown)).toEqual(['cli.ts']);
  });

  test('a plus sign may start a name', () => {
    const markdown = toCodeBlock('', 'routes/', '+-- +page.ts', '+-- +layout.ts');
    const files = toEmptyFiles('routes/+page.ts routes/+layout.ts');
    expect(listResolvedPaths(markdown, { files })).toEqual(['routes', ...Object.keys(files)]);
  });

  test('a lost directory takes its content with it', () => {
    const markdown = toCodeBlock('text', 'src/', '├── index.ts', '└── mail/', '    └── mailer.ts');
    expect(filterByState('gone', markdown)).toMatchObject([{ text: 'mail/' }, { text: 'mailer.ts' }]);
  });

  test.each([
    ['remarks and placeholders', ['src/', '├── index.ts', '├── cache/ # generated', '├── <feature>/', '└── ...']],
    ['skipped directories', ['internal/', '└── retry.go']],
    ['what hangs from a file', ['src/', '└── index.ts', '    └── helpers.ts']],
    ['a tree of something else', ['theme/', '├── README.md', '├── layouts/', '├── partials/', '└── theme.toml']],
    ['a tree of any directory', ['/path/to/site/', '├── src/', '├── docs/', '└── themes/']],
    ['directories of private files', ['src/', '├── index.ts', '└── keys/', '    └── app.local.json']],
    ['a file of the root', ['src/', '├── index.ts', '├── api/', '└── README.md']],
    ['phrases', ['src/', '├── index.ts', '├── api/', '└── Request flow', '    └── router.ts']],
    ['a tree in the home directory', ['~/.shop/', '├── README.md', '├── docs/', '└── keys.json']],
  ])('%s are not reported', (_, rows) => {
    expect(listMissing(toCodeBlock('', ...rows))).toEqual([]);
  });
});

test('a document that gets almost no path right is a template for other projects', () => {
  const text = 'Run `make lint`. See `src/a.go`, `src/b.go`, `lib/c.go`, `cmd/d.go` and `docs/style.md`.';
  expect(listMissing(text, { files: toEmptyFiles('docs/setup.md') })).toEqual(['docs/style.md']);
});

describe('scopes', () => {
  test.each([
    ['src', { state: 'alive', resolvedPath: 'src' }],
    ['./src/api/', { state: 'alive', resolvedPath: 'src/api' }],
    ['packages/*/src', { state: 'alive', resolvedPath: 'packages/*/src' }],
    ['*.go', { state: 'alive', resolvedPath: '**/*.go' }],
    ['billing', { state: 'unsure' }],
    ['global', { state: 'unsure' }],
    ['reports/**', { state: 'unsure' }],
    ['../other', { state: 'unsure' }],
    ['src/**/*.[jt]s', { state: 'alive', resolvedPath: 'src/**/*.{j,t}s' }],
    ['!src/old', { state: 'unsure' }],
    ['billing/', { state: 'gone' }],
    ['**/*.vue', { state: 'gone' }],
    ['src/admin/**', { state: 'gone' }],
  ])('%s', (scope, expected) => {
    expect(resolveReferences('---\n---', SHOP, { scope: [scope] })[0]).toEqual({
      kind: 'scope',
      text: scope,
      line: 0,
      ...expected,
    });
  });
});
