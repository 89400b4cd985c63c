import { CONFIG_FILES } from '../../model/config.js';
import type { Problem } from '../../model/finding.js';
import { getBaseName } from '../../model/file-tree.js';
import { BEGIN } from '../../model/markers.js';
import { isStoreEvent, type SyncResult } from '../../model/sync.js';
import { isBelow } from '../../model/snapshot.js';
import { parseHostFile } from '../../store/render/block.js';
import { isOutdated, type GeneratedFile } from '../../store/render/generate.js';
import { isEntryFile, type Store } from '../../store/load/store.js';
import { readOrReport } from '../../store/load/schema-file.js';
import { syncStore } from '../../sync/sync-store.js';
import { deduplicate } from '../../util/collections.js';
import { splitLines } from '../../util/text.js';
import type { StoreContext } from '../rule.js';

export default async function checkOutdated(context: StoreContext): Promise<Problem[]> {
  const { store, now } = context;
  const { outputs, problems } = context.generation();
  if (store.problems.length + problems.length > 0) return [];
  const { sync } = await syncStore(store, now);
  return [
    ...(sync ? findUnsyncedFiles(sync, store) : outputs.filter(isOutdated).map(describeOutdatedFile)),
    ...findIgnoredFiles(store, outputs),
    ...findAbandonedBlocks(store, outputs),
    ...findUnlinkedTopics(store, outputs),
  ];
}

function describeOutdatedFile({ path, current, expected }: GeneratedFile): Problem {
  const lines = splitLines(expected ?? '');
  const differs = splitLines(current ?? '').findIndex((line, index) => line !== lines[index]);
  const state =
    current === undefined ? 'is missing' : expected === undefined ? 'is no longer needed' : 'differs from its entries';
  return { file: path, line: Math.max(differs + 1, 1), keys: [], message: `${path} ${state}. Run \`memprune build\`.` };
}

function findUnsyncedFiles({ events, changes }: SyncResult, { config }: Store): Problem[] {
  const editedLines = new Map(
    events
      .filter(isStoreEvent)
      .reverse()
      .map(({ file, line }) => [file, line]),
  );
  return deduplicate([...editedLines.keys(), ...changes.map(({ path }) => path)])
    .filter((file) => !isEntryFile(file, config) && ![config.core_file, ...CONFIG_FILES].includes(file))
    .map((file) => ({
      file,
      line: editedLines.get(file) ?? 1,
      keys: [],
      message: `${file} ${editedLines.has(file) ? 'has edits that are not yet in' : 'differs from'} its entries. Run \`memprune build\`.`,
    }));
}

/** Text outside the block of a topic file stays there when the last entry leaves, but the pointer goes. */
function findUnlinkedTopics({ snapshot, config }: Store, outputs: readonly GeneratedFile[]): Problem[] {
  // A directory outside the store may hold the team's other documents.
  const paths = isBelow(config.topics_dir, config.memories_dir) ? snapshot.listFilesBelow(config.topics_dir) : [];
  const isLinked = (file: string) =>
    snapshot.findMarkdownContaining?.(getBaseName(file)).some((path) => path !== file) ?? true;
  return paths
    .filter((file) => /(?<!\/README)\.md$/.test(file) && !outputs.some(({ path }) => path === file) && !isLinked(file))
    .map((file) => ({
      file,
      line: 1,
      keys: [],
      subject: `unlinked ${file}`,
      message: `No file links to ${file}, so no agent reads it. Link to it, or move its text and delete it.`,
    }));
}

/** Generated files that git ignores, unless it ignores the store too. */
function findIgnoredFiles({ snapshot, files }: Store, outputs: readonly GeneratedFile[]): Problem[] {
  const listed = new Set(outputs.length > 0 ? snapshot.paths() : []);
  const isShared = [...files.keys()].some((path) => listed.has(path));
  return outputs
    .filter(({ path, current, expected }) => isShared && current && expected && !listed.has(path))
    .map(({ path }) => ({
      file: path,
      line: 1,
      keys: [],
      subject: `ignored ${path}`,
      message: describeIgnoredFile(path),
    }));
}

const describeIgnoredFile = (path: string): string =>
  `Git ignores ${path}, so other checkouts lack its rules. Run \`git add --force ${path}\`, or take it out of .gitignore.`;

/** Files that have a block but are no target, as after a path was removed from `targets`. */
function findAbandonedBlocks({ snapshot, config, files }: Store, outputs: readonly GeneratedFile[]): Problem[] {
  const others = (files.size > 0 ? (snapshot.findMarkdownContaining?.(BEGIN) ?? []) : []).filter(
    (file) => !outputs.some(({ path }) => path === file),
  );
  // A directory with a config or a store of its own is another project.
  const projects = (others.length > 0 ? snapshot.paths() : []).flatMap((path) => {
    const end = [...CONFIG_FILES, 'memories/'].map((name) => path.lastIndexOf(`/${name}`)).find((index) => index > 0);
    return end && !isBelow(path, config.memories_dir) ? path.slice(0, end) : [];
  });
  const directories = deduplicate(projects);
  return others.flatMap((file) => {
    const host = parseHostFile(readOrReport(snapshot, file, []) ?? '');
    if (!('block' in host) || !host.block || directories.some((directory) => isBelow(file, directory))) return [];
    const message = `${file} holds a managed block but is no target, so its rules are no longer updated. Delete the block, or add the file to \`targets\`.`;
    return { file, line: host.block.firstLine - 1, keys: [], subject: `abandoned ${file}`, message };
  });
}
