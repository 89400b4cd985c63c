import { getReferenceIndex } from '../analysis/reference-index.js';
import { foldOldHits } from '../analysis/usage/fold.js';
import type { Usage } from '../analysis/usage/usage.js';
import { createSecretMask } from '../lint/check.js';
import { createIgnoreMatcher } from '../model/git-ignore.js';
import { type RebuildResult, rebuildStore } from '../lint/rebuild.js';
import { type Entry, isActive } from '../model/entry.js';
import type { Size } from '../model/size.js';
import { type TaskImpact, computeTaskImpacts } from '../review/impact.js';
import { EditSequence } from '../store/edit/edit-sequence.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import type { Store } from '../store/load/store.js';
import { createLazyGetter } from '../util/collections.js';
import { formatPartialList } from '../util/text.js';
import { runArchiveStage } from './archive-stage.js';
import { PRUNE_ACTIONS, type OfferResolver, CHECKBOX_OVERHEAD_CHARACTERS, MAX_CHECKBOX_CHARACTERS } from './box.js';
import { runCorrectionStage } from './corrections.js';
import { runDeadLineStage } from './dead-line-stage.js';
import { compareSessions } from './moves/budget.js';
import { wasReverted } from './reverts.js';
import { runMoveStage } from './moves/stage.js';
import { listManualActions } from './manual-actions.js';
import type { PruneStage, StageContext, StageResult } from './stage.js';

export interface PruneOptions extends Partial<
  Pick<StageContext, 'ask' | 'isOffered' | 'isIgnored' | 'readCommittedText'>
> {
  now: number;
  /** Additional stages that run first, in a pull request only. */
  firstStages?: readonly PruneStage[];
}

/** The data of a prune's report, with secrets masked. */
export interface PruneReport extends Required<Pick<StageResult, 'boxes' | 'deferred' | 'needsPerson' | 'outlines'>> {
  before: Size;
  after: Size;
  tasks: TaskImpact[];
  logs: Usage['logs'];
}

export type PruneResult = RebuildResult & { report: PruneReport };

/** Each stage sees the result of the earlier ones, so no archived text is corrected or moved. */
const STAGES = [runArchiveStage, runDeadLineStage, runCorrectionStage, runMoveStage];

/** Plans one prune: its boxes, and the file changes that apply the ticked ones and record the others. */
export async function prune(original: Store, usage: Usage, options: PruneOptions): Promise<PruneResult> {
  const { now, isOffered = () => true, readCommittedText, firstStages = [] } = options;
  const { isIgnored = createIgnoreMatcher((path) => original.snapshot.read(path)) } = options;
  const { archive_dir, memories_dir } = original.config;
  // A store that git ignores as a whole is private on purpose.
  const isArchiveIgnored = createLazyGetter(
    () => isIgnored(`${archive_dir}/entry.yaml`) && !isIgnored(`${memories_dir}/entry.yaml`),
  );
  const unarchivedKeys: string[] = [];
  const omittedKeys: string[] = [];
  let remainingCharacters = MAX_CHECKBOX_CHARACTERS;
  const ask: OfferResolver = (offer) => {
    if (wasReverted(offer, { store: original, now })) return undefined;
    const needsArchive = offer.action === 'archive' || (offer.action === 'remove' && offer.keys.length > 0);
    if (needsArchive && isArchiveIgnored()) return void unarchivedKeys.push(`\`${offer.key}\``);
    if (!options.ask) return { ...offer, isTicked: true };
    const box = options.ask(offer);
    // A change whose box does not fit in the pull request's body is deferred.
    if (!box || (remainingCharacters -= offer.key.length + CHECKBOX_OVERHEAD_CHARACTERS) >= 0) return box;
    omittedKeys.push(offer.key);
    return undefined;
  };
  const uses = new Map(
    original.entries.filter(isActive).map((entry) => [entry.id, createLazyGetter(() => usage.getEntryUsage(entry))]),
  );
  const useOf = ({ id }: Entry) => uses.get(id)?.();
  const edits = new EditSequence(original);
  const results: StageResult[] = [];
  for (const stage of [...firstStages, ...STAGES]) {
    const result = await stage({
      store: edits.store,
      original,
      now,
      ask,
      getEntryUse: useOf,
      isOffered,
      isIgnored,
      readCommittedText,
    });
    results.push(result);
    edits.add(result.changes);
  }
  const { store } = edits;
  const boxes = results
    .flatMap((result) => result.boxes)
    .sort((a, b) => PRUNE_ACTIONS.indexOf(a.action) - PRUNE_ACTIONS.indexOf(b.action));
  if (boxes.length > 0) {
    const editor = new StoreEditor(store);
    foldOldHits(editor, getReferenceIndex(store), now);
    edits.add(editor.listChanges());
  }

  const rebuilt = await rebuildStore(original, edits.changes, now);
  const changed = new Set(boxes.flatMap(({ keys }) => keys));
  const mask = await createSecretMask(
    rebuilt.context,
    boxes.map(({ text }) => text.join('\n')),
  );
  const report = mask({
    boxes,
    deferred: [...results.flatMap(({ deferred = [] }) => deferred), ...omittedKeys],
    needsPerson: [
      ...results.toReversed().flatMap((result) => result.needsPerson ?? []),
      ...(unarchivedKeys.length > 0
        ? [
            `Git ignores \`${archive_dir}/\`, so ${formatPartialList(unarchivedKeys)} cannot be archived. Add \`!/${memories_dir}/**\` to \`.gitignore\`.`,
          ]
        : []),
      ...(await listManualActions(store, now)),
    ],
    outlines: results.flatMap(({ outlines = [] }) => outlines),
    ...compareSessions(original, store),
    tasks: computeTaskImpacts(
      original,
      store,
      original.entries.filter(({ key }) => changed.has(key)),
    ),
    logs: usage.logs,
  });
  return { ...rebuilt, report };
}
