import { existsSync, realpathSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { info } from '@actions/core';
import { context } from '@actions/github';
import { getCurrentTime } from '../io/clock.js';
import { BlobCache } from '../io/git/commit-snapshot.js';
import { createDiskSnapshot } from '../io/fs/disk-snapshot.js';
import { Git } from '../io/git/git.js';
import type { GitHub } from '../io/github/client.js';
import { authorizeGit, Remote, trustDirectories } from '../io/git/remote.js';
import { isOutsideRoot } from '../model/snapshot.js';
import { loadConfig } from '../store/load/config.js';
import { createLazyGetter } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { readInputs, readWorkingDirectory } from './inputs.js';

/** The context that every event handler receives. */
export interface ActionRun {
  event: typeof context;
  inputs: ReturnType<typeof readInputs>;
  now: number;
  isRerun: boolean;
  git: Git;
  blobs: BlobCache;
  remote: Remote;
  /** The project's directory in the repository, with a trailing slash. Empty at the root. */
  prefix: string;
  /** The repository's web URL. */
  url: string;
  /** Loaded on first use: a pull request that touches no memory may need no API at all. */
  github: () => Promise<GitHub>;
}

export function startRun(): ActionRun {
  const workspace = realpathSync(process.env.GITHUB_WORKSPACE ?? '.');
  const root = resolveProjectRoot(workspace, readWorkingDirectory());
  // The repository's root is the workspace, the project's root, or a directory between them.
  const segments = relative(workspace, root).split(sep);
  trustDirectories([workspace, ...segments.map((_, index) => join(workspace, ...segments.slice(0, index + 1)))]);
  const inputs = readInputs(loadConfig(createDiskSnapshot(root)).config);
  const git = new Git(root);
  const prefix = git.tryRead(['rev-parse', '--show-prefix']);
  if (prefix === undefined)
    throw new UserError(
      'There is no git repository here. Put actions/checkout before this step. In a `container:` job, the image needs git.',
    );
  const { repo, serverUrl, apiUrl } = context;
  authorizeGit(serverUrl, inputs.token);
  return {
    event: context,
    inputs,
    now: getCurrentTime(),
    isRerun: context.runAttempt > 1,
    git,
    blobs: new BlobCache(git),
    remote: new Remote(git, info),
    prefix,
    url: `${serverUrl}/${repo.owner}/${repo.repo}`,
    github: createLazyGetter(async () =>
      (await import('../io/github/client.js')).createClient(apiUrl, inputs.token, repo),
    ),
  };
}

/** Rejects a `directory` outside the workspace: a pull request can replace it with a symlink. */
function resolveProjectRoot(workspace: string, directory: string): string {
  const resolvedPath = resolve(workspace, directory);
  if (!existsSync(resolvedPath)) throw new UserError(`The working-directory "${directory}" does not exist.`);
  const root = realpathSync(resolvedPath);
  if (isOutsideRoot(relative(workspace, root).replaceAll('\\', '/')))
    throw new UserError(`The working-directory "${directory}" leads out of the workspace.`);
  return root;
}

/** Fetches the default branch's current tip, which can be newer than the event's commit. */
export async function fetchDefaultTip(run: ActionRun): Promise<{ baseBranch: string; base: string }> {
  const baseBranch = await getDefaultBranch(run);
  const base = await (await import('../io/github/commits.js')).getBranchTip(await run.github(), baseBranch);
  if (!base) throw new UserError(`The branch ${baseBranch} cannot be read. Give the job \`contents: write\`.`);
  run.remote.fetch(base);
  return { baseBranch, base };
}

export async function getDefaultBranch({ event, github }: ActionRun): Promise<string> {
  const named = event.payload.repository?.default_branch as string | undefined;
  if (named) return named;
  const { octokit, repo } = await github();
  return (await octokit.rest.repos.get(repo)).data.default_branch;
}
