import { getHttpStatus, needsWorkflowsPermission } from '../io/github/client.js';
import { advanceBranch, getBranchTip } from '../io/github/commits.js';
import { createRef, replaceBranch } from '../io/github/refs.js';
import { getErrorMessage, UserError } from '../util/errors.js';
import { commitDraft, type CommitDraft } from './commit.js';
import { BRANCH_PREFIX } from './names.js';
import type { ActionRun } from './run.js';

/**
 * Points `branch` at a commit of `draft`. Returns false if the branch left `tip` or the base moved: the caller retries.
 * The branch is never reset to the base, which would close its pull request.
 */
export async function pushBotBranch(
  run: ActionRun,
  { branch, baseBranch }: { branch: string; baseBranch: string },
  tip: string | undefined,
  draft: CommitDraft,
): Promise<boolean> {
  const commit = await commitDraft(run, draft);
  try {
    return await (tip === undefined ? createBranch(run, branch, commit) : moveBranch(run, branch, tip, commit, draft));
  } catch (error) {
    // The token has just created a commit, so `contents: write` is not what it lacks.
    if (!needsWorkflowsPermission(error)) throw error;
    // The base changed a workflow during this run. A commit on its new tip needs no such permission.
    if ((await getBranchTip(await run.github(), baseBranch)) !== draft.parent) return false;
    throw new UserError(
      `GitHub refused to write \`${branch}\` without the \`workflows\` permission, because \`.github/workflows\` changed on \`${baseBranch}\`. ` +
        `The default token cannot have that permission. ${tip ? 'Delete that branch and rerun' : 'Rerun'}, or pass a GitHub App token with Workflows write access as \`github-token\`.`,
    );
  }
}

async function moveBranch(
  run: ActionRun,
  branch: string,
  tip: string,
  commit: string,
  draft: CommitDraft,
): Promise<boolean> {
  const github = await run.github();
  try {
    return await replaceBranch(github, branch, tip, commit);
  } catch (error) {
    // A ruleset may refuse force pushes. A merge commit on top gives the same diff and needs no force.
    const state = await advanceBranch(github, branch, await commitDraft(run, draft, [tip, draft.parent]));
    if (state === 'protected') throw createRulesetError('update', branch, error);
    return state === 'done';
  }
}

async function createBranch(run: ActionRun, branch: string, commit: string): Promise<boolean> {
  const github = await run.github();
  try {
    return await createRef(github, `heads/${branch}`, commit);
  } catch (error) {
    if (getHttpStatus(error) !== 422) throw error;
    if (await getBranchTip(github, BRANCH_PREFIX))
      throw new UserError(
        `Git cannot create \`${branch}\` while a branch named \`${BRANCH_PREFIX}\` exists. Delete or rename that branch, then rerun.`,
      );
    throw createRulesetError('create', branch, error);
  }
}

const createRulesetError = (verb: string, branch: string, error: unknown): UserError =>
  new UserError(
    `GitHub refused to ${verb} \`${branch}\` (${getErrorMessage(error).replace(/\s+/g, ' ')}). ` +
      `If a ruleset or branch protection is the cause, exclude \`${BRANCH_PREFIX}/**\` from it.`,
  );
