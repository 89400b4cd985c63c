import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { CLEAN_ENV, CLI, Repo, createRepo } from '../support/repo.js';

/** Runs `audit` with its first git command held until the status line is out, or is overdue. */
function slowAudit(isTerminal) {
  const repo = createRepo({ 'CLAUDE.md': 'Read `src/app.js`.\n', 'src/app.js': '' });
  const { dir } = new Repo().write({
    'hold.cjs': `
      const [fs, children] = [require('node:fs'), require('node:child_process')];
      const { spawnSync } = children;
      if (require('node:worker_threads').isMainThread) process.stderr.isTTY = ${isTerminal};
      children.spawnSync = (...args) => {
        children.spawnSync = spawnSync;
        const end = Date.now() + ${isTerminal ? 20_000 : 1500};
        while (Date.now() < end && fs.fstatSync(2).size === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
        return spawnSync(...args);
      };`,
  });
  const script = '"$0" --require "$1/hold.cjs" "$2" audit > "$1/out" 2>&1';
  spawnSync('sh', ['-c', script, process.execPath, dir, CLI], { cwd: repo.dir, env: CLEAN_ENV });
  return new Repo(dir).read('out').replaceAll('\r\u001B[K', '<erase>');
}

test('long work shows one status line on a terminal, and erases it before the output', () => {
  expect(slowAudit(true)).toMatch(/^(<erase>Checking the memory… \d+ s)+<erase>CLAUDE\.md: [^<]*$/);
});

test('a log gets no status line', () => {
  expect(slowAudit(false)).toMatch(/^CLAUDE\.md: [^<]*$/);
});
