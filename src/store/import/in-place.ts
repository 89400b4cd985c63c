import { splitConflictSides } from '../../markdown/conflicts.js';
import { FenceTracker } from '../../markdown/fences.js';
import { BEGIN, END } from '../../model/markers.js';
import { UserError } from '../../util/errors.js';
import { isBlank, detectLineEnding, stripBom } from '../../util/text.js';
import { parseHostFile } from '../render/block.js';
import { chooseManagedRange } from './managed-range.js';

export interface ExtractedText {
  /** The lines that become entries. */
  importedLines: string[];
  /** The file with an empty managed block where those lines were. */
  text: string;
  skippedLineCount: number;
}

// A one-line placeholder for the file's existing managed block.
const BLOCK = '\0';

/**
 * Cuts the text to import out of `original`. In a file with a managed block, that is the text on both sides of the
 * block.
 */
export function extractManagedText(path: string, original: string): ExtractedText {
  const host = original.includes('<!-- memprune:') ? parseHostFile(original) : { before: original, after: '' };
  if ('message' in host) throw new UserError(`${path}:${host.line}: ${host.message}`);
  const hasBlock = 'block' in host;
  const newline = detectLineEnding(original);
  const body = stripBom(hasBlock ? host.before + BLOCK + host.after : original);
  const rawLines = body.split(/(?<=\n|\r(?!\n))/);
  const lines = rawLines.map((line) => line.replace(/\r?\n?$/, ''));
  assertNoConflict(path, lines);

  const blockLine = hasBlock ? lines.indexOf(BLOCK) : undefined;
  const { from, to, skippedLineCount } = chooseManagedRange(lines, blockLine);
  const [before, after] = [rawLines.slice(0, from), rawLines.slice(to)];
  const block = hasBlock
    ? original.slice(host.before.length, original.length - host.after.length)
    : BEGIN + newline + END;
  const head =
    (original.startsWith('\uFEFF') ? '\uFEFF' : '') + before.join('') + (isBlank(before.at(-1) ?? '') ? '' : newline);
  return {
    importedLines: lines.slice(from, to).map((line) => (line === BLOCK ? '' : line)),
    text: head + block + newline + (after.length > 0 ? newline + after.join('') : ''),
    skippedLineCount,
  };
}

function assertNoConflict(path: string, lines: readonly string[]): void {
  const fences = new FenceTracker();
  const prose = lines.flatMap((text, line) => (fences.isCode(text) ? [] : { text, line }));
  if (splitConflictSides(prose)) throw new UserError(`${path} holds an unresolved merge conflict. Resolve it first.`);
}
