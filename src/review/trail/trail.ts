import { tryRead } from '../../instructions/files.js';
import { CONFIG_FILES } from '../../model/config.js';
import { getEntryText } from '../../model/entry.js';
import { BEGIN, isMarker } from '../../model/markers.js';
import { createMemorySnapshot, overlayChanges, type Snapshot } from '../../model/snapshot.js';
import { loadConfig } from '../../store/load/config.js';
import { readEntryFile } from '../../store/load/entry-file.js';
import { isDataFile, loadStore, type Store } from '../../store/load/store.js';
import { parseHostFile } from '../../store/render/block.js';
import { syncStore } from '../../sync/sync-store.js';
import { createLazyGetter } from '../../util/collections.js';
import { splitLines } from '../../util/text.js';
import { stripLineMarkers } from '../text-diff.js';
import { diffMemoryStates, type MemoryState } from './changes.js';
import { creditEditors } from './editors.js';
import type { FirstParentCommit, TrailEvent } from './events.js';

/** The text of each file at one commit, by path. */
type FileTexts = ReadonlyMap<string, string>;

const MAX_SYNC_ANCESTORS = 20;

/**
 * Replays `commits`, oldest first, and returns the events, newest first. A direct edit counts from the commit in which
 * it was typed, so the later commit that copies it to the entry gives no event.
 * `current` supplies the paths of the other files, which scopes and relative links refer to.
 */
export async function buildTrail(commits: Iterable<FirstParentCommit>, current: Snapshot): Promise<TrailEvent[]> {
  const paths = createLazyGetter(() => current.paths().filter((path) => !isDataFile(path)));
  let links: FirstParentCommit['links'];
  const empty = { ...createMemorySnapshot({}), paths, readLinkTarget: (path: string) => links.get(path) };
  const toSnapshot = (files: FileTexts) =>
    overlayChanges(
      empty,
      [...files].map(([path, text]) => ({ path, text })),
    );
  const readState = (files: FileTexts, cache?: Store) => toMemoryState(loadStore(toSnapshot(files), cache), files);
  const readSyncedState = async (versions: readonly FileTexts[], time: number, cache?: Store) => {
    const [files = new Map<string, string>()] = versions;
    return toMemoryState(
      await syncStore(loadStore(toSnapshot(files), cache), time, versions.values().map(toSnapshot)),
      files,
    );
  };

  const events: TrailEvent[] = [];
  let versions: FileTexts[] = [];
  /** The whole state at the parent: synced, equal to its files, or not examined. */
  let parentState: MemoryState | 'in-sync' | 'unknown' = 'in-sync';
  let cache: Store | undefined;
  for (const commit of commits) {
    const [parentFiles = new Map<string, string>()] = versions;
    ({ links } = commit);
    const files = applyCommit(parentFiles, commit);
    versions = [files, ...versions.slice(0, MAX_SYNC_ANCESTORS)];
    if (commit.isExcluded) {
      parentState = 'unknown';
      continue;
    }
    // Most commits can be read from their changed files alone, which keeps the time linear in the size of the history.
    const changedPaths = [...commit.files.keys(), ...CONFIG_FILES];
    let [before, after] = [readState(pickFiles(parentFiles, changedPaths)), readState(pickFiles(files, changedPaths))];
    const hasPendingEdits: boolean =
      parentState === 'unknown' || (parentState !== 'in-sync' && parentState.store.sync !== undefined);
    if (hasPendingEdits || !isSelfContained(commit, before, after)) {
      if (parentState === 'unknown') before = await readSyncedState(versions.slice(1), commit.time, cache);
      else before = parentState === 'in-sync' ? readState(parentFiles, cache) : parentState;
      parentState = after = await readSyncedState(versions, commit.time, before.store);
      cache = after.store;
    } else parentState = 'in-sync';

    for (const change of diffMemoryStates(before, after).reverse()) {
      const origin = creditEditors(change, commit, parentFiles);
      events.push({
        date: new Date(commit.time).toISOString(),
        ...change,
        ...origin,
        why: change.why ?? origin.subject,
        mergeCommit: commit.origin.commit,
        pullRequest: commit.pullRequest,
      });
    }
  }
  return events.reverse();
}

/** A version of a file that does not load is skipped, so its repair shows what became of the text. */
function applyCommit(parentFiles: FileTexts, commit: FirstParentCommit): FileTexts {
  const isLoadable = (path: string, text: string) => {
    if (CONFIG_FILES.includes(path)) return loadConfig(createMemorySnapshot({ [path]: text })).problems.length === 0;
    if (isDataFile(path)) return readEntryFile(path, text).problems.length === 0;
    return !text.includes(BEGIN) || !('message' in parseHostFile(text));
  };
  const files = new Map(parentFiles);
  for (const [path, text] of commit.files) {
    if (text === null) files.delete(path);
    else if (text !== undefined && isLoadable(path, text)) files.set(path, text);
  }
  return files;
}

const pickFiles = (files: FileTexts, paths: readonly string[]): FileTexts =>
  new Map(paths.flatMap((path) => (files.has(path) ? [[path, files.get(path) ?? '']] : [])));

function splitAtBlock(text = ''): { handWritten: string; blockLines: string[] } {
  const host = text.includes(BEGIN) ? parseHostFile(text) : undefined;
  if (!host || 'message' in host) return { handWritten: text, blockLines: [] };
  return { handWritten: host.before + host.after, blockLines: host.block?.lines ?? [] };
}

function toMemoryState(store: Store, files: FileTexts): MemoryState {
  const markdownPaths = [...files.keys()].filter((path) => !isDataFile(path));
  return {
    store,
    handWritten: new Map(markdownPaths.map((path) => [path, splitAtBlock(store.snapshot.read(path)).handWritten])),
  };
}

/**
 * Whether the changed files of `commit`, loaded as `before` and `after`, show all that it did: it affects no other entry,
 * and its changed entries account for each line that entered or left a managed block.
 */
function isSelfContained(commit: FirstParentCommit, before: MemoryState, after: MemoryState): boolean {
  const entries = [...before.store.entries, ...after.store.entries];
  if (CONFIG_FILES.some((path) => commit.files.has(path)) || entries.some(({ supersedes }) => supersedes.length > 0))
    return false;
  const listEntryLines = ({ store }: MemoryState) =>
    new Set(store.entries.flatMap((entry) => splitLines(getEntryText(entry))).map(stripLineMarkers));
  const [oldEntryLines, newEntryLines] = [listEntryLines(before), listEntryLines(after)];
  return [...commit.files.keys()].every((path) => {
    const [oldLines = [], newLines = []] = [before, after].map(
      ({ store }) => splitAtBlock(tryRead(() => store.snapshot.read(path))).blockLines,
    );
    if (entries.length === 0) return oldLines.join('\n') === newLines.join('\n');
    const listOnlyIn = (lines: string[], others: string[]) =>
      [...new Set(lines).difference(new Set(others))].filter((line) => !isMarker(line)).map(stripLineMarkers);
    return (
      listOnlyIn(newLines, oldLines).every((line) => newEntryLines.has(line)) &&
      listOnlyIn(oldLines, newLines).every((line) => oldEntryLines.has(line) && !newEntryLines.has(line))
    );
  });
}
