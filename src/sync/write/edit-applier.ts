import { posix } from 'node:path';
import { findMarkerBlocks } from '../../markdown/marker-blocks.js';
import {
  describeVendoredEntry,
  type Entry,
  type EntryFields,
  getEntryHeadings,
  getExpiry,
  isOnDemand,
  isVendored,
} from '../../model/entry.js';
import { toHeadingStyle } from '../../model/headings.js';
import { isRedLine } from '../../model/red-lines.js';
import type { SyncEventKind } from '../../model/sync.js';
import type { FieldEdits } from '../../store/edit/field-splices.js';
import { setFileFields } from '../../store/edit/file-editor.js';
import { choosePathBetween } from '../../store/edit/path-order.js';
import { chooseEntryPath, deriveKey, toEntryFileName } from '../../store/edit/placement.js';
import type { StoreEditor } from '../../store/edit/store-editor.js';
import { type EntryDraft, separateRedLines, toEntryFields } from '../../store/import/drafts.js';
import type { Store } from '../../store/load/store.js';
import { parseBody } from '../../store/render/body.js';
import type { GeneratedFile } from '../../store/render/generate.js';
import type { Topic } from '../../store/render/topics.js';
import { detectLineEnding } from '../../util/text.js';
import { isBelow } from '../../model/snapshot.js';
import type { FileEdits } from '../merge-file.js';
import { toLineSignature, toTextSignature } from '../similarity.js';
import { createConflict, createEvent, type SyncLog, type BlockEdit } from '../block-edit.js';
import type { Wording } from './combine-edits.js';
import { findIncreasingSubsequence } from './order.js';

interface EditPlan {
  wordings: ReadonlyMap<BlockEdit, Wording>;
  duplicates: ReadonlyMap<BlockEdit, BlockEdit>;
  protectedClauses: ReadonlyMap<BlockEdit, readonly string[]>;
}

type SharedFields = Omit<EntryFields, 'content'>;

/** The fields that keep new text in the file in which it was typed. */
export function getFileFields({ file, path }: GeneratedFile, { config }: Store): SharedFields {
  const [sample] = file.entries;
  const isRuleFile = !file.alwaysLoaded && file.frontMatter !== undefined;
  const scope = file.home ? [`${file.home}/`] : isRuleFile && sample ? [...sample.scope] : undefined;
  const isTopic = file.topic ?? (isRuleFile ? file.entries.every(isOnDemand) : isBelow(path, config.topics_dir));
  return { scope, ...(isTopic && { load: 'on-demand', when: sample?.when, topic: sample?.topic }) };
}

const toOutline = ({ headings, hasTitle }: BlockEdit): Pick<EntryDraft, 'section' | 'headingStyle'> => ({
  section: headings.slice(0, hasTitle ? -1 : undefined).map(({ text }) => text),
  headingStyle: toHeadingStyle(headings.map(({ mark }) => mark)),
});

/** Writes edits to the entries, from the top of each file down. It writes no dates, since those conflict in a merge. */
export class EditApplier {
  private readonly editor: StoreEditor;
  private readonly plan: EditPlan;
  private readonly log: SyncLog;
  /** The path of each entry that was changed, or of the last entry that an edit created. */
  private readonly paths = new Map<Entry | BlockEdit, string>();
  private previous: { entry?: Entry; path?: string } = {};
  private nextPath: string | undefined;

  constructor(editor: StoreEditor, plan: EditPlan, log: SyncLog) {
    this.editor = editor;
    this.plan = plan;
    this.log = log;
  }

  applyFile({ file, edits, hasCurrentOrder }: FileEdits): void {
    const ranks = new Map(file.fragments.map((fragment, rank) => [fragment.key, rank]));
    const getRank = ({ fragment }: BlockEdit) => ranks.get(fragment?.key ?? '') ?? -1;
    const ofEntries = edits.filter((edit) => edit.fragment?.entry && !edit.fragment.isCopy && getRank(edit) >= 0);
    const inOrder = findIncreasingSubsequence(ofEntries, getRank);
    const moved = new Set(ofEntries.filter((edit) => !inOrder.has(edit) && (edit.formerHeadings ?? hasCurrentOrder)));
    const isPathOrder = this.editor.store.config.order === 'path';
    const reordered = [...moved].find(({ formerHeadings }) => !isPathOrder && !formerHeadings);
    if (reordered)
      this.report(
        'reverted',
        reordered,
        `Put back the order in ${file.path}, which follows priority. \`order: path\` would keep yours.`,
      );

    const anchors = ofEntries.filter((edit) => inOrder.has(edit) && !edit.fragment?.entry?.origin.vendor).reverse();
    this.previous = {};
    for (const edit of edits) {
      if (anchors.at(-1) === edit) anchors.pop();
      this.nextPath = anchors.at(-1)?.fragment?.entry?.origin.file;
      const { kind, fragment } = edit;
      const original = this.plan.duplicates.get(edit);
      if (original) this.previous.path = this.paths.get(original) ?? this.previous.path;
      else if (kind === 'added' || kind === 'orphaned') this.addText(edit);
      else if (fragment?.entry) this.updateEntry(edit, fragment.entry, isPathOrder && moved.has(edit));
      else if (fragment?.topic) this.updatePointer(edit, fragment.topic);
      else this.updateCore(edit);
    }
  }

