import { FenceTracker, findUnclosedFence } from '../markdown/fences.js';
import { normalizeLines } from '../model/markers.js';
import { closeUnterminatedFences } from '../store/import/fences.js';
import { validateText } from '../store/load/validate-entry.js';
import { parseHeadingLine } from '../store/render/body.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { formatCodePoint } from '../util/hidden-characters.js';
import { type BlockEdit, createEvent, type SyncLog } from './block-edit.js';
import type { ParsedBlock } from './read/parse-block.js';

/** Two open fences with nothing below them are the two ends of a code block that was typed around entries. */
export function wrapsEntries(texts: readonly string[][]): boolean {
  const isEmpty = texts.flatMap((lines) => {
    const fence = findUnclosedFence(lines.join('\n'));
    return fence ? fence.line === lines.length - 1 : [];
  });
  return isEmpty.length === 2 && isEmpty.every(Boolean);
}

const CONTROL_CHARACTER = /[^\P{Cc}\t\n]/u;

/** Closes an open code fence in `edit`, and turns it into a conflict if no entry can hold its text. */
export function validateEdit(edit: BlockEdit, mayCloseFences: boolean, log: SyncLog): void {
  const lines = mayCloseFences ? [...closeUnterminatedFences(edit.lines).lines] : edit.lines;
  const text = lines.join('\n');
  const [control] = CONTROL_CHARACTER.exec(text) ?? [];
  const reason = control
    ? `It contains the control character ${formatCodePoint(control)}. Remove that.`
    : validateText(text)[0]?.message;
  if (reason)
    Object.assign(edit, {
      kind: 'conflict',
      describe: (quoted: string) => `${quoted} cannot be stored in an entry. ${reason}`,
    });
  else if (normalizeLines(lines) !== normalizeLines(edit.lines)) {
    log.events.push(
      createEvent('repaired', edit, `Closed a code fence that was left open below ${edit.file.path}:${edit.line}.`),
    );
    edit.lines = lines;
  }
}

const CONFLICT_MARKER = /^(<{7}|\|{7}|>{7})( |$)|^={7}\s*$/;

/** The index of the first line of `block` that is left over from a merge conflict, or -1. */
export function findConflictMarker({ lines }: ParsedBlock, { fragments }: GeneratedFile): number {
  const fences = new FenceTracker();
  return lines.findIndex((line, index) => {
    if (fences.isCode(line) || !CONFLICT_MARKER.test(line)) return false;
    // Seven "=" also underline a heading of about that length.
    const heading = parseHeadingLine(lines.slice(Math.max(0, index - 1), index + 1));
    const isUnderline = heading?.mark === line.trim() && heading.text.length <= 10;
    return (
      !isUnderline && !fragments.some(({ body, headings }) => body.includes(line) || headings.join().includes(line))
    );
  });
}
