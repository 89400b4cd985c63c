import { execFile } from 'node:child_process';
import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { loadStoreFromFiles } from '../support/core.js';
import { CLEAN_ENV, CLI, toEntryFiles, Repo, createRepo } from '../support/repo.js';

function createBuiltRepo(files) {
  const repo = createRepo({ ...toEntryFiles({ a: 'Be brief.' }), ...files });
  repo.ok('build');
  repo.commit('Build');
  return repo;
}

test('commands that run at once all take effect', async () => {
  const keys = ['apple', 'pear', 'plum'];
  const repo = createBuiltRepo({
    'memories/list.yaml': [...keys, 'fig'].map((key) => ({ key, content: `Eat a ${key}.` })),
  });
  const run = (...args) => promisify(execFile)(process.execPath, [CLI, ...args], { cwd: repo.dir, env: CLEAN_ENV });
  await Promise.all([...keys.map((key) => run('archive', key)), run('add', '--content', 'Eat a kiwi.')]);
  expect(repo.read().match(/Eat a \w+/g)).toEqual(['Eat a kiwi', 'Eat a fig']);
  expect(repo.read('memories/list.yaml')).not.toMatch(/apple|pear|plum/);
  expect(repo.has('.memprune.lock')).toBe(false);
});

test('the lock of a killed command is taken over', () => {
  const repo = createBuiltRepo();
  mkdirSync(join(repo.dir, '.memprune.lock'));
  utimesSync(join(repo.dir, '.memprune.lock'), 0, 0);
  expect(repo.ok('archive', 'a')).toMatch(/^Archived/);
});

test.each([
  ['the entries', {}, ['web'], 'memories/a.yaml'],
  ['a generated file', { '.memprune.yaml': { targets: ['claude', 'docs/AI.md'] } }, ['memories'], 'docs/AI.md'],
])('nothing is built in a sparse checkout that lacks %s', (_, files, directories, lacking) => {
  const repo = createBuiltRepo({ 'web/app.js': '', ...files });
  repo.git('sparse-checkout', 'set', ...directories);
  expect(repo.run('build')).toMatchObject({ code: 1, stderr: expect.stringContaining(`lacks ${lacking}`) });
  expect(repo.git('status', '--short')).toBe('');
});

test('nothing is built while a submodule of the store is not checked out', () => {
  const repo = createBuiltRepo();
  repo.git('update-index', '--add', '--cacheinfo', `160000,${repo.git('rev-parse', 'HEAD')},memories/shared`);
  mkdirSync(join(repo.dir, 'memories/shared'));
  expect(repo.run('build')).toMatchObject({ code: 1, stderr: expect.stringContaining('submodule memories/shared') });
});

