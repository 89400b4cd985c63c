import { getBranchTip } from '../io/github/commits.js';
import { isOpen, type Pull, listPullsFrom } from '../io/github/pulls.js';
import { generateFiles } from '../store/render/generate.js';
import type { Store } from '../store/load/store.js';
import { computeShortHash } from '../util/text.js';
import { syncBotPull, type PullContent } from './bot-pull.js';
import type { CommitDraft } from './commit.js';
import { getBotBranch } from './names.js';
import { logNotice, logWarning } from './outcome.js';
import { regenerateBranch, formatRegeneratedStatus } from './regenerate.js';
import type { ActionRun } from './run.js';

/** Regenerates the default branch, by a pull request if it is protected. `status` is set if that is done or pending. */
export async function regenerateDefaultBranch(
  run: ActionRun,
  baseBranch: string,
  store: Store,
): Promise<{ status?: string; pullRequest?: number; notes?: string[] }> {
  const base = run.event.sha;
  const regenerated = await regenerateBranch(run, baseBranch, base, store);
  if (regenerated.state === 'done')
    return { status: formatRegeneratedStatus(regenerated.commit), notes: regenerated.notes };
  if (regenerated.state === 'moved') return { status: 'Not regenerated: a newer push will do it.' };
  if (regenerated.state === 'refused')
    logNotice('This token may not commit. Give the job `contents: write`, or run `memprune build`.');
  if (regenerated.state === 'blocked' && regenerated.isUnsafe)
    logWarning('Not regenerated: the memory holds a credential or hidden text, which memprune never copies.');
  if (regenerated.state === 'refused' || regenerated.state === 'blocked') return {};

  const branch = getBotBranch(run, 'regenerate');
  const github = await run.github();
  const pulls = await listPullsFrom(github, branch);
  const content =
    regenerated.state === 'protected' ? buildPullContent(regenerated.draft, store, pulls.find(isOpen)) : undefined;
  const [last] = pulls;
  // A closed pull request is proposed again only if its plan has changed.
  if (content && last?.state === 'closed' && last.body.includes(content.plan)) return {};
  // A rerun for an older commit must not close the pull request of a newer one.
  if (!content && pulls.some(isOpen) && (await getBranchTip(github, baseBranch)) !== base) return {};
  const { action, number } = await syncBotPull(run, { branch, baseBranch, base, pulls, content });
  return content && number && action !== 'edited by a person'
    ? { status: `The branch is protected, so pull request ${number} regenerates it.`, pullRequest: number }
    : {};
}

function buildPullContent(draft: CommitDraft, store: Store, open?: Pull): PullContent {
  const before = generateFiles(store).outputs.map(({ current }) => current);
  const plan = computeShortHash(JSON.stringify([before, draft.changes]), 16);
  const body = `The generated files differ from the entries, and the default branch takes no direct commit. This saves any direct edits in the entries, and regenerates the files.\n\n<!-- memprune:plan ${plan} -->`;
  return { plan, draft, body, isBodyCurrent: open?.body.includes(plan) ?? false };
}
