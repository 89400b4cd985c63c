// Moves the sections of a store to topics, by setting `load` and `topic` on their entries.
import { findImports } from '../../instructions/imports.js';
import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import {
  type Entry,
  getEntryHeadings,
  isKeepUntilActive,
  isOnDemand,
  isProtected,
  isVendored,
} from '../../model/entry.js';
import { getLinkBaseDirectory } from '../../model/nested-targets.js';
import { resolveTarget } from '../../model/targets/catalog.js';
import type { Store } from '../../store/load/store.js';
import type { ExpectedFile } from '../../store/render/expected-files.js';
import { sortForRendering } from '../../store/render/order.js';
import {
  createAnchorMatcher,
  type EntrySection,
  findCopiedLines,
  listOwnAnchors,
  groupEntrySections,
} from '../../store/render/pointers/entry-pointers.js';
import { findDocumentTitle } from '../../store/render/topics.js';
import { deduplicate, sumBy } from '../../util/collections.js';
import { addDays, toIsoDate } from '../../util/time.js';
import type { StageContext } from '../stage.js';
import {
  listTopicSections,
  type MemoryDocument,
  type PinReason,
  type PlannedTopic,
  type SourceSection,
} from './document.js';
import { listIncomingAnchors } from './hand-written.js';
import { scoreSections } from './score.js';

export type MoveContext = Pick<StageContext, 'store' | 'now' | 'getEntryUse' | 'isOffered' | 'isIgnored'>;

const DEFAULT_PRIORITY = 10;
const SCORE_PER_PRIORITY = 0.4;

/** Returns the evidence if agents' logs show that `entry` is unused. */
export function findDisuse(entry: Entry, { getEntryUse }: MoveContext): string | undefined {
  const disuse = getEntryUse(entry)?.disuse;
  return disuse?.kind === 'unused' ? disuse.evidence : undefined;
}

function isInUse(entry: Entry, { store, getEntryUse, now }: MoveContext): boolean {
  const hit = getEntryUse(entry)?.lastHit;
  // A commit near a path that an entry merely names is weak evidence. One inside its scope is not.
  const isEvidence = hit !== undefined && (hit.source !== 'git' || entry.scope.length > 0);
  return isEvidence && hit.day >= addDays(toIsoDate(now), -store.config.hit_window_days);
}

function findEntryPin(entry: Entry, { now, isOffered }: MoveContext): PinReason | undefined {
  if (isOnDemand(entry)) return 'pointer';
  if (entry.load === 'always' || isKeepUntilActive(entry, now)) return 'kept';
  return isVendored(entry) || entry.origin.hasAnchor || !isOffered(entry) ? 'excluded' : undefined;
}

/** Returns the sections that overlap another tool's marker block. */
function findMarkedSections(sections: readonly EntrySection[]): Set<EntrySection | undefined> {
  const owners = sections.flatMap((section) => ['', ...section.body].map(() => section));
  const blocks = findMarkerBlocks(sections.flatMap(({ body }) => ['', ...body]));
  return new Set(blocks.flatMap(({ from, to }) => owners.slice(from, to)));
}

const getMoveFields = ({ name, directory }: PlannedTopic, { scope, content }: Entry) => ({
  load: 'on-demand' as const,
  topic: name,
  // Claude Code loads the imports of a path-scoped rule at the start of every session.
  ...(directory !== undefined &&
    scope.length === 0 &&
    findImports(content).length === 0 && { load_with: [`${directory}/`] }),
});

