import { type HeadingLine, parseHeadingLine } from '../../store/render/body.js';
import { type Fragment, LOOSE_HEADING } from '../../store/render/fragments.js';
import { INDEX_HEADING } from '../../store/render/index-lines.js';
import type { BlockEdit } from '../block-edit.js';

const pushHeading = (open: readonly HeadingLine[], heading?: HeadingLine): HeadingLine[] => {
  if (heading?.text === INDEX_HEADING) return [];
  return heading ? [...open.filter(({ level }) => level < heading.level), heading] : [...open];
};

const formatPath = (headings: readonly HeadingLine[]): string =>
  headings.map(({ level, text }) => `${level} ${text}`).join('\n');

/** The headings that each of `fragments` is rendered under, with its own title. */
function listRenderedHeadings(fragments: readonly Fragment[]): Map<Fragment, HeadingLine[]> {
  let open: HeadingLine[] = [];
  return new Map(
    fragments.map((fragment) => {
      for (const heading of fragment.headings) open = pushHeading(open, parseHeadingLine(heading.split('\n')));
      if (fragment.entry?.title && !fragment.isCopy) open = pushHeading(open, parseHeadingLine(fragment.body));
      return [fragment, open];
    }),
  );
}

/** A heading that starts an untitled entry's content opens no section. */
const getOwnHeading = ({ kind, fragment, lines, key }: BlockEdit): HeadingLine | undefined =>
  (fragment ? fragment.entry?.title && !fragment.isCopy : kind !== 'added' || key !== undefined)
    ? parseHeadingLine(lines)
    : undefined;

/**
 * Sets the headings of `edits`, and drops the heading parts that the entries will generate. A new heading with new text
 * below it becomes a titled entry. One that no entry can generate, such as one with nothing below it, becomes text.
 * `isMovedByHand` tells whether other headings than the rendered ones can be a direct edit even if none of them is new.
 */
export function assignHeadings(
  edits: readonly BlockEdit[],
  fragments: readonly Fragment[],
  knownLines: ReadonlySet<string>,
  isMovedByHand: (edit: BlockEdit) => boolean,
): BlockEdit[] {
  const rendered = listRenderedHeadings(fragments);
  const hasTopLevel = [...rendered.values()].some(([first]) => first?.level === 1);
  const isLooseGenerated = !fragments.some(({ entry }) =>
    [entry?.title, entry?.section].flat().includes(LOOSE_HEADING),
  );
  const isNew = ({ lines }: BlockEdit) => !knownLines.has(lines[0]?.trimEnd() ?? '');
  const newHeadings = new Set<HeadingLine>();
  const dropLoose = (headings: HeadingLine[]) =>
    headings.filter((each) => each.text !== LOOSE_HEADING || !isLooseGenerated || newHeadings.has(each));

  const assigned: BlockEdit[] = [];
  let open: HeadingLine[] = [];
  /** The entry that a new heading starts, while the parts directly below it are new too. */
  let opening: BlockEdit | undefined;
  edits.forEach((edit, index) => {
    let heading = getOwnHeading(edit);
    const isNewHeading = edit.kind === 'heading' && isNew(edit);
    if (heading && isNewHeading && (!hasContent(edits, index, isNew) || (heading.level === 1 && !hasTopLevel)))
      heading = undefined;
    if (heading && isNew(edit)) newHeadings.add(heading);
    open = pushHeading(open, heading);
    if (opening && edit.kind === 'added' && edit.key === undefined) {
      const gap = Array<string>(Math.min(2, Math.max(0, edit.line - opening.line - opening.lines.length))).fill('');
      opening.kind = 'added';
      for (const line of [...gap, ...edit.lines]) opening.lines.push(line);
      return;
    }
    Object.assign(edit, { headings: heading ? open : dropLoose(open), hasTitle: heading !== undefined });
    if (isNewHeading && !heading) edit.kind = 'added';
    opening = isNewHeading ? edit : undefined;
    assigned.push(edit);

    const former = edit.fragment && dropLoose(rendered.get(edit.fragment) ?? []);
    const [section, formerSection] = [
      edit.headings.slice(0, heading ? -1 : undefined),
      former?.slice(0, edit.fragment?.entry?.title ? -1 : undefined) ?? [],
    ];
    const isByHand = edit.isPasted === true || section.some((each) => newHeadings.has(each)) || isMovedByHand(edit);
    if (isByHand && formatPath(section) !== formatPath(formerSection)) edit.formerHeadings = former;
  });
  return assigned.filter(({ kind }) => kind !== 'heading');
}

/** Whether an entry will be under the heading at `index`. Generated subheadings go if they are empty. */
function hasContent(edits: readonly BlockEdit[], index: number, isNew: (edit: BlockEdit) => boolean): boolean {
  const getLevel = (edit?: BlockEdit) => (edit && getOwnHeading(edit)?.level) ?? Infinity;
  const level = getLevel(edits[index]);
  for (let next, offset = 1; (next = edits[index + offset]) && getLevel(next) > level; offset++)
    if (next.kind !== 'heading' || isNew(next)) return ['heading', 'added', 'unchanged', 'edited'].includes(next.kind);
  return false;
}
