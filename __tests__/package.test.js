import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CLEAN_ENV, toEntryFiles, createRepo, ROOT, createTempDirectory } from './support/repo.js';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--offline', '--no-audit', '--no-update-notifier'], {
    cwd,
    env: CLEAN_ENV,
    encoding: 'utf8',
    stdio: 'pipe',
  });

function packageRepo() {
  const repo = createRepo();
  for (const name of ['package.json', ...manifest.files])
    cpSync(join(ROOT, name), join(repo.dir, name), { recursive: true });
  repo.commit();
  return repo;
}

test.each([
  ['npm pack', ({ dir }) => join(dir, npm(dir, 'pack').trim())],
  ['a git URL', ({ dir }) => `git+file://${dir}`],
])('installed from %s, the CLI builds, checks and compares', (_, sourceOf) => {
  const prefix = createTempDirectory();
  npm(prefix, 'install', '--global', '--prefix', prefix, sourceOf(packageRepo()));
  const { dir } = createRepo().write(toEntryFiles({ a: 'One.' }));
  const memprune = (...args) =>
    execFileSync(join(prefix, 'bin/memprune'), args, { cwd: dir, env: CLEAN_ENV, encoding: 'utf8' });
  expect([memprune('--version'), memprune('build'), memprune('check')]).toEqual([
    `${manifest.version}\n`,
    'Wrote CLAUDE.md.\n',
    'No problems found.\n',
  ]);
  expect(memprune('diff', 'HEAD')).toMatch(/^Memory: 1 added/);
  expect(readdirSync(join(prefix, 'lib/node_modules/memprune/schemas'))).toContain('entry.schema.json');
});
