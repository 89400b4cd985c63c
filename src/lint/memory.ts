import type { Instruction } from '../model/instruction.js';
import { resolveRealPath } from '../model/snapshot.js';
import { findLinkedTopics } from '../instructions/topics.js';
import { discoverInstructionFiles } from '../instructions/discover.js';
import { type InstructionFile, tryRead } from '../instructions/files.js';
import {
  listAgentNames,
  toInstruction,
  isCheckable,
  isWithinLimit,
  type PlainFile,
} from '../instructions/plain-file.js';
import { parseHostFile } from '../store/render/block.js';
import { listUnsyncedLines } from '../sync/read/unsynced-lines.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { listStoreInstructions, prependTitle } from '../store/load/instructions.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter, sumBy } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { LIMITS } from '../util/limits.js';
import { formatNumber, splitLines } from '../util/text.js';
import { createStoreContext, createSecretScanner } from './check.js';
import { applyGeneration, hasEntries } from './footprint.js';
import type { ReviewedChange, StoreContext } from './rule.js';

/** Creates a context with the store and all instruction files. */
export function createMemoryContext(store: Store, now: number, change?: ReviewedChange): StoreContext {
  const context = createStoreContext(store, now, change);
  return addInstructionFiles(
    context,
    discoverInstructionFiles(applyGeneration(store, context.generation()), store.config),
  );
}

/** Adds the files in `found` to `context`. With `only`, keeps just the entries of those generated files. */
export function addInstructionFiles(
  context: StoreContext,
  found: readonly InstructionFile[],
  only?: readonly GeneratedFile[],
): StoreContext {
  const { store } = context;
  const outputs = new Map((only ?? context.generation().outputs).map((output) => [output.path, output]));
  const loadedFiles = toPlainFiles(store, found, outputs);
  const plainFiles = [...loadedFiles, ...findLinkedTopics(store.snapshot, store.config, loadedFiles)];
  const checked = plainFiles.filter(isCheckable);
  const keys = only && new Set(only.flatMap(({ fragments }) => fragments.map(({ entry }) => entry)));
  const isIncluded = ({ entry }: Pick<Instruction, 'entry'>) => keys?.has(entry) ?? true;
  const files = [
    ...context.files.filter(({ entries }) =>
      entries.length > 0 ? entries.some((entry) => isIncluded({ entry })) : isIncluded({}),
    ),
    ...plainFiles
      .filter(isWithinLimit)
      .map((file) => ({ file: file.path, text: getHandWrittenText(file, outputs.get(file.path)), entries: [] })),
  ];
  assertLineLimit(files);
  const agents = listAgentNames(found.flatMap(({ path, loaders }) => (outputs.has(path) ? loaders : [])));
  const texts = createLazyGetter(() => [
    ...checked.map(toInstruction),
    ...listStoreInstructions(store)
      .filter(isIncluded)
      .map((text) => ({ ...prependTitle(text), agents })),
  ]);
  return {
    ...context,
    files,
    plainFiles,
    instructionFiles: found,
    isPartial: only !== undefined,
    texts: () => Promise.resolve(texts()),
    secrets: createSecretScanner(files),
  };
}

/** Returns the hand-written text, plus the unsynced edits of the generated block at their original lines. */
function getHandWrittenText({ handWritten }: PlainFile, output?: GeneratedFile): string {
  const unsynced = output ? listUnsyncedLines(output) : [];
  if (unsynced.length === 0) return handWritten;
  const sourceLines = splitLines(handWritten);
  for (const { line, text } of unsynced) sourceLines[line - 1] = text;
  return sourceLines.join('\n');
}

/** An imported `package.json` costs tokens, but its text is no instruction. */
const isProse = (path: string): boolean => /\.(mdc?|mdx|markdown|txt|cursorrules)$|(^|\/)[^./]+$/i.test(path);

function toPlainFiles(
  store: Store,
  found: readonly InstructionFile[],
  outputs: Map<string, GeneratedFile>,
): PlainFile[] {
  const core = tryRead(() => resolveRealPath(store.snapshot, store.config.core_file));
  const paths = new Set(found.map(({ path }) => path));
  const unlisted = [...outputs.keys()]
    .filter((path) => !paths.has(path))
    .map((path) => ({ path, text: '', loaders: [] }));
  return [...found, ...unlisted]
    .filter(({ path, loaders }) => path !== core && (isProse(path) || loaders.some(({ depth }) => depth === 0)))
    .map(({ path, loaders, text: generated }) => {
      const text = outputs.has(path) ? (outputs.get(path)?.current ?? '') : generated;
      // A store with load errors has no outputs. Its blocks are still not checked as hand-written text.
      const isGenerated = hasEntries(store) && (outputs.has(path) || store.problems.length > 0);
      return { path, loaders, text, handWritten: isGenerated ? blankManagedBlock(text) : text };
    });
}

function blankManagedBlock(text: string): string {
  const host = parseHostFile(text);
  if ('message' in host || !host.block) return text;
  return host.before + '\n'.repeat(host.block.lines.length + 1) + host.after;
}

function assertLineLimit(files: StoreContext['files']): void {
  const countLines = (text: string) => splitLines(text).filter((line) => line !== '').length;
  const sized = files.map(({ file, text, entries }) => ({
    file,
    lines: entries.length > 0 ? sumBy(entries, ({ content }) => countLines(content)) : countLines(text),
  }));
  if (sumBy(sized, ({ lines }) => lines) <= LIMITS.checkedLines) return;
  const [longest] = sized.sort((a, b) => b.lines - a.lines);
  throw new UserError(
    `The memory has more than ${formatNumber(LIMITS.checkedLines)} lines, and ${longest?.file ?? ''} has the most. Shorten it, or list some files under \`exclude\` in the config.`,
  );
}
