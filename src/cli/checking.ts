import { applyToDisk } from '../io/fs/apply.js';

import { runRules, createSecretMask } from '../lint/check.js';

import { applyFixes, type Correction } from '../lint/fixes.js';
import { hasEntries } from '../lint/footprint.js';
import type { StoreContext } from '../lint/rule.js';
import { isStoreEvent } from '../model/sync.js';
import type { Finding } from '../model/finding.js';
import { toJson } from '../report/escape.js';
import { formatCorrections, type FindingFormat, toPublicFinding } from '../report/findings.js';
import { toSarif } from '../report/sarif.js';
import { loadStore, type Store } from '../store/load/store.js';
import { applyEdits, syncWorkingTree, loadEditableStore } from './editing.js';
import { type ExitCode, getExitCode, print, warn } from './output.js';
import { openProject, type Project } from './project.js';

export interface CheckOptions {
  format: FindingFormat;
  fix?: boolean;
}

interface CheckResult<Subject> {
  project: Project;
  subject: Subject;
  findings: Finding[];
  /** The lines that `--fix` changed. `findings` are those that remain. */
  corrections: Correction[];
}

type Checkable = { context: StoreContext; rules?: readonly string[] };

export async function checkProject<Subject extends Checkable>(
  opened: Project,
  createSubject: (store: Store) => Subject,
  { fix = false },
): Promise<CheckResult<Subject>> {
  const corrections = fix ? await applyCorrections(opened, createSubject) : [];
  const project = fix ? openProject(opened.root) : opened;
  const store = loadStore(project.snapshot);
  // Without a store, a generated block is a copy from another project and has nothing to sync with.
  const subject = createSubject(hasEntries(store) ? await syncWorkingTree(project, store) : store);
  return { project, subject, findings: await runRules(subject.context, subject.rules), corrections };
}

async function applyCorrections(
  project: Project,
  createSubject: (store: Store) => Checkable,
  maySync = true,
): Promise<Correction[]> {
  const loaded = loadStore(project.snapshot);
  const store = loaded.entries.length > 0 || loaded.core ? await loadEditableStore(project) : loaded;
  // A direct edit of a generated file is synced first, so that its fix applies to the entry's file.
  if (maySync && store.sync?.events.some(isStoreEvent)) {
    await applyEdits(project, store, []);
    return applyCorrections(openProject(project.root), createSubject, false);
  }
  const { context, rules } = createSubject(store);
  const { changes, corrections } = applyFixes(store.snapshot, await runRules(context, rules));
  if (changes.length === 0) return [];
  if (store === loaded) applyToDisk(project.root, project.snapshot, changes);
  else await applyEdits(project, store, changes);
  return (await createSecretMask(context))(corrections);
}

const SHALLOW_CLONE_WARNING =
  'This clone is shallow, so findings that need git history are missing. Run `git fetch --unshallow` to get them.';

/** Prints `text()` in the text format. In JSON, the fields of `data` are added beside the findings. */
export function printCheckResult(
  { project, findings, corrections }: CheckResult<unknown>,
  { format, fix }: CheckOptions,
  text: () => string,
  data: object = {},
): ExitCode {
  const corrected = formatCorrections(corrections);
  if (format === 'json')
    print(toJson({ findings: findings.map(toPublicFinding), ...(fix && { corrections }), ...data }));
  else if (format === 'text') print([corrected.join('\n'), text()].filter(Boolean).join('\n\n'));
  else {
    print(toJson(toSarif(findings, project.git.tryRead(['rev-parse', '--show-prefix']) ?? '')));
    if (corrected.length > 0) warn(corrected);
  }
  if (project.snapshot.history().isShallow()) warn([SHALLOW_CLONE_WARNING]);
  return getExitCode(findings);
}
