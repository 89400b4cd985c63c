import { loadInstructionFiles } from '../../instructions/files.js';
import { resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { groupBy } from '../../util/collections.js';
import { isBlank, splitLines, stripBom } from '../../util/text.js';
import { countPreambleLines } from './managed-range.js';

export const MAIN_FILES = [
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'AGENTS.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
];

/** Documents for people are not imported, even if a main file imports them. */
const FOR_PEOPLE = /(^|\/)(README|CONTRIBUTING|CHANGELOG|ARCHITECTURE|SECURITY)[^/]*$/i;

/** A file with at most this many lines, such as "Read @docs/ai.md first", only points to another. */
const MAX_POINTER_LINES = 3;

function listBodyLines(text: string): string[] {
  const lines = splitLines(stripBom(text));
  return lines.slice(countPreambleLines(lines)).filter((line) => !isBlank(line));
}

/**
 * Returns the main file with the most text, then its exact copies for other agents. A symlink is preferred to its
 * destination, so that the target is the agent that needs the link.
 */
export function findMainFiles(snapshot: Snapshot): string[] {
  const read = (path: string) => ({ path, lines: listBodyLines(snapshot.read(path) ?? '') });
  const mains = MAIN_FILES.map(read);
  const imported = loadInstructionFiles(snapshot, MAIN_FILES)
    .map(({ path }) => path)
    .filter((path) => path.endsWith('.md') && !FOR_PEOPLE.test(path));
  const arePointers = mains.every(({ lines }) => lines.length <= MAX_POINTER_LINES);
  const [main, ...others] = [...mains, ...(arePointers ? imported.map(read) : [])].sort(
    (a, b) => b.lines.length - a.lines.length,
  );
  if (!main || main.lines.length === 0) return [];
  const copies = others.filter(({ lines }) => lines.join('\n') === main.lines.join('\n'));
  return [...groupBy([main, ...copies], ({ path }) => resolveRealPath(snapshot, path)).values()].map(
    ([{ path }]) => path,
  );
}
