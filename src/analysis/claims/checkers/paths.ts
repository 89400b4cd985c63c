import { type FileTree, getExtension, getParentDirectory, joinPath } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { hasKnownExtension, isAuthoredFile } from '../../../repository/file-kinds.js';
import { hasGlobMatch } from '../../../repository/glob-search.js';
import { MANIFEST_NAMES } from '../../../repository/manifests/names.js';
import { findPath, findPathVariant, listCompletions, resolvePath } from '../../../repository/path-lookup.js';
import type { Repository } from '../../../repository/repository-index.js';
import { deduplicate } from '../../../util/collections.js';
import { getStaticPrefix, isGlob } from '../../../util/globs.js';
import { getOnlyItem } from '../../../util/sequences.js';
import { type CheckerFactory, type Diagnosis, FAILS, type Resolution, type StaleProof, UNKNOWN } from '../claim.js';
import { listMentions } from '../extract/mentions.js';
import { type PathClaim, toPathClaim } from '../extract/paths.js';
import { listBaseDirectories } from '../text/directories.js';
import { getSentence } from '../text/lines.js';
import { isDirectoryNamedNearby, isExample, isItemSubject } from '../text/wording.js';
import { hasPlaceholder } from '../text/placeholders.js';
import {
  diagnoseMissing,
  diagnosePathChange,
  hasSameCitedLines,
  rewritePath,
  traceDeletedPath,
  wasDeleted,
} from './path-diagnosis.js';
import { diagnoseUnprovenPath, isGenericName, isMisplaced } from './unproven-paths.js';

/** `candidates` are the existing paths that the claim may denote. For a glob, they are its static prefix. */
type PathResolution = Resolution & { candidates?: readonly string[] };

/** A name that occurs in more directories than this identifies no file. */
const MAX_COMPLETIONS = 20;

/** Checks the paths and globs in prose and commands. */
export const createPathChecker: CheckerFactory<PathClaim, PathResolution> = ({ repository, instructions }) => ({
  extract: () => instructions.flatMap(listMentions).flatMap((mention) => toPathClaim(mention, repository) ?? []),
  resolve: (claims, { tree }) => claims.map((claim) => resolveClaim(claim, tree)),
  mayHaveHeld: ({ path, form }) =>
    form !== 'output' && wasDeleted(repository, isGlob(path) ? getStaticPrefix(path) : path),
  diagnose: (claim, proof) => diagnoseStalePath(repository, claim, proof),
  diagnoseUnproven: (claim, { state }, peers) =>
    state === 'fails' || isMisplaced(repository.tree, claim, peers)
      ? diagnoseUnprovenPath(repository, claim, peers)
      : undefined,
});

function resolveClaim(claim: PathClaim, tree: FileTree): PathResolution {
  const { path, isDirectory, isRooted, isBare, form, span } = claim;
  const directories = isRooted
    ? [span.line.instruction.directory, '']
    : listBaseDirectories(tree, span.line, claim.workingDirectory);
  if (!directories) return UNKNOWN;
  if (isGlob(path)) return resolveGlob(path, tree, directories);
  const exact = (isDirectory || isRooted ? findPath : findPathVariant)(tree, path, directories);
  if (exact !== undefined) return exact === '' ? UNKNOWN : { state: 'holds', path: exact, candidates: [exact] };
  // Without an extension or a trailing slash, `/setup` is a route or a command, and "client/server" is a phrase.
  if ((isRooted || form === 'word') && !isDirectory && !hasKnownExtension(path) && !tree.hasExtensionOf(path))
    return UNKNOWN;
  // `/api/` and `sync/<target>` are a route and a branch unless they start at the root.
  if ((isRooted && isDirectory) || (claim.pattern !== path && !path.includes('/'))) return FAILS;
  const suffix = path.replace(/^(\.\.\/)+/, '');
  const completions = isDirectory ? tree.findBySuffix(suffix) : listCompletions(tree, suffix);
  if (completions.length === 0) return FAILS;
  if (completions.length > MAX_COMPLETIONS) return { state: isBare && !isDirectory ? 'unknown' : 'approximate' };
  const nearest = directories.find((directory) => completions.some((each) => isBelow(each, directory)));
  const candidates = completions.filter((each) => nearest === undefined || isBelow(each, nearest));
  // A bare name in running text states no location, so it stays true wherever the file is.
  const statesLocation = !isBare || form === 'input' || isItemSubject(span);
  return { state: statesLocation ? 'approximate' : 'holds', path: getOnlyItem(candidates), candidates };
}

