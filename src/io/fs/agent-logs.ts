import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createZstdDecompress } from 'node:zlib';
import type { Checkouts } from '../../analysis/usage/checkouts.js';
import type { Git } from '../git/git.js';

/** Longer lines are skipped: they contain pasted images or tool output. */
const MAX_LINE_BYTES = 4 * 1024 * 1024;
const NEWLINE = 10;

function openLog(file: string): AsyncIterable<Buffer> {
  const stream = createReadStream(file);
  // `pipeline` destroys the last stream with any error, which the consumer's loop then throws.
  return file.endsWith('.zst') ? pipeline(stream, createZstdDecompress(), () => undefined) : stream;
}

/** Yields the lines of `file` that contain one of `words`. It streams, so memory use is bounded. */
export async function* readMatchingLines(file: string, words: readonly string[]): AsyncGenerator<string> {
  const needles = words.map((word) => Buffer.from(word));
  let lineChunks: Buffer[] = [];
  let length = 0;
  const endLine = (): string[] => {
    const line = length > MAX_LINE_BYTES ? undefined : Buffer.concat(lineChunks);
    [lineChunks, length] = [[], 0];
    return line && needles.some((needle) => line.includes(needle)) ? [line.toString()] : [];
  };
  for await (const chunk of openLog(file))
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      if ((length += end - start) <= MAX_LINE_BYTES) lineChunks.push(chunk.subarray(start, end));
      if (newline >= 0) for (const line of endLine()) yield line;
      start = end + 1;
    }
  yield* endLine();
}

export function listLogFiles(directory: string): string[] {
  if (!existsSync(directory)) return [];
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => /\.jsonl(\.zst)?$/.test(name)).map((name) => join(directory, name));
}

export function listCheckouts(git: Git): Checkouts {
  const [top = git.cwd, prefix = ''] =
    git.tryRead(['rev-parse', '--show-toplevel', '--show-prefix'])?.split('\n') ?? [];
  const worktrees = git.tryRead(['worktree', 'list', '--porcelain'])?.match(/(?<=^worktree ).+/gm) ?? [];
  return { topLevelDirectories: [top, ...worktrees], prefix };
}

export const getClaudeDirectory = (): string => process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude');

/** Returns the name of Claude Code's data directory for `path`. It appends a hash to a name that it truncates. */
export const toClaudeProjectName = (path: string): string => path.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);

/** Returns the logs modified after `after` that may belong to these checkouts, judging by their paths alone. */
export function findCandidateLogs(
  { topLevelDirectories }: Checkouts,
  after: number,
): { file: string; changed: number }[] {
  const projects = join(getClaudeDirectory(), 'projects');
  const names = topLevelDirectories.map((top) => toClaudeProjectName(top).toLowerCase());
  const claude = (existsSync(projects) ? readdirSync(projects) : [])
    .filter((directory) => names.some((name) => directory.toLowerCase().startsWith(name)))
    .map((directory) => join(projects, directory));
  const codexHome = process.env.CODEX_HOME ?? join(homedir(), '.codex');
  return [...claude, join(codexHome, 'sessions'), join(codexHome, 'archived_sessions')]
    .flatMap(listLogFiles)
    .map((file) => ({ file, changed: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ changed }) => changed > after);
}
