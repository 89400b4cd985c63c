/** Decides whether a path that never held is certainly meant as a path in this repository. */
import { type FileTree, getBaseName, getExtension, getParentDirectory, joinPath } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension, isAuthoredFile } from '../../../repository/file-kinds.js';
import { findPath, listCompletions } from '../../../repository/path-lookup.js';
import type { Repository } from '../../../repository/repository-index.js';
import { deduplicate, groupBy, memoizeByIdentity } from '../../../util/collections.js';
import { isGlob } from '../../../util/globs.js';
import type { Diagnosis, ResolvedClaim } from '../claim.js';
import { isShipped } from '../context.js';
import type { PathClaim } from '../extract/paths.js';
import { LIBRARY_NAME } from '../extract/written-path.js';
import { listBaseDirectories } from '../text/directories.js';
import { getSentence, type InstructionLine } from '../text/lines.js';
import { hasPlaceholder } from '../text/placeholders.js';
import { isExample, isHypothetical, isItemSubject, isPointedAt, mayDescribeAbsence } from '../text/wording.js';
import { diagnoseMissing, diagnosePathChange, mayBeUntracked, traceDeletedPath } from './path-diagnosis.js';
import { COMMON_DIRECTORIES, suggestPath } from './suggestions.js';

type Peers = readonly ResolvedClaim<PathClaim>[];

/** Two or more words, which nobody chooses as a general term. */
const DISTINCTIVE_NAME = /[a-z][A-Z]|\w[-_]\w/;
/** Any project has, and any program may write, a file of such a name. */
const GENERIC_FILE_NAME = /^((config|settings|state|data|manifest)\.(json|ya?ml|toml)|SKILL\.md)$/;
const MEMORY_FILE_NAME = /^(CLAUDE|AGENTS?|GEMINI)\.md$/;
/** Files that configure a project, which nobody names in passing. */
const PROJECT_FILE_NAME =
  /^\.(travis|gitlab-ci|pre-commit-config|golangci|goreleaser|eslintrc|prettierrc)\.\w+$|^\.env\.(example|sample|template)$|^(docker-)?compose[\w.-]*\.ya?ml$|\w\.config\.([cm]?[jt]s|json)$|^(tsconfig[\w.-]*|biome)\.jsonc?$|^(requirements[\w-]*\.txt|(pyproject|ruff)\.toml|(pytest|tox|mypy)\.ini)$/;

/** A directory such as `.cursor` fills as its tool runs, and often stands for the one in a user's project. */
export const isToolDirectory = (name: string): boolean => /^\.\w/.test(name) && !COMMON_DIRECTORIES.has(name);

