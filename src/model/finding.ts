import { compareText } from '../util/text.js';

export type Severity = 'error' | 'warning';

/** Lines and columns are 1-based and exclude a BOM. `endColumn` is exclusive. */
export interface SourceRange {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Returns the range of `length` characters from the 0-based `offset` in the 1-based `line`. */
export const createLineRange = (line: number, offset: number, length: number): SourceRange => ({
  line,
  column: offset + 1,
  endLine: line,
  endColumn: offset + length + 1,
});

/** Replaces a range of the finding's file. */
export interface TextEdit {
  range: SourceRange;
  text: string;
}

/** The repository change that supports a finding. */
export interface FindingEvidence {
  /** For example "`src/tax/` moved to `src/billing/`". Findings with the same cause are reported together. */
  cause: string;
  commit?: string;
  day?: string;
  /** Git shows that the target was deleted, not moved. */
  isRemoval?: boolean;
  /** A small difference, such as a test count that grew slightly. */
  isMinor?: boolean;
}

/** What a rule reports. */
export interface Problem {
  file: string;
  line: number;
  keys: string[];
  /** States the problem and the action to take. */
  message: string;
  /** Identifies the problem across changes of line number and wording, if `keys` do not. */
  subject?: string;
  range?: SourceRange;
  evidence?: FindingEvidence;
  /** Set only if the replacement is certain. A suggestion belongs in `message`. */
  fix?: TextEdit;
}

export interface Finding extends Problem {
  rule: string;
  severity: Severity;
}

export const isError = (finding: Finding): boolean => finding.severity === 'error';

/** Errors first, then by file and line. */
export const compareFindings = (a: Finding, b: Finding): number =>
  compareText(a.severity, b.severity) || compareText(a.file, b.file) || a.line - b.line;

export const formatLocation = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`;
