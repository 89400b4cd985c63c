import { isCanary } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import {
  BEGIN,
  computeFingerprint,
  DISABLED_KEY,
  formatNamedMarker,
  formatShortMarker,
  normalizeLines,
  parseMarker,
} from '../../model/markers.js';
import { type FileChange, resolveRealPath } from '../../model/snapshot.js';
import type { PreservedText } from '../../model/sync.js';
import { isWritable, TARGET_RULE } from '../../model/targets/catalog.js';
import { createLazyGetter, memoizeByIdentity } from '../../util/collections.js';
import { UnreadableFileError } from '../../util/errors.js';
import { isBlank, stripBom } from '../../util/text.js';
import type { Store } from '../load/store.js';
import { type HostFile, parseHostFile, renderBlockLines, replaceBlock } from './block.js';
import { type ExpectedFile, listExpectedFiles } from './expected-files.js';
import { listFormerFiles } from './former-files.js';
import { type Fragment, renderFragments } from './fragments.js';
import { areCommentsStripped } from './hidden-comments.js';

/** A generated file's current and expected text. Undefined means no file. */
export interface GeneratedFile {
  /** With symlinks resolved, so that a write keeps the link. */
  path: string;
  file: ExpectedFile;
  current?: string;
  expected?: string;
  fragments: Fragment[];
  alwaysLoaded: boolean;
}

export interface Generation {
  outputs: GeneratedFile[];
  /** Files that cannot be written: broken markers, a forbidden path, or unreadable text. */
  problems: Problem[];
}

/** Renders the files of `store`. Their expected text has no direct edit other than those in `preserved`. */
export function generateFiles(store: Store, preserved?: PreservedText): Generation {
  const { snapshot, config } = store;
  const outputs = new Map<string, GeneratedFile>();
  const problems: Problem[] = [];
  const disabledMarkers = listDisabledMarkers(store);
  const getPathsByLowerCase = createLazyGetter(
    () => new Map(snapshot.paths().map((path) => [path.toLowerCase(), path])),
  );
  const renderFile = (file: ExpectedFile, isExpected: boolean): void => {
    const path = resolveRealPath(snapshot, file.path);
    if (outputs.has(path)) return;
    if (!isWritable(path)) throw new UnreadableFileError(file.path, TARGET_RULE);
    if (path === resolveRealPath(snapshot, config.core_file)) throw new UnreadableFileError(file.path, CORE_AS_TARGET);
    const current = snapshot.read(path);
    const unavailable = current === undefined && isExpected ? snapshot.describeUnavailablePath?.(path) : undefined;
    if (unavailable) throw new UnreadableFileError(path, unavailable);
    const fragments = isExpected ? renderFragments(file, store) : [];
    if (fragments.length === 0 && !current?.includes(BEGIN)) return;
    const variant = current === undefined ? getPathsByLowerCase().get(path.toLowerCase()) : undefined;
    if (variant && variant !== path)
      throw new UnreadableFileError(
        variant,
        `It differs only by case from the target ${path}, and the two would collide on macOS and Windows. Rename it to ${path}.`,
      );
    const host = parseHostFile(current ?? file.frontMatter ?? '');
    if ('message' in host) problems.push({ file: path, keys: [], ...host });
    else if (!host.block && containsEntryText(host.before, fragments))
      problems.push({ file: path, line: 1, keys: [], message: UNMANAGED_COPY });
    else if (isExpected || host.block) {
      const kept = preserved?.get(path);
      const formatMarker = areCommentsStripped(snapshot, file.path) ? formatNamedMarker : formatShortMarker;
      const lines = kept === 'file' ? [] : renderBlockLines(fragments, formatMarker, config.memories_dir, kept);
      const currentLines = host.block?.lines.filter((line) => parseMarker(line)?.key !== DISABLED_KEY);
      let expected = current;
      if (!isExpected && !kept) expected = removeBlock(host);
      else if (kept !== 'file' && normalizeLines(currentLines ?? []) !== normalizeLines(lines))
        expected = replaceBlock(host, lines.toSpliced(1, 0, ...disabledMarkers), current ?? '');
      outputs.set(path, { path, file, current, expected, fragments, alwaysLoaded: file.alwaysLoaded });
    }
  };

  try {
    for (const file of listExpectedFiles(store)) renderFile(file, true);
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    return { outputs: [], problems: [{ file: error.file, line: 1, keys: [], message: error.reason }] };
  }
  const texts = [...outputs.values()].flatMap((output) => (isOutdated(output) && output.current) || []);
  for (const file of problems.length === 0 ? listFormerFiles(store, texts) : []) {
    try {
      renderFile(file, false);
    } catch (error) {
      // A file that is no target and cannot be read was not written by memprune.
      if (!(error instanceof UnreadableFileError)) throw error;
    }
  }
  return { outputs: [...outputs.values()], problems };
}

/** The generated files of `store`, computed once. A store with load errors has none. */
export const getGeneration = memoizeByIdentity((store: Store): Generation =>
  store.problems.length > 0 ? { outputs: [], problems: [] } : generateFiles(store),
);

function listDisabledMarkers({ entries }: Store): string[] {
  const keys = entries.flatMap((entry) => (entry.disabled || isCanary(entry) ? entry.key : []));
  return keys.length > 0
    ? [formatNamedMarker({ key: DISABLED_KEY, fingerprint: computeFingerprint(keys.sort()) })]
    : [];
}

const CORE_AS_TARGET = 'It is both a target and the core file. Change `core_file` or `targets`.';
const UNMANAGED_COPY =
  'This file has no managed block but already holds the text of the entries, which a build would double. Restore the block from git, or run `memprune import`.';
const MIN_COPIED_LINES = 2;
const SAMPLE_SIZE = 40;

/** Whether `text` has half of the entries' first lines, as a copy from before the import does. */
function containsEntryText(text: string, fragments: readonly Fragment[]): boolean {
  const sample = fragments.slice(0, SAMPLE_SIZE).flatMap(({ entry }) => entry?.content.split('\n', 1)[0]?.trim() ?? []);
  return sample.filter((line) => text.includes(line)).length >= Math.max(MIN_COPIED_LINES, sample.length / 2);
}

const ONLY_FRONT_MATTER = /^---\r?\n(?:(?:paths|globs|applyTo|alwaysApply| {2}-)[^\n]*\n)+---\s*$/;

/** Returns undefined if the file has nothing but the block and generated front matter. */
function removeBlock({ before, after }: HostFile): string | undefined {
  const rest = stripBom(before + after);
  return isBlank(rest) || ONLY_FRONT_MATTER.test(rest) ? undefined : before + after;
}

export const isOutdated = ({ current, expected }: GeneratedFile): boolean => current !== expected;

export const listGeneratedChanges = ({ outputs }: Generation): FileChange[] =>
  outputs.filter(isOutdated).map(({ path, expected }) => ({ path, text: expected ?? null }));