/** `files` are the generated files of the directory `home`. */
export function createEntryDocument(
  context: MoveContext,
  files: readonly ExpectedFile[],
  home: string,
): MemoryDocument {
  const { store } = context;
  const paths = files.map(({ path }) => path);
  const listed = files.flatMap(({ entries, topics = [] }) => [
    ...entries,
    ...topics.flatMap((topic) => (topic.directory ? [] : topic.entries)),
  ]);
  const entries = sortForRendering(deduplicate(listed), store);
  const [titled, untitled] = [true, false].map((isTitled) =>
    entries.filter((entry) => getEntryHeadings(entry).length > 0 === isTitled),
  );
  const outline = groupEntrySections([...(titled ?? []), ...(untitled ?? [])]);
  const [markedSections, documentTitle] = [findMarkedSections(outline), findDocumentTitle(entries)];
  const isLinked = createAnchorMatcher(listOwnAnchors(entries.map(({ content }) => content).join('\n')));
  // The generator sees no link from another file, and would drop the heading that it leads to.
  const isLinkedFromOutside = createAnchorMatcher(listIncomingAnchors(store, paths));

  const toSourceSection = (section: EntrySection): SourceSection => {
    const { headings, body } = section;
    const movable = section.entries.filter((entry) => !isProtected(entry, store.config));
    const isOpening =
      headings.length === 0
        ? section.entries[0] === entries[0] && entries[0]?.bullet === false
        : headings.join() === documentTitle;
    const pins: (PinReason | false | undefined)[] = [
      markedSections.has(section) && 'marker-block',
      ...section.entries.map((entry) => (isOnDemand(entry) || movable.includes(entry)) && findEntryPin(entry, context)),
      isOpening && 'opening',
      movable.length === 0 && section.entries.length > 0 && 'protected',
      isLinkedFromOutside(section) && 'links',
    ];
    const listCopiedLines = (entry: Entry) => {
      const lines = entry.content.split('\n');
      return movable.includes(entry)
        ? findCopiedLines({ ...entry, topic: '' }).map((index) => lines[index] ?? '')
        : lines;
    };
    const disuses = movable.map((entry) => findDisuse(entry, context));
    const meanPriority = sumBy(movable, ({ priority }) => priority - DEFAULT_PRIORITY) / Math.max(1, movable.length);
    return {
      headings,
      // An on-demand entry is no longer loaded.
      body: section.entries.some(isOnDemand) ? [] : body,
      entries: movable,
      copiedLines: section.entries.flatMap(listCopiedLines),
      isLinked: isLinked(section),
      pin: pins.find(Boolean) || undefined,
      bonus: meanPriority * SCORE_PER_PRIORITY + Number(movable.some((entry) => isInUse(entry, context))),
      disuse: disuses.every(Boolean) ? disuses[0] : undefined,
    };
  };
  const directory = getLinkBaseDirectory({ scope: home ? [`${home}/`] : [] }, store.config);
  const scored = scoreSections(outline.map(toSourceSection), directory, store.snapshot);
  // Entries without a heading have no order to keep, so those that are needed least become neighbours.
  const rank = ({ headings, pin, disuse, need }: (typeof scored)[number]) =>
    headings.length > 0 ? -2 : pin ? 2 : disuse ? -1 : need;
  const sections = scored.toSorted((a, b) => rank(a) - rank(b)).map((section, index) => ({ ...section, index }));

  const listEntries = (topic: PlannedTopic) => listTopicSections(topic).flatMap((section) => section.entries);
  return {
    paths,
    home,
    sections,
    supportsPathRules: store.config.targets
      .map(resolveTarget)
      .some(({ scoped, scopedTopics }) => scoped ?? scopedTopics),
    preview: (current: Store, topics) => {
      const moved = new Map(
        topics.flatMap((topic) =>
          listEntries(topic).map((entry) => [entry, { ...entry, ...getMoveFields(topic, entry) }]),
        ),
      );
      return { ...current, entries: current.entries.map((entry) => moved.get(entry) ?? entry) };
    },
    write: (editor, moved, declined) => {
      for (const topic of moved)
        for (const entry of listEntries(topic)) editor.setFields(entry, getMoveFields(topic, entry));
      for (const entry of declined.flatMap(listEntries)) editor.setFields(entry, { load: 'always' });
    },
  };
}
