import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { applyFixes, escapeFixForSource } from '../../src/lint/fixes.js';
import { createMemoryContext } from '../../src/lint/memory.js';
import { findTextRange } from '../../src/model/instruction.js';
import { toSarif } from '../../src/report/sarif.js';
import { assertProperty, NOW, loadStoreFromFiles } from '../support/core.js';
import { toEntryFiles, createRepo } from '../support/repo.js';

/** The file once `from` has become `to` in its last instruction, or undefined if that cannot be done. */
async function fixText(file, source, from, to) {
  const store = loadStoreFromFiles({ [file]: source });
  const text = (await createMemoryContext(store, NOW).texts()).at(-1);
  const line = (text.entry?.content ?? source).split('\n').findIndex((each) => each.includes(from));
  const range = findTextRange(text, line, from);
  const finding = escapeFixForSource({ file, fix: range && { range, text: to } }, store);
  return applyFixes(store.snapshot, [finding]).changes[0]?.text;
}

test.each([
  'content: See OLD now.',
  'why: old/a.ts\ncontent: OLD\n# old/a.ts',
  'content: See\n  OLD now.',
  "content: 'It''s in OLD.'",
  'content: "A \\"b\\" \\u00e9\\t\\U0001F600\\nin \\\n  OLD"',
  'content: |\n\n  "One."\n\n    content: OLD\n',
  'content: >-\n  One\n  two\n\n  OLD\n',
  '\uFEFFcontent: |\r\n  一😀\r\n  😀 OLD\r\n',
  '\uFEFFcontent: OLD',
  'content:\n  &text !!str "In OLD"',
  '[{"key":"a","why":"old/a.ts","content":"In old/a.ts too"},{"key":"b","content":"In OLD"}]',
])('a fix changes only its own characters in %j', async (template) => {
  const source = template.replace('OLD', 'old/a.ts');
  expect(await fixText('memories/a.yaml', source, 'old/a.ts', 'new/b.ts')).toBe(template.replace('OLD', 'new/b.ts'));
});

test.each([
  ["content: 'Use OLD.'", "it's", "content: 'Use it''s.'"],
  ['content: "Use OLD."', 'a"\\b', 'content: "Use a\\"\\\\b."'],
  ['content: |\n  Use OLD.', 'a: #b', 'content: |\n  Use a: #b.'],
  ['content: Use OLD.', '@acme/b', 'content: Use @acme/b.'],
  ['content: Use OLD.', 'a #b', undefined],
  ['content: OLD is ours.', '@acme/b', undefined],
  ['content: Use OLD.', '', undefined],
  ['x-text: &text Use OLD.\ncontent: *text', 'new', undefined],
])('in %j the text %j is quoted as needed, or not fixed', async (source, to, result) => {
  expect(await fixText('memories/a.yaml', source, 'OLD', to)).toBe(result);
});

test('a plain file keeps its BOM and line ends', async () => {
  expect(await fixText('CLAUDE.md', '\uFEFF😀 OLD \r\nNext.\n', 'OLD', 'NEW')).toBe('\uFEFF😀 NEW \r\nNext.\n');
  expect(await fixText('CLAUDE.md', '---\r\na: b\r\n---\r\nOLD', 'OLD', 'NEW')).toBe('---\r\na: b\r\n---\r\nNEW');
});

test('whatever the text and its YAML style, the entry then reads as corrected', () => {
  const tokens = fc.constantFrom('word', ' ', '\n', '"', "'", '\\', ': ', ' #', '字', '😀', '\t', 'content: ');
  const text = fc.array(tokens, { maxLength: 14 }).map((parts) => parts.join(''));
  const style = fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED');
  return assertProperty(fc.tuple(text, text, style), async ([before, after, defaultStringType]) => {
    const options = { defaultStringType, defaultKeyType: 'PLAIN', lineWidth: 24, minContentWidth: 0 };
    const source = stringify({ content: `x${before} OLD ${after}x` }, options);
    // The library may wrap a line within the word.
    if (!source.includes('OLD')) return;
    const getContent = (yaml) => loadStoreFromFiles({ 'memories/a.yaml': yaml }).entries[0].content;
    expect(getContent(await fixText('memories/a.yaml', source, 'OLD', 'NEW'))).toBe(
      getContent(source).replace('OLD', 'NEW'),
    );
  });
});

