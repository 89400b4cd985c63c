import { AGENTS, getFileRoles } from '../../model/agents.js';
import { joinPath } from '../../model/file-tree.js';
import { resolveRealPath, type Snapshot } from '../../model/snapshot.js';
import { UnreadableFileError } from '../../util/errors.js';

const OTHER_MAIN_FILES = AGENTS.flatMap(({ stripsComments, mainFiles }) => (stripsComments ? [] : mainFiles));

/** Whether every agent that loads `path` strips comments. False for a CLAUDE.md that AGENTS.md links to. */
export function areCommentsStripped(snapshot: Snapshot, path: string): boolean {
  const roles = getFileRoles(path);
  if (!roles[0] || !roles.every(({ agent }) => agent.stripsComments)) return false;
  const { kind, directory } = roles[0];
  const real = resolveRealPath(snapshot, path);
  const isSameFile = (name: string) => {
    try {
      return resolveRealPath(snapshot, joinPath(directory, name)) === real;
    } catch (error) {
      if (error instanceof UnreadableFileError) return false;
      throw error;
    }
  };
  return kind === 'rule' || !OTHER_MAIN_FILES.some(isSameFile);
}
