import { Git } from '../../io/git/git.js';
import { readTrail, type TrailQuery } from '../../io/git/trail.js';
import { toJson } from '../../report/escape.js';
import { formatTrailCsv, formatTrailEvent } from '../../report/trail.js';
import type { TrailEvent } from '../../review/trail/events.js';
import { loadConfig } from '../../store/load/config.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { getStartTime, parseIsoDateTime } from '../../util/time.js';
import { EXIT, type ExitCode, FindingsError, print, printLines, warn } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject } from '../project.js';

interface LogOptions {
  format: 'text' | 'json' | 'csv';
  since?: string;
}

/** For the whole trail. The trail of one rule shows every line. */
const MAX_DIFF_LINES = 10;

export default async function printTrail({ format, since }: LogOptions, subject?: string): Promise<ExitCode> {
  showProgress('Reading the history');
  const { git, snapshot } = openProject();
  const { problems } = loadConfig(snapshot);
  if (problems.length > 0)
    throw new FindingsError(problems.map((problem) => ({ ...problem, rule: 'schema', severity: 'error' })));
  if (!git.resolveCommit('HEAD'))
    throw new UserError('The audit trail comes from git, and this directory has no commit.');
  const trail = await readTrail(git, snapshot, {
    subject,
    since: since === undefined ? undefined : parseSince(git, since),
  });
  const events = trail.length > 0 ? await tryAddApprovals(git, trail) : trail;
  const shallow = git.isShallow();

  if (format === 'json') print(toJson({ shallow, events }));
  else if (format === 'csv') print(formatTrailCsv(events));
  else if (events.length === 0) printLines([`No committed change${subject ? ` to \`${subject}\`` : ''} was found.`]);
  else printLines(events.flatMap((event) => formatTrailEvent(event, subject ? Infinity : MAX_DIFF_LINES)).slice(0, -1));
  if (shallow) warn(['This clone is shallow, so earlier changes are missing. Run `git fetch --unshallow`.']);
  return EXIT.clean;
}

function parseSince(git: Git, input: string): TrailQuery['since'] {
  const dateTime = parseIsoDateTime(input);
  if (dateTime) return { time: getStartTime(dateTime) };
  const commit = git.resolveCommit(input);
  if (commit) return { commit };
  throw new UserError(`\`--since ${input}\` is neither a date such as 2026-04-03 nor a revision in this repository.`);
}

/** With a token, adds pull requests and approvers. If GitHub cannot supply them, the trail from git is still printed. */
async function tryAddApprovals(git: Git, events: TrailEvent[]): Promise<TrailEvent[]> {
  const { GITHUB_TOKEN, GH_TOKEN, GITHUB_API_URL, GITHUB_REPOSITORY } = process.env;
  const token = [GITHUB_TOKEN, GH_TOKEN].find(Boolean);
  if (!token) return events;
  try {
    const [, host, remoteName] =
      /^(?:\w+:\/\/)?(?:[^@/]*@)?([^:/]+)(?::\d+)?[:/]([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(
        git.tryRead(['remote', 'get-url', 'origin']) ?? '',
      ) ?? [];
    // The token goes to GitHub or to the configured API, never to a host that the remote names.
    const [owner, repo] =
      (GITHUB_REPOSITORY ?? (GITHUB_API_URL || host === 'github.com' ? remoteName : ''))?.split('/') ?? [];
    if (!owner || !repo)
      throw new UserError(
        '`origin` is not on github.com. Set GITHUB_REPOSITORY, and GITHUB_API_URL for another server.',
      );
    const [{ createClient }, { addApprovals }] = await Promise.all([
      import('../../io/github/client.js'),
      import('../../io/github/approvals.js'),
    ]);
    return await addApprovals(createClient(GITHUB_API_URL ?? 'https://api.github.com', token, { owner, repo }), events);
  } catch (error) {
    warn([`Approvers are missing from this trail: ${getErrorMessage(error)}`]);
    return events;
  }
}
