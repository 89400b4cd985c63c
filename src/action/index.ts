import { describeFailure } from '../io/failure.js';
import { UserError } from '../util/errors.js';
import { type ActionOutcome, publishFailure, publishOutcome } from './outcome.js';
import { type ActionRun, startRun } from './run.js';

type EventHandler = (run: ActionRun) => Promise<ActionOutcome>;
const EVENT_HANDLERS: Partial<Record<string, () => Promise<{ default: EventHandler }>>> = {
  pull_request: () => import('./events/pull-request.js'),
  merge_group: () => import('./events/merge-group.js'),
  push: () => import('./events/push.js'),
  schedule: () => import('./events/schedule.js'),
  workflow_dispatch: () => import('./events/schedule.js'),
  issue_comment: () => import('./events/comment.js'),
  pull_request_review_comment: () => import('./events/comment.js'),
  issues: () => import('./events/issue.js'),
};

async function main(): Promise<void> {
  const run = startRun();
  const importHandler = EVENT_HANDLERS[run.event.eventName];
  if (!importHandler)
    throw new UserError(`memprune runs on ${Object.keys(EVENT_HANDLERS).join(', ')}, not on ${run.event.eventName}.`);
  const { default: handleEvent } = await importHandler();
  await publishOutcome(run, await handleEvent(run));
}

void main().catch((error: unknown) => publishFailure(describeFailure(error)));
