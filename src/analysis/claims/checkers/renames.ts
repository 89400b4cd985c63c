import { getParentDirectory } from '../../../model/file-tree.js';
import type { BreakingChange } from '../../../repository/breaking-change.js';
import { containsWord, stripCodeComment } from '../../../repository/code-search.js';
import { getStem } from '../../../repository/file-kinds.js';
import { deduplicate, groupBy } from '../../../util/collections.js';
import { splitLines } from '../../../util/text.js';

export interface Rename {
  newName: string;
  /** False if the evidence also fits one list item that was swapped for another. */
  isCertain: boolean;
}

const NAME = /^\w+(?:[-/.]\w+)*$/;

/** Finds the new name if `change` left the lines that contained `name` unchanged but for one new word. */
export function findRename({ path, movedTo, before, after }: BreakingChange, name: string): Rename | undefined {
  const inText = findRenameInText(before, after, name);
  if (inText || movedTo === undefined || getStem(path) !== name || getStem(movedTo) === name) return inText;
  // A component has the name of its file. After a move to `index.vue` it has another name or none.
  const isCertain = getParentDirectory(movedTo) === getParentDirectory(path) && !containsWord(before, name);
  return { newName: getStem(movedTo), isCertain };
}

const toCodeLines = (text: string): Set<string> =>
  new Set(splitLines(text).map((line) => stripCodeComment(line).trim()));

function findRenameInText(before: string, after: string, name: string): Rename | undefined {
  const oldLines = toCodeLines(before);
  const addedLines = [...toCodeLines(after).difference(oldLines)];
  const uses = [...oldLines].filter((line) => containsWord(line, name));
  const votes = uses.flatMap((use) =>
    deduplicate(addedLines.flatMap((line) => findReplacement(line, use, name) ?? [])),
  );
  const [best, ...others] = [...groupBy(votes, (vote) => vote)]
    .filter(([vote]) => !containsWord(before, vote))
    .sort(([, a], [, b]) => b.length - a.length);
  if (!best || others[0]?.[1].length === best[1].length) return undefined;
  const [newName, { length: voteCount }] = best;
  const isWidespread = voteCount >= 2 && voteCount >= uses.length / 2;
  return { newName, isCertain: others.length === 0 && (isWidespread || isBodyUnchanged(before, after, name, newName)) };
}

/** Returns the word that `line` has where `use` has `name`, if the two lines are otherwise equal. */
function findReplacement(line: string, use: string, name: string): string | undefined {
  const parts = use.split(name);
  const [prefix = ''] = parts;
  const length = name.length + (line.length - use.length) / (parts.length - 1);
  const word = line.slice(prefix.length, prefix.length + length);
  return line.startsWith(prefix) && NAME.test(word) && parts.join(word) === line ? word : undefined;
}

/** Whether the first line with `name` has other words too, and it and the next two lines differ only in the name. */
function isBodyUnchanged(before: string, after: string, name: string, newName: string): boolean {
  const [oldLines = [], newLines = []] = [before, after].map((text) => splitLines(text).map((line) => line.trim()));
  const index = oldLines.findIndex((line) => containsWord(line, name));
  const otherWordCount = oldLines[index]?.replaceAll(name, '').match(/\w+/g)?.length ?? 0;
  const expected = oldLines
    .slice(index, index + 3)
    .join('\n')
    .replaceAll(name, newName);
  return otherWordCount >= 2 && newLines.join('\n').includes(expected);
}
