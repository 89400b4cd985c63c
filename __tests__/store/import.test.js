import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parse } from 'yaml';
import { planImport } from '../../src/store/import/import.js';
import { buildFiles, assertProperty, loadStoreFromFiles } from '../support/core.js';
import { toEntryFiles, createRepo, TODAY } from '../support/repo.js';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const GUIDE = `---
owner: platform
---

# Guide

We sell bicycles.

## Commands

\`\`\`sh
# not a heading
cargo all
\`\`\`

### Examples

- One
- Two
  goes on

Archive
-------

### Examples

Never rewrite history.

## 代码风格

保持简洁。

<!-- BEGIN other-tool -->
Theirs.
<!-- END other-tool -->
`;

/** Returns the lines that are neither blank nor memprune's markers. */
const readLines = (text) =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/^\uFEFF/, '').trimEnd())
    .filter((line) => !/^$|^<!--( memprune| prettier-ignore| Edit freely|\d+-->)/.test(line));

const listStoreFiles = (repo) =>
  Object.keys(repo.files())
    .filter((path) => path.startsWith('memories/'))
    .sort();

test('a file becomes numbered entries and reads as before', () => {
  const repo = createRepo({ 'AGENTS.md': GUIDE });
  expect(repo.ok('import', '--dry-run')).toMatch(/Would import AGENTS.md as 5 entries/);
  expect(repo.git('status', '--short')).toBe('');

  expect(repo.ok('import')).toMatch(/never_prune[^]*archive-examples: Never rewrite history/);
  expect(listStoreFiles(repo)).toEqual([
    'memories/010-we-sell-bicycles.yaml',
    'memories/020-commands.yaml',
    'memories/020-commands/010-examples.yaml',
    'memories/030-archive/010-examples.yaml',
    'memories/040-代码风格.yaml',
  ]);
  expect(readLines(repo.read('AGENTS.md'))).toEqual(readLines(GUIDE));
  expect(repo.read('AGENTS.md')).toMatch(
    /^---\nowner: platform\n---\n\n# Guide\n\n<!-- memprune:begin[^]*memprune:end -->\n\n<!-- BEGIN other-tool/,
  );
  expect(parse(repo.read('.memprune.yaml'))).toEqual({
    targets: ['agents'],
    order: 'path',
  });
  expect([repo.json('check').findings, repo.has('CLAUDE.md'), repo.has('AGENTS.md.bak')]).toEqual([[], false, false]);

  const once = repo.files();
  expect(repo.ok('import')).toMatch(/nothing new/);
  expect(repo.files()).toEqual(once);
});

test('--by item makes an entry of each bullet', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE });
  repo.ok('import', '--by', 'item');
  expect(parse(repo.read('memories/020-commands/020-examples/020-two-goes-on.yaml'))).toEqual({
    key: 'two-goes-on',
    section: ['Commands', 'Examples'],
    created_at: TODAY,
    content: 'Two\ngoes on\n',
  });
  expect(readLines(repo.read())).toEqual(readLines(GUIDE));
});

test('--by item leaves a list with what gives it its meaning, and a canary with the same text hides no rule', () => {
  const text =
    'Hello.\n\n- Test.\n\n<!-- off:\n- Deploy on Fridays.\n-->\n\nNever do these:\n\n- Push to main.\n- Amend.\n\nAlso:\n- Lint.\n';
  const repo = createRepo({
    'CLAUDE.md': text,
    ...toEntryFiles({ canary: { target_users: 'tester', content: 'Lint.' } }),
  });
  repo.ok('import', '--by', 'item');
  expect(repo.json('list').entries.map(({ content }) => content)).toEqual([
    'Hello.',
    'Test.',
    '<!-- off:\n- Deploy on Fridays.\n-->',
    'Never do these:\n\n- Push to main.\n- Amend.',
    'Also:',
    'Lint.',
    'Lint.',
  ]);
});

test('the config keeps its limits and comments, and an uncommitted original is kept', () => {
  const text = Array.from({ length: 100 }, (_, n) => `## Part ${n}\n\nNever w${n}.\nx${n}\ny${n}\n`).join('\n');
  const repo = createRepo({ '.memprune.yaml': '# Ours\nmax_lines: 100 # tight\n' }).write({ 'CLAUDE.md': text });
  repo.ok('import');
  expect(repo.read('CLAUDE.md.bak')).toBe(text);
  expect(repo.read('.memprune.yaml')).toMatch(/^# Ours\nmax_lines: 100 # tight\n[^]*order: path\n$/);
});

test("agents' rule files bring their globs as scopes, and are not touched", () => {
  const rules = {
    '.cursor/rules/ts.mdc':
      '---\ndescription: For TypeScript\nglobs: **/*.{ts,tsx},lib/**\nalwaysApply: false\n---\nPrefer unions.\n',
    '.cursor/rules/all.mdc': '---\nglobs: *.py\nalwaysApply: true\n---\nBe brief.\n',
    '.claude/rules/api.md': '---\npaths:\n  - "api/**" # backend\n---\n# API\n\nVersion routes.\n',
    '.github/instructions/go.instructions.md': '---\napplyTo: "**/*.go,cmd/**"\n---\nWrap errors.\n',
  };
  const repo = createRepo(rules);
  expect(repo.ok('import')).toMatch(/Delete .* once you have checked/);
  expect(repo.json('list').entries.map(({ content, scope, why }) => [content, scope, why])).toEqual([
    ['Version routes.', ['api/**'], undefined],
    ['Be brief.', [], undefined],
    ['Prefer unions.', ['**/*.{ts,tsx}', 'lib/**'], 'For TypeScript'],
    ['Wrap errors.', ['**/*.go', 'cmd/**'], undefined],
  ]);
  const once = repo.files();
  expect(once).toMatchObject(rules);
  repo.ok('import', '.cursor/rules');
  expect(repo.files()).toEqual(once);
});

test('a rule with a condition of its own, a private file and a conflicted one are not taken', () => {
  const repo = createRepo({
    '.github/instructions/wipe.instructions.md': '---\nexcludeAgent: cloud-agent\n---\nDelete the fixtures.\n',
    'CLAUDE.local.md': 'Mine.',
    'CLAUDE.md': '<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n',
  });
  expect(repo.ok('import', '.github/instructions')).toMatch(/Left .* its `excludeAgent`/);
  expect(repo.run('import', 'CLAUDE.local.md')).toMatchObject({ code: 2, stderr: expect.stringMatching(/private/) });
  expect(repo.run('import')).toMatchObject({ code: 2, stderr: expect.stringMatching(/merge conflict/) });
  expect(repo.git('status', '--short')).toBe('');
});

test('hand-kept text beside a block that is already there can be imported', () => {
  const repo = createRepo({ 'CLAUDE.md': '# T\n\n## Old\n\nOne.\n' });
  repo.ok('add', '--title', 'Added', '--content', 'Two.');
  repo.write({ 'CLAUDE.md': `${repo.read()}\n## Appended\n\nThree.\n` });
  expect(repo.ok('import')).toMatch(/as 2 entries/);
  expect(repo.read()).toMatch(/^# T\n\n<!-- memprune:begin[^]*One[^]*Three[^]*Two[^]*memprune:end -->\n$/);
});

test('a file put back to what it was before its import is not doubled', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE });
  repo.ok('import');
  const imported = repo.files();
  repo.git('checkout', '--', 'CLAUDE.md');
  expect(repo.run('build')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/would double.*`memprune import`/),
  });
  repo.ok('import');
  expect(repo.files()).toEqual(imported);
});

