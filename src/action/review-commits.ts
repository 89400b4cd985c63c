import { createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { createMemorySnapshot } from '../model/snapshot.js';
import { toMarkdown } from '../report/markdown.js';
import { buildOutline } from '../report/outline.js';
import type { Review } from '../review/model.js';
import { reviewChange } from '../review/review.js';
import { loadStore, type Store } from '../store/load/store.js';
import { NO_MEMORY_CHANGES, MAX_SUMMARY_LENGTH } from './outcome.js';
import type { ActionRun } from './run.js';
import type { ChangeScope } from './classify-change.js';
import { loadCodeOwners } from '../io/git/code-owners.js';
import { addRuleViolations } from '../io/git/rule-violations.js';

export const loadStoreAtCommit = ({ blobs }: ActionRun, commit: string, cachedStore?: Store): Store =>
  loadStore(createCommitSnapshot(blobs, commit), cachedStore);

/** Reviews `base..head`. With no `base`, as for a branch's first push, every file is new. */
export async function reviewCommits(
  run: ActionRun,
  base: string | undefined,
  head: string,
  changeScope: ChangeScope,
): Promise<{ review: Review; store: Store }> {
  const before = base ? loadStore(createCommitSnapshot(run.blobs, base, base)) : loadStore(createMemorySnapshot({}));
  const store = loadStore(createCommitSnapshot(run.blobs, head, base ?? head), before);
  const review = await reviewChange(before, store, {
    now: run.now,
    isStoreUntouched: changeScope !== 'memory',
    listOwners: loadCodeOwners(run.git, base),
  });
  return {
    review: base ? await addRuleViolations(review, { git: run.git, base, head, store, now: run.now }) : review,
    store,
  };
}

export const renderSummary = (review: Review, status?: string): string =>
  review.affectsMemory || status
    ? toMarkdown(buildOutline(review, status), {
        limit: MAX_SUMMARY_LENGTH,
        fullReport: 'The JSON report has them all.',
      })
    : NO_MEMORY_CHANGES;

/** Drops the `outdated` findings that the bot resolves by regenerating. It cannot resolve one with a `subject`. */
export const omitOutdatedFindings = <T extends Pick<Review, 'findings'>>({ inputs }: ActionRun, review: T): T =>
  inputs.regenerate === 'never'
    ? review
    : {
        ...review,
        findings: review.findings.filter(({ rule, subject }) => rule !== 'outdated' || subject !== undefined),
      };
