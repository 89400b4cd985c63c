import { deduplicate } from '../util/collections.js';
import { expandBraces, createGlobMatcher, isGlob } from '../util/globs.js';
import type { FileTree } from './file-tree.js';

// Scope syntax. All code that matches, compares or renders a scope uses this module.
//   `src/api`, `api/`   that file or directory, from the project's root
//   `*.py`              a glob without a directory holds at any depth
//   `!src/gen`          takes files out of the other scopes
//   `billing`           a bare word that names no file or directory is a label, and matches nothing

export const isNegation = (scope: string): boolean => scope.startsWith('!');

/** Brackets around a whole name are literal (`app/[id]`, `[slug].tsx`). Others are a character class (`*.[jt]s`). */
const BRACKETS = /(?<=^|\/)\[{1,2}[^\]/]+\]{1,2}(?=$|[/.])|\[([^\]/]+)\]/g;

const convertBracketExpression = (whole: string, choice?: string): string =>
  choice === undefined ? whole : /^\w{2,8}$/.test(choice) ? `{${choice.replace(/\B/g, ',')}}` : '?';

/** Returns `scope` as a root-relative glob without its `!`. Only `*`, `?` and braces are special in the result. */
export function toScopeGlob(scope: string): string {
  const relativeScope = scope.replace(/^!?(\.\/)?/, '');
  const glob = relativeScope
    .replace(/\\(?=[[\]()])/g, '')
    .replace(BRACKETS, convertBracketExpression)
    .replace(/^\/|\/$/g, '');
  return isGlob(glob) && !relativeScope.includes('/') && glob !== '**' ? `**/${glob}` : glob;
}

/** Returns the path segments of `scope` before its first wildcard. */
export function getScopeDirectory(scope: string): string {
  const segments = toScopeGlob(scope).split('/');
  const end = segments.findIndex((segment) => /[*?{]/.test(segment));
  return segments.slice(0, end < 0 ? undefined : end).join('/');
}

/** Returns a predicate for the paths in `scope`. A match of a directory includes everything below it. */
export function createScopeMatcher(scope: string | readonly string[]): (path: string) => boolean {
  const createMatchers = (isNegated: boolean) =>
    [scope]
      .flat()
      .filter((each) => isNegation(each) === isNegated)
      .flatMap((each) => expandBraces(toScopeGlob(each)) ?? [])
      .map(createGlobMatcher);
  const [included, excluded] = [createMatchers(false), createMatchers(true)];
  return (path) =>
    (included.length === 0 || included.some((matches) => matches(path))) && !excluded.some((matches) => matches(path));
}

/** Splits `scope` into its literal directory, with a trailing slash, and the remaining glob. */
function splitScope(scope: string): { directory: string; glob: string } {
  const directory = getScopeDirectory(scope);
  const rest = toScopeGlob(scope).slice(directory.length);
  return { directory: directory && `${directory}/`, glob: rest.replace(/^\//, '').replace(/^\*\*(\/\*)?$/, '') };
}

/** Tests whether `wide` contains `narrow`, as `src` contains `src/api/*.ts`. A glob contains only itself. */
export function containsScope(wide: string, narrow: string): boolean {
  const [outer, inner] = [splitScope(wide), splitScope(narrow)];
  if (outer.glob === '') return inner.directory.startsWith(outer.directory);
  return outer.directory === inner.directory && outer.glob === inner.glob;
}

/** Tests whether the directories are nested and the suffixes agree: `src` overlaps `*.ts`, but `*.py` does not. */
export function overlapsScope(a: string, b: string): boolean {
  const [one, other] = [splitScope(a), splitScope(b)];
  if (!one.directory.startsWith(other.directory) && !other.directory.startsWith(one.directory)) return false;
  const getSuffix = (glob: string) => glob.slice(glob.lastIndexOf('*') + 1);
  return getSuffix(one.glob).endsWith(getSuffix(other.glob)) || getSuffix(other.glob).endsWith(getSuffix(one.glob));
}

/**
 * Converts `scopes` to sorted file globs without braces, negations last, for agents that load rules by path. Returns
 * undefined if a scope is a label, which no glob can express.
 */
export function toFileGlobs(scopes: readonly string[], tree: () => FileTree): string[] | undefined {
  const globs: string[] = [];
  for (const scope of scopes) {
    const glob = toScopeGlob(scope);
    const isFile = /[*?{]/.test(glob) ? !scope.endsWith('/') : tree().isFile(glob);
    if (!isFile && !scope.includes('/') && !tree().isDirectory(glob)) return undefined;
    const sign = isNegation(scope) ? '!' : '';
    globs.push(...(expandBraces(isFile ? glob : `${glob}/**`) ?? []).map((each) => sign + each));
  }
  const included = globs.filter((glob) => !isNegation(glob));
  return included.length > 0 ? deduplicate([...included.sort(), ...globs.filter(isNegation).sort()]) : undefined;
}
