import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { addCommandEvents, renderWorkflow } from '../../src/cli/setup/workflow-template.js';
import { createRepo, Repo, ROOT } from '../support/repo.js';

const PATH = '.github/workflows/memprune.yml';
const CURRENT = renderWorkflow('example-org/memprune@v3', 'main', '');

const VERSION_2 = `name: memprune

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    branches: ['main']
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:

permissions: {}

concurrency:
  group: \${{ github.workflow }}-\${{ github.event_name }}-\${{ github.ref }}

jobs:
  memprune:
    runs-on: ubuntu-latest
    permissions:
      contents: write # commit regenerated files and the prune branch
      pull-requests: write # comment, and open the prune pull request
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: example-org/memprune@v2 # ours
        with:
          fail-on: warning
`;

/** Evaluates the job's `if`. Its operators mean the same in JavaScript, where a missing property needs `?.`. */
function startsJob(event) {
  const expression = parse(CURRENT).jobs.memprune.if.replace(/github(\.\w+)+/g, (path) => path.replaceAll('.', '?.'));
  const evaluate = new Function('fromJSON', 'github', 'contains', 'startsWith', `return (${expression})`);
  return Boolean(
    evaluate(
      (text) => text.slice(1, -1),
      { event },
      (text, part) => text?.includes(part),
      (text, part) => text?.startsWith(part),
    ),
  );
}

const createEvent = (action, fields, type = 'User') => ({
  action,
  sender: { type },
  issue: { body: 'Text' },
  ...fields,
});

test.each([
  ['a push', { sender: { type: 'Bot' } }, true],
  ['a command', createEvent('created', { comment: { body: 'Yes.\n/memprune fix' } }), true],
  ['a tick in the report', createEvent('edited', { comment: { body: '<!-- memprune:report -->' } }), true],
  ['a tick in the dashboard', createEvent('edited', { issue: { body: '<!-- memprune:dashboard -->' } }), true],
  ['an unrelated comment', createEvent('created', { comment: { body: 'Thanks' } }), false],
  ['an unrelated review comment', createEvent('created', { issue: undefined, comment: { body: 'Thanks' } }), false],
  [
    'an edited comment on the dashboard',
    createEvent('edited', { issue: { body: '<!-- memprune:dashboard -->' }, comment: { body: 'Hm' } }),
    false,
  ],
  [
    'a path or a quoted command',
    createEvent('created', { comment: { body: 'See workflows/memprune.yml\n> /memprune fix' } }),
    false,
  ],
  ['an unrelated issue', createEvent('edited'), false],
  ['a bot’s comment', createEvent('created', { comment: { body: '/memprune help' } }, 'Bot'), false],
])('whether %s starts the job', (_name, event, expected) => {
  expect(startsJob(event)).toBe(expected);
});

test('init offers the upgrade of a version 2 workflow, which keeps its steps and comments', () => {
  const repo = createRepo({ [PATH]: VERSION_2 });
  expect(repo.ok('init', '--plain')).toContain('memprune init --upgrade-workflow');
  expect(repo.read(PATH)).toBe(VERSION_2);
  repo.ok('init', '--upgrade-workflow');
  const [upgraded, expected] = [parse(repo.read(PATH)), parse(CURRENT)];
  expected.jobs.memprune.steps = parse(VERSION_2.replace('@v2', '@v3')).jobs.memprune.steps;
  expect(upgraded).toEqual(expected);
  expect(repo.read(PATH)).toContain('memprune@v3 # ours\n');
  expect(repo.ok('init', '--plain')).not.toContain('--upgrade-workflow');
});

test('the upgrade keeps CRLF, and refuses a workflow whose other jobs would start on comments', () => {
  expect(addCommandEvents(VERSION_2.replaceAll('\n', '\r\n'), 3)).not.toMatch(/[^\r]\n/);
  expect(addCommandEvents(`${VERSION_2}  deploy:\n    runs-on: ubuntu-latest\n`, 3)).toBeUndefined();
});

test('this repository runs the workflow that init writes', () => {
  expect(new Repo(ROOT).read(PATH)).toBe(renderWorkflow('./', 'main', ''));
});
