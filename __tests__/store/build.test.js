import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { format } from 'prettier';
import { toEntryFiles, Repo, createRepo } from '../support/repo.js';

const BEGIN = '<!-- memprune:begin -->';
const END = '<!-- memprune:end -->';
const listVisibleLines = (text) => text.split('\n').filter((line) => line && !line.startsWith('<!--'));

function createBuiltRepo(files) {
  const repo = createRepo(files);
  repo.ok('build');
  repo.commit('Build');
  return repo;
}

test('the block has the documented form', () => {
  const repo = createBuiltRepo(
    toEntryFiles({ 'use-pnpm': { section: 'Tooling', content: 'Install with `pnpm`, never `npm`.' } }),
  );
  expect(repo.read().replace(/ [0-9a-f]{6} /, ' HASH ')).toBe(`${BEGIN}
<!-- prettier-ignore-start -->

<!-- Edit freely: memprune keeps this text in step with memories/. -->

## Tooling

<!-- memprune: use-pnpm HASH -->
- Install with \`pnpm\`, never \`npm\`.

<!-- prettier-ignore-end -->
${END}
`);
});

test('the core file comes first, then priority, with sections ranked as their highest entry', () => {
  const repo = createBuiltRepo({
    'CLAUDE.core.md': 'We sell bicycles.\n',
    ...toEntryFiles({
      r10: 'Ten.',
      r2: 'Two.\nMore, as in @docs/style.md.',
      api: {
        section: ['Code', 'API'],
        priority: 'low',
        scope: 'src/api',
        task_types: 'code_gen',
        content: 'Version routes.',
      },
      names: { section: 'Code', title: 'Names', priority: 'high', active_until: '2020-01-01', content: 'Be plain.' },
      top: { priority: 20, content: 'First.' },
      canary: { target_models: 'small', content: 'Hidden.' },
      old: 'Replaced.',
      z: { supersedes: 'old', priority: 10, content: 'New.' },
    }),
  });
  expect(listVisibleLines(repo.read())).toEqual([
    'We sell bicycles.',
    '- First.',
    '## Code',
    '### Names',
    '_(until 2020-01-01)_',
    'Be plain.',
    '### API',
    '- _(in `src/api`; for code_gen tasks)_ Version routes.',
    '## General',
    '- Two.',
    '  More, as in @docs/style.md.',
    '- Ten.',
    '- New.',
  ]);
});

test('the same files give the same output on any day and in any locale', () => {
  const repo = createBuiltRepo(toEntryFiles({ ä: 'A.', z: 'Z.', I: { content: 'I.', active_until: '2027-03-02' } }));
  const env = { MEMPRUNE_NOW: '2031-01-01', LC_ALL: 'tr_TR.UTF-8', TZ: 'Pacific/Auckland' };
  expect(repo.run('build', '--check', { env }).code).toBe(0);
  expect(listVisibleLines(repo.read()).map((line) => line.at(-2))).toEqual(['I', 'Z', 'A']);
});

