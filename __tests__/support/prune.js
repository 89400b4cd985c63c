// Prunes run in memory.
import { stringify } from 'yaml';
import { getReferenceIndex } from '../../src/analysis/reference-index.js';
import { analyzeUsage } from '../../src/analysis/usage/usage.js';
import { prune } from '../../src/prune/prune.js';
import { planImport } from '../../src/store/import/import.js';
import { loadHitFiles } from '../../src/store/load/hit-files.js';
import { buildFiles, NOW, loadStoreFromFiles } from './core.js';

/** Texts stay as they are, and anything else becomes YAML. */
export const asFiles = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, each]) => [path, typeof each === 'string' ? each : stringify(each)]),
  );

/** The report of one prune, with its boxes as "key reason" and the files that it leaves. */
export async function pruned(given, options = {}) {
  const files = asFiles(given);
  const store = loadStoreFromFiles(files);
  const { now = NOW } = options;
  const usage = analyzeUsage(getReferenceIndex(store), { records: loadHitFiles(store).files }, now);
  const { report, changes, errors } = await prune(store, usage, { now, ...options });
  if (errors.length > 0) throw new Error(errors.map(({ message }) => message).join('\n'));
  const proposed = report.boxes.map(({ key, reason }) => `${key} ${reason}`);
  return { ...report, proposed, files: await buildFiles(files, changes) };
}

export function importFiles(given, paths = ['CLAUDE.md']) {
  const files = asFiles(given);
  return buildFiles(
    files,
    planImport(loadStoreFromFiles(files), paths, { granularity: 'heading', today: '2027-03-01' }).edits,
  );
}

export const untickAll = (offer) => ({ ...offer, isTicked: false });

/** A section of as many different lines as asked. */
export const renderSection = (
  heading,
  count,
  lineOf = (index) => `- The ${heading.toLowerCase()} has a part number ${index}.`,
) => `## ${heading}\n\n${Array.from({ length: count }, (_, index) => lineOf(index + 1)).join('\n')}\n\n`;
