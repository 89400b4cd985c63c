import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { FileTree } from '../../model/file-tree.js';
import { type DiffSection, parseRawDiff, RAW_DIFF_OPTIONS } from '../../repository/diff.js';
import { createHistory, type FileVersion, type History, type DatedCommit } from '../../model/history.js';
import type { CommitStamp, CommitDeletions } from '../../model/path-history.js';
import { createLazyGetter } from '../../util/collections.js';
import { toIsoDate } from '../../util/time.js';
import { readBlobTexts } from './blob-texts.js';
import type { CommitRange, Git, GitOptions } from './git.js';

const LOG_OPTIONS = ['--no-show-signature', '--no-follow', '--format=%H %ct'];
const FIRST_PARENT_OPTIONS = ['--first-parent', '--diff-merges=first-parent', '--root', '--reverse'];
/** With more than 1,000 files on a side, git pairs only those that kept their content or their name. */
const RENAME_OPTIONS = ['--find-renames', '-l1000', '--diff-filter=AR'];
/** These files are usually empty, so git reports any two of them as a rename. */
const MARKER_FILE = /(^|\/)(__init__\.py|py\.typed|\.(git)?keep)$/;
/** Keeps the command line within the limit of every operating system. */
const MAX_PATHSPECS = 200;

/** Creates the history of `head`. It is empty outside a repository, or where git fails. */
export function createGitHistory(git: Git, { head, since }: CommitRange): History {
  const isReview = since !== undefined;
  const listCommits = createLazyGetter((): DatedCommit[] => {
    if (isReview) {
      const id = since === head ? undefined : git.resolveCommit(since);
      return id === undefined ? [] : [{ id, age: 0 }];
    }
    const rows = git.tryRead(['rev-list', '--first-parent', '--timestamp', head ?? 'HEAD', '--']);
    return (rows ? rows.split('\n') : []).map((row, age) => {
      const [seconds, id = ''] = row.split(' ');
      return { id, age, day: toIsoDate(Number(seconds) * 1000) };
    });
  });
  const getCommitsById = createLazyGetter(() => new Map(listCommits().map((commit) => [commit.id, commit])));
  /** The change that no listed commit contains: the one under review, or the uncommitted one. */
  const getPendingChange = createLazyGetter(() => {
    const sides = listCommits()[0] && (isReview || !head) ? [since ?? 'HEAD', ...(head ? [head] : [])] : undefined;
    return { sides, changes: (sides && readDiff(git, 'diff', [...sides, '--'])[0]?.changes) ?? [] };
  });

  function listDeletions(): CommitDeletions[] {
    const { sides = [], changes } = getPendingChange();
    const options = [...LOG_OPTIONS, '--date-order', '--diff-filter=D', head ?? 'HEAD', '--'];
    return [{ header: '', changes }, ...(isReview ? [] : readDiff(git, 'log', options))].map((section, age) => {
      const stamp = parseStamp(section);
      const paths = section.changes.flatMap(({ path, status }) => (status === 'deleted' ? path : []));
      const readAdditions = () => findAdditions(git, stamp.commit ? [`${stamp.commit}^`, stamp.commit] : sides);
      return { ...stamp, age, paths, getAdditions: createLazyGetter(readAdditions) };
    });
  }

  function listVersions(paths: readonly string[]): FileVersion[] {
    const [newest] = listCommits();
    if (!newest || paths.length === 0) return [];
    if (paths.length > MAX_PATHSPECS)
      return [...listVersions(paths.slice(0, MAX_PATHSPECS)), ...listVersions(paths.slice(MAX_PATHSPECS))].sort(
        (a, b) => b.commit.age - a.commit.age,
      );
    if (isReview)
      return [...listBlobIds(git, newest.id, paths)].map(([path, blob]) => ({ commit: newest, path, blob }));
    return readDiff(git, 'log', [...LOG_OPTIONS, ...FIRST_PARENT_OPTIONS, newest.id, '--', ...paths]).flatMap(
      (section) => {
        const commit = getCommitsById().get(parseStamp(section).commit ?? '') ?? newest;
        return section.changes.map(({ path, newBlob }) => ({ commit, path, blob: newBlob }));
      },
    );
  }

  function listDifferences(commits: readonly DatedCommit[]) {
    const [newest] = listCommits();
    // Each input line gives a commit and a substitute for its parent. `--always` prints a header for an empty diff too.
    const input = commits.map(({ id }) => `${newest?.id ?? id} ${id}\n`).join('');
    const sections = commits.some(({ age }) => age > 0)
      ? readDiff(git, 'diff-tree', ['--stdin', '--always'], { input })
      : [];
    return commits.map((_, index) => {
      const changes = [...getPendingChange().changes, ...(sections[index]?.changes ?? [])];
      return new Map(changes.map(({ path, oldBlob }) => [path, oldBlob]));
    });
  }

  return createHistory({
    isReview,
    isShallow: createLazyGetter(() => !isReview && git.isShallow()),
    listCommits,
    listDeletions,
    listVersions,
    listDifferences,
    readBlobs: (ids) => readBlobTexts(git, ids),
  });
}

const readDiff = (git: Git, command: string, args: readonly string[], options?: GitOptions): DiffSection[] =>
  parseRawDiff(git.tryRead([command, ...RAW_DIFF_OPTIONS, '--ignore-submodules', ...args], options)?.split('\0') ?? []);

function parseStamp({ header }: DiffSection): CommitStamp {
  const [commit, seconds] = header.split(' ');
  return commit ? { commit, day: toIsoDate(Number(seconds) * 1000) } : {};
}

function listBlobIds(git: Git, commit: string, paths: readonly string[]): Map<string, string> {
  const rows = git.readFields(['ls-tree', '-r', '-z', commit, '--', ...paths]).filter((row) => row.includes(' blob '));
  return new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(12, row.indexOf('\t'))]));
}

/** `sides` are two commits, or one commit to compare with the working tree. */
function findAdditions(git: Git, sides: string[]): ReturnType<CommitDeletions['getAdditions']> {
  const read = (options?: GitOptions) =>
    git.tryRead(['diff', ...RAW_DIFF_OPTIONS, ...RENAME_OPTIONS, ...sides, '--'], options);
  const output = sides.length === 1 ? runWithUntrackedFiles(git, read) : read();
  if (output === undefined) return undefined;
  const renames = new Map<string, string>();
  const added: string[] = [];
  for (const { path, renamedFrom } of parseRawDiff(output.split('\0'))[0]?.changes ?? []) {
    if (renamedFrom === undefined || MARKER_FILE.test(renamedFrom)) added.push(path);
    else renames.set(renamedFrom, path);
  }
  return { renames, added: new FileTree(added) };
}

/** After a plain `mv`, git sees only a deletion. Runs `read` on a temporary index that also lists the untracked files. */
function runWithUntrackedFiles<T>(git: Git, read: (options: GitOptions) => T): T {
  const directory = mkdtempSync(join(tmpdir(), 'memprune-'));
  try {
    const env = { GIT_INDEX_FILE: join(directory, 'index') };
    const index = resolve(git.cwd, git.readText(['rev-parse', '--git-path', 'index']));
    if (existsSync(index)) copyFileSync(index, env.GIT_INDEX_FILE);
    git.tryRead(['add', '--intent-to-add', '--ignore-errors', '--', '.'], { env });
    return read({ env });
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
