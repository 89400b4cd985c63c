import { isShellBlock } from '../../../markdown/shell.js';
import { searchCode } from '../../../repository/code-search.js';
import { isSamplePath, isSourceFile } from '../../../repository/file-kinds.js';
import {
  listManifests,
  type ManifestDeclaration,
  parseManifest,
  readDeclarations,
  selectManifests,
} from '../../../repository/manifests/manifests.js';
import { RUNTIMES, SERVICE_NAMES, toProductKey, WELL_KNOWN_PRODUCTS } from '../../../repository/manifests/products.js';
import { deduplicate, groupBy, memoize } from '../../../util/collections.js';
import { sampleEvenly } from '../../../util/sequences.js';
import { type CheckerFactory, type Claim, type ClaimContext, FAILS, formatStamp, UNKNOWN } from '../claim.js';
import {
  findEnclosingInline,
  getTextAfter,
  getTextBefore,
  type InstructionLine,
  type LineSpan,
  toMatchSpan,
} from '../text/lines.js';
import { isExample } from '../text/wording.js';

interface DependencyClaim extends Claim {
  dependency: ManifestDeclaration;
}

/** The commits of the instructions, and the manifests of each, that are searched for former dependencies. */
const MAX_COMMITS = 8;
const MAX_MANIFESTS = 12;

const WORD = /(?<![\w./@-])@?[a-z][\w-]*(?:[./][a-z][\w-]*)?(?![\w/-]|\.\w)/gi;
/** Files that can run a tool which no manifest declares. */
const TOOLING_FILE =
  /(^|\/)(\.github\/workflows\/[^/]+|\.pre-commit-config\.yaml|makefile|[\w.-]+\.mk|justfile|taskfile\.\w+|dockerfile|tox\.ini|setup\.(py|cfg)|flake\.nix)$/i;
/** Well-known names that are English words too. They count if capitalized, except as a sentence's first word. */
const ENGLISH_WORD =
  /^(next|express|solid|remix|black|echo|fiber|bootstrap|parcel|nest|turbo|rollup|prettier|react|expo|clap)$/i;

/** Checks that the dependencies that the instructions name are still declared or used. */
export const createDependencyChecker: CheckerFactory<DependencyClaim> = (context) => ({
  extract() {
    // Any word may be a package, so only former dependencies are extracted.
    const formerDependencies = context.listOwnLines().length > 0 ? findFormerDependencies(context) : undefined;
    if (!formerDependencies?.size) return [];
    const findDependency = memoize((words: string) => formerDependencies.get(toProductKey(words)));
    return context.listOwnLines().flatMap((line) => extractFromLine(line, findDependency));
  },
  resolve(claims, index) {
    const unused =
      index === context.repository
        ? findUnused(context, deduplicate(claims.map(({ dependency }) => dependency)))
        : undefined;
    return claims.map(({ dependency }) => {
      if (unused) return unused.has(dependency) ? FAILS : UNKNOWN;
      const { path, key } = dependency;
      const isDeclared = (declarations: ManifestDeclaration[]) => declarations.some((each) => each.key === key);
      const test = (text: string) => text.includes(dependency.name) && isDeclared(parseManifest(path, text));
      return isDeclared(readDeclarations(index, [path])) ? { state: 'holds', path, test } : FAILS;
    });
  },
  diagnose({ subject }, { change }) {
    const cause = `\`${subject}\` is no longer a dependency`;
    return {
      message: `${cause}: it left \`${change?.path ?? ''}\` ${formatStamp(change)}. Correct the line or remove it.`,
      cause,
    };
  },
});

/** Maps product keys to the dependencies that a manifest had while the instructions existed, and that none has now. */
function findFormerDependencies({
  repository,
  memoryHistory,
  instructions,
}: ClaimContext): Map<string, ManifestDeclaration> {
  const memoryCommits = repository.history.isReview ? [] : memoryHistory.listCommits(instructions);
  const revisions = repository.getRevisions(
    deduplicate([...sampleEvenly(memoryCommits, MAX_COMMITS).reverse(), ...memoryHistory.listRecentCommits()]),
  );
  const changed = revisions.map((index) => ({
    index,
    paths: selectManifests(
      [...index.differences].flatMap(([path, blob]) => (blob ? path : [])),
      MAX_MANIFESTS,
    ),
  }));
  repository.readBlobs(changed.flatMap(({ index, paths }) => paths.map((path) => index.differences.get(path))));
  // Of several manifests that declared it, the last one wins, which is the one nearest to the root.
  const declarations = changed.flatMap(({ index, paths }) => readDeclarations(index, paths.toReversed()));
  const former = new Map(declarations.filter(({ kind }) => kind === 'dependency').map((each) => [each.key, each]));
  const current = former.size > 0 ? readDeclarations(repository, listManifests(repository)) : [];
  for (const key of [...current.map((each) => each.key), ...RUNTIMES, ...SERVICE_NAMES, 'typescript', 'kotlin'])
    former.delete(key);
  return former;
}

