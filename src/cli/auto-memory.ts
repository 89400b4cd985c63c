import { createInterface } from 'node:readline/promises';
import { readAutoMemory } from '../io/fs/auto-memory.js';
import { planProposal } from '../review/proposal.js';
import type { EntryFields } from '../model/entry.js';
import type { AutoMemoryNote } from '../store/import/auto-memory.js';
import { UserError } from '../util/errors.js';
import { formatSuggestion } from '../util/suggest.js';
import { formatCount, formatPartialList, truncateToLine } from '../util/text.js';
import { loadValidStore, syncWorkingTree } from './editing.js';
import { EXIT, type ExitCode, printLines } from './output.js';
import { openProject, type Project } from './project.js';
import { proposeEntry } from './proposing.js';

/** `source` identifies an imported note later, also when the entry has been reworded or archived. */
const toEntryFields = ({ name, content, why }: AutoMemoryNote): EntryFields => ({
  content,
  why,
  source: `auto-memory:${name}`,
});

/** Imports the notes in `names`. With no names, lists the notes that the memory lacks and, in a terminal, asks. */
export async function importAutoMemory(names: string[], { dryRun = false }): Promise<ExitCode> {
  const project = openProject();
  const { directory, notes } = readAutoMemory(project.git);
  if (notes.length === 0 && names.length === 0) {
    printLines([`Claude Code has no notes for this project in ${directory}.`]);
    return EXIT.clean;
  }
  const picked = (names.length > 0 ? names : await askForNames(project, notes)).map((name) => {
    const note = notes.find((each) => each.name === name.replace(/\.md$/, ''));
    if (note) return note;
    const suggestion = formatSuggestion(
      name,
      notes.map((each) => each.name),
    );
    throw new UserError(`There is no note \`${name}\` in ${directory}.${suggestion}`);
  });
  let exitCode: ExitCode = EXIT.clean;
  for (const note of new Set(picked)) {
    const proposal = await proposeEntry(openProject(), toEntryFields(note), { dryRun });
    if (proposal.status === 'added') {
      const { key, file } = proposal.plan;
      printLines([`${dryRun ? 'Would add' : 'Added'} \`${key}\` in ${file}, from ${note.name}.`]);
    } else {
      printLines([`Did not import ${note.name}: ${proposal.reasons.join(' ')}`]);
      exitCode = EXIT.findings;
    }
  }
  return exitCode;
}

async function askForNames(project: Project, notes: readonly AutoMemoryNote[]): Promise<string[]> {
  const store = await syncWorkingTree(project, await loadValidStore(project));
  const sources = new Set(store.entries.map(({ source }) => source));
  const [offered, blocked, known]: [string[], string[], string[]] = [[], [], []];
  const lines: string[] = [];
  for (const note of notes.filter(({ isPersonal }) => !isPersonal)) {
    const fields = toEntryFields(note);
    const proposal = sources.has(fields.source) ? undefined : await planProposal(store, fields, project.now);
    if (!proposal || proposal.status === 'duplicate') known.push(note.name);
    else if (proposal.status !== 'added') blocked.push(`Cannot import ${note.name}: ${proposal.reasons.join(' ')}`);
    else lines.push(`${offered.push(note.name)}. ${note.name}: ${truncateToLine(note.content)}`);
  }
  const personal = notes.flatMap(({ name, isPersonal }) => (isPersonal ? name : []));
  printLines([
    `Claude Code has ${formatCount(offered.length, 'note')} to add to the team's memory${offered.length > 0 ? ':' : '.'}`,
    ...lines,
    ...blocked,
    ...(known.length > 0 ? [`Already in the memory: ${formatPartialList(known, 20)}.`] : []),
    ...(personal.length > 0 ? [`Personal, so not offered: ${formatPartialList(personal, 20)}.`] : []),
  ]);
  if (offered.length === 0) return [];
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    printLines(['Nothing was copied. To import notes, run `memprune import --auto-memory NAME...`.']);
    return [];
  }
  using terminal = createInterface(process.stdin, process.stdout);
  // Ctrl+C and Ctrl+D reject the promise.
  const answer = await terminal
    .question('Import which? Enter numbers or names, or nothing to import none: ')
    .catch(() => '');
  return (answer.match(/[^\s,]+/g) ?? []).map((word) => offered[Number(word) - 1] ?? word);
}