  private updateEntry(edit: BlockEdit, entry: Entry, isReordered: boolean): void {
    const { key, origin } = entry;
    const wording = this.plan.wordings.get(edit);
    const hasNewSection = edit.formerHeadings !== undefined && !edit.fragment?.isCopy;
    if (isVendored(entry)) {
      if (edit.kind !== 'conflict' && (hasNewSection || edit.isPasted || isReordered))
        this.log.conflicts.push(
          createConflict(edit, (quoted) => `${quoted} was moved. ${describeVendoredEntry(entry)}`),
        );
      return;
    }
    const outline = toOutline(edit);
    const hasSameSection = String(outline.section) === String(entry.section);
    const { section, headingStyle } =
      hasNewSection || (wording && hasSameSection && !edit.fragment?.isCopy)
        ? outline
        : { section: [...entry.section], headingStyle: entry.heading_style };
    const [own, ...separated] = wording ? this.splitDraft({ section, headingStyle, ...wording }, edit, entry) : [];
    const fields: FieldEdits = {
      ...(hasNewSection && { section: section.length > 0 ? section : undefined }),
      ...(String(headingStyle) !== String(entry.heading_style) && { heading_style: headingStyle && [...headingStyle] }),
      ...(own && own.title !== entry.title && { title: own.title }),
      ...(own?.bullet === false && entry.bullet !== false && { bullet: false }),
      ...(own && own.content !== entry.content && { content: own.content }),
      ...(own?.redLine !== undefined && { never_prune: true }),
      ...(edit.isPasted && { load: 'always' }),
    };
    const isFirstChange = !this.paths.has(entry);
    // An entry that another file has changed is not moved, so that all changes go to one path.
    const isRenamed =
      isReordered &&
      isFirstChange &&
      [...this.plan.wordings.keys()].every((each) => each === edit || each.fragment?.entry !== entry);
    if (isRenamed || Object.keys(fields).length > 0) {
      const path = isRenamed ? this.moveEntry(entry, section, fields) : (this.paths.get(entry) ?? origin.file);
      if (path === origin.file) this.editor.setFields(entry, fields);
      this.paths.set(entry, path);
      const location = edit.isPasted && !own ? 'back into every session' : `${own || !isRenamed ? 'in' : 'to'} ${path}`;
      if (own) this.log.removed.push(entry.content.split('\n'), edit.fragment?.body ?? []);
      if (own ?? isFirstChange)
        this.report(
          own ? 'updated' : 'moved',
          edit,
          `${own ? 'Updated' : 'Moved'} \`${key}\` ${location}${describeProtection(own)}.`,
          key,
          path,
        );
    }
    if (!edit.isPasted) this.previous = { entry, path: this.paths.get(entry) ?? origin.file };
    for (const draft of separated) this.createEntry(draft, edit, { priority: entry.priority });
  }

  /** Splits new red lines off `draft`, as import does, unless that would reorder or relabel the parts of `entry`. */
  private splitDraft(draft: EntryDraft, edit: BlockEdit, entry?: Entry): EntryDraft[] {
    const { config } = this.editor.store;
    if (entry && (entry.never_prune || getExpiry(entry, config))) return [draft];
    const isOpaque = findMarkerBlocks(draft.content.split('\n')).length > 0 || (entry && isRedLine(entry.content));
    const clauses = this.plan.protectedClauses.get(edit)?.map(toLineSignature) ?? [];
    const drafts = (isOpaque ? [draft] : separateRedLines(draft)).map((each) => {
      const text = toTextSignature([each.title ?? '', ...each.content.split('\n')]);
      return { ...each, redLine: each.redLine ?? clauses.find((clause) => text.includes(clause)) };
    });
    const redLine = drafts.find((each) => each.redLine)?.redLine;
    return entry && (config.order !== 'path' || edit.fragment?.label) ? [{ ...draft, redLine }] : drafts;
  }

  private moveEntry({ key, origin }: Entry, section: readonly string[], fields: FieldEdits): string {
    const path = this.editor.claimPath(this.choosePath(posix.basename(origin.file).replace(/^\d+-/, ''), section));
    const text = this.editor.getFileEditor(origin.file).remove(origin.index);
    this.editor.writeFile(
      path,
      setFileFields(path, text, { ...(origin.fieldLines.key === undefined && { key }), ...fields }),
    );
    return path;
  }