test('a link that git checked out as a text file is followed, and stays a link', () => {
  const origin = createRepo({ 'AGENTS.md': '# Ours\n', 'shared/a.yaml': 'content: Be brief.\n' });
  origin.link('CLAUDE.md', 'AGENTS.md').link('memories/a.yaml', '../shared/a.yaml').commit();
  const clone = new Repo();
  clone.git('clone', '--quiet', '--config', 'core.symlinks=false', origin.dir, '.');
  clone.ok('build');
  expect([clone.read(), clone.git('status', '--short')]).toEqual(['AGENTS.md', 'M AGENTS.md']);
  expect(clone.read('AGENTS.md')).toMatch(/^# Ours[^]*- Be brief\./);
});

test('a generated file that git ignores is named', () => {
  const repo = createRepo({ '.gitignore': 'CLAUDE.md\n', ...toEntryFiles({ a: 'Be brief.' }) });
  expect(repo.ok('build')).toContain('Git ignores CLAUDE.md');
  expect(repo.findings('outdated')).toMatchObject([{ message: expect.stringContaining('git add --force CLAUDE.md') }]);
});

test('a block whose file left the targets is named, unless it belongs to another project', () => {
  const repo = createBuiltRepo({ '.memprune.yaml': { targets: ['claude', 'docs/AI.md'] } });
  const other = { 'tool/CLAUDE.md': repo.read(), 'tool/memories/a.yaml': 'content: Be brief.' };
  repo.commit('Drop', { '.memprune.yaml': { targets: ['claude'] }, ...other });
  expect(repo.findings('outdated').map(({ file }) => file)).toEqual(['docs/AI.md']);
});

test('`add` writes to the AGENTS.md that is there, which a new CLAUDE.md would hide', () => {
  const repo = createRepo({ 'AGENTS.md': '# Ours\n' });
  repo.ok('add', '--content', 'Be brief.');
  expect([repo.has('CLAUDE.md'), repo.read('AGENTS.md').includes('- Be brief.')]).toEqual([false, true]);
});

test.each([
  ['content: See issue\n  #123 first.\n', /would cut/],
  ['- key: a\n  content: See issue\n    #123 first.\n', /would cut/],
  ['content: "Use C:\\temp for it."', /backslash/],
  ['content: "Use C:\\new for it."', /backslash/],
  ['content: "Run .\\test.cmd"', /backslash/],
  ['content: "Edit src\\api"', /backslash/],
  ['content: See it.\n#disabled: true\n', undefined],
  ['content: See it.\n  # A remark.\n', undefined],
  ['content: "Use C:\\\\temp and src\\\\api."', undefined],
  ['content: "Option A:\\nwait, or run docker build .\\nThen\\tgo."', undefined],
])('YAML changes no text in silence: %j', (text, message) => {
  expect(loadStoreFromFiles({ 'memories/a.yaml': text }).problems).toMatchObject(
    message ? [{ message: expect.stringMatching(message) }] : [],
  );
});

test('a deletion is synced in the same way whichever file was saved last', () => {
  const results = ['CLAUDE.md', 'memories/a.yaml'].map((path) => {
    const repo = createBuiltRepo(toEntryFiles({ b: 'Use pnpm.' })).replace('CLAUDE.md', /<!--.*\n- Use pnpm\.\n\n/, '');
    utimesSync(join(repo.dir, path), 2e9, 2e9);
    repo.ok('build');
    return repo.files();
  });
  expect(results[0]).toHaveProperty(['memories/archive/b.yaml']);
  expect(results[1]).toEqual(results[0]);
});

test('branches that edit one entry on different days merge its file cleanly', () => {
  const repo = createBuiltRepo(
    toEntryFiles({ tests: { title: 'Tests', content: '- One.\n- Two.\n- Three.\n- Four.' } }),
  );
  for (const [branch, word, today] of [
    ['theirs', 'One', '2027-03-02'],
    ['ours', 'Four', '2027-03-03'],
  ]) {
    repo.git('checkout', '--quiet', '-b', branch, 'main');
    repo.today = today;
    repo.replace('CLAUDE.md', word, `${word} more`).ok('build');
    repo.commit(branch);
  }
  // Both branches changed the entry's marker.
  expect(() => repo.git('merge', 'theirs')).toThrow();
  expect(repo.git('diff', '--name-only', '--diff-filter=U')).toBe('CLAUDE.md');
  repo.ok('build');
  expect(repo.read()).toMatch(/-->\n## Tests\n\n- One more\.\n- Two\.\n- Three\.\n- Four more\./);
});

test('text that stays in a topic file when its last entry leaves is reported', () => {
  const repo = createBuiltRepo(toEntryFiles({ tag: { section: 'Releasing', load: 'on-demand', content: 'Tag it.' } }));
  const topic = 'memories/topics/releasing.md';
  repo.write({ [topic]: `${repo.read(topic)}\n- Announce it.\n` }).ok('archive', 'tag');
  expect(repo.read(topic)).toContain('Announce it.');
  expect(repo.findings('outdated')).toMatchObject([{ file: topic, message: expect.stringContaining('No file links') }]);
});
