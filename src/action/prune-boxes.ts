import { isOwnCommit } from '../io/git/commit-trailers.js';
import { isOpen, listPullsFrom } from '../io/github/pulls.js';
import type { Finding } from '../model/finding.js';
import { findCommitMismatches, findDiffMismatches } from '../prune/box-check.js';
import { readBoxes } from '../prune/box.js';
import type { Review } from '../review/model.js';
import type { ActionRun } from './run.js';

/** Compares the boxes with the diff. Reads them from the API, because the payload's body may be outdated. */
export async function checkPruneBoxes(
  run: ActionRun,
  { branch, head }: { branch: string; head: string },
  { changes }: Review,
): Promise<Finding[]> {
  const open = (await listPullsFrom(await run.github(), branch)).find(isOpen);
  if (open?.head !== head) return [];
  const boxes = readBoxes(open.body);
  const message = readMessageBelowMerges(run, head);
  return isOwnCommit(message) ? findCommitMismatches(boxes, message, changes) : findDiffMismatches(boxes, changes);
}

/** Returns the message of the commit below the merge commits that "Update branch" added. */
function readMessageBelowMerges({ git, remote }: ActionRun, head: string): string {
  for (let id = head; ;) {
    const [parent, merged] = remote.getParents(id);
    const message = git.readCommit(id)?.message ?? '';
    if (!parent || !merged || isOwnCommit(message)) return message;
    id = parent;
  }
}
