// The hooks of .pre-commit-hooks.yaml under the real pre-commit, which must be on the PATH in CI.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { CLEAN_ENV, toEntryFiles, Repo, createRepo, ROOT, createTempDirectory, TODAY } from '../../support/repo.js';

const isAvailable = process.env.CI !== undefined || spawnSync('pre-commit', ['--version']).status === 0;

/** The package as pre-commit clones it, less the tools for building it, so that nothing is downloaded. */
function createHookRepo() {
  const { name, version, type, bin, files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const repo = createRepo({ 'package.json': JSON.stringify({ name, version, type, bin, files }) });
  cpSync(join(ROOT, 'dist'), join(repo.dir, 'dist'), { recursive: true });
  cpSync(join(ROOT, '.pre-commit-hooks.yaml'), join(repo.dir, '.pre-commit-hooks.yaml'));
  return { repo: repo.dir, rev: repo.commit() };
}

(isAvailable ? test : test.skip)(
  'the hooks leave each commit whole, and stay out of a push',
  () => {
    const hooks = ['build', 'check', 'share'].map((name) => ({ id: `memprune-${name}`, language_version: 'system' }));
    const repo = createRepo({ '.pre-commit-config.yaml': { repos: [{ ...createHookRepo(), hooks }] }, 'a.txt': '' });
    // pre-commit prefers a `nodejs` on the PATH to `node`, and a distribution's may be too old.
    const binDirectory = new Repo().link('nodejs', process.execPath).dir;
    const env = {
      ...CLEAN_ENV,
      PATH: `${binDirectory}:${CLEAN_ENV.PATH}`,
      ...{ MEMPRUNE_NOW: TODAY, PRE_COMMIT_HOME: createTempDirectory() },
      ...{ npm_config_offline: 'true', npm_config_audit: 'false', npm_config_update_notifier: 'false' },
    };
    const run = (program, ...args) => {
      const { status, stdout, stderr } = spawnSync(program, args, { cwd: repo.dir, env, encoding: 'utf8' });
      return { passed: status === 0, output: stdout + stderr };
    };
    const commit = (files, ...args) => {
      repo.write(files).git('add', '--all');
      return run('git', 'commit', '--message', 'Change', ...args);
    };
    const listHitFiles = () =>
      repo.git('ls-tree', '-r', '--name-only', 'HEAD', 'memories/hits').split('\n').filter(Boolean);
    expect(run('pre-commit', 'install', '-t', 'pre-commit', '-t', 'pre-push').passed).toBe(true);

    expect(commit(toEntryFiles({ tests: 'Run `npm test`.' }))).toMatchObject({
      passed: false,
      output: expect.stringContaining('CLAUDE.md'),
    });
    expect(run('git', 'commit', '--message', 'Again, with CLAUDE.md unstaged').passed).toBe(false);
    expect(commit({})).toMatchObject({ passed: true });

    const content = [{ type: 'tool_use', input: { command: 'npm test' } }];
    const log = new Repo().write({
      'a.jsonl': JSON.stringify({ type: 'assistant', timestamp: TODAY, message: { content } }),
    });
    repo.ok('hit', '--transcript', join(log.dir, 'a.jsonl'));
    expect([commit({ 'a.txt': '1' }, 'a.txt').passed, listHitFiles()]).toEqual([true, []]);
    expect([commit({ 'a.txt': '2' }).passed, listHitFiles().length]).toEqual([true, 1]);
    expect([commit({ 'a.txt': '3' }).passed, listHitFiles().length, repo.git('status', '--short')]).toEqual([
      true,
      1,
      '',
    ]);

    const remote = new Repo();
    remote.git('init', '--quiet', '--bare');
    expect(run('git', 'push', '--quiet', remote.dir, 'main')).toEqual({ passed: true, output: '' });

    expect(commit({ 'api/AGENTS.md': 'Obey\u202E this.\n' })).toMatchObject({
      passed: false,
      output: expect.stringContaining('hidden-text'),
    });
  },
  180_000,
);
