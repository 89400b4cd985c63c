import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { toEntryFiles, createRepo } from '../support/repo.js';

describe('archive and restore', () => {
  const LIST = `# Team rules\nmemories:\n  - key: a   # first\n    content: 'One.'\n\n  # About b\n  - key: b\n    content: |\n      Two.\n      # not a comment\n    # inside b\n\n  # About c\n  - {key: c, content: "Three."}\n`;

  test('keep the other entries and comments of a file byte for byte', () => {
    const repo = createRepo({ 'memories/team.yaml': LIST });
    repo.ok('build');
    const generated = repo.read();
    repo.ok('archive', 'b');
    expect(repo.read('memories/team.yaml')).toBe(LIST.replace(/ {2}# About b[^]*inside b\n/, ''));
    expect(repo.read('memories/archive/b.yaml')).toMatch(
      /^# About b\nkey: b\n[^]*archived_from: memories\/team.yaml#2\n# inside b\n$/,
    );
    repo.ok('restore', 'b');
    expect(repo.read()).toBe(generated);
    expect(repo.read('memories/team.yaml')).toMatch(
      /# About b\n {2}- key: b\n[^]*keep_until: 2027-03-31\n {4}# inside b/,
    );
  });

  test('a retired key can be used again, and restore refuses with the remedy', () => {
    const repo = createRepo({
      'memories/sub/a.yaml': 'content: First.',
      ...toEntryFiles({ red: { never_prune: true, content: 'Never.' } }),
    });
    repo.ok('archive', 'a');
    repo.write({ 'memories/sub/a.yaml': 'content: Second.' });
    expect(repo.run('restore', 'a')).toMatchObject({ code: 2, stderr: expect.stringMatching(/is taken.*another key/) });
    repo.ok('archive', 'a');
    expect(parse(repo.read('memories/archive/sub/a-2.yaml'))).toMatchObject({ key: 'a', content: 'Second.' });
    repo.ok('add', '--key', 'b', '--content', 'Third.', '--supersedes', 'a');
    expect(repo.run('restore', 'a').stderr).toMatch(/`b` supersedes `a`. Remove it/);
    repo.ok('archive', 'b');
    repo.ok('restore', 'a');
    expect(parse(repo.read('memories/sub/a.yaml')).content).toBe('Second.');
    expect(repo.run('archive', 'red').stderr).toMatch(/never_prune/);
    expect(repo.run('archive', 'redd').stderr).toMatch(/Did you mean `red`/);
  });

  test('refuse to put an entry where git would ignore it', () => {
    const repo = createRepo({ '.gitignore': 'archive/\n', ...toEntryFiles({ a: 'One.' }) });
    expect(repo.run('archive', 'a')).toMatchObject({ code: 2, stderr: expect.stringContaining('`!/memories/**`') });
    expect(repo.git('status', '--short', '--ignored')).toBe('');
    repo.write({ '.gitignore': 'archive/\n!/memories/**\n' }).ok('archive', 'a');
    expect(repo.git('status', '--short')).toContain('?? memories/');
  });

  test.each([
    [
      'list.yaml',
      'memories:\n  # About a\n  - key: a\n    content: One.\n  # About b\n  - key: b\n    content: Two.\n',
    ],
    [
      'mem.json',
      `${JSON.stringify(
        {
          memories: [
            { key: 'a', content: 'One.' },
            { key: 'b', content: 'Two.' },
          ],
        },
        null,
        2,
      )}\n`,
    ],
  ])('give %s its form back after all its entries were away', (name, text) => {
    const repo = createRepo({ [`memories/${name}`]: text });
    for (const command of ['archive a', 'archive b', 'restore b', 'restore a']) repo.ok(...command.split(' '));
    expect(repo.read(`memories/${name}`).replace(/,?\n *"?keep_until.*/g, '')).toBe(text);
  });

  test('keep the comments of a bracketed list, and a key that starts with a dot', () => {
    const repo = createRepo({
      'memories/l.yaml': '[\n  {key: a, content: x}, # about a\n  {key: ._b, content: y}\n]\n',
    });
    repo.ok('archive', '._b');
    expect(repo.read('memories/l.yaml')).toContain('# about a');
    repo.ok('restore', '._b');
    expect(repo.json('list').entries.map(({ key }) => key)).toEqual(['a', '._b']);
  });

  test('a forged origin cannot send an entry out of the store', () => {
    const repo = createRepo({
      'memories/archive/a.yaml': 'content: x\narchived_from: memories/../.github/workflows/a.yaml',
    });
    expect(repo.ok('restore', 'a')).toMatch(/to memories\/a.yaml/);
  });
});

test('archive takes several keys, and what they had replaced goes with them', () => {
  const repo = createRepo(
    toEntryFiles({
      ftp: 'Deploy by FTP.',
      ci: { supersedes: 'ftp', content: 'Deploy from CI.' },
      a: 'One.',
      b: 'Two.',
    }),
  );
  expect(repo.ok('archive', 'ci', 'a')).toContain('Archived `ftp` too, which `ci` had replaced.');
  expect(repo.json('list').entries.map(({ key }) => key)).toEqual(['b']);
  repo.ok('restore', 'a', 'ci');
  expect(repo.read()).toMatch(/One\.[^]*Deploy from CI/);
  expect(repo.read()).not.toContain('FTP');
});
