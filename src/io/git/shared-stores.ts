import { resolve } from 'node:path';
import { parseSharedSource } from '../../model/shared-source.js';
import { assertValidSource, type SharedStore } from '../../org/vendor.js';
import { loadStore } from '../../store/load/store.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { BlobCache, createCommitSnapshot } from './commit-snapshot.js';
import { readTemporaryClone } from './temporary-clone.js';

interface FetchOptions {
  /** The GitHub host of `owner/repo` sources. */
  serverUrl: string;
  /** The directory that a relative path starts from. */
  root: string;
  /** Appended to the error of a failed fetch. */
  accessHint: string;
  now: number;
}

/** Fetches and validates the store of each item of `sources`. Throws if any is unreachable or invalid. */
export async function fetchSharedStores(sources: readonly string[], options: FetchOptions): Promise<SharedStore[]> {
  const sharedStores: SharedStore[] = [];
  for (const source of sources) {
    const { repository, isOnGitHub, ref } = parseSharedSource(source);
    const path = repository.startsWith('.') ? resolve(options.root, repository) : repository;
    const url = isOnGitHub ? `${options.serverUrl}/${repository}` : path;
    let isFetched = false as boolean;
    const shared = await readTemporaryClone(
      { url, ref, hasHistory: false, serverUrl: options.serverUrl },
      async (git, commit) => {
        isFetched = true;
        const committedAt = git.readText(['log', '-1', '--no-show-signature', '--format=%cI', commit, '--']);
        const store = loadStore(createCommitSnapshot(new BlobCache(git), commit, commit));
        const fetched = { source, commit, committedAt, store };
        await assertValidSource(fetched, options.now);
        return fetched;
      },
    ).catch((error: unknown) => {
      const message = getErrorMessage(error);
      const reason = isFetched ? message : `Could not fetch ${source}: ${message} ${options.accessHint}`;
      throw error instanceof UserError ? new UserError(`${reason} Nothing was changed.`) : error;
    });
    sharedStores.push(shared);
  }
  return sharedStores;
}
