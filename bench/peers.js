// memprune beside other tools, on the same rules.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { generateCodeFiles, toEntryFiles, toMarkdown, toRulerFiles, generateRules, toRulesyncFiles } from './corpus.js';
import { formatMeasurement, CLI, measure, printTable, formatRatio } from './measure.js';
import { runGit, generateHistory, createRepository } from './repository.js';

const PEERS = ['rulesync@56.0.1', '@intellectronica/ruler@0.3.44', '@yawlabs/ctxlint@0.14.1'];

/** The peers live in a temporary directory, so that they are no dependencies of the project. */
function installPeers() {
  const directory = join(tmpdir(), 'memprune-peers');
  mkdirSync(directory, { recursive: true });
  execFileSync(
    'npm',
    ['install', '--prefix', directory, '--ignore-scripts', '--no-audit', '--prefer-offline', ...PEERS],
    {
      stdio: 'ignore',
    },
  );
  return (name) => realpathSync(join(directory, 'node_modules/.bin', name));
}

/** Each run starts without a CLAUDE.md, so that each tool has the whole file to write. */
const createGenerateJob = (cwd, ...args) => ({
  cwd,
  args,
  before: () => rmSync(join(cwd, 'CLAUDE.md'), { force: true }),
});

export function benchmarkBuild(seed) {
  const getPeerPath = installPeers();
  const rows = [50, 2000, 10_000].map((count) => {
    const list = generateRules(count, seed);
    const [store, forRulesync, forRuler] = [toEntryFiles, toRulesyncFiles, toRulerFiles].map((files) =>
      createRepository([...files(list), ...generateCodeFiles(200)]),
    );
    const [ours, rulesync, ruler] = measure(
      [
        createGenerateJob(store, CLI, 'build'),
        createGenerateJob(forRulesync, getPeerPath('rulesync'), ...'generate -t claudecode -f rules'.split(' ')),
        createGenerateJob(
          forRuler,
          getPeerPath('ruler'),
          ...'apply --agents claude --local-only --no-mcp --no-gitignore --no-backup --no-skills'.split(' '),
        ),
      ],
      count === 50 ? 11 : 3,
    );
    for (const dir of [store, forRulesync, forRuler])
      if (!readFileSync(join(dir, 'CLAUDE.md'), 'utf8').includes(list.at(-1).content.trim()))
        throw new Error(`${dir} lacks the last rule`);
    return [
      count,
      formatMeasurement(ours),
      formatMeasurement(rulesync),
      formatMeasurement(ruler),
      formatRatio(rulesync.ms < ruler.ms ? rulesync : ruler, ours),
    ];
  });
  printTable('Generating', [['Entries', '`build`', 'rulesync', 'ruler', 'Lead over the faster'], ...rows]);
}

/** For each checkout, as many rounds are run as fit into this. */
const AUDIT_MS = 7000;

/** Both tools run with no arguments. AUDIT_REPOS may name real checkouts with their history, separated by colons. */
export function benchmarkAudit(seed) {
  const getPeerPath = installPeers();
  const generateRepository = (count) =>
    createRepository(
      ...generateHistory([['CLAUDE.md', toMarkdown(generateRules(count, seed))]], { files: 1000, commits: 1000 }),
    );
  const rows = (process.env.AUDIT_REPOS?.split(':') ?? [45, 230].map(generateRepository)).map((cwd) => {
    const jobs = [[CLI, 'audit'], [getPeerPath('ctxlint')]].map((args) => ({ cwd, args, codes: [0, 1] }));
    // Neither tool should pay for an index that is out of date, or for a cold disk.
    runGit(cwd, ['status']);
    measure(jobs.slice(0, 1), 1);
    const first = measure(jobs, 1);
    const rounds = Math.floor(AUDIT_MS / (first[0].ms + first[1].ms));
    const [ours, ctxlint] = rounds > 2 ? measure(jobs, rounds) : first;
    const [files, commits] = [
      runGit(cwd, ['ls-files']).split('\n').length,
      runGit(cwd, ['rev-list', '--count', 'HEAD']),
    ];
    return [
      basename(cwd),
      files,
      commits,
      formatMeasurement(ours),
      formatMeasurement(ctxlint),
      formatRatio(ctxlint, ours),
    ];
  });
  printTable('Auditing', [['Checkout', 'Files', 'Commits', '`audit`', 'ctxlint', 'Lead'], ...rows]);
}
