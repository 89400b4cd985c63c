import type { ReferenceIndex } from '../analysis/reference-index.js';
import { computeHistoryStart } from '../analysis/usage/disuse.js';
import { dropIncompleteCoverage } from '../analysis/usage/share.js';
import { type Usage, analyzeUsage } from '../analysis/usage/usage.js';
import { Spool } from '../io/fs/spool.js';
import { readRecentCommits, listUncommittedFiles } from '../io/git/work-history.js';
import { loadHitFiles } from '../store/load/hit-files.js';
import type { Project } from './project.js';

/** Loads usage from git history, the committed hit files and this machine's unshared hits. */
export function loadLocalUsage({ git, now }: Project, referenceIndex: ReferenceIndex): Usage {
  const { store } = referenceIndex;
  const records = [...loadHitFiles(store).files, ...dropIncompleteCoverage(Spool.open(git)?.take().records ?? [])];
  const history = readRecentCommits(git, 'HEAD', computeHistoryStart(store, now));
  return analyzeUsage(
    referenceIndex,
    { history, records, uncommitted: history && listUncommittedFiles(git, store.config.memories_dir) },
    now,
  );
}
