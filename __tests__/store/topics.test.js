import { expect, test } from '@jest/globals';
import { rebaseLinks } from '../../src/store/render/links.js';
import { computeFingerprint } from '../../src/model/markers.js';
import { FileTree } from '../../src/model/file-tree.js';
import { buildFiles, loadStoreFromFiles } from '../support/core.js';
import { asFiles, importFiles, renderSection } from '../support/prune.js';
import { toEntryFiles } from '../support/repo.js';

const build = (config, byKey, more = {}) =>
  buildFiles(asFiles({ '.memprune.yaml': config, ...toEntryFiles(byKey), ...more }));
const RELEASE = 'Before you prepare a release or bump a version';
const onDemand = (fields) => ({ load: 'on-demand', content: 'One.', ...fields });
const listPointers = (text) => text.split('\n').filter((line) => line.includes(' read ['));

test.each([
  [
    { section: '🚀 3. Releasing', title: 'Tags (`v*`)' },
    `${RELEASE}, read [Releasing](memories/topics/3-releasing.md). It covers Tags.`,
  ],
  [
    { title: 'Releasing', when: 'Before a release' },
    'Before a release, read [Releasing](memories/topics/releasing.md).',
  ],
  [{ title: 'Releasing', topic: 'shipping' }, `${RELEASE}, read [Releasing](memories/topics/shipping.md).`],
  [{ when: 'Before a release' }, 'Before a release, read [before-a-release.md](memories/topics/before-a-release.md).'],
  [
    { title: 'Using @docs/a.md' },
    'Before you use docs/a.md, read [using-docs-a-md.md](memories/topics/using-docs-a-md.md).',
  ],
  [{}, 'Before you work on tag names, read [more-rules.md](memories/topics/more-rules.md).'],
])('the pointer for %j is %s', async (fields, line) => {
  expect(listPointers((await build({}, { 'tag-names': onDemand(fields) }))['CLAUDE.md'])).toEqual([line]);
});

