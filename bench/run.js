// Usage: npm run bench [-- part...]. SEED picks other generated rules. On a busy Linux machine, CLOCK=cpu times the
// commands by CPU time.
import { cpus } from 'node:os';
import { benchmarkEvents, benchmarkQuietPull, benchmarkWeekly } from './action.js';
import { benchmarkCommands, benchmarkExtremes } from './commands.js';
import { benchmarkOrg } from './org.js';
import { benchmarkAudit, benchmarkBuild } from './peers.js';

const PARTS = {
  build: benchmarkBuild,
  audit: benchmarkAudit,
  quietPull: benchmarkQuietPull,
  extremes: benchmarkExtremes,
  commands: benchmarkCommands,
  jobs: benchmarkEvents,
  weekly: benchmarkWeekly,
  org: benchmarkOrg,
};
const requestedParts = process.argv.slice(2);
const seed = Number(process.env.SEED ?? 1);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, seed ${seed}`);
for (const name of requestedParts.length > 0 ? requestedParts : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  const started = performance.now();
  await PARTS[name](seed);
  console.error(`${name} took ${Math.round((performance.now() - started) / 1000)} s.`);
}
