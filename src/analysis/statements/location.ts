import { formatLocation, type Problem } from '../../model/finding.js';
import { getLineLocation, findTextRange } from '../../model/instruction.js';
import type { Statement } from './read/statements.js';

export function locateStatement({ instruction, line, text }: Statement): Pick<Problem, 'file' | 'line' | 'range'> {
  const lines = text.split('\n').map((each) => each.trim());
  const first = findTextRange(instruction, line, lines[0] ?? '');
  const last = lines.length > 1 ? findTextRange(instruction, line + lines.length - 1, lines.at(-1) ?? '') : first;
  const range = first && last && { ...first, endLine: last.endLine, endColumn: last.endColumn };
  return { ...getLineLocation(instruction, line), range };
}

/** Describes the location of a statement for a finding that is reported at `from`. */
export function describeLocation({ instruction, line }: Statement, from: Statement): string {
  const location = getLineLocation(instruction, line);
  if (instruction === from.instruction) return `line ${location.line}`;
  return instruction.entry ? `\`${instruction.entry.key}\` (${formatLocation(location)})` : formatLocation(location);
}
