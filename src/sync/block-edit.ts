import type { Entry } from '../model/entry.js';
import type { Problem } from '../model/finding.js';
import { CORE_KEY, normalizeLines } from '../model/markers.js';
import type { PreservedLines, SyncEvent } from '../model/sync.js';
import type { HeadingLine } from '../store/render/body.js';
import type { Fragment } from '../store/render/fragments.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { computeShortHash, truncateToLine } from '../util/text.js';

/** The result of the three-way merge for one part of a block. */
export interface MergedText {
  /**
   * `unchanged` and `edited` are the text of `fragment`. The store has replaced or dropped `obsolete` text, and has no
   * record of `orphaned` text, which goes to the archive. `restored` is the text of the retired `entry`.
   */
  kind: 'unchanged' | 'edited' | 'added' | 'heading' | 'obsolete' | 'orphaned' | 'restored' | 'conflict';
  lines: string[];
  fragment?: Fragment;
  entry?: Entry;
  /** For `added` or `orphaned` text that has a marker: its key, or '' if the marker has none. */
  key?: string;
  /** For such text, the lines that it was written with. */
  baseLines?: string[];
  /** The text of an on-demand entry was pasted into a file that is not its topic. */
  isPasted?: boolean;
  /** For a `conflict`: the message, given the quoted text. */
  describe?: (quoted: string) => string;
}

export interface BlockEdit extends MergedText {
  file: GeneratedFile;
  line: number;
  /** The headings that the text is under, with its own title last if `hasTitle`. */
  headings: HeadingLine[];
  hasTitle: boolean;
  /** The headings of `fragment`, if a direct edit put its text under others. */
  formerHeadings?: HeadingLine[];
  /** How the text stays in the block if it conflicts. */
  preserved: PreservedLines;
}

export interface FragmentDeletion {
  file: GeneratedFile;
  line: number;
  fragment: Fragment;
}

interface SyncConflict extends Problem {
  preserved?: PreservedLines | 'file';
}

/** Collects what a sync has to report. */
export interface SyncLog {
  events: SyncEvent[];
  conflicts: SyncConflict[];
  /** The lines that the reported changes replace, for the conservation check. */
  removed: (readonly string[])[];
}

/** Whether agents load `file` without following a pointer: for the whole project, or for its directory. */
export const isMainFile = ({ file }: GeneratedFile): boolean =>
  !file.topic && (file.alwaysLoaded || Boolean(file.home));

export const describeFragment = ({ key, entry, topic }: Fragment): string =>
  key === CORE_KEY ? 'the core text' : topic ? `the pointer to ${topic.path}` : `\`${entry?.key ?? key}\``;

export const quoteLines = (lines: readonly string[]): string => `“${truncateToLine(lines.join('\n'), 400)}”`;

/** `describe` receives the quoted `lines`, without those that `fragment` has too. */
export function createConflict(
  { file, line, lines, fragment }: Pick<BlockEdit, 'file' | 'line' | 'lines' | 'fragment'>,
  describe: (quoted: string) => string,
  preserved?: SyncConflict['preserved'],
): SyncConflict {
  const stored = new Set(fragment?.body);
  const own = lines.filter((text) => !stored.has(text));
  return {
    file: file.path,
    line: line + Math.max(0, lines.indexOf(own[0] ?? '\n')),
    keys: fragment?.entry ? [fragment.entry.key] : [],
    subject: computeShortHash(normalizeLines(lines)),
    message: describe(quoteLines(own.length > 0 ? own : lines)),
    preserved,
  };
}

export const createEvent = (
  kind: SyncEvent['kind'],
  { file, line }: Pick<BlockEdit, 'file' | 'line'>,
  message: string,
  target?: Pick<SyncEvent, 'key' | 'entryFile'>,
): SyncEvent => ({ kind, file: file.path, line, message, ...target });
