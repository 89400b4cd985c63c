import { findUnsafeText } from '../lint/check.js';
import { fetchSharedStores } from '../io/git/shared-stores.js';
import { getBranchTip } from '../io/github/commits.js';
import { isOpen, listPullsFrom, type Pull } from '../io/github/pulls.js';
import { formatLocation } from '../model/finding.js';
import type { FileChange } from '../model/snapshot.js';
import { planVendorChanges, rebuildVendored, reviewUpdate, type SharedStore } from '../org/vendor.js';
import { escapeInlineMarkdown } from '../report/escape.js';
import { MAX_BODY_LENGTH, toMarkdown } from '../report/markdown.js';
import { buildOutline } from '../report/outline.js';
import { readEntryFile } from '../store/load/entry-file.js';
import type { Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { computeShortHash, formatPartialList } from '../util/text.js';
import { type PullContent, syncBotPull } from './bot-pull.js';
import { getBotBranch } from './names.js';
import { loadSyncedStore } from './regenerate.js';
import { loadStoreAtCommit } from './review-commits.js';
import { type ActionRun, getDefaultBranch } from './run.js';

const SUBJECT = 'memprune: update the shared entries';

/**
 * Proposes the changes of the shared stores in one pull request, and returns a line for the job summary. `extends` is
 * read from the tip of the default branch, whatever the checkout, so only reviewed sources are fetched.
 */
export async function syncUpdatePull(run: ActionRun): Promise<string | undefined> {
  const github = await run.github();
  const baseBranch = await getDefaultBranch(run);
  const base = await getBranchTip(github, baseBranch);
  if (!base) return undefined;
  run.remote.fetch(base);
  const baseStore = loadStoreAtCommit(run, base);
  const { config, files, problems } = baseStore;
  if (config.extends.length === 0 && !files.values().some(({ vendor }) => vendor)) return undefined;
  if (problems.length > 0) return 'The shared entries are not updated until the store loads without errors.';

  const sharedStores = await fetchSharedStores(config.extends, {
    serverUrl: run.event.serverUrl,
    accessHint: 'Check `extends`. For a private repository, give the Action a `github-token` that can read it.',
    root: run.git.cwd,
    now: run.now,
  });
  const changes = planVendorChanges(baseStore, sharedStores).filter(
    (change) => getChecksum(change) !== files.get(change.path)?.vendor?.checksum,
  );
  const branch = getBotBranch(run, 'update');
  const pulls = await listPullsFrom(github, branch);
  const marker = `<!-- memprune:update ${computeShortHash(changes.map(getChecksum).join(), 16)} -->`;
  const [latest] = pulls;
  if (changes.length > 0 && latest?.state === 'closed' && latest.body.includes(marker))
    return `This update of the shared entries was declined in #${latest.number}.`;

  const update = { base, baseStore, sharedStores, changes, marker };
  const content = changes.length > 0 ? await createContent(run, update, pulls.find(isOpen)) : undefined;
  const { action, number } = await syncBotPull(run, { branch, baseBranch, base, pulls, content });
  if (action === 'raced' || action === 'edited by a person')
    return `Someone else changed \`${branch}\` or its pull request, so it was not updated.`;
  return content ? `#${number ?? ''} updates the shared entries.` : 'The shared entries are up to date.';
}

/** The checksum does not cover the commit, so an upstream commit that changes no entry opens no pull request. */
const getChecksum = ({ path, text }: FileChange): string | undefined =>
  text === null ? undefined : readEntryFile(path, text).vendor?.checksum;

interface Update {
  base: string;
  baseStore: Store;
  sharedStores: readonly SharedStore[];
  changes: FileChange[];
  /** An HTML comment that identifies the proposed entries. */
  marker: string;
}

async function createContent(run: ActionRun, update: Update, openPull?: Pull): Promise<PullContent> {
  const { base, baseStore, sharedStores, marker } = update;
  const store = await loadSyncedStore(run, base, baseStore);
  const { changes, errors, context } = await rebuildVendored(store, update.changes, run.now);
  const reasons = (errors.length > 0 ? errors : await findUnsafeText(context)).map(
    (error) => `${formatLocation(error)}: ${error.message}`,
  );
  if (reasons.length > 0) throw new UserError(`The shared entries were not updated. ${formatPartialList(reasons)}`);

  const { snapshot } = baseStore;
  // A new commit is needed if the entries differ, or if the base changed a file that the pull request replaces.
  const plan = computeShortHash(JSON.stringify([marker, changes.map(({ path }) => snapshot.read(path))]), 16);
  const versions = sharedStores.map(({ source, commit }) => `${source} at ${commit.slice(0, 7)}`).join(', ');
  const summary = versions ? `Vendors ${versions}.` : 'Removes the vendored entries, because there is no `extends`.';
  const review = await reviewUpdate(store, changes, run.now);
  const body = [
    `${escapeInlineMarkdown(summary)} To change an entry, edit it in its source. Close this to decline this version.`,
    toMarkdown(buildOutline(review), { limit: MAX_BODY_LENGTH }).trimEnd(),
    `${marker}\n<!-- memprune:plan ${plan} -->`,
  ].join('\n\n');
  const draft = { parent: base, snapshot, changes, subject: SUBJECT, body: summary };
  return { plan, draft, body, isBodyCurrent: openPull?.body.includes(plan) ?? false };
}
