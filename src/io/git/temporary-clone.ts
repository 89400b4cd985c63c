import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../../util/errors.js';
import { Git } from './git.js';
import { QUIET_FETCH } from './partial-clone.js';

export interface CloneOptions {
  url: string;
  ref: string;
  hasHistory: boolean;
  /** The host that git has a token for. */
  serverUrl: string;
}

export class MissingRefError extends UserError {}

const FETCH_TIMEOUT_SECONDS = 900;

/**
 * Fetches `ref` without blobs into a temporary repository, calls `read`, and deletes the repository. The fetch is
 * asynchronous, so several can run at once.
 */
export async function readTemporaryClone<T>(
  { url, ref, hasHistory, serverUrl }: CloneOptions,
  read: (git: Git, commit: string) => T | Promise<T>,
): Promise<T> {
  // A git hook sets these, which would direct every command below at the user's repository.
  delete process.env.GIT_DIR;
  delete process.env.GIT_WORK_TREE;
  const git = new Git(mkdtempSync(join(tmpdir(), 'memprune-clone-')));
  const removeClone = () => rmSync(git.cwd, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', removeClone);
  try {
    git.readBytes(['init', '--quiet', '--template=']);
    git.readBytes(['remote', 'add', '--', 'origin', url]);
    // After a redirect, git would send the token's header to the new host.
    git.readBytes(['config', `http.${serverUrl}/.followRedirects`, 'false']);
    await fetchRef(git, [
      ...(hasHistory ? [] : ['--depth=1']),
      '--filter=blob:none',
      '--end-of-options',
      'origin',
      ref,
    ]);
    const commit = git.resolveCommit('FETCH_HEAD');
    if (!commit) throw new MissingRefError(`The ref ${ref} is not a commit.`);
    return await read(git, commit);
  } finally {
    process.off('exit', removeClone);
    removeClone();
  }
}

async function fetchRef({ cwd }: Git, args: readonly string[]): Promise<void> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  try {
    await promisify(execFile)('git', [...QUIET_FETCH, ...args], { cwd, env, timeout: FETCH_TIMEOUT_SECONDS * 1000 });
  } catch (error) {
    const { stderr = '', killed } = error as { stderr?: string; killed?: boolean };
    if (killed) throw new UserError(`git fetch timed out after ${FETCH_TIMEOUT_SECONDS} s.`);
    const message = `git fetch failed: ${(/^fatal: (.*)/m.exec(stderr)?.[1] ?? stderr).trim().replace(/\.$/, '')}.`;
    throw stderr.includes("couldn't find remote ref") ? new MissingRefError(message) : new UserError(message);
  }
}
