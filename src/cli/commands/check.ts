import { createMemoryContext } from '../../lint/memory.js';
import { formatFindings, formatFixHint, summarizeFindings } from '../../report/findings.js';
import { type CheckOptions, checkProject, printCheckResult } from '../checking.js';
import type { ExitCode } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';

export default async function runCheckCommand(options: CheckOptions): Promise<ExitCode> {
  showProgress('Checking the memory');
  const project = openProject();
  const checked = await checkProject(
    project,
    (store) => ({ context: createMemoryContext(store, project.now) }),
    options,
  );
  const { findings } = checked;
  return printCheckResult(checked, options, () =>
    [...formatFindings(findings), summarizeFindings(findings) + formatFixHint(findings)].join('\n'),
  );
}
