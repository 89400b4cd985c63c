// Generated git repositories, with a history in which some of what the rules name goes away.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateCodeFiles, MIN_FILE_COUNT, getSourcePath, generateSource } from './corpus.js';
import { createTempDirectory, TODAY } from './measure.js';

const YEAR_SECONDS = 365 * 86_400;
/** How many of the files that rules name are moved, and how many lose their functions. */
const REMOVAL_COUNT = 10;

export const runGit = (cwd, args, input) =>
  execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', '-c', 'gc.auto=0', ...args], {
    cwd,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 28,
  }).trim();

export function writeFiles(dir, files) {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
}

export function commitFiles(dir, files) {
  writeFiles(dir, files);
  runGit(dir, ['add', '--all']);
  runGit(dir, ['commit', '--quiet', '--allow-empty', '--message', 'Change']);
}

/** Input for `git fast-import`. Each commit is a list of [path, text], and they span the year before today. */
export function toFastImportStream(commits) {
  const end = Date.parse(TODAY) / 1000;
  const change = ([path, text]) =>
    text === null ? `D ${path}\n` : `M 100644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  return commits
    .map((files, n) => {
      const time = Math.round(end - YEAR_SECONDS * (1 - n / commits.length));
      const head = `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${time} +0000\ndata 6\nChange\n`;
      return head + files.map(change).join('');
    })
    .join('');
}

/** The memory comes with the first commit. Each later one edits two files, and every twentieth deletes a third. */
export function generateHistory(memory, { files, commits }) {
  const other = (n) => MIN_FILE_COUNT + ((n * 7919) % (files - MIN_FILE_COUNT));
  const edit = (n, version) => [getSourcePath(n), generateSource(n, version)];
  const history = Array.from({ length: commits }, (_, n) => [
    edit(other(2 * n), n),
    edit(other(2 * n + 1), n),
    ...(n % 20 === 0 ? [[getSourcePath(other(2 * n + 2)), null]] : []),
  ]);
  for (let n = 0; n < REMOVAL_COUNT; n++)
    history[Math.floor((commits * (n + 1)) / (REMOVAL_COUNT + 1))].push(
      [getSourcePath(n), null],
      [getSourcePath(n).replace('/part0/', '/core/'), generateSource(n)],
      [getSourcePath(REMOVAL_COUNT + n), 'export {};\n'],
    );
  return history.with(0, [...memory, ...generateCodeFiles(files)]);
}

/** A checkout of these commits. */
export function createRepository(...commits) {
  const dir = createTempDirectory();
  runGit(dir, ['init', '--quiet', '--initial-branch=main']);
  runGit(dir, ['fast-import', '--quiet'], toFastImportStream(commits));
  runGit(dir, ['reset', '--hard', '--quiet']);
  return dir;
}
