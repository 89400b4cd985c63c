import { getReferenceIndex } from '../../analysis/reference-index.js';
import { createStoreContext, createSecretMask } from '../../lint/check.js';
import { isScopedTo } from '../../model/audience.js';
import { type Entry, normalizeEntryKey, isRetired, formatPriority, parsePriority } from '../../model/entry.js';
import { filterApplicableTasks } from '../../model/route.js';
import { measureText } from '../../model/size.js';
import { createLoadTierGetter } from '../../prune/load-tiers.js';
import { toJson } from '../../report/escape.js';
import { formatTextTable } from '../../report/text.js';
import { renderBody } from '../../store/render/body.js';
import { UserError } from '../../util/errors.js';
import { truncateToLine, formatNumber } from '../../util/text.js';
import { loadValidStore } from '../editing.js';
import { type ExitCode, EXIT, print } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';
import { loadLocalUsage } from '../usage.js';

interface Options {
  status: string;
  priority?: string;
  scope?: string;
  taskType?: string;
  format: 'table' | 'json';
}

const getStatus = (entry: Entry): string => (entry.disabled && !isRetired(entry) ? 'disabled' : entry.status);

function parsePriorityRange(rawValue: string): [number, number] {
  const [, from, sign, to] =
    /^(\d+|low|medium|high)(?:([+-])(\d+|low|medium|high)?)?$/.exec(rawValue.toLowerCase()) ?? [];
  if (!from) throw new UserError('`--priority` takes a priority or a range, such as high, 15+, 10- or 5-10.');
  const parseBound = (text: string) => parsePriority(/\d/.test(text) ? Number(text) : (text as 'low'));
  if (to || !sign) return [parseBound(from), parseBound(to ?? from)];
  return sign === '+' ? [parseBound(from), Infinity] : [0, parseBound(from)];
}

export default async function list({ status, priority, scope, taskType, format }: Options): Promise<ExitCode> {
  showProgress('Reading the entries');
  const project = openProject();
  const store = await loadValidStore(project);
  const [lowest, highest] = parsePriorityRange(priority ?? '0+');
  const usage = loadLocalUsage(project, getReferenceIndex(store));
  const stepOf = createLoadTierGetter(store);
  const listed = store.entries
    .filter((entry) => status === 'all' || (status === 'retired' ? isRetired(entry) : getStatus(entry) === status))
    .filter(
      (entry) =>
        entry.priority >= lowest && entry.priority <= highest && (scope === undefined || isScopedTo(entry, scope)),
    )
    .filter(
      (entry) =>
        taskType === undefined || filterApplicableTasks(entry, store.config, [normalizeEntryKey(taskType)]).length > 0,
    )
    .sort((a, b) => b.priority - a.priority)
    .map((entry) => {
      const { lastHit } = usage.getEntryUsage(entry);
      const location = { id: undefined, source: undefined, file: entry.origin.file, line: entry.origin.line };
      return {
        ...entry,
        ...location,
        status: getStatus(entry),
        step: stepOf(entry),
        tokens: measureText(renderBody(entry, store.config).join('\n')).tokens,
        last_use: lastHit ?? null,
      };
    });
  const entries = (await createSecretMask(createStoreContext(store, project.now)))(listed);

  const rows = entries.map((entry) => [
    entry.key,
    formatPriority(entry.priority) + (entry.never_prune ? ', never_prune' : ''),
    entry.status,
    entry.step + (entry.load === 'always' ? ', pinned' : ''),
    formatNumber(entry.tokens),
    entry.scope.join(', ') || 'global',
    entry.task_types.join(', ') || 'all',
    entry.last_use ? `${entry.last_use.day} (${entry.last_use.source})` : '-',
    truncateToLine(entry.title ?? entry.content, 60),
  ]);
  if (format === 'json') print(toJson({ entries }));
  else
    print(
      rows.length === 0
        ? 'No entry matches.'
        : formatTextTable([
            ['Key', 'Priority', 'Status', 'Step', 'Tokens', 'Scope', 'Task types', 'Last seen', 'Text'],
            ...rows,
          ]),
    );
  return EXIT.clean;
}
