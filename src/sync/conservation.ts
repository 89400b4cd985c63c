import { countFrontMatterLines } from '../markdown/front-matter.js';
import type { Config } from '../model/config.js';
import { isMarker, isNotice } from '../model/markers.js';
import { type FileChange, overlayChanges, type Snapshot } from '../model/snapshot.js';
import { loadConfig } from '../store/load/config.js';
import { readEntryFile } from '../store/load/entry-file.js';
import { readOrReport } from '../store/load/schema-file.js';
import { isEntryFile, loadStore } from '../store/load/store.js';
import { hasManagedBlock } from '../store/render/block.js';
import { parseHeadingLine } from '../store/render/body.js';
import { isPointerText } from '../store/render/index-lines.js';
import { UserError } from '../util/errors.js';
import { formatCount, splitLines, stripBom } from '../util/text.js';
import { listBlockLines, parseBlock, readSignedText } from './read/parse-block.js';
import { toLineSignature } from './similarity.js';

/** Formatter comments, code fences and conflict markers hold no instruction. */
const SYNTAX_LINE = /^\s*(<!-- +prettier-ignore|```|~~~|[<|>]{7}( |$))/;

const isMarkdownFile = (path: string, config: Config): boolean => /\.mdc?$/i.test(path) || path === config.core_file;

/** The lines of a Markdown file, or the content lines of an entry file. An inherited entry is kept upstream. */
function listContentLines(path: string, text: string, config: Config): string[] {
  if (isMarkdownFile(path, config)) return splitLines(stripBom(text));
  const file = isEntryFile(path, config) ? readEntryFile(path, text) : undefined;
  return file?.vendor ? [] : (file?.entries.flatMap(({ content }) => content.split('\n')) ?? []);
}

/** The lines in the block of `text` that memprune wrote: pointers, and text that matches its marker. */
function listGeneratedLines(text: string): string[] {
  const block = parseBlock(hasManagedBlock(text) ? listBlockLines(text) : []);
  const signed = block.markers.flatMap((marker) => readSignedText(block, marker)?.body ?? []);
  return [...signed, ...block.lines.filter((line) => isPointerText([line]))];
}

/**
 * Throws unless each line that `changes` remove from a Markdown file or an entry is still in a changed file or in the
 * store, is generated text, or is declared in the `removed` of a change. Headings are not checked.
 */
export function assertTextConserved(snapshot: Snapshot, changes: readonly FileChange[]): void {
  const { config } = loadConfig(snapshot);
  // Deleting a symlink leaves its target.
  const checked = changes.filter(
    ({ path }) =>
      (isMarkdownFile(path, config) || isEntryFile(path, config)) && snapshot.readLinkTarget(path) === undefined,
  );
  snapshot.preload(checked.map(({ path }) => path));
  const previous = checked.map(({ path }) => ({ path, text: readOrReport(snapshot, path, []) ?? '' }));
  if (previous.every(({ text }) => text === '')) return;
  const newLines = checked.flatMap(({ path, text }) => listContentLines(path, text ?? '', config));
  const conserved = new Set(
    [...newLines, ...changes.flatMap(({ removed = [] }) => removed.flatMap(splitLines))].map(toLineSignature),
  );
  let hasReadStore = false;
  for (const { path, text } of previous) {
    const lines = listContentLines(path, text, config);
    const start = isMarkdownFile(path, config) ? countFrontMatterLines(lines) : 0;
    const isLost = (line: string, index: number) =>
      index >= start &&
      !conserved.has(toLineSignature(line)) &&
      /[\p{L}\p{N}]/u.test(toLineSignature(line)) &&
      !(isMarker(line) || isNotice(line) || SYNTAX_LINE.test(line) || parseHeadingLine(lines.slice(index, index + 2)));
    if (!lines.some(isLost)) continue;
    for (const line of listGeneratedLines(text)) conserved.add(toLineSignature(line));
    if (!hasReadStore && lines.some(isLost)) {
      hasReadStore = true;
      const { entries, core = '' } = loadStore(overlayChanges(snapshot, changes));
      for (const line of [core, ...entries.flatMap(({ content, when = '' }) => [content, when])].flatMap(splitLines))
        conserved.add(toLineSignature(line));
    }
    // The message has no quote, since the line may hold a credential.
    const lostCount = lines.filter(isLost).length;
    const location = isMarkdownFile(path, config) ? `${path}, first at line ${lines.findIndex(isLost) + 1}` : path;
    if (lostCount > 0)
      throw new UserError(
        `This write would lose ${formatCount(lostCount, 'line')} of ${location}, so nothing was changed. Move that text into an entry, and report this as a bug in memprune.`,
      );
  }
}
