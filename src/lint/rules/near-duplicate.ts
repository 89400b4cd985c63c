import { compareTexts, quoteStatement, type Statement } from '../../analysis/statements/comparison.js';
import { locateStatement, describeLocation } from '../../analysis/statements/location.js';
import { formatPriority } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { isIgnoredByEntry } from '../../model/ignore.js';
import { groupBy, deduplicate } from '../../util/collections.js';
import { formatPartialList, formatCount } from '../../util/text.js';
import { selectReportedStatement, type ReviewedChange, type TextContext } from '../rule.js';

type Group = [Statement, ...Statement[]];

const MAX_QUOTED = 3;
/** More duplicates than this between two texts or sections are reported as one finding. */
const MAX_SEPARATE_FINDINGS = 3;

export default async function checkNearDuplicates(context: TextContext): Promise<Problem[]> {
  const groups = compareTexts(await context.texts()).duplicates.flatMap((group): Group[] => {
    const [first, ...rest] = group.filter(
      ({ instruction }) => !isIgnoredByEntry(instruction.entry, 'near-duplicate', []),
    );
    return first && rest.length > 0 ? [[first, ...rest]] : [];
  });
  return [...groupBy(groups, getLocationKey)].flatMap(([locationKey, alike]) => {
    const [first, ...rest] = alike;
    const isOneParagraph = rest.every(([{ block }]) => block === first[0].block);
    if (alike.length > MAX_SEPARATE_FINDINGS)
      return { ...reportGroup(first, rest.length, context.change), subject: locationKey };
    return isOneParagraph
      ? reportGroup(first, rest.length, context.change)
      : alike.map((group) => reportGroup(group, 0, context.change));
  });
}

/** Identifies the texts of `group` or, within one text, its sections. */
function getLocationKey(group: Group): string {
  const texts = deduplicate(group.map(({ instruction: { file, entry } }) => entry?.key ?? file));
  return [...texts, ...(texts.length > 1 ? [] : deduplicate(group.map(({ block }) => block.headings.join())))].join(
    ', ',
  );
}

function reportGroup(group: Group, more: number, change?: ReviewedChange): Problem {
  const here = selectReportedStatement(group, change);
  const entries = deduplicate(group.flatMap(({ instruction }) => instruction.entry ?? []));
  const priorities = deduplicate(entries.map(({ priority }) => priority)).sort((a, b) => b - a);
  const names = group
    .filter((other) => other !== here)
    .map((other, index) => (index < MAX_QUOTED ? `${quoteStatement(other)} in ${describeLocation(other, here)}` : ''));
  const rest = more > 0 ? ` They share ${formatCount(more, 'more statement')}.` : '';
  const ranks =
    priorities.length > 1 ? ` Their priorities differ: ${formatPartialList(priorities.map(formatPriority))}.` : '';
  return {
    ...locateStatement(here),
    keys: entries.map(({ key }) => key),
    subject: `${group.length} ${group.map(({ text }) => text).sort()[0] ?? ''}`,
    message: `${quoteStatement(here)} repeats ${formatPartialList(names, MAX_QUOTED)}.${rest}${ranks} Keep one.`,
  };
}
