import { deduplicate } from '../../util/collections.js';
import type { Git } from './git.js';

/** A fetch of objects by id, which changes no branch, tag or submodule. */
export const QUIET_FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-maintenance'];

/** Returns the `ids` of commits or blobs that are not on disk. `cat-file` would make a partial clone fetch each one. */
export function findMissingObjects(git: Git, ids: readonly string[]): string[] {
  const list = ['rev-list', '--objects', '--no-walk', '--filter=tree:0', '--missing=allow-any', '--ignore-missing'];
  const present = new Set(git.readText([...list, '--stdin'], { input: `${ids.join('\n')}\n` }).split(/\s+/));
  return deduplicate(ids).filter((id) => !present.has(id));
}

const promisors = new WeakMap<Git, string | undefined>();

/** Returns the remote that supplies the objects that a partial clone omitted. Undefined for any other clone. */
function getPromisorRemote(git: Git): string | undefined {
  if (!promisors.has(git)) {
    const settings = git.tryRead(['config', '--get-regexp', '^remote\\..*\\.promisor$']) ?? '';
    promisors.set(git, /^remote\.(.+)\.promisor true$/m.exec(settings)?.[1]);
  }
  return promisors.get(git);
}

/** Fetches all commits and trees behind these commits, which turns a shallow clone into a partial one. */
export function unshallowWithoutBlobs(git: Git, remote: string, commits: readonly string[]): void {
  promisors.delete(git);
  git.readBytes([...QUIET_FETCH, '--unshallow', '--filter=blob:none', remote, ...commits]);
}

/**
 * Call this before reading many blobs. In a partial clone it gets the missing ones in one request, where git alone
 * would make a request for each. Returns the number fetched.
 */
export function fetchBlobs(git: Git, ids: readonly string[]): number {
  const remote = ids.length > 0 ? getPromisorRemote(git) : undefined;
  if (remote === undefined) return 0;
  const missing = findMissingObjects(git, ids);
  if (missing.length > 0)
    git.readBytes(
      [...QUIET_FETCH, '--no-write-fetch-head', '--filter=blob:none', '--stdin', '--end-of-options', remote],
      {
        input: `${missing.join('\n')}\n`,
        // With negotiation, the server would assume that we have the blobs of the commits that we have.
        env: buildGitConfigEnv([['fetch.negotiationAlgorithm', 'noop']]),
      },
    );
  return missing.length;
}

/** Returns the environment variables that add `settings` to the git settings already in the environment. */
export function buildGitConfigEnv(
  settings: readonly (readonly [key: string, value: string])[],
): Record<string, string> {
  const start = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables = settings.flatMap(([key, value], index): [string, string][] => [
    [`GIT_CONFIG_KEY_${start + index}`, key],
    [`GIT_CONFIG_VALUE_${start + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(start + settings.length) };
}
