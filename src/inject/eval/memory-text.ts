import { stripComments } from '../../markdown/comments.js';
import { countFrontMatterLines } from '../../markdown/front-matter.js';
import { AGENTS } from '../../model/agents.js';
import { createScopeMatcher } from '../../model/scope.js';
import { overlayChanges } from '../../model/snapshot.js';
import { discoverInstructionFiles } from '../../instructions/discover.js';
import type { Loader } from '../../instructions/files.js';
import { listGeneratedChanges, generateFiles } from '../../store/render/generate.js';
import { listTopics } from '../../store/render/topics.js';
import type { Store } from '../../store/load/store.js';
import { isBlank, splitLines, stripBom } from '../../util/text.js';

/** One version of the memory, as an agent gets it. */
export interface MemoryVersion {
  /** Returns the always-loaded text, plus the path-scoped rules that match `file`. */
  getLoadedText(file?: string): string;
  /** Topic file texts by path. The model receives one only when it requests it. */
  topics: ReadonlyMap<string, string>;
}

export const createSingleFileMemory = (markdown: string): MemoryVersion => ({
  getLoadedText: () => toPromptText(markdown),
  topics: new Map(),
});

/** Returns the memory after a `build`, as the first agent that has an always-loaded file reads it, or undefined. */
export function buildMemoryVersion(store: Store): MemoryVersion | undefined {
  const generation = generateFiles(store);
  const snapshot = overlayChanges(store.snapshot, listGeneratedChanges(generation));
  const files = discoverInstructionFiles(snapshot, store.config);
  const readers = files.flatMap((file) => file.loaders);
  const agent = AGENTS.find((each) => readers.some((reader) => reader.agent === each && reader.loading === 'always'));
  const read = (text = '') => toPromptText(text, agent?.stripsComments ?? false);
  const topics = new Map(listTopics(store).map(({ path }) => [path, read(snapshot.read(path))]));
  if (!agent) {
    // A custom target may be any Markdown file, for an agent that `AGENTS` does not list.
    const text = generation.outputs.find(({ alwaysLoaded }) => alwaysLoaded)?.expected;
    return text === undefined ? undefined : { ...createSingleFileMemory(text), topics };
  }
  const loads = ({ loading, scope }: Loader, file?: string) =>
    loading === 'always' || (loading === 'by-path' && file !== undefined && createScopeMatcher(scope)(file));
  const getLoadedText = (file?: string) =>
    files
      .filter((each) => each.loaders.some((reader) => reader.agent === agent && loads(reader, file)))
      .map(({ text }) => read(text))
      .join('\n\n');
  return { getLoadedText, topics };
}

function toPromptText(markdown: string, stripsComments = true): string {
  const all = splitLines(stripBom(markdown));
  const lines = all.slice(countFrontMatterLines(all));
  const kept = stripsComments ? stripComments(lines) : lines;
  return kept
    .filter((line, at) => !isBlank(line) || isBlank(lines[at] ?? ''))
    .join('\n')
    .trim();
}
