import { findBlockingErrors, runRules } from '../../lint/check.js';
import { createMemoryContext } from '../../lint/memory.js';
import { listSessionGroups } from '../../prune/moves/budget.js';
import { toPlainLine } from '../../report/escape.js';
import { renderOutlineChart } from '../../report/prune-outline.js';
import { describeBoxes, describeResult } from '../../report/prune-plan.js';
import { loadStore } from '../../store/load/store.js';
import { groupBy } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { formatCount, formatPartialList } from '../../util/text.js';
import { planLocalPrune } from '../commands/prune.js';
import type { Project } from '../project.js';

async function describeProject(project: Project): Promise<string[]> {
  const store = loadStore(project.snapshot);
  const context = createMemoryContext(store, project.now);
  if ((await findBlockingErrors(context)).length > 0) return ['The memory has errors, which `memprune check` lists.'];
  const sessions = listSessionGroups(store);
  if (sessions.length === 0) return ['Found no CLAUDE.md or AGENTS.md. Write one, or start with `memprune add`.'];
  const findings = await runRules(context);
  const counts = [...groupBy(findings, ({ rule }) => rule)].map(([rule, { length }]) => `${length} ${rule}`);
  const { report } = await planLocalPrune(project, store);
  return [
    ...[...groupBy(sessions, ({ paths }) => formatPartialList(paths))].map(([paths, [{ lines, tokens }]]) =>
      toPlainLine(
        `Found ${paths}: ${formatCount(lines, 'line')} and about ${formatCount(tokens, 'token')} in every session.`,
      ),
    ),
    findings.length > 0
      ? `\`memprune check\` reports ${formatCount(findings.length, 'finding')}: ${counts.join(', ')}.`
      : '`memprune check` reports nothing.',
    report.boxes.some(({ isMinor }) => !isMinor)
      ? `The first pull request will ${describeBoxes(report.boxes)}: ${describeResult(report)}. \`memprune prune --dry-run\` shows it.`
      : 'There is nothing to prune yet, so no pull request will open.',
    ...(report.outlines.length > 0 ? ['', ...renderOutlineChart(report.outlines)] : []),
  ];
}

/** Returns what `init` prints last: the memory's size and findings, and what the first prune will do. */
export const summarizeProject = (project: Project): Promise<string[]> =>
  describeProject(project).catch((error: unknown) => {
    // The set-up is written by now, so a memory that cannot be checked does not fail it.
    if (error instanceof UserError) return [error.message];
    throw error;
  });
