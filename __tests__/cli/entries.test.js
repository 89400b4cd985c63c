import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { toEntryFiles, Repo, createRepo } from '../support/repo.js';

const OLD = { created_at: '2026-01-01' };
const COLD = { ...OLD, last_hit_at: '2026-10-02' };

test('add writes every field, builds, warns of a twin and refuses bad values', () => {
  const repo = createRepo(toEntryFiles({ hints: 'Add type hints to all function signatures.' }));
  const flags =
    '--key 007 --priority High --section Code Types --scope billing --task-type docs --active-until 2027/6/1 --entry-version 2'.split(
      ' ',
    );
  expect(repo.ok('add', ...flags, '--desc', 'See #1', '--content', 'Note: #1 first')).toBe(
    'Added `007` in memories/code/007.yaml.\n',
  );
  expect(parse(repo.read('memories/code/007.yaml'))).toEqual({
    key: '007',
    priority: 'high',
    section: ['Code', 'Types'],
    scope: ['billing'],
    task_types: ['docs'],
    active_until: '2027-06-01',
    version: 2,
    why: 'See #1',
    created_at: '2027-03-01',
    content: 'Note: #1 first',
  });
  expect(repo.read()).toContain('Note: #1 first');
  expect(repo.ok('add', '--content', 'Add type hints to every function signature.')).toMatch(/near-duplicate/);
  const before = repo.files();
  for (const bad of [
    ['--key', 'HINTS'],
    ['--key', '../x'],
    ['--priority', 'urgent'],
    ['--supersedes', 'nothing'],
  ])
    expect(repo.run('add', '--content', 'x', ...bad).code).not.toBe(0);
  expect(repo.files()).toEqual(before);
});

test('list filters by status, priority, scope and task type', () => {
  const repo = createRepo({
    'memories/archive/z.yaml': 'content: Old.',
    ...toEntryFiles({
      a: { priority: 20, scope: 'web/ui', content: 'One.' },
      b: { priority: 'high', task_types: 'docs', ...COLD, content: 'Two.' },
      c: 'Three.',
      d: { disabled: true, content: 'Four.' },
    }),
  });
  const keys = (flags) =>
    repo
      .json('list', ...flags.split(' '))
      .entries.map(({ key }) => key)
      .join('');
  const filters = [
    '--priority 15+',
    '--priority high',
    '--priority 5-15',
    '--scope web',
    '--task-type code',
    '--status retired',
    '--status disabled',
    '--status all',
  ];
  expect(filters.map(keys)).toEqual(['ab', 'b', 'bc', 'a', 'ac', 'z', 'd', 'abzcd']);
  expect(repo.ok('list')).toMatch(
    /^b +\| high +\| active \| always +\| \d+ +\| global \| docs +\| 2026-10-02 \(last_hit_at\) \| Two\.$/m,
  );
});

test('explain says where an entry is, what stands against it, and what happens next', () => {
  const repo = createRepo(
    toEntryFiles({
      tabs: { ...OLD, last_hit_at: '2027-02-20', content: 'Indent with tabs. Wrap at 80 columns.' },
      spaces: { priority: 'high', supersedes: 'old', content: 'Indent with spaces.' },
      old: 'Old.',
    }),
  );
  expect(repo.ok('explain', 'tabs')).toMatch(/not yet in CLAUDE.md/);
  repo.ok('build');
  const line =
    repo
      .read()
      .split('\n')
      .findIndex((text) => text.includes('with tabs')) + 1;
  expect(repo.ok('explain', 'tabs')).toMatch(
    new RegExp(`CLAUDE.md:${line}\n[^]*outranked by \`spaces\`[^]*last used 2027-02-20[^]*moved to a topic file if`),
  );
  expect(repo.ok('explain', 'old')).toMatch(
    /in no generated file: it is superseded[^]*hidden by `spaces`[^]*next prune proposes it as superseded/,
  );
});

test('log follows an entry through a merge, into the archive and back, and says when history is shallow', () => {
  const repo = createRepo(toEntryFiles({ a: { why: 'Because.', content: 'One.' }, b: 'Two.' }), '2027-01-01');
  repo.git('checkout', '--quiet', '-b', 'topic');
  repo
    .write(toEntryFiles({ a: 'Uno.' }))
    .git('commit', '--all', '--message', 'Reword', '--author', 'Branch author <branch@example.invalid>');
  const reworded = repo.git('rev-parse', 'HEAD');
  repo.git('checkout', '--quiet', 'main');
  repo.today = '2027-01-05';
  repo.git('merge', '--no-ff', '--message', 'Merge pull request #7 from team/topic', 'topic');
  repo.ok('archive', 'a', '--reason', 'Not needed.');
  repo.commit('Prune (#8)');
  repo.ok('restore', 'a');
  repo.commit('Bring it back');
  repo.commit('Replace b', toEntryFiles({ c: { supersedes: 'b', content: 'Three.' } }));

  expect(repo.json('log', 'A')).toMatchObject({
    shallow: false,
    events: [
      { change: 'restored', subject: 'Bring it back' },
      { change: 'archived', pullRequest: 8, why: 'Not needed.' },
      {
        change: 'changed',
        pullRequest: 7,
        author: 'Branch author',
        commit: reworded,
        date: '2027-01-05T00:00:00.000Z',
      },
      { change: 'added', author: 'Test author', why: 'Because.', date: '2027-01-01T00:00:00.000Z' },
    ],
  });
  expect(repo.ok('log', 'b')).toMatch(/^2027-01-05 +superseded +b +by Test author in \w{7}\n +by `c`/);
  const shallow = new Repo();
  shallow.git('clone', '--quiet', '--depth=1', `file://${repo.dir}`, '.');
  expect(shallow.json('log')).toEqual({ shallow: true, events: [] });
  expect(shallow.run('log').stderr).toMatch(/shallow/);
});
