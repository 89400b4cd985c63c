import { groupBy, memoize, memoizeByIdentity } from '../util/collections.js';
import { zip } from '../util/sequences.js';
import { type CodeQuery, createMatcher } from './code-search.js';
import { isSamplePath, isSourceFile, isTestPath } from './file-kinds.js';
import type { Repository, RepositoryIndex } from './repository-index.js';

/** The old files that are read for one revision, and the characters that are read in all. */
const MAX_FILES = 800;
const MAX_TOTAL_LENGTH = 40_000_000;
/** The limit on characters does not apply to this many of the latest commits, whose differences are small. */
const RECENT_COMMIT_COUNT = 2;

/**
 * Creates a function that searches an earlier revision for `queries` that the current code does not match. Only the
 * files that have changed since can match, so no others are read, and each old blob is searched once.
 */
export function createHistorySearch(repository: Repository, queries: readonly CodeQuery[]) {
  const findMatches = createMatcher(queries);
  const matchesByBlob = new Map<string, Set<CodeQuery>>();
  let totalLength = 0;
  /** Deleted files come first and tests last. Undefined for a file that defines no names. */
  const getRank = memoize((path: string) =>
    !isSamplePath(path) && (isSourceFile(path) || /(^|\/)(package\.json|\.env\.\w+)$/.test(path))
      ? (isTestPath(path) ? 2 : 0) + (repository.tree.isFile(path) ? 1 : 0)
      : undefined,
  );

  return memoizeByIdentity(({ differences, commit }: RepositoryIndex) => {
    const files = [...differences]
      .flatMap(([path, blob]) => (blob && getRank(path) !== undefined ? { path, blob } : []))
      .sort((a, b) => (getRank(a.path) ?? 0) - (getRank(b.path) ?? 0));
    const isAffordable = totalLength < MAX_TOTAL_LENGTH || (commit?.age ?? 0) < RECENT_COMMIT_COUNT;
    const unread = isAffordable ? files.filter(({ blob }) => !matchesByBlob.has(blob)).slice(0, MAX_FILES) : [];
    for (const [{ path, blob }, text = ''] of zip(
      unread,
      repository.history.readBlobs(unread.map((file) => file.blob)),
    )) {
      totalLength += text.length;
      matchesByBlob.set(blob, new Set(findMatches(text, path).map(([query]) => query)));
    }
    const matches = files.flatMap(({ path, blob }) =>
      Array.from(matchesByBlob.get(blob) ?? [], (query) => ({ query, path })),
    );
    return {
      matchesByQuery: groupBy(matches, ({ query }) => query),
      deletedPaths: files.map(({ path }) => path).filter((path) => !repository.tree.isFile(path)),
    };
  });
}
