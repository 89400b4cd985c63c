import type { Config } from '../../model/config.js';
import type { Instruction } from '../../model/instruction.js';
import { createMemoryPathFilter } from '../../model/memory-paths.js';
import type { Snapshot } from '../../model/snapshot.js';
import { isCodeFile, isSamplePath, isSourceFile, isTestPath } from '../../repository/file-kinds.js';
import { getRepository } from '../../repository/repository-index.js';
import { createLazyGetter } from '../../util/collections.js';
import type { ClaimContext } from './claim.js';
import { getMemoryHistory } from './memory-history.js';
import { listLines } from './text/lines.js';

/** A file in `archive/` describes the past, and a prompt in `tests/` or `templates/` another project. */
const ARCHIVE_DIRECTORY = /(^|\/)[._]?archived?\//i;
const SAMPLE_PROMPT_DIRECTORY = /(^|\/)(tests?|templates?)\//;
/** An instruction file in one of these may be copied into the projects of the repository's users. */
const SHIPPED_DIRECTORY =
  /(^|\/)(templates?|resources|assets|stubs|scaffold\w*|skeleton|boilerplate|fixtures|testdata)\//i;
/** Front matter that credits a prompt to its publisher. */
const ATTRIBUTION = /^\uFEFF?---\r?\n(?:(?!---).*\r?\n){0,60}?\s*(license|author|source|homepage|repository):/;

const isChecked = ({ entry, directory, isPrompt }: Instruction): boolean =>
  entry !== undefined ||
  !(ARCHIVE_DIRECTORY.test(`${directory}/`) || (isPrompt && SAMPLE_PROMPT_DIRECTORY.test(`${directory}/`)));

export const isShipped = ({ entry, directory }: Instruction): boolean =>
  !entry && SHIPPED_DIRECTORY.test(`${directory}/`);

export const isThirdParty = ({ isPrompt, fileText }: Instruction): boolean =>
  isPrompt === true && ATTRIBUTION.test(fileText);

export function createClaimContext(
  snapshot: Snapshot,
  config: Config,
  allInstructions: readonly Instruction[],
): ClaimContext {
  const repository = getRepository(snapshot);
  const instructions = allInstructions.filter(isChecked);
  const isOwn = (each: Instruction) => !isSamplePath(`${each.directory}/`) && !isShipped(each) && !isThirdParty(each);
  return {
    repository,
    instructions,
    memoryHistory: getMemoryHistory(repository)(config.memories_dir),
    listOwnLines: createLazyGetter(() => instructions.filter(isOwn).flatMap(listLines)),
    listCodeFiles: createLazyGetter(() => {
      const isMemoryPath = createMemoryPathFilter(config);
      const paths = snapshot.paths().filter((path) => isCodeFile(path) && !isMemoryPath(path));
      const { main = [], other = [] } = Object.groupBy(paths, (path) =>
        isSourceFile(path) && !isTestPath(path) ? 'main' : 'other',
      );
      return [...main, ...other];
    }),
    getBase: () =>
      repository.history.isReview ? repository.getRevisions(repository.history.listCommits())[0] : undefined,
  };
}
