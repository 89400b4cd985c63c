import { formatIgnoreItem, isDismissible } from '../lint/dismissals.js';
import { type Finding, formatLocation } from '../model/finding.js';
import type { FixGroup } from '../review/fix-groups.js';
import type { Store } from '../store/load/store.js';
import { formatCount, truncateToLine } from '../util/text.js';
import { renderCheckbox } from './checkboxes.js';
import { escapeInlineMarkdown, formatCodeBlock } from './escape.js';

const MAX_SHOWN_CORRECTIONS = 10;

/** Returns a box for `group`, above the diff that ticking it commits. */
export function renderFixBox({ id, cause, corrections }: FixGroup): string {
  const omittedCount = corrections.length - MAX_SHOWN_CORRECTIONS;
  const diff = corrections
    .slice(0, MAX_SHOWN_CORRECTIONS)
    .flatMap((each) => [
      ` ${formatLocation(each)}`,
      `-${truncateToLine(each.before, 1000)}`,
      `+${truncateToLine(each.after, 1000)}`,
    ]);
  if (omittedCount > 0) diff.push(` … ${formatCount(omittedCount, 'more line')}`);
  const label = `**Fix ${formatCount(corrections.length, 'line')}:** ${escapeInlineMarkdown(truncateToLine(cause, 300))}`;
  return `${renderCheckbox(id, label)}\n${formatCodeBlock(diff, 'diff').replace(/^/gm, '  ')}`;
}

/** Returns one line on the commands that apply to `findings`, or an empty string if none does. */
export function renderCommandHint(findings: readonly Finding[], store: Store): string {
  const dismissible = findings.find((finding) => isDismissible(finding, store));
  const hints = [
    findings.some(({ fix }) => fix) && 'tick a box or comment `/memprune fix` to commit a fix',
    dismissible && `comment \`/memprune ignore ${formatIgnoreItem(dismissible)}\` to dismiss a warning`,
  ].filter(Boolean);
  return hints.length > 0 ? `<sub>${escapeInlineMarkdown(`With write access, ${hints.join(', or ')}.`)}</sub>` : '';
}
