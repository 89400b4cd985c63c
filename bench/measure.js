// Times whole processes, as a user waits for them.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';

export const DIST = resolve(process.env.MEMPRUNE_DIST ?? 'dist');
export const CLI = join(DIST, 'cli/index.js');
export const TODAY = '2027-01-04';

const tempRoot = mkdtempSync(join(tmpdir(), 'memprune-bench-'));
process.on('exit', () => rmSync(tempRoot, { recursive: true, force: true }));
export const createTempDirectory = () => mkdtempSync(join(tempRoot, 'dir-'));

const probeOutput = join(tempRoot, 'kilobytes');

/** A process that is started with `--require` and this file leaves its peak memory for `lastMegabytes`. */
export const PROBE = join(tempRoot, 'probe.cjs');
writeFileSync(
  PROBE,
  `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(probeOutput)}, String(process.resourceUsage().maxRSS)));`,
);
export const readPeakMegabytes = () => Math.round(readFileSync(probeOutput, 'utf8') / 1024);

/** The CPU time of all ended child processes, which Linux counts in hundredths of a second. */
function readChildCpuTime() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(' ').slice(15);
  return 10 * (Number(user) + Number(system));
}

const readClock = process.env.CLOCK === 'cpu' ? readChildCpuTime : () => performance.now();

const computeMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function measureOnce({ cwd, args, before, input = '', codes = [0] }) {
  before?.();
  const options = { cwd, input, stdio: ['pipe', 'ignore', 'pipe'], env: { ...process.env, MEMPRUNE_NOW: TODAY } };
  const started = readClock();
  const { status, stderr } = spawnSync(process.execPath, ['--require', PROBE, ...args], options);
  if (!codes.includes(status)) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
  return { ms: Math.round(readClock() - started), mb: readPeakMegabytes() };
}

export const summarizeRuns = (runs) => ({
  ms: computeMedian(runs.map(({ ms }) => ms)),
  mb: computeMedian(runs.map(({ mb }) => mb)),
});

/** Median milliseconds and peak megabytes of each job. They take turns, so that a busy moment hits all alike. */
export function measure(jobs, rounds) {
  const runs = Array.from({ length: rounds }, () => jobs.map(measureOnce));
  return jobs.map((_, index) => summarizeRuns(runs.map((round) => round[index])));
}

export const formatMeasurement = ({ ms, mb }) => `${ms} ms, ${mb} MB`;

export const formatRatio = (a, b) => `${(a.ms / b.ms).toFixed(1)}x`;

export const printTable = (title, rows) => console.log(`\n${title}\n\n${markdownTable(rows)}`);
