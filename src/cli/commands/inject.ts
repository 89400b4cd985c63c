import { getModelSettings } from '../../inject/budget.js';
import { explainSelection, listSelectionWarnings } from '../../inject/explain.js';
import { formatAuditLine } from '../../inject/receipt.js';
import { parseJsonObject } from '../../inject/request.js';
import { formatModelfileInstruction, buildSystemMessage, escapeAnchors } from '../../inject/prompt-format.js';
import { appendToAuditLog } from '../../io/fs/audit-log.js';
import { getCurrentTime } from '../../io/clock.js';
import { toJson } from '../../report/escape.js';
import { formatTextTable } from '../../report/text.js';
import { formatNumber, formatPartialList } from '../../util/text.js';
import { type ExitCode, EXIT, print, warn } from '../output.js';
import { type RequestOptions, buildRequest, selectForRequest, readStandardInput } from '../requests.js';
import { loadServableStore, resolveStoreLocation } from '../serving.js';

interface Options extends RequestOptions {
  stdin: boolean;
  format: 'json' | 'text' | 'modelfile';
  explain?: boolean;
  auditLog?: string;
}

export default async function inject(options: Options): Promise<ExitCode> {
  const input = options.stdin && !process.stdin.isTTY ? await readStandardInput() : '';
  const request = buildRequest(options, input === '' ? {} : parseJsonObject(input));
  const store = await loadServableStore(resolveStoreLocation(options.path).snapshot);
  const now = getCurrentTime();
  const selection = await selectForRequest(store, request, now);

  const unserved = request.named?.filter((id) => !selection.given.some((entry) => entry.id === id)) ?? [];
  const warnings = [
    ...listSelectionWarnings(selection, store.config),
    ...(unserved.length > 0 ? [`Named in a \`MEM:\` comment, but not given: ${formatPartialList(unserved, 10)}.`] : []),
  ];
  if (warnings.length > 0) warn(warnings);
  if (options.auditLog) appendToAuditLog(options.auditLog, [formatAuditLine(request, selection, now)]);
  if (options.explain) {
    const rows = explainSelection(store, request, now, selection).map(({ key, outcome, why }) => [key, outcome, why]);
    const used = `${formatNumber(selection.tokens)} of ${formatNumber(selection.budget)} tokens`;
    const core = store.core === undefined ? '' : ` ${store.config.core_file} comes first.`;
    warn([
      `${used}, counted by ${getModelSettings(store.config, request.model).tokenizer ?? 'estimate'}.${core}`,
      ...formatTextTable([['Entry', 'Outcome', 'Why'], ...rows]).split('\n'),
    ]);
  }
  const text = buildSystemMessage(request.system, selection.block);
  if (options.format === 'json')
    print(toJson({ system_message: text, user_message: escapeAnchors(request.message ?? '') }));
  // Bypass `print`, which escapes CI log commands: the model must receive this text unchanged.
  else process.stdout.write(`${options.format === 'text' ? text : formatModelfileInstruction(text)}\n`);
  return EXIT.clean;
}
