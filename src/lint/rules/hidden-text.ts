import type { Problem } from '../../model/finding.js';
import { deduplicate } from '../../util/collections.js';
import { formatCodePoint, findHiddenCharacters } from '../../util/hidden-characters.js';
import { splitLines, formatPartialList, stripBom } from '../../util/text.js';
import type { TextContext, SourceFile } from '../rule.js';

export default function checkHiddenText({ files }: TextContext): Problem[] {
  return files.flatMap((file) => {
    const literalProblems = findLiteralCharacters(file);
    return literalProblems.length > 0 ? literalProblems : findEscapedCharacters(file);
  });
}

const createProblem = (file: string, line: number, key: string | undefined, characters: string[]): Problem => {
  const names = formatPartialList(deduplicate(characters).map(formatCodePoint));
  const message = `This line holds characters that a reviewer cannot see and a model still reads: ${names}. Delete them, or retype the line.`;
  return { file, line, keys: key ? [key] : [], subject: names, message };
};

function findLiteralCharacters({ file, text, entries }: SourceFile): Problem[] {
  const body = stripBom(text);
  if (findHiddenCharacters(body).length === 0) return [];
  let next = 0;
  return splitLines(body).flatMap((line, index) => {
    while ((entries[next + 1]?.origin.line ?? Infinity) <= index + 1) next++;
    const hidden = findHiddenCharacters(line);
    return hidden.length > 0 ? [createProblem(file, index + 1, entries[next]?.key, hidden)] : [];
  });
}

/** A YAML escape such as "\u202e" is visible in the entry's file, but not in the generated file. */
function findEscapedCharacters({ file, text, entries }: SourceFile): Problem[] {
  return (text.includes('\\') ? entries : []).flatMap(({ key, title, section, content, scope, task_types, origin }) => {
    const hidden = findHiddenCharacters([title, ...section, ...scope, ...task_types, content].join('\n'));
    return hidden.length > 0 ? [createProblem(file, origin.contentLine, key, hidden)] : [];
  });
}
