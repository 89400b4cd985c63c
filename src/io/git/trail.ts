import { createSecretMask } from '../../analysis/secrets/mask.js';
import { discoverInstructionFiles } from '../../instructions/discover.js';
import { listRootPaths, tryRead } from '../../instructions/files.js';
import { getFileRoles } from '../../model/agents.js';
import { normalizeEntryKey } from '../../model/entry.js';
import { listMemoryPaths } from '../../model/memory-paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { CommitOrigin, FirstParentCommit, HistoryCommit, TrailEvent } from '../../review/trail/events.js';
import { buildTrail } from '../../review/trail/trail.js';
import { loadConfig } from '../../store/load/config.js';
import { deduplicate, groupBy } from '../../util/collections.js';
import { decodeUtf8 } from '../fs/decode.js';
import { BlobCache } from './commit-snapshot.js';
import { type LoggedCommit, readLog } from './git-log.js';
import { Git } from './git.js';

export interface TrailQuery {
  /** An entry's key, a file, a heading, or `FILE#Heading`. */
  subject?: string;
  /** Leaves out the commits before this time, or those that this commit contains. */
  since?: { time: number } | { commit: string };
}

// Blobs are fetched for this many commits at a time, so that memory use does not grow with the history.
const BATCH_SIZE = 500;

/** Returns the changes to entries and hand-written sections on the checked-out branch, newest first, with secrets masked. */
export async function readTrail(
  git: Git,
  snapshot: Snapshot,
  { subject, since }: TrailQuery = {},
): Promise<TrailEvent[]> {
  const commits = iterateFirstParentCommits(git, listTrackedPaths(git, snapshot), since);
  const all = await buildTrail(commits, snapshot);
  const events = subject === undefined ? all : filterBySubject(all, subject);
  const mask = await createSecretMask(
    events.flatMap(({ why, note, subject, before, after, key }) => [why, note, subject, before, after, key]),
  );
  return mask(events);
}

/** Keeps the events about `subject`, and the older events of a section under its former names. */
function filterBySubject(events: readonly TrailEvent[], subject: string): TrailEvent[] {
  const subjects = new Set([normalizeEntryKey(subject)]);
  return events.filter(({ key, formerKey, file, heading }) => {
    const names = [key, file, ...(heading === undefined ? [] : [heading, `${file}#${heading}`])];
    const isMatch = names.some((name) => subjects.has(normalizeEntryKey(name)));
    if (isMatch && formerKey !== undefined) subjects.add(normalizeEntryKey(formerKey));
    return isMatch;
  });
}

/** Lists the store, the instruction files, and the nested main files that were deleted. */
function listTrackedPaths(git: Git, snapshot: Snapshot): string[] {
  const { config } = loadConfig(snapshot);
  const { files, directories } = listMemoryPaths(config);
  const instructionFiles = discoverInstructionFiles(snapshot, config).map(({ path }) => path);
  const deletions = [
    '--first-parent',
    '--diff-filter=D',
    '--no-renames',
    '--name-only',
    '--relative',
    '--format=',
    '-z',
  ];
  const deletedFiles = git
    .readFields(['log', '--no-show-signature', ...deletions, 'HEAD', '--', '*CLAUDE.md', '*AGENTS.md', '*GEMINI.md'], {
      env: { GIT_LITERAL_PATHSPECS: '0' },
    })
    .filter((path) => getFileRoles(path).length > 0);
  return deduplicate([...files, ...directories, ...deletedFiles, ...listRootPaths(snapshot), ...instructionFiles]);
}

function toOrigin({ id, author, message }: LoggedCommit): CommitOrigin {
  const coAuthors = [...message.matchAll(/^Co-authored-by: *([^<\n]*[^<\s])/gim)].map(([, name = '']) => name);
  return {
    commit: id,
    author,
    coAuthors: deduplicate(coAuthors).filter((name) => name !== author),
    subject: message.split('\n', 1)[0] ?? '',
  };
}

function* iterateFirstParentCommits(
  git: Git,
  paths: readonly string[],
  since: TrailQuery['since'],
): Generator<FirstParentCommit> {
  const chain = readLog(git, ['--first-parent', '--reverse', 'HEAD', '--', ...paths]);
  const commitsByMerge = chain.some(({ parents }) => parents.length > 1) ? groupCommitsByMerge(git, paths) : undefined;
  const isShallow = git.isShallow();
  const newerIds =
    since && 'commit' in since
      ? new Set(git.readText(['rev-list', '--first-parent', `${since.commit}..HEAD`]).split('\n'))
      : undefined;
  const isExcluded = ({ id, time, parents }: LoggedCommit) =>
    (isShallow && parents.length === 0) ||
    (since !== undefined && ('time' in since ? time < since.time : !newerIds?.has(id)));
  const listMerged = (commit: LoggedCommit) =>
    (commit.parents.length > 1 && !isExcluded(commit) && commitsByMerge?.get(commit.id)) || [];

  const links = new Map<string, string>();
  for (let start = 0; start < chain.length; start += BATCH_SIZE) {
    const batch = chain.slice(start, start + BATCH_SIZE);
    const blobs = new BlobCache(git);
    blobs.load(
      [...batch, ...batch.flatMap(listMerged)].flatMap(({ files }) => files.flatMap(({ blob }) => blob ?? [])),
    );
    const toHistoryCommit = (commit: LoggedCommit): HistoryCommit => ({
      origin: toOrigin(commit),
      files: new Map(
        commit.files.map(({ path, blob, isSymlink }) => [
          path,
          blob && !isSymlink ? tryRead(() => decodeUtf8(path, blobs.get(blob))) : null,
        ]),
      ),
    });
    for (const commit of batch) {
      const [, merged, squashed] = /^Merge pull request #(\d+)|\(#(\d+)\)$/.exec(toOrigin(commit).subject) ?? [];
      for (const { path, blob, isSymlink } of commit.files) {
        if (blob && isSymlink) links.set(path, blobs.get(blob).toString());
        else links.delete(path);
      }
      yield {
        links: new Map(links),
        ...toHistoryCommit(commit),
        time: commit.time,
        pullRequest: Number(merged ?? squashed) || undefined,
        mergedCommits: listMerged(commit).map(toHistoryCommit),
        isExcluded: isExcluded(commit),
      };
    }
  }
}

/** Maps each first-parent commit to the commits that it brought in and that changed `paths`, oldest first. */
function groupCommitsByMerge(git: Git, paths: readonly string[]): Map<string, LoggedCommit[]> {
  const rows = git
    .readText(['rev-list', '--parents', 'HEAD'])
    .split('\n')
    .map((row) => row.split(' '));
  const parentsById = new Map(rows.map(([id = '', ...parents]) => [id, parents]));
  const chain: string[] = [];
  for (let id = rows[0]?.[0]; id; id = parentsById.get(id)?.[0]) chain.push(id);
  const mergeById = new Map<string, string>();
  for (const merge of chain.reverse()) {
    const pending = [merge];
    for (let id = pending.pop(); id; id = pending.pop())
      if (!mergeById.has(id)) {
        mergeById.set(id, merge);
        pending.push(...(parentsById.get(id) ?? []));
      }
  }
  const commits = readLog(git, ['--no-merges', '--full-history', '--topo-order', '--reverse', 'HEAD', '--', ...paths]);
  return groupBy(commits, ({ id }) => mergeById.get(id) ?? '');
}
