import { structuredPatch } from 'diff';
import { createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { hasPullsInto, isOpen, listPullsFrom } from '../io/github/pulls.js';
import type { CommitDraft } from './commit.js';
import type { PullRequest } from './trial-merge.js';
import { getDefaultBranch, type ActionRun } from './run.js';

// Above this many changed lines the diff is slow, and a conflict is assumed.
const MAX_EDITS = 2000;

/** Whether the bot's commit could put this pull request, or one stacked on it, in conflict. */
export async function wouldConflict(
  run: ActionRun,
  pull: PullRequest,
  { snapshot, changes }: CommitDraft,
): Promise<boolean> {
  const merged = createCommitSnapshot(run.blobs, pull.merge);
  if (
    changes.some(({ path, text }) =>
      hasOverlappingEdits(snapshot.read(path) ?? '', text ?? '', merged.read(path) ?? ''),
    )
  )
    return true;
  const github = await run.github();
  const { baseBranch } = pull;
  const isStacked =
    baseBranch !== (await getDefaultBranch(run)) && (await listPullsFrom(github, baseBranch)).some(isOpen);
  return isStacked || hasPullsInto(github, pull.branch);
}

/** As in git, two changes to a text conflict if their lines overlap or touch. */
function hasOverlappingEdits(text: string, ours: string, theirs: string): boolean {
  if (theirs === text || theirs === ours) return false;
  const [first, second] = [ours, theirs].map(
    (changed) => structuredPatch('', '', text, changed, '', '', { context: 0, maxEditLength: MAX_EDITS })?.hunks,
  );
  if (!first || !second) return true;
  return first.some((a) =>
    second.some((b) => a.oldStart <= b.oldStart + b.oldLines && b.oldStart <= a.oldStart + a.oldLines),
  );
}
