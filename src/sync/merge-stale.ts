// A marker that the store does not render means that the entry changed since the build, or that a commit has the
// generated file without the entry's change. The history tells which side is newer.
import { isOnDemand, isRetired } from '../model/entry.js';
import { normalizeLines, toMarkerCode } from '../model/markers.js';
import { findRestoreObstacle } from '../store/edit/archive.js';
import type { Store } from '../store/load/store.js';
import type { Fragment } from '../store/render/fragments.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { isPointerText } from '../store/render/index-lines.js';
import type { SyncBase } from './history.js';
import { mergeLines } from './merge-lines.js';
import { containsAllLines, type Provenance } from './provenance.js';
import type { BaseText } from './read/base-texts.js';
import { collectWords } from './similarity.js';
import { describeFragment, isMainFile, type MergedText, quoteLines } from './block-edit.js';

/** The three-way merge for `lines`, which are a version of a `text` that the store no longer renders. */
export function mergeStaleText(
  text: BaseText,
  lines: string[],
  { wasStored, isLeftOut, step, key = '', entry, successor: fragment }: Provenance,
  file: GeneratedFile,
  { store, base }: { store: Store; base: SyncBase },
): MergedText {
  const { body, marker } = text;
  const isEdited = !body || normalizeLines(lines) !== normalizeLines(body);
  const isDerived = isPointerText(lines) || /^\((?!core\))/.test(key) || fragment?.isCopy === true;
  const hasNoEntry = !entry && !isDerived && (fragment !== undefined || !containsAllLines(store, body));
  const isUnknown = hasNoEntry && !wasStored;
  const isCommitted = step !== undefined && step.child !== base.current;
  const isFileOnly = step?.child.hasSameSources(step.parent) ?? false;
  const sourcePath = fragment?.entry?.origin.file ?? store.config.core_file;
  const isEntryUnchanged = step !== undefined && base.current.read(sourcePath) === step.parent.read(sourcePath);
  const wasCurrent = fragment && step?.parent.getBlock(file.path)?.codes.has(toMarkerCode(fragment.fingerprint));
  const wasInFileBefore = () => {
    const revisions = [...base.ancestors];
    const older = step ? revisions.slice(revisions.indexOf(step.parent)) : [];
    return older.some((revision) => revision.getBlock(file.path)?.codes.has(marker?.code ?? ''));
  };

  // The file is newer: a commit has it without the entry's file, or reverts it alone.
  if (isUnknown && fragment && isCommitted && isFileOnly && isEntryUnchanged && wasCurrent)
    return { kind: 'edited', fragment, lines };
  const isNewInFile = () => isCommitted || (isFileOnly && wasInFileBefore());
  if (!fragment && hasNoEntry && (isLeftOut || (isUnknown && isNewInFile())))
    return { kind: 'added', lines, key, baseLines: body };
  // A committed text that no store had is no common ancestor of the two sides.
  if (isEdited) return mergeEditedText(isUnknown && isCommitted ? { ...text, body: undefined } : text, lines, fragment);
  if (entry && isFileOnly && !isDerived) {
    if (isRetired(entry) && !findRestoreObstacle(store, entry.key)) return { kind: 'restored', entry, lines };
    if (isOnDemand(entry) && fragment && isMainFile(file))
      return { kind: 'unchanged', fragment, lines, isPasted: true };
  }
  // An entry that was edited, built and edited again leaves a version that nobody needs, unless it has words of its own.
  const hasOwnWords = () => !collectWords(lines).isSubsetOf(collectWords(fragment?.body ?? []));
  const isFromOtherBranch = isEntryUnchanged && file.current?.includes('\n<<<<<<< ') === true;
  const isIntermediate = fragment && !((isCommitted || isFromOtherBranch) && hasOwnWords());
  if (isUnknown && !isIntermediate && !wasInFileBefore()) return { kind: 'orphaned', lines, key };
  return { kind: 'obsolete', fragment, lines };
}

function mergeEditedText({ body, marker }: BaseText, lines: string[], fragment?: Fragment): MergedText {
  const merged = body && fragment && mergeLines(body, [lines, fragment.body]);
  if (merged) return { kind: 'edited', fragment, lines: merged };
  const edited = new Set(lines);
  const stored = quoteLines(fragment?.body.filter((line) => !edited.has(line)) ?? []);
  const name = marker?.key ? `\`${marker.key}\`` : 'an entry';
  const describe = (quoted: string) =>
    fragment
      ? `${quoted} is an edit of ${describeFragment(fragment)}, which also changed in ${fragment.entry?.origin.file ?? 'the store'}, to ${stored}. Give both the same text.`
      : `${quoted} is an edit of ${name}, which has changed or is no longer active. Delete the marker above it to keep it as a new entry, or delete both.`;
  return { kind: 'conflict', fragment, lines, describe };
}
