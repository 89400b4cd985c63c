import { describe, expect, test } from '@jest/globals';
import { measureFootprint } from '../../src/lint/footprint.js';
import { discoverInstructionFiles, findMiscasedFiles } from '../../src/instructions/discover.js';
import { findLargestSections } from '../../src/instructions/section-sizes.js';
import { generateFiles } from '../../src/store/render/generate.js';
import { loadStoreFromFiles } from '../support/core.js';
import { createRepo } from '../support/repo.js';

const describeLoaders = (files) => {
  const { snapshot, config } = loadStoreFromFiles(files);
  const describeLoader = ({ agent, loading, scope }) => [agent.name.split(' ')[0], loading, ...scope].join(' ');
  return Object.fromEntries(
    discoverInstructionFiles(snapshot, config).map(({ path, loaders }) => [
      path,
      loaders.map(describeLoader).join(', '),
    ]),
  );
};
const measureFiles = (files) => {
  const store = loadStoreFromFiles(files);
  return measureFootprint(store, generateFiles(store));
};
const withFrontMatter = (...lines) => ['---', ...lines, '---', 'Text.'].join('\n');

test.each([
  ['AGENTS.md', 'Text.', 'Claude always, Codex always, Cursor always'],
  ['.claude/CLAUDE.md', 'Text.', 'Claude always'],
  ['api/CLAUDE.md', 'Text.', 'Claude by-path api'],
  ['api/.claude/CLAUDE.md', 'Text.', 'Claude by-path api'],
  ['GEMINI.md', 'Text.', 'Gemini always'],
  ['.cursorrules', 'Text.', 'Cursor always'],
  ['.github/copilot-instructions.md', 'Text.', 'Copilot always'],
  ['.claude/rules/deep/a.md', 'Text.', 'Claude always'],
  [
    '.claude/rules/a.md',
    withFrontMatter('paths:', '  - "src/**"', '  - lib/*.go # ours'),
    'Claude by-path src/** lib/*.go',
  ],
  [
    '.claude/rules/a.md',
    `<!-- Front matter must come first. -->\n${withFrontMatter('paths: src/**')}`,
    'Claude always',
  ],
  ['.claude/rules/a.md', withFrontMatter('alwaysApply: false'), 'Claude always'],
  [
    '.cursor/rules/a.mdc',
    withFrontMatter('globs: *.ts,*.{js,mjs}', 'alwaysApply: false'),
    'Cursor by-path *.ts *.{js,mjs}',
  ],
  [
    '.cursor/rules/a.mdc',
    `\uFEFF${withFrontMatter('globs: *.ts', 'alwaysApply: true')}`.replaceAll('\n', '\r\n'),
    'Cursor always',
  ],
  ['.cursor/rules/a.mdc', withFrontMatter('description: Releases', 'globs:'), 'Cursor on-request'],
  ['web/.cursor/rules/a.mdc', withFrontMatter('globs: *.ts, src/**'), 'Cursor by-path web/**/*.ts web/src/**'],
  ['.github/instructions/a.instructions.md', withFrontMatter("applyTo: '**'"), 'Copilot always'],
  ['.github/instructions/a.instructions.md', withFrontMatter('applyTo: "a/**,b/**"'), 'Copilot by-path a/** b/**'],
  ['.github/instructions/a.instructions.md', withFrontMatter('description: Migrations'), 'Copilot always'],
  ['.github/instructions/a.instructions.md', withFrontMatter('applyTo: **/*.ts'), 'Copilot by-path **/*.ts'],
  [
    '.github/instructions/a.instructions.md',
    withFrontMatter('description: a: b', 'applyTo: a/**'),
    'Copilot by-path a/**',
  ],
  [
    '.github/instructions/a.instructions.md',
    withFrontMatter('description: a: b', 'applyTo:', '  - a/**'),
    'Copilot always',
  ],
  ['.claude/rules/a.md', withFrontMatter('description: a: b', 'paths: **/*.ts'), 'Claude by-path **/*.ts'],
  ['.claude/rules/a.md', withFrontMatter('paths:', '  - **/*.ts'), 'Claude always'],
  ['.claude/rules/a.md', withFrontMatter('globs: src/**'), 'Claude always'],
  ['.claude/rules/a.md', withFrontMatter('alwaysApply: true', 'paths: src/**'), 'Claude by-path src/**'],
  ['.claude/rules/a.md', withFrontMatter('paths: ["**"]'), 'Claude always'],
  ['.cursor/rules/a.mdc', withFrontMatter('paths: src/**'), 'Cursor on-request'],
  ['.claude/skills/ship/SKILL.md', withFrontMatter('paths: src/**'), 'Claude on-request src/**'],
  ['.gemini/agents/review.md', 'Text.', 'Gemini on-request'],
  ['.claude/skills/ship/SKILL.md', 'Text.', 'Claude on-request'],
  ['.claude/commands/git/pr.md', 'Text.', 'Claude on-request'],
  ['.cursor/rules/a.md', 'Text.', undefined],
  ['docs/NOT-CLAUDE.md', 'Text.', undefined],
  ['vendor/lib/AGENTS.md', 'Text.', undefined],
  ['test/fixtures/app/CLAUDE.md', 'Text.', undefined],
])('the loaders of %s with %j', (path, text, expected) => {
  expect(describeLoaders({ [path]: text })[path]).toBe(expected);
});

