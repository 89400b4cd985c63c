import { createDiskSnapshot } from '../../io/fs/disk-snapshot.js';
import { loadCodeOwners } from '../../io/git/code-owners.js';
import { BlobCache, createCommitSnapshot } from '../../io/git/commit-snapshot.js';
import type { Git } from '../../io/git/git.js';
import { addRuleViolations } from '../../io/git/rule-violations.js';
import { toMarkdown } from '../../report/markdown.js';
import { buildOutline } from '../../report/outline.js';
import { formatReviewJson } from '../../report/review-json.js';
import { toText } from '../../report/text.js';
import { reviewChange } from '../../review/review.js';
import { loadStore } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { type ExitCode, getExitCode, print } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';

const SHALLOW = ' The clone is shallow: fetch more of it first.';

export default async function diff(
  { format }: { format: 'text' | 'markdown' | 'json' | 'html' },
  from: string,
  to?: string,
): Promise<ExitCode> {
  showProgress('Comparing');
  const { git, root, now } = openProject();
  const [baseCommit, headCommit] = resolveCommitRange(git, from, to);
  const blobs = new BlobCache(git);
  const base = loadStore(createCommitSnapshot(blobs, baseCommit, baseCommit));
  const head = loadStore(
    headCommit ? createCommitSnapshot(blobs, headCommit, baseCommit) : createDiskSnapshot(root, baseCommit),
    base,
  );
  const memoryReview = await reviewChange(base, head, { now, listOwners: loadCodeOwners(git, baseCommit) });
  const review = await addRuleViolations(memoryReview, { git, base: baseCommit, head: headCommit, store: head, now });

  const outline = buildOutline(review);
  if (format === 'json') print(formatReviewJson(review));
  else if (format === 'text') print(toText(outline));
  else if (format === 'markdown') print(toMarkdown(outline).trimEnd());
  else
    print(
      (await import('../../report/html.js')).toHtml(
        `memprune: ${baseCommit.slice(0, 7)} → ${headCommit?.slice(0, 7) ?? 'working tree'}`,
        toMarkdown(outline),
      ),
    );
  return getExitCode(review.findings);
}

/** As in git, `a..b` names both ends and `a...b` starts where `b` branched off. With no head it is the working tree. */
function resolveCommitRange(git: Git, from: string, to?: string): [string, string | undefined] {
  const commitOf = (revision: string) => {
    const commit = git.resolveCommit(revision);
    if (commit) return commit;
    if (git.tryRead(['rev-parse', '--git-dir']) === undefined) throw new UserError('This is not a git repository.');
    throw new UserError(
      `The revision \`${revision}\` does not exist in this repository.${git.isShallow() ? SHALLOW : ''}`,
    );
  };
  const [left = '', dots, right] = from.split(/(\.{2,3})/);
  const named = to ?? (right === '' ? undefined : right);
  const [base, head] = [commitOf(left), named === undefined ? undefined : commitOf(named)];
  const start = dots === '...' ? git.tryRead(['merge-base', base, head ?? 'HEAD']) : base;
  if (!start)
    throw new UserError(`The two sides of \`${from}\` share no history here.${git.isShallow() ? SHALLOW : ''}`);
  return [start, head];
}