test('the index and the topic file that 2.0 wrote beside the main file become a pointer to that same file', async () => {
  const errors = onDemand({ title: 'Errors', content: 'Follow [the guide](docs/errors.md).' });
  const files = await build({}, { errors }, { 'docs/errors.md': '' });
  const topic = files['memories/topics/errors.md'].replace('../../docs', 'docs');
  const index = ['## Read the file before you work on its topic', '- Errors: `CLAUDE-errors.md`'];
  const marker = `<!-- memprune: (errors.md) ${computeFingerprint(index)} -->`;
  const main = files['CLAUDE.md'].replace(/## Errors[^]*errors\.md\)\./, `${index[0]}\n\n${marker}\n${index[1]}`);
  const upgraded = await build(
    {},
    { errors },
    { 'docs/errors.md': '', 'CLAUDE.md': main, 'CLAUDE-errors.md': `${topic}\nOurs.\n` },
  );
  expect([listPointers(upgraded['CLAUDE.md']), upgraded['CLAUDE.md'].includes(index[0])]).toEqual([
    [expect.stringContaining('(CLAUDE-errors.md)')],
    false,
  ]);
  expect([upgraded['CLAUDE-errors.md'], upgraded['memories/topics/errors.md']]).toEqual([
    expect.stringMatching(/\(docs\/errors\.md\)[^]*Ours/),
    undefined,
  ]);
});

test('topic files follow a change of `topics_dir`', async () => {
  const before = await build({}, { tags: onDemand({ title: 'Releasing' }) });
  const after = await buildFiles({ ...before, '.memprune.yaml': 'topics_dir: docs/agents\n' });
  expect(
    Object.keys(after)
      .filter((path) => path.endsWith('.md'))
      .sort(),
  ).toEqual(['CLAUDE.md', 'docs/agents/releasing.md']);
});

test.each([
  [{ 'web/app.ts': '' }, ['AGENTS.md', 'CLAUDE.md', 'memories/topics/web-releasing.md', 'web/CLAUDE.md']],
  [{}, ['AGENTS.md', 'CLAUDE.md']],
])('a nested file is written only while its directory is there: %j', async (code, paths) => {
  const scope = 'web/';
  const byKey = {
    all: { content: 'Two.' },
    own: { content: 'Three.', scope },
    tags: onDemand({ title: 'Releasing', scope }),
  };
  const files = await build({ targets: ['claude', 'agents', 'web/CLAUDE.md'] }, byKey, code);
  expect(
    Object.keys(files)
      .filter((path) => /^[^.].*\.md$/.test(path))
      .sort(),
  ).toEqual(paths);
  expect(files['AGENTS.md'].includes('web/CLAUDE.md')).toBe(paths.includes('web/CLAUDE.md'));
});

test('every target names the one file of a section', async () => {
  const targets = ['claude', 'agents', 'gemini', 'cursor', 'copilot', 'docs/ai.md'];
  const files = await build(
    { targets },
    { a: onDemand({ section: 'Releasing' }), b: onDemand({ section: 'Releasing', content: 'Two.' }) },
  );
  const generated = Object.entries(files).filter(([path]) => /\.mdc?$/.test(path) && !path.startsWith('memories/'));
  expect(generated.map(([, text]) => [listPointers(text), text.includes('One.')])).toEqual(
    targets.map(() => [[expect.stringMatching(/\((\.\.\/)*memories\/topics\/releasing\.md\)/)], false]),
  );
  expect(files['memories/topics/releasing.md']).toMatch(/One\.[^]*Two\./);
});

test.each([
  ['[a](docs/a.md#top) and [b](./docs/)', '[a](../../docs/a.md#top) and [b](../../docs/)'],
  ['![c](<docs/a.md> "title"), **@docs/a.md**', '![c](<../../docs/a.md> "title"), **@../../docs/a.md**'],
  ['[ref]: docs/a.md', '[ref]: ../../docs/a.md'],
  ['[p](docs/p_\\(2\\).md) [q](docs/p_(2).md)', '[p](../../docs/p_\\(2\\).md) [q](../../docs/p_(2).md)'],
  ['`[a](docs/a.md)` [w](https://example.com/docs/a.md) [r](/docs/a.md) [h](#top) me@docs/a.md @scope/pkg', undefined],
  ['```\n[a](docs/a.md)\n```', undefined],
])('two directories down, %j becomes %j', (text, moved = text) => {
  const tree = () => new FileTree(['docs/a.md', 'docs/p_(2).md']);
  expect(rebaseLinks(text, '', 'x/y', tree)).toBe(moved);
});

test('links work in topic files and rule files', async () => {
  const linked = onDemand({
    title: 'Errors',
    scope: 'api/',
    content: 'Follow [the guide](docs/errors.md).\n\n@docs/errors.md',
  });
  const code = { 'docs/errors.md': '', 'api/a.ts': '' };
  const files = await build({}, { linked }, code);
  expect(files['memories/topics/errors.md']).toContain('(../../docs/errors.md)');
  expect(Object.entries(files).find(([path]) => path.startsWith('.claude/'))[1]).toMatch(
    /\(..\/..\/..\/docs\/errors.md\)[^]*@..\/..\/..\/docs/,
  );
  expect((await build({ topics_dir: 'docs/agents' }, { linked }, code))['docs/agents/errors.md']).toContain(
    '(../errors.md)',
  );
});

const NESTED = '# API\n\n## Errors\n\nFollow [the guide](./docs/errors.md).\n\n@docs/errors.md\n';

test.each([
  ['CLAUDE.md', []],
  ['AGENTS.md', ['Before you work in `api/`, read [CLAUDE.md](api/CLAUDE.md).']],
])('a nested file stays nested, and as it was, below %s', async (main, index) => {
  const files = await importFiles(
    { [main]: '# Shop\n\n## Errors\n\nLog them.\n', 'api/CLAUDE.md': NESTED, 'api/docs/errors.md': '' },
    [main, 'api/CLAUDE.md'],
  );
  expect(files['api/CLAUDE.md'].replace(/^<!--.*\n+/gm, '').trim()).toBe(NESTED.trim());
  expect([files[main].includes('guide'), listPointers(files[main])]).toEqual([false, index]);
  expect(loadStoreFromFiles(files).entries).toMatchObject([{ key: 'errors' }, { key: 'api-errors', scope: ['api/'] }]);
});

test('a drifted copy brings in only what differs', async () => {
  const text = `# Shop\n\n${renderSection('Parts', 6)}${renderSection('Stock', 6)}`;
  const drifted =
    text.replace('number 3.\n', '$&- The parts are numbered.\n').replaceAll('- The stock', '* The stock') +
    renderSection('Sandbox', 1);
  const files = await importFiles({ 'CLAUDE.md': text, 'AGENTS.md': drifted }, ['CLAUDE.md', 'AGENTS.md']);
  expect(loadStoreFromFiles(files).entries.map(({ key }) => key)).toEqual([
    'parts',
    'the-parts-are-numbered',
    'stock',
    'sandbox',
  ]);
  expect(files['AGENTS.md'].match(/^## .*/gm)).toEqual(['## Parts', '## Stock', '## Sandbox']);
});

test.each([
  ['.github/instructions/a.instructions.md', 'applyTo: "**"\nexcludeAgent: code-review', undefined],
  ['.windsurf/rules/a.md', 'trigger: manual', undefined],
  ['.github/instructions/a.instructions.md', 'description: When migrating', { load: undefined, never_prune: true }],
  ['.github/instructions/a.instructions.md', 'applyTo: "*.py"', { scope: ['/*.py'], load: undefined }],
  [
    '.cursor/rules/a.mdc',
    'description: When migrating\nalwaysApply: false',
    { load: 'on-demand', when: 'When migrating' },
  ],
  ['web/.cursor/rules/a.mdc', 'globs: *.tsx', { scope: ['web/**/*.tsx'] }],
  ['web/.cursor/rules/a.mdc', 'alwaysApply: true', { scope: ['web/'] }],
  ['.clinerules/a.md', 'paths:\n  - "db/**"', { scope: ['db/**'] }],
  ['.claude/rules/a.md', 'paths:\n  - "api/**"', { scope: ['**/api/**'], never_prune: true }],
])('%s with %j is imported as %j', async (path, frontMatter, fields) => {
  const files = await importFiles({ [path]: `---\n${frontMatter}\n---\nNever drop tables.\n`, 'web/api/a.ts': '' }, [
    path,
  ]);
  expect(loadStoreFromFiles(files).entries).toMatchObject(fields ? [fields] : []);
});

test('import protects each red line, and not its section', async () => {
  const text = `# Shop\n\n## Git\n\nWe use one branch.\n\n- Never push to main.\n- \`sync\` never returns values.\n\n## Never skip hooks\n\nNo exceptions.\n\nThey take a second.\n`;
  const files = await importFiles({ 'CLAUDE.md': text });
  expect(loadStoreFromFiles(files).entries.map(({ content, never_prune = false }) => [content, never_prune])).toEqual([
    ['We use one branch.', false],
    ['- Never push to main.', true],
    ['- `sync` never returns values.', false],
    ['No exceptions.', true],
    ['They take a second.', false],
  ]);
});

test.each([
  ['```bash\nmake\n', 4],
  ['```markdown\n', 1],
  ['```bash\ncat <<END\n', 1],
])('a fence that opens with %j over three sections gives %i entries', async (opening, count) => {
  const swallowed = ['One', 'Two', 'Three'].map((name) => `\n## ${name}\n\n- **${name}**: a rule.\n`).join('');
  expect(
    loadStoreFromFiles(await importFiles({ 'CLAUDE.md': `# Shop\n\n## Commands\n\n${opening}${swallowed}` })).entries,
  ).toHaveLength(count);
});
