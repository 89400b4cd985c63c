// The same edit may be made in the file of each agent, wholly or in part.
import { describeVendoredEntry, isVendored } from '../../model/entry.js';
import { parseBody } from '../../store/render/body.js';
import type { Fragment } from '../../store/render/fragments.js';
import { isPointerText, parsePointer } from '../../store/render/index-lines.js';
import { groupBy } from '../../util/collections.js';
import { isBlank } from '../../util/text.js';
import { mergeLines, unionLines } from '../merge-lines.js';
import { createConflict, createEvent, describeFragment, type SyncLog, type BlockEdit } from '../block-edit.js';

/** What an edited fragment now says, in stored form. For a pointer, `content` is its `when`. */
export interface Wording {
  title?: string;
  bullet?: false;
  content: string;
}

/** Returns undefined if the edit changes a part of the fragment that is derived: its label, or a pointer's link. */
function parseWording({ lines, hasTitle }: BlockEdit, fragment: Fragment): Wording | undefined {
  const { entry, topic, label, isCopy, toStored } = fragment;
  if (topic) {
    const content = parsePointer(lines, topic);
    return content === undefined ? undefined : { content };
  }
  if (!entry || isCopy) return { title: entry?.title, content: toStored(lines.join('\n')) };
  // Text that lost its heading or its dash must not be given a dash.
  const isPlain = !hasTitle && (entry.title !== undefined || (!label && !/^[-*+] /.test(lines[0] ?? '')));
  const parsed = parseBody(lines, { hasTitle, bullet: isPlain ? false : entry.bullet, content: entry.content }, label);
  if (!parsed || isBlank(parsed.content)) return undefined;
  return { title: parsed.title, ...(isPlain && { bullet: false }), content: toStored(parsed.content) };
}

function mergeWordings(wordings: readonly Wording[], { entry, body }: Fragment): Wording | undefined {
  const [first] = wordings;
  if (wordings.length === 1) return first;
  const stored = entry?.content.split('\n') ?? body;
  const [title] =
    mergeLines(
      [entry?.title ?? ''],
      wordings.map((each) => [each.title ?? '']),
    ) ?? [];
  const lines = mergeLines(
    stored,
    wordings.map(({ content }) => content.split('\n')),
  );
  return lines && title !== undefined ? { ...first, title: title || undefined, content: lines.join('\n') } : undefined;
}

/** Returns one wording for each edited entry, pointer or core text, by its first edit. Other edits become conflicts. */
export function combineRewordings(edits: readonly BlockEdit[], log: SyncLog): Map<BlockEdit, Wording> {
  const combined = new Map<BlockEdit, Wording>();
  const edited = edits.flatMap((edit) =>
    edit.kind === 'edited' && edit.fragment ? { edit, fragment: edit.fragment } : [],
  );
  for (const group of groupBy(edited, ({ fragment }) => fragment.entry ?? fragment.key).values()) {
    const [{ edit: first, fragment }] = group;
    const name = describeFragment(fragment);
    const wordings = group.map((each) => parseWording(each.edit, each.fragment));
    const isParsed = wordings.every((each) => each !== undefined);
    const wording = isParsed ? mergeWordings(wordings, fragment) : undefined;
    const vendored = fragment.entry && isVendored(fragment.entry) && describeVendoredEntry(fragment.entry);
    const describe = (quoted: string) => {
      if (vendored) return `${quoted} edits an inherited entry. ${vendored}`;
      if (isParsed)
        return `Generated files disagree about ${name}. This one says ${quoted}. Give all of them the same text.`;
      return fragment.topic
        ? `${quoted} replaces ${name}, but has no link to that file. Add the link, or undo the edit.`
        : `${quoted} changes the label of ${name}. Undo that, and change \`scope\`, \`task_types\` or \`active_until\` in ${fragment.entry?.origin.file ?? ''}.`;
    };
    if (wording && !vendored) combined.set(first, wording);
    else if (fragment.topic && !isParsed && group.every(({ edit }) => isPointerText(edit.lines))) {
      const message = `Put back ${name}. To move the topic files, set \`topics_dir\`.`;
      log.events.push(createEvent('reverted', first, message));
      log.removed.push(...group.map(({ edit }) => edit.lines));
    } else
      for (const { edit } of group) {
        log.conflicts.push(createConflict(edit, describe, edit.preserved));
        edit.kind = 'conflict';
      }
  }
  return combined;
}

/** Joins new text that starts alike in several files into its first edit. Returns the others, each with that edit. */
export function combineAdditions(
  edits: readonly BlockEdit[],
  describeReach: (edit: BlockEdit) => string,
): Map<BlockEdit, BlockEdit> {
  const duplicates = new Map<BlockEdit, BlockEdit>();
  const added = edits.filter(({ kind }) => kind === 'added' || kind === 'orphaned');
  const identify = (edit: BlockEdit) =>
    [
      describeReach(edit),
      (edit.baseLines ?? edit.lines)[0]?.trimEnd(),
      ...(edit.hasTitle ? edit.headings.map(({ text }) => text) : []),
    ].join('\n');
  for (const group of groupBy(added, identify).values()) {
    // The nth occurrence in one file pairs with the nth in another.
    const originals: BlockEdit[] = [];
    for (const ofFile of groupBy(group, ({ file }) => file).values())
      ofFile.forEach((edit, index) => {
        const original = (originals[index] ??= edit);
        if (original === edit) return;
        const merged = edit.baseLines && mergeLines(edit.baseLines, [original.lines, edit.lines]);
        original.lines = merged ?? unionLines(original.lines, edit.lines);
        duplicates.set(edit, original);
      });
  }
  return duplicates;
}
