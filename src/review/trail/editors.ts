import { deduplicate } from '../../util/collections.js';
import { splitLines } from '../../util/text.js';
import { stripLineMarkers } from '../text-diff.js';
import type { CommitOrigin, FirstParentCommit, RuleChange } from './events.js';

/**
 * Returns the commit in which `change` was typed. In a merge, each changed line belongs to the first merged commit that
 * has it, or that drops it, in any file: the commit that later copies the line to an entry is not its author's.
 * `parentFiles` holds the files before the merge.
 */
export function creditEditors(
  change: RuleChange,
  commit: FirstParentCommit,
  parentFiles: ReadonlyMap<string, string>,
): CommitOrigin {
  const { mergedCommits } = commit;
  if (mergedCommits.length === 0) return commit.origin;
  const listLines = (text: string) => new Set(splitLines(text).map(stripLineMarkers).filter(Boolean));
  const [oldLines, newLines] = [listLines(change.before), listLines(change.after)];
  const findEditor = (line: string, sign: 1 | -1) =>
    mergedCommits.find(({ files }) =>
      [...files].some(
        ([path, text]) =>
          text !== undefined &&
          sign * (countOccurrences(text, line) - countOccurrences(parentFiles.get(path), line)) > 0,
      ),
    );
  const editors = new Set([
    ...[...newLines.difference(oldLines)].map((line) => findEditor(line, 1)),
    ...[...oldLines.difference(newLines)].map((line) => findEditor(line, -1)),
  ]);
  const textEdits = mergedCommits.filter((each) => editors.has(each));
  const edits =
    textEdits.length > 0 ? textEdits : mergedCommits.filter(({ files }) => files.has(change.file)).slice(-1);
  const { origin } = edits.at(-1) ?? commit;
  const names = edits.flatMap(({ origin: { author, coAuthors } }) => [author, ...coAuthors]);
  return { ...origin, coAuthors: deduplicate(names).filter((name) => name !== origin.author) };
}

const countOccurrences = (text: string | null | undefined, line: string): number => (text ?? '').split(line).length - 1;
