import { parseNodes } from './nodes.js';
import type { LineRange } from './range.js';

/** The range has one line, or more for a setext heading, whose last line is the underline. */
export interface Heading extends LineRange {
  level: number;
  text: string;
}

/** The range covers the heading and the body, up to the next heading of any level. */
export interface MarkdownSection extends LineRange {
  /** Absent for the text before the first heading. */
  heading?: Heading;
  /** The index of the line after the section's last subsection. */
  end: number;
  parent?: MarkdownSection;
}

/** Returns the top-level headings of `lines`. A heading in a fence, quote or list item, or with no text, is omitted. */
export const parseHeadings = (lines: readonly string[]): Heading[] =>
  parseNodes(lines).flatMap(({ heading, from, to }) => (heading?.text ? { ...heading, from, to } : []));

/** Splits `lines` at its headings. The first section has no heading and may be empty. */
export function parseSections(lines: readonly string[]): MarkdownSection[] {
  const headings = parseHeadings(lines);
  const preambleEnd = headings[0]?.from ?? lines.length;
  const sections: MarkdownSection[] = [{ from: 0, to: preambleEnd, end: preambleEnd }];
  const ancestors: MarkdownSection[] = [];
  headings.forEach((heading, index) => {
    while ((ancestors.at(-1)?.heading?.level ?? 0) >= heading.level) ancestors.pop();
    const to = headings[index + 1]?.from ?? lines.length;
    const section = { heading, from: heading.from, to, end: to, parent: ancestors.at(-1) };
    for (const ancestor of ancestors) ancestor.end = to;
    ancestors.push(section);
    sections.push(section);
  });
  return sections;
}
