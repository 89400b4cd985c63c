import { joinPath } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension, isAuthoredFile } from '../../../repository/file-kinds.js';
import type { Repository } from '../../../repository/repository-index.js';
import { memoizeByIdentity } from '../../../util/collections.js';
import { isGlob } from '../../../util/globs.js';
import { type CheckerFactory, type Diagnosis, type Resolution, type StaleProof, UNKNOWN } from '../claim.js';
import { isShipped } from '../context.js';
import type { TreeMention, TreeNode } from '../extract/mention.js';
import { listMentions } from '../extract/mentions.js';
import { getTextAfter } from '../text/lines.js';
import { hasPlaceholder } from '../text/placeholders.js';
import { isHypothetical } from '../text/wording.js';
import {
  diagnoseMissing,
  diagnosePathChange,
  mayBeUntracked,
  type ReferenceClaim,
  rewritePath,
  traceDeletedPath,
  wasDeleted,
} from './path-diagnosis.js';
import { suggestPath } from './suggestions.js';
import { getNodeLocator, getNodePath, listDescendants, type NodeLocation } from './tree-layout.js';
import { isToolDirectory } from './unproven-paths.js';

interface TreeClaim extends ReferenceClaim {
  mention: TreeMention;
  node: TreeNode;
  parent?: TreeNode;
  /** The node's path from its parent. */
  name: string;
}

type TreeResolution = Resolution & { location?: NodeLocation };

/** Checks each line of a drawn directory tree. */
export const createTreeChecker: CheckerFactory<TreeClaim, TreeResolution> = ({ repository, instructions }) => {
  /** With less than half of its nodes present, or with many placeholders, a tree shows a plan or another project. */
  const isAboutRepository = memoizeByIdentity((mention: TreeMention) => {
    const { tree } = repository;
    const locations = [...getNodeLocator(tree)(mention).values()].filter(({ directory }) =>
      tree.isDirectory(directory),
    );
    const existingCount = locations.filter(({ exists }) => exists).length;
    const nodes = listDescendants(mention.roots);
    const placeholderCount = nodes.filter(
      ({ span: { text } }) => /[[<]/.test(text) && tree.findBySuffix(text.replace(/\/$/, '')).length === 0,
    ).length;
    return existingCount >= Math.max(2, locations.length / 2) && placeholderCount < Math.max(2, nodes.length / 5);
  });
  return {
    extract: () =>
      instructions
        .flatMap(listMentions)
        .flatMap((mention) => (mention.form === 'tree' ? listClaims(mention, mention.roots) : [])),
    resolve: (claims, { tree }) =>
      claims.map(({ mention, node }) => {
        const location = getNodeLocator(tree)(mention).get(node);
        if (!location) return UNKNOWN;
        return location.exists ? { state: 'holds', path: location.path, location } : { state: 'fails', location };
      }),
    mayHaveHeld: ({ name }) => wasDeleted(repository, name),
    diagnose: (claim, proof) => diagnoseStaleNode(repository, claim, proof),
    diagnoseUnproven: (claim, { location }) =>
      location && isAboutRepository(claim.mention) ? diagnoseUnprovenNode(repository, claim, location) : undefined,
  };
};

const listClaims = (mention: TreeMention, nodes: readonly TreeNode[], parent?: TreeNode): TreeClaim[] =>
  nodes.flatMap((node) => {
    const { span } = node;
    const name = getNodePath(node);
    const own = name && !isGlob(name) ? [{ kind: 'path', span, subject: span.text, mention, node, parent, name }] : [];
    return [...own, ...listClaims(mention, node.children, node)];
  });

const isToolData = (path: string): boolean =>
  isToolDirectory(path.split('/', 1)[0] ?? '') && hasKnownExtension(path) && !isAuthoredFile(path);

function diagnoseStaleNode(
  repository: Repository,
  claim: TreeClaim,
  { earlier, earlierIndex }: StaleProof<TreeResolution>,
): Diagnosis | undefined {
  const { name, parent, mention, span } = claim;
  const { path, directory } = earlier.location as NodeLocation;
  if (isToolData(path)) return undefined;
  // If the parent's line is corrected, this line is read from the parent's new path.
  const isParentDrawn = parent !== undefined && getNodeLocator(earlierIndex.tree)(mention).has(parent);
  const newDirectory = (isParentDrawn ? traceDeletedPath(repository, directory)?.movedTo : undefined) ?? directory;
  if (repository.tree.has(joinPath(newDirectory, name))) return undefined;
  return diagnosePathChange(repository, claim, traceDeletedPath(repository, path), (movedTo) => {
    const isDrawn = (parent?.children ?? mention.roots).some((sibling) =>
      isBelow(`${movedTo}/`, joinPath(newDirectory, getNodePath(sibling) ?? '\0')),
    );
    if (isDrawn || (newDirectory !== '' && !isBelow(movedTo, newDirectory))) return undefined;
    return rewritePath(span.text, { written: name, directory: newDirectory, path }, movedTo, true);
  });
}

/** False for a phrase such as "Request flow". */
const isPathNode = ({ span, children }: TreeNode): boolean =>
  span.text.endsWith('/') ||
  hasKnownExtension(span.text) ||
  (children.length > 0 && !/^ \p{L}/u.test(getTextAfter(span, 2)));

function diagnoseUnprovenNode(
  repository: Repository,
  claim: TreeClaim,
  { path, directory }: NodeLocation,
): Diagnosis | undefined {
  const { tree } = repository;
  const { name, node, parent, span } = claim;
  const { instruction } = span.line;
  const isPath = isPathNode(node) && (!parent || isPathNode(parent) || tree.isDirectory(directory));
  // `/opt/app/` may be a directory of the machine, and files of the root are often drawn in the tree of a package.
  const isElsewhere = /^\/.+\/./.test(span.text) || hasPlaceholder(path) || tree.isFile(name);
  if (
    instruction.isPrompt ||
    isShipped(instruction) ||
    !isPath ||
    isElsewhere ||
    isToolData(path) ||
    isHypothetical(span)
  )
    return undefined;
  // Git does not list a directory that contains only untracked files.
  const children = node.children.map((child) => joinPath(path, getNodePath(child) ?? ''));
  if (
    mayBeUntracked(repository, path) ||
    (children.length > 0 && children.every((child) => mayBeUntracked(repository, child)))
  )
    return undefined;
  const traced = traceDeletedPath(repository, path);
  return traced ? diagnosePathChange(repository, claim, traced) : diagnoseMissing(claim, suggestPath(tree, path));
}
