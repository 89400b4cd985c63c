import { posix } from 'node:path';
import { type FileTree, getBaseName, getExtension, joinPath } from '../model/file-tree.js';
import { hasKnownExtension, SOURCE_EXTENSIONS } from './file-kinds.js';
import { isOutsideRoot } from '../model/snapshot.js';

const NEEDS_NORMALIZATION = /^[./]|\/[./]|\/$|:/;
const OMITTED_EXTENSIONS = [...SOURCE_EXTENSIONS, 'md'];

/** An import names a TypeScript file by the JavaScript file that it compiles to. */
const COMPILED_FROM: Record<string, string[] | undefined> = {
  js: ['ts', 'tsx'],
  jsx: ['tsx'],
  mjs: ['mts'],
  cjs: ['cts'],
};

/** Returns the root-relative form of `path`, which starts at `directory`. Undefined if it is outside the repository. */
export function resolvePath(directory: string, path: string): string | undefined {
  const joined = joinPath(directory, path);
  if (!NEEDS_NORMALIZATION.test(joined)) return joined;
  const normalized = posix.join(joined, '.').replace(/\/$/, '');
  if (isOutsideRoot(normalized)) return undefined;
  return normalized === '.' ? '' : normalized;
}

/** Lists `path` and the files that it denotes in source code: `a/b` and `a/b.js` both denote `a/b.ts`. */
export function listPathVariants(path: string): string[] {
  const extension = getExtension(path);
  const stem = extension ? path.slice(0, -extension.length - 1) : path;
  if (hasKnownExtension(path)) return [path, ...(COMPILED_FROM[extension] ?? []).map((each) => `${stem}.${each}`)];
  // `pkg/store.Open` is a symbol in `pkg/store`.
  const modules = extension && path.includes('/') ? [path, stem] : [path];
  return modules.flatMap((module) => [module, ...OMITTED_EXTENSIONS.map((each) => `${module}.${each}`)]);
}

/** Returns the first existing path that `path` leads to from one of `directories`. */
export function findPath(tree: FileTree, path: string, directories: readonly string[]): string | undefined {
  return directories
    .map((directory) => resolvePath(directory, path))
    .find((each) => each !== undefined && tree.has(each));
}

/** Like `findPath`, but `path` may be written as source code writes it. */
export function findPathVariant(tree: FileTree, path: string, directories: readonly string[]): string | undefined {
  const exact = findPath(tree, path, directories);
  if (exact !== undefined) return exact;
  const variants = listPathVariants(path).filter(
    (variant) => variant !== path && tree.findBySuffix(getBaseName(variant)).length > 0,
  );
  return variants.map((variant) => findPath(tree, variant, directories)).find((each) => each !== undefined);
}

/** Lists the paths that the shortened `path` may denote. */
export function listCompletions(tree: FileTree, path: string): readonly string[] {
  for (const variant of listPathVariants(path)) {
    const completions = tree.findBySuffix(variant);
    if (completions.length > 0) return completions;
  }
  return [];
}
