import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isBelow } from '../../model/snapshot.js';
import { createLazyGetter } from '../../util/collections.js';
import type { Git } from './git.js';

export const SYMLINK = '120000';
export const SUBMODULE = '160000';

export const isOverlappingPath = (a: string, b: string): boolean => a === b || isBelow(a, b) || isBelow(b, a);

/** Symlinks, submodules and sparse entries in git's index. It is read only if the working tree suggests that one exists. */
export class GitIndex {
  readonly git: Git;

  /** Each row is "<tag> <mode> <id> <stage>", a tab and the path. The tag S marks a file that is not checked out. */
  private readonly listSpecialEntries = createLazyGetter(() => {
    const rows = this.git.tryRead(['ls-files', '-z', '-t', '--stage'])?.split('\0') ?? [];
    return rows
      .filter((row) => /^(S|. 1[26])/.test(row))
      .map((row) => ({ isSkipped: row[0] === 'S', mode: row.slice(2, 8), path: row.slice(row.indexOf('\t') + 1) }));
  });

  private readonly isPossiblySparse = createLazyGetter(() => {
    for (let directory = this.git.cwd; ; directory = dirname(directory)) {
      const stat = lstatSync(join(directory, '.git'), { throwIfNoEntry: false });
      if (stat) return !stat.isDirectory() || existsSync(join(directory, '.git/info/sparse-checkout'));
      if (directory === dirname(directory)) return false;
    }
  });

  constructor(git: Git) {
    this.git = git;
  }

  /** With `core.symlinks=false`, as on Windows, git checks a link out as a file that contains the link's target. */
  isLinkAsFile(path: string, text: string): boolean {
    return (
      /^[^\n:]{1,1024}$/.test(text) &&
      this.listSpecialEntries().some((row) => row.path === path && row.mode === SYMLINK)
    );
  }

  describeUnavailablePath(targetPath: string, isPossiblyInSubmodule: () => boolean): string | undefined {
    if (!this.isPossiblySparse() && !isPossiblyInSubmodule()) return undefined;
    for (const { path, mode, isSkipped } of this.listSpecialEntries().filter((row) =>
      isOverlappingPath(row.path, targetPath),
    )) {
      const location = join(this.git.cwd, path);
      const isOnDisk = lstatSync(location, { throwIfNoEntry: false }) !== undefined;
      if (isSkipped && !isOnDisk)
        return `This sparse checkout lacks ${path}. Run \`git sparse-checkout add ${path === targetPath ? dirname(path) : targetPath}\`.`;
      if (mode === SUBMODULE && (!isOnDisk || readdirSync(location).length === 0))
        return `The submodule ${path} is not checked out. Run \`git submodule update --init\`.`;
    }
    return undefined;
  }
}

/** Lists the Markdown files of `commit`, or the tracked ones of the working tree, that contain `text`. */
export function findMarkdownContaining(git: Git, text: string, commit?: string): string[] {
  const args = ['grep', '-lzF', '-e', text, ...(commit ? [commit] : []), '--', '*.md', '*.mdc'];
  const rows = git.tryRead(args, { env: { GIT_LITERAL_PATHSPECS: '0' } })?.split('\0') ?? [];
  return rows.slice(0, -1).map((row) => (commit ? row.slice(commit.length + 1) : row));
}
