import { type MarkdownSection, parseSections } from '../../markdown/sections.js';
import { toTextSignature } from '../../sync/similarity.js';
import { deduplicate, groupBy } from '../../util/collections.js';
import { splitLines, stripBom, trimBlankLines } from '../../util/text.js';
import type { RuleChange } from './events.js';

interface FileSection {
  file: string;
  headings: readonly string[];
  /** The text below the heading, up to the next heading of any level. */
  body: string;
  /** `body` without what a move to another file may change: link destinations and thematic breaks. */
  signature: string;
}

/** How a section is recognised after a change, from the most certain identity to the least. */
const IDENTITIES: ((section: FileSection) => unknown[])[] = [
  ({ file, headings, body }) => [file, headings, body],
  ({ file, headings, body }) => [file, headings.at(-1), body],
  ({ file, headings, signature }) => [file, headings.at(-1), signature],
  ({ headings, signature }) => [headings.at(-1), signature],
  ({ file, headings }) => [file, headings],
  ({ file, headings }) => [file, headings.at(-1)],
  ({ file, body }) => [file, body],
  ({ headings }) => [headings],
];

/** Compares hand-written text by section. Both maps hold the text of each file by path. */
export function diffHandWrittenFiles(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): RuleChange[] {
  const changedFiles = deduplicate([...before.keys(), ...after.keys()]).filter(
    (file) => before.get(file) !== after.get(file),
  );
  const listAll = (texts: ReadonlyMap<string, string>) =>
    changedFiles.flatMap((file) => listFileSections(file, texts.get(file) ?? ''));
  const newSections = listAll(after);
  const unmatched = new Set(listAll(before));
  const predecessors = new Map<FileSection, FileSection>();
  for (const identify of IDENTITIES) {
    const candidates = groupBy(unmatched, (section) => JSON.stringify(identify(section)));
    for (const section of newSections) {
      const match = predecessors.has(section) ? undefined : candidates.get(JSON.stringify(identify(section)))?.shift();
      if (!match) continue;
      predecessors.set(section, match);
      unmatched.delete(match);
    }
  }
  return [
    ...newSections.flatMap((section) => describeSectionChange(section, predecessors.get(section))),
    ...[...unmatched].map((section): RuleChange => ({
      ...identifySection(section),
      change: 'deleted',
      before: section.body,
      after: '',
    })),
  ];
}

function listFileSections(file: string, text: string): FileSection[] {
  const lines = splitLines(stripBom(text)).map((line) => line.trimEnd());
  const listHeadings = ({ heading, parent }: MarkdownSection): string[] =>
    heading ? [...(parent ? listHeadings(parent) : []), heading.text] : [];
  return parseSections(lines).flatMap((section) => {
    const body = trimBlankLines(lines.slice(section.heading?.to ?? 0, section.to)).join('\n');
    const signature = toTextSignature(body.split('\n').filter((line) => !/^([-*_])\1{2,}$/.test(line)));
    return body === '' ? [] : { file, headings: listHeadings(section), body, signature };
  });
}

function identifySection({ file, headings }: FileSection) {
  const heading = headings.at(-1);
  return { key: heading === undefined ? file : `${file}#${heading}`, file, heading, isProtected: false, note: '' };
}

function describeSectionChange(section: FileSection, old?: FileSection): RuleChange[] {
  const current = identifySection(section);
  if (!old) return [{ ...current, change: 'added', before: '', after: section.body }];
  const formerKey = identifySection(old).key;
  if (formerKey === current.key && old.body === section.body) return [];
  const change = old.file !== section.file && old.signature === section.signature ? 'moved' : 'changed';
  return [
    {
      ...current,
      change,
      formerKey: formerKey === current.key ? undefined : formerKey,
      note: formerKey === current.key ? '' : `was \`${formerKey}\``,
      before: old.body,
      after: section.body,
    },
  ];
}
