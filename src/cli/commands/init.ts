import { applyToDisk } from '../../io/fs/apply.js';
import { CONFIG_FILE, CONFIG_FILES } from '../../model/config.js';
import { type FileChange, overlayChanges } from '../../model/snapshot.js';
import { findMiscasedFiles } from '../../instructions/discover.js';
import { StoreEditor } from '../../store/edit/store-editor.js';
import { MAIN_FILES, findMainFiles } from '../../store/import/main-file.js';
import { loadStore, type Store } from '../../store/load/store.js';
import { UserError } from '../../util/errors.js';
import { toIsoDate } from '../../util/time.js';
import { applyEdits, loadEditableStore } from '../editing.js';
import { importFiles } from '../importing.js';
import { type ExitCode, EXIT, printLines } from '../output.js';
import { showProgress } from '../progress.js';
import { openProject, type Project } from '../project.js';
import { SETTINGS_FILE, addSessionHook } from '../setup/session-hook.js';
import { summarizeProject } from '../setup/summary.js';
import { renderConfig, STARTERS } from '../setup/templates.js';
import { upgradeWorkflow, writeWorkflow } from '../setup/workflow.js';

interface Options {
  name?: string;
  desc?: string;
  action?: string;
  hooks?: boolean;
  plain?: boolean;
  import?: boolean;
  mcp?: boolean;
  upgradeWorkflow?: boolean;
}

const GITHUB_ADVICE = [
  'Prune pull requests need one GitHub setting, in the repository and in its organisation:',
  '  Settings > Actions > General > Workflow permissions > Allow GitHub Actions to create and approve pull requests',
  "With the default token, checks on the bot's commits wait for a person to approve them. If you have required",
  'checks, pass a GitHub App token as `github-token` and they start by themselves.',
];

export default async function runInit(options: Options): Promise<ExitCode> {
  const { name, desc, action, hooks, plain, mcp } = options;
  showProgress('Setting up');
  if (action !== undefined && !/^[\w./@:-]+$/.test(action))
    throw new UserError(`\`--action\` takes an address such as owner/repo@v3, not "${action}".`);
  const project = openProject();
  if (options.upgradeWorkflow) {
    printLines([upgradeWorkflow(project)]);
    return EXIT.clean;
  }
  const { root, snapshot } = project;
  const store = options.import ? await loadEditableStore(project) : loadStore(snapshot);
  // These throw on an invalid settings file, so they are planned before any write.
  const hook = hooks ? addSessionHook(snapshot.read(SETTINGS_FILE)) : undefined;
  const registration = mcp
    ? (await import('../setup/mcp-config.js')).planMcpRegistration(snapshot, store.config)
    : undefined;

  const hasConfig = CONFIG_FILES.some((file) => snapshot.read(file) !== undefined);
  const config = hasConfig || plain ? [] : [{ path: CONFIG_FILE, text: renderConfig({ name, description: desc }) }];
  const imported = options.import ? await fillStore(project, store, config) : [];
  applyToDisk(root, snapshot, [
    ...(options.import ? [] : config),
    ...(hook ? [{ path: SETTINGS_FILE, text: hook }] : []),
    ...(registration?.changes ?? []),
  ]);
  printLines([
    ...(root === process.cwd()
      ? []
      : [`The project's root is ${root}. For a project in this directory, make memories/ here first.`]),
    ...(plain ? [] : [hasConfig ? 'Kept the existing config.' : `Wrote ${CONFIG_FILE}.`]),
    ...imported,
    writeWorkflow(project, action),
    ...(hooks
      ? [hook ? `Added a SessionEnd hook to ${SETTINGS_FILE}.` : `The hook is already in ${SETTINGS_FILE}.`]
      : []),
    ...(registration?.messages ?? []),
    '',
    ...GITHUB_ADVICE,
    '',
    ...(await summarizeProject(openProject())),
  ]);
  return EXIT.clean;
}

/** Imports the main files. Without any, it writes starter entries. */
async function fillStore(project: Project, store: Store, config: FileChange[]): Promise<string[]> {
  const mains = findMainFiles(project.snapshot);
  const [main] = mains;
  const miscased = findMiscasedFiles(project.snapshot, store.config).find(({ expectedPath }) =>
    MAIN_FILES.includes(expectedPath),
  );
  if (miscased && !main && store.entries.length === 0)
    throw new UserError(
      `Where case counts, as on Linux, agents do not find ${miscased.path}. Rename it with \`git mv ${miscased.path} ${miscased.expectedPath}\`, then run this again.`,
    );
  if (store.entries.length > 0) {
    applyToDisk(project.root, project.snapshot, config);
    return [`Kept the store as it is.${main ? ` \`memprune import\` takes any hand-written text of ${main}.` : ''}`];
  }
  const configured = loadStore(overlayChanges(project.snapshot, config));
  if (main) return importFiles(project, configured, mains, { granularity: 'heading', pending: config });
  const editor = new StoreEditor(configured);
  const files = STARTERS.map((fields) =>
    editor.createEntry(`${store.config.memories_dir}/${fields.key ?? ''}.yaml`, {
      ...fields,
      created_at: toIsoDate(project.now),
    }),
  );
  await applyEdits(project, store, [...config, ...editor.listChanges()]);
  return [`Wrote starter entries to replace with your own: ${files.join(', ')}.`];
}
