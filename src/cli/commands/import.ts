import type { Granularity } from '../../store/import/drafts.js';
import { MAIN_FILES, findMainFiles } from '../../store/import/main-file.js';
import { RULE_DIRECTORIES, listRuleFiles } from '../../store/import/rule-files.js';
import { UserError } from '../../util/errors.js';
import { loadEditableStore } from '../editing.js';
import { importFiles } from '../importing.js';
import { type ExitCode, EXIT, printLines } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject, toProjectPath } from '../project.js';

export default async function importCommand(
  { by, dryRun, autoMemory }: { by: Granularity; dryRun?: boolean; autoMemory?: boolean },
  inputPaths: string[],
): Promise<ExitCode> {
  if (autoMemory) return (await import('../auto-memory.js')).importAutoMemory(inputPaths, { dryRun });
  showProgress('Importing');
  const project = openProject();
  const store = await loadEditableStore(project);
  const named = inputPaths
    .map((each) => toProjectPath(project, each))
    .flatMap((path) => {
      const below = listRuleFiles(project.snapshot, path);
      return below.length > 0 ? below : path;
    });
  const inRuleDirectories = RULE_DIRECTORIES.flatMap((directory) => listRuleFiles(project.snapshot, directory));
  const paths = [named, findMainFiles(project.snapshot)].find(({ length }) => length > 0) ?? inRuleDirectories;
  if (paths.length === 0) throw new UserError(`Found no text in ${MAIN_FILES.join(', ')}. Name the file to import.`);
  printLines(await importFiles(project, store, paths, { granularity: by, dryRun }));
  return EXIT.clean;
}
