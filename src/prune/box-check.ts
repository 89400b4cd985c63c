import { normalizeEntryKey } from '../model/entry.js';
import type { Finding } from '../model/finding.js';
import type { ChangeRow } from '../review/model.js';
import type { Box, BoxState } from './box.js';

const KEPT = 'kept by a reviewer';

/** Formats the body of a prune commit's message, which records the boxes that the commit applies. */
export const formatBoxList = (boxes: readonly Box[]): string =>
  boxes.map(({ key, reason, isTicked }) => `- \`${key}\`: ${isTicked ? reason : KEPT}`).join('\n');

function createStalePruneFinding(key: string, file: string, problem: string): Finding {
  const message = `${problem} Wait for the rebuild, or run the memprune workflow by hand.`;
  return { rule: 'stale-prune', severity: 'error', file, line: 1, keys: [key], message };
}

const describeMismatch = (key: string, isTicked: boolean): string =>
  `The box of \`${key}\` is ${isTicked ? 'ticked, but the diff leaves it out' : 'unticked, but the diff carries it out'}.`;

/** Reports each of `boxes` that differs from the list in the commit `message`. */
export function findCommitMismatches(
  boxes: readonly BoxState[],
  message: string,
  changes: readonly ChangeRow[],
): Finding[] {
  const ticks = new Map(boxes.map(({ key, isTicked }) => [key, isTicked]));
  return [...message.matchAll(/^- `([^`]+)`: (.*)$/gm)].flatMap(([, key = '', reason]) => {
    const isTicked = ticks.get(key);
    // A run may fail between its commit and its edit of the body.
    const problem =
      isTicked === undefined ? `The diff changes \`${key}\`, but it has no box.` : describeMismatch(key, isTicked);
    const file = changes.find((row) => row.key === key)?.file ?? key.replace(/:\d+.*/, '');
    return (isTicked ?? false) === (reason !== KEPT) ? [] : createStalePruneFinding(key, file, problem);
  });
}

/** Reports each unticked box whose entry `changes` retire. It also works on a branch with a person's commits. */
export function findDiffMismatches(boxes: readonly BoxState[], changes: readonly ChangeRow[]): Finding[] {
  const rows = new Map(changes.map((row) => [normalizeEntryKey(row.key), row]));
  return boxes.flatMap(({ key, isTicked }) => {
    const row = rows.get(normalizeEntryKey(key));
    const isRetired = row !== undefined && ['archived', 'expired', 'superseded'].includes(row.kind);
    return isRetired && !isTicked ? createStalePruneFinding(key, row.file, describeMismatch(key, isTicked)) : [];
  });
}
