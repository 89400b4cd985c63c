import { parsePassage } from '../markdown/blocks.js';
import { type Entry, isActive } from '../model/entry.js';
import type { FileTree } from '../model/file-tree.js';
import type { Instruction } from '../model/instruction.js';
import { getRepository } from '../repository/repository-index.js';
import { createInstructionMapper } from '../store/load/instructions.js';
import type { Store } from '../store/load/store.js';
import { memoize, memoizeByIdentity } from '../util/collections.js';
import { createClaimContext } from './claims/context.js';
import { listReferences, type Reference } from './claims/references.js';

/** The references of a store's active entries, resolved once for both pruning and usage. */
export interface ReferenceIndex {
  store: Store;
  texts: readonly Instruction[];
  tree: () => FileTree;
  getInstruction(entry: Entry): Instruction;
  getEntryReferences(entry: Entry): readonly Reference[];
  /** Returns the references in `heading`, which is one of the headings above `entry`. */
  getHeadingReferences(entry: Entry, heading: string): readonly Reference[];
  getInstructionReferences(instruction: Instruction): readonly Reference[];
}

export const getReferenceIndex = memoizeByIdentity((store: Store): ReferenceIndex => {
  const { snapshot, config } = store;
  const toInstruction = createInstructionMapper(config);
  const getInstructionReferences = (instruction: Instruction) =>
    listReferences(createClaimContext(snapshot, config, [instruction]));
  return {
    store,
    texts: store.entries.filter(isActive).map(toInstruction),
    tree: () => getRepository(snapshot).tree,
    getInstruction: toInstruction,
    getEntryReferences: memoize((entry: Entry) => getInstructionReferences(toInstruction(entry))),
    getInstructionReferences,
    getHeadingReferences: (entry, heading) =>
      /[/.]/.test(heading)
        ? getInstructionReferences({ ...toInstruction(entry), passage: parsePassage(`# ${heading}`) }).filter(
            ({ kind }) => kind !== 'scope',
          )
        : [],
  };
});