  private updatePointer(edit: BlockEdit, topic: Topic): void {
    const entries = topic.entries.filter((entry) => !isVendored(entry));
    const when = this.plan.wordings.get(edit)?.content;
    if (when !== undefined) {
      for (const entry of entries) this.editor.setFields(entry, { when, topic: topic.name });
      this.log.removed.push(edit.lines, edit.fragment?.body ?? []);
      this.report('updated', edit, `Set \`when\` for the entries of ${topic.path}.`);
    }
    const former = edit.formerHeadings?.map(({ text }) => text);
    const renamed = entries.filter(
      (entry) => former?.length && former.every((text, depth) => getEntryHeadings(entry)[depth] === text),
    );
    for (const entry of renamed) {
      const path = [...edit.headings.map(({ text }) => text), ...getEntryHeadings(entry).slice(former?.length)];
      const title = entry.title && path.pop();
      this.editor.setFields(entry, { section: path.length > 0 ? path : undefined, title, topic: topic.name });
      this.report('moved', edit, `Moved \`${entry.key}\` in ${entry.origin.file}.`, entry.key, entry.origin.file);
    }
    if (former && renamed.length === 0)
      this.report('reverted', edit, `Put back the heading above the pointer to ${topic.path} in ${edit.file.path}.`);
  }

  private updateCore(edit: BlockEdit): void {
    const content = this.plan.wordings.get(edit)?.content;
    if (content === undefined) return;
    const { config, snapshot, core = '' } = this.editor.store;
    const lineEnding = detectLineEnding(snapshot.read(config.core_file) ?? '');
    this.editor.writeFile(config.core_file, `${content}\n`.replaceAll('\n', lineEnding));
    this.log.removed.push(core.split('\n'));
    this.report('updated', edit, `Updated ${config.core_file}.`, undefined, config.core_file);
  }

  private addText(edit: BlockEdit): void {
    const { lines, hasTitle, file } = edit;
    const { title, content: text } = parseBody(lines, { hasTitle, content: '' }, '') ?? { content: lines.join('\n') };
    const content = file.fragments.find(({ entry, isCopy }) => entry && !isCopy)?.toStored(text) ?? text;
    const isBlock = !title && text === lines.join('\n');
    const draft: EntryDraft = { ...toOutline(edit), title, content, ...(isBlock && { bullet: false }) };
    if (edit.kind === 'added') {
      for (const each of this.splitDraft(draft, edit)) this.createEntry(each, edit);
      return;
    }
    const key = this.editor.claimKey(edit.key?.replace(/[()]/g, '') || deriveKey(content));
    const archived = { status: 'archived', archived_reason: `in ${file.path} with no entry` } as const;
    const path = `${this.editor.store.config.archive_dir}/${toEntryFileName(key)}.yaml`;
    const entryFile = this.editor.createEntry(path, { key, ...toEntryFields(draft, archived) });
    const message = `Archived \`${key}\`, which is in ${file.path} but in no entry. \`memprune restore\` brings it back.`;
    this.report('archived', edit, message, key, entryFile);
  }

  private createEntry(draft: EntryDraft, edit: BlockEdit, shared?: SharedFields): void {
    const { section, title, content } = draft;
    const { editor } = this;
    // Two branches may each add a "Testing" section, so a short title is followed by the first words of the text.
    const name = deriveKey(title ?? content);
    const derived = title && name.split('-').length < 3 ? `${name}-${deriveKey(content, 24)}` : name;
    const key = editor.claimKey((!this.paths.has(edit) && edit.key?.replace(/[()]/g, '')) || derived);
    const preferred =
      editor.store.config.order === 'path'
        ? this.choosePath(`${toEntryFileName(key)}.yaml`, section)
        : chooseEntryPath(editor.store, key, section, this.previous.entry);
    const fields = { ...getFileFields(edit.file, editor.store), ...shared };
    const path = editor.createEntry(preferred, { key, ...toEntryFields(draft, fields) });
    this.paths.set(edit, (this.previous.path = path));
    this.report('added', edit, `Added \`${key}\` in ${path}${describeProtection(draft)}.`, key, path);
  }

  private choosePath(name: string, section: readonly string[]): string {
    return choosePathBetween(this.editor.store.config, name, section.length, this.previous.path, this.nextPath);
  }

  private report(kind: SyncEventKind, edit: BlockEdit, message: string, key?: string, entryFile?: string): void {
    this.log.events.push(createEvent(kind, edit, message, { key, entryFile }));
  }
}

const describeProtection = (draft?: EntryDraft): string =>
  draft?.redLine === undefined ? '' : ', as a red line (`never_prune`)';
