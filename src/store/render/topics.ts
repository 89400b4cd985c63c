import { type Entry, getEntryHeadings, isActive, isOnDemand } from '../../model/entry.js';
import { joinPath } from '../../model/file-tree.js';
import { BEGIN } from '../../model/markers.js';
import { findNestedDirectory, getLinkBaseDirectory } from '../../model/nested-targets.js';
import { listGeneratedEntries } from '../../model/route.js';
import { resolveTarget } from '../../model/targets/catalog.js';
import { groupBy, memoizeByIdentity } from '../../util/collections.js';
import { findUnusedName, slugify, stripHeadingNumber } from '../../util/text.js';
import type { Store } from '../load/store.js';

/** The on-demand entries that share a generated file: those with one `topic`, or else those of one top-level section. */
export interface Topic {
  /** The file name without ".md". Unique in the store. */
  name: string;
  path: string;
  /** The directory whose always-loaded file has the pointer. '' is the root. */
  home: string;
  entries: Entry[];
  /** It is the instruction file of a subdirectory, which the agent does not load by itself. */
  directory?: string;
}

const UNTITLED = 'More rules';
/** On a case-insensitive file system agents would load the first three, and Windows cannot check out the others. */
const RESERVED_NAME = /^(agents|claude|gemini|con|prn|aux|nul|com\d|lpt\d)$/;
const MAX_NAME_LENGTH = 32;
const MIN_TITLE_SHARE = 0.8;
const MIN_CHAPTERS = 5;

/** Returns a file name, without ".md", for a topic on `title`. */
export const chooseTopicName = (title: string, isTaken: (name: string) => boolean): string =>
  findUnusedName(slugify(title, MAX_NAME_LENGTH) || 'topic', (name) => RESERVED_NAME.test(name) || isTaken(name));

/** Returns the heading above most entries and several chapters. It is the document's title, and names no topic. */
export function findDocumentTitle(entries: readonly Entry[]): string | undefined {
  for (const [title, below] of groupBy(entries, (entry) => getEntryHeadings(entry)[0])) {
    const chapters = new Set(below.map((entry) => getEntryHeadings(entry)[1]));
    if (below.length >= MIN_TITLE_SHARE * entries.length && chapters.size >= MIN_CHAPTERS) return title;
  }
  return undefined;
}

/** 2.0 wrote a topic with relative links beside the main file, as `CLAUDE-name.md`. Such a file keeps its path. */
function findTopicPath({ config, snapshot }: Store, name: string, entry: Entry): string {
  const stem = /CLAUDE|GEMINI/.exec(resolveTarget(config.targets[0] ?? 'claude').file)?.[0] ?? 'AGENTS';
  const formerPath = joinPath(getLinkBaseDirectory(entry, config), `${stem}-${name}.md`);
  const isDefaultDirectory = config.topics_dir === `${config.memories_dir}/topics`;
  return isDefaultDirectory && snapshot.read(formerPath)?.includes(BEGIN)
    ? formerPath
    : `${config.topics_dir}/${name}.md`;
}

export const listTopics = memoizeByIdentity((store: Store): Topic[] => {
  if (!store.entries.some(isOnDemand)) return [];
  const documentTitle = findDocumentTitle(store.entries.filter(isActive));
  const getHome = (entry: Entry) => findNestedDirectory(entry, store.config);
  const getTitle = (entry: Entry) => {
    const [first, second] = getEntryHeadings(entry);
    const title = (first === documentTitle ? second : undefined) ?? first ?? entry.when ?? entry.scope[0] ?? UNTITLED;
    return `${getHome(entry)} ${stripHeadingNumber(title)}`;
  };
  const groups = groupBy(
    listGeneratedEntries(store).filter(isOnDemand),
    // An entry that is added to a named topic's section joins that topic if the names agree.
    (entry) => `${getHome(entry)}\n${entry.topic ?? (slugify(getTitle(entry), MAX_NAME_LENGTH) || getTitle(entry))}`,
  );
  const names = new Set<string>();
  return [...groups.values()].map((entries) => {
    const [first] = entries;
    const name =
      first.topic && !RESERVED_NAME.test(first.topic.toLowerCase())
        ? findUnusedName(first.topic, (candidate) => names.has(candidate))
        : chooseTopicName(first.topic ?? getTitle(first), (candidate) => names.has(candidate));
    names.add(name);
    return { name, path: findTopicPath(store, name, first), home: getHome(first), entries };
  });
});
