import { getReferenceIndex } from '../analysis/reference-index.js';
import { runRules } from '../lint/check.js';
import { createMemoryContext } from '../lint/memory.js';
import { hasExpired, isActive, isProtected, isVendored } from '../model/entry.js';
import { type Finding, formatLocation } from '../model/finding.js';
import { createIgnoreMatcher } from '../model/git-ignore.js';
import { findSupersededEntries } from '../model/supersession.js';
import { listTopics } from '../store/render/topics.js';
import type { Store } from '../store/load/store.js';
import { groupBy, deduplicate } from '../util/collections.js';
import { formatPartialList } from '../util/text.js';
import { describeDeadEntry } from './dead.js';

/** Returns one line for each distinct message, with its locations. */
export const formatWithLocations = (findings: readonly Finding[]): string[] =>
  [...groupBy(findings, ({ message }) => message)].map(
    ([message, own]) =>
      `${message} (${formatPartialList(deduplicate(own.map((finding) => `\`${formatLocation(finding)}\``)))})`,
  );

function describeIgnoredTopics(store: Store): string[] {
  const isIgnored = createIgnoreMatcher((path) => store.snapshot.read(path));
  const paths = listTopics(store)
    .filter(({ path, entries }) => isIgnored(path) && !entries.every(({ origin }) => isIgnored(origin.file)))
    .map(({ path }) => `\`${path}\``);
  return paths.length > 0
    ? [`Git ignores ${formatPartialList(paths)}. Change \`.gitignore\`, or set \`topics_dir\` to a tracked directory.`]
    : [];
}

/** Lists the problems of `store` that no prune can resolve. */
export async function listManualActions(store: Store, now: number): Promise<string[]> {
  const { config } = store;
  const hidden = findSupersededEntries(store);
  const anchored = store.entries
    .filter(
      (entry) =>
        isActive(entry) &&
        !isVendored(entry) &&
        entry.origin.hasAnchor &&
        (hidden.has(entry) || hasExpired(entry, config, now)),
    )
    .map(({ key }) => `\`${key}\` has ended, but holds a YAML anchor that other entries may use. Move it by hand.`);
  const survey = getReferenceIndex(store);
  const deadButProtected = store.entries.flatMap((entry) => {
    const evidence =
      isActive(entry) && isProtected(entry, config) && !isVendored(entry)
        ? describeDeadEntry(entry, survey)
        : undefined;
    return evidence ? `\`${entry.key}\` is protected, but ${evidence}. Archive it if it no longer holds.` : [];
  });
  const findings = await runRules(createMemoryContext(store, now), ['contradiction', 'near-duplicate']);
  return [
    ...describeIgnoredTopics(store),
    ...anchored,
    ...deadButProtected,
    // `check` reports a duplicate within one text. Only one between entries can block an archival.
    ...formatWithLocations(findings.filter(({ rule, keys }) => rule === 'contradiction' || keys.length > 1)),
  ];
}
