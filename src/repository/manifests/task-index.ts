import { getBaseName, getParentDirectory, joinPath } from '../../model/file-tree.js';
import { addToGroup, createLazyGetter, memoize, memoizeByIdentity } from '../../util/collections.js';
import { matchesWildcard } from '../../util/globs.js';
import { resolvePath } from '../path-lookup.js';
import { readFile, type RepositoryIndex } from '../repository-index.js';
import { parseTaskFile, TASK_FORMATS, type TaskFile, type TaskRunner } from './task-files.js';

/** A file in one of these directories is a task too: `mise-tasks/test/unit.sh` is `test:unit`. */
const MISE_TASK_FILE = /(?:^|\/)\.?mise[-/]tasks\/(.+?)(?:\/_default)?(?:\.\w+)?$/;

/** The tasks of one runner at one revision. */
export class TaskIndex {
  private readonly index: RepositoryIndex;
  private readonly runner: TaskRunner;

  constructor(index: RepositoryIndex, runner: TaskRunner) {
    this.index = index;
    this.runner = runner;
  }

  readonly getFile = memoize((path: string): TaskFile => parseTaskFile(this.runner, readFile(this.index, path)));

  listFilesIn(directory: string): string[] {
    const paths = TASK_FORMATS[this.runner].names.map((name) => joinPath(directory, name));
    return paths.filter((path) => this.index.tree.isFile(path));
  }

  /** Reads every task file, so call it only for a task that the nearest file lacks. */
  readonly getAll = createLazyGetter(() => {
    const { tree } = this.index;
    const { names, extension } = TASK_FORMATS[this.runner];
    const paths = new Set([
      ...names.flatMap((name) => tree.findBySuffix(name)),
      ...(extension ? tree.findByExtension(extension) : []),
    ]);
    this.index.readAll([...paths]);
    const pathsByTask = new Map<string, string[]>();
    const pathsByPackage = new Map<string, string>();
    const programs = new Set<string>();
    for (const path of paths) {
      const file = this.getFile(path);
      for (const task of file.tasks.keys()) addToGroup(pathsByTask, task, path);
      for (const program of file.programs ?? []) programs.add(program);
      if (file.packageName) pathsByPackage.set(file.packageName, path);
      for (const included of this.resolveIncludes(path)) if (included) paths.add(included);
    }
    for (const path of this.runner === 'mise task' ? tree.listFilesBelow('') : []) {
      const name = MISE_TASK_FILE.exec(path)?.[1];
      if (name) addToGroup(pathsByTask, name.replaceAll('/', ':'), path);
    }
    return { paths, pathsByTask, pathsByPackage, programs };
  });

  /** Lists `path` and its transitive includes, with undefined for an include that is not in the repository. */
  readonly listWithIncludes = memoize((path: string): (string | undefined)[] => {
    const paths = new Set<string | undefined>([path]);
    for (const each of paths) for (const included of each ? this.resolveIncludes(each) : []) paths.add(included);
    return [...paths];
  });

  /** Whether `path` or one of its includes may define `task` in a form that cannot be read. */
  canDefine(path: string, task: string): boolean {
    return this.listWithIncludes(path).some(
      (each) =>
        each === undefined ||
        this.getFile(each).patterns?.some(({ prefix, suffix }) => task.startsWith(prefix) && task.endsWith(suffix)),
    );
  }

  private resolveIncludes(path: string): (string | undefined)[] {
    const { tree } = this.index;
    return (this.getFile(path).includes ?? []).flatMap((include) => {
      // Settings and compiler output define no tasks.
      if (/env|\.d$|local/i.test(include)) return [];
      const suffix = include.replace(/^.*%\/?/, '');
      // Make resolves an include from the working directory, and just from the including file.
      const candidates = [resolvePath(getParentDirectory(path), suffix) ?? suffix, suffix];
      if (!suffix.includes('*')) return [...candidates, ...tree.findBySuffix(suffix)].find((each) => tree.isFile(each));
      return candidates.flatMap((glob) =>
        tree
          .listChildren(getParentDirectory(glob))
          .filter((each) => matchesWildcard(getBaseName(each), getBaseName(glob))),
      );
    });
  }
}

const getIndexesByRunner = memoizeByIdentity((index: RepositoryIndex) =>
  memoize((runner: TaskRunner) => new TaskIndex(index, runner)),
);

export const getTaskIndex = (index: RepositoryIndex, runner: TaskRunner): TaskIndex =>
  getIndexesByRunner(index)(runner);
