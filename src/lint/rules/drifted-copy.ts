import { countSharedLines, findUniqueLines, indexLines } from '../../instructions/line-overlap.js';
import type { PlainFile } from '../../instructions/plain-file.js';
import type { Problem } from '../../model/finding.js';
import { groupBy, memoizeByIdentity } from '../../util/collections.js';
import { formatCount, splitLines, stripBom, truncateToLine } from '../../util/text.js';
import { findDriftedRules } from '../drifted-rules.js';
import { selectReportedItem, type TextContext } from '../rule.js';

const MIN_SHARED_LINES = 8;
const MIN_SHARED_RATIO = 0.7;

export default function checkDriftedCopies(context: TextContext): Problem[] {
  return [...findDriftedFiles(context), ...context.plainFiles.flatMap(findDriftedRules)];
}

function findDriftedFiles({ plainFiles, change }: TextContext): Problem[] {
  const getMainDirectory = ({ loaders }: PlainFile) =>
    loaders.find(({ kind, depth }) => kind === 'main' && depth === 0)?.directory;
  const mainFiles = plainFiles.filter((file) => getMainDirectory(file) !== undefined);
  return [...groupBy(mainFiles, getMainDirectory).values()].flatMap((files) =>
    files.flatMap((later, index) => {
      const earlier = files.slice(0, index).find((other) => areCopies(other, later));
      if (!earlier) return [];
      // Outside a review, the finding goes to the file that has a line to point at.
      const pair = listOwnLines(later, earlier).length > 0 ? ([earlier, later] as const) : ([later, earlier] as const);
      const here = selectReportedItem(pair, ({ path }) => path, change);
      return reportDrift(here, here === later ? earlier : later);
    }),
  );
}

const getLines = memoizeByIdentity(({ handWritten }: PlainFile) => indexLines(handWritten, { withHeadings: true }));

const listOwnLines = (file: PlainFile, other: PlainFile): number[] => findUniqueLines(getLines(file), getLines(other));

/** Files that one agent loads together are checked by `near-duplicate` instead. */
function areCopies(a: PlainFile, b: PlainFile): boolean {
  if (a.loaders.some(({ agent }) => b.loaders.some((loader) => loader.agent === agent))) return false;
  const sharedCount = countSharedLines(getLines(a), getLines(b));
  return sharedCount >= Math.max(MIN_SHARED_LINES, MIN_SHARED_RATIO * Math.max(getLines(a).size, getLines(b).size));
}

function reportDrift(here: PlainFile, other: PlainFile): Problem[] {
  const [own, missing] = [listOwnLines(here, other), listOwnLines(other, here)];
  const [exampleFile, line] = own.length > 0 ? [here, own[0]] : [other, missing[0]];
  if (line === undefined) return [];
  const counts = [
    own.length > 0 && `${formatCount(own.length, 'line')} only here`,
    missing.length > 0 && `${formatCount(missing.length, 'line')} only there`,
  ].filter(Boolean);
  const example = truncateToLine(splitLines(stripBom(exampleFile.handWritten))[line - 1] ?? '', 100);
  const message = `${here.path} and ${other.path} are copies that have drifted apart: ${counts.join(' and ')}, such as “${example}”. Make them equal, or keep one and link or import it from the other.`;
  return [{ file: here.path, line: own[0] ?? 1, keys: [], subject: [here.path, other.path].sort().join(' '), message }];
}
