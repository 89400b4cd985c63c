// Compares the files that each real CLI sends to its model with those that `memprune audit` lists for it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { captureRequest } from './capture.js';
import { writeFiles } from './files.js';
import { FIXTURES } from './fixtures.js';

const CLI = resolve(import.meta.dirname, '../..', process.env.MEMPRUNE_DIST ?? 'dist', 'cli/index.js');
const AGENT_NAMES = { claude: 'Claude Code', codex: 'Codex', copilot: 'Copilot', gemini: 'Gemini CLI' };

/** Appends a marker to each instruction file, the same for identical texts. Returns the files and the markers by path. */
function addMarkers(files) {
  const markers = new Map();
  const entries = Object.entries(files).map(([path, text]) => {
    if (typeof text !== 'string' || /settings\.json$|\.toml$/.test(path) || /^<!--.*-->$/.test(text))
      return [path, text];
    markers.set(path, `MARKER${hash('sha1', text || path).slice(0, 8)}`);
    return [path, `${text}\n\n${markers.get(path)}\n`];
  });
  return { files: Object.fromEntries(entries), markers };
}

function listAuditedPaths(directory, agentName) {
  const { stdout } = spawnSync(process.execPath, [CLI, 'audit', '--format', 'json'], { cwd: directory });
  const { sessions, cutoffs } = JSON.parse(stdout);
  const paths = sessions.find(({ agent }) => agent === agentName)?.files.map(({ path }) => path) ?? [];
  // A truncated file loses its marker, which is on the last line.
  return paths.filter((path) => !cutoffs.some(({ agent, file }) => agent === agentName && file === path));
}

for (const [name, fixture] of Object.entries(FIXTURES))
  for (const agentId of fixture.agentIds)
    test(`${agentId}: ${name}`, async () => {
      using directory = mkdtempDisposableSync(join(tmpdir(), 'memprune-conformance-'));
      const { files, markers } = addMarkers(fixture.files);
      writeFiles(directory.path, files);
      execFileSync('git', ['init', '--quiet'], { cwd: directory.path });

      const { text } = await captureRequest(agentId, directory.path);
      const pathsByMarker = new Map([...markers].map(([path, marker]) => [marker, path]));
      const toPaths = (list) => list.map((marker) => pathsByMarker.get(marker)).sort();
      const audited = listAuditedPaths(directory.path, AGENT_NAMES[agentId]).flatMap((path) => markers.get(path) ?? []);
      assert.deepEqual(toPaths(audited), toPaths(text.match(/MARKER\w{8}/g) ?? []));
    });
