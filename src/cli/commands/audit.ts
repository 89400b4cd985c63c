import { dirname, resolve } from 'node:path';
import { type SizeReport, createSizeReport, type AuditSubject, createAuditSubject } from '../../lint/audit.js';
import { createSecretMask } from '../../lint/check.js';
import { getFootprint } from '../../lint/footprint.js';

import { INITIAL_BUDGET } from '../../model/config.js';
import { type Audit, toAuditJson, formatAudit, type Paint } from '../../report/audit.js';
import { UserError } from '../../util/errors.js';
import { type CheckOptions, checkProject, printCheckResult } from '../checking.js';
import type { ExitCode } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject, toProjectPath } from '../project.js';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
const paint: Paint = (style, text) =>
  process.stdout.isTTY && process.stdout.hasColors() ? `\u001B[${CODES[style]}m${text}\u001B[0m` : text;

export default async function runAuditCommand(options: CheckOptions, pathArgument?: string): Promise<ExitCode> {
  showProgress('Checking the memory');
  const project = openProject(pathArgument === undefined ? undefined : dirname(resolve(pathArgument)));
  const path = pathArgument === undefined ? undefined : toProjectPath(project, pathArgument);
  if (path !== undefined && project.snapshot.read(path) === undefined)
    throw new UserError(`The file ${pathArgument ?? ''} does not exist. Check the path.`);

  const checked = await checkProject(project, (store) => createAuditSubject(store, project.now, path), options);
  const { subject, findings } = checked;
  const size = createSizeReport(subject);
  const file =
    subject.namedFile?.path ?? size.sessions[0]?.files[0]?.path ?? subject.files[0]?.path ?? findings[0]?.file;
  if (file === undefined)
    throw new UserError('Found no CLAUDE.md, AGENTS.md or other file that agents read. Name the file to audit.');
  const mask = await createSecretMask(subject.context);
  const forecast = options.format === 'text' ? await getForecast(subject, size) : undefined;
  const audit: Audit = { ...mask({ ...size, forecast }), file, fileCount: subject.files.length, findings };
  return printCheckResult(checked, options, () => formatAudit(audit, paint), toAuditJson(audit));
}

/** Skipped unless the memory exceeds its budget, because planning a prune is slow. */
async function getForecast(
  { context, namedFile }: AuditSubject,
  { sessions, budget, isAlwaysLoaded }: SizeReport,
): Promise<Audit['forecast']> {
  const { store, now } = context;
  const lines = Math.min(budget.lines, INITIAL_BUDGET.max_lines);
  const tokens = Math.min(budget.tokens, INITIAL_BUDGET.max_tokens);
  const [heaviest] = sessions;
  const isWhole = !namedFile || (isAlwaysLoaded && heaviest?.tokens === getFootprint(context).tokens);
  if (!isWhole || !sessions.some((each) => each.lines > lines || each.tokens > tokens)) return undefined;
  const forecast = (await import('../../prune/forecast.js')).forecastPrune(store, now);
  return forecast && forecast.after.tokens < (heaviest?.tokens ?? 0) ? forecast : undefined;
}
