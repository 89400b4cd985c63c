// The one planner for both sources. For each document it finds the choice with the lowest loss that fits the budget.
import { tryRead } from '../../instructions/files.js';
import type { Store } from '../../store/load/store.js';
import { chooseTopicName, listTopics } from '../../store/render/topics.js';
import { memoize } from '../../util/collections.js';
import {
  fitsBudget,
  getBudget,
  listSessionGroups,
  type Load,
  type LoadGroup,
  MEASURES,
  measureNestedGroup,
} from './budget.js';
import { type Choice, listChoices, listRuns, type Weigh, computeTextWeight } from './choose.js';
import { listTopicSections, type MemoryDocument, type PlannedTopic } from './document.js';
import { findDisuse, type MoveContext } from './entries.js';
import { findTopicDirectory, groupRuns, listTopicTitles, MAX_TOPIC_COUNT } from './group.js';
import { getPathRuleFile } from './hand-written.js';
import { listDocuments, listLoadGroups, markPinned } from './sources.js';

export interface MovePlan {
  documents: MemoryDocument[];
  topics: PlannedTopic[];
}

type Selection = ReadonlyMap<MemoryDocument, Choice | undefined>;

/** The rest of the budget stays free if that costs little, so that the next few rules need no prune. */
const TARGET_SHARE = 0.94;
/** The loss that is accepted for each line saved beyond the budget, or if no choice fits it. */
const OPTIONAL_LOSS_PER_LINE = 0.25;

function planTopics(
  { store, isIgnored }: MoveContext,
  documents: readonly MemoryDocument[],
  selection: Selection,
): PlannedTopic[] {
  const { snapshot, config } = store;
  const toPath = (name: string) => `${config.topics_dir}/${name}.md`;
  const exists = (path: string) =>
    snapshot.readLinkTarget(path) !== undefined || tryRead(() => snapshot.read(path) === undefined) !== true;
  const names = new Set(listTopics(store).map(({ name }) => name));
  const isTaken = (name: string) => names.has(name) || exists(toPath(name));
  return documents.flatMap((document) => {
    const groups = groupRuns(listRuns(document.sections, selection.get(document)), document);
    let fileCount = groups.length;
    return groups.map((runs) => {
      const titles = listTopicTitles(runs, document).map((title) =>
        `${document.home.split('/').at(-1) ?? ''} ${title}`
          .replace(/^(.{0,32})(?: .*)?$/u, '$1')
          .replace(/( (and|for|in|of|the|to|with|&))+$/i, ''),
      );
      const name = chooseTopicName(
        titles.find((title) => !isTaken(chooseTopicName(title, () => false))) ?? titles[0] ?? '',
        isTaken,
      );
      names.add(name);
      const path = toPath(name);
      const directory =
        document.supportsPathRules && document.home === '' ? findTopicDirectory(runs, snapshot) : undefined;
      const hasRule =
        directory !== undefined &&
        !exists(getPathRuleFile(path)) &&
        !isIgnored(getPathRuleFile(path)) &&
        fileCount++ < MAX_TOPIC_COUNT;
      return { name, path, document, runs, directory: hasRule ? directory : undefined };
    });
  });
}

/** Returns `store` as it would be after the moves of `topics`. */
export const applyTopics = (
  store: Store,
  documents: readonly MemoryDocument[],
  topics: readonly PlannedTopic[],
): Store =>
  documents.reduce(
    (current, document) =>
      document.preview(
        current,
        topics.filter((topic) => topic.document === document),
      ),
    store,
  );

/** Returns the first of the ascending `values` for which `fits` holds, or undefined if it fails for the last. */
function searchFirst(values: readonly number[], fits: (value: number) => boolean): number | undefined {
  let [low, high] = [-1, values.length - 1];
  if (!fits(values[high] ?? 0)) return undefined;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(values[middle] ?? 0)) high = middle;
    else low = middle;
  }
  return values[high];
}

/** Weighs each measure by how far `groups` exceed it, so that the savings go where they are needed. */
function createWeigh(groups: readonly LoadGroup[], budget: Load): Weigh {
  const [lineWeight = 0, tokenWeight = 0, entryWeight = 0] = MEASURES.map(
    (measure) =>
      (Math.max(0, ...groups.map((group) => group[measure] / budget[measure] - TARGET_SHARE)) ** 2 * budget.lines) /
      budget[measure],
  );
  const total = lineWeight + (tokenWeight * budget.tokens + entryWeight * budget.entries) / budget.lines;
  return total > 0
    ? ({ lines, tokens }, entryCount) => (lines * lineWeight + tokens * tokenWeight + entryCount * entryWeight) / total
    : computeTextWeight;
}

