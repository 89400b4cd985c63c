import { isError } from '../../model/finding.js';
import { formatFindings } from '../../report/findings.js';
import { parseEntryFields, planNewEntry } from '../../review/new-entry.js';
import { applyRebuild, loadEditableStore } from '../editing.js';
import { EXIT, type ExitCode, FindingsError, printLines } from '../output.js';
import { openProject } from '../project.js';

/** Each option is an entry field in camel case. */
const toFieldName = (option: string): string =>
  option === 'entryVersion' ? 'version' : option.replace(/[A-Z]/g, '_$&').toLowerCase();

export default async function addEntry(options: Record<string, unknown>): Promise<ExitCode> {
  const fields = parseEntryFields(
    Object.fromEntries(Object.entries(options).map(([option, value]) => [toFieldName(option), value])),
  );
  const project = openProject();
  const { key, file, isRedLine, rebuilt, findings } = await planNewEntry(
    await loadEditableStore(project),
    fields,
    project.now,
  );
  if (findings.some(isError)) throw new FindingsError(findings);
  applyRebuild(project, rebuilt);
  printLines([
    `Added \`${key}\` in ${file}.`,
    ...(isRedLine ? ['It is a red line and gets `never_prune`. Remove that field if it is too strong.'] : []),
    ...formatFindings(findings),
  ]);
  return EXIT.clean;
}
