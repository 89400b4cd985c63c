import { type Entry, getEntryHeadings } from '../../model/entry.js';
import { memoizeByIdentity } from '../../util/collections.js';
import type { Store } from '../load/store.js';

interface SectionNode {
  /** Entries whose title is this heading. They open it. */
  titled: Entry[];
  items: (Entry | SectionNode)[];
  subsections: Map<string, SectionNode>;
}

const createSectionNode = (): SectionNode => ({ titled: [], items: [], subsections: new Map() });

const getEntryIndexes = memoizeByIdentity(
  (entries: Store['entries']) => new Map(entries.map((entry, index) => [entry, index])),
);

/** Sorts `entries` as the config's `order` says. */
export function sortForRendering(entries: readonly Entry[], store: Store): Entry[] {
  const indexes = getEntryIndexes(store.entries);
  const byPath = entries.toSorted((a, b) => (indexes.get(a) ?? 0) - (indexes.get(b) ?? 0));
  return store.config.order === 'priority' ? sortByPriority(byPath) : byPath;
}

/** Sorts by descending priority. A section stays together and ranks as its highest entry. Ties keep their order. */
function sortByPriority(entries: readonly Entry[]): Entry[] {
  const root = createSectionNode();
  for (const entry of entries.toSorted((a, b) => b.priority - a.priority)) {
    let section = root;
    for (const heading of getEntryHeadings(entry)) section = ensureSubsection(section, heading);
    (entry.title ? section.titled : section.items).push(entry);
  }
  return flattenSection(root);
}

function ensureSubsection(parent: SectionNode, heading: string): SectionNode {
  const known = parent.subsections.get(heading);
  if (known) return known;
  const section = createSectionNode();
  parent.subsections.set(heading, section);
  parent.items.push(section);
  return section;
}

const flattenSection = ({ titled, items }: SectionNode): Entry[] =>
  titled.concat(items.flatMap((item) => ('items' in item ? flattenSection(item) : item)));
