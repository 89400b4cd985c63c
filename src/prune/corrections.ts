import { listRulesByDependency } from '../lint/catalog.js';
import { runRules } from '../lint/check.js';
import { applyFixes } from '../lint/fixes.js';
import { createMemoryContext } from '../lint/memory.js';
import { type Finding, formatLocation } from '../model/finding.js';
import type { Store } from '../store/load/store.js';
import { groupBy, deduplicate } from '../util/collections.js';
import { computeShortHash, splitLines, formatPartialList, formatCount } from '../util/text.js';
import { toBoxKey } from './box.js';
import { formatWithLocations } from './manual-actions.js';
import type { PruneStage } from './stage.js';

/** Returns the finding's line in the original file, which is greater if earlier stages removed lines above it. */
function findOriginalLine({ file, line }: Finding, ...stores: Store[]): number {
  const [now = [], before = []] = stores.map(({ snapshot }) => splitLines(snapshot.read(file) ?? ''));
  return Math.max(line, before.indexOf(now[line - 1] ?? '', line - 1) + 1);
}

/** Offers each fix. Findings with one cause, such as the move of a directory, share a checkbox. */
export const runCorrectionStage: PruneStage = async ({ store, original, ask, isOffered, now }) => {
  const entries = new Map(store.entries.map((entry) => [entry.key, entry]));
  const stale = await runRules(createMemoryContext(store, now), listRulesByDependency('repository'));
  const findings = stale.filter(({ fix, keys: [key = ''] }) => fix !== undefined && isOffered(entries.get(key)));
  const ticked: Finding[] = [];
  const boxes = [...groupBy(findings, ({ evidence, message }) => evidence?.cause ?? message)].flatMap(
    ([cause, own]) => {
      const [first] = own;
      const { corrections } = applyFixes(store.snapshot, own);
      const { commit, day = '' } = first.evidence ?? {};
      const files = deduplicate(corrections.map(({ file }) => `\`${file}\``));
      const line = findOriginalLine(first, store, original);
      const box = ask({
        action: 'correct',
        key: toBoxKey(`${formatLocation({ ...first, line })}:${first.fix?.range.column ?? 1}`),
        keys: deduplicate(own.flatMap(({ keys }) => keys)),
        reason: first.rule,
        evidenceDay: first.evidence?.day,
        isMinor: first.evidence?.isMinor,
        evidence:
          cause +
          (commit ? ` in ${commit.slice(0, 7)} on ${day}` : '') +
          (corrections.length > 1 ? `; ${formatCount(corrections.length, 'line')} in ${formatPartialList(files)}` : ''),
        fingerprint: computeShortHash(
          JSON.stringify(corrections.map(({ before, after }) => [before.trim(), after.trim()])),
          10,
        ),
        text: corrections.flatMap(({ before, after }) => [`-${before}`, `+${after}`]),
      });
      if (box?.isTicked) for (const finding of own) ticked.push(finding);
      return box ?? [];
    },
  );
  const needsPerson = formatWithLocations(stale.filter(({ fix }) => fix === undefined));
  return { boxes, needsPerson, changes: applyFixes(store.snapshot, ticked).changes };
};
