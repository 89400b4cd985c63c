import { discoverInstructionFiles } from '../../instructions/discover.js';
import { applyToDisk } from '../../io/fs/apply.js';
import { createStoreContext, findBlockingErrors } from '../../lint/check.js';
import { type FileChange, mergeChanges } from '../../model/snapshot.js';
import { type EjectPlan, planEject } from '../../store/eject/eject.js';
import { planIntegrationRemovals } from '../../store/eject/integrations.js';
import { getGeneration } from '../../store/render/generate.js';
import { groupBy } from '../../util/collections.js';
import { formatCount, formatPartialList } from '../../util/text.js';
import { listConflictFindings, loadEditableStore } from '../editing.js';
import { EXIT, type ExitCode, FindingsError, printLines } from '../output.js';
import { openProject, type Project } from '../project.js';

const MAX_LISTED_PATHS = 10;

export default async function ejectProject({ dryRun = false }: { dryRun?: boolean }): Promise<ExitCode> {
  const project = openProject();
  const { root, snapshot, now } = project;
  const store = await loadEditableStore(project);
  const errors = [
    ...(await findBlockingErrors(createStoreContext(store, now))),
    ...(await listConflictFindings(store, now)),
  ];
  if (errors.length > 0) throw new FindingsError(errors);

  const instructionPaths = discoverInstructionFiles(store.snapshot, store.config).map(({ path }) => path);
  const plan = planEject(store, getGeneration(store), instructionPaths);
  const planned = mergeChanges(store.sync?.changes ?? [], plan.changes, planIntegrationRemovals(snapshot));
  // The summary omits unchanged files, and entry files that the sync would create and the plan deletes.
  const changes = planned.filter(({ path, text }) => text !== (snapshot.read(path) ?? null));
  const removed = planned.flatMap((change) => change.removed ?? []);
  const mentions = listRemainingMentions(project, changes);
  if (!dryRun)
    applyToDisk(
      root,
      snapshot,
      changes.map((change, index) => (index === 0 ? { ...change, removed } : change)),
    );
  printLines([
    ...(changes.length === 0
      ? ['This project has no store, config or markers to remove.']
      : describeEject(plan, changes, dryRun)),
    ...(mentions.length > 0
      ? [`These files still name memprune, so edit them by hand: ${formatPartialList(mentions, 10)}.`]
      : []),
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  ]);
  return EXIT.clean;
}

function describeEject({ archive }: EjectPlan, changes: readonly FileChange[], dryRun: boolean): string[] {
  const listPaths = (isDeleted: boolean) =>
    changes.flatMap(({ path, text }) => ((text === null) === isDeleted && path !== archive?.path ? path : []));
  const describePaths = (verb: string, paths: string[]) => {
    const items = [...groupBy(paths, (path) => path.split('/', 1)[0])].flatMap(([directory = '', group]) =>
      dryRun || group.length <= MAX_LISTED_PATHS ? group : `${formatCount(group.length, 'file')} in ${directory}/`,
    );
    return items.length === 0 ? [] : [`${verb}:`, ...items.map((item) => `  ${item}`)];
  };
  return [
    ...describePaths(dryRun ? 'Would write' : 'Wrote', listPaths(false)),
    ...describePaths(dryRun ? 'Would delete' : 'Deleted', listPaths(true)),
    archive
      ? `The archive ${dryRun ? 'would become' : 'is now'} ${archive.path}, which no agent loads. It holds ${formatCount(archive.entryCount, 'retired or unused entry', 'retired or unused entries')} and the reasons for ${formatCount(archive.reasonCount, 'rule')} in use. Delete it if you do not need them.`
      : 'The archive is empty, so there is nothing of it to keep.',
  ];
}

/** Searches the whole repository, because the hooks and the workflow of a project in a subdirectory are above it. */
function listRemainingMentions({ git }: Project, changes: readonly FileChange[]): string[] {
  const changed = new Map(changes.map(({ path, text }) => [path, text]));
  const found =
    git
      .tryRead(['grep', '-Iilz', '--untracked', '-e', 'memprune', '--', ':/'], { env: { GIT_LITERAL_PATHSPECS: '0' } })
      ?.split('\0') ?? [];
  return found.filter((path) => path !== '' && (!changed.has(path) || /memprune/i.test(changed.get(path) ?? '')));
}
