import { type Block, parsePassage } from '../../markdown/blocks.js';
import { EVERYONE } from '../../model/audience.js';
import type { Config } from '../../model/config.js';
import { type Entry, getEntryHeadings, isActive } from '../../model/entry.js';
import { findNestedDirectory, getLinkBaseDirectory } from '../../model/nested-targets.js';
import { type Instruction, TITLE_LINE } from '../../model/instruction.js';
import { findSupersededEntries } from '../../model/supersession.js';
import { memoizeByIdentity } from '../../util/collections.js';
import type { Store } from './store.js';

// Memoized, because both revisions of a review share their unchanged entries.
export const parseEntryPassage = memoizeByIdentity((entry: Entry) =>
  parsePassage(entry.content, getEntryHeadings(entry)),
);

/** Returns a function that converts an entry to an instruction, with the base directories that `config` gives it. */
export const createInstructionMapper = memoizeByIdentity((config: Config) =>
  memoizeByIdentity((entry: Entry): Instruction => ({
    file: entry.origin.file,
    fileText: entry.origin.fileText,
    passage: parseEntryPassage(entry),
    audience: entry,
    directory: findNestedDirectory(entry, config),
    linkDirectory: getLinkBaseDirectory(entry, config),
    entry,
  })),
);

/** Prepends the entry's title as a heading block if it may contain a reference, as "CLI (`apps/cli/`)" does. */
export function prependTitle(text: Instruction): Instruction {
  const { entry, passage } = text;
  if (!entry?.title || !/[`/\d]/.test(entry.title)) return text;
  const title: Block = {
    kind: 'heading',
    text: entry.title,
    line: TITLE_LINE,
    end: TITLE_LINE + 1,
    headings: entry.section,
    depth: 0,
  };
  return { ...text, passage: { ...passage, blocks: [title, ...passage.blocks] } };
}

/** Returns the core file, followed by each active entry that is not superseded. */
export function listStoreInstructions(store: Store): Instruction[] {
  const { config, core } = store;
  const superseded = findSupersededEntries(store);
  const instructions = store.entries
    .filter((entry) => isActive(entry) && !superseded.has(entry))
    .map(createInstructionMapper(config));
  if (core === undefined) return instructions;
  const location = { file: config.core_file, directory: '', linkDirectory: getLinkBaseDirectory(EVERYONE, config) };
  return [{ ...location, fileText: core, passage: parsePassage(core), audience: EVERYONE }, ...instructions];
}
