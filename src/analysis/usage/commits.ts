import { normalizeEntryKey } from '../../model/entry.js';
import { listAncestorDirectories } from '../../model/file-tree.js';
import { getScopeDirectory, createScopeMatcher } from '../../model/scope.js';
import { memoize } from '../../util/collections.js';
import { isGlob } from '../../util/globs.js';
import { toIsoDate, type IsoDateTime } from '../../util/time.js';

export interface UsageCommit {
  time: number;
  isByBot: boolean;
  paths: string[];
  /** The subset of `paths` that the commit deleted. */
  deleted: string[];
  /** The keys in its `Memory:` trailers. */
  citedKeys: string[];
}

export interface RecentCommits {
  commits: UsageCommit[];
  /** `commits` contains every commit after this timestamp. */
  completeSince: number;
}

/** The dates of the latest non-bot commits that changed a path or cited a key. */
export interface CommitIndex {
  /** `path` is a file, a directory or a glob. Changes to memory files are ignored. */
  getLastTouched(path: string): IsoDateTime | undefined;
  getLastCited(id: string): IsoDateTime | undefined;
  /** Includes bot commits: a move takes effect when it is merged, which may be weeks after its `updated_at`. */
  getLastEdited(entryFile: string): IsoDateTime | undefined;
  /** The date of the latest non-bot commit that changed more than memory files. */
  lastWork?: IsoDateTime;
}

export function indexCommits(commits: readonly UsageCommit[], isMemory: (path: string) => boolean): CommitIndex {
  const [files, directories, memory, keys] = [0, 1, 2, 3].map(() => new Map<string, IsoDateTime>()) as [
    Days,
    Days,
    Days,
    Days,
  ];
  const setIfAbsent = (days: Days, name: string, day: IsoDateTime) => !days.has(name) && days.set(name, day);
  const newestFirst = commits.toSorted((a, b) => b.time - a.time);
  const work = newestFirst.find(({ isByBot, paths }) => !isByBot && (paths.length === 0 || !paths.every(isMemory)));
  for (const { time, isByBot, paths, citedKeys } of newestFirst) {
    const day = toIsoDate(time);
    for (const key of isByBot ? [] : citedKeys) setIfAbsent(keys, normalizeEntryKey(key), day);
    for (const path of paths) {
      if (isMemory(path)) setIfAbsent(memory, path, day);
      else if (!isByBot && setIfAbsent(files, path, day))
        for (const directory of listAncestorDirectories(path)) setIfAbsent(directories, directory, day);
    }
  }
  const findLastGlobMatch = (glob: string) => {
    const base = getScopeDirectory(glob);
    if (base && !directories.has(base)) return undefined;
    const matches = createScopeMatcher(glob);
    for (const [path, day] of files) if (path.startsWith(base) && matches(path)) return day;
    return undefined;
  };
  return {
    getLastTouched: memoize(
      (path: string) =>
        files.get(path) ?? directories.get(path) ?? (isGlob(path) ? findLastGlobMatch(path) : undefined),
    ),
    getLastCited: (id) => keys.get(id),
    getLastEdited: (file) => memory.get(file),
    lastWork: work && toIsoDate(work.time),
  };
}

type Days = Map<string, IsoDateTime>;
