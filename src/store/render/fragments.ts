import { type Entry, getEntryHeadings, isOnDemand } from '../../model/entry.js';
import { FileTree, getParentDirectory } from '../../model/file-tree.js';
import { formatHeading } from '../../model/headings.js';
import { CORE_KEY, computeFingerprint } from '../../model/markers.js';
import { getLinkBaseDirectory } from '../../model/nested-targets.js';
import { containsScope } from '../../model/scope.js';
import type { Snapshot } from '../../model/snapshot.js';
import { groupBy, memoizeByIdentity } from '../../util/collections.js';
import { findUnusedName, trimBlankLines } from '../../util/text.js';
import type { Store } from '../load/store.js';
import { formatLabel, HEADING, renderBody } from './body.js';
import type { ExpectedFile } from './expected-files.js';
import { findMissingDefinitions, formatDestination, addAnchorPaths, rebaseLinks, stripAnchorPaths } from './links.js';
import { sortForRendering } from './order.js';
import { type EntryPointer, findCopiedLines, listEntryPointers } from './pointers/entry-pointers.js';
import type { Topic } from './topics.js';

/** The text that is generated for one entry, for the core file, for a pointer, or for the rules copied below a pointer. */
export interface Fragment {
  key: string;
  entry?: Entry;
  /** It has only some lines of `entry`, whose full text is in another file. */
  isCopy?: boolean;
  /** For a pointer, its topic with the entries that it covers. */
  topic?: Topic;
  /** The heading path that it stands under. */
  section: readonly string[];
  /** The text that tells the agent when the entry applies, if not always. */
  label: string;
  /** Converts text of this file to the entry's content. The two differ in their relative links. */
  toStored: (text: string) => string;
  /** The section headings that it opens. They count towards its fingerprint, so that an edited one is detected. */
  headings: string[];
  body: string[];
  fingerprint: string;
}

/** Opens above a bullet that would otherwise read as part of the preceding subsection. */
export const LOOSE_HEADING = 'General';

// Equals no heading, so that the next fragment is not taken to stand under it.
const CLOSED = '\n';

export const getFileTree = memoizeByIdentity((snapshot: Snapshot) => new FileTree(snapshot.paths()));

/** Collects the fragments of one file, and tracks which headings are open. */
class FragmentWriter {
  readonly fragments: Fragment[] = [];
  private readonly file: ExpectedFile;
  private readonly store: Store;
  private readonly pointerKeys = new Set<string>();
  private open: readonly string[] = [];

  constructor(file: ExpectedFile, store: Store) {
    this.file = file;
    this.store = store;
  }

  addCore(core: string): void {
    const { toShown, toStored } = this.createConverters({ scope: [] });
    const body = trimBlankLines(toShown(core).split('\n'));
    this.push({ key: CORE_KEY, body, toStored, section: [], headings: [] });
    if (body.some((line) => line.startsWith('##') && HEADING.test(line))) this.open = [CLOSED];
  }

  addEntry(entry: Entry): void {
    const { toShown, toStored } = this.createConverters(entry);
    const { home } = this.file;
    // A directory's own file needs no label to say that an entry applies in that directory.
    const isWholeHome = home && entry.scope.some((scope) => containsScope(scope, home));
    const shown = { ...entry, content: toShown(entry.content), scope: isWholeHome ? [] : entry.scope };
    const label = formatLabel(shown, this.store.config);
    const headings = this.openSection(entry, entry.section, !entry.title);
    const body = renderBody(shown, this.store.config);
    this.push({ key: entry.key, entry, label, toStored, section: entry.section, headings, body });
    // A label under a title applies to that entry alone.
    if (entry.title) this.open = [...this.open, label ? CLOSED : entry.title];
  }

  addPointer({ topic, section, text, isIndexed }: EntryPointer): void {
    const name = findUnusedName(topic.name, (candidate) => this.pointerKeys.has(candidate));
    this.pointerKeys.add(name);
    const headings = this.openSection((!isIndexed && topic.entries[0]) || {}, section, true);
    this.push({ key: `(${name}.md)`, topic, section, headings, body: [text] });
    if (!topic.directory) for (const entry of topic.entries) this.addCopy(entry, findCopiedLines(entry));
  }

