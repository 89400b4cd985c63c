import { fetchSharedStores } from '../../io/git/shared-stores.js';
import { planVendorChanges, rebuildVendored, reviewUpdate } from '../../org/vendor.js';
import { buildOutline } from '../../report/outline.js';
import { toText } from '../../report/text.js';
import { applyRebuild, loadEditableStore } from '../editing.js';
import { connectGitHubHost } from '../github-host.js';
import { EXIT, type ExitCode, print, printLines } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';

export default async function runUpdate({ dryRun = false }): Promise<ExitCode> {
  showProgress('Fetching the shared stores');
  const project = openProject();
  const { root, now } = project;
  const store = await loadEditableStore(project);
  const sharedStores = await fetchSharedStores(store.config.extends, {
    serverUrl: connectGitHubHost().serverUrl,
    accessHint: 'Check `extends`. For a private repository on GitHub, set GH_TOKEN.',
    root,
    now,
  });
  const changes = planVendorChanges(store, sharedStores);
  const versions = sharedStores.map(({ source, commit }) => `${source} at ${commit.slice(0, 7)}`).join(', ');
  if (changes.length === 0) {
    printLines([versions ? `Up to date: ${versions}.` : 'Nothing to update: .memprune.yaml has no `extends`.']);
    return EXIT.clean;
  }
  const result = await rebuildVendored(store, changes, now);
  // Reviewed before the write, because `store` reads the working tree lazily.
  const review = await reviewUpdate(store, result.changes, now);
  applyRebuild(project, result, { dryRun });
  if (review.affectsMemory) print(`${toText(buildOutline(review))}\n`);
  const summary = versions ? `Vendored ${versions}.` : 'Removed the vendored entries.';
  printLines([dryRun ? 'This was a dry run. Nothing was changed.' : summary]);
  return EXIT.clean;
}
