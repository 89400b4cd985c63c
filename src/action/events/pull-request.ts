import { getBotBranch } from '../names.js';
import { NO_MEMORY_CHANGES, type ActionOutcome } from '../outcome.js';
import { upsertReportComment } from '../report-comment.js';
import type { ActionRun } from '../run.js';
import { classifyChange } from '../classify-change.js';
import { resolveTrialMerge } from '../trial-merge.js';

interface PullRequestPayload {
  number: number;
  state: string;
  head: { ref: string; sha: string; repo: { full_name: string } | null };
  base: { ref: string; repo: { full_name: string } };
}

export default async function handlePullRequest(run: ActionRun): Promise<ActionOutcome> {
  const { event } = run;
  const { number, state, head, base: target } = event.payload.pull_request as PullRequestPayload;
  if (state === 'closed') return { summary: 'This pull request is closed.', pullRequest: number };
  const isFork = head.repo?.full_name !== target.repo.full_name;
  const isPrune = !isFork && head.ref === getBotBranch(run, 'prune');
  if (isPrune && event.payload.action === 'edited') {
    const refreshed = await (await import('../prune-pull.js')).syncPrunePull(run, 'refresh');
    // With no new commit, this run's result replaces the head's check, so the review must run too.
    if (refreshed.action === 'commit' || refreshed.action === 'close') return refreshed;
  }

  const { merge, base } = await resolveTrialMerge(run, head.sha, target.ref);
  const pull = {
    number,
    branch: head.ref,
    baseBranch: target.ref,
    isFork,
    head: head.sha,
    merge,
    base,
    changeScope: classifyChange(run, base, merge),
  };
  if (pull.changeScope !== 'nothing') return (await import('../review-pull.js')).reviewPull(run, pull);

  // Replaces the report of an earlier push, if there is one.
  await upsertReportComment(run, pull, { text: NO_MEMORY_CHANGES, mayCreate: false });
  return { summary: NO_MEMORY_CHANGES, pullRequest: number };
}
