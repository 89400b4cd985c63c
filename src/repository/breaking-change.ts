import { deduplicate, groupBy } from '../util/collections.js';
import { sampleEvenly } from '../util/sequences.js';
import type { FileVersion, DatedCommit } from '../model/history.js';
import type { CommitStamp } from '../model/path-history.js';
import { readFile, type Repository } from './repository-index.js';

/** A file whose text passed `test` at the commit `since`, and no longer does. */
export interface FileCondition {
  path: string;
  since: DatedCommit;
  test: (text: string, path: string) => boolean;
}

/** The change after which a `FileCondition` failed. It has no commit if it is under review or uncommitted. */
export interface BreakingChange extends CommitStamp {
  path: string;
  before: string;
  /** Empty if the file was deleted. */
  after: string;
  /** The file's current path, if the change renamed it. */
  movedTo?: string;
}

/** The versions that one bisection step reads. Starting git costs more than reading several blobs. */
const PROBE_COUNT = 12;

/** Finds the change that broke each of `conditions`, and follows a file that was renamed while its condition held. */
export function findBreakingChanges(
  repository: Repository,
  conditions: readonly FileCondition[],
): Map<FileCondition, BreakingChange> {
  const { history, tree } = repository;
  const changes = bisectVersions(repository, conditions);
  for (const change of changes.values())
    if (change.after === '') change.movedTo = history.tracePath(change.path, tree)?.movedTo;

  const newPaths = deduplicate([...changes.values()].flatMap(({ movedTo }) => movedTo ?? []));
  const versionsByPath = groupBy(history.listVersions(newPaths), ({ path }) => path);
  const followed = new Map<FileCondition, FileCondition>();
  for (const [condition, change] of changes) {
    if (change.movedTo === undefined) continue;
    const first = versionsByPath.get(change.movedTo)?.find(({ commit }) => commit.age < condition.since.age);
    change.after = (first ? repository.readBlobs([first.blob])[0] : readFile(repository, change.movedTo)) ?? '';
    if (first && condition.test(change.after, change.movedTo))
      followed.set(condition, { ...condition, path: change.movedTo, since: first.commit });
  }
  const laterChanges = bisectVersions(repository, [...followed.values()]);
  for (const [condition, later] of followed) changes.set(condition, laterChanges.get(later) as BreakingChange);
  return changes;
}

/** The condition holds for `versions[low]` and fails for `versions[high]`. The index past the end is the snapshot. */
interface Bisection {
  condition: FileCondition;
  versions: FileVersion[];
  low: number;
  high: number;
}

const listProbes = ({ low, high }: Bisection): number[] =>
  sampleEvenly(
    Array.from({ length: Math.max(0, high - low - 1) }, (_, step) => low + 1 + step),
    PROBE_COUNT,
  );

/** Bisects all files in lockstep, so that each step reads its blobs in one batch. */
function bisectVersions(repository: Repository, conditions: readonly FileCondition[]) {
  const paths = deduplicate(conditions.map(({ path }) => path));
  const versionsByPath = groupBy(repository.history.listVersions(paths), ({ path }) => path);
  const bisections = conditions.map((condition): Bisection => {
    const versions = versionsByPath.get(condition.path) ?? [];
    const low = versions.findLastIndex(({ commit }) => commit.age >= condition.since.age);
    return { condition, versions, low, high: versions.length };
  });
  const readVersion = ({ versions }: Bisection, index: number) =>
    repository.readBlobs([versions[index]?.blob])[0] ?? '';

  for (let open = bisections; open.length > 0; open = open.filter(({ low, high }) => high - low > 1)) {
    repository.readBlobs(open.flatMap((each) => [each.low, ...listProbes(each)].map((at) => each.versions[at]?.blob)));
    for (const bisection of open) {
      const probes = listProbes(bisection);
      bisection.low =
        probes.findLast((at) => bisection.condition.test(readVersion(bisection, at), bisection.condition.path)) ??
        bisection.low;
      bisection.high = probes.find((at) => at > bisection.low) ?? bisection.high;
    }
  }
  repository.readAll(paths);
  return new Map(
    bisections.map((bisection): [FileCondition, BreakingChange] => {
      const { condition, versions, low, high } = bisection;
      const { path } = condition;
      const commit = versions[high]?.commit;
      const after = commit ? readVersion(bisection, high) : (readFile(repository, path) ?? '');
      return [condition, { path, commit: commit?.id, day: commit?.day, before: readVersion(bisection, low), after }];
    }),
  );
}
