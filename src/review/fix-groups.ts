import { applyFixes, type Correction } from '../lint/fixes.js';
import type { Finding } from '../model/finding.js';
import type { Snapshot } from '../model/snapshot.js';
import { groupBy, memoize } from '../util/collections.js';
import { computeShortHash, splitLines, stripBom } from '../util/text.js';
import type { Review } from './model.js';
import { tryRead } from '../instructions/files.js';

/** The certain fixes that share a cause, such as one moved directory. */
export interface FixGroup {
  /** A hash of the corrected lines: a box applies only the text that the reviewer saw. */
  id: string;
  cause: string;
  findings: Finding[];
  corrections: Correction[];
}

/**
 * Returns the findings of `review`, which refer to the merge result `merged`, with the line numbers of `head`. A finding
 * whose line only the base branch has is left out, since no commit to the head can change it.
 */
export function relocateFindings(review: Review, merged: Snapshot, head: Snapshot): Finding[] {
  const createReader = (snapshot: Snapshot) =>
    memoize((file: string) => splitLines(stripBom(tryRead(() => snapshot.read(file)) ?? '')));
  const [readMerged, readHead] = [createReader(merged), createReader(head)];
  return review.findings.flatMap((finding) => {
    const { file, fix } = finding;
    const line = fix?.range.line ?? finding.line;
    const text = readMerged(file)[line - 1];
    const findEqualLines = (lines: string[]) => lines.flatMap((other, index) => (other === text ? index + 1 : []));
    const [inMerged, inHead] = [findEqualLines(readMerged(file)), findEqualLines(readHead(file))];
    const headLine = inMerged.length === inHead.length ? inHead[inMerged.indexOf(line)] : undefined;
    if (headLine === undefined) return finding.keys.length > 0 ? { ...finding, fix: undefined } : [];
    // A fix was computed after direct edits were synced, which can move its line.
    const isSameLine = review.corrections.some(
      (each) => each.file === file && each.line === line && each.before === text,
    );
    const range = fix && isSameLine && { ...fix.range, line: headLine, endLine: headLine };
    return { ...finding, line: headLine, fix: range ? { ...fix, range } : undefined };
  });
}

export function groupFixes(snapshot: Snapshot, findings: readonly Finding[]): FixGroup[] {
  const fixable = findings.filter(({ fix }) => fix !== undefined);
  return [...groupBy(fixable, ({ evidence, message }) => evidence?.cause ?? message)].map(([cause, group]) => {
    const { corrections } = applyFixes(snapshot, group);
    const id = computeShortHash(
      JSON.stringify(corrections.map(({ file, before, after }) => [file, before, after])),
      12,
    );
    return { id, cause, findings: group, corrections };
  });
}
