import type { Block } from '../../markdown/blocks.js';
import { findCodeSpans } from '../../markdown/inline.js';
import { isShellBlock, parseScriptLines } from '../../markdown/shell.js';
import { type Entry, isActive } from '../../model/entry.js';
import { createMemoryPathFilter } from '../../model/memory-paths.js';
import { isNegation, toScopeGlob } from '../../model/scope.js';
import { deduplicate } from '../../util/collections.js';
import { truncateToLine, formatPartialList } from '../../util/text.js';
import type { ReferenceIndex } from '../reference-index.js';
import { type TracedCommand, extractIdentifiers, extractCommands } from './words.js';

/** The strings that appear in commits and logs when an entry is used. */
export interface UsageTraces {
  /** The entry's scope, `load_with` and mentioned paths. Work on any of them is a hit. */
  workPaths: string[];
  /** The entry's scope, or empty if it includes a label such as `billing`, which cannot be observed. */
  scope: string[];
  /** The documents that the entry mentions. Only a log can show that they were read. */
  documents: string[];
  commands: TracedCommand[];
  identifiers: string[];
}

const PATH_KINDS = ['path', 'glob', 'link'];
const DOCUMENT = /\.(mdx?|rst|txt|adoc|pdf)$|(^|\/)(docs?|documentation|adrs?|examples?|templates?|LICENSE)(\/|$)/i;
const MIN_COMMON_TERM_COUNT = 3;

/** Returns the traces of each active entry, without the terms that most entries share. */
export function collectUsageTraces(referenceIndex: ReferenceIndex): Map<Entry, UsageTraces> {
  const isMemory = createMemoryPathFilter(referenceIndex.store.config);
  // Skip memory files, because work on them is never a hit.
  const listResolvedPaths = (entry: Entry, kinds: string[]) =>
    referenceIndex
      .getEntryReferences(entry)
      .flatMap(({ kind, text, resolvedPath }) =>
        resolvedPath && kinds.includes(kind) && !isMemory(resolvedPath) && !isMemory(`${resolvedPath}/`)
          ? { text, resolvedPath }
          : [],
      );
  const all = referenceIndex.store.entries.filter(isActive).map((entry) => ({
    entry,
    paths: deduplicate(listResolvedPaths(entry, PATH_KINDS).map(({ resolvedPath }) => resolvedPath)),
    ...extractCodeTraces(referenceIndex.getInstruction(entry).passage.blocks),
  }));
  const termCounts = new Map<string, number>();
  for (const { paths, commands, identifiers } of all)
    for (const term of new Set([...paths, ...commands.map(({ term }) => term), ...identifiers]))
      termCounts.set(term, (termCounts.get(term) ?? 0) + 1);
  const commonTermCount = Math.max(MIN_COMMON_TERM_COUNT, Math.floor(all.length / 2) + 1);
  const isDistinctive = (term: string) => (termCounts.get(term) ?? 0) < commonTermCount;
  return new Map(
    all.map(({ entry, paths, commands, identifiers }) => {
      const scope = toPositiveGlobs(entry.scope);
      const watchable = listResolvedPaths(entry, ['scope']);
      const distinctivePaths = paths.filter(isDistinctive);
      const traces = {
        workPaths: deduplicate([...scope, ...toPositiveGlobs(entry.load_with ?? []), ...distinctivePaths]),
        scope: scope.every((glob) => watchable.some(({ text }) => toScopeGlob(text) === glob)) ? scope : [],
        documents: distinctivePaths.filter((path) => DOCUMENT.test(path)),
        commands: commands.filter(({ term }) => isDistinctive(term)),
        identifiers: identifiers.filter(isDistinctive),
      };
      return [entry, traces];
    }),
  );
}

/** Ignores negations: an extra hit is harmless, while a missed one could remove a rule. */
const toPositiveGlobs = (scopes: readonly string[]): string[] =>
  scopes.filter((scope) => !isNegation(scope)).map(toScopeGlob);

function extractCodeTraces(blocks: readonly Block[]): Pick<UsageTraces, 'commands' | 'identifiers'> {
  const spans = blocks.flatMap(({ kind, text }) =>
    kind === 'code' ? [] : findCodeSpans(text).map((span) => span.text),
  );
  // A block without a language may be prose or output, so only known programs count there.
  const inBlocks = blocks
    .filter(isShellBlock)
    .flatMap(({ text, language }) =>
      parseScriptLines(text).flatMap(({ code }) => extractCommands(code, Boolean(language))),
    );
  const commands = [...spans.flatMap((span) => extractCommands(span, false)), ...inBlocks];
  return {
    commands: commands.filter(({ term }) => !term.startsWith('memprune')),
    identifiers: deduplicate(spans.flatMap(extractIdentifiers)),
  };
}

/**
 * Describes what logs would show if the entry were used, or returns undefined if its use is unobservable: a rule about
 * `src/logger.ts` is followed without opening that file. Identifiers count only if `wasLogged`.
 */
export function describeUsageSignal(
  { scope, commands, documents, identifiers }: UsageTraces,
  wasLogged: boolean,
): string | undefined {
  const named = (terms: string[]) => formatPartialList(terms.map((term) => `\`${term}\``));
  if (scope.length > 0) return `work in ${named(scope)}`;
  if (commands.length > 0)
    return `run of ${named(deduplicate(commands.map(({ source }) => truncateToLine(source, 60))))}`;
  if (documents.length > 0) return `read of ${named(documents)}`;
  return wasLogged && identifiers.length > 0 ? 'use of the names in it' : undefined;
}
