import { isBlank } from '../../../util/text.js';

/** A heading and its body, without its subsections. */
export interface OutlineSection {
  /** The heading path, outermost first. Empty for text that has no heading. */
  headings: readonly string[];
  body: readonly string[];
}

/** Consecutive moved sections that share one pointer, which stands under the heading of the first. */
export type Segment<S> = [S, ...S[]];

export const hasBody = ({ body }: OutlineSection): boolean => !body.every(isBlank);

/**
 * Splits `run`, consecutive sections that move to one topic, at each heading that must stay in the main file: those for
 * which `keepsHeading` holds, their ancestors, and the ancestors of `next`, the section after the run.
 * A segment with no text needs no pointer, and is omitted.
 */
export function splitSegments<S extends OutlineSection>(
  run: readonly S[],
  keepsHeading: (section: S) => boolean,
  next?: OutlineSection,
): Segment<S>[] {
  const kept = new Set<S>();
  let keptDepth = next?.headings.length ?? 0;
  for (const section of run.toReversed()) {
    if (section.headings.length >= keptDepth && !keepsHeading(section)) continue;
    kept.add(section);
    keptDepth = section.headings.length;
  }
  const segments: Segment<S>[] = [];
  for (const section of run) {
    const segment = segments.at(-1);
    const isCovered = segment && !kept.has(section) && section.headings.length >= segment[0].headings.length;
    if (isCovered) segment.push(section);
    else segments.push([section]);
  }
  return segments.filter((segment) => segment.some(hasBody));
}
