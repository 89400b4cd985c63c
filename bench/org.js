// `memprune org` on generated repositories behind a loopback GitHub, whose own work is part of each time.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Organization } from '../__tests__/support/github-org.js';
import { toMarkdown, generateRules } from './corpus.js';
import { CLI, readPeakMegabytes, printTable, PROBE, createTempDirectory, TODAY } from './measure.js';
import { generateHistory, toFastImportStream } from './repository.js';

const REPOSITORY_COUNTS = [25, 50, 200];
const SHARD_COUNT = 4;

async function runOrg({ env }, args) {
  const options = { env: { ...process.env, GITHUB_API_URL: '', ...env, MEMPRUNE_NOW: TODAY }, maxBuffer: 1 << 28 };
  const command = ['--require', PROBE, CLI, 'org', ...args, '--format', 'json'];
  const startTime = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, command, options);
  return { stdout, cells: [`${((performance.now() - startTime) / 1000).toFixed(1)} s`, `${readPeakMegabytes()} MB`] };
}

export async function benchmarkOrg(seed) {
  const organization = await Organization.start(createTempDirectory());
  const rows = [];
  let unsharded;
  for (const repositoryCount of REPOSITORY_COUNTS) {
    for (let index = organization.repositories.size; index < repositoryCount; index++) {
      const memory = [['CLAUDE.md', toMarkdown([...generateRules(10, seed), ...generateRules(50, seed + index + 1)])]];
      const input = toFastImportStream(generateHistory(memory, { files: 300, commits: 30 }));
      organization.addRepository(`service-${index}`).git(['fast-import', '--quiet'], { input });
    }
    unsharded = await runOrg(organization, ['acme']);
    const { totals, repeatedRules } = JSON.parse(unsharded.stdout);
    if (totals.withMemory !== repositoryCount) throw new Error(`Audited ${totals.withMemory} of ${repositoryCount}.`);
    rows.push([`${repositoryCount} repositories`, ...unsharded.cells, totals.warnings, repeatedRules.length]);
  }

  const directory = createTempDirectory();
  const files = Array.from({ length: SHARD_COUNT }, (_, index) => join(directory, `${index + 1}.json`));
  for (const [index, file] of files.entries()) {
    const shard = `${index + 1}/${SHARD_COUNT}`;
    const { stdout, cells } = await runOrg(organization, ['acme', '--shard', shard]);
    writeFileSync(file, stdout);
    rows.push([`Shard ${shard}: ${JSON.parse(stdout).totals.repositories} repositories`, ...cells]);
  }
  const merged = await runOrg(organization, ['--merge', ...files]);
  organization.stop();
  if (merged.stdout !== unsharded.stdout) throw new Error('The merged report differs from the unsharded one.');
  printTable('An organisation whose repositories have 60 rules, 300 files and 30 commits each', [
    ['Run', 'Time', 'Peak memory', 'Warnings', 'Repeated rules'],
    ...rows,
    ['Merge, byte-identical to the unsharded report', ...merged.cells],
  ]);
}
