import { posix } from 'node:path';
import { type Entry, normalizeEntryKey } from '../../model/entry.js';
import { listAncestorDirectories } from '../../model/file-tree.js';
import { createScopeMatcher } from '../../model/scope.js';
import { listTopics } from '../../store/render/topics.js';
import { addToGroup } from '../../util/collections.js';
import { isGlob } from '../../util/globs.js';
import type { ReferenceIndex } from '../reference-index.js';
import { normalizeLogPath, isAbsolute } from './checkouts.js';
import { collectUsageTraces } from './traces.js';
import { tokenizeWords } from './words.js';

// Bounds the cache of glob matches, so that memory use does not grow with the log.
const MAX_CACHED_PATHS = 50_000;

/** The maximum word distance from a program to its subcommand, as in `pnpm --filter api test`. */
const MAX_VERB_DISTANCE = 4;

/** Finds the entries whose traces occur in a text. Input must be lowercase, with forward slashes. */
export class TraceIndex {
  private readonly byId = new Map<string, Entry>();
  private readonly terms = new Map<string, Entry[]>();
  private readonly verbs = new Set<string | undefined>();
  private readonly entriesByPath = new Map<string, Entry[]>();
  private readonly globs = new Map<string, (path: string) => boolean>();
  private readonly globsOfPath = new Map<string, string[]>();
  private readonly topics = new Map<string, Entry[]>();
  private readonly topicsDirectory: string;

  constructor(referenceIndex: ReferenceIndex) {
    for (const [entry, { workPaths, commands, identifiers }] of collectUsageTraces(referenceIndex)) {
      this.byId.set(entry.id, entry);
      // Skip single-word keys such as "testing", which occur by chance.
      const keys = /\w[-_.]\w/.test(entry.id) ? [entry.id] : [];
      for (const term of [...commands.map(({ term }) => term), ...identifiers, ...keys])
        addToGroup(this.terms, term, entry);
      for (const { term } of commands) this.verbs.add(term.split(' ')[1]);
      for (const tracePath of workPaths.map(normalizeLogPath)) {
        addToGroup(this.entriesByPath, tracePath, entry);
        if (isGlob(tracePath) && !this.globs.has(tracePath)) this.globs.set(tracePath, createScopeMatcher(tracePath));
      }
    }
    for (const { path, entries } of listTopics(referenceIndex.store)) this.topics.set(normalizeLogPath(path), entries);
    this.topicsDirectory = normalizeLogPath(referenceIndex.store.config.topics_dir);
  }

  findByKeys(keys: readonly string[]): Entry[] {
    return keys.flatMap((key) => this.byId.get(normalizeEntryKey(key)) ?? []);
  }

  /** Relative paths in `text` are resolved against the root and each of `directories`. */
  *findTracedEntries(text: string, directories: readonly string[]): Generator<readonly Entry[] | undefined> {
    const words = tokenizeWords(text);
    for (const [at, word] of words.entries()) {
      yield this.terms.get(word);
      if (this.verbs.has(word))
        for (const program of words.slice(Math.max(0, at - MAX_VERB_DISTANCE), at))
          yield this.terms.get(`${program} ${word}`);
      if (!/[./:]/.test(word)) continue;
      // A name such as `billing.parseInvoice`.
      for (const part of word.split(/[.:]/)) if (part.length > 5) yield this.terms.get(part);
      for (const path of listCandidatePaths(word, directories))
        for (const tracePath of [path, ...listAncestorDirectories(path), ...this.findMatchingGlobs(path)])
          yield this.entriesByPath.get(tracePath);
    }
    yield this.findByKeys(Array.from(text.matchAll(/memory: `?([\p{L}\p{N}_-]{1,200})/gu), ([, key = '']) => key));
  }

  /** Returns the entries of the topic files that `text` names. The topics directory, or `topics/*.md`, matches all. */
  findTopicEntries(text: string, directories: readonly string[]): Entry[] {
    if (this.topics.size === 0) return [];
    const words = text.match(/[^\s"'`;&|<>()=,]{1,300}/g) ?? [];
    const paths = words.flatMap((word) => listCandidatePaths(word.replace(/\/(\*[^/]*)?$/, ''), directories));
    // `cd memories/topics && cat testing.md` reads one.
    const isSearched = paths.includes(this.topicsDirectory) && !/(^|\s)cd /.test(text);
    return isSearched ? [...this.topics.values()].flat() : paths.flatMap((path) => this.topics.get(path) ?? []);
  }

  private findMatchingGlobs(path: string): string[] {
    if (this.globs.size === 0) return [];
    if (this.globsOfPath.size > MAX_CACHED_PATHS) this.globsOfPath.clear();
    const globs =
      this.globsOfPath.get(path) ?? [...this.globs].filter(([, matches]) => matches(path)).map(([glob]) => glob);
    this.globsOfPath.set(path, globs);
    return globs;
  }
}

/** Returns the root-relative paths that `word` may denote. A path that is still absolute is outside the project. */
function listCandidatePaths(word: string, directories: readonly string[]): string[] {
  const relativePath = word.replace(/(:\d+){1,2}$/, '').replace(/^\.\//, '');
  return isAbsolute(relativePath)
    ? []
    : [relativePath, ...directories.map((directory) => posix.join(directory, relativePath))];
}
