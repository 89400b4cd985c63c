import { info, setSecret } from '@actions/core';
import { createPageOnce } from '../io/http/confluence.js';
import { describeFailure } from '../io/failure.js';
import { postToSlack, parseSlackWebhook } from '../io/http/slack.js';
import { toConfluence } from '../report/confluence.js';
import { type ReportOutline, buildOutline } from '../report/outline.js';
import { formatSlackSummary } from '../report/slack.js';
import type { Review } from '../review/model.js';
import { UserError } from '../util/errors.js';
import { openNotificationCursor } from './notification-cursor.js';
import { logWarning } from './outcome.js';
import type { ActionRun } from './run.js';

export interface PublishedPush {
  /** The branch's tip before the push, if it had one. */
  before?: string;
  /** The review from a commit to the pushed one. */
  reviewSince: (commit?: string) => Promise<Review>;
}

interface Destination {
  service: string;
  /** Distinguishes the channels or spaces of one service. */
  address: string;
  /** Whether sending the same commit twice has no effect. */
  isIdempotent: boolean;
  send: (run: ActionRun, outline: ReportOutline, link: string) => Promise<void>;
}

/** Publishes the changes since each service's cursor. A failure is a warning, and the next run retries. */
export async function publishChanges(run: ActionRun, push: PublishedPush): Promise<void> {
  const { slackWebhook: webhook, confluence } = run.inputs;
  const destinations: Destination[] = [];
  if (webhook) destinations.push({ service: 'Slack', address: webhook, isIdempotent: false, send: sendToSlack });
  if (confluence.url) {
    const address = `${confluence.url} ${confluence.space}`;
    destinations.push({ service: 'Confluence', address, isIdempotent: true, send: sendToConfluence });
  }
  for (const destination of destinations)
    await publishTo(run, destination, push).catch((error: unknown) =>
      logWarning(`Not published to ${destination.service}. ${describeFailure(error)}`),
    );
}

async function publishTo(
  run: ActionRun,
  destination: Destination,
  { before, reviewSince }: PublishedPush,
): Promise<void> {
  const { service, address, isIdempotent, send } = destination;
  const cursor = await openNotificationCursor(run, service, address, before);
  if (cursor.isUpToDate) {
    info(`${service} has already been told of this commit.`);
    return;
  }
  const review = await reviewSince(cursor.commit);
  if ([review.changes, review.plainChanges, review.coreDiff, review.alerts].some(({ length }) => length > 0)) {
    if (!cursor.isPersistent && !isIdempotent && run.isRerun)
      throw new UserError('The first attempt may have posted it, and only with `contents: write` can a rerun tell.');
    const { sha } = run.event;
    const page = cursor.commit === before ? `commit/${sha}` : `compare/${cursor.commit ?? ''}...${sha}`;
    await send(run, buildOutline(review), `${run.url}/${page}`);
  }
  await cursor.advance();
}

const getProjectName = ({ event: { repo }, prefix }: ActionRun): string =>
  `${repo.owner}/${repo.repo}/${prefix}`.slice(0, -1);

async function sendToSlack(run: ActionRun, outline: ReportOutline, link: string): Promise<void> {
  setSecret(run.inputs.slackWebhook);
  await postToSlack(parseSlackWebhook(run.inputs.slackWebhook), formatSlackSummary(outline, getProjectName(run), link));
  info('Published to Slack.');
}

async function sendToConfluence(run: ActionRun, outline: ReportOutline, link: string): Promise<void> {
  const { url, user, token, space, parent } = run.inputs.confluence;
  const missing = Object.entries({ user, token, space }).flatMap(([name, value]) =>
    value ? [] : `confluence-${name}`,
  );
  if (missing.length > 0) throw new UserError(`Set the input ${missing.join(' and ')} too.`);
  const credentials = Buffer.from(`${user}:${token}`).toString('base64');
  // The runner masks a stored secret, but not a value derived from it.
  for (const secret of [token, credentials]) setSecret(secret);
  // The title names the commit and no date, so a rerun finds the page of the first run.
  const title = `Memory changes in ${getProjectName(run)} at ${run.event.sha.slice(0, 12)}`;
  const site = { url, space, parent, authorization: `Basic ${credentials}` };
  const isNew = await createPageOnce(site, { title, storage: toConfluence(outline, link) });
  info(isNew ? 'Published to Confluence.' : 'Confluence already has the page for this commit.');
}
