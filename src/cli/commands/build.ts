import { filterIgnoredPaths } from '../../io/git/git.js';
import { rebuildStore } from '../../lint/rebuild.js';
import type { FileChange } from '../../model/snapshot.js';
import { isStoreEvent } from '../../model/sync.js';
import { type GeneratedFile, getGeneration } from '../../store/render/generate.js';
import type { Store } from '../../store/load/store.js';
import { listBlockLines, parseBlock } from '../../sync/read/parse-block.js';
import { listUnsyncedLines } from '../../sync/read/unsynced-lines.js';
import { deduplicate } from '../../util/collections.js';
import { formatPartialList } from '../../util/text.js';
import {
  applyRebuild,
  listConflictFindings,
  syncWorkingTree,
  getUnsyncedStore,
  loadEditableStore,
  loadValidStore,
} from '../editing.js';
import { lockProject } from '../lock.js';
import { type ExitCode, EXIT, printLines, FindingsError } from '../output.js';
import { openProject, type Project } from '../project.js';

interface BuildOptions {
  check?: boolean;
  force?: boolean;
  hook?: boolean;
}

export default async function runBuild({ check, force, hook }: BuildOptions): Promise<ExitCode> {
  const project = openProject();
  if (check) return checkBuild(project);
  await lockProject(project);
  const store = force ? await loadValidStore(project) : await loadEditableStore(project);
  const { outputs } = getGeneration(getUnsyncedStore(project) ?? store);
  const rebuilt = await rebuildStore(store, [], project.now, { discardsDirectEdits: force });
  const changes = applyRebuild(project, rebuilt, { isBuild: !hook, printMessages: printLines });
  const paths = deduplicate([...outputs, ...rebuilt.context.generation().outputs].map(({ path }) => path));
  const written = changes.filter(({ path }) => paths.includes(path));
  if (changes.length === 0 && rebuilt.changes.length > 0) printLines(['The files are regenerated after the merge.']);
  else if (changes.length === 0 && !store.sync?.conflicts.length) printLines([describeUpToDate(store, paths)]);
  for (const change of written) printLines(describeWrite(change, outputs, force, store));
  if (written.length > 0) reportIgnoredFiles(project, store, paths);
  if (hook) return requestStaging(project, changes, [...paths, store.config.memories_dir]);
  return store.sync?.conflicts.length ? EXIT.findings : EXIT.clean;
}

/** A store that git ignores too is private on purpose. */
function reportIgnoredFiles({ git }: Project, { config }: Store, paths: readonly string[]): void {
  const directory = `${config.memories_dir}/`;
  const ignored = filterIgnoredPaths(git, [directory, ...paths]);
  if (ignored.length > 0 && !ignored.includes(directory))
    printLines([`Git ignores ${formatPartialList(ignored)}, so other checkouts lack the rules in it.`]);
}

const describeUpToDate = ({ config }: Store, paths: readonly string[]): string =>
  paths.length > 0
    ? `Up to date: ${formatPartialList(paths)}.`
    : `Nothing to write: there are no targets, or no entries for them in ${config.memories_dir}/.`;

async function checkBuild(project: Project): Promise<ExitCode> {
  const unsynced = await loadValidStore(project);
  const store = await syncWorkingTree(project, unsynced);
  const conflicts = await listConflictFindings(store, project.now);
  if (conflicts.length > 0) throw new FindingsError(conflicts);
  const changes = applyRebuild(project, await rebuildStore(store, [], project.now), { isBuild: true, dryRun: true });
  const paths = getGeneration(unsynced).outputs.map(({ path }) => path);
  const outdated = changes.map(({ path }) => `${path} is outdated. Run \`memprune build\`.`);
  const pending = store.sync?.events.filter(isStoreEvent).map(({ message }) => `  ${message}`) ?? [];
  if (pending.length > 0) printLines(['There are direct edits to sync. `memprune build` would do this:', ...pending]);
  else printLines(changes.length > 0 ? outdated : [describeUpToDate(store, paths)]);
  return changes.length > 0 ? EXIT.findings : EXIT.clean;
}

function describeWrite(
  { path, text }: FileChange,
  outputs: readonly GeneratedFile[],
  isForced: boolean | undefined,
  { sync }: Store,
): string[] {
  if (text === null) return [`Removed ${path}.`];
  const output = outputs.find((each) => each.path === path);
  const collectKeys = (source = '') =>
    new Set(
      parseBlock(listBlockLines(source)).markers.flatMap(({ key }) =>
        key && !key.startsWith('(') ? `\`${key}\`` : [],
      ),
    );
  const [before, after] = [collectKeys(output?.current), collectKeys(text)];
  // The events of a sync already name the entries, and short markers have no key.
  const listsKeys = before.size > 0 && after.size > 0 && !sync?.events.length;
  const details = {
    'Took out': listsKeys ? [...before.difference(after)] : [],
    'Put in': listsKeys ? [...after.difference(before)] : [],
    'Discarded direct edits at line':
      isForced && output ? listUnsyncedLines(output).map(({ line }) => String(line)) : [],
  };
  const lines = Object.entries(details).flatMap(([label, items]) =>
    items.length > 0 ? `  ${label} ${formatPartialList(items)}.` : [],
  );
  return [`Wrote ${path}.`, ...lines];
}

/** A hook runner notices changes to tracked files only, so a new file would be left out of the commit. */
function requestStaging({ git }: Project, changes: readonly FileChange[], paths: readonly string[]): ExitCode {
  const args = ['ls-files', '-z', '--others', '--exclude-standard', '--', ...paths];
  const untracked = git.tryRead(args)?.split('\0').slice(0, -1) ?? [];
  const written = changes.map(({ path }) => path);
  const ignored = filterIgnoredPaths(git, written);
  const unstaged = deduplicate([...written, ...untracked]).filter((path) => !ignored.includes(path));
  if (unstaged.length === 0) return EXIT.clean;
  printLines([`Stage ${formatPartialList(unstaged, 10)}, then commit again.`]);
  return EXIT.findings;
}
