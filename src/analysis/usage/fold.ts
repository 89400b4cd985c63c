import { type Config, getHitsDirectory } from '../../model/config.js';
import { isBelow } from '../../model/snapshot.js';
import type { StoreEditor } from '../../store/edit/store-editor.js';
import { loadHitFiles } from '../../store/load/hit-files.js';
import { addDays, toIsoDate, type IsoDateTime } from '../../util/time.js';
import type { ReferenceIndex } from '../reference-index.js';
import type { UsageCommit } from './commits.js';
import { findCoveredRange, SHARE_LAG_DAYS } from './coverage.js';
import { serializeHitFile, findLatestDate, collectLatestHits } from './hit-records.js';

const getFoldedFilePath = (config: Config): string => `${getHitsDirectory(config)}/earlier.yaml`;

/** Merges the hit files from before the window into one. It keeps each key's last hit and the days covered. */
export function foldOldHits(editor: StoreEditor, { store }: Pick<ReferenceIndex, 'store'>, now: number): void {
  const today = toIsoDate(now);
  const oldest = addDays(today, -(store.config.hit_window_days + SHARE_LAG_DAYS));
  const folded = getFoldedFilePath(store.config);
  const old = loadHitFiles(store).files.filter(({ file, to }) => to < oldest || file === folded);
  if (old.length < 2) return;
  const ids = new Set(store.entries.map(({ id }) => id));
  const hits = [...collectLatestHits(old, today)].filter(([id]) => ids.has(id));
  for (const { file } of old) if (file !== folded) editor.writeFile(file, null);
  editor.writeFile(folded, serializeHitFile(old, findCoveredRange(old, today), hits));
}

/**
 * Version 1 deleted old hit files and copied their dates to `last_hit_at`, where they look like manual records. Returns
 * the date before which a `last_hit_at` may be such a copy.
 */
export function findLegacyFoldDate(commits: readonly UsageCommit[], config: Config): IsoDateTime | undefined {
  const folds = commits.filter(
    ({ paths, deleted }) =>
      deleted.some((path) => isBelow(path, getHitsDirectory(config))) && !paths.includes(getFoldedFilePath(config)),
  );
  const last = findLatestDate(folds.map(({ time }) => toIsoDate(time)));
  return last && addDays(last, -config.hit_window_days);
}
