import { formatNamedMarker, normalizeLines } from '../model/markers.js';
import type { Store } from '../store/load/store.js';
import { renderBody } from '../store/render/body.js';
import type { Fragment } from '../store/render/fragments.js';
import type { GeneratedFile } from '../store/render/generate.js';
import { formatPartialList } from '../util/text.js';
import type { SyncBase } from './history.js';
import { mergeStaleText } from './merge-stale.js';
import { applyCommentDeletions } from './protection.js';
import { findProvenances } from './provenance.js';
import { splitIntoParts, type BlockPart } from './read/align.js';
import { type BaseText, collectHeadingLines, findBaseTexts } from './read/base-texts.js';
import { assignHeadings } from './read/outline.js';
import type { ParsedBlock } from './read/parse-block.js';
import {
  createConflict,
  createEvent,
  type FragmentDeletion,
  describeFragment,
  isMainFile,
  type MergedText,
  type SyncLog,
  type BlockEdit,
} from './block-edit.js';
import { validateEdit, wrapsEntries } from './validate.js';

export interface FileEdits {
  file: GeneratedFile;
  edits: BlockEdit[];
  deletions: FragmentDeletion[];
  hasCurrentOrder: boolean;
}

export interface MergeContext {
  store: Store;
  base: SyncBase;
  files: readonly GeneratedFile[];
  log: SyncLog;
}

/** Merges `block`, the current block of `file`, with its base and the store. */
export function mergeBlock(block: ParsedBlock, file: GeneratedFile, context: MergeContext): FileEdits {
  const { base, files, log } = context;
  const { texts, hasCurrentOrder } = findBaseTexts(block, file, base, files);
  const parts = splitIntoParts(block, [...texts, ...listPastableTexts(file, context)]);
  const getLines = ({ from, to }: BlockPart) => block.lines.slice(from, to);
  const present = new Set(parts.map((part) => part.base?.fragment));
  const unmarked = texts.flatMap(({ fragment, hasMarker }) =>
    fragment && !hasMarker && !present.has(fragment) ? fragment : [],
  );
  const stale = new Map(
    parts.flatMap((part) => (part.base && !part.base.fragment ? [[part.base, getLines(part)]] : [])),
  );
  const provenances = findProvenances(stale, unmarked, file, context);
  const unmarkedSet = new Set(unmarked);
  const mayCloseFences = !wrapsEntries(parts.map(getLines));

  const mergePart = (part: BlockPart): MergedText => {
    const lines = getLines(part);
    if (!part.base) return { kind: part.isHeading ? 'heading' : 'added', lines };
    const { body = [], fragment, isInTopic, isSigned } = part.base;
    const isEdited = normalizeLines(lines) !== normalizeLines(body);
    const provenance = provenances.get(part.base);
    if (!provenance) return { kind: isEdited ? 'edited' : 'unchanged', fragment, lines, isPasted: isInTopic };
    if (isEdited || !isSigned) log.removed.push(body);
    const merged = mergeStaleText(part.base, lines, provenance, file, context);
    if (merged.kind !== 'obsolete') return merged;
    // Outdated text stands in for its successor, which follows it to a renamed section.
    return merged.fragment && unmarkedSet.has(merged.fragment)
      ? { ...merged, kind: 'unchanged' }
      : { kind: 'obsolete', lines };
  };
  let follows: string | undefined;
  const movedByHand = new Set<BlockEdit>();
  const merged = parts.map((part) => {
    const text = mergePart(part);
    const { fragment } = text;
    const { marker, hasMarker } = part.base ?? {};
    // The marker ties the text to its entry for as long as the conflict lasts.
    const markerLine = marker?.text ?? (fragment && formatNamedMarker(fragment));
    const preserved = {
      lines: [...(markerLine ? [markerLine] : []), ...getLines(part)],
      replaces: fragment?.key,
      follows,
    };
    const line = block.lineNumbers[part.from] ?? 1;
    const edit: BlockEdit = { ...text, file, line, headings: [], hasTitle: false, preserved };
    if (part.base?.fragment && (hasCurrentOrder || (hasMarker && marker?.from !== part.from))) movedByHand.add(edit);
    follows = fragment?.key ?? follows;
    if (text.kind !== 'unchanged') present.add(fragment);
    if (edit.kind === 'added' || edit.kind === 'edited') validateEdit(edit, mayCloseFences, log);
    return edit;
  });
  for (const fragment of applyCommentDeletions(merged)) present.delete(fragment);
  const titles = texts.flatMap(({ body, fragment }) => (fragment && !fragment.entry?.title ? [] : (body?.[0] ?? [])));
  const knownLines = collectHeadingLines(texts).union(new Set(titles));
  const edits = assignHeadings(merged, file.fragments, knownLines, (edit) => movedByHand.has(edit));
  for (const edit of edits) if (edit.describe) log.conflicts.push(createConflict(edit, edit.describe, edit.preserved));
  const missing = texts.filter(({ fragment, marker }) => fragment && marker && !present.has(fragment));
  return { file, edits, deletions: listDeletions(missing, block, file, context), hasCurrentOrder };
}

/** The entries of topic files, as they would read if pasted into `file`. */
function listPastableTexts(file: GeneratedFile, { store, files }: MergeContext): BaseText[] {
  if (!isMainFile(file)) return [];
  const own = new Set(file.fragments.map(({ entry }) => entry));
  return files
    .flatMap((other) => (other.file.topic && (other.file.home || '') === (file.file.home || '') ? other.fragments : []))
    .flatMap((fragment) => {
      const bodies =
        fragment.entry && !own.has(fragment.entry) ? [fragment.body, renderBody(fragment.entry, store.config)] : [];
      return bodies.map((body) => ({ body, headings: [], fragment, isInTopic: true }));
    });
}

/** Git never leaves a marker without its text, but taking one side of a merge conflict drops both. */
function listDeletions(
  missing: BaseText[],
  block: ParsedBlock,
  file: GeneratedFile,
  { store, log }: MergeContext,
): FragmentDeletion[] {
  const deletions: FragmentDeletion[] = [];
  const reinserted: Fragment[] = [];
  for (const { fragment, marker, hasMarker, isDeleted } of missing) {
    if (!fragment) continue;
    const isDerived = fragment.isCopy ?? (fragment.topic && store.snapshot.read(fragment.topic.path) !== undefined);
    const line = block.lineNumbers[(hasMarker && marker?.from) || 0] ?? block.lineNumbers.at(-1) ?? 1;
    if (!isDerived && (hasMarker ?? isDeleted)) deletions.push({ file, line, fragment });
    else reinserted.push(fragment);
  }
  if (reinserted.length > 0) {
    const names = formatPartialList(reinserted.map(describeFragment), 10);
    const message = `Put back ${names} in ${file.path}, as the entries have it. To remove an entry, use \`memprune archive\`.`;
    log.events.push(createEvent('reverted', { file, line: 1 }, message));
  }
  return deletions;
}
