// How each command's time grows with the store, the repository and its history.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  generateAgedRules,
  generateCodeFiles,
  toEntryFiles,
  toMarkdown,
  generateRules,
  getSourcePath,
  generateSource,
} from './corpus.js';
import { GROWTH_HEADER, growthCells, SIZES } from './growth.js';
import { formatMeasurement, CLI, measure, printTable, createTempDirectory, TODAY } from './measure.js';
import { commitFiles, runGit, generateHistory, createRepository, writeFiles } from './repository.js';

function writeAgentLog(cwd, megabytes) {
  const file = join(createTempDirectory(), 'log.jsonl');
  const record = (type, block) =>
    `${JSON.stringify({ type, timestamp: TODAY, cwd, message: { role: type, content: [block] } })}\n`;
  const prose = toMarkdown(generateRules(15, 99));
  for (let written = 0, n = 0; written < megabytes * 1e6; n++) {
    const turn = [
      record('assistant', { type: 'text', text: prose.slice(n % 500, 400 + (n % 500)) }),
      record('assistant', { type: 'tool_use', input: { file_path: join(cwd, getSourcePath(n)), content: prose } }),
      record('user', { type: 'tool_result', content: prose.repeat(2) }),
    ].join('');
    appendFileSync(file, turn);
    written += turn.length;
  }
  return file;
}

function measureCommands(size, seed) {
  const list = generateAgedRules(size.entries, seed);
  const cwd = createRepository(...generateHistory(toEntryFiles(list), size));
  const job = (command, before) => ({ cwd, args: [CLI, ...command.split(' ')], before });
  measure([job('build')], 1);
  commitFiles(cwd, []);
  commitFiles(cwd, [[getSourcePath(50), generateSource(51)]]);
  commitFiles(cwd, toEntryFiles(list.slice(0, 20).map((rule) => ({ ...rule, content: `${rule.content} Ask first.` }))));
  const reset = () => {
    runGit(cwd, ['reset', '--quiet', '--hard']);
    runGit(cwd, ['clean', '--quiet', '--force', '-d']);
  };
  const document = toMarkdown(list);
  const plain = () => {
    reset();
    rmSync(join(cwd, 'memories'), { recursive: true });
    writeFiles(cwd, [['CLAUDE.md', document]]);
  };
  const jobs = {
    build: job('build', reset),
    check: job('check'),
    'diff (code)': job('diff HEAD~2 HEAD~1'),
    'diff (entries)': job('diff HEAD~1 HEAD'),
    list: job('list'),
    explain: job(`explain ${list[0].key}`),
    log: job('log'),
    inject: job('inject --no-stdin'),
    'hit --transcript': job(`hit --transcript ${writeAgentLog(cwd, 1)}`),
    add: job('add --content Breathe.', reset),
    archive: job(`archive ${list[0].key}`, reset),
    prune: job('prune', reset),
    audit: job('audit', plain),
    import: job('import', plain),
  };
  return Object.entries(jobs).map(([name, each]) => [name, measure([each], 1)[0]]);
}

export function benchmarkCommands(seed) {
  const columns = SIZES.map((size) => measureCommands(size, seed));
  const rows = columns[0].map(([name], row) => [
    name.replace(/^[^(]*[^( ]/, '`$&`'),
    ...growthCells(columns.map((column) => column[row][1])),
  ]);
  printTable('Commands', [['Command', ...GROWTH_HEADER], ...rows]);
}

export function benchmarkExtremes(seed) {
  const small = createRepository([...toEntryFiles(generateRules(50, seed)), ...generateCodeFiles(200)]);
  const alike = generateRules(10_000, seed).map((rule, n) => ({
    ...rule,
    content: `Always run the unit tests before you push${n % 2 ? '' : ' a change'}.`,
  }));
  const twins = createRepository(toEntryFiles(alike));
  const edited = generateRules(500, seed);
  const edits = Array.from({ length: 5000 }, (_, n) => toEntryFiles([{ ...edited[n % edited.length], version: n }]));
  const bullets = Array.from({ length: 180_000 }, (_, n) => `- r${n % 9973}\n`).join('');
  const jobs = {
    'the session hook, 20 MB log, 50 entries': {
      cwd: small,
      args: [CLI, 'hit', '--hook'],
      input: JSON.stringify({ transcript_path: writeAgentLog(small, 20) }),
    },
    '`hit --transcript`, 200 MB log': { cwd: small, args: [CLI, 'hit', '--transcript', writeAgentLog(small, 200)] },
    '`log`, 5,000 commits': { cwd: createRepository(...edits), args: [CLI, 'log'] },
    '`inject`, 50 entries': { cwd: small, args: [CLI, 'inject', '--no-stdin'] },
    '`check`, 10,000 nearly identical entries': { cwd: twins, args: [CLI, 'check'] },
    '`prune --dry-run`, the same': { cwd: twins, args: [CLI, 'prune', '--dry-run'] },
    '`audit`, a file of 180,000 bullets': { cwd: createRepository([['CLAUDE.md', bullets]]), args: [CLI, 'audit'] },
  };
  printTable('Other work', [
    ['Work', 'Time'],
    ...Object.entries(jobs).map(([name, job]) => [name, formatMeasurement(measure([job], 1)[0])]),
  ]);
}
