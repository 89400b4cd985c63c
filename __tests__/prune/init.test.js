import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { getActionReference } from '../../src/cli/setup/workflow.js';
import { renderSection } from '../support/prune.js';
import { createRepo, toEntryFiles } from '../support/repo.js';

const GUIDE = '# Shop\n\n## Overview\n\nWe sell bicycles.\n\n## Style\n\n- Use tabs.\n- Be brief.\n';

test('init changes no existing file, and ends with what it found and what the first prune will do', () => {
  const repo = createRepo({ 'AGENTS.md': `${GUIDE}\n${renderSection('Architecture', 250)}` });
  expect(repo.ok('init')).toMatch(
    /Found AGENTS.md: 257 lines[^]*first pull request will move 1 topic: 257 → 8 lines[^]*Architecture → architecture.md\n$/,
  );
  expect(repo.git('status', '--short', '--untracked-files')).toBe(
    '?? .github/workflows/memprune.yml\n?? .memprune.yaml',
  );
});

test('--import writes the config, the workflow and starters, and overwrites nothing', () => {
  const repo = createRepo();
  const printed = repo.ok(
    'init',
    '--import',
    '--name',
    'Shop: rules',
    '--desc',
    'Ours',
    '--action',
    'team/memprune@v2',
  );
  expect(printed).toMatch(/Allow GitHub Actions to create and approve pull requests[^]*App token/);
  expect(parse(repo.read('.memprune.yaml'))).toEqual({
    name: 'Shop: rules',
    description: 'Ours',
    max_lines: 200,
    max_tokens: 4000,
  });
  expect(parse(repo.read('.github/workflows/memprune.yml')).jobs.memprune.steps[1]).toEqual({
    uses: 'team/memprune@v2',
  });
  expect([repo.json('check').findings, repo.json('list').entries.length]).toEqual([[], 2]);
  const once = repo.files();
  repo.ok('init', '--name', 'Other');
  expect(repo.files()).toEqual(once);
});

test('--import splits the main file', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE });
  repo.ok('init', '--import');
  expect(
    repo
      .read()
      .replace(/^<!--.*\n+/gm, '')
      .trim(),
  ).toBe(GUIDE.trim());
  expect(parse(repo.read('.memprune.yaml'))).toMatchObject({ order: 'path', max_lines: 200 });
});

test.each([
  ['the file that holds the text', { 'CLAUDE.md': 'Read @AGENTS.md\n', 'AGENTS.md': GUIDE }, ['agents']],
  [
    'an imported one',
    { 'CLAUDE.md': '@docs/ai.md\n@README.md\n', 'docs/ai.md': GUIDE, 'README.md': GUIDE + GUIDE },
    ['docs/ai.md'],
  ],
  ['both of two exact copies', { 'CLAUDE.md': GUIDE, 'AGENTS.md': GUIDE }, ['claude', 'agents']],
])('--import adopts %s, and says what else agents read', (_, files, targets) => {
  const repo = createRepo({ ...files, 'api/CLAUDE.md': 'Version routes.\n' });
  expect(repo.ok('init', '--import')).toMatch(/Main files: .*api\/CLAUDE.md/);
  expect(parse(repo.read('.memprune.yaml')).targets).toEqual(targets);
  expect(repo.json('list').entries.filter(({ content }) => content.includes('bicycles'))).toHaveLength(1);
});

test('--plain writes only the workflow, with an address that nobody can own', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE });
  expect(repo.ok('init', '--plain')).toMatch(/<owner>\/memprune@v3. That is a placeholder/);
  expect(repo.git('status', '--short', '--untracked-files')).toBe('?? .github/workflows/memprune.yml');
});

test.each([
  ['git+https://github.com/team/tool.git', 'team/tool@v2'],
  [{ url: 'github:team/tool.js' }, 'team/tool.js@v2'],
  ['https://example.com/team/tool', undefined],
  [undefined, undefined],
])('takes the address from the repository field %j', (repository, address) => {
  expect(getActionReference({ repository, version: '2.1.0' })).toBe(address);
});

test('adds no file that differs from another only by case', () => {
  const repo = createRepo({ 'claude.md': GUIDE });
  expect(repo.run('init', '--import')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('git mv claude.md CLAUDE.md'),
  });
  expect(repo.git('status', '--short')).toBe('');
});

test('--hooks keeps the settings that are there, and refuses those it cannot read', () => {
  const settings = {
    model: 'x',
    hooks: { SessionEnd: [{ hooks: [{ type: 'command', command: 'theirs' }] }], Stop: [] },
  };
  const repo = createRepo({ '.claude/settings.json': JSON.stringify(settings), ...toEntryFiles({ a: 'One.' }) });
  repo.ok('init', '--hooks');
  repo.ok('init', '--hooks');
  const { hooks, model } = JSON.parse(repo.read('.claude/settings.json'));
  expect([model, hooks.Stop, hooks.SessionEnd.map((each) => each.hooks[0].command)]).toEqual([
    'x',
    [],
    ['theirs', expect.stringContaining('memprune hit --hook')],
  ]);
  expect(repo.write({ '.claude/settings.json': '{oops' }).run('init', '--hooks').code).toBe(2);
  expect(repo.read('.claude/settings.json')).toBe('{oops');
});
