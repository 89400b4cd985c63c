import { FileTree } from '../model/file-tree.js';
import { listTaskTypes, selectRoutedEntries } from '../model/route.js';
import { containsScope, createScopeMatcher, toFileGlobs } from '../model/scope.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter, memoize, memoizeByIdentity } from '../util/collections.js';
import type { SearchDocument } from './documents.js';

/** A rule that was written for the path outranks a global rule that matches the query equally well. */
const SCOPED_WEIGHT = 1.5;

const getFileTree = memoizeByIdentity((store: Store) => createLazyGetter(() => new FileTree(store.snapshot.paths())));

/**
 * Returns the search weight of a document for work on `path` and a task of type `task`. It is 0 for a rule that does
 * not apply: one for another path or task type, a canary, or an expired or superseded entry.
 */
export function createDocumentWeigher(
  store: Store,
  { path, task }: { path?: string; task?: string },
  now: number,
): (document: SearchDocument) => number {
  const tasks = task ? [task] : listTaskTypes(store);
  const routed = new Set(tasks.flatMap((each) => selectRoutedEntries(store, { task: each }, now)));
  const weighScope = memoize((joinedScope: string) => {
    const scope = joinedScope.split('\n');
    if (!path || joinedScope === '') return 1;
    if (createScopeMatcher(scope)(path)) return SCOPED_WEIGHT;
    // A label such as `billing` names no files, and a directory may contain files that are in scope.
    const isLabel = toFileGlobs(scope, getFileTree(store)) === undefined;
    return isLabel || mayContainScope(path, scope, getFileTree(store)()) ? 1 : 0;
  });
  return ({ entry, scope }) => (entry && !routed.has(entry) ? 0 : weighScope(scope.join('\n')));
}

const mayContainScope = (path: string, scope: readonly string[], tree: FileTree): boolean =>
  scope.some((each) => containsScope(path, each)) || tree.listFilesBelow(path).some(createScopeMatcher(scope));
