import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { advanceBranch, getBranchTip } from '../../io/github/commits.js';
import { getPull } from '../../io/github/pulls.js';
import { createSecretMask } from '../../lint/check.js';
import { createMemoryContext } from '../../lint/memory.js';
import type { Finding } from '../../model/finding.js';
import type { FileChange } from '../../model/snapshot.js';
import { formatCodeBlock } from '../../report/escape.js';
import { relocateFindings } from '../../review/fix-groups.js';
import type { Store } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { computeShortHash, splitLines } from '../../util/text.js';
import { commitDraft, type CommitDraft, planCommit } from '../commit.js';
import { loadSyncedStore } from '../regenerate.js';
import { loadStoreAtCommit, reviewCommits } from '../review-commits.js';
import { reviewPull } from '../review-pull.js';
import { type ActionRun, getDefaultBranch } from '../run.js';
import { mergeLocally, type PullRequest } from '../trial-merge.js';
import type { CommandResult, UserRequest } from './request.js';
import { resolveChangePaths } from '../../io/fs/apply.js';
import { isBotBranch } from '../names.js';

const MAX_ATTEMPTS = 3;
const MAX_PATCH_LENGTH = 50_000;
const OUTDATED_BOX = 'The ticked fix no longer matches the branch, so nothing was committed. The report is up to date.';

export interface PullEdit {
  /** Distinguishes the requests of one comment. A rerun finds its commit by it. */
  requestId: string;
  /** Returns the edits to `store`, the head's, for the pull request's `findings`, or undefined if none applies. */
  plan: (store: Store, findings: Finding[]) => { edits: FileChange[]; subject: string; body: string } | undefined;
  /** The boxes that this request serves. */
  handledIds?: readonly string[];
}

/**
 * Commits an edit to the pull request of `request` and updates its report, since that commit may start no run. Returns
 * undefined if there is nothing to edit. The head is read from git objects, and never checked out.
 */
export async function editPull(
  run: ActionRun,
  request: UserRequest,
  edit: PullEdit,
): Promise<CommandResult | undefined> {
  const github = await run.github();
  const { state, ...details } = await getPull(github, request.target.number);
  // The bot rebuilds its long-lived branches from the base, which would drop the commit.
  const isRebuilt = !details.isFork && isBotBranch(run, details.branch) && !details.branch.includes('/remember-');
  if (state !== 'open' || isRebuilt) return undefined;
  const trailer = `Memprune-Request: ${computeShortHash(request.url + edit.requestId + run.prefix, 12)}`;
  const resolvePull = async (head: string): Promise<PullRequest> => ({
    ...details,
    ...(await mergeLocally(run, head, details.baseBranch)),
    head,
    changeScope: 'memory',
  });
  const updateReport = async (pull: PullRequest) => {
    if (!pull.isFork) await reviewPull(run, pull, edit.handledIds);
    return { isDone: true };
  };

  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    // The pull request's `head.sha` lags behind a commit that another command has just made.
    const tip = details.isFork ? undefined : await getBranchTip(github, details.branch);
    const pull = await resolvePull(tip ?? details.head);
    const isCommitted = run.git.readText(['log', '--format=%B', `${pull.base}..${pull.head}`, '--']).includes(trailer);
    if (isCommitted && !edit.handledIds) return updateReport(pull);

    const { review, store: merged } = await reviewCommits(run, pull.base, pull.merge, pull.changeScope);
    const store = await loadSyncedStore(run, pull.head, loadStoreAtCommit(run, pull.head, merged));
    const planned = edit.plan(store, relocateFindings(review, merged.snapshot, store.snapshot));
    if (!planned) {
      const updated = edit.handledIds && (await updateReport(pull));
      return updated && !isCommitted ? { isDone: false, reply: OUTDATED_BOX } : updated;
    }
    const draft: CommitDraft = {
      ...(await planCommit(run, pull.head, store, planned.edits)),
      subject: planned.subject,
      body: `${planned.body}\n\nRequested in ${request.url}`,
      trailers: [request.coAuthorTrailer, trailer],
    };
    if (pull.isFork || pull.branch === (await getDefaultBranch(run))) return replyWithPatch(run, store, draft);
    const commit = await commitDraft(run, draft);
    const result = await advanceBranch(github, pull.branch, commit);
    if (result === 'protected') return replyWithPatch(run, store, draft);
    if (result === 'done') return updateReport(await resolvePull(commit));
  }
  throw new UserError('The branch kept moving, so nothing was committed. Repeat the request.');
}

async function replyWithPatch(
  run: ActionRun,
  store: Store,
  { snapshot, changes }: CommitDraft,
): Promise<CommandResult> {
  const patches = resolveChangePaths(snapshot, changes).map(({ path, text }) => {
    const before = snapshot.read(path);
    const names = [
      before === undefined ? '/dev/null' : `a/${run.prefix}${path}`,
      text === null ? '/dev/null' : `b/${run.prefix}${path}`,
    ] as const;
    return createTwoFilesPatch(...names, before ?? '', text ?? '', undefined, undefined, {
      context: 2,
      headerOptions: FILE_HEADERS_ONLY,
    });
  });
  const mask = await createSecretMask(createMemoryContext(store, run.now));
  const patch = mask(patches.join(''));
  if (patch.length > MAX_PATCH_LENGTH)
    throw new UserError(
      'memprune cannot commit to this branch, and the patch is too long for a comment. Run `memprune check --fix` on the branch.',
    );
  const intro = 'memprune cannot commit to this branch. Apply this patch to it with `git apply --ignore-whitespace`:';
  return { isDone: true, reply: `${intro}\n\n${formatCodeBlock(splitLines(patch).slice(0, -1), 'diff')}` };
}
