import ignore from 'ignore';
import { createLazyGetter } from '../util/collections.js';
import { splitLines, stripBom } from '../util/text.js';
import { getParentDirectory } from './file-tree.js';

/** Returns the owners of a path, or an empty list. */
export type OwnerLookup = (path: string) => readonly string[];

/** GitHub uses the first of these files that exists. */
export const CODE_OWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

const OWNER = /^(@[\w.-]+(\/[\w.-]+)?|[^@\s]+@[^@\s]+)$/;

/** Parses a CODEOWNERS file as GitHub does: it skips invalid lines, and the last matching line wins. */
export function parseCodeOwners(text: string): OwnerLookup {
  const rules = splitLines(stripBom(text)).flatMap((line) => {
    const [pattern, ...owners] = line.replace(/(^|\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? [];
    if (pattern === undefined || pattern.startsWith('!') || !owners.every((owner) => OWNER.test(owner))) return [];
    return { matches: createPatternMatcher(pattern), owners };
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}

/** The syntax is gitignore's, except that brackets are literal and `docs/*` matches no file in a subdirectory. */
function createPatternMatcher(pattern: string): (path: string) => boolean {
  const getMatcher = createLazyGetter(() =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern.replace(/(?<!\\)[[\]]/g, '\\$&')),
  );
  const isShallow = /(?<!\*\*)\/\*$/.test(pattern);
  return (path) => {
    const parent = getParentDirectory(path);
    return getMatcher().ignores(path) && !(isShallow && parent !== '' && getMatcher().ignores(parent));
  };
}
