import type { Passage } from '../markdown/blocks.js';
import { memoizeByIdentity, sumBy } from '../util/collections.js';
import { splitLines, stripBom } from '../util/text.js';
import type { FileRole } from './agents.js';
import type { Audience } from './audience.js';
import { getFieldRange } from './field-range.js';
import { locateField, type Entry, toFileLine } from './entry.js';
import { createLineRange, type SourceRange } from './finding.js';

/** Markdown that an agent reads: an active entry, the core file, or the hand-written part of a plain file. */
export interface Instruction {
  file: string;
  /** The source text of `file`. */
  fileText: string;
  passage: Passage;
  audience: Audience;
  /** The names of the agents that load it. Undefined if unknown. */
  agents?: readonly string[];
  /** The base directory of its paths. */
  directory: string;
  /** The base directory of its links and `@imports`. */
  linkDirectory: string;
  /** A skill, command or subagent. Its paths and names are often examples, or another project's. */
  isPrompt?: boolean;
  /** The role of a plain file that an agent opens by its name. */
  kind?: FileRole['kind'];
  /** For a hand-written topic file, the path of the file that links to it. */
  linkedFrom?: string;
  entry?: Entry;
}

export const haveCommonAgent = (a: Instruction, b: Instruction): boolean =>
  !a.agents || !b.agents || a.agents.some((agent) => b.agents?.includes(agent));

/**
 * Whether a statement that is in both instructions is redundant. It is not in a topic and the file that links to it,
 * or in one agent's rule file and a file that other agents load too.
 */
export function canRepeat(a: Instruction, b: Instruction): boolean {
  const isMirror =
    (a.kind === 'rule') !== (b.kind === 'rule') && !a.entry && !b.entry && a.agents?.join() !== b.agents?.join();
  return haveCommonAgent(a, b) && !isMirror && a.linkedFrom !== b.file && b.linkedFrom !== a.file;
}

/** Returns a key that is equal for instructions with the same audience and agents. */
export function getReadersKey({ audience, agents }: Instruction): string {
  const { scope, task_types, target_users, target_models } = audience;
  return [scope, task_types, target_users, target_models, agents].join('\n');
}

/** The passage line of an entry's title, directly above its content. */
export const TITLE_LINE = -1;

/** Converts the 0-based `line` of a passage to a file and a 1-based line. */
export const getLineLocation = ({ file, entry }: Instruction, line: number) =>
  entry && line === TITLE_LINE
    ? locateField(entry, 'title')
    : { file, line: entry ? toFileLine(entry.origin, line) : line + 1 };

const getPassageLines = memoizeByIdentity(({ entry, fileText }: Instruction) =>
  splitLines(entry?.content ?? stripBom(fileText)),
);

/**
 * Returns the source range of `text` in the passage's `line`. `around` is a longer text that identifies the
 * occurrence, such as "Node 20" for "20", and `offset` is the index of `text` in it. Undefined if the source does not
 * contain it.
 */
export function findTextRange(
  instruction: Instruction,
  line: number,
  text: string,
  { around = text, offset = around.indexOf(text) }: { around?: string; offset?: number } = {},
): SourceRange | undefined {
  const lines = getPassageLines(instruction);
  const { entry } = instruction;
  const startIndex = (line === TITLE_LINE ? entry?.title : lines[line])?.indexOf(around) ?? -1;
  if (startIndex < 0 || offset < 0) return undefined;
  const column = startIndex + offset + 1;
  if (!entry) return createLineRange(line + 1, column - 1, text.length);
  const start = sumBy(lines.slice(0, Math.max(0, line)), ({ length }) => length + 1) + column - 1;
  return getFieldRange(entry, line === TITLE_LINE ? 'title' : 'content', start, start + text.length);
}
