// Takes a topic back: the inverse of hand-written.ts and entries.ts.
import { discoverInstructionFiles } from '../../instructions/discover.js';
import { tryRead } from '../../instructions/files.js';
import { parseNodes } from '../../markdown/nodes.js';
import type { Entry } from '../../model/entry.js';
import { BEGIN } from '../../model/markers.js';
import { type FileChange, isBelow } from '../../model/snapshot.js';
import { applySplices } from '../../store/edit/splice.js';
import { StoreEditor } from '../../store/edit/store-editor.js';
import type { Store } from '../../store/load/store.js';
import { parseDefinitionLabel } from '../../store/render/links.js';
import { listTopics } from '../../store/render/topics.js';
import { groupBy } from '../../util/collections.js';
import { UserError } from '../../util/errors.js';
import { isBlank, splitLines, stripBom, trimBlankLines } from '../../util/text.js';
import { createLinkConverters, getPathRuleFile } from './hand-written.js';
import {
  type FilePointer,
  type FileSection,
  findPointer,
  KEEP_COMMENT,
  type MarkdownFile,
  parseMarkdownFile,
} from './markdown-file.js';

/** Returns the path of the topic file that `name` refers to, by its path or its name, if there is one. */
export function findTopicPath(store: Store, name: string): string | undefined {
  const { snapshot, config } = store;
  const paths = [name.replace(/^\.\//, ''), `${config.topics_dir}/${name.replace(/\.md$/, '')}.md`];
  const isHandWritten = (path: string) =>
    isBelow(path, config.topics_dir) && tryRead(() => snapshot.read(path))?.includes(BEGIN) === false;
  return paths.find((path) => listTopics(store).some((topic) => topic.path === path) || isHandWritten(path));
}

export function planEntryRestore(store: Store, entries: readonly Entry[]): FileChange[] {
  const editor = new StoreEditor(store);
  for (const entry of entries) editor.setFields(entry, { load: 'always', load_with: undefined, topic: undefined });
  return editor.listChanges();
}

/** Removes the definitions at the end of `text` that `main` has too. The move added them. */
function stripCopiedDefinitions(text: string, main: MarkdownFile): string {
  const { lines, getEnd } = parseMarkdownFile(text);
  const isCopy = (line: string) =>
    isBlank(line) || (parseDefinitionLabel(line) !== undefined && main.lines.includes(line));
  return text.slice(0, getEnd(lines.findLastIndex((line) => !isCopy(line)) + 1));
}

/** Returns what was written below `pointer` since the move: all but the pointer and the copies of lines of `restored`. */
function findAddedLines({ body }: FileSection, pointer: FilePointer, restored: string): string[] {
  const known = new Set(splitLines(restored));
  const added = [...body];
  for (const { from, to } of parseNodes(body))
    if (from === pointer.from || body.slice(from, to).every((line) => isBlank(line) || known.has(line)))
      added.fill('', from, to);
  return trimBlankLines(added).filter((line, index, lines) => line !== '' || lines[index - 1] !== '');
}

/** Returns the change that replaces each pointer to `topicPath` in the file `path`, or undefined if it has none. */
function inlineTopic(store: Store, path: string, topicPath: string, shouldPin: boolean): FileChange | undefined {
  const main = parseMarkdownFile(store.snapshot.read(path) ?? '');
  const stubs = main.sections.flatMap((section) => {
    const pointer = findPointer(section, path, store.config.topics_dir);
    return pointer?.topicPath === topicPath && section.headings.length > 0 ? { section, pointer } : [];
  });
  if (stubs.length === 0) return undefined;
  const topicText = createLinkConverters(store, path, topicPath).toMain(stripBom(store.snapshot.read(topicPath) ?? ''));
  const topic = parseMarkdownFile(stripCopiedDefinitions(topicText, main));
  const findStart = (section: FileSection, { anchor }: FilePointer) =>
    topic.sections.find((candidate) => candidate.headings.length > 0 && candidate.anchor === anchor) ??
    topic.sections.find(({ headings }) => headings.at(-1) === section.headings.at(-1)) ??
    (anchor === '' ? topic.sections[1] : undefined);
  const isUnderOwnHeading = ({ section, start }: { section: FileSection; start?: FileSection }) =>
    section.headings.at(-1) === start?.headings.at(-1);
  // Of several links to one heading, the pointer is the one below that heading. The others are cross-references.
  const located = [
    ...groupBy(
      stubs.map((stub) => ({ ...stub, start: findStart(stub.section, stub.pointer) })),
      ({ start }) => start,
    ).values(),
  ]
    .map((candidates) => candidates.find(isUnderOwnHeading) ?? candidates[0])
    .sort((a, b) => (a.start?.from ?? 0) - (b.start?.from ?? 0));
  const gap = main.lineEnding.repeat(2);
  const edits = located.map(({ section, pointer, start }, index) => {
    if (!start)
      throw new UserError(
        `${topicPath} has no heading for the pointer at ${path}:${section.bodyFrom + pointer.from + 1}. Correct that link, then restore.`,
      );
    const next = located[index + 1]?.start;
    const end = topic.lines.slice(0, next?.from).findLastIndex((line) => !isBlank(line)) + 1;
    const body = topic.text.slice(topic.getEnd(start.bodyFrom), topic.getEnd(Math.max(end, start.bodyFrom)));
    const preamble = index === 0 ? trimBlankLines(topic.lines.slice(0, start.from)) : [];
    // Text that was added below the pointer belongs to this heading, so it precedes any subsection.
    const additions = [shouldPin ? [KEEP_COMMENT] : [], findAddedLines(section, pointer, body), preamble].filter(
      ({ length }) => length > 0,
    );
    const text =
      additions.map((lines) => gap + lines.join(main.lineEnding)).join('') +
      (additions.length > 0 ? body.replace(/^(\r\n?|\n)+/, gap) : body);
    return { from: main.getEnd(section.bodyFrom), to: main.getEnd(section.to), text };
  });
  const removed = located.flatMap(({ section, pointer }) => section.body.slice(pointer.from, pointer.to));
  return { path, text: applySplices(main.text, edits), removed };
}

/** Returns the changes that put the topic `topicPath` back and delete its file, or none if nothing points to it. `shouldPin` applies to hand-written text. */
export function planTopicRestore(store: Store, topicPath: string, { shouldPin = false } = {}): FileChange[] {
  const { snapshot, config } = store;
  const generated = listTopics(store).find(({ path }) => path === topicPath);
  if (generated) return planEntryRestore(store, generated.entries);
  const rulePath = getPathRuleFile(topicPath);
  const changes = discoverInstructionFiles(snapshot, config).flatMap(
    ({ path }) => inlineTopic(store, path, topicPath, shouldPin) ?? [],
  );
  if (changes.length === 0) return [];
  // The rule has front matter and one sentence, unless a person added to it.
  const rule = splitLines(snapshot.read(rulePath) ?? '');
  const isOwnRule = rule.some((line) => line.includes(`[${topicPath}]`)) && parseNodes(rule).length === 2;
  return [
    ...changes,
    { path: topicPath, text: null },
    ...(isOwnRule ? [{ path: rulePath, text: null, removed: rule }] : []),
  ];
}
