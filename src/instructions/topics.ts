import { parseDocumentSpans } from '../markdown/inline.js';
import type { Config } from '../model/config.js';
import { getParentDirectory } from '../model/file-tree.js';
import { BEGIN } from '../model/markers.js';
import { isBelow, type Snapshot } from '../model/snapshot.js';
import { createLazyGetter } from '../util/collections.js';
import { stripBom } from '../util/text.js';
import { createCoverageFilter } from './discover.js';
import { resolveImportPath } from './imports.js';
import { isCheckable, type PlainFile } from './plain-file.js';
import { readResolvedFile } from './read.js';

/** Returns the hand-written files below `topics_dir` that `files` link to. Agents read them on request. */
export function findLinkedTopics(snapshot: Snapshot, config: Config, files: readonly PlainFile[]): PlainFile[] {
  const visited = new Set(files.map(({ path }) => path));
  const getCoverageFilter = createLazyGetter(() => createCoverageFilter(snapshot, config));
  return files.filter(isCheckable).flatMap((linkedFrom) =>
    listLinkedPaths(linkedFrom, config.topics_dir).flatMap((path) => {
      const topic = readResolvedFile(snapshot, path);
      if (!topic || visited.has(topic.path) || topic.text.includes(BEGIN) || !getCoverageFilter()(path)) return [];
      visited.add(topic.path);
      return { ...topic, handWritten: topic.text, loaders: [], linkedFrom };
    }),
  );
}

function listLinkedPaths({ path, handWritten, loaders }: PlainFile, directory: string): string[] {
  const name = directory.slice(directory.lastIndexOf('/') + 1);
  if (!handWritten.includes(name) || loaders.every(({ kind }) => kind === 'prompt')) return [];
  return parseDocumentSpans(stripBom(handWritten), /\.md\b/).flatMap(({ kind, text }) => {
    const linked = resolveImportPath(getParentDirectory(path), text.replace(/#.*/, '').replaceAll('%20', ' '));
    return kind === 'link' && linked?.endsWith('.md') && isBelow(linked, directory) ? linked : [];
  });
}
