// Compares the headings of a file before and after a plan's moves.
import { measureText } from '../../model/size.js';
import type { Store } from '../../store/load/store.js';
import { stripHeadingDecoration } from '../../store/render/index-lines.js';
import { groupBy, sumBy } from '../../util/collections.js';
import { getGeneratedSnapshot } from './budget.js';
import { getChapterDepth } from './choose.js';
import { listTopicSections, type PlannedTopic } from './document.js';
import { type FileSection, parseMarkdownFile } from './markdown-file.js';

export interface OutlineRow {
  title: string;
  /** 0 for a top-level section, and 1 for a subsection of one that moves in part. */
  depth: number;
  /** Tokens, subsections included. `after` is 0 if the heading goes too. */
  before: number;
  after: number;
  /** The paths of the topics that its text moves to. */
  topics: string[];
  /** Whether all its text moves. */
  isMoved: boolean;
}

export interface FileOutline {
  path: string;
  rows: OutlineRow[];
}

function outlineFile(before: string, after: string, topics: readonly PlannedTopic[]): OutlineRow[] {
  const [oldSections = [], newSections = []] = [before, after].map((text) => parseMarkdownFile(text).sections);
  const countTokens = (sections: readonly FileSection[] = []) =>
    sumBy(sections, ({ headings, body }) => measureText([...headings.slice(-1), ...body].join('\n')).tokens);
  const moved = topics.flatMap((topic) =>
    listTopicSections(topic).map(({ headings }) => ({ id: `\n${headings.join('\n')}`, path: topic.path })),
  );
  // The headings of entries lack the file's title.
  const findTopic = ({ headings }: FileSection) =>
    moved.find(({ id }) => id !== '\n' && `\n${headings.join('\n')}`.endsWith(id))?.path;
  const chapterDepth = getChapterDepth(oldSections);

  const listRows = (oldOnes: readonly FileSection[], newOnes: readonly FileSection[], depth: number): OutlineRow[] => {
    const getTitle = ({ headings }: FileSection) => headings[chapterDepth - 1 + depth] ?? '';
    const newByTitle = groupBy(newOnes, getTitle);
    return [...groupBy(oldOnes, getTitle)].flatMap(([title, sections]) => {
      if (title === '' && (depth > 0 || countTokens(sections) === 0)) return [];
      const paths = [...new Set(sections.flatMap((section) => findTopic(section) ?? []))];
      const isMoved =
        paths.length > 0 && sections.every((section) => findTopic(section) !== undefined || section.body.length === 0);
      const row = {
        title: stripHeadingDecoration(title) || '(opening)',
        depth,
        before: countTokens(sections),
        after: countTokens(newByTitle.get(title)),
        topics: paths,
        isMoved,
      };
      return [
        row,
        ...(paths.length > 0 && !isMoved && depth === 0 ? listRows(sections, newByTitle.get(title) ?? [], 1) : []),
      ];
    });
  };
  return listRows(oldSections, newSections, 0);
}

/** Returns the outline of each file that loses text to `topics`. Files with the same text are listed once. */
export function createOutlines(before: Store, after: Store, topics: readonly PlannedTopic[]): FileOutline[] {
  return [...groupBy(topics, ({ document }) => document.paths[0] ?? '')].map(([path, own]) => {
    const [oldText = '', newText = ''] = [before, after].map((store) => getGeneratedSnapshot(store).read(path));
    return { path, rows: outlineFile(oldText, newText, own) };
  });
}
