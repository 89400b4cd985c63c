import { inspectBotBranch } from '../io/git/bot-branch.js';
import { PLAN_TRAILER } from '../io/git/commit-trailers.js';
import { isPermissionError } from '../io/github/client.js';
import { isLocked, upsertComment } from '../io/github/comments.js';
import { getBranchTip } from '../io/github/commits.js';
import { closePull, isOpen, openPull, type Pull, listPullsFrom, replacePullText } from '../io/github/pulls.js';
import { replaceBranch } from '../io/github/refs.js';
import { type BranchState, type PullTransition, decidePullTransition } from '../prune/pull-transition.js';
import { type PullText, replaceBotText } from '../report/pull-text.js';
import { getErrorMessage, UserError } from '../util/errors.js';
import type { CommitDraft } from './commit.js';
import { getCommentMarker } from './names.js';
import { logNotice, logWarning } from './outcome.js';
import { pushBotBranch } from './push-bot-branch.js';
import type { ActionRun } from './run.js';

/** The commit and the text that the bot's pull request should have. */
export interface PullContent {
  /** A hash of the draft's inputs. While it is unchanged, no new commit is made. */
  plan: string;
  /** Its subject is also the pull request's title. */
  draft: CommitDraft;
  body: string;
  /** Whether the open pull request's body already describes `plan`. */
  isBodyCurrent: boolean;
}

export interface BotPull {
  branch: string;
  baseBranch: string;
  base: string;
  pulls: readonly Pull[];
  /** Undefined if there is nothing to propose. */
  content?: PullContent;
}

/** `raced`: someone changed the branch or the body during the run. The caller reads them again and retries. */
export type PullRequestSyncResult = { action: PullTransition | 'raced'; number?: number };

/** Opens, updates or closes the pull request of `bot.branch` to match `bot.content`. */
export async function syncBotPull(run: ActionRun, bot: BotPull): Promise<PullRequestSyncResult> {
  const { branch, base, pulls, content } = bot;
  const openPullRequest = pulls.find(isOpen);
  if (!openPullRequest && !content) return { action: 'nothing to do' };
  const github = await run.github();
  const tip = await getBranchTip(github, branch);
  const action = decidePullTransition({
    branch: getBranchState(run, bot, tip),
    hasOpenPull: openPullRequest !== undefined,
    base,
    plan: content?.plan,
    isDescribed: content?.isBodyCurrent ?? false,
  });
  const number = openPullRequest?.number;
  if (action === 'edited by a person') await reportStopped(run, branch, openPullRequest, tip);
  if (action === 'edited by a person' || action === 'unchanged') return { action, number };

  const raced = { action: 'raced', number } as const;
  if (content && action === 'commit') {
    const draft = {
      ...content.draft,
      trailers: [...(content.draft.trailers ?? []), `${PLAN_TRAILER}: ${content.plan}`],
    };
    if (!(await pushBotBranch(run, bot, tip, draft))) return raced;
  }
  // A reviewer may have clicked a box, or closed it, while the commit was made.
  const latest = (await listPullsFrom(github, branch)).find(isOpen);
  if (latest?.body !== openPullRequest?.body) return raced;
  if (!content) return latest && (await withdrawPull(run, branch, latest, tip)) ? { action, number } : raced;
  const text = replaceBotText({ title: content.draft.subject, body: content.body }, latest);
  if (!latest) return { action, number: await openBotPull(run, bot, text) };
  return (await replacePullText(github, latest, text)) ? { action, number } : raced;
}

function getBranchState({ git, remote }: ActionRun, { pulls, base }: BotPull, tip: string | undefined): BranchState {
  const isMerged = !pulls.some(isOpen) && pulls.some(({ state, head }) => state === 'merged' && head === tip);
  return tip === undefined || isMerged ? { owner: 'nobody' } : inspectBotBranch(git, remote, tip, base);
}

/** Closes `pull` and deletes `branch`. Returns false if the branch is no longer at `tip`. */
async function withdrawPull(run: ActionRun, branch: string, pull: Pull, tip: string | undefined): Promise<boolean> {
  const github = await run.github();
  if ((await getBranchTip(github, branch)) !== tip) return false;
  // The boxes are removed, or a later run would read them as declined.
  const { body } = replaceBotText({ title: pull.title, body: 'Nothing is left to propose.' }, pull);
  await closePull(github, pull.number, body);
  // A ruleset may forbid the deletion, which is harmless.
  if (tip) await replaceBranch(github, branch, tip).catch(() => false);
  return true;
}

async function reportStopped(
  run: ActionRun,
  branch: string,
  openPullRequest: Pull | undefined,
  tip = '',
): Promise<void> {
  const text = `\`${branch}\` holds a commit that memprune did not make, so it leaves the branch alone. Merge it, or delete the branch to let the bot start again.`;
  // An open pull request gets one comment, so the log needs no warning on every run.
  (openPullRequest ? logNotice : logWarning)(`${text} (${tip.slice(0, 7)})`);
  try {
    if (openPullRequest)
      await upsertComment(
        await run.github(),
        { number: openPullRequest.number },
        {
          marker: getCommentMarker(run, 'stopped'),
          text,
        },
      );
  } catch (error) {
    if (!isLocked(error)) throw error;
  }
}

async function openBotPull(run: ActionRun, { branch, baseBranch }: BotPull, text: PullText): Promise<number> {
  try {
    return await openPull(await run.github(), { head: branch, base: baseBranch, ...text });
  } catch (error) {
    if (!isPermissionError(error) && !/not permitted to create/i.test(getErrorMessage(error))) throw error;
    throw new UserError(
      'GitHub did not let this token open a pull request. Give the job `pull-requests: write`, and turn on ' +
        'Settings > Actions > General > Workflow permissions > "Allow GitHub Actions to create and approve pull requests" ' +
        `for the repository and its organisation. Then rerun. The branch is pushed: ${run.url}/compare/${baseBranch}...${branch}`,
    );
  }
}
