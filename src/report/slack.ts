import { truncateToLine, formatCount } from '../util/text.js';
import { escapeMarkup, toPlainLine } from './escape.js';
import type { ReportOutline } from './outline.js';
import { formatItemLine } from './text.js';

const MAX_ITEMS = 10;
const MAX_LINE = 300;

/** Disables formatting and escapes angle brackets, so that no text can mention a channel or disguise a link. */
export const createSlackMessage = (lines: readonly string[]) => ({
  text: lines.map((line) => escapeMarkup(toPlainLine(line))).join('\n'),
  mrkdwn: false,
  unfurl_links: false,
  unfurl_media: false,
});

function truncateLines(lines: string[], noun: string): string[] {
  const omittedCount = lines.length - MAX_ITEMS;
  const shown = lines.slice(0, MAX_ITEMS).map((line) => truncateToLine(line, MAX_LINE));
  return omittedCount > 0 ? [...shown, `… and ${formatCount(omittedCount, `more ${noun}`)}`] : shown;
}

/** Returns a truncated report that ends with `link`, the URL of the full change. */
export function formatSlackSummary(
  { headline, errors, alerts, rows, facts }: ReportOutline,
  location: string,
  link: string,
): string[] {
  const notices = [
    ...errors.map((item) => `❌ ${formatItemLine(item)}`),
    ...alerts.map((item) => `⚠️ ${formatItemLine(item)}`),
  ];
  const changes = rows.map(
    ([kind = '', key = '', priority = '', tasks = '', note]) =>
      `• ${kind} ${key} (${priority}; ${tasks})${note ? `: ${note}` : ''}`,
  );
  return [
    `${location} · ${headline}`,
    ...truncateLines(notices, 'notice'),
    ...truncateLines(changes, 'change'),
    ...truncateLines(facts.map(formatItemLine), 'file'),
    link,
  ];
}
