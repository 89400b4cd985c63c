import { createCoverageFilter } from '../../instructions/discover.js';
import { findMisplacedFiles } from '../../instructions/misplaced.js';
import { CODEX } from '../../model/agents.js';
import { getBaseName, getParentDirectory, joinPath } from '../../model/file-tree.js';
import type { Problem } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { formatCount, isBlank, stripBom } from '../../util/text.js';
import { findHiddenAgentsFiles } from '../hidden-agents-md.js';
import type { StoreContext } from '../rule.js';

export default function checkUnloadedFiles(context: StoreContext): Problem[] {
  if (context.isPartial) return [];
  return [...findHiddenAgentsFiles(context), ...reportEmptyOverrides(context), ...reportMisplacedFiles(context)];
}

function reportEmptyOverrides({ instructionFiles }: StoreContext): Problem[] {
  const paths = new Set(instructionFiles.flatMap(({ loaders }) => loaders.map(({ via }) => via)));
  return instructionFiles.flatMap(({ path, text }) => {
    const hidden = joinPath(getParentDirectory(path), 'AGENTS.md');
    if (getBaseName(path) !== CODEX.override || !isBlank(stripBom(text)) || !paths.has(hidden)) return [];
    const message = `Codex does not load ${hidden}, because ${path} overrides it, although that file is empty. Delete ${path}.`;
    return { file: path, line: 1, keys: [], subject: hidden, message };
  });
}

/** A file that another instruction file mentions is read on request, so its name does not matter. */
function reportMisplacedFiles({ snapshot, store, instructionFiles }: StoreContext): Problem[] {
  const misplaced = findMisplacedFiles(snapshot);
  if (misplaced.length === 0) return [];
  const isCovered = createCoverageFilter(snapshot, store.config);
  const isMentioned = (path: string) => {
    const name = path.endsWith('/SKILL.md') ? path : getBaseName(path);
    return instructionFiles.some((file) => file.path !== path && file.text.includes(name));
  };
  const unused = misplaced.filter(({ path }) => isCovered(path) && !isMentioned(path));
  return [...groupBy(unused, ({ path }) => path.split('/', 2).join('/'))].map(([directory, [first, ...others]]) => {
    const more =
      others.length > 0 ? ` The same applies to ${formatCount(others.length, 'more file')} in ${directory}.` : '';
    const message = `${first.agent.name} does not load ${first.path}. Rename it to ${first.expectedPath}.${more}`;
    return { file: first.path, line: 1, keys: [], subject: directory, message };
  });
}
