import { randomBytes } from 'node:crypto';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { SHARE_LAG_DAYS } from '../../analysis/usage/coverage.js';
import { serializeSharedHits } from '../../analysis/usage/share.js';
import { listLogFiles } from '../../io/fs/agent-logs.js';
import { applyToDisk } from '../../io/fs/apply.js';
import { Spool } from '../../io/fs/spool.js';
import { getHitsDirectory } from '../../model/config.js';
import { describeVendoredEntry, isRetired, isVendored } from '../../model/entry.js';
import { StoreEditor } from '../../store/edit/store-editor.js';
import { findEntry, type Store } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { formatPartialList, formatCount } from '../../util/text.js';
import { addDays, toIsoDate } from '../../util/time.js';
import { loadValidStore } from '../editing.js';
import { lockProject } from '../lock.js';
import { type LogScanResult, scanLogs } from '../log-reading.js';
import { isFile } from '../named-files.js';
import { type ExitCode, EXIT, printLines, warn } from '../output.js';
import { openProject, type Project } from '../project.js';

interface Options {
  transcript?: string[];
  scan?: boolean;
  share?: boolean;
  weekly?: boolean;
  hook?: boolean;
}

export default async function recordHits(
  { transcript, scan, share, weekly, hook }: Options,
  keys: string[],
): Promise<ExitCode> {
  // A hook failure must never disturb the end of an agent's session.
  if (hook)
    return runHook().then(
      () => EXIT.clean,
      () => EXIT.clean,
    );
  if (keys.length === 0 && !transcript && !scan && !share)
    throw new UserError('Name the keys that were used, or give --transcript, --scan or --share.');
  const project = openProject();
  if (keys.length > 0) await lockProject(project);
  const store = await loadValidStore(project);
  if (keys.length > 0) printLines([recordManualHits(project, store, keys)]);
  const missing = transcript?.find((file) => !isFile(file));
  if (missing) throw new UserError(`The transcript ${missing} does not exist. Give the path of a log file.`);
  if (transcript || scan)
    printScanResult(await scanLogs(project, store, { named: transcript, scan: scan ? 'window' : undefined }));
  if (share) printLines([await (weekly ? shareWeekly : shareHits)(project, store)]);
  return EXIT.clean;
}

/** Also scans for new logs, because no hook fires for Codex or for a session started in a subdirectory. */
async function runHook(): Promise<void> {
  const { transcript_path: log, cwd } = (await json(process.stdin)) as { transcript_path: string; cwd?: string };
  const project = openProject(process.env.CLAUDE_PROJECT_DIR ?? cwd);
  const store = await loadValidStore(project);
  // The plugin runs this hook in every project, also in those that do not use memprune.
  if (store.entries.length === 0) return;
  const named = [log, ...listLogFiles(join(log.replace(/\.jsonl$/, ''), 'subagents'))].filter(isFile);
  await scanLogs(project, store, { named, scan: 'new' });
}

function recordManualHits({ root, snapshot, now }: Project, store: Store, keys: string[]): string {
  const editor = new StoreEditor(store);
  const entries = keys.map((key) => findEntry(store, key));
  for (const entry of entries) {
    if (isRetired(entry))
      throw new UserError(`\`${entry.key}\` is retired. \`memprune restore ${entry.key}\` brings it back.`);
    if (isVendored(entry)) throw new UserError(describeVendoredEntry(entry));
    editor.setFields(entry, { last_hit_at: toIsoDate(now) });
  }
  applyToDisk(root, snapshot, editor.listChanges());
  return `Set last_hit_at to ${toIsoDate(now)} on ${formatPartialList(
    entries.map(({ key }) => `\`${key}\``),
    10,
  )}.`;
}

function printScanResult({ logCount, record, failures }: LogScanResult): void {
  if (failures.length > 0) warn(failures);
  const keys = Object.keys(record?.hits ?? {}).sort();
  printLines([
    record
      ? `Found ${formatCount(keys.length, 'entry', 'entries')} in use${keys.length > 0 ? `: ${formatPartialList(keys, 20)}` : ''}.`
      : `Found no record of a model's work on this project in ${formatCount(logCount, 'log')}.`,
  ]);
}

async function shareHits(project: Project, store: Store): Promise<string> {
  const { root, snapshot, git, now } = project;
  if (store.entries.length === 0) return 'There are no entries, and so no hits to share.';
  // The hit file records its days as covered, so read all their logs first.
  const { failures } = await scanLogs(project, store, { scan: 'new' });
  if (failures.length > 0) warn(failures);
  const spool = Spool.require(git);
  const { records, markShared } = spool.take();
  if (records.length === 0) return 'There are no new hits to share.';
  const today = toIsoDate(now);
  // A random name avoids merge conflicts and does not identify the author.
  const path = `${getHitsDirectory(store.config)}/${today}-${randomBytes(3).toString('hex')}.yaml`;
  applyToDisk(root, snapshot, [{ path, text: serializeSharedHits(records, today, spool.lastShared) }]);
  markShared(today);
  return `Wrote ${path}. It belongs in your next commit.`;
}

/** Shares hits at most once a week and stages the file, for a pre-commit hook. */
async function shareWeekly(project: Project, store: Store): Promise<string> {
  const { git, now } = project;
  // `git commit <path>` uses a temporary index. A file staged there would be deleted by the next commit.
  if (basename(process.env.GIT_INDEX_FILE ?? '').startsWith('next-index'))
    return 'This commit names its files, so hits wait for another.';
  const today = toIsoDate(now);
  const { lastShared } = Spool.require(git);
  const isRecent = lastShared && lastShared <= today && today < addDays(lastShared, SHARE_LAG_DAYS);
  const outcome = isRecent ? `Hits were last shared on ${lastShared}.` : await shareHits(project, store);
  // This also stages a hit file that an aborted commit left untracked.
  const untracked = git.readFields([
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    '--',
    getHitsDirectory(store.config),
  ]);
  if (untracked.length > 0) git.readText(['add', '--', ...untracked]);
  return outcome;
}
