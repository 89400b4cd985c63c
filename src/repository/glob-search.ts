import { type FileTree, getBaseName, getExtension, joinPath } from '../model/file-tree.js';
import { createGlobMatcher, expandBraces, getStaticPrefix } from '../util/globs.js';

// Beyond these limits a glob is not evaluated, because matching could take very long.
const MAX_ALTERNATIVES = 16;
const MAX_CANDIDATES = 2000;

/** Character classes, negation and groups. Such a glob matches only literally, as `[id]/*` may. */
const EXTENDED_SYNTAX = /\[|[!@+*?]\(|^!|\||\.\./;

/** Whether the root-relative `glob` matches a file or directory. Undefined if that cannot be determined cheaply. */
export function hasGlobMatch(tree: FileTree, glob: string): boolean | undefined {
  const results = expandBraces(glob, MAX_ALTERNATIVES)?.map((alternative) => matchAlternative(tree, alternative));
  if (results?.includes(true)) return true;
  return !results || results.includes(undefined) || EXTENDED_SYNTAX.test(glob) ? undefined : false;
}

function matchAlternative(tree: FileTree, glob: string): boolean | undefined {
  const prefix = getStaticPrefix(glob);
  if (prefix === glob) return tree.has(glob);
  if (!tree.isDirectory(prefix)) return false;
  if (glob === joinPath(prefix, '**') || glob === joinPath(prefix, '**/*')) return true;
  const candidates = listCandidates(tree, glob, prefix);
  const literals = glob.split(/\*\*\/|\/\*\*|[*?]/);
  const matchesGlob = createGlobMatcher(glob);
  const isMatch = (path: string) => literals.every((literal) => path.includes(literal)) && matchesGlob(path);
  if (candidates.slice(0, MAX_CANDIDATES).some(isMatch)) return true;
  return candidates.length > MAX_CANDIDATES ? undefined : false;
}

/** Returns the shortest indexed list that contains a match if one exists. */
function listCandidates(tree: FileTree, glob: string, prefix: string): readonly string[] {
  const name = getBaseName(glob.replace(/\/\*\*$/, ''));
  const extension = getExtension(getBaseName(glob));
  const isShallow = glob === joinPath(prefix, name) && name !== '**';
  const lists = [isShallow ? tree.listChildren(prefix) : tree.listFilesBelow(prefix)];
  if (getStaticPrefix(name) === name) lists.push(tree.findBySuffix(name));
  else if (/^\w+$/.test(extension)) lists.push(tree.findByExtension(extension));
  return lists.reduce((shortest, list) => (list.length < shortest.length ? list : shortest));
}
