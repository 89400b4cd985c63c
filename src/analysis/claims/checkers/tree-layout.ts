import { type FileTree, getParentDirectory, joinPath, listAncestorDirectories } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { findPath, findPathVariant, resolvePath } from '../../../repository/path-lookup.js';
import { deduplicate, memoize, memoizeByIdentity, sumBy } from '../../../util/collections.js';
import type { TreeMention, TreeNode } from '../extract/mention.js';
import { parseWrittenPath } from '../extract/written-path.js';
import { listBaseDirectories } from '../text/directories.js';
import { hasPlaceholder } from '../text/placeholders.js';

/** Where a node of a drawn tree is expected in the repository. */
export interface NodeLocation {
  path: string;
  /** The directory of its parent node. */
  directory: string;
  exists: boolean;
}

/** One reading of a drawn tree: `nodes` are the content of `directory`. */
interface TreeLayout {
  nodes: readonly TreeNode[];
  directory: string;
}

const MAX_COMPLETIONS = 20;
const SAMPLED_NODE_COUNT = 3;

export function getNodePath({ span }: TreeNode): string | undefined {
  const name = span.text.replace(/[:,]$/, '');
  return name.includes(' ') ? name.replace(/\/$/, '') : parseWrittenPath(name)?.path;
}

export const listDescendants = (nodes: readonly TreeNode[]): TreeNode[] =>
  nodes.flatMap((node) => [node, ...listDescendants(node.children)]);

/** Returns a function that maps the nodes of a drawn tree to paths of `tree`. Labels and comments are not mapped. */
export const getNodeLocator = memoizeByIdentity((tree: FileTree) =>
  memoize(({ roots }: TreeMention): Map<TreeNode, NodeLocation> => {
    // `~/.app/` and `my-plugin/` are the roots of trees outside the repository.
    const own = roots.filter(({ span: { text } }) => !text.startsWith('~') && !hasPlaceholder(text));
    // Several trees may share a block, each with its own root.
    const groups = own.every(({ children }) => children.length > 0) ? own.map((root) => [root]) : [own];
    const directories = (own[0] && listBaseDirectories(tree, own[0].span.line)) ?? [];
    return new Map(groups.flatMap((group) => locateNodes(tree, chooseLayout(tree, group, directories))));
  }),
);

/** Chooses the layout in which most nodes exist. A tie goes to the directory that is nearer to the text. */
function chooseLayout(tree: FileTree, roots: readonly TreeNode[], directories: readonly string[]): TreeLayout {
  let best = { nodes: roots, directory: '', existingCount: 0 };
  for (const nodes of [roots, skipLabel(tree, roots)]) {
    const parents = nodes.slice(0, SAMPLED_NODE_COUNT).flatMap((node) => {
      const path = getNodePath(node) ?? '\0';
      return tree
        .findBySuffix(path)
        .slice(0, MAX_COMPLETIONS)
        .map((each) => getParentDirectory(each.slice(0, -path.length)));
    });
    for (const directory of deduplicate([...directories, ...parents])) {
      const existingCount = countExisting(tree, { nodes, directory });
      if (existingCount > best.existingCount) best = { nodes, directory, existingCount };
    }
  }
  return best;
}

/** A single root may be a label, such as the project's name, unless it is a path into an existing directory. */
function skipLabel(tree: FileTree, [root, ...others]: readonly TreeNode[]): readonly TreeNode[] {
  if (!root || others.length > 0) return [];
  const [first = '', ...rest] = getNodePath(root)?.split('/') ?? [];
  return rest.length > 0 && tree.isDirectory(first) ? [] : root.children;
}

const countExisting = (tree: FileTree, { nodes, directory }: TreeLayout): number =>
  sumBy(nodes, (node) => {
    const path = findPath(tree, getNodePath(node) ?? '\0', [directory]);
    return path ? 1 + countExisting(tree, { nodes: node.children, directory: path }) : 0;
  });

function locateNodes(tree: FileTree, { nodes, directory }: TreeLayout): [TreeNode, NodeLocation][] {
  return nodes.flatMap((node) => {
    const name = getNodePath(node);
    const expected = name && resolvePath(directory, name);
    if (!name || !expected) return [];
    const found = findPathVariant(tree, expected, ['']) ?? findBelowOmittedDirectories(tree, name, directory);
    const path = found ?? expected;
    // The children of a file are its functions or sections.
    const isDirectory = found ? tree.isDirectory(found) : !hasKnownExtension(expected);
    const descendants = isDirectory ? locateNodes(tree, { nodes: node.children, directory: path }) : [];
    return [[node, { path, directory, exists: found !== undefined }], ...descendants];
  });
}

/** Drawn trees omit a package's `src/`, and directories with almost no other content, such as those of a Java package. */
function findBelowOmittedDirectories(tree: FileTree, name: string, directory: string): string | undefined {
  const isOmissible = (ancestor: string) =>
    ancestor.length < directory.length || tree.listChildren(ancestor).length <= 2;
  return tree
    .findBySuffix(name)
    .slice(0, MAX_COMPLETIONS)
    .find(
      (path) =>
        isBelow(path, directory) &&
        (path === joinPath(directory, `src/${name}`) ||
          listAncestorDirectories(getParentDirectory(path)).every(isOmissible)),
    );
}
