import { applyToDisk } from '../io/fs/apply.js';
import { BlobCache } from '../io/git/commit-snapshot.js';
import { filterIgnoredPaths } from '../io/git/git.js';
import { iterateAncestorSnapshots } from '../io/git/ancestors.js';
import { runRules, createStoreContext, createSecretMask } from '../lint/check.js';
import { type RebuildResult, rebuildStore } from '../lint/rebuild.js';
import { type Config } from '../model/config.js';
import { type Finding, isError } from '../model/finding.js';
import type { FileChange } from '../model/snapshot.js';
import { formatFindings } from '../report/findings.js';
import { isEntryFile, loadStore, type Store } from '../store/load/store.js';
import { getGeneration } from '../store/render/generate.js';
import { syncStore } from '../sync/sync-store.js';
import { UserError } from '../util/errors.js';
import { lockProject } from './lock.js';
import { FindingsError, warn } from './output.js';
import type { Project } from './project.js';

/** Loads the store, and throws the `schema` findings if it has load errors. */
export async function loadValidStore({ snapshot, now }: Project): Promise<Store> {
  const store = loadStore(snapshot);
  if (store.problems.length > 0) throw new FindingsError(await runRules(createStoreContext(store, now), ['schema']));
  return store;
}

/** Returns `store` with the direct edits of the working tree applied, in memory. */
export const syncWorkingTree = ({ git, now }: Project, store: Store): Promise<Store> =>
  syncStore(store, now, iterateAncestorSnapshots(new BlobCache(git), 'HEAD'));

/** The conflicts of `synced` as errors, whatever severity the config gives `hand-edit`. */
export async function listConflictFindings(synced: Store, now: number): Promise<Finding[]> {
  const findings = (synced.sync?.conflicts ?? []).map((conflict): Finding => ({
    rule: 'hand-edit',
    severity: 'error',
    ...conflict,
  }));
  return findings.length === 0 ? [] : (await createSecretMask(createStoreContext(synced, now)))(findings);
}

/** For each project that is being edited: its store before the sync, and the messages of the sync's events. */
const pendingSyncs = new WeakMap<Project, { unsynced: Store; messages: string[] }>();

/**
 * Every command that writes starts here. Takes the lock and returns the synced store, whose changes `applyRebuild`
 * writes and reports. A conflict stops the command, unless it is already committed.
 */
export async function loadEditableStore(project: Project): Promise<Store> {
  await lockProject(project);
  const unsynced = await loadValidStore(project);
  const synced = await syncWorkingTree(project, unsynced);
  const conflicts = await listConflictFindings(synced, project.now);
  if (conflicts.length > 0) {
    const [head] = iterateAncestorSnapshots(new BlobCache(project.git), 'HEAD');
    const committed = head && (await syncWorkingTree(project, loadStore(head, unsynced))).sync?.conflicts;
    if (conflicts.some(({ subject }) => !committed?.some((each) => each.subject === subject)))
      throw new FindingsError(conflicts);
    warn(formatFindings(conflicts));
  }
  await rejectCredentials(synced, project.now);
  pendingSyncs.set(project, { unsynced, messages: synced.sync?.events.map(({ message }) => message) ?? [] });
  return synced;
}

/** The sync would copy a credential in a direct edit to a second file. */
async function rejectCredentials(synced: Store, now: number): Promise<void> {
  const editedFiles = new Set(synced.sync?.events.flatMap(({ entryFile, file }) => (entryFile ? file : [])));
  const findings = editedFiles.size > 0 ? await runRules(createStoreContext(synced, now), ['secret']) : [];
  const copied = findings.filter((finding) => isError(finding) && editedFiles.has(finding.file));
  if (copied.length > 0) throw new FindingsError(copied);
}

export const getUnsyncedStore = (project: Project): Store | undefined => pendingSyncs.get(project)?.unsynced;

export interface ApplyOptions {
  dryRun?: boolean;
  /** Writes the generated files even with `regenerate: merge`. */
  isBuild?: boolean;
  /** Prints the sync's messages. The default is stderr, because stdout may be JSON. */
  printMessages?: (lines: readonly string[]) => void;
}

/** Writes `rebuilt` to disk, and returns the changes that it wrote. */
export function applyRebuild(project: Project, rebuilt: RebuildResult, options: ApplyOptions = {}): FileChange[] {
  if (rebuilt.errors.length > 0) throw new FindingsError(rebuilt.errors);
  const { unsynced, messages = [] } = pendingSyncs.get(project) ?? {};
  const changes = (options.isBuild ? undefined : rebuilt.beforeMerge) ?? rebuilt.changes;
  rejectIgnoredEntries(project, changes, rebuilt.context.store.config);
  if (options.dryRun) return changes;
  if (unsynced) rejectConcurrentChanges(project, unsynced, changes);
  applyToDisk(project.root, project.snapshot, changes);
  pendingSyncs.delete(project);
  if (messages.length > 0) (options.printMessages ?? warn)(messages);
  return changes;
}

/** An editor takes no lock, and may have saved a file while the command ran. */
function rejectConcurrentChanges({ snapshot }: Project, unsynced: Store, changes: readonly FileChange[]): void {
  const generated = new Map(getGeneration(unsynced).outputs.map(({ path, current }) => [path, current]));
  for (const { path } of changes) {
    const text = unsynced.files.get(path)?.text ?? generated.get(path);
    if (text !== undefined && text !== snapshot.read(path))
      throw new UserError(`${path} changed while this command ran. Run it again. Nothing was changed.`);
  }
}

/** A pattern such as `archive/` or `build/` would keep the file out of the next commit, and so lose the entry. */
function rejectIgnoredEntries({ git }: Project, changes: readonly FileChange[], config: Config): void {
  const written = changes.flatMap(({ path, text }) => (text !== null && isEntryFile(path, config) ? path : []));
  const directory = `${config.memories_dir}/`;
  const ignored = written.length > 0 ? filterIgnoredPaths(git, [directory, ...written]) : [];
  // A store that is ignored as a whole is private on purpose.
  if (ignored[0] === undefined || ignored.includes(directory)) return;
  throw new UserError(
    `Git ignores ${ignored[0]}, so no commit would hold it. Add the line \`!/${directory}**\` to .gitignore. Nothing was changed.`,
  );
}

/** Writes the edits together with the generated files that follow from them. */
export async function applyEdits(project: Project, store: Store, edits: readonly FileChange[]): Promise<void> {
  applyRebuild(project, await rebuildStore(store, edits, project.now));
}
