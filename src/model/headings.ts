import type { Entry } from './entry.js';

/** The heading marks of an entry: `#` to `######`, or a setext underline, for each heading of `section` and `title`. */
type HeadingStyle = Pick<Entry, 'heading_style'>;

const isUnderline = (mark: string): boolean => !mark.startsWith('#');

export const getHeadingLevel = (mark: string): number =>
  isUnderline(mark) ? (mark.startsWith('=') ? 1 : 2) : mark.length;

/** Returns the mark at `depth`. Without one, the heading is one level below its parent, and level 1 is the file's title. */
export function getHeadingMark(style: HeadingStyle, depth: number): string {
  const parentLevel = () => (depth === 0 ? 1 : getHeadingLevel(getHeadingMark(style, depth - 1)));
  return style.heading_style?.[depth] ?? '#'.repeat(Math.min(parentLevel() + 1, 6));
}

/** Returns the lines of the heading at `depth`: one line, or two for a setext heading. */
export function formatHeading(style: HeadingStyle, text: string, depth: number): string[] {
  const mark = getHeadingMark(style, depth);
  return isUnderline(mark) ? [text, mark] : [`${mark} ${text}`];
}

/** Returns the `heading_style` that renders `marks`, or undefined if the default does. */
export const toHeadingStyle = (marks: readonly string[]): string[] | undefined =>
  marks.every((mark, depth) => mark === getHeadingMark({}, depth)) ? undefined : [...marks];
