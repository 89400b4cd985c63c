import { readResolvedFile } from '../instructions/files.js';
import { runRules } from '../lint/check.js';
import type { StoreContext } from '../lint/rule.js';
import { normalizeEntryKey } from '../model/entry.js';
import { type Finding, isError } from '../model/finding.js';
import { groupBy, memoize, deduplicate } from '../util/collections.js';
import { splitLines, stripBom } from '../util/text.js';

/** Returns the findings in `found` that `base` does not have. */
export async function listIntroducedFindings(
  found: readonly Finding[],
  base: StoreContext,
  head: StoreContext,
): Promise<Finding[]> {
  // Only the rules that found something need to run on the base.
  const inherited = await runRules(base, deduplicate(found.map(({ rule }) => rule)));
  const plain = new Set([base, head].flatMap(({ plainFiles }) => plainFiles.map(({ path }) => path)));
  const isInStore = ({ file, keys }: Finding) => keys.length > 0 || !plain.has(file);
  const known = new Set(inherited.filter(isInStore).map(getFindingIdentity));
  const unknown = found.filter((finding) => !(isInStore(finding) && known.has(getFindingIdentity(finding))));

  // Hand-written lines have no key, so each base finding cancels one head finding: on the same line, else in the same
  // file, else anywhere, because text moves between files and into entries.
  const remaining = new Set(found.filter(isInStore).map(getFindingIdentity));
  let old = attachLineTexts(
    inherited.filter((finding) => !isInStore(finding) || !remaining.has(getFindingIdentity(finding))),
    base,
  );
  let open = attachLineTexts(unknown, head);
  for (const getMatchScope of [getLineScope, getFileScope, getGlobalScope]) {
    const getMatchKey = (each: LocatedFinding) =>
      JSON.stringify([each.finding.rule, each.finding.subject, getMatchScope(each)]);
    const baseFindingsByKey: Map<string, LocatedFinding[]> = groupBy(old, getMatchKey);
    open = open.filter((each) => {
      const candidates = baseFindingsByKey.get(getMatchKey(each)) ?? [];
      // Two entries with the same stale path are two findings.
      const at = candidates.findLastIndex(({ finding }) => !isInStore(finding) || !isInStore(each.finding));
      return at < 0 || candidates.splice(at, 1).length === 0;
    });
    old = [...baseFindingsByKey.values()].flat();
  }
  // An unchanged file that became loaded, for example by a new import, gives warnings and no errors.
  const isUntouched = (file: string) =>
    plain.has(file) && readResolvedFile(base.snapshot, file)?.text === readResolvedFile(head.snapshot, file)?.text;
  const isNewlyCovered = ({ file }: Finding) => isUntouched(file) && !base.plainFiles.some(({ path }) => path === file);
  return open.map(({ finding }) =>
    isError(finding) && isNewlyCovered(finding) ? { ...finding, severity: 'warning' } : finding,
  );
}

const getFindingIdentity = ({ rule, keys, subject, file }: Finding): string =>
  JSON.stringify([rule, keys.map(normalizeEntryKey).sort(), subject ?? (keys.length === 0 && file)]);

interface LocatedFinding {
  finding: Finding;
  lineText: string;
}

function attachLineTexts(findings: readonly Finding[], { snapshot }: StoreContext): LocatedFinding[] {
  const getLines = memoize((file: string) => splitLines(stripBom(readResolvedFile(snapshot, file)?.text ?? '')));
  return findings.map((finding) => ({ finding, lineText: getLines(finding.file)[finding.line - 1]?.trim() ?? '' }));
}

// An error matches only an error on a line with the same text, so removing one error cannot cancel another.
const getLineScope = ({ finding, lineText }: LocatedFinding) => [finding.file, lineText];
const getFileScope = ({ finding, lineText }: LocatedFinding) => (isError(finding) ? lineText : finding.file);
const getGlobalScope = (located: LocatedFinding) =>
  isError(located.finding) || !located.finding.subject ? getLineScope(located) : '';
