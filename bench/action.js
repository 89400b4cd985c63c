// The Action's jobs against the loopback GitHub, whose own work for a fetch or a commit is part of each time.
import { subscribe } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { GitHub } from '../__tests__/support/github.js';
import { Runner } from '../__tests__/support/runner.js';
import { generateAgedRules, toEntryFiles, toMarkdown, generateRules, getSourcePath, generateSource } from './corpus.js';
import { GROWTH_HEADER, growthCells, SIZES } from './growth.js';
import {
  formatMeasurement,
  DIST,
  readPeakMegabytes,
  printTable,
  PROBE,
  createTempDirectory,
  summarizeRuns,
  TODAY,
} from './measure.js';
import { generateHistory, toFastImportStream } from './repository.js';

const gitSockets = new Set();
subscribe('http.server.request.start', ({ request, socket }) => {
  if (request.url.endsWith('/git-upload-pack')) gitSockets.add(socket);
});

async function createProject(memory, size) {
  const github = await GitHub.start(createTempDirectory());
  github.today = TODAY;
  github.git(['fast-import', '--quiet', '--force'], { input: toFastImportStream(generateHistory(memory, size)) });
  return {
    github,
    runner: new Runner({ github, scratch: createTempDirectory(), bundle: join(DIST, 'action/index.js') }),
  };
}

/** `event` gets the options for the runner's method. */
async function measureEvent(event) {
  gitSockets.clear();
  const { code, log, milliseconds, calls, fetches } = await event({ env: { NODE_OPTIONS: `--require "${PROBE}"` } });
  if (code !== 0) throw new Error(log);
  const bytes = [...gitSockets].reduce((total, { bytesWritten }) => total + bytesWritten, 0);
  const fetched = `${(bytes / 1e6).toFixed(1)} MB in ${fetches.length}`;
  return { ms: Math.round(milliseconds), mb: readPeakMegabytes(), calls: calls.length, fetched };
}

export async function benchmarkQuietPull(seed) {
  const { github, runner } = await createProject(toEntryFiles(generateRules(50, seed)), { files: 1000, commits: 100 });
  await runner.push();
  github.commit('topic', { 'README.md': 'Hello' });
  const pull = github.openPull('topic');
  const rows = [];
  for (const action of ['opened', 'synchronize']) {
    const runs = [];
    while (runs.length < 7)
      runs.push(await measureEvent((options) => runner.pullRequest(pull, { action, ...options })));
    rows.push([action, formatMeasurement(summarizeRuns(runs)), runs[0].calls]);
  }
  github.stop();
  printTable('A pull request that affects no memory', [['Event', 'Time', 'API calls'], ...rows]);
}

export async function benchmarkEvents(seed) {
  const columns = [];
  for (const size of SIZES) {
    const list = generateAgedRules(size.entries, seed);
    const { github, runner } = await createProject(toEntryFiles(list), size);
    const edits = (tag) =>
      toEntryFiles(list.slice(0, 20).map((rule) => ({ ...rule, content: `${rule.content} ${tag}.` })));
    const pullOf = (branch, files) => github.commit(branch, Object.fromEntries(files)) && github.openPull(branch);
    const opened = (pull) => measureEvent((options) => runner.pullRequest(pull, { action: 'opened', ...options }));
    github.commit('main', Object.fromEntries(edits('Pushed')));
    columns.push({
      '`push`': await measureEvent((options) => runner.push(options)),
      '`pull_request` (code)': await opened(pullOf('code', [[getSourcePath(50), generateSource(51)]])),
      '`pull_request` (entries)': await opened(pullOf('review', edits('Reviewed'))),
      '`merge_group`': await measureEvent((options) => runner.mergeGroup(pullOf('queue', edits('Queued')), options)),
      '`schedule`': await measureEvent((options) => runner.schedule(options)),
    });
    github.stop();
  }
  const rows = Object.keys(columns[0]).map((event) => [
    event,
    ...growthCells(columns.map((column) => column[event])),
    columns[0][event].calls,
  ]);
  printTable("The Action's jobs, one run each", [['Event', ...GROWTH_HEADER, 'API calls'], ...rows]);
}

export async function benchmarkWeekly(seed) {
  const memories = {
    '1,000 entries': toEntryFiles(generateAgedRules(1000, seed)),
    'No store, 300 rules': [['CLAUDE.md', toMarkdown(generateRules(300, seed))]],
  };
  const rows = [];
  for (const [name, memory] of Object.entries(memories)) {
    const { github, runner } = await createProject(memory, { files: 100_000, commits: 20_000 });
    const run = await measureEvent((options) => runner.schedule(options));
    rows.push([name, formatMeasurement(run), run.fetched, run.calls]);
    github.stop();
  }
  printTable('The weekly job on 100,000 files and 20,000 commits, from a checkout of one commit', [
    ['Memory', 'Time', 'Git fetches', 'API calls'],
    ...rows,
  ]);
}
