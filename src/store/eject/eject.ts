import { applyConfigDefaults, CONFIG_FILES, getHitsDirectory } from '../../model/config.js';
import { type Entry, getEntryHeadings, isCanary, isRetired } from '../../model/entry.js';
import { FileTree, getBaseName, getParentDirectory } from '../../model/file-tree.js';
import type { FileChange } from '../../model/snapshot.js';
import { createLazyGetter, deduplicate } from '../../util/collections.js';
import { findUnusedName, truncateToLine } from '../../util/text.js';
import { isDataFile, type Store } from '../load/store.js';
import type { Generation } from '../render/generate.js';
import { rebaseLinks } from '../render/links.js';
import { listDirectiveLines, toPlainMarkdown } from './plain-text.js';

export interface EjectPlan {
  changes: FileChange[];
  /** The Markdown file that takes the text which no agent reads, if there is any. */
  archive?: { path: string; entryCount: number; reasonCount: number };
}

/** Plans the removal of the store. `instructionPaths` are the hand-written files that may hold memprune's comments. */
export function planEject(store: Store, { outputs }: Generation, instructionPaths: readonly string[]): EjectPlan {
  const { snapshot, config } = store;
  const getTree = createLazyGetter(() => new FileTree(snapshot.paths()));
  const changes = new Map<string, string | null>();
  const generated = new Map(outputs.map(({ path, expected }) => [path, expected]));
  const topicPaths = snapshot.listFilesBelow(config.topics_dir).filter((path) => path.endsWith('.md'));
  for (const path of deduplicate([...generated.keys(), ...instructionPaths, ...topicPaths])) {
    const text = generated.has(path) ? generated.get(path) : snapshot.read(path);
    const directory = getParentDirectory(path);
    if (text === undefined) changes.set(path, null);
    else if (
      generated.has(path) &&
      getBaseName(directory) === 'memprune' &&
      outputs.some((each) => each.path === path && each.file.frontMatter)
    ) {
      // Rule files move up into the agent's own rule directory.
      const [, stem = '', extension = ''] = /^([^.]*)(.*)/.exec(getBaseName(path)) ?? [];
      const parent = getParentDirectory(directory);
      const name = findUnusedName(`${parent}/${stem}`, (candidate) => getTree().has(candidate + extension));
      changes.set(path, null).set(name + extension, rebaseLinks(toPlainMarkdown(text), directory, parent, getTree));
    } else changes.set(path, toPlainMarkdown(text));
  }

  const rendered = new Set(outputs.flatMap(({ fragments }) => fragments.flatMap(({ entry }) => entry ?? [])));
  const unread = store.entries.filter((entry) => !rendered.has(entry));
  const explained = store.entries.filter((entry) => rendered.has(entry) && entry.why);
  const archivePath = `${findUnusedName(`${config.memories_dir}/archive`, (name) => getTree().has(`${name}.md`))}.md`;
  const hasArchive = unread.length + explained.length > 0;
  if (hasArchive) changes.set(archivePath, renderArchive(unread, explained));

  // A core file under another name is the team's own document.
  const isCoreCopied =
    config.core_file === applyConfigDefaults({}).core_file && outputs.some(({ alwaysLoaded }) => alwaysLoaded);
  const storeFiles = [
    ...store.files.keys(),
    ...snapshot.listFilesBelow(getHitsDirectory(config)).filter(isDataFile),
    ...CONFIG_FILES,
    ...(isCoreCopied ? [config.core_file] : []),
  ];
  for (const path of storeFiles) if (snapshot.read(path) !== undefined) changes.set(path, null);
  return {
    changes: [...changes].map(([path, text]) => ({
      path,
      text,
      removed: listDirectiveLines(snapshot.read(path) ?? ''),
    })),
    archive: hasArchive ? { path: archivePath, entryCount: unread.length, reasonCount: explained.length } : undefined,
  };
}

function renderArchive(unread: readonly Entry[], explained: readonly Entry[]): string {
  const renderEntry = (entry: Entry) => {
    const state = isRetired(entry)
      ? entry.status
      : entry.disabled
        ? 'disabled'
        : isCanary(entry)
          ? 'canary'
          : 'not in use';
    const details = [[state, entry.archived_at].filter(Boolean).join(' on '), entry.archived_reason, entry.why];
    return [
      `## ${getEntryHeadings(entry).join(' / ') || entry.key}`,
      `Status: ${details.filter(Boolean).join('. ').replaceAll('..', '.')}`,
      entry.content,
    ];
  };
  const renderReason = (entry: Entry) =>
    `- “${truncateToLine(entry.title ?? entry.content, 80)}”: ${(entry.why ?? '').trim().replaceAll('\n', '\n  ')}`;
  const reasons =
    explained.length > 0 ? ['## Reasons for the rules in use', explained.map(renderReason).join('\n')] : [];
  return `${['# Archive', 'No agent loads this file.', ...unread.flatMap(renderEntry), ...reasons].join('\n\n')}\n`;
}
