import { getReferenceIndex } from '../../analysis/reference-index.js';
import { createStoreContext, createSecretMask } from '../../lint/check.js';
import { explainEntry } from '../../prune/explain.js';
import { findEntry } from '../../store/load/store.js';
import { loadValidStore } from '../editing.js';
import { type ExitCode, EXIT, printLines } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';
import { loadLocalUsage } from '../usage.js';

const LABEL_WIDTH = 11;

export default async function explainCommand(_options: unknown, key: string): Promise<ExitCode> {
  showProgress('Reading the history');
  const project = openProject();
  const store = await loadValidStore(project);
  const entry = findEntry(store, key);
  const referenceIndex = getReferenceIndex(store);
  const mask = await createSecretMask(createStoreContext(store, project.now));
  const answers = Object.entries(
    mask(await explainEntry(entry, referenceIndex, loadLocalUsage(project, referenceIndex), project.now)),
  );
  printLines([
    entry.key,
    ...answers.flatMap(([label, lines]) =>
      lines.map((line, index) => `  ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${line}`),
    ),
  ]);
  return EXIT.clean;
}
