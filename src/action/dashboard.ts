import { findRecentMatches } from '../io/git/rule-violations.js';
import { getHttpStatus, isSameText } from '../io/github/client.js';
import { findOwnIssues, openIssue, updateIssue } from '../io/github/issues.js';
import { isOpen, listOpenPulls, listPullsFrom } from '../io/github/pulls.js';
import { createSecretMask } from '../lint/check.js';
import { getFindingId, isDismissible, listDismissals } from '../lint/dismissals.js';
import { createMemoryContext } from '../lint/memory.js';
import { readBoxes } from '../prune/box.js';
import { listManualActions } from '../prune/manual-actions.js';
import { carryOverTicks } from '../report/checkboxes.js';
import { type Dashboard, renderDashboard } from '../report/dashboard.js';
import { loadConfig } from '../store/load/config.js';
import { createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { groupBy } from '../util/collections.js';
import { checkCommit } from './check-commit.js';
import { listDismissedIds } from './commands/ignore.js';
import { getBotBranch, getCommentMarker, isBotBranch } from './names.js';
import { type ActionRun, fetchDefaultTip } from './run.js';
import { measureSizeHistory } from './size-history.js';
import { isEditHandled } from './workflow-events.js';

interface DashboardOptions {
  /** The ticked boxes that this run has served. */
  handledIds?: readonly string[];
  /** False if the event cannot have changed the content, so that only a missing dashboard is worth fetching history. */
  mayBeOutdated?: boolean;
}

/** Keeps one issue for the default branch. A workflow without the `issues` event has no permission for it, and gets none. */
export async function syncDashboard(
  run: ActionRun,
  { handledIds, mayBeOutdated = true }: DashboardOptions = {},
): Promise<void> {
  if (run.event.payload.repository?.has_issues === false || !isEditHandled(run, run.event.sha, 'issues')) return;
  const github = await run.github();
  const marker = getCommentMarker(run, 'dashboard');
  const { base } = await fetchDefaultTip(run);
  const isEnabled = loadConfig(createCommitSnapshot(run.blobs, base)).config.dashboard;
  const issues = await findOwnIssues(github, marker);
  for (const { number, isOpen } of issues.slice(isEnabled ? 1 : 0))
    if (isOpen) await updateIssue(github, number, { state: 'closed' });
  if (!isEnabled || (issues.length > 0 && !mayBeOutdated)) return;

  const content = `${marker}\n\n${renderDashboard(await collectDashboard(run, base))}`;
  // Read again, since a person may have ticked a box during this run.
  const [current] = await findOwnIssues(github, marker);
  const body = carryOverTicks(content, current?.body ?? '', handledIds);
  const title = `Memory dashboard${run.prefix && ` for ${run.prefix.slice(0, -1)}`}`;
  try {
    if (!current) await openIssue(github, marker, { title, body });
    else if (!isSameText(current.body, body)) await updateIssue(github, current.number, { body, state: 'open' });
  } catch (error) {
    // 410: issues are disabled, which a scheduled run's payload may not say.
    if (getHttpStatus(error) !== 410) throw error;
  }
}

async function collectDashboard(run: ActionRun, base: string): Promise<Dashboard> {
  const github = await run.github();
  const { store, findings } = await checkCommit(run, base);
  const context = createMemoryContext(store, run.now);
  const openPulls = (await listOpenPulls(github)).filter(({ branch }) => isBotBranch(run, branch));
  const pendingIds = listDismissedIds(
    openPulls.find(({ branch }) => branch === getBotBranch(run, 'dismiss'))?.body ?? '',
  );
  const declinedBoxes = (await listPullsFrom(github, getBotBranch(run, 'prune')))
    .filter((pull) => !isOpen(pull))
    .flatMap(({ number, state, body }) =>
      readBoxes(body)
        .filter(({ isTicked }) => state === 'closed' || !isTicked)
        .map(({ key, reason }) => ({ text: `\`${key}\`: ${reason}`, pullNumber: number })),
    );
  const manualActions = store.problems.length > 0 ? [] : await listManualActions(store, run.now);
  const mask = await createSecretMask(context);
  return mask({
    budget: { lines: store.config.max_lines, tokens: store.config.max_tokens },
    sizes: measureSizeHistory(run, base, store),
    findings: [...groupBy(findings, getFindingId)]
      .filter(([id]) => !pendingIds.includes(id))
      .map(([id, occurrences]) => ({ id: isDismissible(occurrences[0], store) ? id : undefined, occurrences })),
    openPullNumbers: openPulls.map(({ number }) => number).sort((a, b) => a - b),
    manualActions: manualActions.filter((text) => !findings.some(({ message }) => text.startsWith(message))),
    declined: [...declinedBoxes, ...listDismissals(context).map((text) => ({ text }))],
    windowDays: store.config.hit_window_days,
    ruleMatches: findRecentMatches(run.git, base, store, run.now).map(({ entry, lines, timedOutPatterns }) => ({
      key: entry.key,
      lineCount: timedOutPatterns.length > 0 ? undefined : lines.length,
    })),
  });
}
