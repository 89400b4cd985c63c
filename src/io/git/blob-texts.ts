import { UserError } from '../../util/errors.js';
import { stripBom } from '../../util/text.js';
import type { Git } from './git.js';
import { fetchBlobs } from './partial-clone.js';

/** Small enough to limit memory use, and large enough that starting git costs little. */
const BATCH_SIZE = 1000;

/** Yields the text of each blob in `ids`, or undefined if git cannot get it. An undefined id yields an empty text. */
export function* readBlobTexts(git: Git, ids: readonly (string | undefined)[]): Generator<string | undefined> {
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    const batch = ids.slice(start, start + BATCH_SIZE);
    const blobs = tryReadBlobs(
      git,
      batch.filter((id) => id !== undefined),
    );
    for (const id of batch) {
      const text = id === undefined ? '' : blobs.get(id)?.toString();
      yield text && stripBom(text);
    }
  }
}

/** A partial clone that cannot reach its remote gives less evidence, as a shallow clone does. */
function tryReadBlobs(git: Git, ids: readonly string[]): Map<string, Buffer> {
  try {
    fetchBlobs(git, ids);
    return git.readBlobs(ids);
  } catch (error) {
    if (error instanceof UserError) return new Map();
    throw error;
  }
}