  /** Adds the lines of `entry.content` at `indexes`. */
  addCopy(entry: Entry, indexes: readonly number[]): void {
    if (indexes.length === 0) return;
    const { toShown, toStored } = this.createConverters(entry);
    const lines = entry.content.split('\n');
    const body = toShown(indexes.map((index) => lines[index]).join('\n')).split('\n');
    const applyEdit = (text: string) => replaceLines(lines, indexes, toStored(text).split('\n')).join('\n');
    this.push({
      key: `(${entry.key})`,
      entry,
      isCopy: true,
      toStored: applyEdit,
      section: this.open,
      headings: [],
      body,
    });
  }

  /** Returns the headings that must precede text under `section`. `isUntitled` text cannot follow a subsection. */
  private openSection(style: Pick<Entry, 'heading_style'>, section: readonly string[], isUntitled: boolean): string[] {
    const mismatch = section.findIndex((heading, depth) => heading !== this.open[depth]);
    const isLoose = isUntitled && mismatch < 0 && this.open.length > section.length;
    const isLooseOpen = isLoose && this.open[section.length] === LOOSE_HEADING;
    this.open = isLoose ? [...section, LOOSE_HEADING] : section;
    const shared = mismatch >= 0 ? mismatch : section.length + Number(isLooseOpen);
    return this.open.slice(shared).map((text, index) => formatHeading(style, text, shared + index).join('\n'));
  }

  /** Returns the conversions between the links of an entry's content and those of this file. */
  private createConverters(entry: Pick<Entry, 'scope'>) {
    const { path, mainFile } = this.file;
    const [source, target] = [getLinkBaseDirectory(entry, this.store.config), getParentDirectory(path)];
    const tree = () => getFileTree(this.store.snapshot);
    const main = mainFile === undefined ? '' : formatDestination(path, mainFile);
    return {
      toShown: (text: string) => addAnchorPaths(rebaseLinks(text, source, target, tree), main),
      toStored: (text: string) => rebaseLinks(stripAnchorPaths(text, main), target, source, tree),
    };
  }

  private push(fields: Pick<Fragment, 'key' | 'section' | 'headings' | 'body'> & Partial<Fragment>): void {
    const fingerprint = computeFingerprint([...fields.headings, ...fields.body]);
    this.fragments.push({ label: '', toStored: (text) => text, fingerprint, ...fields });
  }
}

/** Returns `lines` with those at `indexes` replaced by `edited`. The lines between them keep their positions. */
function replaceLines(lines: readonly string[], indexes: readonly number[], edited: readonly string[]): string[] {
  // With another line count, the difference goes to the last index before the unchanged tail.
  const tail = indexes.toReversed().findIndex((index, offset) => lines[index] !== edited.at(-1 - offset));
  const tailLength = Math.min(tail < 0 ? indexes.length - 1 : tail, edited.length);
  const [pivot, tailStart] = [indexes.length - tailLength - 1, edited.length - tailLength];
  return lines.flatMap((line, index) => {
    const position = indexes.indexOf(index);
    if (position < 0) return line;
    if (position > pivot) return edited[tailStart + position - pivot - 1] ?? [];
    return edited.slice(
      Math.min(position, tailStart),
      position === pivot ? tailStart : Math.min(position + 1, tailStart),
    );
  });
}

export function renderFragments(file: ExpectedFile, store: Store): Fragment[] {
  const { topics = [] } = file;
  const writer = new FragmentWriter(file, store);
  if (store.core !== undefined && file.alwaysLoaded) writer.addCore(store.core);
  const moved = topics.flatMap(({ entries, directory }) => (directory ? [] : entries));
  const entries = sortForRendering([...file.entries, ...moved], store);
  const pointers = listEntryPointers(file.path, entries, topics, store);
  const pointersByEntry = groupBy(pointers, ({ topic, isIndexed }) => (isIndexed ? undefined : topic.entries[0]));
  for (const entry of entries) {
    if (moved.length === 0 || !isOnDemand(entry)) writer.addEntry(entry);
    for (const pointer of pointersByEntry.get(entry) ?? []) writer.addPointer(pointer);
  }
  for (const pointer of pointersByEntry.get(undefined) ?? []) writer.addPointer(pointer);

  if (!file.topic) return writer.fragments;
  const ownLines = entries.flatMap((entry) => [...getEntryHeadings(entry), ...entry.content.split('\n')]);
  const candidates = store.entries.filter(({ content, status }) => status === 'active' && content.includes(']: '));
  const missing = new Set(
    findMissingDefinitions(
      ownLines,
      candidates.flatMap(({ content }) => content.split('\n')),
    ),
  );
  for (const entry of candidates)
    writer.addCopy(
      entry,
      entry.content.split('\n').flatMap((line, index) => (missing.delete(line) ? index : [])),
    );
  return writer.fragments;
}
