import { diffArrays } from 'diff';
import { toInstruction, isCheckable, type PlainFile } from '../instructions/plain-file.js';
import type { StoreContext } from '../lint/rule.js';
import { FileTree } from '../model/file-tree.js';
import { groupBy, createLazyGetter } from '../util/collections.js';
import { isBlank, splitLines, stripBom } from '../util/text.js';
import { stripLineMarkers, diffLines, MAX_EDITS } from './text-diff.js';

/** The change to the hand-written text of one file. */
export interface PlainChange {
  kind: 'added' | 'changed' | 'renamed' | 'removed';
  file: string;
  formerFile?: string;
  /** A skill, command or subagent, which an agent reads only when it is called. */
  isPrompt: boolean;
  /** Lines of text added and removed under each heading. The title of what precedes all headings is ''. */
  sections: { title: string; added: number; removed: number }[];
  diff: string[];
}

interface SectionLine {
  text: string;
  section: string;
}

export function diffPlainFiles(base: StoreContext, head: StoreContext): PlainChange[] {
  const indexByPath = ({ plainFiles }: StoreContext) =>
    new Map(plainFiles.filter(isCheckable).map((file) => [file.path, file]));
  const [was, is] = [indexByPath(base), indexByPath(head)];
  const tree = createLazyGetter(() => new FileTree(head.snapshot.paths()));
  const [wasGenerated, isGenerated] = [createGeneratedLineTest(base), createGeneratedLineTest(head)];
  const pairs = new Map<string, { before?: PlainFile; after?: PlainFile }>(
    [...is].map(([path, after]) => [path, { before: was.get(path), after }]),
  );
  for (const before of [...was.values()].filter(({ path }) => !is.has(path))) {
    const successor = pairs.get(head.snapshot.history().tracePath(before.path, tree())?.movedTo ?? '');
    if (successor && !successor.before) successor.before = before;
    else pairs.set(before.path, { before });
  }
  return [...pairs].flatMap(([file, { before, after }]): PlainChange[] => {
    const formerFile = before && before.path !== file ? before.path : undefined;
    if (!formerFile && before?.handWritten === after?.handWritten) return [];
    const { added, removed } = diffSectionLines(listSectionLines(before), listSectionLines(after));
    // Text that moves into or out of the managed block, as in an import, is reported as an entry change.
    const [inserted, deleted] = [
      added.filter((line) => !wasGenerated(line)),
      removed.filter((line) => !isGenerated(line)),
    ];
    if (!formerFile && inserted.length + deleted.length === 0) return [];
    const insertedSet = new Set(inserted);
    const sections = [...groupBy([...inserted, ...deleted], ({ section }) => section)].map(([title, lines]) => {
      const count = lines.filter((line) => insertedSet.has(line)).length;
      return { title, added: count, removed: lines.length - count };
    });
    const crossed = new Set([...added.filter(wasGenerated), ...removed.filter(isGenerated)].map(({ text }) => text));
    const kind = formerFile ? 'renamed' : !before ? 'added' : after ? 'changed' : 'removed';
    const readers = (after ?? before)?.loaders ?? [];
    const isPrompt = readers.length > 0 && readers.every((reader) => reader.kind === 'prompt');
    return [
      {
        kind,
        file,
        formerFile,
        isPrompt,
        sections,
        diff: diffLines(formatForDiff(before, crossed), formatForDiff(after, crossed)),
      },
    ];
  });
}

const splitHandWrittenLines = (file?: PlainFile): string[] =>
  splitLines(stripBom(file?.handWritten ?? '')).map((line) => line.trimEnd());

const formatForDiff = (file: PlainFile | undefined, leftOut: ReadonlySet<string>): string =>
  splitHandWrittenLines(file)
    .filter((line) => !leftOut.has(line))
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();

function listSectionLines(file?: PlainFile): SectionLine[] {
  const blocks = file ? toInstruction(file).passage.blocks : [];
  const titles = new Map(blocks.filter(({ kind }) => kind === 'heading').map(({ line, text }) => [line, text]));
  let section = '';
  return splitHandWrittenLines(file).flatMap((text, line) => {
    section = titles.get(line) ?? section;
    return isBlank(text) ? [] : { text, section };
  });
}

function diffSectionLines(
  before: SectionLine[],
  after: SectionLine[],
): { added: SectionLine[]; removed: SectionLine[] } {
  const comparator = (a: SectionLine, b: SectionLine) => a.text === b.text;
  const parts = diffArrays(before, after, { comparator, maxEditLength: MAX_EDITS });
  const collectLines = (side: 'added' | 'removed') => parts?.flatMap((part) => (part[side] ? part.value : []));
  const listUnmatched = (some: SectionLine[], others: SectionLine[]) => {
    const texts = new Set(others.map(({ text }) => text));
    return some.filter(({ text }) => !texts.has(text));
  };
  return {
    added: collectLines('added') ?? listUnmatched(after, before),
    removed: collectLines('removed') ?? listUnmatched(before, after),
  };
}

function createGeneratedLineTest({ store }: StoreContext): (line: SectionLine) => boolean {
  const lines = createLazyGetter(() => {
    const texts = store.entries.flatMap(({ section, title = '', content }) => [...section, title, content]);
    return new Set([...texts, store.core ?? ''].flatMap(splitLines).map(stripLineMarkers));
  });
  return ({ text }) => store.entries.length > 0 && lines().has(stripLineMarkers(text));
}
