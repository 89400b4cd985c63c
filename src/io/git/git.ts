import { spawnSync } from 'node:child_process';
import { UserError } from '../../util/errors.js';

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
}

/** A snapshot's history: the commits after `since`, if given, up to `head`, or else up to the working tree. */
export interface CommitRange {
  head?: string;
  since?: string;
}

/** Runs git in a directory. Arguments never pass through a shell. */
export class Git {
  readonly cwd: string;

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  readBytes(args: readonly string[], options: GitOptions = {}): Buffer {
    const { status, stdout, stderr, error } = this.spawn(args, options);
    if (error) throw new UserError(`Could not run git: ${error.message}`);
    if (status !== 0) throw new UserError(`git ${args[0] ?? ''} failed: ${stderr.toString().trim()}`);
    return stdout;
  }

  readText(args: readonly string[], options?: GitOptions): string {
    return this.readBytes(args, options).toString().replace(/\n$/, '');
  }

  /** Returns the NUL-separated output of a command that was given `-z`. */
  readFields(args: readonly string[], options?: GitOptions): string[] {
    return this.readBytes(args, options).toString().split('\0').slice(0, -1);
  }

  /** Returns the output, or undefined if git exits with an error. */
  tryRead(args: readonly string[], options: GitOptions = {}): string | undefined {
    const { status, stdout } = this.spawn(args, options);
    return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
  }

  resolveCommit(revision: string): string | undefined {
    return this.tryRead(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
  }

  /** Reads the commit object, which names its parents even if a shallow clone lacks them. */
  readCommit(commit: string): { tree: string; parents: string[]; message: string } | undefined {
    const text = this.tryRead(['cat-file', 'commit', '--end-of-options', commit]);
    if (text === undefined) return undefined;
    const [header = '', ...paragraphs] = text.split('\n\n');
    const listValues = (name: string) =>
      header.split('\n').flatMap((line) => (line.startsWith(`${name} `) ? line.slice(name.length + 1) : []));
    return { tree: listValues('tree')[0] ?? '', parents: listValues('parent'), message: paragraphs.join('\n\n') };
  }

  isShallow(): boolean {
    return this.tryRead(['rev-parse', '--is-shallow-repository']) === 'true';
  }

  /** Reads the blobs of `ids` in one process. Omits those that git does not have. */
  readBlobs(ids: readonly string[]): Map<string, Buffer> {
    const blobs = new Map<string, Buffer>();
    if (ids.length === 0) return blobs;
    const output = this.readBytes(['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
    let offset = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
      if (!Number.isNaN(size)) blobs.set(id, output.subarray(start, start + size));
      offset = Number.isNaN(size) ? start : start + size + 1;
    }
    return blobs;
  }

  private spawn(args: readonly string[], { input, env }: GitOptions) {
    return spawnSync('git', args, {
      cwd: this.cwd,
      input,
      maxBuffer: 1 << 30,
      env: { ...process.env, GIT_LITERAL_PATHSPECS: '1', GIT_TERMINAL_PROMPT: '0', ...env },
    });
  }
}

/** Lists the paths that differ between two commits, or between a commit and the working tree. */
export function listChangedPaths(git: Git, ...commits: string[]): { touched: Set<string> } {
  return {
    touched: new Set(git.readFields(['diff', '--name-only', '--no-renames', '--relative', '-z', ...commits, '--'])),
  };
}

/** Returns those of `paths` that git ignores. Returns none outside a repository. */
export function filterIgnoredPaths(git: Git, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const options = { input: paths.map((path) => `./${path}\0`).join(''), env: { GIT_LITERAL_PATHSPECS: '0' } };
  return (
    git
      .tryRead(['check-ignore', '--stdin', '-z'], options)
      ?.split('\0')
      .slice(0, -1)
      .map((path) => path.slice(2)) ?? []
  );
}
