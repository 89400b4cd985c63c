import { addToGroup, groupBy, createLazyGetter, memoize } from '../util/collections.js';

export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Returns '' for a path in the root. */
export const getParentDirectory = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const joinPath = (directory: string, path: string): string =>
  directory && path ? `${directory}/${path}` : directory + path;

/** Returns the extension in lower case, without the dot. A name such as `.gitignore` has none. */
export function getExtension(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : '';
}

/** Returns the ancestors of `path`, from its parent up to the root (''). */
export function listAncestorDirectories(path: string): string[] {
  const directories = [];
  for (let directory = path; directory !== '';) directories.push((directory = getParentDirectory(directory)));
  return directories;
}

/** A repository's paths, indexed so that no lookup scans them all. Each index is built on first use. */
export class FileTree {
  private readonly files: ReadonlySet<string>;

  constructor(paths: readonly string[]) {
    this.files = new Set(paths);
  }

  private readonly children = createLazyGetter(() => {
    const children = new Map<string, string[]>([['', []]]);
    const register = (path: string) => {
      const parent = getParentDirectory(path);
      const siblings = children.get(parent);
      if (siblings) return void siblings.push(path);
      children.set(parent, [path]);
      register(parent);
    };
    this.files.forEach(register);
    return children;
  });

  private readonly byExtension = createLazyGetter(() => groupBy(this.files, getExtension));

  /** The paths that end in a suffix, grouped by the segment before it. */
  private readonly bySegmentBefore = memoize((suffix: string): ReadonlyMap<string, string[]> => {
    if (suffix === '') return groupBy([...this.files, ...this.children().keys()], getBaseName);
    const groups = new Map<string, string[]>();
    for (const path of this.findBySuffix(suffix))
      if (path !== suffix) addToGroup(groups, getBaseName(path.slice(0, -suffix.length - 1)), path);
    return groups;
  });

  /** Every file at any depth below the directory. */
  readonly listFilesBelow = memoize((directory: string): readonly string[] =>
    this.listChildren(directory).flatMap((path) => (this.isDirectory(path) ? this.listFilesBelow(path) : path)),
  );

  isFile(path: string): boolean {
    return this.files.has(path);
  }

  /** The path has no trailing slash, and '' is the root. */
  isDirectory(path: string): boolean {
    return this.children().has(path);
  }

  has(path: string): boolean {
    return this.isDirectory(path) || this.isFile(path);
  }

  /** The full paths of the files and directories directly in the directory. */
  listChildren(directory: string): readonly string[] {
    return this.children().get(directory) ?? [];
  }

  /** The files and directories whose last segments are these: `util/retry.go` finds `internal/util/retry.go`. */
  findBySuffix(suffix: string): readonly string[] {
    const [segment = ''] = suffix.split('/', 1);
    return this.bySegmentBefore(suffix.slice(segment.length + 1)).get(segment) ?? [];
  }

  findByExtension(extension: string): readonly string[] {
    return this.byExtension().get(extension) ?? [];
  }

  /** Whether any file has the path's extension. */
  hasExtensionOf(path: string): boolean {
    const extension = getExtension(path);
    return extension !== '' && this.findByExtension(extension).length > 0;
  }

  /** Whether the path lies in a symlink or submodule, whose contents are not listed. */
  isInOpaqueDirectory(path: string): boolean {
    return listAncestorDirectories(path).some((directory) => this.isFile(directory));
  }
}
