// Finds what a prune may shorten: the load groups, and the documents in them.
import { hasConfiguredBudget } from '../../lint/footprint.js';
import { discoverInstructionFiles } from '../../instructions/discover.js';
import type { InstructionFile } from '../../instructions/files.js';
import { getParentDirectory } from '../../model/file-tree.js';
import { resolveRealPath } from '../../model/snapshot.js';
import { findMainFiles } from '../../store/import/main-file.js';
import type { Store } from '../../store/load/store.js';
import { listExpectedFiles } from '../../store/render/expected-files.js';
import { groupBy, memoizeByIdentity } from '../../util/collections.js';
import { LIMITS } from '../../util/limits.js';
import { createRevertDetector } from '../reverts.js';
import { getGeneratedSnapshot, listSessionGroups, type LoadGroup, measureNestedGroup } from './budget.js';
import type { MemoryDocument, PinReason, ScoredSection } from './document.js';
import { createEntryDocument, type MoveContext } from './entries.js';
import { createHandWrittenDocument } from './hand-written.js';

const listInstructionFiles = memoizeByIdentity((store: Store) =>
  discoverInstructionFiles(getGeneratedSnapshot(store), store.config),
);

const findMainLoader = ({ loaders }: InstructionFile) =>
  loaders.find(({ kind, depth }) => kind === 'main' && depth === 0);

export function listLoadGroups(store: Store): LoadGroup[] {
  const sessions = listSessionGroups(store);
  const rootPaths = new Set(sessions.flatMap(({ paths }) => paths));
  const nested = listInstructionFiles(store).flatMap((file) =>
    rootPaths.has(file.path) ? [] : (findMainLoader(file)?.via ?? []),
  );
  return [...sessions, ...nested.map((path) => measureNestedGroup(store, path, rootPaths))];
}

export function markPinned(sections: readonly ScoredSection[], reason: PinReason): void {
  for (const section of sections) section.pin ??= reason;
}

/** An imported document such as README.md is written for people too, and is left as it is. */
function listHandWrittenDocuments(
  { store, isOffered, isIgnored }: MoveContext,
  paths: ReadonlySet<string>,
): MemoryDocument[] {
  const { snapshot } = store;
  if (!hasConfiguredBudget(store) || !isOffered()) return [];
  const mainFiles = findMainFiles(snapshot).map((path) => resolveRealPath(snapshot, path));
  const isForAgents = ({ path, loaders }: InstructionFile) =>
    loaders.some(({ depth }) => depth === 0) || /^\.\w+\/.*\.md$/.test(path) || mainFiles.includes(path);
  const files = listInstructionFiles(store)
    .filter((file) => paths.has(file.path) && isForAgents(file) && /\.mdc?$/.test(file.path))
    .map((file) => ({ ...file, text: snapshot.read(file.path) ?? '' }))
    // The text of a private file must not reach a tracked one.
    .filter(
      ({ path, text }) =>
        text !== '' && text.length <= LIMITS.checkedCharacters && !path.endsWith('.local.md') && !isIgnored(path),
    );
  return [...groupBy(files, ({ path, text }) => `${getParentDirectory(path)}\n${text}`).values()].map(
    ([first, ...copies]) => {
      const isReadByClaude = [first, ...copies].some(({ loaders }) =>
        loaders.some(({ agent }) => agent.name === 'Claude Code'),
      );
      const paths: [string, ...string[]] = [first.path, ...copies.map(({ path }) => path)];
      return createHandWrittenDocument(store, paths, first.text, first.loaders[0].directory, isReadByClaude);
    },
  );
}

function listEntryDocuments(context: MoveContext, paths: ReadonlySet<string>): MemoryDocument[] {
  const { store } = context;
  const files = (store.entries.length > 0 ? listExpectedFiles(store) : [])
    .filter(({ alwaysLoaded, home, topic }) => alwaysLoaded || (home !== undefined && !topic))
    .map((file) => ({ ...file, path: resolveRealPath(store.snapshot, file.path) }));
  return [...groupBy(files, ({ home = '' }) => home)]
    .filter(([, group]) => group.some(({ path }) => paths.has(path)))
    .map(([home, group]) => createEntryDocument(context, group, home));
}

/** Returns the documents of the files `entryPaths` and `handWrittenPaths`, with the sections of a reverted move pinned. */
export function listDocuments(
  context: MoveContext,
  entryPaths: ReadonlySet<string>,
  handWrittenPaths: ReadonlySet<string>,
): MemoryDocument[] {
  const documents = [
    ...listEntryDocuments(context, entryPaths),
    ...listHandWrittenDocuments(context, handWrittenPaths),
  ];
  const topicLink = `${context.store.config.topics_dir.split('/').at(-1) ?? ''}/`;
  for (const { paths, sections } of documents) {
    const findReturnDay = createRevertDetector(context, paths[0] ?? '', (text) => text.includes(topicLink));
    const listMovedLines = ({ body, copiedLines }: ScoredSection) => body.filter((line) => !copiedLines.includes(line));
    markPinned(
      sections.filter((section) => !section.pin && findReturnDay(listMovedLines(section)) !== undefined),
      'reverted',
    );
  }
  return documents;
}
