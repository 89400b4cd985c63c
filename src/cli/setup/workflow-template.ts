import { isMap, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { detectLineEnding } from '../../util/text.js';

const quoteYaml = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const COMMAND_EVENTS = ['issue_comment', 'pull_request_review_comment', 'issues'];

/** zizmor asks for a commit id, and a release cannot know its own. */
const UNPINNED_NOTE = ' zizmor: ignore[unpinned-uses]';

export const renderWorkflow = (action: string, branch: string, directory: string): string => `name: memprune

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: [${quoteYaml(branch)}]
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:
  issue_comment:
    types: [created, edited]
  pull_request_review_comment:
    types: [created]
  issues:
    types: [edited]

permissions: {}

jobs:
  memprune:
    # A comment's job has another name, so that it cannot replace the result of a required check.
    name: \${{ github.event.comment && 'memprune command' || 'memprune' }}
    # A comment or an issue starts the job only with a command or a ticked box.
    if: |-
      !github.event.comment && !github.event.issue ||
      github.event.sender.type != 'Bot' && (
      startsWith(github.event.comment.body, '/memprune') ||
      contains(github.event.comment.body, fromJSON('"\\n/memprune"')) ||
      github.event.action == 'edited' &&
      startsWith(github.event.comment.body || github.event.issue.body, '<!-- memprune:'))
    # A newer run cancels a pending one of its group, so each typed command has a group of its own.
    concurrency:
      group: \${{ github.workflow }}-\${{ github.event_name }}-\${{ github.event.comment && !startsWith(github.event.comment.body, '<!-- memprune:') && github.run_id || github.event.comment.id || github.event.issue.number || github.ref }}
    runs-on: ubuntu-latest
    permissions:
      contents: write # commit fixes, regenerated files and the bot's branches
      pull-requests: write # comment, and open pull requests
      issues: write # keep the dashboard, and answer commands in issues
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ${action}${/@[0-9a-f]{40}$|^\./.test(action) ? '' : ` #${UNPINNED_NOTE}`}
${directory ? `        with:\n          working-directory: ${quoteYaml(directory)}\n` : ''}`;

export const hasCommandEvents = (workflow: string): boolean =>
  COMMAND_EVENTS.some((event) => workflow.includes(`${event}:`));

/**
 * Returns `workflow` with the template's events, job filter, concurrency and permission, and with memprune at `major`.
 * Its steps, inputs and comments stay. Returns undefined unless it has exactly one job, with no name or condition.
 */
export function addCommandEvents(workflow: string, major: number): string | undefined {
  const document = parseDocument(workflow);
  const [events, jobs] = [document.get('on'), document.get('jobs')];
  const [only, second] = isMap(jobs) ? jobs.items : [];
  const job = only?.value;
  if (document.errors.length > 0 || !isMap(events) || second || !isMap(job) || job.has('if') || job.has('name'))
    return undefined;
  const permissions = job.get('permissions') ?? document.get('permissions');
  if (!isMap(permissions)) return undefined;

  const jobId = String(only?.key);
  const template = parseDocument(
    renderWorkflow('./', 'main', '').replace("|| 'memprune' }}", () => `|| ${quoteYaml(jobId)} }}`),
  );
  const copyFields = (path: string[], names: string[]) =>
    (template.getIn(path) as YAMLMap).items.filter(({ key }) => names.includes(String(key)));
  events.items.unshift(...copyFields(['on'], COMMAND_EVENTS));
  for (const map of [document, job]) map.delete('concurrency');
  job.items.unshift(...copyFields(['jobs', 'memprune'], ['name', 'if', 'concurrency']));
  permissions.delete('issues');
  permissions.items.push(...copyFields(['jobs', 'memprune', 'permissions'], ['issues']));
  const steps = job.get('steps');
  for (const step of isSeq(steps) ? steps.items : []) {
    const uses = isMap(step) && step.get('uses', true);
    if (isScalar(uses)) uses.value = String(uses.value).replace(/(?<=\/memprune@v)[\d.]+$/, String(major));
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).replaceAll('\n', detectLineEnding(workflow));
}
