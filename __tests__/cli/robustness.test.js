import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { CLEAN_ENV, CLI, toEntryFiles, Repo, createRepo, TODAY } from '../support/repo.js';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=400' } };

describe('past a limit comes a clear refusal, under a memory cap', () => {
  const bomb = Array.from(
    { length: 12 },
    (_, n) =>
      `x-${n}: &a${n} [${Array(9)
        .fill(n ? `*a${n - 1}` : 'x')
        .join(', ')}]`,
  ).join('\n');

  test.each([
    ['aliases', `${bomb}\ncontent: x`, /alias/i],
    ['nesting', `content: x\nx-deep: ${'['.repeat(100_000)}${']'.repeat(100_000)}`, /32 levels/],
    ['glob alternatives', `content: x\nscope: "${'{a,b}'.repeat(30)}"`, /1000 alternatives/],
    ['tokens', `x-a: [${'1,'.repeat(7_000_000)}]`, /1,000,000 YAML tokens/],
    ['repeated fields', 'a: 1\n'.repeat(140_000), /given twice/],
    ['sections', `content: x\nsection: [${'a, '.repeat(10_000)}]`, /up to 12/],
    ['entries', '- {}\n'.repeat(50_001), /more than 50,000 entries/],
  ])('%s', (_, text, message) => {
    const { code, output } = createRepo().write({ 'memories/a.yaml': text }).run('check', CAPPED);
    expect([code > 0, output]).toEqual([true, expect.stringMatching(message)]);
    expect(output).not.toMatch(/\n\s+at |bug in memprune/);
  });

  test('file size', () => {
    const repo = createRepo(toEntryFiles({ a: 'One.' }));
    truncateSync(join(repo.dir, 'memories/a.yaml'), 2 ** 31);
    expect(repo.run('check', CAPPED)).toMatchObject({ code: 1, stdout: expect.stringContaining('larger than 16 MiB') });
  });
});

test('a Markdown file is checked in bounded memory up to its limit, and named past it', () => {
  const bullets = (count) => ({ 'CLAUDE.md': '- a b c\n'.repeat(count) });
  const repo = createRepo().write(bullets(1_900_000));
  const refusal = expect.stringContaining('more than 1,500,000 characters');
  expect(repo.run('audit', 'CLAUDE.md', CAPPED)).toMatchObject({ code: 2, stderr: refusal });
  expect(repo.run('check', CAPPED)).toMatchObject({ code: 1, stdout: refusal });
  expect(repo.write(bullets(40_000)).run('check', CAPPED).code).toBe(0);
});

// A pattern that backtracks would run into the time cap of `run`, hours short of finishing.
test.each([' ', 'a', 'a/', '`', '[a](', '*', '- ', 'never ', '不', '<!--', '.', '\\', '{a,', '| '])(
  'a 1 MB line of %j goes through every command',
  (unit) => {
    const line = `x${unit.repeat(Math.floor(1_000_000 / unit.length))}y`;
    const repo = createRepo().write({ 'CLAUDE.md': `# T\n\n## S\n\n${line}\n` });
    for (const command of ['audit', 'import', 'diff HEAD --format html', 'prune'])
      expect([command, repo.run(...command.split(' ')).code]).toEqual([command, 0]);
    const holder = repo.has('memories/topics/s.md') ? 'memories/topics/s.md' : 'CLAUDE.md';
    expect(repo.read(holder).includes(line)).toBe(true);
    expect(repo.replace(holder, 'y\n\n<!-- pre', 'z\n\n<!-- pre').run('absorb').code).toBe(0);
  },
);

describe('symlinks cannot lead outside the repository', () => {
  test.each([
    ['CLAUDE.md', 'private.md'],
    ['CLAUDE.core.md', 'private.md'],
    ['memories/b.yaml', 'private.yaml'],
    ['memories/sub', '.'],
    ['.memprune.yaml', 'private.yaml'],
    ['docs', '.'],
  ])('%s', (link, target) => {
    const outside = new Repo().write({ 'private.md': 'PRIVATE', 'private.yaml': 'content: PRIVATE' });
    const config = link === 'docs' ? { '.memprune.yaml': { targets: ['docs/private.md'] } } : {};
    const repo = createRepo({ ...toEntryFiles({ a: 'One.' }), ...config }).link(link, join(outside.dir, target));
    repo.commit();
    const [build, diff] = [repo.run('build'), repo.run('diff', 'HEAD~1', 'HEAD')];
    expect([build.code, diff.code]).toEqual([1, 1]);
    expect(build.output + diff.output).not.toContain('PRIVATE');
    expect(outside.files()).toEqual({ 'private.md': 'PRIVATE', 'private.yaml': 'content: PRIVATE' });
  });

  test.each(['.git/notes.md', '.github/workflows/ci.md', 'run.sh'])('nor to %s', (target) => {
    const repo = createRepo(toEntryFiles({ a: 'One.' }))
      .write({ [target]: 'Theirs' })
      .link('CLAUDE.md', target);
    expect([repo.run('build').code, repo.read(target)]).toEqual([1, 'Theirs']);
  });

  test('nor by way of `..` behind another link', () => {
    const outside = new Repo().write({ 'sub/keep': '', 'data/x.yaml': 'content: PRIVATE' });
    const repo = createRepo({ 'data/a.yaml': 'content: Ours.' })
      .link('out', join(outside.dir, 'sub'))
      .link('memories', 'out/../data');
    repo.ok('build');
    expect(repo.read()).toMatch(/^(?![^]*PRIVATE)[^]*Ours/);
  });

  test('nor to a workflow, through the archive or the core file', () => {
    const repo = createRepo(toEntryFiles({ a: 'One.' })).link(
      'memories/archive/a.yaml',
      '../../.github/workflows/x.yml',
    );
    expect([repo.run('archive', 'a').code, repo.has('.github')]).toEqual([1, false]);
    const other = createRepo({ '.github/workflows/ci.yml': 'on: push' }).link(
      'CLAUDE.core.md',
      '.github/workflows/ci.yml',
    );
    expect(other.run('build').code).toBe(1);
  });

  test('nor can the archive', () => {
    const outside = new Repo();
    const repo = createRepo({ ...toEntryFiles({ a: 'One.' }), '.memprune.yaml': { archive_dir: 'old' } }).link(
      'old',
      outside.dir,
    );
    expect([repo.run('archive', 'a').code, outside.files(), repo.has('memories/a.yaml')]).toEqual([1, {}, true]);
  });
});

