import { CONFIG_FILES } from '../../model/config.js';
import { isActive } from '../../model/entry.js';
import type { Problem } from '../../model/finding.js';
import type { Size } from '../../model/size.js';
import { isTemplateDirectory } from '../../instructions/plain-file.js';
import type { Cutoff } from '../../instructions/sessions.js';
import { formatNumber, formatPartialList, formatCount } from '../../util/text.js';
import {
  applyGeneration,
  type Footprint,
  getFootprint,
  hasConfiguredBudget,
  hasEntries,
  measureNestedFile,
} from '../footprint.js';
import { selectReportedItem, type StoreContext } from '../rule.js';

const SETTINGS = { lines: 'max_lines', tokens: 'max_tokens', entries: 'max_active_entries' } as const;
const SIZE_MEASURES = ['lines', 'tokens'] as const;
type Measure = keyof typeof SETTINGS;

export default function checkBudget(context: StoreContext): Problem[] {
  const { store, change } = context;
  const hasStore = hasEntries(store);
  // Without a store or a config, the default budget applies only to a reviewed change that adds text.
  const isConfigured = hasStore || CONFIG_FILES.some((file) => store.snapshot.read(file) !== undefined);
  if (!change && !isConfigured) return [];
  if (store.problems.length > 0 || change?.base.store.problems.length) return [];
  const [now, before] = [getFootprint(context), change && getFootprint(change.base)];
  // Adoption adds no instructions, only markers.
  const isAdoption = hasStore && change !== undefined && !hasEntries(change.base.store) && Boolean(before?.lines);

  const describeExcess = (measure: Measure, size = now[measure], oldSize = before?.[measure] ?? 0): string[] => {
    const limit = store.config[SETTINGS[measure]];
    if (size <= limit || size <= oldSize || isAdoption) return [];
    const added = before ? `${formatNumber(size - oldSize)} more than before and ` : '';
    return [`${formatNumber(size)} ${measure} (${added}${formatNumber(size - limit)} over \`${SETTINGS[measure]}\`)`];
  };
  const fixHint = isConfigured
    ? 'Run `memprune prune` to move what is rarely needed to topic files, or raise the limit.'
    : 'Run `memprune init` and `memprune prune` to move what is rarely needed to topic files, or raise the limit.';
  const problems: Problem[] = [];
  // The base's own finding has the plain subject, so growth past an exceeded limit needs another to count as new.
  const report = (file: string, subject: string, wasOver: boolean, message: string, line = 1) =>
    problems.push({ file, line, keys: [], subject: wasOver ? `more ${subject}` : subject, message });
  const wasOverLimit = (measures: readonly Measure[], oldSize?: Partial<Record<Measure, number>>) =>
    measures.some((measure) => (oldSize?.[measure] ?? 0) > (change?.base.store.config[SETTINGS[measure]] ?? Infinity));

  const size = SIZE_MEASURES.flatMap((measure) => describeExcess(measure));
  const session = now.sessions.find((each) => (now.tokens > store.config.max_tokens ? true : each.lines === now.lines));
  if (session && size.length > 0)
    report(
      findMostGrownFile(session, before),
      'size',
      wasOverLimit(SIZE_MEASURES, before),
      `${session.agent} loads ${size.join(' and ')} in every session. ${fixHint}`,
    );

  const [entries] = describeExcess('entries');
  const [first, ...rest] = store.entries.filter(isActive);
  if (entries && first)
    report(
      selectReportedItem([first, ...rest], ({ origin }) => origin.file, change).origin.file,
      'entries',
      wasOverLimit(['entries'], before),
      `Every session loads ${entries}. ${fixHint}`,
    );

  for (const { path, loaders } of hasConfiguredBudget(store) ? context.instructionFiles : []) {
    const loader = loaders.find(({ kind, depth }) => kind === 'main' && depth === 0);
    if (!loader?.directory || isTemplateDirectory(loader.directory)) continue;
    const [nested, oldNested] = [context, change?.base].map((each) => each && measureNested(each, loader.via));
    const excess = SIZE_MEASURES.flatMap((measure) =>
      describeExcess(measure, nested?.[measure] ?? 0, oldNested?.[measure] ?? 0),
    );
    if (excess.length > 0)
      report(
        path,
        `size of ${path}`,
        wasOverLimit(SIZE_MEASURES, oldNested),
        `Work in ${loader.directory}/ loads another ${excess.join(' and ')}. ${fixHint}`,
      );
  }

  const earlier = new Map(before?.cutoffs().map(({ file, bytes }) => [file, bytes]));
  for (const cutoff of now.cutoffs().filter(({ file, bytes }) => bytes > (earlier.get(file) ?? 0)))
    report(cutoff.file, `bytes of ${cutoff.file}`, earlier.has(cutoff.file), describeCutoff(cutoff), cutoff.line);
  return problems;
}

function measureNested(context: StoreContext, path: string): Size {
  const rootPaths = getFootprint(context).sessions.flatMap(({ files }) => files.map((file) => file.path));
  return measureNestedFile(applyGeneration(context.store, context.generation()), path, new Set(rootPaths));
}

function findMostGrownFile({ files }: Footprint['sessions'][number], before?: Footprint): string {
  const earlier = new Map(before?.sessions.flatMap((session) => session.files.map(({ path, lines }) => [path, lines])));
  const getGrowth = ({ path, lines }: (typeof files)[number]) => lines - (earlier.get(path) ?? 0);
  return files.toSorted((a, b) => getGrowth(b) - getGrowth(a))[0]?.path ?? '';
}

const describeCutoff = ({ agent, maxBytes, bytes, chain }: Cutoff): string =>
  `${agent} stops reading here: it takes ${formatCount(maxBytes, 'byte')} of the ${formatNumber(bytes)} in ${formatPartialList(chain)}. Shorten the text, or move some of it to other files.`;
