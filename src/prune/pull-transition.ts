/** The author of a bot branch's commits. `plan` and `base` are the inputs of the bot's commit. */
export type BranchState = { owner: 'nobody' | 'person' } | { owner: 'bot'; plan?: string; base: string };

export interface BotPullState {
  branch: BranchState;
  hasOpenPull: boolean;
  base: string;
  /** Undefined if there is nothing to propose. */
  plan?: string;
  /** Whether the open pull request's body already describes this plan. */
  isDescribed: boolean;
}

export type PullTransition = 'nothing to do' | 'edited by a person' | 'close' | 'unchanged' | 'describe' | 'commit';

/** Decides the next step for a bot's long-lived pull request. `describe` and `commit` open it if it is not open. */
export function decidePullTransition({ branch, hasOpenPull, base, plan, isDescribed }: BotPullState): PullTransition {
  if (plan === undefined && !hasOpenPull) return 'nothing to do';
  if (branch.owner === 'person') return 'edited by a person';
  if (plan === undefined) return 'close';
  if (branch.owner !== 'bot' || branch.plan !== plan) return 'commit';
  if (!hasOpenPull) return branch.base === base ? 'describe' : 'commit';
  return isDescribed ? 'unchanged' : 'describe';
}
