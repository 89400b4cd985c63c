import { type Finding, isError } from '../model/finding.js';
import { toPlainLine, escapeWorkflowCommands } from '../report/escape.js';
import { formatFindings } from '../report/findings.js';
import { endProgress } from './progress.js';

export const EXIT = { clean: 0, findings: 1, failure: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Escapes workflow commands, because the CLI often runs in a GitHub Actions job. */
function write(stream: NodeJS.WriteStream, text: string): void {
  endProgress();
  stream.write(`${escapeWorkflowCommands(text)}\n`);
}

export const print = (text: string): void => write(process.stdout, text);

export const printLines = (lines: readonly string[]): void => print(lines.map(toPlainLine).join('\n'));

export const warn = (lines: readonly string[]): void => write(process.stderr, lines.map(toPlainLine).join('\n'));

export const getExitCode = (findings: readonly Finding[]): ExitCode =>
  findings.some(isError) ? EXIT.findings : EXIT.clean;

/** Thrown when error findings prevent a command from running. */
export class FindingsError extends Error {
  readonly findings: readonly Finding[];

  constructor(findings: readonly Finding[], consequence = 'Nothing was changed.') {
    super([...formatFindings(findings), consequence].join('\n'));
    this.findings = findings;
  }
}
