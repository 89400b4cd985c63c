import { countFrontMatterLines } from '../../markdown/front-matter.js';
import { parseSections } from '../../markdown/sections.js';
import { slugify, splitLines, stripBom, trimBlankLines } from '../../util/text.js';

/** One of the notes that Claude Code keeps for a project on one machine. */
export interface AutoMemoryNote {
  /** The file name without `.md`, by which a person picks the note. */
  name: string;
  /** A note of type `user` describes the person, not the project. */
  isPersonal: boolean;
  content: string;
  why?: string;
}

const INDEX_FILE = 'MEMORY.md';
const INDEX_LINE = /^\s*[-*] .*\]\([^)]+\.md\)/;
const WHY_LABEL = /^\*\*Why(?::\*\*|\*\*:)\s*/;
const PARAGRAPH_END = /^\s*$|^\*\*[^*]+(?::\*\*|\*\*:)/;

/** Parses one file of an auto memory directory. Text that was written into the index gives a note for each section. */
export function parseNotes(fileName: string, text: string): AutoMemoryNote[] {
  const lines = splitLines(stripBom(text));
  if (fileName !== INDEX_FILE) return createNote(fileName.replace(/\.md$/, ''), lines);
  const ownLines = lines.filter((line) => !INDEX_LINE.test(line));
  return parseSections(ownLines).flatMap(({ heading, to }) =>
    createNote(slugify(`memory ${heading?.text ?? ''}`), ownLines.slice(heading?.to ?? 0, to)),
  );
}

function createNote(name: string, lines: readonly string[]): AutoMemoryNote[] {
  const frontMatterLength = countFrontMatterLines(lines);
  // Claude Code does not always quote values, so the front matter may be invalid YAML. `type` may be under `metadata`.
  const readField = (field: string) =>
    new RegExp(`(?:^|[{,])[ \\t]*${field}:[ \\t]*["']?(.*?)["']?[ \\t]*$`, 'm').exec(
      lines.slice(0, frontMatterLength).join('\n'),
    )?.[1];
  // `[[name]]` links to another local note, which the team does not have.
  const body = lines.slice(frontMatterLength).map((line) => line.replace(/(?<!`)\[\[([\w-]+)\]\]/g, '$1'));
  const whyStart = body.findIndex((line) => WHY_LABEL.test(line));
  const whyEnd = [...body, ''].findIndex((line, index) => index > whyStart && PARAGRAPH_END.test(line));
  const whyLines = whyStart < 0 ? [] : body.splice(whyStart, whyEnd - whyStart);
  if (whyStart > 0 && body[whyStart] === '' && body[whyStart - 1] === '') body.splice(whyStart, 1);
  const content = trimBlankLines(body).join('\n');
  const why = whyLines.join('\n').replace(WHY_LABEL, '').trim() || readField('description');
  return content ? [{ name, isPersonal: /^user\b/.test(readField('type') ?? ''), content, why: why || undefined }] : [];
}
