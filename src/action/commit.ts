import { resolveChangePaths } from '../io/fs/apply.js';
import { createCommit, type NewCommit } from '../io/github/commits.js';
import { findUnsafeText } from '../lint/check.js';
import { formatLocation } from '../model/finding.js';
import type { FileChange, Snapshot } from '../model/snapshot.js';
import type { ActionRun } from './run.js';
import { createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { rebuildStore } from '../lint/rebuild.js';
import type { Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { truncateToLine } from '../util/text.js';
import { toPlainLine } from '../report/escape.js';

/** File changes to the snapshot of one commit, with the message for them. */
export interface CommitDraft extends Pick<NewCommit, 'subject' | 'body' | 'trailers'> {
  parent: string;
  snapshot: Snapshot;
  changes: readonly FileChange[];
}

/** Returns the changes that apply `edits` to `store`, the synced store of `parent`, and regenerate its files. */
export async function planCommit(
  run: ActionRun,
  parent: string,
  store: Store,
  edits: readonly FileChange[],
): Promise<Pick<CommitDraft, 'parent' | 'snapshot' | 'changes'>> {
  const { changes, beforeMerge, errors, context } = await rebuildStore(store, edits, run.now);
  const [error] = errors.length > 0 ? errors : await findUnsafeText(context);
  if (error)
    throw new UserError(`Nothing was committed, because \`${formatLocation(error)}\` has an error. ${error.message}`);
  const snapshot = createCommitSnapshot(run.blobs, parent);
  return { parent, snapshot, changes: run.inputs.regenerate === 'pr' ? changes : (beforeMerge ?? changes) };
}

/** Lists `items` in a commit message, where GitHub would act on `@name`, `fixes #1` and `[skip ci]`. */
export const formatCommitList = (items: readonly string[]): string =>
  items
    .slice(0, 50)
    .map((item) => `- ${toPlainLine(truncateToLine(item, 200)).replace(/[@#[]|gh-|issues\//gi, '$& ')}`)
    .join('\n');

export async function commitDraft(
  { git, prefix, github, inputs }: ActionRun,
  { parent, snapshot, changes, ...message }: CommitDraft,
  parents = [parent],
): Promise<string> {
  return createCommit(await github(), {
    ...message,
    parents,
    signOff: inputs.signOff,
    baseTree: git.readText(['rev-parse', `${parent}^{tree}`]),
    changes: resolveChangePaths(snapshot, changes).map(({ path, text }) => ({ path: prefix + path, text })),
  });
}
