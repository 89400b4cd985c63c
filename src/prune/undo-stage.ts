import { normalizeEntryKey } from '../model/entry.js';
import { isArchived, restoreEntry, findRestoreObstacle } from '../store/edit/archive.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import { listTopics } from '../store/render/topics.js';
import { findLatestRetired, type Store } from '../store/load/store.js';
import { computeShortHash, splitLines } from '../util/text.js';
import { toIsoDate } from '../util/time.js';
import type { PrunePull } from './answers.js';
import { quoteEntry, computeTextFingerprint } from './archive-stage.js';
import { type BoxState, readBoxes } from './box.js';
import { findTopicPath, planTopicRestore } from './moves/restore.js';
import type { PruneStage } from './stage.js';

const UNDO_REASON = 'unticked';

/** Returns the text that the unticked `box` took away and the changes that put it back, or undefined if it took none. */
function planUndo(store: Store, { key, fingerprint }: BoxState, now: number) {
  const topicPath = key.endsWith('.md') ? findTopicPath(store, key) : undefined;
  if (topicPath !== undefined) {
    const entries = listTopics(store).find(({ path }) => path === topicPath)?.entries;
    const text = entries?.flatMap(quoteEntry) ?? splitLines(store.snapshot.read(topicPath) ?? '');
    return {
      text,
      keys: entries?.map((entry) => entry.key) ?? [],
      changes: planTopicRestore(store, topicPath, { shouldPin: true }),
    };
  }
  const archived = findLatestRetired(store.entries.filter(({ id }) => id === normalizeEntryKey(key)));
  const isUnchanged =
    archived && isArchived(archived, store) && fingerprint.startsWith(computeTextFingerprint(archived));
  if (!isUnchanged || findRestoreObstacle(store, key)) return undefined;
  const editor = new StoreEditor(store);
  restoreEntry(editor, key, toIsoDate(now));
  return { text: quoteEntry(archived), keys: [archived.key], changes: editor.listChanges() };
}

/**
 * Offers to undo what a merged pull request did against an unticked box, as when it was merged before its rebuild.
 * An archived entry is restored, and a moved topic is restored and pinned.
 */
export const createUndoStage =
  (pulls: readonly PrunePull[]): PruneStage =>
  ({ store, ask, now }) => {
    const merged = pulls.find(({ state }) => state === 'merged');
    const edits = new EditSequence(store);
    const boxes = readBoxes(merged?.body ?? '').flatMap((state) => {
      const undo = state.isTicked || state.reason === UNDO_REASON ? undefined : planUndo(edits.store, state, now);
      if (!undo?.changes.length) return [];
      const box = ask({
        action: 'restore',
        key: state.key,
        keys: undo.keys,
        reason: UNDO_REASON,
        evidence: 'its box was unticked when the last prune was merged',
        fingerprint: computeShortHash(`return ${state.fingerprint}`, 10),
        text: undo.text,
      });
      if (box?.isTicked) edits.add(undo.changes);
      return box ?? [];
    });
    return { boxes, changes: edits.changes };
  };

/** Whether the newest pull request was merged with a box unticked, so that a push must look for what to undo. */
export const wasMergedWithUntickedBox = ([newest]: readonly PrunePull[]): boolean =>
  newest?.state === 'merged' && readBoxes(newest.body).some(({ isTicked }) => !isTicked);
