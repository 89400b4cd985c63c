// Groups the chosen runs into topics, and names them.
import { listAncestorDirectories } from '../../model/file-tree.js';
import { isBelow, type Snapshot } from '../../model/snapshot.js';
import { getFileTree } from '../../store/render/fragments.js';
import { findExactKind } from '../../store/render/pointers/kinds.js';
import { isInformative, listPaths, splitSubtrees, toSubject } from '../../store/render/pointers/subjects.js';
import { deduplicate, sumBy } from '../../util/collections.js';
import { getChapterDepth, MAX_TOPIC_LINES, MIN_TOPIC_LINES } from './choose.js';
import type { MemoryDocument, PlannedTopic, SectionRun } from './document.js';

type RunGroup = PlannedTopic['runs'];

/** The most files that one prune adds for a document. With more topics, neighbours share a file. */
export const MAX_TOPIC_COUNT = 13;
const MIN_DIRECTORY_PATHS = 3;
/** Nearly every task touches a directory that has a larger share of the repository's files. */
const MAX_DIRECTORY_SHARE = 1 / 3;

const countLines = (runs: readonly SectionRun[]): number => sumBy(runs.flat(), ({ size }) => size.lines);
const hasOneSubject = (group: RunGroup): boolean => splitSubtrees(group.flat()).length === 1;
const getTitle = ([{ headings }]: SectionRun): string => toSubject(headings.at(-1) ?? '');

/** Puts runs in one group if they are in one chapter, or are chapters of one kind. */
export function groupRuns(runs: readonly SectionRun[], document: MemoryDocument): RunGroup[] {
  const chapterDepth = getChapterDepth(document.sections);
  const groups: RunGroup[] = [];
  const groupsBySubject = new Map<string, RunGroup>();
  for (const run of runs) {
    const { headings } = run[0];
    const kind = headings.length <= chapterDepth ? findExactKind(getTitle(run)) : undefined;
    const chapter = headings.slice(0, chapterDepth).join('\n');
    const subject = kind?.en ?? chapter;
    const group = groupsBySubject.get(subject);
    const target = group && countLines([...group, run]) <= MAX_TOPIC_LINES ? group : undefined;
    if (target) target.push(run);
    else groups.push([run]);
    // Subsections may follow only the runs of their own chapter.
    for (const key of [subject, chapter]) groupsBySubject.set(key, target ?? (groups.at(-1) as RunGroup));
  }
  return mergeSmallGroups(groups)
    .filter((group) => countLines(group) >= MIN_TOPIC_LINES)
    .map((group) => group.sort((a, b) => a[0].index - b[0].index));
}

/** Merges neighbours, the smallest first, while a group is too short for a topic or there are too many. */
function mergeSmallGroups(groups: RunGroup[]): RunGroup[] {
  const getDepth = ([[{ headings }]]: RunGroup) => headings.length;
  const [pair] = groups
    .slice(1)
    .map((second, index) => ({ index, first: groups[index] as RunGroup, second }))
    // A subsection would read as part of the chapter before it.
    .filter(({ first, second }) => getDepth(second) <= getDepth(first) && getDepth(second) > 0)
    .filter(
      ({ first, second }) =>
        groups.length > MAX_TOPIC_COUNT || Math.min(countLines(first), countLines(second)) < MIN_TOPIC_LINES,
    )
    .map(({ index, first, second }) => ({ index, merged: [...first, ...second] satisfies RunGroup }))
    .filter(({ merged }) => countLines(merged) <= MAX_TOPIC_LINES)
    .sort((a, b) => countLines(a.merged) - countLines(b.merged));
  return pair ? mergeSmallGroups(groups.toSpliced(pair.index, 2, pair.merged)) : groups;
}

/** Returns the candidate titles for the file of `group`, the best first. */
export function listTopicTitles(group: RunGroup, document: MemoryDocument): string[] {
  const chapterDepth = getChapterDepth(document.sections);
  const [first] = group;
  const { headings } = first[0];
  if (headings.length === 0) return ['More rules'];
  const [title, chapter] = [getTitle(first), toSubject(headings[chapterDepth - 1] ?? '')];
  const chapters = deduplicate(group.flat().map((section) => toSubject(section.headings[chapterDepth - 1] ?? '')));
  const isMixed = chapters.some(
    (other) => other !== chapter && (!findExactKind(other) || findExactKind(other) !== findExactKind(chapter)),
  );
  const shorten = (subject: string) =>
    subject
      .split(/[^\p{L}\p{N}]+/u)
      .filter(isInformative)
      .slice(0, 2)
      .join(' ') || subject;
  if (isMixed) return [chapters.slice(0, 2).map(shorten).join(' and ')];
  if (headings.length <= chapterDepth) return [title];
  const qualified = `${chapter} ${title}`;
  return hasOneSubject(group)
    ? [isInformative(title) && title.includes(' ') ? title : qualified, qualified]
    : [chapter, title.includes(' ') ? title : qualified];
}

/** Returns the directory that `group` is about: the one in its heading, or the one that has all the paths it names. */
export function findTopicDirectory(group: RunGroup, snapshot: Snapshot): string | undefined {
  const tree = getFileTree(snapshot);
  const isComponent = (directory: string) =>
    !/^(\.|docs?(\/|$)|$)/.test(directory) &&
    tree.isDirectory(directory) &&
    tree.listFilesBelow(directory).length <= MAX_DIRECTORY_SHARE * tree.listFilesBelow('').length;
  const resolve = (paths: string[]) =>
    deduplicate(paths.map((path) => path.replace(/^\.\/|\/$/g, ''))).filter((path) => tree.has(path));
  const [{ headings }] = group[0];
  const inHeading = hasOneSubject(group) ? resolve(listPaths([{ headings, body: [] }])).find(isComponent) : undefined;
  const paths = resolve(listPaths(group.flat()));
  const [first = ''] = paths;
  const common = [first, ...listAncestorDirectories(first)].find((directory) =>
    paths.every((path) => path === directory || isBelow(path, directory)),
  );
  return (
    inHeading ??
    (paths.length >= MIN_DIRECTORY_PATHS && common !== undefined && isComponent(common) ? common : undefined)
  );
}