/** Returns the choice that moves only what tasks are unlikely to need. It ignores the budget, so a second prune adds nothing. */
const chooseUnneeded = ({ sections }: MemoryDocument): Choice =>
  listChoices(sections, computeTextWeight).reduce((a, b) =>
    b.loss - a.loss < OPTIONAL_LOSS_PER_LINE * (b.saving - a.saving) ? b : a,
  );

function planForBudget(
  context: MoveContext,
  documents: readonly MemoryDocument[],
  groups: readonly LoadGroup[],
): PlannedTopic[] {
  const { store } = context;
  const budget = getBudget(store.config);
  const weigh = createWeigh(groups, budget);
  const choices = new Map(documents.map((document) => [document, listChoices(document.sections, weigh)]));
  const rootPaths = new Set(listSessionGroups(store).flatMap(({ paths }) => paths));
  // The choice with the lowest loss moves what is unused, and nothing else.
  let selection: Selection = new Map([...choices].map(([document, [first]]) => [document, first]));
  for (const group of groups.toSorted((a, b) => a.tokens - b.tokens)) {
    const members = documents.filter(({ paths }) => paths.some((path) => group.paths.includes(path)));
    const getLoss = (document: MemoryDocument) => selection.get(document)?.loss ?? 0;
    // The documents of a group accept the same loss, so the one with more reference material saves more.
    const select = (maxLoss: number): Selection =>
      new Map([
        ...selection,
        ...members.map(
          (document) =>
            [
              document,
              choices.get(document)?.findLast(({ loss }) => loss <= maxLoss && loss > getLoss(document)) ??
                selection.get(document),
            ] as const,
        ),
      ]);
    const measure = memoize((maxLoss: number) => {
      const preview = applyTopics(store, members, planTopics(context, members, select(maxLoss)));
      return group.isNested
        ? measureNestedGroup(preview, group.name, rootPaths)
        : listSessionGroups(preview).find(({ name }) => name === group.name);
    });
    const fits = (maxLoss: number, share = 1) => fitsBudget(measure(maxLoss) ?? group, budget, share);
    if (members.length === 0 || (members.some((document) => selection.get(document)?.first) && fits(-Infinity)))
      continue;
    const losses = members
      .flatMap((document) => choices.get(document) ?? [])
      .map(({ loss }) => loss)
      .sort((a, b) => a - b);
    const required = searchFirst(losses, fits);
    if (required === undefined) {
      const unplanned = members.filter((document) => getLoss(document) <= 0);
      selection = new Map([
        ...selection,
        ...unplanned.map((document) => [document, chooseUnneeded(document)] as const),
      ]);
      continue;
    }
    const affordable = losses.filter(
      (loss) => loss >= required && loss <= required + OPTIONAL_LOSS_PER_LINE * (1 - TARGET_SHARE) * budget.lines,
    );
    selection = select(searchFirst(affordable, (loss) => fits(loss, TARGET_SHARE)) ?? required);
  }
  return planTopics(context, documents, selection);
}

export function planMoves(context: MoveContext): MovePlan {
  const { store, isIgnored } = context;
  const budget = getBudget(store.config);
  const groups = listLoadGroups(store);
  const overBudget = store.config.rules.budget === 'off' ? [] : groups.filter((group) => !fitsBudget(group, budget));
  const hasUnused = store.entries.some((entry) => findDisuse(entry, context) !== undefined);
  if (overBudget.length === 0 && !hasUnused) return { documents: [], topics: [] };
  const listPaths = (some: readonly LoadGroup[]) => new Set(some.flatMap(({ paths }) => paths));
  const documents = listDocuments(context, listPaths(hasUnused ? groups : overBudget), listPaths(overBudget));
  // A store that git ignores as a whole is private on purpose.
  const isPrivate = (topic: PlannedTopic) =>
    listTopicSections(topic).some(({ entries }) => entries.some(({ origin }) => isIgnored(origin.file)));
  for (;;) {
    const topics = planForBudget(context, documents, overBudget);
    const ignored = topics.filter((topic) => isIgnored(topic.path) && !isPrivate(topic));
    if (ignored.length === 0) return { documents, topics };
    markPinned(ignored.flatMap(listTopicSections), 'ignored');
  }
}
