import { FileTree } from '../model/file-tree.js';
import { deduplicate, memoize } from '../util/collections.js';
import type { Differences } from '../model/history.js';

/** The files at an earlier commit, as an overlay on the `current` tree. Its cost grows with `differences` alone. */
export class RevisionTree extends FileTree {
  private readonly current: FileTree;
  private readonly differences: Differences;
  private readonly deleted: FileTree;

  constructor(current: FileTree, differences: Differences) {
    super([]);
    this.current = current;
    this.differences = differences;
    this.deleted = new FileTree(
      [...differences].flatMap(([path, blob]) => (blob && !current.isFile(path) ? path : [])),
    );
  }

  private readonly hasSurvivingFile = memoize((directory: string): boolean =>
    this.current.listChildren(directory).some((path) => this.has(path)),
  );

  override isFile(path: string): boolean {
    return this.differences.has(path) ? this.differences.get(path) !== undefined : this.current.isFile(path);
  }

  override isDirectory(path: string): boolean {
    return this.deleted.isDirectory(path) || (this.current.isDirectory(path) && this.hasSurvivingFile(path));
  }

  override listChildren(directory: string): readonly string[] {
    return this.merge((tree) => tree.listChildren(directory));
  }

  override findBySuffix(suffix: string): readonly string[] {
    return this.merge((tree) => tree.findBySuffix(suffix));
  }

  override findByExtension(extension: string): readonly string[] {
    return this.merge((tree) => tree.findByExtension(extension));
  }

  private merge(query: (tree: FileTree) => readonly string[]): string[] {
    return deduplicate([...query(this.current).filter((path) => this.has(path)), ...query(this.deleted)]);
  }
}
