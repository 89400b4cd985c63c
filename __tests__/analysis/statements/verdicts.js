// The comparison run in memory, on entries and on plain files.
import { compareTexts } from '../../../src/analysis/statements/comparison.js';
import { listStoreInstructions } from '../../../src/store/load/instructions.js';
import { loadStoreFromFiles } from '../../support/core.js';

/** The instructions of a store with these entries, each a text or its fields, and with this core file. */
export function createInstructions(entries, core) {
  const list = entries.map((each, at) => ({ key: `e${at}`, ...(typeof each === 'string' ? { content: each } : each) }));
  return listStoreInstructions(
    loadStoreFromFiles({ 'memories/all.json': JSON.stringify(list), ...(core && { 'CLAUDE.core.md': core }) }),
  );
}

export function getVerdict(instructions) {
  const { duplicates, contradictions } = compareTexts(instructions);
  const verdicts = [duplicates.length > 0 && 'duplicate', contradictions.length > 0 && 'conflict'];
  return verdicts.filter(Boolean).join() || 'distinct';
}

export const getEntriesVerdict = (...entries) => getVerdict(createInstructions(entries));

export const getFileVerdict = (markdown, ...entries) => getVerdict(createInstructions(entries, markdown));
