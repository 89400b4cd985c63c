import { findSecrets } from '../analysis/secrets/scan.js';
import { discoverInstructionFiles } from '../instructions/discover.js';
import { filterIgnoredPaths } from '../io/git/git.js';
import { runRules, createSecretMask } from '../lint/check.js';
import { rebuildStore } from '../lint/rebuild.js';
import type { Finding } from '../model/finding.js';
import { type FileChange, resolveRealPath } from '../model/snapshot.js';
import { summarizeImport, summarizeOtherFiles } from '../report/import.js';
import type { Granularity } from '../store/import/drafts.js';
import { planImport } from '../store/import/import.js';
import { MAIN_FILES } from '../store/import/main-file.js';
import type { Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { createLineLookup } from '../util/text.js';
import { findUnusedName } from '../util/text.js';
import { toIsoDate } from '../util/time.js';
import { applyRebuild } from './editing.js';
import { FindingsError } from './output.js';
import type { Project } from './project.js';

interface ImportFilesOptions {
  granularity: Granularity;
  dryRun?: boolean;
  /** Changes that `store` includes and that are not on disk yet. */
  pending?: FileChange[];
}

/** Imports the files, builds, and returns the summary. */
export async function importFiles(
  project: Project,
  store: Store,
  paths: string[],
  { granularity, dryRun = false, pending = [] }: ImportFilesOptions,
): Promise<string[]> {
  const [privatePath] = [
    ...paths.filter((path) => /\.local\.md$/.test(path)),
    ...filterIgnoredPaths(
      project.git,
      paths.filter((path) => !MAIN_FILES.includes(path)),
    ),
  ];
  if (privatePath)
    throw new UserError(
      `${privatePath} is private to this checkout, and entries are shared. Add what the team should get with \`memprune add\`.`,
    );
  await assertNoCredentials(store, paths);
  const imported = planImport(store, paths, { granularity, today: toIsoDate(project.now) });
  const { edits } = imported;
  const backups = paths.flatMap((path) => planBackup(project, path, edits));
  const rebuilt = await rebuildStore(store, [...backups, ...pending, ...edits], project.now);
  applyRebuild(project, rebuilt, { dryRun: dryRun || edits.length + pending.length === 0 });

  const { context } = rebuilt;
  // A symlink is reported under its destination's path, as in every other message.
  const files = imported.files.map((file) => ({ ...file, path: resolveRealPath(store.snapshot, file.path) }));
  const summary = summarizeImport(
    { ...imported, files },
    {
      dryRun,
      backups: backups.map(({ path }) => path),
      generated: context
        .generation()
        .outputs.filter(({ alwaysLoaded }) => alwaysLoaded)
        .map(({ path }) => path),
      findings: edits.length === 0 ? [] : (await runRules(context)).filter(({ rule }) => rule !== 'outdated'),
    },
  );
  const { snapshot, config } = context.store;
  const taken = new Set([
    ...paths.map((path) => resolveRealPath(snapshot, path)),
    ...context.generation().outputs.map(({ path }) => path),
  ]);
  const others = discoverInstructionFiles(snapshot, config).filter(({ path }) => !taken.has(path));
  return (await createSecretMask(context))([...summary, ...summarizeOtherFiles(others)]);
}

/** An entry or a backup would be a second copy of a credential, so this does not depend on the `secret` rule's severity. */
async function assertNoCredentials({ snapshot }: Store, paths: readonly string[]): Promise<void> {
  const texts = paths.map((path) => snapshot.read(path) ?? '');
  const findings = (await findSecrets(texts)).map(({ text, offset, kind }): Finding => ({
    rule: 'secret',
    severity: 'error',
    file: paths[text] ?? '',
    line: createLineLookup(texts[text] ?? '')(offset),
    keys: [],
    message: `This is a credential (${kind}), and an import would copy it. Revoke it, write the name of its variable instead, and import again.`,
  }));
  if (findings.length > 0) throw new FindingsError(findings);
}

/** Returns a `.bak` copy of a file that the import changes, unless HEAD has the same text. */
function planBackup({ git, snapshot }: Project, inputPath: string, edits: readonly FileChange[]): FileChange[] {
  const path = resolveRealPath(snapshot, inputPath);
  if (!edits.some((edit) => edit.path === path)) return [];
  const committed = git.tryRead(['rev-parse', '--verify', '--quiet', `HEAD:./${path}`]);
  if (committed && committed === git.tryRead(['hash-object', '--', path])) return [];
  return [
    {
      path: `${findUnusedName(path, (name) => snapshot.read(`${name}.bak`) !== undefined)}.bak`,
      text: snapshot.read(path) ?? '',
    },
  ];
}
