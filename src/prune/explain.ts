import { compareTexts, quoteStatement } from '../analysis/statements/comparison.js';
import type { ReferenceIndex } from '../analysis/reference-index.js';
import { describeLastUse, type Usage } from '../analysis/usage/usage.js';
import {
  getExpiry,
  type Entry,
  isCanary,
  isActive,
  isProtected,
  isVendored,
  describeVendoredEntry,
  isKeepUntilActive,
  formatPriority,
} from '../model/entry.js';
import { formatLocation } from '../model/finding.js';
import { findMarkerLine } from '../model/markers.js';
import {
  findExclusionReason,
  groupSuccessorsByKey,
  formatTaskName,
  listTaskTypes,
  filterApplicableTasks,
} from '../model/route.js';
import { measureText } from '../model/size.js';
import { isArchived } from '../store/edit/archive.js';
import { renderBody } from '../store/render/body.js';
import { generateFiles } from '../store/render/generate.js';
import { listTopics } from '../store/render/topics.js';
import { listStoreInstructions } from '../store/load/instructions.js';
import type { Store } from '../store/load/store.js';
import { formatPartialList, formatCount } from '../util/text.js';
import { formatDateTime } from '../util/time.js';
import { prune } from './prune.js';
import { createLoadTierGetter } from './load-tiers.js';

/** Returns labelled lines on where `entry` loads, what contradicts it, its use, and what the next prune does with it. */
export async function explainEntry(
  entry: Entry,
  survey: ReferenceIndex,
  usage: Usage,
  now: number,
): Promise<Record<string, string[]>> {
  const { store } = survey;
  const use = usage.getEntryUsage(entry);
  return {
    Entry: [
      `${formatLocation(entry.origin)}, ${entry.disabled ? 'disabled' : entry.status}, priority ${formatPriority(entry.priority)}`,
    ],
    Text: entry.content.split('\n'),
    Why: entry.why?.split('\n') ?? [],
    Step: [describeLoadTier(entry, store)],
    Generated: listGeneratedLocations(entry, store),
    Reaches: isActive(entry) ? describeReach(entry, store) : [],
    Against: isActive(entry) ? describeConflicts(entry, survey) : [],
    Use: [describeLastUse(use), ...(use.disuse ? [use.disuse.evidence] : [])],
    Pruning: [await describePruneOutlook(entry, survey, usage, now)],
  };
}

function describeLoadTier(entry: Entry, store: Store): string {
  const step = createLoadTierGetter(store)(entry);
  const topic = listTopics(store).find(({ entries }) => entries.includes(entry));
  const size = formatCount(measureText(renderBody(entry, store.config).join('\n')).tokens, 'token');
  return `${step}, ${size}${topic ? `; its topic file is ${topic.path}` : ''}`;
}

function listGeneratedLocations(entry: Entry, store: Store): string[] {
  const { outputs } = generateFiles(store);
  const locations = outputs.flatMap((output) => {
    const fragment = output.fragments.find((each) => each.entry === entry);
    if (!fragment) return [];
    const line = findMarkerLine(output.current ?? '', fragment);
    return line > 0
      ? `${output.path}:${line + 1}`
      : `not yet in ${output.path} in this wording; run \`memprune build\``;
  });
  if (locations.length > 0) return locations;
  const reason =
    isCanary(entry) && isActive(entry)
      ? 'a canary, served only by `inject` and `serve`'
      : isActive(entry)
        ? 'superseded'
        : findExclusionReason(entry, store.config, {});
  return [`in no generated file: it is ${reason ?? ''}`];
}

function describeReach(entry: Entry, store: Store): string[] {
  const tasks = listTaskTypes(store);
  const reached = filterApplicableTasks(entry, store.config, tasks);
  const reader = { user: entry.target_users[0], model: entry.target_models[0] };
  const barred = tasks.flatMap((task) =>
    task === undefined || reached.includes(task) || entry.task_types.length > 0
      ? []
      : `not ${task}: ${findExclusionReason(entry, store.config, { ...reader, task }) ?? ''}`,
  );
  const readers = [...entry.target_users, ...entry.target_models];
  const names =
    reached.length === tasks.length
      ? 'all tasks'
      : formatPartialList(
          reached.map((task) => formatTaskName(task, tasks)),
          10,
        );
  const where = entry.scope.length > 0 ? `, in ${entry.scope.join(', ')}` : '';
  return [`${names}${where}${readers.length > 0 ? `, only for ${readers.join(', ')}` : ''}`, ...barred];
}

function describeConflicts(entry: Entry, { store, texts }: ReferenceIndex): string[] {
  const successors = groupSuccessorsByKey(store.entries.filter(isActive)).get(entry.id) ?? [];
  // Without a core file, the prune's cached comparison of `texts` is reused.
  const compared = store.core === undefined ? texts : [...listStoreInstructions(store).slice(0, 1), ...texts];
  const contradictions = compareTexts(compared).contradictions.flatMap(({ a, b }) => {
    const other = a.instruction.entry === entry ? b : b.instruction.entry === entry ? a : undefined;
    if (!other) return [];
    const rival = other.instruction.entry;
    const outcome =
      !rival || rival.priority > entry.priority
        ? 'outranked by'
        : rival.priority === entry.priority
          ? 'tied with'
          : 'wins over';
    return `${outcome} ${rival ? `\`${rival.key}\` (${formatPriority(rival.priority)})` : 'the core file'}: ${quoteStatement(other)}`;
  });
  return [...successors.map(({ key }) => `hidden by \`${key}\`, which supersedes it`), ...contradictions];
}

async function describePruneOutlook(
  entry: Entry,
  { store }: ReferenceIndex,
  usage: Usage,
  now: number,
): Promise<string> {
  const { config } = store;
  if (isVendored(entry)) return `never here. ${describeVendoredEntry(entry)}`;
  if (isArchived(entry, store)) {
    const when = entry.archived_at ? ` on ${formatDateTime(entry.archived_at)}` : '';
    return `retired${when}: ${entry.archived_reason ?? 'no reason given'}. \`memprune restore ${entry.key}\` brings it back`;
  }
  const { boxes, deferred } = (await prune(store, usage, { now })).report;
  const box = boxes.find(({ keys }) => keys.includes(entry.key));
  if (box?.action === 'move') return `the next prune moves its section to ${box.key}: ${box.reason}`;
  if (box)
    return `the next prune proposes ${box.action === 'archive' ? 'it' : 'a change to it'} as ${box.reason}: ${box.evidence}`;
  if (deferred.includes(entry.key)) return 'a later prune proposes it, once `max_prune_per_run` leaves room';
  if (entry.never_prune) return 'never: it is `never_prune`';
  if (entry.disabled) return 'never, while it is disabled';
  const keepUntilPrefix = isKeepUntilActive(entry, now)
    ? `not before ${formatDateTime(entry.keep_until ?? '')}, its \`keep_until\`; then `
    : '';
  const end = getExpiry(entry, config);
  if (end) return `${keepUntilPrefix}as expired after ${formatDateTime(end)}`;
  if (isProtected(entry, config)) return 'never by inference: its priority protects it';
  const move = {
    always: 'pinned, so never moved',
    'on-demand': `\`memprune restore ${entry.key}\` moves it back`,
    none: 'moved to a topic file if the budget needs it or logs show no use',
  }[entry.load ?? 'none'];
  return `${keepUntilPrefix}${move}; archived only if it is superseded, repeated, outranked, dead or shown to be unused`;
}
