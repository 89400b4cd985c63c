import { type MarkdownNode, parseNodes } from '../../markdown/nodes.js';
import type { LineRange } from '../../markdown/range.js';
import { LEAD_IN, partitionUnits } from '../../markdown/units.js';
import { toHeadingStyle } from '../../model/headings.js';
import { isForbiddingLabel } from '../../model/prohibition.js';
import { findRedLine, isRedLine, splitIntoRuleUnits } from '../../model/red-lines.js';
import { isBlank, trimBlankLines } from '../../util/text.js';
import { parseBulletContent } from '../render/body.js';
import { type MarkedHeading, splitIntoImportSections } from './sections.js';

export type Granularity = 'heading' | 'item';

/** An entry that has no key or file yet. */
export interface EntryDraft {
  section: string[];
  title?: string;
  headingStyle?: string[];
  bullet?: false;
  content: string;
  /** The sentence that makes it a red line. */
  redLine?: string;
}

/** Returns the entry fields of a draft, in the order in which they are written. */
export const toEntryFields = <Shared>(
  { section, title, headingStyle, bullet, content, redLine }: EntryDraft,
  shared: Shared,
  today?: string,
) => ({
  section: section.length > 0 ? section : undefined,
  title,
  heading_style: headingStyle,
  bullet,
  ...shared,
  never_prune: redLine === undefined ? undefined : true,
  created_at: today,
  content,
});

/** Splits Markdown into drafts that, rendered in order, reproduce every line. */
export function splitIntoDrafts(lines: readonly string[], granularity: Granularity): EntryDraft[] {
  let open: MarkedHeading[] = [];
  return splitIntoImportSections(lines).flatMap(({ heading, lines: body }): EntryDraft[] => {
    if (heading) open = [...open.filter(({ level }) => level < heading.level), heading];
    const path = open.map(({ text }) => text);
    const headingStyle = toHeadingStyle(open.map(({ mark }) => mark));
    if (body.every(isBlank)) return [];
    if (granularity === 'item')
      return splitIntoItems(body).map((item) => ({ section: path, headingStyle, ...toBulletOrBlock(item) }));
    const content = trimBlankLines(body).join('\n');
    return [
      heading
        ? { section: path.slice(0, -1), title: heading.text, headingStyle, content }
        : { section: path, bullet: false, content },
    ];
  });
}

/** Splits each red line into a draft of its own, so that protecting it does not protect its whole section. */
export function separateRedLines(draft: EntryDraft): EntryDraft[] {
  const { section, title, content } = draft;
  const lines = content.split('\n');
  const units = splitIntoRuleUnits(lines);
  const redLines = units.map((unit, index) => findRedLine(unit, index, [...section, title ?? '']));
  const [redLine, ...later] = redLines.filter(
    (words, index) => words !== undefined && redLines[index - 1] === undefined,
  );
  if (redLine === undefined) return [draft];
  const runs = partitionUnits(lines, units, (_, index) => redLines[index] !== undefined);
  // A bullet's own sub-items are part of it.
  if (runs.length === 1 || (!title && draft.bullet !== false)) return [{ ...draft, redLine }];
  const words = [redLine, ...later];
  return runs.map((run, index) => ({
    ...(index === 0
      ? draft
      : { section: title ? [...section, title] : section, headingStyle: draft.headingStyle, bullet: false }),
    content: run.content,
    redLine: run.passes ? words.shift() : undefined,
  }));
}

function toBulletOrBlock(lines: readonly string[]): Pick<EntryDraft, 'bullet' | 'content'> {
  const content = parseBulletContent(lines);
  return content === undefined ? { bullet: false, content: lines.join('\n') } : { content };
}

/**
 * Splits `lines` into top-level bullets and the runs of other text between them. Numbered steps stay together. A list
 * stays with its lead-in if that forbids its items, as "Never:" does, or if one of the items is a red line.
 */
export function splitIntoItems(lines: readonly string[]): string[][] {
  const nodes = parseNodes(lines);
  const getText = ({ from, to }: LineRange) => lines.slice(from, to).join('\n');
  const isBullet = (node?: MarkdownNode) => node?.kind === 'item' && /^[-*+]/.test(lines[node.from] ?? '');
  const governsList = (leadIn: MarkdownNode, listStart: number) => {
    const lastLine = lines[leadIn.to - 1] ?? '';
    if (!LEAD_IN.test(lastLine.slice(-9))) return false;
    let listEnd = listStart;
    while (isBullet(nodes[listEnd])) listEnd++;
    return isForbiddingLabel(lastLine.slice(-300)) || nodes.slice(listStart, listEnd).map(getText).some(isRedLine);
  };
  const starts: number[] = [];
  let [isInBullet, isGoverned] = [false, false];
  nodes.forEach((node, index) => {
    const startsBullet = isBullet(node) && !isGoverned;
    const leavesBullet = isInBullet && node.from > (nodes[index - 1]?.to ?? 0);
    if (startsBullet || leavesBullet || index === 0) {
      starts.push(node.from);
      isInBullet = startsBullet;
    }
    if (!isBullet(node) && node.kind !== 'html') isGoverned = !isInBullet && governsList(node, index + 1);
  });
  return starts.map((from, index) => trimBlankLines(lines.slice(from, starts[index + 1])));
}
