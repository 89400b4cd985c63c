import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import type { Finding } from '../model/finding.js';
import { escapeInlineMarkdown, toPlainLine, escapeWorkflowCommands } from '../report/escape.js';
import { countReview } from '../report/outline.js';
import { formatReviewJson } from '../report/review-json.js';
import { NO_CHANGES, type Review } from '../review/model.js';
import { computeShortHash, formatCount } from '../util/text.js';
import type { ActionRun } from './run.js';

/** The result of an event handler. */
export interface ActionOutcome {
  review?: Review;
  /** Markdown for the job summary. */
  summary: string;
  pullRequest?: number;
}

export const NO_MEMORY_CHANGES = '**Memory: no changes**\n\nNothing here affects the memory.\n';

export const NO_REQUEST: ActionOutcome = { summary: 'This event holds no request that memprune acts on.' };

export const PERMISSIONS_HINT = 'Give the job `contents: write`, `pull-requests: write` and `issues: write`.';

/** GitHub accepts 1 MiB, and a character may need three bytes. */
export const MAX_SUMMARY_LENGTH = 300_000;

// GitHub shows ten errors and ten warnings for a step. The summary has the rest.
const MAX_ANNOTATIONS = 10;

const escapeForLog = (text: string): string => escapeWorkflowCommands(toPlainLine(text));

export const logNotice = (text: string): void => core.notice(escapeForLog(text), { title: 'memprune' });

export const logWarning = (text: string): void => core.warning(escapeForLog(text), { title: 'memprune' });

async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(markdown, true).write();
}

export async function publishFailure(cause: string): Promise<void> {
  core.setFailed(escapeForLog(cause));
  await writeSummary(`**memprune could not finish.** ${escapeInlineMarkdown(cause)}`);
}

/** GitHub accepts columns only for a single line, and its `endColumn` is inclusive. */
function toAnnotationRange({ line, range }: Finding): core.AnnotationProperties {
  if (!range) return { startLine: line };
  const { line: startLine, column: startColumn, endLine, endColumn } = range;
  if (endLine > startLine) return { startLine, endLine: endColumn === 1 ? endLine - 1 : endLine };
  return { startLine, endLine, startColumn, endColumn: Math.max(startColumn, endColumn - 1) };
}

function annotateFindings(findings: readonly Finding[], prefix: string): void {
  for (const level of ['error', 'warning'] as const)
    for (const finding of findings.filter(({ severity }) => severity === level).slice(0, MAX_ANNOTATIONS)) {
      const properties = {
        title: `memprune: ${finding.rule}`,
        file: escapeForLog(prefix + finding.file),
        ...toAnnotationRange(finding),
      };
      core[level](escapeForLog(finding.message), properties);
    }
}

/** Writes the annotations, the summary and the outputs, and sets the exit code. Needs no token. */
export async function publishOutcome(
  { prefix, inputs }: ActionRun,
  { review = NO_CHANGES, summary, pullRequest }: ActionOutcome,
): Promise<void> {
  annotateFindings(review.findings, prefix);
  await writeSummary(summary);

  const reportPath = join(process.env.RUNNER_TEMP ?? tmpdir(), `memprune-report-${computeShortHash(prefix)}.json`);
  writeFileSync(reportPath, formatReviewJson(review));
  const { kinds, errors, warnings } = countReview(review);
  const outputs = {
    ...Object.fromEntries(kinds),
    errors,
    warnings,
    'task-types': review.tasks.map(({ name }) => name),
    'report-path': reportPath,
    'pr-number': pullRequest ?? '',
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);

  const countsText = `${formatCount(errors, 'error')}, ${formatCount(warnings, 'warning')}`;
  const failingCount = { error: errors, warning: errors + warnings, never: 0 }[inputs.failOn];
  if (failingCount > 0) core.setFailed(`memprune found ${countsText}.`);
  else core.info(`memprune: ${countsText}.`);
}
