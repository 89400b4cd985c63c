import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { getCurrentTime } from '../../io/clock.js';
import { describeFailure } from '../../io/failure.js';
import { BlobCache, createCommitSnapshot } from '../../io/git/commit-snapshot.js';
import { MissingRefError, readTemporaryClone } from '../../io/git/temporary-clone.js';
import { listRepositories } from '../../io/github/repositories.js';
import { auditRepository, EMPTY_AUDIT } from '../../org/audit.js';
import { createOrgReport, type OrgResults, type RepositoryResult } from '../../org/report.js';
import { assertCompleteShards, isInShard, parseShard, type Shard } from '../../org/shards.js';
import { toJson } from '../../report/escape.js';
import { toHtml } from '../../report/html.js';
import { renderOrgReport } from '../../report/org.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { formatCount, stripBom } from '../../util/text.js';
import { connectGitHubHost } from '../github-host.js';
import { parseIntegerOption } from '../numbers.js';
import { EXIT, type ExitCode, print, warn } from '../output.js';

interface Options {
  format: 'markdown' | 'json' | 'html';
  shard?: string;
  merge?: string[];
  minRepositories: string;
}

/** Bounds the disk space and the load on GitHub. Only the fetches overlap; an audit is mostly synchronous. */
const CONCURRENT_CLONES = 4;

export default async function runOrg({ format, shard, merge, ...options }: Options, owner?: string): Promise<ExitCode> {
  const minRepositories = parseIntegerOption('--min-repositories', options.minRepositories, 2, 1_000_000);
  if (merge && shard) throw new UserError('--merge reads the reports of all shards. Remove --shard.');
  const results = merge
    ? mergeReports(merge)
    : await auditOwner(owner, shard === undefined ? undefined : parseShard(shard));
  const report = createOrgReport(results, minRepositories);
  if (format === 'json') print(toJson(report));
  else if (format === 'markdown') print(renderOrgReport(report));
  else print(toHtml(`memprune: ${report.owner}`, renderOrgReport(report), { isSortable: true }));
  return EXIT.clean;
}

async function auditOwner(owner = '', shard?: Shard): Promise<OrgResults> {
  if (!/^\w[\w-]*$/.test(owner))
    throw new UserError(`Give the name of a GitHub organisation or user, as in \`memprune org acme\`, not "${owner}".`);
  const { serverUrl, apiUrl, token } = connectGitHubHost();
  if (!token) warn(['GH_TOKEN is not set, so only public repositories are audited.']);
  const names = (await listRepositories(apiUrl, token, owner)).filter((name) => !shard || isInShard(name, shard));
  // A default handler ends the process without the `exit` event, which deletes the open clones.
  process.once('SIGINT', () => process.exit(130)).once('SIGTERM', () => process.exit(143));
  let finishedCount = 0;
  const auditWithProgress = async (name: string) => {
    const result = await auditRemote(serverUrl, name);
    const summary =
      result.error ?? `${formatCount(result.tokens, 'token')}, ${formatCount(result.findings.length, 'finding')}`;
    warn([`[${++finishedCount}/${names.length}] ${name}: ${summary}`]);
    return result;
  };
  // Without `highWaterMark`, one large repository would stall those after it.
  const options = { concurrency: CONCURRENT_CLONES, highWaterMark: names.length };
  const audits = Readable.from(names).map(auditWithProgress, options);
  return { owner, shard, repositories: (await audits.toArray()) as RepositoryResult[] };
}

async function auditRemote(serverUrl: string, name: string): Promise<RepositoryResult> {
  const url = `${serverUrl}/${name}`;
  try {
    return await readTemporaryClone({ url, ref: 'HEAD', hasHistory: true, serverUrl }, async (git, commit) => {
      const audit = await auditRepository(createCommitSnapshot(new BlobCache(git), commit), getCurrentTime());
      // A substring retains the whole file that it was sliced from. A clone retains only itself.
      return { name, url, commit, ...structuredClone(audit) };
    });
  } catch (error) {
    // A repository with no commit has no HEAD, which is not a failure.
    return { name, url, ...EMPTY_AUDIT, error: error instanceof MissingRefError ? undefined : describeFailure(error) };
  }
}

function mergeReports(files: readonly string[]): OrgResults {
  const reports = files.map((file) => ({ ...readReport(file), file }));
  assertCompleteShards(reports);
  return { owner: reports[0]?.owner ?? '', repositories: reports.flatMap(({ repositories }) => repositories) };
}

function readReport(file: string): OrgResults {
  try {
    const report = JSON.parse(stripBom(readFileSync(file, 'utf8'))) as OrgResults;
    const hasLists = (result: RepositoryResult) => [result.findings, result.extends, result.rules].every(Array.isArray);
    if (typeof report.owner === 'string' && Array.isArray(report.repositories) && report.repositories.every(hasLists))
      return report;
  } catch (error) {
    if (error instanceof Error && 'syscall' in error)
      throw new UserError(`Could not read ${file}: ${getErrorMessage(error)}.`);
  }
  throw new UserError(`${file} is not a JSON report. Write it with \`memprune org OWNER --shard I/N --format json\`.`);
}
