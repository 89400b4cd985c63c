// A revert declines a prune. Only git records it: the text was present, then absent, and is present again.
import { normalizeEntryKey } from '../model/entry.js';
import { isBelow } from '../model/snapshot.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter, memoize, memoizeByIdentity } from '../util/collections.js';
import { addDays, type IsoDateTime, toIsoDate } from '../util/time.js';
import type { Offer } from './box.js';
import type { StageContext } from './stage.js';

type RevertContext = Pick<StageContext, 'store' | 'now'>;

const MAX_VERSIONS = 200;

const getVersionLister = memoizeByIdentity(({ snapshot }: Store) =>
  memoize((path: string) => snapshot.history().listVersions([path])),
);

/** Returns the texts that commits gave the file `path`, oldest first. A deleted file is empty. */
function listCommittedTexts(store: Store, path: string): { text: string; day?: IsoDateTime }[] {
  const { memories_dir } = store.config;
  // One query serves all entry files.
  const listed = getVersionLister(store)(isBelow(path, memories_dir) ? memories_dir : path);
  const versions = listed.filter((version) => version.path === path).slice(-MAX_VERSIONS);
  if (versions.length < 2) return [];
  const ids = versions.flatMap(({ blob }) => blob ?? []);
  const texts = new Map(Array.from(store.snapshot.history().readBlobs(ids), (text, index) => [ids[index], text]));
  return versions.flatMap(({ blob, commit: { day } }) => {
    const text = blob === undefined ? '' : texts.get(blob);
    return text === undefined ? [] : { text, day };
  });
}

/**
 * Returns a function that gives the day on which some lines came back to the file `path`, or undefined if they never
 * left it. `isPruned` selects the earlier texts in which their absence counts.
 */
export function createRevertDetector(
  { store, now }: RevertContext,
  path: string,
  isPruned: (text: string) => boolean = () => true,
) {
  const getVersions = createLazyGetter(() =>
    listCommittedTexts(store, path).map((version) => ({ ...version, counts: isPruned(version.text) })),
  );
  return (lines: readonly string[]): IsoDateTime | undefined => {
    // The longest line is the least likely to occur elsewhere in the file.
    const probe = lines.map((line) => line.trim()).reduce((a, b) => (b.length > a.length ? b : a), '');
    const versions = probe !== '' && store.snapshot.read(path)?.includes(probe) ? getVersions() : [];
    const absent = versions.findLastIndex(({ text, counts }) => counts && !text.includes(probe));
    const wasPresent = absent > 0 && versions.slice(0, absent).some(({ text }) => text.includes(probe));
    return wasPresent ? (versions[absent + 1]?.day ?? toIsoDate(now)) : undefined;
  };
}

/** Whether the correction, removal or archival `offer` was made before and then reverted. */
export function wasReverted(offer: Offer, context: RevertContext): boolean {
  const { action, key, keys, text, reason, evidenceDay = '' } = offer;
  const { store, now } = context;
  const entry = store.entries.find(({ id, status }) => id === normalizeEntryKey(keys[0] ?? '') && status === 'active');
  // `restore` sets `keep_until`, which says how long it declines. The planner handles reverted moves.
  if (action === 'move' || action === 'restore' || entry?.keep_until !== undefined) return false;
  const listSide = (sign: string) => text.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  const isCorrected = (earlier: string) => listSide('+').some((line) => earlier.includes(line.trim()));
  const path = entry?.origin.file ?? key.replace(/(:\d+)+$/, '');
  const lines = action === 'correct' ? listSide('-') : action === 'archive' ? (entry?.content.split('\n') ?? []) : text;
  const day = createRevertDetector(context, path, action === 'correct' ? isCorrected : undefined)(lines);
  if (day === undefined || day < evidenceDay) return false;
  return reason !== 'expired' || toIsoDate(now) < addDays(day, store.config.hit_window_days);
}
