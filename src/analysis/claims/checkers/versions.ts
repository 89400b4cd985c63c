import { getParentDirectory, listAncestorDirectories } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import {
  listManifests,
  type ManifestDeclaration,
  parseManifest,
  readDeclarations,
} from '../../../repository/manifests/manifests.js';
import { RUNTIMES, SERVICE_NAMES, WELL_KNOWN_PRODUCTS } from '../../../repository/manifests/products.js';
import {
  compareVersions,
  getLowestVersion,
  isLowerBound,
  parseVersion,
  startsAtVersion,
} from '../../../repository/manifests/ranges.js';
import type { Repository } from '../../../repository/repository-index.js';
import { deduplicate, groupBy } from '../../../util/collections.js';
import { truncateToLine } from '../../../util/text.js';
import { type CheckerFactory, type Claim, type Diagnosis, FAILS, UNKNOWN } from '../claim.js';
import { extractVersions, isFixableFromManifest, type VersionMention } from '../extract/versions.js';
import { listNamedPaths } from '../text/directories.js';
import { getTextBefore } from '../text/lines.js';

interface VersionClaim extends Claim, VersionMention {
  /** What the current manifests declare for the product. */
  declarations: [ManifestDeclaration, ...ManifestDeclaration[]];
}

/** Checks the versions of runtimes, dependencies and the project against the manifests and version files. */
export const createVersionChecker: CheckerFactory<VersionClaim> = ({ repository, listOwnLines }) => ({
  extract: () => toClaims(repository, listOwnLines().flatMap(extractVersions)),
  resolve: (claims, index) =>
    claims.map((claim) => {
      const { declarations, span, paths = [] } = claim;
      if (index === repository)
        return declarations.some(({ range }) => isAllowed(range, claim)) || !isRefutable(claim) ? UNKNOWN : FAILS;
      const [{ kind: claimedKind, key: claimedKey }] = declarations;
      const isStated = ({ kind, key, range }: ManifestDeclaration) =>
        (claimedKind === 'project' ? kind === claimedKind : key === claimedKey) && startsAtVersion(range, span.text);
      const path = readDeclarations(index, paths).find(isStated)?.path;
      return path ? { state: 'holds', path, test: (text) => parseManifest(path, text).some(isStated) } : FAILS;
    }),
  diagnose: (claim, { earlier }) => diagnoseVersion(claim, earlier.path),
  diagnoseUnproven: (claim) => (isEvidentlyOutdated(claim) ? diagnoseVersion(claim) : undefined),
});

