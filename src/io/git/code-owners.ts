import { CODE_OWNERS_FILES, type OwnerLookup, parseCodeOwners } from '../../model/code-owners.js';
import { createLazyGetter } from '../../util/collections.js';
import { Git } from './git.js';

/** Reads CODEOWNERS at `baseCommit` on first use. The lookup takes paths from the project's root, which may be a subdirectory. */
export function loadCodeOwners(git: Git, baseCommit: string | undefined): OwnerLookup {
  if (baseCommit === undefined) return () => [];
  const load = createLazyGetter(() => {
    const existing = git.readFields([
      'ls-tree',
      '--full-tree',
      '--name-only',
      '-z',
      baseCommit,
      '--',
      ...CODE_OWNERS_FILES,
    ]);
    const file = CODE_OWNERS_FILES.find((path) => existing.includes(path));
    // A failed read throws: it must not look like a file with no owners.
    const text = file === undefined ? '' : git.readText(['cat-file', 'blob', `${baseCommit}:${file}`]);
    return { listOwners: parseCodeOwners(text), prefix: git.readText(['rev-parse', '--show-prefix']) };
  });
  return (path) => load().listOwners(load().prefix + path);
}