/** Whether the claim may mean any file of that name, even if the repository had one when it was written. */
export function isGenericName({ path, top, isBare, form, span }: PathClaim): boolean {
  const isRelied = form === 'input' || isItemSubject(span);
  if (!isBare) return isToolDirectory(top) && hasKnownExtension(path) && !isAuthoredFile(path) && !isRelied;
  if (LIBRARY_NAME.test(path) || /[A-Z]\w*['’]s $/.test(getSentence(span).before)) return true;
  if (isAuthoredFile(path) && DISTINCTIVE_NAME.test(path)) return isExample(span);
  if (span.line.instruction.isPrompt) return true;
  return (
    !isRelied &&
    (form !== 'code' || GENERIC_FILE_NAME.test(path) || isExample(span) || (isInSeries(span) && !isAuthoredFile(path)))
  );
}

/** "`setup.py`, `tox.ini` or `pyproject.toml`" lists alternatives, of which a project has one. */
function isInSeries(span: PathClaim['span']): boolean {
  const { before, after } = getSentence(span);
  return (
    /§(?: \([^()]*\))?(?:, | \/ |,? or |、)$/.test(before.slice(-40)) ||
    /^(?: \([^()]*\))?(?:, | \/ |,? or |、)§/.test(after)
  );
}

const getList = ({ block }: InstructionLine) => block.leadIn ?? block.headings;

const summarizePeers = memoizeByIdentity((peers: Peers) => {
  const existing = peers.filter(({ current }) => current.path !== undefined);
  const isCreated = ({ form, span }: PathClaim) =>
    form === 'output' ||
    /(\b(create|write|save|an?|each|every)( file)?|创建|新建):? ?\**$/i.test(getSentence(span).before);
  const countPaths = (some: Peers) => new Set(some.map(({ claim }) => claim.path)).size;
  const missingCount = countPaths(
    peers.filter(({ claim, current }) => current.state === 'fails' && !claim.isBare && claim.form !== 'argument'),
  );
  return {
    existingItems: groupBy(
      existing.filter(({ claim }) => isItemSubject(claim.span)),
      ({ claim }) => getList(claim.span.line),
    ),
    createdPaths: new Set(peers.flatMap(({ claim }) => (isCreated(claim) ? claim.path : []))),
    // A template, or a guide to the reader's own project, gets almost no path right.
    isTemplate:
      missingCount > 3 && countPaths(existing.filter(({ claim }) => !claim.path.endsWith('.md'))) < missingCount / 3,
  };
});

/** Whether a bare name is an item in a list of one directory's content, but exists only outside that directory. */
export function isMisplaced(tree: FileTree, { isBare, path, span }: PathClaim, peers: Peers): boolean {
  const siblings =
    isBare && isItemSubject(span) ? (summarizePeers(peers).existingItems.get(getList(span.line)) ?? []) : [];
  const [directory = ''] = listBaseDirectories(tree, span.line) ?? [];
  const insideCount = siblings.filter(({ current }) => getParentDirectory(current.path ?? '') === directory).length;
  const isMostlyInside = directory !== '' && insideCount >= Math.max(2, siblings.length - 1);
  return isMostlyInside && !listCompletions(tree, path).some((each) => isBelow(each, directory));
}

export function diagnoseUnprovenPath(repository: Repository, claim: PathClaim, peers: Peers): Diagnosis | undefined {
  const { tree, history } = repository;
  const { path, top, pattern, span, form } = claim;
  const { instruction } = span.line;
  if (instruction.isPrompt || isShipped(instruction) || form === 'output' || top === '..' || isGenericName(claim))
    return undefined;
  const { existingItems, createdPaths, isTemplate } = summarizePeers(peers);
  if (createdPaths.has(path) || MEMORY_FILE_NAME.test(path)) return undefined;
  const directories = claim.isRooted ? [''] : (listBaseDirectories(tree, span.line, claim.workingDirectory) ?? []);
  const listedCount = isItemSubject(span) ? (existingItems.get(getList(span.line))?.length ?? 0) : 0;

  // The line is newer than the deletion, so its author may have copied an outdated path, or may mean another one.
  const formerPath =
    pattern === path && (!claim.isBare || listedCount > 0)
      ? findPath(history.getDeletedFiles(), path, directories)
      : undefined;
  if (formerPath)
    return isHypothetical(span)
      ? undefined
      : diagnosePathChange(repository, claim, traceDeletedPath(repository, formerPath));

  if (
    form === 'argument' ||
    hasPlaceholder(path) ||
    path.includes('@') ||
    (pattern !== path && (path.split('/').length < 3 || !tree.isDirectory(top)))
  )
    return undefined;
  const parents = claim.isBare ? [] : directories.filter((directory) => tree.isDirectory(joinPath(directory, top)));
  const isCertain =
    path === top && !claim.isRooted
      ? isCertainName(claim, tree, listedCount)
      : isCertainPath(claim, tree, parents.length > 0, listedCount);
  if (
    !isCertain ||
    (isTemplate && parents.length === 0) ||
    (form === 'input' ? mayDescribeAbsence(span) || isExample(span) : isHypothetical(span))
  )
    return undefined;
  const expectedPaths = deduplicate([
    ...parents,
    ...tree.findBySuffix(top).slice(0, 5).map(getParentDirectory),
    ...directories,
  ]).map((each) => joinPath(each, path));
  if (expectedPaths.some((each) => mayBeUntracked(repository, each))) return undefined;
  return diagnoseMissing(claim, isGlob(path) ? undefined : suggestPath(tree, expectedPaths[0] ?? path));
}

/** A bare name is certain as a project file, as a script that is run, or in a list of existing files. */
function isCertainName(
  { path, form, span, isDirectory, isBare }: PathClaim,
  tree: FileTree,
  listedCount: number,
): boolean {
  const isOwnFile =
    isAuthoredFile(path) && DISTINCTIVE_NAME.test(path) && !/^[._]/.test(path) && tree.hasExtensionOf(path);
  if (
    isOwnFile &&
    (!isBare ||
      (form === 'code' &&
        MEMORY_FILE_NAME.test(span.line.instruction.file) &&
        /\bsee:? ?$/i.test(getSentence(span).before)))
  )
    return true;
  if (form === 'input') return COMMON_DIRECTORIES.has(path) || (isAuthoredFile(path) && DISTINCTIVE_NAME.test(path));
  if (PROJECT_FILE_NAME.test(path))
    return form === 'code' && !isInSeries(span) && span.line.instruction.directory === '';
  return (
    !/^[._]/.test(path) &&
    (isDirectory || hasKnownExtension(path)) &&
    listedCount >= (isDirectory || isAuthoredFile(path) ? 1 : 3)
  );
}

/** A longer path is certain if its first directory exists and the rest is no route, key, branch or symbol. */
function isCertainPath(claim: PathClaim, tree: FileTree, hasFirstDirectory: boolean, listedCount: number): boolean {
  const { path, top, form, span, isDirectory, isRooted } = claim;
  // `my-repo/src/app.ts` starts above the repository, and "A module `a.ts` gets its test in `a.test.ts`" states a convention.
  if (!tree.has(top) && tree.has(path.slice(top.length + 1)) && !COMMON_DIRECTORIES.has(top)) return false;
  if (/^\W*(an?|each|every|any) (\w+ ){0,2}(§|$)/i.test(getSentence(span).before)) return false;
  if (isRooted)
    return (
      hasFirstDirectory && path !== top && (isAuthoredFile(path) || (isDirectory && !/^(api|app|docs)$/.test(top)))
    );
  if (isToolDirectory(top))
    return hasFirstDirectory ? isAuthoredFile(path) || (isDirectory && isItemSubject(span)) : false;
  const isFileOrDirectory = isDirectory || hasKnownExtension(path) || tree.hasExtensionOf(path);
  if (!hasFirstDirectory) {
    const isPlausible =
      COMMON_DIRECTORIES.has(top) || tree.findBySuffix(top).length > 0 || listedCount > 0 || span.text.startsWith('./');
    const isVouched =
      listedCount > 0 || form === 'input' || isItemSubject(span) || isPointedAt(span) || COMMON_DIRECTORIES.has(top);
    return (
      isPlausible &&
      isVouched &&
      !getExtension(top) &&
      (isDirectory || isAuthoredFile(path) || (isItemSubject(span) && tree.hasExtensionOf(path)))
    );
  }
  if (isFileOrDirectory) return true;
  const isBranchName = /\b(feat|feature|fix|hotfix|chore)\/|\bbranch/i.test(
    `${span.line.block.headings.at(-1) ?? ''} ${span.line.block.text.slice(0, 2000)}`,
  );
  return (
    !isBranchName &&
    (form === 'input' ||
      isGlob(path) ||
      (path.split('/').length > 2 &&
        !/^[A-Z]/.test(getBaseName(path)) &&
        !path.split('/').every((each) => tree.findBySuffix(each).length > 0)))
  );
}
