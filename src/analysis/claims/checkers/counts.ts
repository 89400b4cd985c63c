import { type FileTree, getBaseName } from '../../../model/file-tree.js';
import { isBelow } from '../../../model/snapshot.js';
import { isSamplePath, isTestPath } from '../../../repository/file-kinds.js';
import { hasChanged } from '../../../repository/repository-index.js';
import { deduplicate } from '../../../util/collections.js';
import { formatNumber } from '../../../util/text.js';
import { type CheckerFactory, type Claim, type Diagnosis, FAILS, type Resolution, UNKNOWN } from '../claim.js';
import { type CountMention, extractCounts, NUMBER_WORDS } from '../extract/counts.js';
import { listDenotedPaths, listNamedPaths, listPathsAbove, listPathsBefore } from '../text/directories.js';
import { getTextAfter, getTextBefore, type LineSpan } from '../text/lines.js';
import {
  createLineMeasure,
  createPromptMeasure,
  createTestFileMeasure,
  listDeclarationMeasures,
  listDirectoryMeasures,
  listLanguageMeasures,
  type Measure,
} from './measures.js';
import { listPrompts, type PromptFile } from './prompts.js';

interface CountClaim extends Claim, CountMention {
  measures: Measure[];
}

/** `readings` are the measures that gave the stated number at an earlier revision, and do not now. */
type CountResolution = Resolution & { readings?: { measure: Measure; earlier: number; current: number }[] };