describe('only the block is ours', () => {
  test('a file without one keeps every byte, its BOM and its line ends', () => {
    const own = `\uFEFF# Ours  \r\n\r\nQuote \`${BEGIN}\` freely.\r\n\`\`\`\r\n${END}\r\n\`\`\``;
    const repo = createBuiltRepo({ 'CLAUDE.md': own, ...toEntryFiles({ a: 'One.' }) });
    repo.write({ 'CLAUDE.md': `${repo.read()}After.`, ...toEntryFiles({ a: 'Two.' }) }).ok('build');
    expect(repo.read().startsWith(`${own}\r\n\r\n${BEGIN}\r\n`)).toBe(true);
    expect(repo.read()).toMatch(/- Two\.\r\n[^]*-->\r\nAfter\.$/);
    expect(repo.read()).not.toMatch(/[^\r]\n/);
  });

  test.each([
    [`${BEGIN}\nPolicy.\n`, 1],
    [`Policy.\n${END}\n${BEGIN}\n`, 2],
    [`${BEGIN}\nPolicy.\n${BEGIN}\n${END}\n`, 3],
    [`${BEGIN}\n${END}\n${BEGIN}\n${END}\n`, 3],
    ['Policy.\n```\nopen\n', 2],
  ])('broken markers stop the write: %j', (text, line) => {
    const repo = createRepo({ 'CLAUDE.md': text, ...toEntryFiles({ a: 'One.' }) });
    expect(repo.run('build', '--force')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`CLAUDE.md:${line}: error`),
    });
    expect(repo.read()).toBe(text);
  });

  test('a symlink stays one', () => {
    const repo = createRepo({ 'docs/agents.md': '# Ours\n', ...toEntryFiles({ a: 'One.' }) }).link(
      'CLAUDE.md',
      'docs/agents.md',
    );
    repo.ok('build');
    expect(lstatSync(join(repo.dir, 'CLAUDE.md')).isSymbolicLink()).toBe(true);
    expect(listVisibleLines(repo.read('docs/agents.md'))).toEqual(['# Ours', '- One.']);
  });

  test('a repository with no entries gets no file', () => {
    const repo = createRepo({ 'README.md': 'Hello' });
    expect(repo.ok('build')).toMatch(/no entries/);
    expect(repo.has('CLAUDE.md')).toBe(false);
  });
});

test.each([
  ['a plain CLAUDE.md', 'CLAUDE.md', {}, true],
  ['AGENTS.md', 'AGENTS.md', { '.memprune.yaml': { targets: ['agents'] } }, false],
  ['a CLAUDE.md that AGENTS.md links to', 'CLAUDE.md', {}, false, ['AGENTS.md', 'CLAUDE.md']],
  ['a CLAUDE.md that links to AGENTS.md', 'AGENTS.md', { 'AGENTS.md': '' }, false, ['CLAUDE.md', 'AGENTS.md']],
  ['a topic file', 'memories/topics/more-rules.md', toEntryFiles({ a: { content: 'One.', load: 'on-demand' } }), false],
])('markers name their entry only where no agent pays for that: %s', (_, path, files, isNamed, link = undefined) => {
  const repo = createRepo({ ...toEntryFiles({ a: 'One.' }), ...files });
  if (link) repo.link(...link);
  repo.ok('build');
  expect(repo.read(path)).toMatch(isNamed ? /^<!-- memprune: a \w{6} -->\n- One/m : /^<!--\d{6}-->\n- One/m);
});

