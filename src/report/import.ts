import type { InstructionFile } from '../instructions/files.js';
import type { Finding } from '../model/finding.js';
import type { ImportPlan, ImportedFile } from '../store/import/import.js';
import { groupBy } from '../util/collections.js';
import { truncateToLine, formatPartialList, formatCount } from '../util/text.js';
import { summarizeFindings } from './findings.js';

interface ImportSummaryContext {
  dryRun: boolean;
  backups: string[];
  /** The always-loaded files that hold the entries afterwards. */
  generated: string[];
  findings: Finding[];
}

/** Returns the lines that report an import and the user's next steps. */
export function summarizeImport(
  { files, settings }: ImportPlan,
  { dryRun, backups, generated, findings }: ImportSummaryContext,
): string[] {
  const redLines = files.flatMap(({ entries }) =>
    entries.flatMap(({ key, redLine }) => (redLine === undefined ? [] : `  ${key}: ${truncateToLine(redLine, 100)}`)),
  );
  const taken = files.filter(({ entries }) => entries.length > 0);
  const copied = taken.filter(({ mode, target }) => mode === 'copied' && target).map(({ path }) => path);
  const others = findings.filter(({ rule }) => rule !== 'budget');
  return [
    ...files.flatMap((file) => describeImportedFile(file, dryRun)),
    ...backups.map((path) => `Git does not hold the original, so it is kept as ${path}.`),
    settings.length > 0 && `Set ${settings.join(', ')}.`,
    taken.length > 0 &&
      generated.length > 1 &&
      `Every target at the root holds all the entries, so ${formatPartialList(generated)} now say the same.`,
    redLines.length > 0 && 'These are red lines and get `never_prune`. Remove the flag where that is too strong:',
    ...redLines,
    copied.length > 0 &&
      `Delete ${formatPartialList(copied)} once you have checked the result, or agents read those rules twice.`,
    others.length < findings.length &&
      'The memory is over its budget. The first prune pull request shortens it, and `memprune prune --dry-run` shows how.',
    others.length > 0 &&
      `The text has ${summarizeFindings(others)} \`memprune ${dryRun ? 'audit' : 'check'}\` shows them.`,
    dryRun && 'This was a dry run: nothing was written.',
  ].filter((line) => line !== false);
}

function describeImportedFile(file: ImportedFile, dryRun: boolean): string[] {
  const { path, entries, mode, target, lostCondition, isOnDemand, skippedLineCount = 0, closedFenceCount = 0 } = file;
  if (lostCondition)
    return [`Left ${path} as it is: no entry field can express the condition that its \`${lostCondition}\` sets.`];
  if (entries.length === 0)
    return [`${path} has nothing new to import${target ? ', and is generated from now on' : ''}.`];
  const count = formatCount(entries.length, 'entry', 'entries');
  return [
    `${dryRun ? 'Would import' : 'Imported'} ${path} as ${count}${isOnDemand ? ', on demand, since it loads only on request' : ''}.`,
    ...(dryRun ? entries.map(({ file }) => `  ${file}`) : []),
    mode === 'copied' && !target && `Keep ${path}: no target writes for its agent.`,
    skippedLineCount > 0 &&
      `Left ${formatCount(skippedLineCount, 'line')} hand-written, because another tool's block separates them from the imported text.`,
    closedFenceCount > 0 && `Closed ${formatCount(closedFenceCount, 'code fence')} that had no closing line.`,
  ].filter((line) => line !== false);
}

/** Lists the instruction files that were not imported, by kind. */
export function summarizeOtherFiles(files: readonly InstructionFile[]): string[] {
  const getKind = ({ loaders: [{ kind, depth }] }: InstructionFile) => (depth > 0 ? 'imported' : kind);
  const byKind = groupBy(files, getKind);
  const formatKind = (kind: ReturnType<typeof getKind>, what: string) => {
    const paths = byKind.get(kind)?.map(({ path }) => path) ?? [];
    return paths.length > 0 ? [`  ${what}: ${formatPartialList(paths)}`] : [];
  };
  if (files.length === 0) return [];
  const mayImport = files.some((file) => getKind(file) !== 'prompt');
  return [
    `Agents read these too. They are checked in place${mayImport ? ', and `memprune import <file or directory>` makes entries of them' : ''}:`,
    ...formatKind('main', 'Main files'),
    ...formatKind('imported', 'Imported files'),
    ...formatKind('rule', 'Rule files'),
    ...formatKind('prompt', 'Skills, commands and subagents (checked only)'),
  ];
}
