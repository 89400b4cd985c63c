import { compareTexts, quoteStatement, type Statement } from '../../analysis/statements/comparison.js';
import { locateStatement, describeLocation } from '../../analysis/statements/location.js';
import { type Entry, formatPriority } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { deduplicate } from '../../util/collections.js';
import { selectReportedStatement, type TextContext } from '../rule.js';

const CORE_WINS = 'The core file comes first and wins. Change one of them.';

export default async function checkContradictions(context: TextContext): Promise<Problem[]> {
  const plainFiles = new Set(context.plainFiles.map(({ path }) => path));
  const isCore = ({ instruction: { entry, file } }: Statement) => !entry && !plainFiles.has(file);
  return compareTexts(await context.texts()).contradictions.map(({ a, b, cause }) => {
    const here = selectReportedStatement([a, b], context.change);
    const other = here === a ? b : a;
    const entries = deduplicate([a, b].flatMap(({ instruction }) => instruction.entry ?? []));
    const advice = entries.length === 1 && [a, b].some(isCore) ? CORE_WINS : formatAdvice(entries);
    return {
      ...locateStatement(here),
      keys: entries.map(({ key }) => key),
      subject: [a.text, b.text].sort().join(' '),
      message: `${quoteStatement(here)} contradicts ${quoteStatement(other)} in ${describeLocation(other, here)}: ${cause}. ${advice}`,
    };
  });
}

function formatAdvice(entries: Entry[]): string {
  const [winner, loser] = entries.toSorted((a, b) => b.priority - a.priority);
  if (!winner || !loser) return 'Keep one, or say when each holds.';
  if (winner.priority === loser.priority)
    return `It is a tie at priority ${formatPriority(winner.priority)}. Change one, or let one supersede the other.`;
  const ranks = `${formatPriority(winner.priority)} over ${formatPriority(loser.priority)}`;
  return `\`${winner.key}\` wins, ${ranks}. Change or archive \`${loser.key}\`.`;
}
