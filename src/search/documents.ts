import { toInstruction } from '../instructions/plain-file.js';
import { createMemoryContext } from '../lint/memory.js';
import { listHeadingAnchors } from '../markdown/anchors.js';
import { stripComments } from '../markdown/comments.js';
import { countFrontMatterLines } from '../markdown/front-matter.js';
import { type MarkdownSection, parseSections } from '../markdown/sections.js';
import { type Entry, getEntryHeadings, isActive } from '../model/entry.js';
import type { Store } from '../store/load/store.js';
import { listTopics } from '../store/render/topics.js';
import { splitLines, stripBom, trimBlankLines } from '../util/text.js';

/** An entry, or the text of a hand-written file from one heading to the next. */
export interface SearchDocument {
  /** An entry's key, or `FILE#anchor`. The text before a file's first heading has the anchor `top`. */
  id: string;
  file: string;
  line: number;
  /** Outermost first. The last is the document's own heading. */
  headings: readonly string[];
  text: string;
  /** Empty if it applies to the whole project. */
  scope: readonly string[];
  entry?: Entry;
  /** The generated topic file that contains an on-demand entry. */
  topic?: string;
}

/** Returns the active entries of `store`, then the sections of its core, instruction and topic files. */
export function listDocuments(store: Store, now: number): SearchDocument[] {
  const topicByEntry = new Map(listTopics(store).flatMap(({ path, entries }) => entries.map((each) => [each, path])));
  const entries = store.entries.filter(isActive).map((entry) => toEntryDocument(entry, topicByEntry.get(entry)));
  return [...entries, ...listHandWrittenFiles(store, now).flatMap(splitIntoSections)];
}

export const toEntryDocument = (entry: Entry, topic?: string): SearchDocument => ({
  id: entry.key,
  file: entry.origin.file,
  line: entry.origin.line,
  headings: getEntryHeadings(entry),
  text: entry.content,
  scope: entry.scope,
  entry,
  topic,
});

type HandWrittenFile = Pick<SearchDocument, 'file' | 'text' | 'scope'>;

/** Skills, commands and subagents are omitted: agents find those by their own descriptions. */
function listHandWrittenFiles(store: Store, now: number): HandWrittenFile[] {
  const files = createMemoryContext(store, now).plainFiles.flatMap((file) => {
    const { audience, isPrompt } = toInstruction(file);
    return isPrompt ? [] : { file: file.path, text: file.handWritten, scope: audience.scope };
  });
  return [{ file: store.config.core_file, text: store.core ?? '', scope: [] }, ...files];
}

function splitIntoSections({ file, text, scope }: HandWrittenFile): SearchDocument[] {
  const source = splitLines(stripBom(text));
  const lines = stripComments(source.fill('', 0, countFrontMatterLines(source)));
  const sections = parseSections(lines);
  const anchors = ['top', ...listHeadingAnchors(sections.flatMap(({ heading }) => heading ?? []))];
  const listHeadings = (section?: MarkdownSection): string[] =>
    section?.heading ? [...listHeadings(section.parent), section.heading.text] : [];
  return sections.flatMap((section, index) => {
    const body = trimBlankLines(lines.slice(section.heading?.to ?? 0, section.to)).join('\n');
    const id = `${file}#${anchors[index] ?? ''}`;
    // A heading that has only subsections is searched through them. One with neither may be a rule in itself.
    const isEmpty = body === '' && (section.end > section.to || !section.heading);
    return isEmpty ? [] : { id, file, line: section.from + 1, headings: listHeadings(section), text: body, scope };
  });
}