function toClaims(repository: Repository, mentions: readonly VersionMention[]): VersionClaim[] {
  if (mentions.length === 0) return [];
  const versioned = readDeclarations(repository, listManifests(repository)).filter(
    ({ range }) => getLowestVersion(range) !== '',
  );
  const declarationsByKey = groupBy(versioned, ({ key }) => key);
  return mentions.flatMap((mention) => {
    const { span, keys, phrase, isLabelled, isPackageSpec } = mention;
    // "Redis 7" is the server, whatever the version of its client library.
    const isMeant = ({ key, kind }: ManifestDeclaration) =>
      isPackageSpec || kind === 'runtime' || !SERVICE_NAMES.has(key);
    const named = keys
      .map((key) => declarationsByKey.get(key))
      .find(Boolean)
      ?.filter(isMeant);
    const [first, ...others] = selectNearest(
      repository,
      mention,
      named ?? versioned.filter(({ kind }) => isLabelled && kind === 'project'),
    );
    const { isPrompt, directory } = span.line.instruction;
    // A prompt's version may match that of some unrelated package by chance.
    if (!first || (isPrompt && getParentDirectory(first.path) !== directory)) return [];
    // A line with two versions of one product, as "Node 20 warns, so move to 22", distinguishes them itself.
    const qualifier = /\w+(?=\W+v?\d[\w.-]*$)/.exec(phrase)?.[0];
    const otherVersions = new RegExp(`(?<=\\b(?:${qualifier ?? 'to'}|to|now|use) v?)\\d[\\d.]*`, 'g');
    if (span.line.text.match(otherVersions)?.some((version) => compareVersions(version, span.text) !== 0)) return [];
    const declarations: VersionClaim['declarations'] = [first, ...others];
    const subject = phrase.replace(/[*`"]/g, '');
    return {
      ...mention,
      subject,
      qualifier,
      declarations,
      paths: deduplicate(declarations.map(({ path }) => path)),
    };
  });
}

/** Selects the declarations in a manifest that the line names, or else those in or above the instruction's directory. */
function selectNearest(
  { tree }: Repository,
  { span: { line } }: VersionMention,
  declarations: readonly ManifestDeclaration[],
) {
  if (declarations.length === 0) return [];
  const { directory } = line.instruction;
  const [namedPaths, ancestors] = [listNamedPaths(tree, line), listAncestorDirectories(directory)];
  const tests = [
    (path: string) => namedPaths.includes(path),
    (path: string) => directory === '' || isBelow(path, directory),
    (path: string) => ancestors.includes(getParentDirectory(path)),
  ];
  return tests.map((test) => declarations.filter(({ path }) => test(path))).find(({ length }) => length > 0) ?? [];
}

function isAllowed(range: string, { span: { text }, isMinimum }: VersionClaim): boolean {
  if (startsAtVersion(range, text)) return true;
  // With `>=3.10` or `^19.0.0`, the team may well run 3.12 or 19.2.
  const lowest = getLowestVersion(range);
  const allowsLater =
    range.startsWith('>') || (isLowerBound(range) && parseVersion(text)[0] === parseVersion(lowest)[0]);
  return !isMinimum && allowsLater && compareVersions(text, lowest) > 0;
}

/** "Node 18+" holds beside a pin of 22, and "Zod 3+" beside Zod 4. Only the runtime's own minimum refutes a minimum. */
const isRefutable = ({ isMinimum, declarations }: VersionClaim): boolean =>
  !isMinimum || declarations.some(({ key, range }) => RUNTIMES.has(key) && isLowerBound(range));

/** A listed runtime or framework, or the "current version", that is older than the governing manifest allows. */
function isEvidentlyOutdated({ declarations, isInStack, span }: VersionClaim): boolean {
  const { isPrompt, directory } = span.line.instruction;
  const isKnown = ({ kind, key }: ManifestDeclaration) =>
    kind === 'project'
      ? /current/i.test(getTextBefore(span, 30))
      : isInStack && (RUNTIMES.has(key) || WELL_KNOWN_PRODUCTS.has(key));
  return (
    !isPrompt &&
    declarations.some(({ path }) => getParentDirectory(path) === directory) &&
    declarations.every((each) => isKnown(each) && compareVersions(span.text, getLowestVersion(each.range)) < 0)
  );
}

/** `formerPath` is the manifest that had the stated version. */
function diagnoseVersion(claim: VersionClaim, formerPath?: string): Diagnosis {
  const { span, declarations: all, isMinimum } = claim;
  // A minimum follows a lower bound, another version follows a pin, and the project's own follows the root manifest.
  const fitting = all.filter(({ kind, range, path }) =>
    kind === 'project' ? path === formerPath : isLowerBound(range) === isMinimum,
  );
  const declarations = fitting.length > 0 ? fitting : all;
  const versions = deduplicate(declarations.map(({ range }) => matchPrecision(span.text, getLowestVersion(range))));
  const { kind, key, name, path, range } =
    declarations.find((each) => each.path === formerPath) ?? declarations[0] ?? all[0];
  const cause = `\`${path}\` has ${kind === 'project' ? 'version' : `\`${name}\``} ${truncateToLine(range, 60).replace(/^>= ?([\d.]+)$/, '$1 or later')}`;
  // The image `node:20` is not version 20.0.0.
  const isTooCoarse =
    !isLowerBound(range) && parseVersion(getLowestVersion(range)).length < parseVersion(span.text).length;
  const isUnique = versions.length === 1 && !range.includes('||') && versions[0] !== span.text;
  const isCertain = formerPath !== undefined && isUnique && !isTooCoarse && isFixableFromManifest(claim, key);
  return {
    message: `This says ${span.text}, but ${cause}.${isCertain ? '' : ' Correct it, or leave the version out.'}`,
    cause,
    replacement: isCertain ? versions[0] : undefined,
  };
}

/** Returns "20" for 20.11.1 if `stated` is "18", and "1.25.0" for 1.25 if it is "1.24.0". */
function matchPrecision(stated: string, version: string): string {
  const { length } = parseVersion(stated);
  return length >= 3 && parseVersion(version).length >= 3
    ? version
    : [...parseVersion(version), 0, 0].slice(0, length).join('.');
}
