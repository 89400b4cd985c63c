import { getBaseName, getParentDirectory, joinPath, listAncestorDirectories } from '../../../model/file-tree.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { parseTaskFile } from '../../../repository/manifests/task-files.js';
import { getTaskIndex } from '../../../repository/manifests/task-index.js';
import { readFile, type Repository, type RepositoryIndex } from '../../../repository/repository-index.js';
import { deduplicate } from '../../../util/collections.js';
import { getOnlyItem, toWordSet } from '../../../util/sequences.js';
import {
  type CheckerFactory,
  type Diagnosis,
  formatStamp,
  type Resolution,
  type StaleProof,
  UNKNOWN,
} from '../claim.js';
import { isShipped, isThirdParty } from '../context.js';
import type { TaskMention } from '../extract/mention.js';
import { listMentions } from '../extract/mentions.js';
import { BUILT_IN_COMMANDS } from '../extract/tasks.js';
import { findDirectory, listBaseDirectories } from '../text/directories.js';

import { isPlaceholder } from '../text/placeholders.js';
import { isAlsoNamed, isDirectoryNamedNearby, mayDescribeAbsence } from '../text/wording.js';
import { diagnoseMissing, formatHint, formatSubject, type ReferenceClaim } from './path-diagnosis.js';
import { suggestName } from './suggestions.js';

type TaskClaim = ReferenceClaim & TaskMention;

/** `knownTasks` are those of the nearest task files. */
type TaskResolution = Resolution & { knownTasks?: string[] };

/** Names that are given to scripts, and that no well-known program has. */
const SCRIPT_NAMES =
  toWordSet(`bench benchmark build bundle check clean compile coverage dev docs e2e fix fmt format generate
  lint migrate package preview release seed start test type-check typecheck types validate verify watch`);
/** Programs that are often run without a dependency of the same name. */
const KNOWN_PROGRAMS = toWordSet(
  'biome changeset eslint jest lint-staged nest ng node prettier svelte-kit tsc tsgo tsx turbo vite vitest',
);
const MAKEFILE_GENERATORS = ['CMakeLists.txt', 'configure', 'configure.ac', 'Makefile.am', 'Makefile.PL'];

/** Checks that package scripts, make targets and other tasks are defined. */
export const createTaskChecker: CheckerFactory<TaskClaim, TaskResolution> = ({ repository, instructions }) => ({
  extract: () =>
    instructions.flatMap(listMentions).flatMap((mention) => {
      if (mention.form !== 'task') return [];
      // `just docs::build` runs a recipe of the module `docs`.
      const name = mention.runner === 'just recipe' ? mention.name.replace(/::.*/, '') : mention.name;
      return { ...mention, name, kind: mention.runner, subject: mention.command, qualifier: mention.command };
    }),
  resolve: (claims, index) => claims.map((claim) => resolveTask(claim, index)),
  mayHaveHeld: ({ span }) => !isThirdParty(span.line.instruction),
  diagnose: (claim, proof) => diagnoseStaleTask(repository, claim, proof),
  diagnoseUnproven: (claim, current) => diagnoseUnprovenTask(repository, claim, current),
});

function resolveTask(claim: TaskClaim, index: RepositoryIndex): TaskResolution {
  const { runner, name, selector, span } = claim;
  const bases = listBaseDirectories(index.tree, span.line, claim.workingDirectory);
  if (!bases) return UNKNOWN;
  const tasks = getTaskIndex(index, runner);
  const test = (text: string) => text.includes(name) && parseTaskFile(runner, text).tasks.has(name);
  const selected = findSelectedDirectory(claim, bases, index);
  const directories =
    selected === undefined
      ? deduplicate(bases.flatMap((each) => [each, ...listAncestorDirectories(each)]))
      : [selected];
  const mainFiles = directories.flatMap((directory) => tasks.listFilesIn(directory));
  const nearFiles = mainFiles.flatMap(tasks.listWithIncludes).filter((path) => path !== undefined);
  const nearFile = nearFiles.find((path) => tasks.getFile(path).tasks.has(name));
  if (nearFile) return { state: 'holds', path: nearFile, test };

  const { pathsByTask, programs } = tasks.getAll();
  const otherFiles = selected !== undefined && runner === 'script' ? [] : (pathsByTask.get(name) ?? []);
  // "## Frontend" above `npm run dev` says where to run it.
  const namedFile = otherFiles.find(
    (path) => runner === 'mise task' || isDirectoryNamedNearby(span, getParentDirectory(path)),
  );
  const isUndecidable =
    (selector !== undefined && selected === undefined) ||
    mainFiles.some((path) => tasks.canDefine(path, name)) ||
    (claim.mayBeProgram === true && (KNOWN_PROGRAMS.has(name) || programs.has(name)));
  const path = namedFile ?? otherFiles[0];
  if (namedFile || isUndecidable) return path ? { state: 'holds', path, test } : UNKNOWN;
  const knownTasks = nearFiles.flatMap((each) => [...tasks.getFile(each).tasks.keys()]);
  // Instructions often omit which package they mean.
  return path ? { state: 'approximate', path, test, knownTasks } : { state: 'fails', knownTasks };
}

