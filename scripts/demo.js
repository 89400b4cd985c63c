// Makes a small repository, changes its code, and prints what the bot would post. Needs only Node and git.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CODE, MEMORY } from './demo-project.js';

const cli = fileURLToPath(new URL(`../${process.argv[2] ?? 'dist'}/cli/index.js`, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'memprune-demo-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));

// A fixed day, so that the demo reads the same whenever it runs.
const DAY = '2027-01-04T09:00:00Z';
const env = { ...process.env, MEMPRUNE_NOW: DAY, GIT_AUTHOR_DATE: DAY, GIT_COMMITTER_DATE: DAY };
const run = (command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8' });
const memprune = (...args) => run(process.execPath, cli, ...args);
const git = (...args) =>
  run('git', '-c', 'user.name=Demo', '-c', 'user.email=demo@example.invalid', '-c', 'commit.gpgsign=false', ...args);

function commit(message, files = {}) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  git('add', '--all');
  git('commit', '--quiet', '--no-verify', '--message', message);
}

const show = (title, ...args) => console.log(`===== ${title} =====\n\n${memprune(...args, '--format', 'markdown')}`);

git('init', '--quiet');
commit('Start', { ...CODE, 'CLAUDE.md': MEMORY });
git('mv', 'src/db', 'src/storage');
git('rm', '--quiet', 'src/fax/export.ts');
commit('Move the pool, and drop faxes');
show('The comment on a pull request that makes two lines untrue', 'diff', 'HEAD~1', 'HEAD');

memprune('init');
commit('Adopt memprune, with a budget of 60 lines', { '.memprune.yaml': 'max_lines: 60\n' });
show('The first weekly pull request, which shortens the hand-written file', 'prune');
commit('Prune the memory');
console.log(`===== CLAUDE.md after that pull request =====\n\n${readFileSync(join(cwd, 'CLAUDE.md'), 'utf8')}`);

// Rules that need metadata become entries. The hand-written text stays as it is.
memprune('add', '--key', 'freeze', '--active-until', '2027-01-31', '--content', 'Hold schema changes in January.');
memprune('add', '--key', 'card-numbers', '--never-prune', '--content', 'Never log card numbers.');
commit('Add two entries');
const entryPath = git('ls-files', '*card-numbers.yaml').trim();
writeFileSync(join(cwd, entryPath), readFileSync(join(cwd, entryPath), 'utf8').replace('Never log', 'Avoid logging'));
memprune('build');
commit('Soften a rule');
show('The comment on a pull request that weakens a protected entry', 'diff', 'HEAD~1', 'HEAD');