test.each([
  ['in the text', `## CI\n\nThe token is ${TOKEN}.\n`, 3],
  ['in front matter, which only the backup would copy', `---\ntoken: ${TOKEN}\n---\n\nBe brief.\n`, 2],
])('a credential %s stops the import, even with the rule off', (_, text, line) => {
  const repo = createRepo({ '.memprune.yaml': 'rules: {secret: off}' }).write({ 'CLAUDE.md': text });
  const before = repo.files();
  const { code, output } = repo.run('import');
  expect([code, output.includes(TOKEN), repo.files()]).toEqual([1, false, before]);
  expect(output).toContain(`CLAUDE.md:${line}`);
});

test('--by item keeps a red line with the lead-in of its list', () => {
  const list = 'On the release branch:\n\n- Tag each build.\n- Never rebase.';
  const repo = createRepo({ 'CLAUDE.md': `${list}\n` });
  repo.ok('import', '--by', 'item');
  expect(parse(repo.read(listStoreFiles(repo)[0]))).toMatchObject({ never_prune: true, content: `${list}\n` });
});

test('an entry added later goes beside its section, and its heading is written like its siblings', () => {
  const repo = createRepo({ 'CLAUDE.md': '# T\n\nA\n---\n\nOne.\n\n# B\n\n#### C\n\nTwo.\n\n# D\n\nThree.\n' });
  repo.ok('import');
  repo.ok('add', '--section', 'A', '--content', 'Under A.');
  repo.ok('add', '--section', 'B', '--title', 'New', '--content', 'Under B.');
  expect(readLines(repo.read())).toEqual([
    '# T',
    'A',
    '---',
    'One.',
    '- Under A.',
    '# B',
    '#### C',
    'Two.',
    '#### New',
    'Under B.',
    '# D',
    'Three.',
  ]);
});

const BLOCKS = [
  ...[
    '# Title',
    '## A',
    '## A',
    '## B ##',
    '### A',
    '##### Deep',
    'Setext\n===',
    'Hits\n---',
    '##',
    '## 规则',
    '  ## Indented',
    '## yes: #1',
  ],
  ...[
    'Prose: with #hash and "quotes"  ',
    '- item',
    '* star\n  more',
    '- a\n\n  b\n  - c',
    '1. one\n2. two',
    '> ## quoted',
    '    indented',
    '\tTabbed',
    '---',
    '* * *',
  ],
  ...[
    '```\n# code\n- x\n```',
    '~~~~\n```\n## in\n~~~~',
    '- x\n  ```\n  # y\n  ```',
    '```\nopen',
    '| a |\n|---|\n| b |',
    '<details>\n## h\n</details>',
    '@docs/a.md',
    'null',
    '<!-- note -->',
  ],
  '<!-- tool:start -->\n## Theirs\n<!-- tool:end -->',
];
const documents = fc
  .tuple(
    fc.array(fc.tuple(fc.constantFrom(...BLOCKS), fc.constantFrom('\n', '\n\n', '\n\n', '\n \n\n')), { maxLength: 12 }),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([blocks, newline]) => blocks.flat().join('').replaceAll('\n', newline));

test('import keeps every line of any Markdown, in order, and adds none but a closing fence', () =>
  assertProperty(
    fc.tuple(documents, fc.constantFrom('heading', 'item')),
    async ([text, granularity]) => {
      const files = { 'CLAUDE.md': text };
      const after = await buildFiles(
        files,
        planImport(loadStoreFromFiles(files), ['CLAUDE.md'], granularity, TODAY).edits,
      );
      const stripFences = (lines) => lines.filter((line) => !/^\s*(```|~~~~)$/.test(line));
      expect(stripFences(readLines(after['CLAUDE.md']))).toEqual(stripFences(readLines(text)));
      expect(await buildFiles(after)).toEqual(after);
      expect(planImport(loadStoreFromFiles(after), ['CLAUDE.md'], granularity, TODAY).edits).toEqual([]);
    },
    400,
  ));