/** Returns the directory of the task file that an option such as `--filter` or `-C` selects. */
function findSelectedDirectory(
  { runner, selector }: TaskClaim,
  bases: readonly string[],
  index: RepositoryIndex,
): string | undefined {
  // `make -f release.mk` reads that file alone.
  if (selector === undefined || hasKnownExtension(selector)) return undefined;
  const tasks = getTaskIndex(index, runner);
  const manifest = tasks.getAll().pathsByPackage.get(selector);
  const directory = manifest ? getParentDirectory(manifest) : findDirectory(index.tree, selector, bases);
  return directory !== undefined && tasks.listFilesIn(directory).length > 0 ? directory : undefined;
}

function diagnoseStaleTask(
  repository: Repository,
  claim: TaskClaim,
  { current, change }: StaleProof<TaskResolution>,
): Diagnosis | undefined {
  const { runner, name, span, command } = claim;
  if (!change) return undefined;
  // The task was renamed if the change added exactly one task with the same commands.
  const [before, after, latest] = [
    change.before,
    change.after,
    readFile(repository, change.movedTo ?? change.path),
  ].map((text) => parseTaskFile(runner, text).tasks);
  const body = before?.get(name);
  const listSuccessors = (tasks?: Map<string, string>) =>
    [...(tasks ?? [])].flatMap(([task, commands]) => (body && commands === body && !before?.has(task) ? task : []));
  const successors = listSuccessors(after);
  // The successor may have been renamed again since.
  const renamed = getOnlyItem(successors);
  const successor = renamed && (latest?.has(renamed) ? renamed : getOnlyItem(listSuccessors(latest)));
  const movedTo =
    successor && resolveTask({ ...claim, name: successor }, repository).state === 'holds' ? successor : undefined;
  if (movedTo !== undefined && isAlsoNamed(span, movedTo)) return undefined;
  const suggestion = suggestName(name, current.knownTasks ?? []);
  const event = movedTo ? `was renamed to \`${movedTo}\`` : `was removed from \`${change.path}\``;
  const hint = movedTo ? 'Update it.' : current.path ? `\`${current.path}\` still has it.` : formatHint(suggestion);
  // `npm test` has no short form for another name, and `pnpm build` must not become `pnpm publish`, which is built in.
  const [program = '', ...words] = command.split(' ');
  const isShortForm = runner === 'script' && !words.some((word) => /^run(-script)?$/.test(word));
  const needsRun = isShortForm && (program === 'npm' || BUILT_IN_COMMANDS.get(program)?.has(movedTo ?? ''));
  const { path, commit, day } = change;
  return {
    message: `${formatSubject(claim)} ${event} ${formatStamp(change)}. ${hint}`,
    cause: `The ${runner} \`${name}\` ${event}`,
    replacement: movedTo && `${needsRun ? 'run ' : ''}${movedTo}${span.text.slice(name.length)}`,
    pathHistory: { path, commit, day, movedTo, isRemoved: successors.length === 0 && !current.path && !suggestion },
  };
}

function diagnoseUnprovenTask(
  repository: Repository,
  claim: TaskClaim,
  { path, knownTasks = [] }: TaskResolution,
): Diagnosis | undefined {
  const { runner, name, span } = claim;
  const { instruction } = span.line;
  if (instruction.isPrompt || isShipped(instruction) || mayDescribeAbsence(span)) return undefined;
  if (path !== undefined) {
    // A recipe of a module needs the module's name before it.
    const module = getBaseName(getParentDirectory(path));
    return runner === 'just recipe' && knownTasks.includes(module)
      ? diagnoseMissing(claim, `just ${module} ${name}`)
      : undefined;
  }

  // Without a task file, a document is a template for other projects, and `task` and `mise` may be configured globally.
  const isRunnerExpected = instruction.entry !== undefined && runner !== 'task' && runner !== 'mise task';
  if (
    (getTaskIndex(repository, runner).getAll().paths.size === 0 && !isRunnerExpected) ||
    name.includes('/') ||
    isPlaceholder(name)
  )
    return undefined;
  return needsDefinition(repository, claim) ? diagnoseMissing(claim, suggestName(name, knownTasks)) : undefined;
}

function needsDefinition(repository: Repository, { runner, name, command, mayBeProgram, span }: TaskClaim): boolean {
  const { tree } = repository;
  const { directory } = span.line.instruction;
  if (runner === 'make target') {
    const isGenerated =
      getTaskIndex(repository, runner).listFilesIn(directory).length === 0 &&
      MAKEFILE_GENERATORS.some((file) => tree.findBySuffix(file).length > 0);
    // Make has built-in rules for files such as `main.o`.
    return !isGenerated && !/\.\w$/.test(name) && !hasKnownExtension(name);
  }
  if (name === 'start' && tree.isFile(joinPath(directory, 'server.js'))) return false;
  // `pnpm lint-css` and `pnpm db:seed` are scripts, while `pnpm knip` may be a program.
  const isScriptName =
    name.includes(':') || SCRIPT_NAMES.has(name) || SCRIPT_NAMES.has(name.split(/[-_\d]/, 1)[0] ?? '');
  return mayBeProgram !== true || isScriptName || command.includes(' run ');
}
