import manifest from '../../../package.json' with { type: 'json' };
import { applyToDisk } from '../../io/fs/apply.js';
import { createDiskSnapshot } from '../../io/fs/disk-snapshot.js';
import type { Project } from '../project.js';
import { addCommandEvents, hasCommandEvents, renderWorkflow } from './workflow-template.js';
import { UserError } from '../../util/errors.js';

/** No GitHub name can contain angle brackets, so nobody can claim this reference and run in a job that may write. */
const PLACEHOLDER = `<owner>/memprune@v${parseInt(manifest.version)}`;

/** Returns the Action's `owner/repo@vN`, if the package names its repository. */
export function getActionReference({
  repository,
  version,
}: {
  repository?: string | { url: string };
  version: string;
}) {
  const url = typeof repository === 'object' ? repository.url : repository;
  const name = /^(?:github:|.*\bgithub\.com[/:])?([\w-]+\/[\w.-]+?)(?:\.git)?$/.exec(url ?? '')?.[1];
  return name && `${name}@v${parseInt(version)}`;
}

const WORKFLOW_FILE = '.github/workflows/memprune.yml';

/** GitHub reads workflows only at the repository's root, which may be above the project's. */
function openRepositoryRoot({ root, git }: Project) {
  const repositoryRoot = git.tryRead(['rev-parse', '--show-toplevel']) ?? root;
  const snapshot = createDiskSnapshot(repositoryRoot);
  return {
    existing: snapshot.read(WORKFLOW_FILE),
    write: (text: string) => applyToDisk(repositoryRoot, snapshot, [{ path: WORKFLOW_FILE, text }]),
  };
}

export function upgradeWorkflow(project: Project): string {
  const { existing, write } = openRepositoryRoot(project);
  if (existing === undefined) return writeWorkflow(project);
  if (hasCommandEvents(existing)) return `Kept ${WORKFLOW_FILE}, which already listens to comments or issues.`;
  const upgraded = addCommandEvents(existing, parseInt(manifest.version));
  if (!upgraded)
    throw new UserError(
      `${WORKFLOW_FILE} was not upgraded: it must have one job, with \`permissions\` and no \`name\` or \`if\`. Move it away, run \`memprune init --plain\`, and copy your changes into the new file.`,
    );
  write(upgraded);
  return `Added the events for fix boxes, commands and the dashboard to ${WORKFLOW_FILE}, with \`issues: write\`.`;
}

export function writeWorkflow(project: Project, action = getActionReference(manifest) ?? PLACEHOLDER): string {
  const { git } = project;
  const { existing, write } = openRepositoryRoot(project);
  const directory = git.tryRead(['rev-parse', '--show-prefix'])?.replace(/\/$/, '') ?? '';
  if (existing !== undefined)
    return [
      `Kept ${WORKFLOW_FILE}.`,
      !existing.includes(directory) && `Add a step to it with \`working-directory: ${directory}\`.`,
      !hasCommandEvents(existing) &&
        'For fix boxes, commands and the dashboard, run `memprune init --upgrade-workflow`.',
    ]
      .filter(Boolean)
      .join(' ');
  const remote = git.tryRead(['symbolic-ref', '--short', 'refs/remotes/origin/HEAD'])?.replace(/^origin\//, '');
  const branch =
    remote ??
    ['main', 'master'].find((each) => git.resolveCommit(`refs/heads/${each}`)) ??
    git.tryRead(['symbolic-ref', '--short', 'HEAD']);
  write(renderWorkflow(action, branch ?? 'main', directory));
  const advice = " That is a placeholder, and the workflow fails until you put the Action's address in its place.";
  return `Wrote ${WORKFLOW_FILE}, which uses ${action}.${action === PLACEHOLDER ? advice : ''}`;
}
