import { hasConfiguredBudget } from '../../lint/footprint.js';
import { CONFIG_FILE } from '../../model/config.js';
import { measureText } from '../../model/size.js';
import type { Store } from '../../store/load/store.js';
import { toSubject } from '../../store/render/pointers/subjects.js';
import { groupBy, sumBy } from '../../util/collections.js';
import { formatCount, formatNumber, formatPartialList } from '../../util/text.js';
import { fitsBudget, getBudget, getGeneratedSnapshot, type LoadGroup, MEASURES } from './budget.js';
import { MIN_TOPIC_LINES } from './choose.js';
import { type MemoryDocument, type PinReason, type PlannedTopic } from './document.js';
import { listLoadGroups } from './sources.js';

/** What stays for each reason, and what to do about it. */
const OBSTACLES: Partial<Record<PinReason, [string, string]>> = {
  opening: ['the opening text', 'give its parts headings'],
  commands: [
    'the sections with the commands that build, test and lint',
    'put the other commands under their own heading',
  ],
  kept: ['pinned sections', 'remove `<!-- memprune-keep -->`, `load: always` or `keep_until` from some'],
  protected: ['protected entries', 'protect only the red lines'],
  'marker-block': ["another tool's marker block", 'configure that tool to write less'],
  'unclosed-fence': [
    'a section whose code fence is never closed',
    'close the fence, and the sections that it hides can move',
  ],
  links: ['sections that links depend on', 'put link definitions under a last heading of their own'],
  import: ['sections that import a red line or an instruction file', 'shorten the imported file'],
  reverted: ['sections whose move was reverted', 'raise the budget to keep them'],
  ignored: [
    'sections whose topic file git would ignore',
    'change `.gitignore`, or set `topics_dir` to a tracked directory',
  ],
  excluded: ['inherited entries, and those with a YAML anchor or outside `--scope`', 'shorten them at their source'],
};

/** An obstacle with a smaller share of the group's tokens is not listed. */
const MIN_SHARE = 1 / 20;

function listObstacles(store: Store, group: LoadGroup, documents: readonly MemoryDocument[]) {
  const own = documents.filter(({ paths }) => paths.some((path) => group.paths.includes(path)));
  const hasEntries = own.some(({ sections }) => sections.some(({ entries }) => entries.length > 0));
  // To the hand-written text around it, the generated block is a marker block.
  const sections = own
    .flatMap((document) => document.sections)
    .filter(({ pin, entries }) => pin !== 'marker-block' || entries.length > 0 || !hasEntries);
  const pinned = [...groupBy(sections, ({ pin }) => pin)].flatMap(([reason, some]) => {
    const [subject, fix] = (reason && OBSTACLES[reason]) ?? [];
    const titles = some
      .toSorted((a, b) => b.size.tokens - a.size.tokens)
      .flatMap(({ headings }) => headings.slice(-1).map((heading) => `"${toSubject(heading)}"`));
    const size = {
      lines: sumBy(some, (section) => section.size.lines),
      tokens: sumBy(some, (section) => section.size.tokens),
    };
    return subject
      ? { ...size, subject: titles.length > 0 ? `${subject} (${formatPartialList(titles)})` : subject, fix }
      : [];
  });
  const otherFiles = group.paths
    .filter((path) => !own.some(({ paths }) => paths.includes(path)))
    .map((path) => ({
      ...measureText(getGeneratedSnapshot(store).read(path) ?? ''),
      subject: `\`${path}\``,
      fix: hasConfiguredBudget(store)
        ? 'shorten it, or link to it in place of an `@import`'
        : `set \`max_lines\` or \`max_tokens\` in \`${CONFIG_FILE}\``,
    }));
  const core = {
    ...measureText(group.isNested ? '' : (store.core ?? '')),
    subject: `the core file \`${store.config.core_file}\``,
    fix: 'shorten it, or make entries of it',
  };
  return [...pinned, ...otherFiles, core]
    .filter(({ tokens }) => tokens > group.tokens * MIN_SHARE)
    .sort((a, b) => b.tokens - a.tokens);
}

/** For the largest session and each nested file that is over the budget in `store`, says why and what to do. */
export function describeBudgetObstacles(
  store: Store,
  documents: readonly MemoryDocument[],
  declined: readonly PlannedTopic[],
): string[] {
  if (store.config.rules.budget === 'off') return [];
  const budget = getBudget(store.config);
  const groups = listLoadGroups(store).filter((group) => !fitsBudget(group, budget));
  return groups
    .filter(({ isNested }, index) => isNested || index === 0)
    .flatMap((group) => {
      const excess = MEASURES.filter((measure) => group[measure] > budget[measure])
        .map((measure) => `${formatNumber(group[measure])} ${measure} of ${formatNumber(budget[measure])}`)
        .join(' and ');
      const load = group.isNested
        ? `\`${group.name}\` still has ${excess}.`
        : `${group.name} still loads ${excess} in every session.`;
      if (documents.length === 0 && !hasConfiguredBudget(store) && store.entries.length === 0)
        return `${load} \`memprune init\` sets a budget, and prunes then shorten it.`;
      const withheld = declined.filter(({ document }) => document.paths.some((path) => group.paths.includes(path)));
      if (withheld.length > 0)
        return `${load} This pull request leaves out ${formatPartialList(withheld.map(({ path }) => `\`${path}\``))}: declined, or waiting for the next weekly run.`;
      return [
        `${load} What remains is pinned, binding, needed by most tasks, or under ${MIN_TOPIC_LINES} lines. Raise the budget in \`${CONFIG_FILE}\`, or shorten it by hand.`,
        ...listObstacles(store, group, documents).map(
          ({ subject, lines, tokens, fix }) =>
            `Prune cannot move ${subject}, ${formatCount(lines, 'line')} and ${formatCount(tokens, 'token')}: ${fix ?? ''}.`,
        ),
      ];
    });
}
