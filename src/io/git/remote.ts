import { UserError } from '../../util/errors.js';
import { formatNumber, formatCount } from '../../util/text.js';
import type { Git } from './git.js';
import { findMissingObjects, QUIET_FETCH, unshallowWithoutBlobs, buildGitConfigEnv } from './partial-clone.js';

/**
 * Gives the token to every git command that this process starts, since in a partial clone almost any of them may fetch.
 * It goes through the environment, so that it is in no command line and no file.
 */
export function authorizeGit(serverUrl: string, token: string): void {
  const key = `http.${serverUrl}/.extraheader`;
  const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  // The empty value drops a header that the checkout step left.
  Object.assign(process.env, buildGitConfigEnv(['', header].map((value) => [key, value])));
}

/** In a `container:` job git runs as another user than the checkout's owner, and refuses a repository not listed here. */
export function trustDirectories(directories: readonly string[]): void {
  Object.assign(process.env, buildGitConfigEnv(directories.map((directory) => ['safe.directory', directory])));
}

/** The checkout's remote, from which the Action fetches what a one-commit checkout lacks. */
export class Remote {
  private readonly git: Git;
  private readonly log: (line: string) => void;

  constructor(git: Git, log: (line: string) => void) {
    this.git = git;
    this.log = log;
  }

  /** Fetches the missing `commits`. A shallow clone gets no history, and a full clone stays full. */
  fetch(...commits: string[]): void {
    const invalidId = commits.find((commit) => !/^[0-9a-f]{40,64}$/.test(commit));
    if (invalidId !== undefined) throw new UserError(`The event names "${invalidId}", which is no commit id.`);
    const missing = findMissingObjects(this.git, commits);
    if (missing.length > 0)
      this.git.readBytes([...QUIET_FETCH, ...(this.git.isShallow() ? ['--depth=1'] : []), 'origin', ...missing]);
  }

  getParents(commit: string): string[] {
    this.fetch(commit);
    return this.git.readCommit(commit)?.parents ?? [];
  }

  /**
   * Fetches all commits and trees behind these commits. The checkout becomes a partial clone, so file contents come
   * only when they are read: see `fetchBlobs`. A server that cannot leave them out sends them too.
   */
  fetchHistory(...commits: string[]): void {
    this.fetch(...commits);
    if (!this.git.isShallow()) return;
    const before = this.measureStoredKiB();
    unshallowWithoutBlobs(this.git, 'origin', commits);
    const count = Number(this.git.readText(['rev-list', '--count', ...commits, '--']));
    this.log(
      `Fetched the history: ${formatCount(count, 'commit')}, ${formatNumber(this.measureStoredKiB() - before)} KiB.`,
    );
  }

  private measureStoredKiB(): number {
    const sizes = this.git.readText(['count-objects', '-v']).matchAll(/^size(?:-pack)?: (\d+)$/gm);
    return [...sizes].reduce((sum, [, size]) => sum + Number(size), 0);
  }
}