/** Any directory may be said to contain these. Another noun must be the directory's name, unless the number is large. */
const GENERIC_NOUN = /^(files|modules|folders|directories|subdirectories|packages|crates|scripts)$/;
/** Each of these is one file or directory. */
const ONE_PATH_NOUN = /^(agents|skills|packages|crates|migrations|workflows)$/;
/** "3 packages are private" counts a subset, and a new number would contradict "3 packages (a, b, c)". */
const SUBSET_OR_ENUMERATION = /^\W*(?:[\w-]+ ){0,2}\w+s\W{0,2}(?: (?:are|have|that|which)\b| ?[(:][^,()]{1,30},)/;
const PROMPT_TYPES = new Map<string, PromptFile['type']>([
  ['skills', 'skill'],
  ['commands', 'command'],
  ['agents', 'subagent'],
  ['subagents', 'subagent'],
]);
/** A smaller number may match something by chance. */
const LARGE_COUNT = 10;
const MAX_SAME_NAME_PATHS = 6;

const isNear = (count: number, other: number, tolerance: number): boolean =>
  Math.abs(count - other) <= count * tolerance;

/** Most changes add a test. Reporting that on each pull request, or each week, would be noise. */
const isSlightDrift = (count: number, actual: number): boolean => count >= 50 && isNear(count, actual, 0.2);

const isCorrect = ({ count, isMinimum, isApproximate }: CountClaim, actual: number): boolean =>
  isMinimum ? actual >= count : isNear(count, actual, isApproximate ? 0.25 : 0);

/** Checks numbers of files, tests, tables and the like against each way to count them. */
export const createCountChecker: CheckerFactory<CountClaim, CountResolution> = ({
  repository,
  listOwnLines,
  getBase,
}) => ({
  extract: () =>
    listOwnLines()
      .flatMap(extractCounts)
      .flatMap((mention) => {
        const measures = listMeasures(repository.tree, mention);
        const paths = deduplicate(measures.map(({ path }) => path));
        const base = measures.length > 0 ? getBase() : undefined;
        if (measures.length === 0 || (base && !hasChanged(base, paths))) return [];
        return { ...mention, subject: mention.phrase, qualifier: mention.phrase, measures, paths };
      }),
  resolve: (claims, index) =>
    claims.map((claim) => {
      const { count, noun, words, isMinimum, isApproximate } = claim;
      const { isReview } = repository.history;
      const all = claim.measures.map((measure) => ({ measure, current: measure.count(repository) }));
      const differing = all.filter(({ current }) => current > 0 && !isCorrect(claim, current));
      if (index === repository) {
        const isAcceptable = all.some(
          ({ measure, current }) =>
            (!measure.isPartial && isCorrect(claim, current)) || (isReview && isSlightDrift(count, current)),
        );
        return isAcceptable || differing.length === 0 ? UNKNOWN : FAILS;
      }
      const compared = differing.map((reading) => ({ ...reading, earlier: reading.measure.count(index) }));
      const readings = compared.filter(({ earlier }) => isCorrect(claim, earlier) && isNear(count, earlier, 0.25));
      if (readings.length > 0) return { state: 'holds', readings };
      if (isReview || isMinimum || isApproximate || count < 2 * LARGE_COUNT) return FAILS;
      // A test runner counts differently from the source: "390 tests" matched 370 declarations, and does not match 460.
      const drifted = compared.filter(
        ({ earlier, current, measure }) =>
          !isNear(count, current, 0.03) &&
          !isNear(earlier, current, 0.005) &&
          isNear(count, earlier, noun === 'tests' || words.includes('test') ? 0.25 : 0.1) &&
          !(noun === 'tests' && measure.countsPaths),
      );
      return drifted.length > 0 ? { state: 'approximate', readings: drifted } : FAILS;
    }),
  diagnose(claim, { earlier: { readings = [] } }) {
    const [first] = readings;
    if (!first) return undefined;
    // A directory of 19 tools that gains two files may have gained two helpers.
    const isCounted = !first.measure.countsPaths || GENERIC_NOUN.test(claim.noun) || ONE_PATH_NOUN.test(claim.noun);
    const isUnderstood = isCounted && !SUBSET_OR_ENUMERATION.test(getTextAfter(claim.span, 60));
    return diagnoseCount(
      claim,
      first,
      isUnderstood && readings.every(({ current, earlier }) => current === first.current && earlier === claim.count),
    );
  },
  /** "`.claude/agents/`: 37 agents" is certain without history if that directory has 40. */
  diagnoseUnproven(claim) {
    const { noun, count, span, measures } = claim;
    if (
      repository.history.isReview ||
      span.line.instruction.isPrompt ||
      !ONE_PATH_NOUN.test(noun) ||
      !span.line.text.includes(`${noun}/`)
    )
      return undefined;
    const measure = measures.find(
      (each) => getBaseName(each.path) === noun && isNear(count, each.count(repository), 0.25),
    );
    return measure && diagnoseCount(claim, { measure, current: measure.count(repository), earlier: count }, false);
  },
});

function listMeasures(tree: FileTree, { span, noun, words, count }: CountMention): Measure[] {
  const { line } = span;
  if (noun === 'lines')
    return listPathsBefore(tree, span)
      .filter((path) => tree.isFile(path))
      .map(createLineMeasure);
  const { directory, isPrompt } = line.instruction;
  // "features (20 modules)" names its directory by a word.
  const [, label = ''] = /(?<![\w/.-])([a-z][\w-]+) \(~?$/.exec(getTextBefore(span, 40)) ?? [];
  const onLine = [
    ...(GENERIC_NOUN.test(noun) ? listDenotedPaths(tree, line, label) : []),
    ...listNamedPaths(tree, line),
  ];
  if (isPrompt && onLine.length === 0 && count < LARGE_COUNT) return [];
  // A tree node such as "├── lsp/" is about its own directory, even if the name is ambiguous.
  const named = onLine.length > 0 || /─ \S+\/ /.test(line.text) ? onLine : listPathsAbove(tree, line);
  const paths = onLine.length > 0 ? onLine : deduplicate([...named, directory]);
  const isDirectory = (path: string) => tree.isDirectory(path);

  const isNamedByNoun = (path: string) =>
    words.some((word) => [word, `${word}s`].includes(getBaseName(path).toLowerCase()));
  const sameName = (onLine.some(isDirectory) ? [] : tree.findBySuffix(noun.replace('subagents', 'agents'))).filter(
    (path) => (directory === '' || isBelow(path, directory)) && !isSamplePath(`${path}/`) && !isTestPath(`${path}/`),
  );
  // Some deep directory named `hooks` will have had five files, so "5 lifecycle hooks" needs more evidence.
  const isProbable = (path: string) =>
    count >= LARGE_COUNT ||
    (words.filter((word) => !/^(slash|custom)$/.test(word)).length === 1 &&
      path.slice(directory.length + 1).split('/').length <= 2);
  const directories = deduplicate([
    ...named.filter(
      (path) => isNamedByNoun(path) || GENERIC_NOUN.test(noun) || (count >= LARGE_COUNT && onLine.length > 0),
    ),
    ...(sameName.length > MAX_SAME_NAME_PATHS ? [] : sameName.filter(isProbable)),
  ]).filter(isDirectory);

  const type = PROMPT_TYPES.get(noun);
  const hasPrompts = (path: string) =>
    listPrompts(tree).some((prompt) => prompt.type === type && isBelow(prompt.path, path));
  const suites = listTestSuites(tree, span);
  // "3 tests" without a path is an unknown subset of all tests.
  const isTotal = count >= (noun === 'tests' ? 2 * LARGE_COUNT : 4);
  return [
    ...(words.includes('test') && /^(files|suites|modules)$/.test(noun)
      ? [...suites, ...paths].filter(isDirectory).map(createTestFileMeasure)
      : []),
    ...(noun === 'tests' ? suites.flatMap((path) => listDeclarationMeasures(noun, path)) : []),
    ...(noun === 'files' ? [...paths, 'src'].flatMap((path) => listLanguageMeasures(words[0] ?? '', path)) : []),
    ...paths.filter((path) => path !== directory || isTotal).flatMap((path) => listDeclarationMeasures(noun, path)),
    ...directories.flatMap((path) =>
      type && hasPrompts(path) ? createPromptMeasure(type, path) : listDirectoryMeasures(path),
    ),
  ];
}

/** Lists the paths of the test suite that the number is about, as `tests/e2e/` for "E2E tests (12 tests)". */
function listTestSuites(tree: FileTree, span: LineSpan): string[] {
  const name = /\b(unit|integration|e2e)\b/i
    .exec(`${getTextAfter(span, 13)} ${getTextBefore(span, 30)}`)?.[0]
    .toLowerCase();
  return (name ? [name, `${name}.rs`] : [])
    .flatMap((each) => listDenotedPaths(tree, span.line, each))
    .filter((path) => isTestPath(`${path}/`));
}

function diagnoseCount(
  { span, count }: CountClaim,
  { measure, current, earlier }: NonNullable<CountResolution['readings']>[number],
  isCertain: boolean,
): Diagnosis {
  const change = `number of ${measure.description} ${earlier === count ? 'is now' : `went from ${formatNumber(earlier)} to`} ${formatNumber(current)}`;
  return {
    message: `This says ${span.text}, but the ${change}.${isCertain ? '' : ' Correct the number, or leave it out.'}`,
    cause: `The ${change}`,
    isMinor: isSlightDrift(count, current),
    replacement: isCertain ? formatLike(span.text, current) : undefined,
  };
}

/** Formats `count` in the style of `example`: "1,200", "1200" or "Six". */
function formatLike(example: string, count: number): string {
  if (/^\d/.test(example)) return example.includes(',') ? formatNumber(count) : String(count);
  const word = NUMBER_WORDS[count] ?? String(count);
  return /^[A-Z]/.test(example) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}
