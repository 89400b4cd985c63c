// A hand-written file as sections with exact offsets, so that a move and its restore change no other byte.
import { listHeadingAnchors } from '../../markdown/anchors.js';
import { parseNodes } from '../../markdown/nodes.js';
import type { LineRange } from '../../markdown/range.js';
import { parseSections } from '../../markdown/sections.js';
import { getParentDirectory } from '../../model/file-tree.js';
import { isBelow } from '../../model/snapshot.js';
import type { Splice } from '../../store/edit/splice.js';
import { listDestinations, resolveDestination } from '../../store/render/links.js';
import type { OutlineSection } from '../../store/render/pointers/segments.js';
import { detectLineEnding, splitLines, stripBom } from '../../util/text.js';

export const KEEP_COMMENT = '<!-- memprune-keep -->';

/** A line that separates a section from the next, or belongs to the next: blank, a rule, a comment or an HTML anchor. */
const TRAILER = /^(\s*|([-*_])( ?\2){2,}\s*|<!--((?!-->).)*-->\s*|<a (id|name)=[^<>]*>(<\/a>)?\s*)$/;

/** The range starts at the heading, and excludes the trailing separator lines. */
export interface FileSection extends OutlineSection, LineRange {
  /** The index of the line after the heading. */
  bodyFrom: number;
  anchor: string;
}

export interface MarkdownFile {
  text: string;
  lines: string[];
  lineEnding: string;
  /** The first has no heading. */
  sections: FileSection[];
  /** Returns the offset in `text` at which the line `index` starts. */
  getStart: (index: number) => number;
  /** Returns the offset at which the line before `index` ends, excluding its line ending. */
  getEnd: (index: number) => number;
}

export function parseMarkdownFile(text: string): MarkdownFile {
  const lines = splitLines(stripBom(text));
  const starts = [
    text.length - stripBom(text).length,
    ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length),
  ];
  const parsed = parseSections(lines);
  const anchors = listHeadingAnchors(parsed.flatMap(({ heading }) => heading ?? []));
  const listHeadings = (section?: (typeof parsed)[number]): string[] =>
    section?.heading ? [...listHeadings(section.parent), section.heading.text] : [];
  const sections = parsed.map((section, index) => {
    const bodyFrom = section.heading?.to ?? 0;
    let { to } = section;
    while (to > bodyFrom && TRAILER.test(lines[to - 1] ?? '')) to--;
    return {
      headings: listHeadings(section),
      body: lines.slice(bodyFrom, to),
      from: section.from,
      bodyFrom,
      to,
      anchor: anchors[index - 1] ?? '',
    };
  });
  const getStart = (index: number) => starts[index] ?? text.length;
  const getEnd = (index: number) => getStart(Math.max(0, index - 1)) + (lines[index - 1]?.length ?? 0);
  return { text, lines, lineEnding: detectLineEnding(text), sections, getStart, getEnd };
}

export const insertKeepComment = ({ getEnd, lineEnding }: MarkdownFile, { bodyFrom }: FileSection): Splice => ({
  from: getEnd(bodyFrom),
  to: getEnd(bodyFrom),
  text: lineEnding.repeat(2) + KEEP_COMMENT,
});

/** The paragraph of a section that links to a topic file. Its range is relative to the section's body. */
export interface FilePointer extends LineRange {
  topicPath: string;
  /** Without "#". Empty for the topic's first heading. */
  anchor: string;
}

/** Returns the pointer of `section` in the file `path`: its first paragraph that links into `topicsDirectory`. */
export function findPointer({ body }: FileSection, path: string, topicsDirectory: string): FilePointer | undefined {
  if (!body.some((line) => line.includes('.md'))) return undefined;
  for (const { kind, from, to } of parseNodes(body)) {
    for (const destination of kind === 'paragraph' ? listDestinations(body.slice(from, to).join('\n')) : []) {
      const topicPath = resolveDestination(getParentDirectory(path), destination.path);
      if (!destination.isImport && isBelow(topicPath, topicsDirectory))
        return { from, to, topicPath, anchor: destination.anchor.slice(1) };
    }
  }
  return undefined;
}
