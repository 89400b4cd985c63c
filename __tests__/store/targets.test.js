import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { toEntryFiles, createRepo } from '../support/repo.js';

const STORE = {
  'web/app.ts': '',
  ...toEntryFiles({
    all: 'Everywhere.',
    web: { scope: ['web', 'lib/*.{ts,js}'], content: 'Scoped.' },
    billing: { scope: 'billing', content: 'A module label.' },
  }),
};

function buildForTargets(targets, files = {}) {
  const repo = createRepo({ ...STORE, '.memprune.yaml': { targets }, ...files });
  repo.ok('build');
  return repo;
}

const listGeneratedFiles = (repo) => Object.entries(repo.files()).filter(([, text]) => text.includes('memprune:begin'));
const findScopedFile = (repo, directory) =>
  listGeneratedFiles(repo).find(([path, text]) => path.startsWith(directory) && text.includes('Scoped.'));

test('plain targets and custom paths label scoped entries in place', () => {
  const repo = buildForTargets(['claude', 'agents', 'gemini', 'docs/rules.md']);
  expect(
    listGeneratedFiles(repo)
      .map(([path]) => path)
      .sort(),
  ).toEqual(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'docs/rules.md']);
  for (const [, text] of listGeneratedFiles(repo)) expect(text).toContain('- _(in `web`, `lib/*.{ts,js}`)_ Scoped.');
});

test('claude-rules moves scoped entries to files that open with their paths', () => {
  const repo = buildForTargets(['claude', 'claude-rules']);
  const [path, text] = findScopedFile(repo, '.claude/rules/memprune/');
  expect(path).toMatch(/\.md$/);
  expect(parse(/^---\n([^]*?)---\n/.exec(text)[1])).toEqual({ paths: ['lib/*.js', 'lib/*.ts', '/web/**'] });
  expect(repo.read()).not.toContain('Scoped.');
  expect(repo.read()).toMatch(/Everywhere[^]*A module label/);
  expect(listGeneratedFiles(repo)).toHaveLength(2);
});

test('Cursor gets bare, comma-joined globs, and Copilot one quoted text', () => {
  const repo = buildForTargets(['cursor', 'copilot']);
  expect(findScopedFile(repo, '.cursor/rules/memprune/')).toEqual([
    expect.stringMatching(/\.mdc$/),
    expect.stringMatching(/^---\nglobs: lib\/\*\.js,lib\/\*\.ts,web\/\*\*\nalwaysApply: false\n---\n/),
  ]);
  expect(repo.read('.cursor/rules/memprune/always.mdc')).toMatch(/^---\nalwaysApply: true\n---\n[^]*Everywhere/);
  expect(findScopedFile(repo, '.github/instructions/')).toEqual([
    expect.stringMatching(/\.instructions\.md$/),
    expect.stringMatching(/^---\napplyTo: "lib\/\*\.js,lib\/\*\.ts,web\/\*\*"\n---\n/),
  ]);
  expect(repo.read('.github/copilot-instructions.md')).toContain('Everywhere.');
  expect(repo.has('CLAUDE.md')).toBe(false);
});

test('what we generated and no longer need is removed, and nothing else is touched', () => {
  const theirs = { '.cursor/rules/memprune/theirs.mdc': 'Theirs.\n', 'AGENTS.md': '# Ours\n' };
  const repo = buildForTargets(['claude', 'agents', 'gemini', 'cursor'], theirs);
  repo.write({ '.memprune.yaml': null }).ok('build');
  expect(listGeneratedFiles(repo).map(([path]) => path)).toEqual(['CLAUDE.md']);
  expect(repo.has('GEMINI.md')).toBe(false);
  expect(Object.keys(repo.files()).filter((path) => path.startsWith('.cursor'))).toEqual([
    '.cursor/rules/memprune/theirs.mdc',
  ]);
  expect(repo.read('AGENTS.md').trim()).toBe('# Ours');
});

test('a direct edit of a file that left the targets is synced before the file is removed', () => {
  const repo = buildForTargets(['claude', 'gemini'])
    .replace('GEMINI.md', 'Everywhere.', 'Mine.')
    .write({ '.memprune.yaml': null });
  repo.ok('build');
  expect([repo.has('GEMINI.md'), repo.read().includes('Mine.')]).toEqual([false, true]);
});

test('CLAUDE.md that imports AGENTS.md gets the text once', () => {
  const repo = buildForTargets(['claude', 'agents'], { 'CLAUDE.md': '@AGENTS.md\n' });
  expect(repo.read()).toBe('@AGENTS.md\n');
  expect(repo.read('AGENTS.md')).toContain('Everywhere.');
  expect(buildForTargets(['claude', 'agents'], { 'CLAUDE.md': 'See `@AGENTS.md`.\n' }).read()).toContain('Everywhere.');
});

test('CLAUDE.md as a symlink to AGENTS.md gets the text once', () => {
  const repo = createRepo({ ...STORE, '.memprune.yaml': { targets: ['claude', 'claude-rules', 'agents'] } }).link(
    'CLAUDE.md',
    'AGENTS.md',
  );
  repo.ok('build');
  expect(listGeneratedFiles(repo).map(([path, text]) => [path, text.match(/Scoped\./g).length])).toEqual([
    ['AGENTS.md', 1],
  ]);
});
