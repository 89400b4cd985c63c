import { posix } from 'node:path';
import { type Config, CONFIG_FILE, CONFIG_FILES, getHitsDirectory } from '../../model/config.js';
import {
  locateField,
  type Entry,
  normalizeEntryKey,
  isActive,
  isProtected,
  isRetired,
  isVendored,
} from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import { isBelow, resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import type { SyncResult } from '../../model/sync.js';
import { deduplicate } from '../../util/collections.js';
import { UnreadableFileError, UserError } from '../../util/errors.js';
import { LIMITS, enforceStoreLimit } from '../../util/limits.js';
import { formatSuggestion } from '../../util/suggest.js';
import { sortNaturally, isBlank, splitLines, stripBom } from '../../util/text.js';
import { loadConfig } from './config.js';
import { type EntryFile, readEntryFile, getFileStem } from './entry-file.js';
import { validateText } from './validate-entry.js';
import { readOrReport } from './schema-file.js';

export interface Store {
  snapshot: Snapshot;
  config: Config;
  /** Every valid entry, including retired ones, ordered by path and index. */
  entries: Entry[];
  /** The core file's text. Undefined if the file is missing or blank. */
  core?: string;
  files: Map<string, EntryFile>;
  /** Load errors. If there are any, the store is incomplete and nothing may be generated or pruned from it. */
  problems: Problem[];
  /** The result of `syncStore`, if it found direct edits. `snapshot` then includes its changes. */
  sync?: SyncResult;
}

// macOS and Emacs leave "._name" and ".#name" beside real files.
export const isDataFile = (path: string): boolean => /\.(ya?ml|json)$/i.test(path) && !/(^|\/)\.[_#][^/]*$/.test(path);

export const isEntryFile = (path: string, config: Config): boolean =>
  isDataFile(path) &&
  (isBelow(path, config.memories_dir) || isBelow(path, config.archive_dir)) &&
  !isBelow(path, getHitsDirectory(config));

/** Marks an entry in `archive_dir` as archived, whatever its `status` field says. */
const applyArchiveStatus = (entry: Entry, config: Config): Entry =>
  !isRetired(entry) && isBelow(entry.origin.file, config.archive_dir) ? { ...entry, status: 'archived' } : entry;

/** Loads the store. Reuses the parsed files of `previous` whose text is unchanged. */
export function loadStore(snapshot: Snapshot, previous?: Store): Store {
  const { config, problems } = loadConfig(snapshot);
  const listed = listStoreFiles(snapshot, config, problems);
  const paths = sortNaturally(listed.filter((path) => isEntryFile(path, config)));
  enforceStoreLimit(LIMITS.entries, paths.length, 'entry files');
  snapshot.preload(paths);

  const files = new Map<string, EntryFile>();
  const entries: Entry[] = [];
  let characters = 0;
  for (const path of paths) {
    const text = readOrReport(snapshot, path, problems);
    if (text === undefined) continue;
    const cached = previous?.files.get(path);
    const file = cached?.text === text ? cached : readEntryFile(path, text);
    files.set(path, file);
    for (const problem of file.problems) problems.push(problem);
    for (const entry of file.entries) {
      entries.push(applyArchiveStatus(entry, config));
      characters += entry.content.length;
    }
    enforceStoreLimit(LIMITS.entries, entries.length, 'entries');
    enforceStoreLimit(LIMITS.storeCharacters, characters, 'characters of content');
  }
  const core = readCoreFile(snapshot, config.core_file, problems);
  const store = { snapshot, config, entries, core, files, problems };
  return { ...store, problems: problems.concat(validateReferences(store), validateOverrides(store)) };
}

/** Returns the items of `extends` that have no vendored file. */
export function listUnvendoredSources({ config, files }: Store): string[] {
  return config.extends.filter((source) => !files.values().some(({ vendor }) => vendor?.source === source));
}

function listStoreFiles(snapshot: Snapshot, config: Config, problems: Problem[]): string[] {
  const reportProblem = (message: string) => {
    problems.push({ file: CONFIG_FILE, line: 1, keys: [], message });
    return [];
  };
  try {
    const { memories_dir, archive_dir } = config;
    const directories = isBelow(archive_dir, memories_dir) ? [memories_dir] : [memories_dir, archive_dir];
    const paths = deduplicate(directories.flatMap((directory) => snapshot.listFilesBelow(directory)));
    for (const file of [
      ...directories.map((directory) => resolveRealPath(snapshot, directory)),
      config.core_file,
      ...CONFIG_FILES,
    ]) {
      const gap = snapshot.describeUnavailablePath?.(file);
      if (gap) return reportProblem(`The store is incomplete. ${gap}`);
    }
    const message = 'Symlinks to directories are not followed in the store. Move the entries here.';
    for (const file of paths)
      if (!isDataFile(file) && !posix.extname(file) && snapshot.readLinkTarget(file) !== undefined)
        problems.push({ file, line: 1, keys: [], message });
    return paths;
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    return reportProblem(error.message);
  }
}

function readCoreFile(snapshot: Snapshot, file: string, problems: Problem[]): string | undefined {
  const text = splitLines(stripBom(readOrReport(snapshot, file, problems) ?? '')).join('\n');
  for (const { line, message } of validateText(text)) problems.push({ file, line: line + 1, keys: [], message });
  return isBlank(text) ? undefined : text;
}

// Limits quadratic work: each suggestion is compared with every key.
const MAX_SUGGESTIONS = 20;

function validateReferences(store: Store): Problem[] {
  const { entries, problems: loadProblems } = store;
  // Until `memprune update` runs, an unknown key may be one of a shared store.
  const hasAllKeys = listUnvendoredSources(store).length === 0;
  // A reference to an entry that failed to load is not reported as a second error.
  const unloaded = loadProblems.flatMap(({ keys, file }) => [...keys, getFileStem(file)].map(normalizeEntryKey));
  const ids = new Set([...entries.map(({ id }) => id), ...unloaded]);
  const problems: Problem[] = [];
  for (const entry of entries) {
    const keys = [entry.key];
    if (entry.never_prune && isRetired(entry)) {
      const message = `\`${entry.key}\` is \`never_prune\` and cannot be retired. Restore it, or remove \`never_prune\`.`;
      problems.push({ ...locateField(entry, 'never_prune'), keys, message });
    }
    for (const key of hasAllKeys && isActive(entry) && !isVendored(entry) ? entry.supersedes : []) {
      if (ids.has(normalizeEntryKey(key))) continue;
      const hint = problems.length < MAX_SUGGESTIONS ? formatSuggestion(key, [...ids]) : '';
      const message = `\`supersedes\` names \`${key}\`, but no entry has that key.${hint || ' Remove it.'}`;
      problems.push({ ...locateField(entry, 'supersedes'), keys, message });
    }
  }
  return problems;
}

/** Reports each entry that supersedes a protected entry of a shared store that it is not part of. */
function validateOverrides({ entries, config }: Store): Problem[] {
  const inherited = entries.filter((entry) => isVendored(entry) && isActive(entry) && isProtected(entry, config));
  const vendorById = new Map(inherited.map(({ id, origin }) => [id, origin.vendor]));
  return (inherited.length > 0 ? entries.filter(isActive) : []).flatMap((entry) =>
    entry.supersedes.flatMap((key) => {
      const vendor = vendorById.get(normalizeEntryKey(key));
      if (!vendor || vendor === entry.origin.vendor) return [];
      const message = `\`${entry.key}\` supersedes \`${key}\`, which ${vendor.source} protects. Remove it from \`supersedes\`, or change the rule there.`;
      return { ...locateField(entry, 'supersedes'), keys: [entry.key, key], message };
    }),
  );
}

/** Returns the entry for `key`: the active one, else a disabled one, else the latest retired one. Throws if none. */
export function findEntry({ entries }: Store, key: string): Entry {
  const id = normalizeEntryKey(key);
  const candidates = entries.filter((entry) => entry.id === id);
  const entry =
    candidates.find(isActive) ?? candidates.find((each) => !isRetired(each)) ?? findLatestRetired(candidates);
  if (entry) return entry;
  const hint = formatSuggestion(key, deduplicate(entries.map((each) => each.id)));
  throw new UserError(`No entry has the key \`${key}\`.${hint || ' `memprune list` shows them.'}`);
}

/** Returns the entry with the latest `archived_at`. On a tie the last path wins, since it has the highest suffix. */
export function findLatestRetired(entries: readonly Entry[]): Entry | undefined {
  let latest: Entry | undefined;
  for (const entry of entries.filter(isRetired))
    if (!latest || (entry.archived_at ?? '') >= (latest.archived_at ?? '')) latest = entry;
  return latest;
}
