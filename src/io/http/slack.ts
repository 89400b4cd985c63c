import { createSlackMessage } from '../../report/slack.js';
import { UserError } from '../../util/errors.js';
import { sendRequest, parseSecureUrl } from './request.js';

export const parseSlackWebhook = (address: string): URL => parseSecureUrl(address, 'The Slack webhook');

export async function postToSlack(webhook: URL, lines: readonly string[]): Promise<void> {
  const { ok, status, text } = await sendRequest(webhook, { service: 'Slack', body: createSlackMessage(lines) });
  // Slack answers with a code such as "no_service". Any other text might repeat the secret address.
  if (!ok) throw new UserError(`Slack answered ${status}${/^[a-z_]{1,60}$/.test(text) ? ` (${text})` : ''}.`);
}
