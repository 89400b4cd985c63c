import { buildMemoryVersion, type MemoryVersion, createSingleFileMemory } from '../inject/eval/memory-text.js';
import { getCurrentTime } from '../io/clock.js';
import { BlobCache, createCommitSnapshot } from '../io/git/commit-snapshot.js';
import { runRules } from '../lint/check.js';
import { createMemoryContext } from '../lint/memory.js';
import { isError } from '../model/finding.js';
import type { Snapshot } from '../model/snapshot.js';
import { loadStore } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { isFile, readText } from './named-files.js';
import { FindingsError } from './output.js';
import type { Project } from './project.js';
import { assertServable } from './serving.js';

/** Loads `version`: "none", "current", a file, a git revision, or "revision:file". */
export async function loadMemoryVersion({ snapshot, git }: Project, version: string): Promise<MemoryVersion> {
  if (version === 'none') return createSingleFileMemory('');
  if (version === 'current') return loadSnapshotMemory(snapshot, 'The working tree');
  if (isFile(version)) return createSingleFileMemory(readText(version));
  const [, revision = version, file] = /^([^:]+):(.+)$/.exec(version) ?? [];
  const commit = git.resolveCommit(revision);
  if (!commit) throw new UserError(`\`${version}\` is not none, current, a file or a git revision.`);
  const revisionSnapshot = createCommitSnapshot(new BlobCache(git), commit);
  if (file === undefined) return loadSnapshotMemory(revisionSnapshot, revision);
  const text = revisionSnapshot.read(file);
  if (text === undefined) throw new UserError(`${revision} has no ${file}.`);
  return createSingleFileMemory(text);
}

async function loadSnapshotMemory(snapshot: Snapshot, label: string): Promise<MemoryVersion> {
  const store = loadStore(snapshot);
  await assertServable(store);
  // Hand-written text and imported files are also sent to the endpoint, so check them too.
  const errors = (await runRules(createMemoryContext(store, getCurrentTime()), ['schema', 'secret'])).filter(isError);
  if (errors.length > 0) throw new FindingsError(errors, 'No model is given a memory with errors.');
  const memory = buildMemoryVersion(store);
  if (!memory) throw new UserError(`${label} has no entries, CLAUDE.md or AGENTS.md.`);
  return memory;
}
