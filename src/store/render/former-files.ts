import { getFileRoles } from '../../model/agents.js';
import { getParentDirectory } from '../../model/file-tree.js';
import { BEGIN, END } from '../../model/markers.js';
import { TARGETS } from '../../model/targets/catalog.js';
import { UnreadableFileError } from '../../util/errors.js';
import type { Store } from '../load/store.js';
import { INDEX_HEADING, POINTER_LINK } from './index-lines.js';
import type { ExpectedFile } from './expected-files.js';

const INDEX_LINE_END = /: `([^`\n]{1,700}\.md)`[ \t\r]*$/gm;

/** Returns the topic files that the managed block of `text` points to. They may lie in a former `topics_dir`. */
function findTopicPaths(text: string): string[] {
  const block = text.slice(text.indexOf(BEGIN), text.lastIndexOf(END));
  // Outside the index of 2.0, the same words may name another project's file.
  const index = block.includes(INDEX_HEADING) ? block.slice(block.lastIndexOf(INDEX_HEADING)) : '';
  return [...index.matchAll(INDEX_LINE_END), ...block.matchAll(new RegExp(POINTER_LINK, 'g'))]
    .map((match) => (match[1] ?? match[2] ?? '').replace(/^(\.\.\/)+/, ''))
    .filter((path) => getFileRoles(path).length === 0);
}

/** Lists the paths at which a target or topic may have been generated, and may no longer be needed. */
export function listFormerFiles({ snapshot, config }: Store, outdatedTexts: readonly string[]): ExpectedFile[] {
  const listFiles = (directory: string | undefined) => {
    try {
      return directory
        ? snapshot.listFilesBelow(directory).filter((path) => getParentDirectory(path) === directory)
        : [];
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      return [];
    }
  };
  return [
    ...[...TARGETS.values()].flatMap(({ file, scoped }) => [file, ...listFiles(scoped?.directory)]),
    ...listFiles(config.topics_dir),
    ...outdatedTexts.flatMap(findTopicPaths),
  ].map((path) => ({ path, entries: [], alwaysLoaded: false }));
}
