// Usage: node bench/search.js [DIRECTORY] [--misses]. Measures `search_memory` through the MCP client.
// DIRECTORY has the real file of each repository in search-sources.tsv, at that commit, as OWNER__NAME/memory.txt.
// With DIRECTORY it measures the ranking, and without it the speed. On a busy Linux machine, set CLOCK=cpu.
import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, createTempDirectory, printTable } from './measure.js';

const SECTION_COUNT = 2000;

const { values, positionals } = parseArgs({ options: { misses: { type: 'boolean' } }, allowPositionals: true });
// The tasks and their `lines`, which lie in a right section, are model-written. The misses of the set `holdout` were never read.
const tasks = readFileSync(new URL('search-tasks.tsv', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'))
  .map(([set, repository, lines, query]) => ({ set, repository, lines: lines.split(','), query }));

/** Starts the server in a new repository that `populate` fills. */
async function startServer(populate) {
  const directory = createTempDirectory();
  execFileSync('git', ['init', '--quiet', directory]);
  populate(directory);
  const client = new Client({ name: 'bench', version: '0' });
  const transport = new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', directory] });
  await client.connect(transport);
  const search = async (query) => {
    const { content, isError } = await client.callTool({ name: 'search_memory', arguments: { query } });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text).results;
  };
  return { pid: transport.pid, search, [Symbol.asyncDispose]: () => client.close() };
}

/** The returned text must contain a labelled line, or be the start of the section that a labelled heading opens. */
function isRight({ location, text }, labelledLines, fileLines) {
  const headingLine = location.split(':').at(-1);
  return labelledLines.some((line) => line === headingLine || text.split('\n').includes(fileLines[line - 1]));
}

async function measureAccuracy(sourceDirectory) {
  const results = [];
  for (const [repository, ownTasks] of Map.groupBy(tasks, (task) => task.repository)) {
    const file = join(sourceDirectory, repository.replace('/', '__'), 'memory.txt');
    const fileLines = readFileSync(file, 'utf8').split(/\r?\n/);
    await using server = await startServer((directory) => copyFileSync(file, join(directory, 'CLAUDE.md')));
    for (const task of ownTasks) {
      const found = await server.search(task.query);
      const rank = found.findIndex((result) => isRight(result, task.lines, fileLines)) + 1 || Infinity;
      results.push({ ...task, rank });
      if (values.misses && rank > 3) console.log([task.set, repository, task.query, found[0]?.id].join(' | '));
    }
  }
  const groups = [
    ...Map.groupBy(results, ({ set }) => set),
    ['Chinese, both sets', results.filter(({ query }) => /\p{sc=Han}/u.test(query))],
  ];
  const countWithin = (group, limit) => String(group.filter(({ rank }) => rank <= limit).length);
  printTable('Rank of the right section', [
    ['Tasks', 'Count', 'First', 'First three', 'First five'],
    ...groups.map(([name, group]) => [name, ...[Infinity, 1, 3, 5].map((limit) => countWithin(group, limit))]),
  ]);
}

/** Each section has five of the task sentences, so every query matches hundreds of sections. */
const createSectionText = (index) =>
  [1, 7, 11, 13, 17]
    .map((step) => `- ${tasks[(index * step + Math.floor(index / step)) % tasks.length].query}.`)
    .join('\n');

const LAYOUTS = {
  'Sections of CLAUDE.md': (directory) => {
    const sections = Array.from(
      { length: SECTION_COUNT },
      (_, index) => `## Part ${index}\n\n${createSectionText(index)}\n`,
    );
    writeFileSync(join(directory, 'CLAUDE.md'), sections.join('\n'));
    return 'CLAUDE.md';
  },
  'Entry files': (directory) => {
    mkdirSync(join(directory, 'memories'));
    for (let index = 0; index < SECTION_COUNT; index++)
      writeFileSync(
        join(directory, `memories/part-${index}.yaml`),
        `title: Part ${index}\ncontent: |\n${createSectionText(index).replace(/^/gm, '  ')}\n`,
      );
    return 'memories/part-0.yaml';
  },
};

/** Returns the CPU milliseconds of the process `pid` and its ended children. Linux counts in hundredths of a second. */
const readCpuTime = (pid) =>
  readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(' ')
    .slice(13, 17)
    .reduce((sum, ticks) => sum + 10 * ticks, 0);

async function measureSpeed() {
  const rows = [];
  for (const [name, writeLayout] of Object.entries(LAYOUTS)) {
    let editedFile;
    await using server = await startServer((directory) => (editedFile = join(directory, writeLayout(directory))));
    const readClock = () => (process.env.CLOCK === 'cpu' ? readCpuTime(server.pid) : performance.now());
    const timeSearch = async ({ query }) => {
      const started = readClock();
      await server.search(query);
      return readClock() - started;
    };
    const first = await timeSearch(tasks[0]);
    const times = [];
    for (const task of tasks) times.push(await timeSearch(task));
    times.sort((a, b) => a - b);
    appendFileSync(editedFile, '  - One more rule.\n');
    const percentiles = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
    rows.push([name, ...[...percentiles, first, await timeSearch(tasks[0])].map((ms) => `${Math.round(ms)} ms`)]);
  }
  printTable(`Round trip at ${SECTION_COUNT} sections`, [
    ['Memory', 'Median', '95th percentile', 'First call', 'After an edit'],
    ...rows,
  ]);
}

await (positionals[0] ? measureAccuracy(positionals[0]) : measureSpeed());
