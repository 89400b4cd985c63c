import { measureFootprint } from '../lint/footprint.js';
import type { AgentSize } from '../report/dashboard.js';
import type { Store } from '../store/load/store.js';
import { generateFiles } from '../store/render/generate.js';
import { deduplicate } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { compareText, splitLines } from '../util/text.js';
import { loadStoreAtCommit } from './review-commits.js';
import type { ActionRun } from './run.js';

const MAX_POINTS = 10;

const measureSessions = (store: Store) => measureFootprint(store, generateFiles(store)).sessions;

/**
 * Returns each agent's size in `store`, the store of `head`, with its size on up to `MAX_POINTS` days on which its files
 * changed. No point depends on today's date, so the result changes only with those files.
 */
export function measureSizeHistory(run: ActionRun, head: string, store: Store): AgentSize[] {
  const sessions = measureSessions(store);
  const paths = deduplicate(sessions.flatMap(({ files }) => files.map(({ path }) => path)));
  if (paths.length === 0) return [];
  const log = run.git.readText([
    'log',
    '--first-parent',
    '--reverse',
    '--no-show-signature',
    '--format=%cs %H',
    head,
    '--',
    ...paths,
  ]);
  const lastCommitByDay = new Map(
    splitLines(log)
      .filter(Boolean)
      .map((row) => [row.slice(0, 10), row.slice(11)]),
  );
  const days = [...lastCommitByDay].sort(([a], [b]) => compareText(a, b));
  const step = Math.max(1, (days.length - 1) / (MAX_POINTS - 1));
  const sampledIndexes = new Set(Array.from({ length: MAX_POINTS }, (_, index) => Math.round(index * step)));
  const points = days
    .filter((_, index) => sampledIndexes.has(index))
    .flatMap(([day, commit]) => {
      try {
        return measureSessions(loadStoreAtCommit(run, commit, store)).map((session) => ({ day, ...session }));
      } catch (error) {
        // A file that was unreadable at that commit leaves a gap.
        if (error instanceof UserError) return [];
        throw error;
      }
    });
  return sessions.map(({ agent, lines, tokens }) => ({
    agent,
    lines,
    tokens,
    history: points
      .filter((point) => point.agent === agent)
      .map((point) => ({ day: point.day, lines: point.lines, tokens: point.tokens })),
  }));
}
