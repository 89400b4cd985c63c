import type { Block } from '../../../markdown/blocks.js';
import { type FileTree, getParentDirectory, joinPath, listAncestorDirectories } from '../../../model/file-tree.js';
import type { Instruction } from '../../../model/instruction.js';
import { getScopeDirectory, isNegation } from '../../../model/scope.js';
import { isBelow } from '../../../model/snapshot.js';
import { findPath, resolvePath } from '../../../repository/path-lookup.js';
import { deduplicate, memoizeByIdentity } from '../../../util/collections.js';
import { getTextBefore, type InstructionLine, type LineSpan } from './lines.js';

const PATH_WITH_DIRECTORY = /(?<![\w.@-]|[\w.~/]\/)[\w.-]+\/[\w./-]*/g;
const ANY_PATH = /(?<![\w./:-])(?:[\w.@-]*\/[\w./@-]*|[\w-]*(?:\.[a-z][\w-]*)+|[A-Z]\w+file\b)/gi;
const MAX_SEARCHED_LENGTH = 600;
const MAX_BASE_DIRECTORIES = 8;
/** A name that more files share, such as `index.ts`, identifies none of them. */
const MAX_SAME_NAME_PATHS = 6;

/** A path may start from the scope, the file's directory or an ancestor, or in a skill from the skill's directory. */
const listDefaultDirectories = memoizeByIdentity(({ audience, directory, linkDirectory }: Instruction): string[] => {
  const scopes = audience.scope.filter((scope) => !isNegation(scope));
  const scopeDirectories = scopes.flatMap((scope) => resolvePath('', getScopeDirectory(scope)) ?? []);
  return deduplicate([...scopeDirectories, directory, ...listAncestorDirectories(directory), linkDirectory]);
});

/** Returns the directory that `text` names from one of `directories`, or that contains the file that it names. */
export function findDirectory(tree: FileTree, text: string, directories: readonly string[]): string | undefined {
  if (/^[~/$]/.test(text)) return undefined;
  const path = findPath(tree, text, directories) ?? tree.findBySuffix(resolvePath('', text) ?? text)[0];
  return path !== undefined && tree.isFile(path) ? getParentDirectory(path) : path;
}

const listIntroducedPaths = memoizeByIdentity(({ headings, leadIn }: Block): string[] =>
  [...headings, leadIn?.leadIn?.text ?? '', leadIn?.text ?? ''].flatMap(
    (text) => (text.includes('/') && text.slice(0, MAX_SEARCHED_LENGTH).match(PATH_WITH_DIRECTORY)) || [],
  ),
);

/**
 * Lists the directories that a path on `line` may start from, most specific first: `workingDirectory`, those in the
 * headings and lead-ins, and the defaults. Undefined if `workingDirectory` is not a directory of `tree`.
 */
export function listBaseDirectories(
  tree: FileTree,
  line: InstructionLine,
  workingDirectory?: string,
): string[] | undefined {
  const defaults = listDefaultDirectories(line.instruction);
  let directories = defaults;
  for (const path of listIntroducedPaths(line.block)) {
    const directory = findDirectory(tree, path, directories);
    if (directory) directories = deduplicate([directory, ...directories.slice(0, MAX_BASE_DIRECTORIES), ...defaults]);
  }
  if (workingDirectory === undefined) return directories;
  // Git lists a submodule or a symlinked directory as one file, and none of its content.
  if (directories.some((each) => tree.isInOpaqueDirectory(`${resolvePath(each, workingDirectory) ?? ''}/_`)))
    return undefined;
  const entered = findDirectory(tree, workingDirectory, directories);
  return entered === undefined ? undefined : deduplicate([entered, ...directories]);
}

/** Lists the files or directories that `text` on `line` may denote: the exact path, or else those that end with it. */
export function listDenotedPaths(
  tree: FileTree,
  { instruction: { directory } }: InstructionLine,
  text: string,
): string[] {
  const path = text.replace(/^\.?\/|[/.]+$/g, '');
  if (path === '') return [];
  const exact = [joinPath(directory, path), path].find((each) => tree.has(each));
  if (exact !== undefined) return [exact];
  const all = tree.findBySuffix(path);
  const near = all.filter((each) => isBelow(each, directory));
  const paths = near.length > 0 ? near : all;
  return paths.length > MAX_SAME_NAME_PATHS ? [] : [...paths];
}

/** Lists the files and directories that `text`, by default the line itself, names. */
export const listNamedPaths = (tree: FileTree, line: InstructionLine, text = line.text): string[] =>
  deduplicate(
    (text.slice(0, MAX_SEARCHED_LENGTH).match(ANY_PATH) ?? []).flatMap((path) => listDenotedPaths(tree, line, path)),
  );

export const listPathsBefore = (tree: FileTree, span: LineSpan): string[] =>
  listDenotedPaths(tree, span.line, getTextBefore(span, 100).match(ANY_PATH)?.at(-1) ?? '');

/** Lists the paths that introduce `line`: in the first comment of its code block, in its lead-in, or in its heading. */
export function listPathsAbove(tree: FileTree, line: InstructionLine): string[] {
  const { kind, text, leadIn, headings } = line.block;
  const title = kind === 'code' ? /^(?:#|\/\/) .*/.exec(text)?.[0] : undefined;
  const candidates = [title, leadIn?.text.slice(-200), headings.at(-1)].map((each = '') =>
    listNamedPaths(tree, line, each),
  );
  return candidates.find(({ length }) => length > 0) ?? [];
}
