import type { FileTree } from '../../../model/file-tree.js';
import { readFile, type RepositoryIndex } from '../../../repository/repository-index.js';
import { memoize } from '../../../util/collections.js';
import { splitLines } from '../../../util/text.js';
import { type CheckerFactory, type Claim, FAILS, UNKNOWN } from '../claim.js';
import { listNames } from '../extract/names.js';
import { listDenotedPaths, listNamedPaths, listPathsAbove, listPathsBefore } from '../text/directories.js';
import { type InstructionLine, listCodeSpans, toMatchSpan } from '../text/lines.js';
import { isExample, mayDescribeHistory } from '../text/wording.js';

interface LineAnchorClaim extends Claim {
  path: string;
  first: number;
  last: number;
  /** The smallest shift that is reported. */
  minShift: number;
  /** Several files have the name, so only a symbol on the cited lines shows that `path` is the one. */
  isAmbiguous: boolean;
}

const LINES = /(?<lines>\d+(?: ?[-–] ?L?\d+)?)(?![\w.]\w|\w)/.source;
const AFTER_PATH = new RegExp(
  `(?<![\\w./:-])(?<path>[\\w./-]+\\.[a-z]\\w*)(?::L?|#L|\`?[ ,(]{1,2}(?<tilde>~)L?(?=[\\d–-]+(?:[),.;]|$))|\`?[ ,(]{1,2}L)${LINES}`,
  'dg',
);
const IN_WORDS = new RegExp(`(?<about>(?:around|near|about|~) ?)?\\blines? (?<tilde>~)?${LINES}`, 'dgi');
/** A reader still finds code that moved by fewer lines. An approximate anchor allows a tenth of its number more. */
const MIN_SHIFT = 5;
/** An anchor that names no symbol points at a region, which may move by this many lines more. */
const REGION_SHIFT = 10;

/** Checks that the code at cited line numbers has not moved. */
export const createLineAnchorChecker: CheckerFactory<LineAnchorClaim> = ({ repository, listOwnLines }) => {
  const toLines = memoize((text: string) => splitLines(text).map((line) => line.trim()));
  const readLines = (index: RepositoryIndex, path: string) => toLines(readFile(index, path) ?? '');
  return {
    extract: () => listOwnLines().flatMap((line) => extractFromLine(repository.tree, line)),
    resolve(claims, index) {
      index.readAll(claims.map(({ path }) => path));
      return claims.map((claim) => {
        const lines = readLines(index, claim.path);
        // An anchor means the code that was at those lines when it was written, so it holds at that commit.
        if (index !== repository) return lines.length > claim.first ? { state: 'holds' } : FAILS;
        return claim.first === claim.last && hasCitedName(lines, claim) ? UNKNOWN : FAILS;
      });
    },
    diagnose(claim, { earlierIndex, isAtOrigin }) {
      const { span, path, first, last } = claim;
      const [before, after] = [readLines(earlierIndex, path), readLines(repository, path)];
      const isNamed = hasCitedName(before, claim);
      if (!isNamed && (claim.isAmbiguous || !isAtOrigin)) return undefined;
      const minShift = claim.minShift + (isNamed ? 0 : REGION_SHIFT);
      const [start, end] = [first, last].map((number) => findMovedLine(before, after, number));
      const [from, to] =
        start !== undefined && Math.abs(start - first) >= minShift ? [first, start] : [last, end ?? last];
      if (Math.abs(to - from) < minShift) return undefined;
      const numbers = [start, end];
      const isCertain = isNamed && start !== undefined && end !== undefined && start <= end;
      return {
        message: `The code at \`${path}:${from}\` moved to line ${to}. Update the line number, or refer to a symbol name instead.`,
        cause: `Lines of \`${path}\` moved`,
        replacement: isCertain ? span.text.replace(/\d+/g, () => String(numbers.shift())) : undefined,
      };
    },
  };
};

function extractFromLine(tree: FileTree, line: InstructionLine): LineAnchorClaim[] {
  if (!/\d/.test(line.text)) return [];
  return [...line.text.matchAll(AFTER_PATH), ...line.text.matchAll(IN_WORDS)].flatMap((match) => {
    const span = toMatchSpan(line, match, 'lines');
    if (isExample(span) || mayDescribeHistory(span)) return [];
    const { path: written, about, tilde } = match.groups ?? {};
    const candidates = written
      ? [listDenotedPaths(tree, line, written)]
      : [listPathsBefore(tree, span), listNamedPaths(tree, line), listPathsAbove(tree, line)];
    const files =
      candidates.map((paths) => paths.filter((path) => tree.isFile(path))).find(({ length }) => length > 0) ?? [];
    const [first = 0, last = first] = span.text.match(/\d+/g)?.map(Number) ?? [];
    const anchor = {
      span,
      qualifier: written ?? match[0],
      first,
      last,
      minShift: MIN_SHIFT + ((about ?? tilde) ? first / 10 : 0),
      isAmbiguous: files.length > 1,
    };
    return files.map((path) => ({ ...anchor, subject: `${path}:${span.text}`, path, paths: [path] }));
  });
}

/** Whether a name from the instruction's line is on or beside the cited `lines`. */
function hasCitedName(lines: readonly string[], { span: { line }, first, last }: LineAnchorClaim): boolean {
  const quotedWords = listCodeSpans(line).flatMap(({ text }) => /^\w{3,}(?=\(|$)/.exec(text) ?? []);
  const cited = lines.slice(Math.max(0, first - 3), last + 2).join('\n');
  return [...listNames(line).map(({ span }) => span.text), ...quotedWords].some((name) => cited.includes(name));
}

/** Returns the new `number` of a line. A line such as `}` is located by the nearest one that is unique in both versions. */
function findMovedLine(before: readonly string[], after: readonly string[], number: number): number | undefined {
  const isUnique = (lines: readonly string[], text: string) =>
    lines.includes(text) && lines.indexOf(text) === lines.lastIndexOf(text);
  for (const offset of [0, 1, -1, 2, -2, 3, -3]) {
    const text = before[number - 1 + offset] ?? '';
    if (text.length > 5 && isUnique(before, text) && isUnique(after, text)) return after.indexOf(text) + 1 - offset;
  }
  return undefined;
}
