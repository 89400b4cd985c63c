import { rebuildStore } from '../../lint/rebuild.js';
import { isStoreEvent } from '../../model/sync.js';
import { applyRebuild, loadEditableStore } from '../editing.js';
import { type ExitCode, EXIT, printLines } from '../output.js';
import { openProject } from '../project.js';

export default async function runAbsorb(): Promise<ExitCode> {
  const project = openProject();
  const store = await loadEditableStore(project);
  if (store.sync?.events.some(isStoreEvent))
    applyRebuild(project, await rebuildStore(store, [], project.now), { isBuild: true, printMessages: printLines });
  else if (!store.sync?.conflicts.length) printLines(['No new or changed text found.']);
  return store.sync?.conflicts.length ? EXIT.findings : EXIT.clean;
}
