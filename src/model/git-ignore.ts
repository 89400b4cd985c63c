import ignore from 'ignore';
import { memoize } from '../util/collections.js';
import { stripBom } from '../util/text.js';
import { listAncestorDirectories, joinPath } from './file-tree.js';

/** Returns a test of whether a path is ignored by the `.gitignore` files that `read` returns. */
export function createIgnoreMatcher(read: (path: string) => string | undefined): (path: string) => boolean {
  const getRules = memoize((directory: string) => {
    const rules = read(joinPath(directory, '.gitignore'));
    return rules === undefined ? undefined : ignore({ allowRelativePaths: true }).add(stripBom(rules));
  });
  return (path) =>
    listAncestorDirectories(path).some((directory) =>
      getRules(directory)?.ignores(directory ? path.slice(directory.length + 1) : path),
    );
}
