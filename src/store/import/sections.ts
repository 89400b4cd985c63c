import { type Heading, parseHeadings } from '../../markdown/sections.js';
import { isBlank } from '../../util/text.js';

/** A heading with its mark: `#` to `######`, or its setext underline. */
export interface MarkedHeading extends Heading {
  mark: string;
}

/** A heading and the lines up to the next one. The first section of a text has no heading. */
export interface ImportSection {
  heading?: MarkedHeading;
  lines: string[];
}

/** Returns the headings that an entry can reproduce: those that are not indented and have one line of text. */
export const listMarkedHeadings = (lines: readonly string[]): MarkedHeading[] =>
  parseHeadings(lines).flatMap((heading) => {
    const [first = '', underline, ...more] = lines.slice(heading.from, heading.to);
    if (/^\s/.test(first) || more.length > 0) return [];
    if (underline !== undefined) return { ...heading, mark: underline.trim() };
    // Closing marks, as in "## Title ##", stay in the text.
    return { ...heading, text: first.slice(heading.level).trim(), mark: '#'.repeat(heading.level) };
  });

/** Splits `lines` at headings. A heading that no entry can hold stays a line of the section before it. */
export function splitIntoImportSections(lines: readonly string[]): ImportSection[] {
  const headings = dropRepeatedHeadings(dropEmptyLeaves(listMarkedHeadings(lines), lines));
  return [undefined, ...headings].map((heading, index) => ({
    heading,
    lines: lines.slice(heading?.to ?? 0, headings[index]?.from),
  }));
}

/** An entry needs content, so a heading with neither text nor a subheading cannot be one. */
function dropEmptyLeaves(headings: readonly MarkedHeading[], lines: readonly string[]): MarkedHeading[] {
  const kept: MarkedHeading[] = [];
  for (const heading of headings.toReversed()) {
    const next = kept.at(-1);
    if ((next?.level ?? 0) > heading.level || !lines.slice(heading.to, next?.from).every(isBlank)) kept.push(heading);
  }
  return kept.reverse();
}

/** Two consecutive sections with one name would be rendered as one. */
function dropRepeatedHeadings(headings: readonly MarkedHeading[]): MarkedHeading[] {
  let open: MarkedHeading[] = [];
  return headings.filter((heading) => {
    const parents = open.filter(({ level }) => level < heading.level);
    if (open[parents.length]?.text === heading.text) return false;
    open = [...parents, heading];
    return true;
  });
}
