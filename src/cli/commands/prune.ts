import { getReferenceIndex } from '../../analysis/reference-index.js';
import { findBlockingErrors, createStoreContext } from '../../lint/check.js';
import { EVERYONE, isScopedTo } from '../../model/audience.js';
import { prune, type PruneResult } from '../../prune/prune.js';
import { renderPruneBody } from '../../report/prune-body.js';
import { renderPlanJson, renderPlanText } from '../../report/prune-plan.js';
import { filterIgnoredPaths } from '../../io/git/git.js';
import type { Store } from '../../store/load/store.js';
import { memoize } from '../../util/collections.js';
import { applyRebuild, loadEditableStore } from '../editing.js';
import { type ExitCode, EXIT, print, FindingsError } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject, type Project } from '../project.js';
import { loadLocalUsage } from '../usage.js';

interface Options {
  dryRun?: boolean;
  scope?: string;
  format: 'text' | 'markdown' | 'json';
}

/** Plans a prune of the working tree. `scope` limits it to the entries for that path. */
export function planLocalPrune(project: Project, store: Store, scope?: string): Promise<PruneResult> {
  const { git, now } = project;
  return prune(store, loadLocalUsage(project, getReferenceIndex(store)), {
    now,
    isOffered: (entry) => scope === undefined || isScopedTo(entry ?? EVERYONE, scope),
    isIgnored: memoize((path: string) => filterIgnoredPaths(git, [path]).length > 0),
    readCommittedText: memoize((path: string) => git.tryRead(['cat-file', 'blob', `HEAD:./${path}`]) ?? ''),
  });
}

export default async function runPrune({ dryRun = false, scope, format }: Options): Promise<ExitCode> {
  showProgress('Planning the prune');
  const project = openProject();
  const { now } = project;
  const store = await loadEditableStore(project);
  const errors = await findBlockingErrors(createStoreContext(store, now));
  if (errors.length > 0) throw new FindingsError(errors);
  const pruned = await planLocalPrune(project, store, scope);
  const { report } = pruned;
  applyRebuild(project, pruned, { dryRun: dryRun || report.boxes.length === 0 });

  if (format === 'json') print(renderPlanJson(report));
  else
    print(
      format === 'markdown' && report.boxes.length > 0
        ? renderPruneBody(report)
        : renderPlanText(report, { isDone: !dryRun }),
    );
  return EXIT.clean;
}
