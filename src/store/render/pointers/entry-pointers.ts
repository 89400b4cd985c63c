// Decides where a generated file has pointers, and which rules it copies below them.
import { listHeadingAnchors } from '../../../markdown/anchors.js';
import { type Entry, getEntryHeadings, isOnDemand } from '../../../model/entry.js';
import { groupBy, memoizeByIdentity } from '../../../util/collections.js';
import type { Store } from '../../load/store.js';
import { INDEX_HEADING } from '../index-lines.js';
import { formatDestination, listDestinations } from '../links.js';
import { findDocumentTitle, type Topic } from '../topics.js';
import { findBindingLines } from './binding-rules.js';
import { detectLanguage, PHRASES } from './phrases.js';
import { type OutlineSection, type Segment, splitSegments } from './segments.js';
import { formatPointer } from './sentence.js';

/** The consecutive entries under one heading. A heading that has only subsections has none. */
export interface EntrySection extends OutlineSection {
  entries: Entry[];
}

export interface EntryPointer {
  /** The topic, with only the entries that this pointer covers. */
  topic: Topic;
  /** The heading path that it stands under. */
  section: readonly string[];
  text: string;
  /** It has no place in the outline, and follows the entries under `INDEX_HEADING`. */
  isIndexed: boolean;
}

/** Groups `entries` by heading, in order. Each entry without a heading is a section of its own. */
export function groupEntrySections(entries: readonly Entry[]): EntrySection[] {
  const sections: (EntrySection & { body: string[] })[] = [];
  for (const entry of entries) {
    const [headings, previous] = [getEntryHeadings(entry), sections.at(-1)?.headings ?? []];
    const mismatch = headings.findIndex((heading, depth) => heading !== previous[depth]);
    const isSame = mismatch < 0 && headings.length === previous.length && headings.length > 0;
    for (let depth = mismatch < 0 ? headings.length : mismatch + 1; !isSame && depth <= headings.length; depth++)
      sections.push({ headings: headings.slice(0, depth), body: [], entries: [] });
    sections.at(-1)?.entries.push(entry);
    sections.at(-1)?.body.push(...entry.content.split('\n'), '');
  }
  return sections;
}

/**
 * Returns the indexes of the content lines that are copied below the pointer to `entry`. The rules of an entry that
 * its author limited with `when` or `scope` hold for that occasion alone. A prune sets `topic`, and limits nothing.
 */
export const findCopiedLines = memoizeByIdentity((entry: Entry): number[] => {
  const body = entry.content.split('\n');
  if (entry.never_prune) return [...body.keys()];
  const isLimited = entry.topic === undefined && (entry.when !== undefined || entry.scope.length > 0);
  return isLimited ? [] : findBindingLines({ headings: getEntryHeadings(entry), body });
});

/** Returns a test for whether one of `anchors` may lead to a section. Repeated headings all pass, so their suffixes stay. */
export function createAnchorMatcher(anchors: readonly string[]): (section: OutlineSection) => boolean {
  const decode = (anchor: string) => new URLSearchParams(`a=${anchor.slice(1)}`).get('a')?.toLowerCase() ?? '';
  const names = new Set(anchors.map(decode).flatMap((name) => [name, name.replace(/-\d+$/, '')]));
  return ({ headings }) =>
    names.size > 0 && listHeadingAnchors(headings.slice(-1).map((text) => ({ text }))).some((name) => names.has(name));
}

/** Returns the anchors, with "#", of the links from `text` to its own headings. */
export const listOwnAnchors = (text: string): string[] =>
  text.includes('#') ? listDestinations(text).flatMap(({ path, anchor }) => (path === '' ? anchor : [])) : [];

/** Returns the runs of consecutive sections with entries of `topic`, each with the section that follows it. */
function findRuns(sections: readonly EntrySection[], topic: Topic, documentTitle?: string) {
  const members = new Set(topic.entries);
  const isMoved = sections.map(({ entries }) => entries.some((entry) => members.has(entry)));
  for (let index = sections.length - 2; index >= 0; index--) {
    const { entries, headings } = sections[index] as EntrySection;
    const isTitle = headings.length === 1 && headings[0] === documentTitle;
    if (entries.length === 0 && !isTitle) isMoved[index] = isMoved[index + 1] ?? false;
  }
  const runs: { run: EntrySection[]; next?: EntrySection }[] = [];
  sections.forEach((section, index) => {
    if (!isMoved[index]) return;
    if (!isMoved[index - 1]) runs.push({ run: [] });
    const last = runs.at(-1) ?? { run: [] };
    last.run.push(section);
    last.next = sections[index + 1];
  });
  return runs;
}

/** Returns the pointers of the file at `path`. `entries` are its own and those of its `topics`, in rendering order. */
export function listEntryPointers(
  path: string,
  entries: readonly Entry[],
  topics: readonly Topic[],
  store: Store,
): EntryPointer[] {
  if (topics.length === 0) return [];
  const text = entries.map(({ content }) => content).join('\n');
  const language = detectLanguage(text);
  const isLinked = createAnchorMatcher(listOwnAnchors(text));
  const keepsHeading = (section: EntrySection) =>
    isLinked(section) || section.entries.some((entry) => !isOnDemand(entry) || findCopiedLines(entry).length > 0);
  const sections = groupEntrySections(entries.filter((entry) => getEntryHeadings(entry).length > 0));
  const documentTitle = findDocumentTitle(store.entries);

  return topics.flatMap((topic) => {
    const destination = formatDestination(path, topic.path);
    const createPointer = (
      segment: Segment<OutlineSection>,
      covered: Entry[],
      isIndexed: boolean,
      anchor = '',
    ): EntryPointer => {
      const { before, workIn } = PHRASES[language];
      const scope = topic.directory ?? (isIndexed ? covered[0]?.scope[0] : undefined);
      const when = topic.directory ? undefined : covered.find((entry) => entry.when !== undefined)?.when;
      const options = {
        language,
        documentTitle,
        destination: destination + anchor,
        when: when ?? (scope && before([workIn(`\`${scope}\``)])),
      };
      const section = isIndexed ? [INDEX_HEADING] : segment[0].headings;
      return { topic: { ...topic, entries: covered }, section, isIndexed, text: formatPointer(segment, options) };
    };
    if (topic.directory) return createPointer([{ headings: [], body: [] }], topic.entries, true);

    const members = new Set(topic.entries);
    const segments = findRuns(sections, topic, documentTitle).flatMap(({ run, next }) =>
      splitSegments(run, keepsHeading, next),
    );
    const pointers = segments.map((segment, index) => {
      const covered = segment.flatMap((section) => section.entries).filter((entry) => members.has(entry));
      const [anchor = ''] = listHeadingAnchors(segment[0].headings.slice(-1).map((text) => ({ text })));
      return createPointer(segment, covered, false, index > 0 && anchor ? `#${anchor}` : '');
    });
    // The keys stand in for the headings that these entries lack.
    const untitled = groupBy(
      topic.entries.filter((entry) => getEntryHeadings(entry).length === 0),
      ({ when }) => when,
    );
    const toSection = ({ key, content, when }: Entry) => ({
      headings: when ? [] : [key.replace(/^\d+-|[-_]/g, ' ').trim()],
      body: content.split('\n'),
    });
    const indexed = [...untitled.values()].map(([first, ...rest]) =>
      createPointer([toSection(first), ...rest.map(toSection)], [first, ...rest], true),
    );
    return [...pointers, ...indexed];
  });
}
