import { isVendored } from '../model/entry.js';
import type { Finding, TextEdit } from '../model/finding.js';
import type { FileChange, Snapshot } from '../model/snapshot.js';
import { readEntryFile } from '../store/load/entry-file.js';
import type { Store } from '../store/load/store.js';
import { groupBy } from '../util/collections.js';
import { splitLines, stripBom } from '../util/text.js';

type Fixable = Finding & { fix: TextEdit };

const isFixable = (finding: Finding): finding is Fixable => finding.fix !== undefined;

/** A line before and after its fixes. */
export interface Correction {
  file: string;
  line: number;
  before: string;
  after: string;
}

export interface Fixes {
  changes: FileChange[];
  applied: Finding[];
  corrections: Correction[];
}

/** Returns the file changes that apply the fixes of `findings`. Only the characters in their ranges change. */
export function applyFixes(snapshot: Snapshot, findings: readonly Finding[]): Fixes {
  const files = [...groupBy(findings.filter(isFixable), ({ file }) => file)].flatMap(([path, fixable]) => {
    const before = snapshot.read(path) ?? '';
    const { text, applied } = applyEdits(before, fixable);
    if (text === before) return [];
    const [old, updated] = [splitLines(stripBom(before)), splitLines(stripBom(text))];
    const lines = new Set(applied.map(({ fix }) => fix.range.line));
    const corrections = [...lines].map((line) => ({
      file: path,
      line,
      before: old[line - 1] ?? '',
      after: updated[line - 1] ?? '',
    }));
    return [{ change: { path, text, removed: listReplacedLines(path, before, text) }, applied, corrections }];
  });
  return {
    changes: files.map(({ change }) => change),
    applied: files.flatMap(({ applied }) => applied),
    corrections: files.flatMap(({ corrections }) => corrections),
  };
}

/** Lists the lines of `before` that `after` lacks. For an entry file, these are lines of its entries' content. */
function listReplacedLines(path: string, before: string, after: string): string[] {
  const listLines = (text: string) =>
    /\.(ya?ml|json)$/.test(path)
      ? readEntryFile(path, text).entries.flatMap(({ content }) => splitLines(content))
      : splitLines(stripBom(text));
  return [...new Set(listLines(before)).difference(new Set(listLines(after)))];
}

/** Of two overlapping edits, only the first is applied. The next run reports the other again. */
function applyEdits<T extends { fix: TextEdit }>(text: string, items: readonly T[]): { text: string; applied: T[] } {
  const bom = text.length - stripBom(text).length;
  const starts = [bom, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const toOffset = (line: number, column: number) => (starts[line - 1] ?? text.length) + column - 1;
  const positioned = items.map((item) => {
    const { line, column, endLine, endColumn } = item.fix.range;
    return { item, from: toOffset(line, column), to: toOffset(endLine, endColumn) };
  });
  const applied: T[] = [];
  let [result, offset] = ['', 0];
  for (const { item, from, to } of positioned.sort((a, b) => a.from - b.from)) {
    if (from < offset) continue;
    result += text.slice(offset, from) + item.fix.text;
    offset = to;
    applied.push(item);
  }
  return { text: result + text.slice(offset), applied };
}

/** Matches text that is valid in every YAML scalar style, such as `src/app.ts`, but not `it's` or `a: b`. */
const NEEDS_NO_QUOTING = /^[\w.][\w./+-]*$/;

/** Escapes the fix of `finding` for its file. Drops a fix that would delete text, break the YAML or edit a vendored entry. */
export function escapeFixForSource(finding: Finding, { files }: Store): Finding {
  if (!isFixable(finding)) return finding;
  const { fix, file } = finding;
  if (!/\S/.test(fix.text) || /[\r\n]/.test(fix.text) || fix.range.line !== fix.range.endLine)
    return { ...finding, fix: undefined };
  const yaml = files.get(file);
  if (yaml?.entries.some(isVendored)) return { ...finding, fix: undefined };
  if (!yaml || NEEDS_NO_QUOTING.test(fix.text)) return finding;
  // A candidate is correct if the entries parse as they do with a plain word, apart from that word.
  const parseWithText = (text: string) => {
    const { entries, problems } = readEntryFile(file, applyEdits(yaml.text, [{ fix: { ...fix, text } }]).text);
    return [problems.length, ...entries.flatMap(({ title, content, scope }) => [title, content, ...scope])].join('\n');
  };
  const expected = parseWithText(PROBE).replaceAll(PROBE, () => fix.text);
  const candidates = [fix.text, fix.text.replaceAll("'", "''"), JSON.stringify(fix.text).slice(1, -1)];
  const text = candidates.find((candidate) => parseWithText(candidate) === expected);
  return { ...finding, fix: text === undefined ? undefined : { ...fix, text } };
}

const PROBE = 'memprune_probe';
