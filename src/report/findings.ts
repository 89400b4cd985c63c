import type { Correction } from '../lint/fixes.js';
import { type Finding, isError, formatLocation } from '../model/finding.js';
import { formatCount } from '../util/text.js';
import { toPlainLine } from './escape.js';

export const FINDING_FORMATS = ['text', 'json', 'sarif'] as const;
export type FindingFormat = (typeof FINDING_FORMATS)[number];

export const toPublicFinding = ({ rule, severity, file, line, keys, message, range, evidence, fix }: Finding) => ({
  rule,
  severity,
  file,
  line,
  keys,
  message,
  range,
  evidence,
  fix,
});

export function summarizeFindings(findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  return findings.length === 0
    ? 'No problems found.'
    : `${formatCount(errors, 'error')}, ${formatCount(findings.length - errors, 'warning')}.`;
}

export function formatFixHint(findings: readonly Finding[]): string {
  const count = findings.filter(({ fix }) => fix).length;
  return count > 0 ? ` \`--fix\` corrects ${count}.` : '';
}

export const formatFindings = (findings: readonly Finding[]): string[] =>
  findings.map((finding) =>
    toPlainLine(`${formatLocation(finding)}: ${finding.severity} [${finding.rule}] ${finding.message}`),
  );

export const formatCorrections = (corrections: readonly Correction[]): string[] =>
  corrections
    .flatMap((each) => [`Corrected ${formatLocation(each)}`, `  - ${each.before.trim()}`, `  + ${each.after.trim()}`])
    .map(toPlainLine);
