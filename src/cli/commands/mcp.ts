import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createMemoryContext } from '../../lint/memory.js';
import { startMcpServer } from '../../mcp/server.js';
import { UserError } from '../../util/errors.js';
import { checkProject } from '../checking.js';
import { syncWorkingTree } from '../editing.js';
import { EXIT, type ExitCode, warn } from '../output.js';
import { openProject } from '../project.js';
import { proposeEntry } from '../proposing.js';

export default function serveMcp(_options: unknown, directory = '.'): ExitCode {
  if (!existsSync(directory)) throw new UserError(`The directory ${directory} does not exist. Give a project's root.`);
  startMcpServer({
    openProject: () => openProject(resolve(directory)),
    syncStore: syncWorkingTree,
    proposeEntry,
    check: async (project) =>
      (await checkProject(project, (store) => ({ context: createMemoryContext(store, project.now) }), {})).findings,
    warn,
  });
  return EXIT.clean;
}
