// Replays a repository's last commits as pull requests against the loopback GitHub, and prints each comment.
// Usage: node bench/replay.js GIT_DIRECTORY [COMMIT_COUNT] [DIST_DIRECTORY]
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GitHub } from '../__tests__/support/github.js';
import { Runner } from '../__tests__/support/runner.js';

const [source, commitCount = '100', dist = 'dist'] = process.argv.slice(2);
const readSource = (...args) => execFileSync('git', ['-C', source, ...args], { encoding: 'utf8' }).trim();

const scratch = fs.mkdtempSync(join(tmpdir(), 'memprune-replay-'));
const github = await GitHub.start(fs.mkdtempSync(join(scratch, 'remote-')));
const runner = new Runner({ github, scratch, bundle: resolve(dist, 'action/index.js') });
fs.writeFileSync(
  join(github.dir, 'objects/info/alternates'),
  readSource('rev-parse', '--path-format=absolute', '--git-path', 'objects'),
);

// One worktree serves every run, since a fresh clone of a large repository takes longer than the review.
const worktree = join(scratch, 'worktree');
github.git(['worktree', 'add', '--quiet', '--detach', worktree, readSource('rev-parse', `HEAD~${commitCount}`)]);
runner.checkOut = (_workspace, sha) => {
  github.git(['checkout', '--quiet', '--force', sha], { cwd: worktree });
  return worktree;
};

const WORKFLOW_PATH = '.github/workflows/memprune.yml';
const workflow = { [WORKFLOW_PATH]: fs.readFileSync(new URL(`../${WORKFLOW_PATH}`, import.meta.url), 'utf8') };
const env = { GITHUB_WORKFLOW_REF: `${github.fullName}/${WORKFLOW_PATH}@refs/heads/main` };
const commitWithWorkflow = (commit, parent) =>
  github.writeCommit(github.writeTree(github.treeOf(commit), workflow), [parent], 'Replay');

const counts = { commits: 0, memoryEdits: 0, comments: 0, failedRuns: 0 };
for (const row of readSource('log', '--first-parent', `-${commitCount}`, '--format=%H %cs %s').split('\n').reverse()) {
  const [commit, day] = row.split(' ');
  github.today = day;
  const base = github.setTip('main', commitWithWorkflow(`${commit}^`, `${commit}^`));
  github.setTip('feature', commitWithWorkflow(commit, base));
  const pull = github.openPull('feature');
  const { code, report, log } = await runner.pullRequest(pull, { action: 'opened', env });
  github.close(pull);
  counts.commits++;
  if (report?.plainChanges.length > 0) counts.memoryEdits++;
  if (code !== 0) counts.failedRuns++;
  counts.comments += pull.comments.length;
  if (code !== 0 || pull.comments.length > 0) console.log(`\n## ${row}\n\n${pull.comments[0]?.body ?? log}`);
}
console.log(counts);
github.stop();
fs.rmSync(scratch, { recursive: true });
