import type { Secret } from '../analysis/secrets/scan.js';
import type { Entry } from '../model/entry.js';
import type { Problem } from '../model/finding.js';
import type { Instruction } from '../model/instruction.js';
import type { Snapshot } from '../model/snapshot.js';
import type { InstructionFile } from '../instructions/files.js';
import type { PlainFile } from '../instructions/plain-file.js';
import type { Generation } from '../store/render/generate.js';
import type { Store } from '../store/load/store.js';

/** The source text of an entry file, the core file or a plain file. */
export interface SourceFile {
  file: string;
  text: string;
  entries: readonly Entry[];
}

export interface ReviewedChange {
  touched: ReadonlySet<string>;
  /** The memory before the change. */
  base: StoreContext;
}

/** The input of rules that do not need the store. */
export interface TextContext {
  snapshot: Snapshot;
  /** Entry files, the core file and plain files. */
  files: readonly SourceFile[];
  plainFiles: readonly PlainFile[];
  /** All files that agents load, as they will be once generated. Includes imported files that are not prose. */
  instructionFiles: readonly InstructionFile[];
  /** Only some instruction files are checked, so rules about the whole set do not run. */
  isPartial?: boolean;
  texts(): Promise<readonly Instruction[]>;
  /** The secrets in `files`. Their `text` field is an index into that list. */
  secrets(): Promise<readonly Secret[]>;
  change?: ReviewedChange;
}

export interface StoreContext extends TextContext {
  store: Store;
  now: number;
  /** Empty if the store has load errors. */
  generation(): Generation;
  /** The ids of all rules. */
  rules: readonly string[];
}

export type Rule<Context = StoreContext> = (context: Context) => Problem[] | Promise<Problem[]>;

/** Returns the last of `items` whose file is in `change.touched`, or the last item if there is none. */
export function selectReportedItem<T>(
  items: readonly [T, ...T[]],
  getFile: (item: T) => string,
  change?: ReviewedChange,
): T {
  return items.findLast((item) => change?.touched.has(getFile(item))) ?? items.at(-1) ?? items[0];
}

/** Like `selectReportedItem`, but prefers a statement that is not vendored, because only that can be changed. */
export function selectReportedStatement<T extends { instruction: Instruction }>(
  statements: readonly [T, ...T[]],
  change?: ReviewedChange,
): T {
  const [first = statements[0], ...others] = statements.filter(({ instruction }) => !instruction.entry?.origin.vendor);
  return selectReportedItem([first, ...others], ({ instruction }) => instruction.file, change);
}