test('one main file may shadow another', () => {
  const names = ['CLAUDE.md', 'AGENTS.md', 'AGENTS.override.md', 'api/AGENTS.md'];
  expect(describeLoaders(Object.fromEntries(names.map((name) => [name, 'Text.'])))).toEqual({
    'CLAUDE.md': 'Claude always',
    'AGENTS.md': 'Cursor always',
    'AGENTS.override.md': 'Codex always',
    'api/AGENTS.md': 'Codex by-path api, Cursor by-path api',
  });
});

test('excluded files and projects with a config of their own are left out', () => {
  const files = { 'CLAUDE.md': '@docs/api.md', 'docs/api.md': '', 'old/CLAUDE.md': '', 'app/CLAUDE.md': '' };
  const configs = { '.memprune.yaml': 'exclude: [old/, "docs/*.md"]', 'app/.memprune.yaml': '{}' };
  expect(Object.keys(describeLoaders({ ...files, ...configs }))).toEqual(['CLAUDE.md']);
});

describe('imports', () => {
  test.each([
    ['See @a.md for more.', 'Claude Copilot Gemini'],
    ['\uFEFF@./a.md\r\n', 'Claude Copilot Gemini'],
    ['**@a.md**', 'Claude'],
    ['[@a.md](a.md)', 'Claude'],
    ['@a.md#setup', 'Claude'],
    ['See @a.md, then start.', 'Claude Copilot'],
    ['(see @a.md).', 'Claude Copilot'],
    ['(@a.md) "@a.md" \\@a.md', 'Copilot'],
    ["@a.md's rules", 'Copilot'],
    ['<!-- @a.md -->', 'Copilot Gemini'],
    ['~~~\n@a.md\n~~~', 'Gemini'],
    ['看 @a.md。', ''],
    ['` @a.md `', ''],
    ['```\n@a.md\n```', ''],
    ['me@a.md @/a.md @~/a.md @../../a.md', ''],
  ])('%j is expanded by: %s', (text, expected) => {
    const files = { 'CLAUDE.md': text, 'GEMINI.md': text, '.github/copilot-instructions.md': text };
    const loaders = describeLoaders({ ...files, 'a.md': 'Text.', '.github/a.md': 'Text.' });
    const agents = [loaders['a.md'], loaders['.github/a.md']].join().match(/[A-Z]\w+/g) ?? [];
    expect([...new Set(agents)].sort().join(' ')).toBe(expected);
  });

  test('of a scoped Claude rule load at session start, unless the imported file has its own scope', () => {
    const rule = '---\npaths: src/**\n---\n@../../a.md @../../b.md';
    const files = { '.claude/rules/r.md': rule, 'a.md': 'Text.', 'b.md': withFrontMatter('paths: lib/**') };
    expect(describeLoaders(files)).toMatchObject({ 'a.md': 'Claude always', 'b.md': 'Claude by-path lib/**' });
  });

  test('start from their own file, stop after four, and may form a circle', () => {
    const files = { '.claude/CLAUDE.md': '@1.md', '1.md': '', '.claude/1.md': '@../d/2.md', 'd/2.md': '@3.md @2.md' };
    expect(Object.keys(describeLoaders({ ...files, 'd/3.md': '@4.md', 'd/4.md': '@5.md', 'd/5.md': '' }))).toEqual([
      '.claude/CLAUDE.md',
      '.claude/1.md',
      'd/2.md',
      'd/3.md',
      'd/4.md',
    ]);
  });
});