test('of two fixes that overlap, one is made', () => {
  const at = (column, endColumn, text) => ({
    file: 'a.md',
    fix: { range: { line: 1, column, endLine: 1, endColumn }, text },
  });
  const { changes } = applyFixes(loadStoreFromFiles({ 'a.md': 'abcdef' }).snapshot, [
    at(5, 6, 'E'),
    at(1, 3, 'AB'),
    at(2, 4, '??'),
  ]);
  expect(changes).toEqual([{ path: 'a.md', text: 'ABcdEf', removed: ['abcdef'] }]);
});

function createRepoAfterMove(files) {
  const repo = createRepo({ 'src/db/pool.ts': 'export const size = 4;\n', 'src/app.ts': '', ...files });
  repo.git('mv', 'src/db', 'src/storage');
  repo.commit();
  return repo;
}

test('--fix corrects entries and plain files, rebuilds, and says what it did and what is left', () => {
  const repo = createRepoAfterMove({
    ...toEntryFiles({ a: 'Connect through `src/db/pool.ts`.' }),
    'CLAUDE.md': 'Pools live in `src/db/`.\n\nThe cart is in `src/cart.ts`.\n',
  });
  repo.ok('build');
  expect(repo.ok('check')).toMatch(/3 warnings\. `--fix` corrects 2\./);
  expect(repo.ok('check', '--fix')).toMatch(
    /^Corrected CLAUDE.md:1\n {2}- Pools live in `src\/db\/`.\n {2}\+ Pools live in `src\/storage\/`.\n[^]*src\/cart.ts[^]*1 warning\.\n$/,
  );
  expect(repo.read()).toMatch(/src\/storage\/`[^]*src\/cart.ts[^]*src\/storage\/pool.ts/);
  expect(repo.json('check', '--fix')).toMatchObject({ corrections: [], findings: [{ rule: 'stale-reference' }] });
});

test('--fix corrects a title, and a line that was written in the block', () => {
  const entry = "title: 'Pools (`src/db/`)'\ncontent: Keep them small.\n";
  const repo = createRepo({ 'src/db/pool.ts': 'export const size = 4;\n', 'memories/a.yaml': entry });
  repo.ok('build');
  repo.commit();
  repo.replace('CLAUDE.md', 'them small', 'them small in `src/db/pool.ts`').commit();
  repo.git('mv', 'src/db', 'src/storage');
  repo.ok('check', '--fix');
  expect(repo.read('memories/a.yaml')).toMatch(/^title: 'Pools \(`src\/storage\/`\)'\n.*src\/storage\/pool.ts/);
  expect(repo.json('check').findings).toEqual([]);
});

test('audit --fix needs no store, writes through a link, and keeps to the named file', () => {
  const text = 'Connect through `src/db/pool.ts`.\r\n';
  const repo = createRepoAfterMove({ 'AGENTS.md': text, 'GEMINI.md': text }).link('CLAUDE.md', 'AGENTS.md');
  repo.commit();
  expect(repo.json('audit', 'CLAUDE.md').findings).toMatchObject([
    {
      range: { line: 1, column: 18 },
      evidence: { cause: expect.stringContaining('src/storage') },
      fix: { text: expect.stringContaining('storage') },
    },
  ]);
  repo.ok('audit', 'CLAUDE.md', '--fix');
  expect([repo.read('AGENTS.md'), repo.git('status', '--short')]).toEqual([
    text.replace('db', 'storage'),
    'M AGENTS.md',
  ]);
});

test('SARIF starts from the root of a monorepo, and carries the fix', () => {
  const repo = createRepo({
    'my app/.memprune.yaml': '{}',
    'my app/src/a.ts': 'run();\n',
    'my app/CLAUDE.md': 'See `src/a.ts`.',
  });
  repo.git('mv', 'my app/src/a.ts', 'my app/src/b.ts');
  repo.commit();
  const [{ tool, results }] = JSON.parse(repo.ok('check', '--format', 'sarif', { cwd: 'my app' })).runs;
  expect(results[0].fixes[0].artifactChanges).toEqual([
    {
      artifactLocation: { uri: 'my%20app/CLAUDE.md' },
      replacements: [
        {
          deletedRegion: { startLine: 1, startColumn: 6, endLine: 1, endColumn: 14 },
          insertedContent: { text: 'src/b.ts' },
        },
      ],
    },
  ]);
  expect(tool.driver.rules.filter((rule) => !rule.fullDescription.text || !rule.help.text)).toEqual([]);
  expect(toSarif([{ file: 'a', message: '{0} [a]' }], '').runs[0].results[0].message.text).toBe('{{0}} \\[a\\]');
});