function extractFromLine(
  line: InstructionLine,
  findDependency: (words: string) => ManifestDeclaration | undefined,
): DependencyClaim[] {
  const words = Array.from(line.text.matchAll(WORD), (match) => toMatchSpan(line, match));
  const pairs = words.flatMap((word, index) => {
    const next = words[index + 1];
    return next?.start === word.start + word.text.length + 1 && /^[A-Z]/.test(next.text)
      ? { ...word, text: `${word.text} ${next.text}` }
      : [];
  });
  const claims = [...pairs, ...words].flatMap((span) => {
    const dependency = findDependency(span.text);
    return dependency && isPackageName(span, dependency) && !isExample(span)
      ? { span, subject: dependency.name, dependency, paths: [dependency.path] }
      : [];
  });
  return [...groupBy(claims, ({ dependency }) => dependency).values()].map(([first]) => first);
}

/** "Express endpoints" and `pathpida` name packages. "Next, run the tests" and "a watch mode" do not. */
function isPackageName(span: LineSpan, { key, name }: ManifestDeclaration): boolean {
  const inline = findEnclosingInline(span);
  // "Jest → Vitest" describes the migration itself.
  if (/^\W{0,3}(→|->)/.test(getTextAfter(span, 6))) return false;
  if (inline?.text === name) return true;
  // A prompt may list the tools of any project, as in "Jest or Vitest".
  if (
    span.line.instruction.isPrompt &&
    /(\bor|[,/]) ?$/m.test(`${getTextBefore(span, 4)}\n${getTextAfter(span, 3).replace(/([,/]).*/, '$1')}`)
  )
    return false;
  // `twine check` runs a program that may be installed on the machine, and `ask -r jest` passes a word.
  const isInCommand = inline?.kind === 'code' || isShellBlock(span.line.block);
  if (isInCommand && / -[\w-]+ $/.test(getTextBefore(span, 20))) return false;
  if (!WELL_KNOWN_PRODUCTS.has(key))
    return !isInCommand && (span.text.toLowerCase() === name.toLowerCase() || /^[A-Z]/.test(span.text));
  if (!ENGLISH_WORD.test(span.text)) return true;
  const isFirstWord = /(^|[.!?] )\W*$/.test(getTextBefore(span)) && !/^(\*\*| \d)/.test(getTextAfter(span));
  return /^[A-Z]/.test(span.text) && !isFirstWord && !/^ steps?\b/i.test(getTextAfter(span));
}

/**
 * A library may still be a transitive dependency, and a tool may run without being declared. A well-known one is in
 * use if the tooling runs it or the source imports it. Any other is in use while the code contains its name.
 */
function findUnused(
  { repository, listCodeFiles }: ClaimContext,
  dependencies: readonly ManifestDeclaration[],
): Set<ManifestDeclaration> {
  const tooling = repository
    .readAll(deduplicate([...listManifests(repository), ...listCodeFiles().filter((path) => TOOLING_FILE.test(path))]))
    .join('\n');
  const isRun = (key: string) => new RegExp(`^(?!\\s*#).*(?<![\\w./@[-])${key}(?![\\w./\\]-])`, 'm').test(tooling);
  const candidates = dependencies.filter(({ key }) => !WELL_KNOWN_PRODUCTS.has(key) || !isRun(key));
  const queries = candidates.flatMap((dependency) => {
    const { key, name } = dependency;
    const plainName = name.replace(/^\W/, '');
    const imports = [
      `from '${name}'`,
      `from "${name}"`,
      `require('${name}'`,
      `require("${name}"`,
      `import ${name}`,
      `from ${name} import`,
    ];
    return WELL_KNOWN_PRODUCTS.has(key)
      ? imports.map((word) => ({ dependency, word, accepts: ({ path }: { path: string }) => isSourceFile(path) }))
      : [key, plainName, plainName.replaceAll('-', '_'), key.charAt(0).toUpperCase() + key.slice(1)].map((word) => ({
          dependency,
          word,
        }));
  });
  const paths = listCodeFiles().filter((path) => !isSamplePath(path));
  const { matches, isComplete } = searchCode(queries, paths, repository.scan(paths));
  return new Set(isComplete ? candidates : []).difference(new Set(matches.keys().map(({ dependency }) => dependency)));
}