describe('what is always loaded', () => {
  test('is counted for each agent as it loads', () => {
    const { lines, tokens, sessions } = measureFiles({
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': `One.\n\n<!-- A note\n${'for people '.repeat(50)}\n-->\nSee @more.md\n\`\`\`\n<!-- code -->\n\`\`\`\n`,
      'more.md': 'Two.\nThree.',
      '.claude/rules/all.md': withFrontMatter('description: Everywhere'),
      '.claude/rules/some.md': withFrontMatter('paths: src/**'),
      'api/CLAUDE.md': 'Nested.',
    });
    expect(sessions.map((each) => [each.agent, each.lines, each.tokens > 100])).toEqual([
      ['Codex', 5, true],
      ['Cursor', 5, true],
      ['Claude Code', 9, false],
    ]);
    expect([lines, tokens]).toEqual([9, sessions[0].tokens]);
  });

  test('takes in hand-written text and entries that are not built yet, but none on demand', () => {
    const one = { 'memories/a.yaml': 'content: One.' };
    const more = { 'memories/b.yaml': 'content: "Two.\\nThree.\\nFour."\nload: on-demand', 'CLAUDE.md': 'Mine.\n' };
    expect(measureFiles({ ...one, 'CLAUDE.md': 'Mine.\n' }).lines).toBe(measureFiles(one).lines + 1);
    expect(measureFiles({ ...one, ...more }).entries).toBe(1);
    expect(measureFiles({ ...one, '.memprune.yaml': 'targets: docs/rules.md' }).lines).toBe(measureFiles(one).lines);
  });

  test('ends for Codex at 32 KiB from the root down', () => {
    const lines = (count) => `${'x'.repeat(1023)}\n`.repeat(count);
    const files = { 'AGENTS.md': lines(30), 'a/AGENTS.md': lines(2), 'b/AGENTS.md': lines(3), 'b/c/AGENTS.md': 'x' };
    expect(measureFiles(files).cutoffs()).toMatchObject([
      { file: 'b/AGENTS.md', line: 3, chain: ['AGENTS.md', 'b/AGENTS.md'] },
    ]);
  });

  test('counts a linked file once, under its real name', () => {
    const repo = createRepo({ 'CLAUDE.md': `${'x'.repeat(40_000)}\n` }).link('AGENTS.md', 'CLAUDE.md');
    const { sessions, cutoffs } = repo.json('audit');
    expect(sessions.map(({ files }) => files.map(({ path }) => path))).toEqual(Array(4).fill(['CLAUDE.md']));
    expect(cutoffs).toMatchObject([{ agent: 'Codex', file: 'CLAUDE.md' }]);
  });
});

test.each([
  ['claude.md', 'CLAUDE.md'],
  ['Agents.MD', 'AGENTS.md'],
  ['.claude/Claude.md', '.claude/CLAUDE.md'],
  ['.claude/skills/ship/skill.md', '.claude/skills/ship/SKILL.md'],
  ['docs/agents.md', undefined],
  ['.claude/commands/claude.md', undefined],
  ['skill.md', undefined],
  ['.claude/skills/ship/notes/skill.md', undefined],
])('%s is a miscased %s', (path, rightPath) => {
  const { snapshot, config } = loadStoreFromFiles({ [path]: 'Text.' });
  expect(findMiscasedFiles(snapshot, config)[0]?.expectedPath).toBe(rightPath);
});

test.each([
  ['# One\n\nA b.\n\n## Part\n\nC.\n\n# Two\n\nD e f.\n\n## Piece\n\nG.\n', ['One', 'Two']],
  [`# Note\n# Shop\n## Style\n${'A b.\n'.repeat(9)}## Data\n${'C.\n'.repeat(9)}`, ['Data', 'Note', 'Shop', 'Style']],
])('the sections of %j', (text, titles) => {
  expect(
    findLargestSections([{ path: 'CLAUDE.md', text }])
      .map(({ title }) => title)
      .sort(),
  ).toEqual(titles);
});