function resolveGlob(glob: string, tree: FileTree, directories: readonly string[]): PathResolution {
  const prefix = getStaticPrefix(glob);
  const completions = prefix ? tree.findBySuffix(prefix) : [];
  const globs = [
    ...directories.flatMap((directory) => resolvePath(directory, glob) ?? []),
    ...completions.slice(0, MAX_COMPLETIONS).map((directory) => directory + glob.slice(prefix.length)),
    ...(prefix || glob.startsWith('**') ? [] : [`**/${glob}`]),
  ];
  // Without a directory, a glob such as `*.spec.ts` is a naming convention, and claims no file.
  let isUnknown = prefix === '' || completions.length > MAX_COMPLETIONS;
  for (const each of new Set(globs)) {
    // `Tool/*Handler` names classes without their extension.
    const isMatch = hasGlobMatch(tree, each) || (!getExtension(each) && hasGlobMatch(tree, `${each}.*`));
    if (isMatch) return { state: 'holds', path: each, candidates: [getStaticPrefix(each)] };
    isUnknown ||= hasGlobMatch(tree, each) === undefined;
  }
  return isUnknown ? UNKNOWN : FAILS;
}

function diagnoseStalePath(
  repository: Repository,
  claim: PathClaim,
  { current, earlier, earlierIndex }: StaleProof<PathResolution>,
): Diagnosis | undefined {
  const { tree } = repository;
  const { span, form, pattern } = claim;
  const written = isGlob(claim.path) ? getStaticPrefix(claim.path) : claim.path;
  const getStartDirectory = (path: string) => path.split('/').slice(0, -written.split('/').length).join('/');
  if (
    isGenericName(claim) ||
    (span.line.instruction.isPrompt && (isExample(span) || hasPlaceholder(written))) ||
    isStillMeant(claim, (current.candidates ?? []).map(getStartDirectory))
  )
    return undefined;
  const candidates = earlier.candidates ?? [];
  if (isGlob(claim.path) && candidates.some((each) => tree.has(each))) return diagnoseMissing(claim);
  const histories = candidates.flatMap((path) => traceDeletedPath(repository, path) ?? []);
  const [traced] = histories;
  if (!traced || histories.length < candidates.length) return undefined;
  // A prompt writes its reports to such a directory, also after the committed ones were deleted.
  const isReportDirectory =
    earlierIndex.tree.isDirectory(traced.path) &&
    earlierIndex.tree.listFilesBelow(traced.path).every((each) => each.endsWith('.md'));
  if (span.line.instruction.isPrompt && traced.movedTo === undefined && isReportDirectory) return undefined;
  if (deduplicate(histories.map(({ movedTo, isRemoved }) => movedTo ?? isRemoved)).length > 1)
    return diagnosePathChange(repository, claim, {
      ...traced,
      movedTo: undefined,
      isRemoved: false,
      directory: undefined,
    });

  return diagnosePathChange(repository, claim, traced, (movedTo) => {
    const isInCommand = form === 'input' || form === 'argument';
    const glob = movedTo + pattern.slice(written.length);
    if (isGlob(glob) && !hasGlobMatch(tree, glob)) return undefined;
    if (isInCommand && isRunnableInPackage(tree, written, movedTo)) return undefined;
    if (!hasSameCitedLines(span, [earlierIndex, traced.path], [repository, movedTo])) return undefined;
    const bases = listBaseDirectories(earlierIndex.tree, span.line, claim.workingDirectory) ?? [];
    const directory = written.startsWith('..') ? (bases[0] ?? '') : getStartDirectory(traced.path);
    return rewritePath(span.text, { written, directory, path: traced.path }, movedTo, isInCommand);
  });
}

/** Whether a path that was exact still reads correctly from one of `directories`, as `src/app.ts` under the heading "Web". */
function isStillMeant({ span, path, form }: PathClaim, directories: readonly string[]): boolean {
  // `src/test/java` describes a layout once several modules have it.
  const isLayout =
    directories.length > 1 && path.includes('/') && !isAuthoredFile(path) && form !== 'input' && form !== 'argument';
  const isAboutEach = directories.length > 0 && /\b(each|every)\b|每个|各/i.test(getSentence(span).before);
  return isLayout || isAboutEach || directories.some((directory) => isDirectoryNamedNearby(span, directory));
}

/** `node src/app.ts` still works in the package `web/`, where `node web/src/app.ts` would not. */
const isRunnableInPackage = (tree: FileTree, written: string, movedTo: string): boolean =>
  movedTo.endsWith(`/${written}`) &&
  Object.values(MANIFEST_NAMES)
    .flat()
    .some((name) => tree.isFile(joinPath(getParentDirectory(movedTo.slice(0, -written.length)), name)));