describe('direct edits', () => {
  const store = toEntryFiles({ a: { section: 'Style', content: 'One.' }, b: { section: 'Style', content: 'Two.' } });
  const createEditedRepo = (files) =>
    createBuiltRepo({ ...store, ...files }).replace('CLAUDE.md', 'Two.', 'Two, please.');
  const createConflictingRepo = () => createEditedRepo().replace('memories/b.yaml', 'Two.', 'Two, thanks.');

  test('are a warning in check, fail build --check, and are filed by build', () => {
    const repo = createEditedRepo();
    expect(repo.json('check').findings).toMatchObject([{ rule: 'outdated', severity: 'warning', line: 12 }]);
    expect(repo.run('build', '--check')).toMatchObject({ code: 1, stdout: expect.stringContaining('Updated `b`') });
    expect(repo.ok('build')).toBe('Updated `b` in memories/b.yaml.\nWrote CLAUDE.md.\n');
    expect(repo.ok('build', '--check')).toBe('Up to date: CLAUDE.md.\n');
  });

  test.each([['absorb'], ['add', '--content', 'Three.'], ['archive', 'a']])('%s files them and says so', (...args) => {
    const repo = createEditedRepo();
    expect(repo.run(...args)).toMatchObject({ code: 0, output: expect.stringContaining('Updated `b`') });
    expect(repo.read('memories/b.yaml')).toContain('Two, please.');
    expect(repo.run('build', '--check').code).toBe(0);
  });

  test('a typed credential is not copied into an entry', () => {
    const repo = createBuiltRepo(store).replace(
      'CLAUDE.md',
      'Two.',
      `Two.\n- Log in with ghp_${'aB3dE6gH9'.repeat(4)}.`,
    );
    expect(repo.run('build')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^CLAUDE.md:13: error \[secret/),
    });
    expect(repo.git('status', '--short')).toBe('M CLAUDE.md');
  });

  test('--force discards them', () => {
    const repo = createEditedRepo();
    expect(repo.ok('build', '--force')).toContain('Discarded direct edits at line 12.');
    expect(repo.git('status', '--short')).toBe('');
  });

  test('--hook fails until what it wrote is staged', () => {
    const repo = createBuiltRepo(store).replace('CLAUDE.md', '- Two.', '- Two.\n- Three.');
    const stage = 'Stage memories/three.yaml, CLAUDE.md, then commit again.';
    expect(repo.run('build', '--hook')).toMatchObject({ code: 1, stdout: expect.stringContaining(stage) });
    repo.git('add', '--update');
    expect(repo.run('build', '--hook')).toMatchObject({ code: 1, stdout: expect.stringContaining('Stage memories/t') });
    repo.git('add', '--all');
    expect(repo.run('build', '--hook').code).toBe(0);
  });

  test('an ambiguous one stops every command, even with the rule off', () => {
    const repo = createConflictingRepo().write({ '.memprune.yaml': { rules: { 'hand-edit': 'off' } } });
    const before = repo.files();
    for (const args of [['build'], ['absorb'], ['archive', 'a']])
      expect(repo.run(...args)).toMatchObject({ code: 1, stderr: expect.stringMatching(/please.*thanks/) });
    expect(repo.files()).toEqual(before);
  });

  test('one that is committed stops nobody else, and stays in the file', () => {
    const repo = createConflictingRepo();
    repo.commit();
    expect(repo.run('add', '--content', 'Three.')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('please'),
    });
    expect(listVisibleLines(repo.read())).toEqual(['## Style', '- One.', '- Two, please.', '## General', '- Three.']);
    expect(repo.findings('hand-edit')).toHaveLength(1);
  });

  test('an entry deleted from the file is archived', () => {
    const repo = createBuiltRepo(store).replace('CLAUDE.md', /<!-- memprune: a .*\n- One\.\n/, '');
    expect(repo.ok('build')).toMatch(/^Archived `a`/);
    expect(repo.read('memories/archive/a.yaml')).toContain('archived_reason: deleted from CLAUDE.md');
  });

  test('an entry that was disabled and enabled again between two commits is not', () => {
    const repo = createBuiltRepo(store);
    repo.write(toEntryFiles({ a: { content: 'One.', disabled: true } })).ok('build');
    repo.write(store).ok('build');
    expect(repo.git('status', '--short')).toBe('');
  });

  test('an outdated file has none, however much the store changed', () => {
    const repo = createBuiltRepo(store).write(
      toEntryFiles({ a: null, b: { section: 'Other', content: 'New.' }, c: 'Three.' }),
    );
    expect(repo.json('check').findings).toMatchObject([{ rule: 'outdated', severity: 'warning' }]);
    expect(repo.ok('build')).toBe('Wrote CLAUDE.md.\n  Took out `a`.\n  Put in `c`.\n');
    expect(listVisibleLines(repo.read())).toEqual(['## Other', '- New.', '## General', '- Three.']);
  });
});

