import { createMemoryContext } from '../lint/memory.js';
import { type Entry, hasExpired, isActive, isCanary, locateField } from '../model/entry.js';
import type { Problem } from '../model/finding.js';
import { isIgnoredByEntry } from '../model/ignore.js';
import { createMemoryPathFilter } from '../model/memory-paths.js';
import { createScopeMatcher } from '../model/scope.js';
import { findSupersededEntries } from '../model/supersession.js';
import type { FileAdditions } from '../repository/diff.js';
import type { Store } from '../store/load/store.js';
import { formatCount, truncateToLine } from '../util/text.js';

export const RULE_VIOLATION = 'rule-violation';

const MAX_FINDINGS_PER_ENTRY = 20;
const INLINE_IGNORE = /memprune-ignore\s+rule-violation/;

/** Returns the indexes of the `texts` that `rawPattern` matches, or undefined after a timeout. */
export type LineMatcher = (rawPattern: string, texts: readonly string[]) => number[] | undefined;

export interface RuleMatches {
  entry: Entry;
  lines: { file: string; line: number; pattern: string }[];
  timedOutPatterns: string[];
}

/** Returns the entries whose `reject` patterns apply to everyone's code. */
export function listCheckedEntries(store: Store, now: number): Entry[] {
  const { config, entries } = store;
  const candidates = config.rules[RULE_VIOLATION] === 'off' ? [] : entries.filter(({ reject }) => reject?.length);
  const superseded = candidates.length > 0 ? findSupersededEntries(store) : undefined;
  return candidates.filter(
    (entry) =>
      isActive(entry) &&
      !isCanary(entry) &&
      !hasExpired(entry, config, now) &&
      !superseded?.has(entry) &&
      !isIgnoredByEntry(entry, RULE_VIOLATION, []),
  );
}

/** Runs the patterns of each checked entry on the `additions` in its scope. The store and instruction files are exempt. */
export function matchRules(
  store: Store,
  now: number,
  additions: readonly FileAdditions[],
  matchLines: LineMatcher,
): RuleMatches[] {
  const isMemoryPath = createMemoryPathFilter(store.config);
  const instructionPaths = new Set(createMemoryContext(store, now).plainFiles.map(({ path }) => path));
  const files = additions
    .filter(({ path }) => !isMemoryPath(path) && !instructionPaths.has(path))
    .map(({ path, lines }) => ({ path, lines: lines.filter(({ text }) => !INLINE_IGNORE.test(text)) }));
  return listCheckedEntries(store, now).map((entry) => {
    const isInScope = createScopeMatcher(entry.scope);
    const candidates = files
      .filter(({ path }) => isInScope(path) && !isIgnoredByEntry(entry, RULE_VIOLATION, [path]))
      .flatMap(({ path, lines }) => lines.map((line) => ({ file: path, ...line })));
    const texts = candidates.map(({ text }) => text);
    const patternByIndex = new Map<number, string>();
    const timedOutPatterns: string[] = [];
    for (const pattern of texts.length > 0 ? (entry.reject ?? []) : []) {
      const indexes = matchLines(pattern, texts);
      if (!indexes) timedOutPatterns.push(pattern);
      for (const index of indexes ?? []) patternByIndex.set(index, pattern);
    }
    const lines = candidates.flatMap(({ file, line }, index) => {
      const pattern = patternByIndex.get(index);
      return pattern === undefined ? [] : { file, line, pattern };
    });
    return { entry, lines, timedOutPatterns };
  });
}

/** The message quotes the rule and its reason, and never the code, which may hold a credential. */
export function describeMatches({ entry, lines, timedOutPatterns }: RuleMatches): Problem[] {
  const { key, title, content, why } = entry;
  const rule = `“${truncateToLine(title ? `${title}: ${content}` : content, 400)}”${why ? ` Reason: ${truncateToLine(why, 400)}` : ''}`;
  const omittedCount = lines.length - MAX_FINDINGS_PER_ENTRY;
  return [
    ...lines.slice(0, MAX_FINDINGS_PER_ENTRY).map(({ file, line, pattern }, index) => {
      const others =
        omittedCount > 0 && index === 0 ? ` (as do ${formatCount(lines.length - 1, 'other added line')})` : '';
      const message = `This line matches \`${truncateToLine(pattern)}\`${others}, which \`${key}\` rejects: ${rule}`;
      return { file, line, keys: [key], subject: file, message };
    }),
    ...timedOutPatterns.map((pattern) => ({
      ...locateField(entry, 'reject'),
      keys: [key],
      message: `The pattern \`${truncateToLine(pattern)}\` of \`${key}\` timed out, so the added lines were not checked against it. Remove its nested repetition.`,
    })),
  ];
}