test('hostile file names reach no shell and no log command', () => {
  const name = 'memories/$(touch pwned) `x`\n::error::boom ##[group].yaml';
  const repo = createRepo({ [name]: 'key: a\ncontent: One.\nactive_until: 2020-01-01' });
  const output = ['check', 'prune', 'diff HEAD', 'log', 'restore a']
    .map((command) => repo.ok(...command.split(' ')))
    .join('');
  expect(output).not.toMatch(/^\s*::|##\[/m);
  expect(repo.has('pwned')).toBe(false);
});

describe('writes', () => {
  const ended = { active_until: '2020-01-01' };
  const STORE = {
    'CLAUDE.md': '# Ours\n',
    'memories/list.yaml': [
      { key: 'b', ...ended, content: 'Two.' },
      { key: 'c', content: 'Three.'.repeat(1000) },
    ],
    ...toEntryFiles({ a: { ...ended, content: 'One.' } }),
  };

  test('that do not fit, as on a full disk, change nothing and say so', () => {
    const repo = createRepo(STORE);
    const before = repo.files();
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', `trap '' XFSZ; ulimit -f 2; exec "$0" "$1" prune`, process.execPath, CLI],
      { cwd: repo.dir, env: CLEAN_ENV, encoding: 'utf8' },
    );
    // Unlike a full disk, this limit also sends a signal, which ends the process once the lock is released.
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/^memprune: Could not write .* No file was changed\.\n$/);
    expect(repo.files()).toEqual(before);
  });

  test('into a read-only folder change nothing and say so', () => {
    const repo = createRepo(STORE);
    // Root may write anywhere, so the command gives that up just before it writes.
    const preload = new Repo().write({
      'drop.cjs': `const fs = require('node:fs');
        const { writeFileSync } = fs;
        fs.writeFileSync = (...args) => {
          if (process.geteuid() === 0) process.seteuid(65534);
          writeFileSync(...args);
        };`,
    });
    chmodSync(repo.dir, 0o555);
    const result = repo.run('build', { env: { NODE_OPTIONS: `--require ${preload.dir}/drop.cjs` } });
    chmodSync(repo.dir, 0o755);
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/Could not write CLAUDE.md .*permission denied.* No file was changed/),
    });
    expect(repo.git('status', '--short')).toBe('');
  });

  test('into a folder that cannot be made change nothing and say so', () => {
    const repo = createRepo({ ...STORE, 'memories/archive': 'A file in the way.' });
    expect(repo.run('prune')).toMatchObject({ code: 2, stderr: expect.stringContaining('No file was changed.') });
    expect(repo.git('status', '--short')).toBe('');
  });

  test('killed before any step lose nothing, and a second run finishes the job', () => {
    const start = createRepo(STORE);
    const killer = new Repo().write({
      'kill.cjs': `const fs = require('node:fs');
        let left = Number(process.env.STEPS);
        for (const name of ['writeFileSync', 'renameSync', 'rmSync']) {
          const real = fs[name];
          fs[name] = (...args) => (left-- === 0 ? process.kill(process.pid, 'SIGKILL') : real(...args));
        }
        require('node:module').syncBuiltinESMExports();`,
    });
    let kills = 0;
    for (; ; kills++) {
      const repo = new Repo();
      cpSync(start.dir, repo.dir, { recursive: true });
      if (repo.run('prune', { env: { STEPS: kills, NODE_OPTIONS: `--require ${killer.dir}/kill.cjs` } }).code === 0)
        break;
      expect(new Set(repo.json('list', '--status', 'all').entries.map(({ key }) => key))).toEqual(new Set('abc'));
      // As if the killed command's lock had had its time to lapse.
      utimesSync(join(repo.dir, '.memprune.lock'), 0, 0);
      repo.ok('prune');
      expect(repo.json('list').entries.map(({ key }) => key)).toEqual(['c']);
      expect(repo.read()).toMatch(/^# Ours\n/);
    }
    expect(kills).toBe(9);
  });

  test('by several builds at once leave a whole file', async () => {
    const repo = createRepo(STORE);
    const builds = [1, 2, 3, 4].map(() =>
      once(
        spawn(process.execPath, [CLI, 'build'], { cwd: repo.dir, env: { ...CLEAN_ENV, MEMPRUNE_NOW: TODAY } }),
        'exit',
      ),
    );
    expect((await Promise.all(builds)).map(([code]) => code)).toEqual([0, 0, 0, 0]);
    expect([repo.run('build', '--check').code, repo.git('status', '--short')]).toEqual([0, 'M CLAUDE.md']);
  });
});