describe('branches', () => {
  function createDivergedRepo(ours, theirs) {
    const repo = createBuiltRepo(toEntryFiles({ a: 'One.', b: 'Two.', x: 'Last.' }));
    for (const [branch, change] of Object.entries({ theirs, ours })) {
      repo.git('checkout', '--quiet', '-b', branch, 'main');
      repo.write(toEntryFiles(change)).ok('build');
      repo.commit(branch);
    }
    return repo;
  }

  test('that edit neighbouring entries merge to a current file', () => {
    const repo = createDivergedRepo({ a: 'Uno.' }, { b: 'Dos.' });
    repo.git('merge', '--quiet', '--no-edit', 'theirs');
    expect(repo.run('build', '--check').code).toBe(0);
  });

  test('that add entries do not conflict with `regenerate: merge`', () => {
    const repo = createBuiltRepo({ ...toEntryFiles({ a: 'One.' }), '.memprune.yaml': { regenerate: 'merge' } });
    for (const name of ['theirs', 'ours']) {
      repo.git('checkout', '--quiet', '-b', name, 'main');
      repo.ok('add', '--content', `Rule of ${name}.`);
      repo.git('add', '--all');
      expect(repo.ok('build', '--hook')).toMatch(/after the merge/);
      repo.commit(name);
    }
    repo.git('merge', '--quiet', '--no-edit', 'theirs');
    repo.ok('build');
    expect(listVisibleLines(repo.read())).toEqual(['- One.', '- Rule of ours.', '- Rule of theirs.']);
  });

  test.each(['merge', 'diff3'])('that add at one spot conflict (%s), and build resolves it', (style) => {
    const repo = createDivergedRepo({ c: 'Three.' }, { d: 'Four.' });
    expect(() => repo.git('-c', `merge.conflictStyle=${style}`, 'merge', 'theirs')).toThrow();
    const conflicted = repo.read();
    expect(repo.replace('CLAUDE.md', 'Four.', 'Four, by hand.').run('build').code).toBe(1);
    repo.write({ 'CLAUDE.md': conflicted }).ok('build');
    expect(listVisibleLines(repo.read())).toEqual(['- One.', '- Two.', '- Three.', '- Four.', '- Last.']);
  });
});

describe('other tools leave build --check green', () => {
  const files = {
    'CLAUDE.md': '#   Ours\n* item\n',
    ...toEntryFiles({ a: { title: 'Odd', content: '* star  \n* __bold__\n\n|a|b|\n|-|-|\n|1|22|' }, b: 'Two.' }),
  };

  test('Prettier', async () => {
    const repo = createBuiltRepo(files);
    repo.write({ 'CLAUDE.md': await format(repo.read(), { parser: 'markdown', proseWrap: 'always', printWidth: 30 }) });
    expect(repo.read()).toMatch(/^# Ours\n\n- item/);
    expect(repo.run('build', '--check').code).toBe(0);
  });

  test('Prettier, after an entry that ends an ignored range of its own', async () => {
    const own = '<!-- prettier-ignore-start -->\n|a|b|\n<!-- prettier-ignore-end -->';
    const repo = createBuiltRepo(toEntryFiles({ a: own, b: '* __bold__' }));
    repo.write({ 'CLAUDE.md': await format(repo.read(), { parser: 'markdown' }) });
    expect(repo.run('build', '--check').code).toBe(0);
    expect(repo.replace('CLAUDE.md', 'bold', 'bolder').ok('build')).toMatch(/^Updated `b`[^\n]*\nWrote/);
  });

  test('an editor that strips trailing space', () => {
    expect(createBuiltRepo(files).replace('CLAUDE.md', / +$/gm, '').run('build', '--check').code).toBe(0);
  });

  test('a checkout with core.autocrlf', () => {
    const clone = new Repo();
    clone.git('clone', '--quiet', '--config', 'core.autocrlf=true', createBuiltRepo(files).dir, '.');
    expect(clone.read('memories/a.yaml')).toContain('\r\n');
    expect(clone.run('build', '--check').code).toBe(0);
    expect(clone.ok('diff', 'HEAD')).toBe('Memory: no text changed\n');
  });
});
