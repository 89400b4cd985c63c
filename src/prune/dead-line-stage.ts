import type { Reference } from '../analysis/claims/references.js';
import { getReferenceIndex } from '../analysis/reference-index.js';
import { createIgnoreFilter } from '../lint/ignored.js';
import { createMemoryContext } from '../lint/memory.js';
import { type Entry, isProtected, isKeepUntilActive, isVendored } from '../model/entry.js';
import { getLineLocation } from '../model/instruction.js';
import { isRedLine } from '../model/red-lines.js';
import { archiveCut, removeCuts } from '../store/edit/cuts.js';
import { deriveKey } from '../store/edit/placement.js';
import { StoreEditor } from '../store/edit/store-editor.js';
import { computeShortHash, isBlank, splitLines, trimBlankLines, stripBom } from '../util/text.js';
import { toIsoDate } from '../util/time.js';
import { toBoxKey, type Offer } from './box.js';
import { type DeadLines, findDeadLines } from './dead-lines.js';
import { describeRemoval } from './dead.js';
import type { PruneStage, StageContext, StageResult } from './stage.js';

/** Offers to move dead lines from entries to the archive, and to delete them from plain files, whose history git keeps. */
export const runDeadLineStage: PruneStage = async (stage) => {
  const { store, isOffered, now } = stage;
  if (store.config.rules['stale-reference'] === 'off') return { boxes: [], changes: [] };
  const context = createMemoryContext(store, now);
  const isAccepted = createIgnoreFilter(context);
  const editor = new StoreEditor(store);
  const instructions = (await context.texts()).filter(({ entry, isPrompt }) => !isPrompt && isOffered(entry));
  const results = instructions.map((instruction): Result => {
    const { entry, file, passage } = instruction;
    const text = entry?.content ?? store.snapshot.read(file) ?? '';
    const keys = entry ? [entry.key] : [];
    const isKept = ({ text: subject, line }: Reference) =>
      isAccepted({
        rule: 'stale-reference',
        severity: 'warning',
        message: '',
        keys,
        subject,
        ...getLineLocation(instruction, line),
      });
    const dead = findDeadLines(
      passage,
      splitLines(stripBom(text)),
      getReferenceIndex(store).getInstructionReferences(instruction),
    ).filter(({ references }) => !references.some(isKept));
    if (dead.length === 0) return { boxes: [] };
    return entry ? cutFromEntry(entry, dead, editor, stage) : cutFromFile(file, text, dead, editor, stage);
  });
  return {
    boxes: results.flatMap(({ boxes }) => boxes),
    needsPerson: results.flatMap(({ needsPerson = [] }) => needsPerson),
    changes: editor.listChanges().map((change) => {
      const removed = results.flatMap((result) => (result.file === change.path ? (result.removed ?? []) : []));
      return removed.length > 0 ? { ...change, removed } : change;
    }),
  };
};

/** `removed` lists the lines that are deleted from the plain `file`. */
type Result = Pick<StageResult, 'boxes' | 'needsPerson'> & { file?: string; removed?: string[] };

function createOffer({ text, references }: DeadLines, file: string, key: string, keys: string[]): Offer {
  const evidence = describeRemoval(references);
  return {
    action: 'remove',
    key,
    keys,
    reason: 'dead',
    evidence,
    evidenceDay: references
      .flatMap(({ pathHistory }) => pathHistory?.day ?? [])
      .sort()
      .at(-1),
    text,
    fingerprint: computeShortHash([file, evidence, ...text].join('\n'), 10),
  };
}

function cutFromEntry(entry: Entry, dead: DeadLines[], editor: StoreEditor, { store, ask, now }: StageContext): Result {
  const lines = entry.content.split('\n');
  const isRetained =
    isVendored(entry) || isProtected(entry, store.config) || isKeepUntilActive(entry, now) || entry.origin.hasAnchor;
  // The archive stage handles an entry whose whole content is dead.
  if (isRetained || removeCuts(lines, dead).every(isBlank)) return { boxes: [] };
  const answered = dead
    .filter(({ text }) => !isRedLine(text.join('\n')))
    .flatMap((cut) => {
      const key = editor.claimKey(
        `${entry.key.slice(0, 100)}--${deriveKey(cut.references[0]?.text ?? '', 40, 'line')}`,
      );
      const box = ask(createOffer(cut, entry.origin.file, key, [entry.key]));
      return box ? { ...cut, box } : [];
    });
  const cuts = answered.filter(({ box }) => box.isTicked);
  for (const { box, ...cut } of cuts)
    archiveCut(editor, entry, cut, {
      key: box.key,
      archived_reason: `dead: ${box.evidence}`,
      archived_at: toIsoDate(now),
    });
  if (cuts.length > 0) editor.setFields(entry, { content: trimBlankLines(removeCuts(lines, cuts)).join('\n') });
  return { boxes: answered.map(({ box }) => box) };
}

function cutFromFile(
  file: string,
  text: string,
  dead: DeadLines[],
  editor: StoreEditor,
  { ask, readCommittedText }: StageContext,
): Result {
  const formatCutLocation = ({ from }: DeadLines) => `${file}:${from + 1}`;
  const redLineCuts = dead.filter((cut) => isRedLine(cut.text.join('\n')));
  // Git is the archive of a plain file, so uncommitted text is never deleted.
  const committed = splitLines(stripBom(readCommittedText?.(file) ?? text)).join('\n');
  const answered = dead
    .filter((cut) => !redLineCuts.includes(cut) && committed.includes(cut.text.join('\n')))
    .flatMap((cut) => {
      const box = ask(createOffer(cut, file, toBoxKey(formatCutLocation(cut)), []));
      return box ? { ...cut, box } : [];
    });
  const cuts = answered.filter(({ box }) => box.isTicked);
  const body = stripBom(text);
  // Each line keeps its line ending, so that no other byte changes.
  const rest = removeCuts(body.split(/(?<=\n|\r(?!\n))/), cuts).join('');
  if (cuts.length > 0) editor.writeFile(file, text.slice(0, text.length - body.length) + rest);
  return {
    file,
    removed: cuts.flatMap((cut) => cut.text),
    boxes: answered.map(({ box }) => box),
    needsPerson: redLineCuts.map(
      (cut) => `The section at \`${formatCutLocation(cut)}\` holds a red line, but ${describeRemoval(cut.references)}.`,
    ),
  };
}
