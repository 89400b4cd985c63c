/** Guesses at a missing name. They appear in messages, and are never applied. */
import { distance } from 'fastest-levenshtein';
import { type FileTree, getBaseName, getExtension, getParentDirectory } from '../../../model/file-tree.js';
import type { PathHistory } from '../../../model/path-history.js';
import { getStem, isAuthoredFile } from '../../../repository/file-kinds.js';
import { getOnlyItem, toWordSet } from '../../../util/sequences.js';

/** Directories that most repositories and packages have. */
export const COMMON_DIRECTORIES =
  toWordSet(`src lib libs app apps packages crates cmd internal pkg modules services components
  backend frontend server client web test tests __tests__ spec e2e docs doc scripts tools examples config migrations infra
  deploy .github .circleci`);

const COMMON_FILE_NAME = /^(index|main|mod|__init__|README)\./;
const MAX_CANDIDATES = 200;

/** Returns the only one of `knownNames` that differs from `name` just in case, punctuation or a typo. */
export function suggestName(name: string, knownNames: readonly string[]): string | undefined {
  if (knownNames.length > MAX_CANDIDATES) return undefined;
  const normalize = (each: string) => each.toLowerCase().replace(/[-_:.]/g, '');
  const findWithin = (maxDistance: number) =>
    getOnlyItem(knownNames.filter((other) => distance(normalize(name), normalize(other)) <= maxDistance));
  return findWithin(0) ?? findWithin(Math.min(2, Math.floor(normalize(name).length / 6)));
}

function listSiblings(tree: FileTree, path: string): readonly string[] {
  const siblings = tree.listChildren(getParentDirectory(path));
  return siblings.length > MAX_CANDIDATES ? [] : siblings;
}

/** Finds `admin.ts` or `admin/` for `admin.js`. */
const findSameStem = (tree: FileTree, path: string): string | undefined =>
  getOnlyItem(
    listSiblings(tree, path).filter((each) => getStem(each) === getStem(path) && !/\..*\./.test(getBaseName(each))),
  );

const findSameEnding = (tree: FileTree, path: string, segmentCount: number): string | undefined =>
  getOnlyItem(tree.findBySuffix(path.split('/').slice(-segmentCount).join('/')));

/** Suggests the intended path for one that never existed. */
export function suggestPath(tree: FileTree, path: string): string | undefined {
  const sameType = listSiblings(tree, path).filter((each) => getExtension(each) === getExtension(path));
  const similarStem = suggestName(getStem(path), sameType.map(getStem));
  return (
    findSameStem(tree, path) ??
    findSameEnding(tree, path, 2) ??
    (getExtension(path) ? findSameEnding(tree, path, 1) : undefined) ??
    sameType.find((each) => getStem(each) === similarStem)
  );
}

/** Suggests what replaced a path for which git shows no rename. */
export function suggestSuccessor(tree: FileTree, { path, replacedBy, directory }: PathHistory): string | undefined {
  // Every package has a `src/index.ts`, and the `server.go` of a deleted package is unrelated to that of another.
  const isCommon = path
    .split('/')
    .slice(-2)
    .some((segment) => COMMON_DIRECTORIES.has(segment));
  const isDistinctive = isAuthoredFile(path) && !directory?.isRemoved && !COMMON_FILE_NAME.test(getBaseName(path));
  return (
    findSameStem(tree, path) ??
    replacedBy ??
    findSameEnding(tree, path, isCommon ? Infinity : 2) ??
    (isDistinctive ? findSameEnding(tree, path, 1) : undefined)
  );
}
