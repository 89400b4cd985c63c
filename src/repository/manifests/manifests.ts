import { memoize, memoizeByIdentity } from '../../util/collections.js';
import { isSamplePath, isTestPath } from '../file-kinds.js';
import type { Repository, RepositoryIndex } from '../repository-index.js';
import type { Declaration } from './declaration.js';
import { findManifestParser } from './formats.js';
import { toProductKey } from './products.js';

export interface ManifestDeclaration extends Declaration {
  path: string;
  /** The result of `toProductKey` for `name`. */
  key: string;
}

const MAX_MANIFESTS = 200;

/** Returns the project's own manifests among `paths`: at most `maxCount`, those nearest to the root first. */
export const selectManifests = (paths: readonly string[], maxCount = MAX_MANIFESTS): string[] =>
  paths
    .filter((path) => findManifestParser(path) && !isSamplePath(path) && !isTestPath(path))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, maxCount);

/** Returns no declarations if `text` is malformed. */
export function parseManifest(path: string, text: string): ManifestDeclaration[] {
  try {
    const declarations = findManifestParser(path)?.(text.replaceAll('\r', '')) ?? [];
    return declarations.map((declaration) => ({ ...declaration, path, key: toProductKey(declaration.name) }));
  } catch {
    return [];
  }
}

const getManifestCache = memoizeByIdentity<RepositoryIndex, (path: string) => ManifestDeclaration[]>((index) =>
  memoize((path: string) => parseManifest(path, index.readAll([path])[0] ?? '')),
);

export function readDeclarations(index: RepositoryIndex, paths: readonly string[]): ManifestDeclaration[] {
  index.readAll(paths);
  return paths.flatMap(getManifestCache(index));
}

export const listManifests = memoizeByIdentity((repository: Repository) =>
  selectManifests(repository.snapshot.paths()),
);
