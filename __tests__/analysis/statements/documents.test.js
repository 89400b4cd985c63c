// Statements in files, and entries under headings. Each guard has a row here or in entry-pairs.js.
import { describe, expect, test } from '@jest/globals';
import { createInstructions, getVerdict, getEntriesVerdict, getFileVerdict } from './verdicts.js';

const GENERAL = ['Rules', 'Notes'];
const TOPICS = ['Search', 'Billing'];
/** No heading comes between the two. */
const ADJACENT = [];
const LONG = `Never push ${'the big red button, '.repeat(14)}today.`;

// Each row has the first text, the second if it differs, and their headings.
const DUPLICATES = [
  ['Never use mocks. Never use mocks.', ''],
  ['- Never commit secrets.', '- Credentials must never be committed.', ADJACENT],
  ['- Mocks are not allowed.'],
  ['- Pin images.', '- Pin all images.', ADJACENT],
  ['- Always pin images.', '- Pin images.'],
  ['- Never vendor patched dependencies.', '- Pin exact versions; never vendor patched dependencies.'],
  ['- Never push: it deploys'],
  ['- Today, pin base images.'],
  ['- Retry failed calls.', '- Retry failed calls.', ['Frontend rules', 'Frontend']],
  ['- Always run the linter before you push.', '- Run the linter before pushing.'],
  ['- Run `make gen` before testing.'],
  ['- Never run `make clean`.'],
  ['- Keep the `Order` model immutable.'],
  ['1. Never push to main.'],
  ['- Never force-push.'],
  ['**Never forget**:\n- Always restart the billing worker.', '- Always restart the billing worker.'],
  ['- force-push', '- force-push', ["Don't", 'Anti-patterns']],
  ['- Always close every cursor.', '- Always close every cursor.', ['Pitfalls', 'Rules']],
  ['- Never commit secrets to this repository.'],
  ['- Never push to main.', '- Never push to main.', ['1. Git', 'Notes for agents']],
  ['- Always cache results.', '- Always cache results.', ['Cache', 'Results']],
  ['- Never push to main — it deploys.'],
  ['- Never push to main — it deploys.', '- Never push to main.'],
  ['- Never use npm scripts.', '- Use pnpm; never use npm scripts.'],
  ['- Mock external services.', '- Mock external services in tests.', ['Testing', 'Rules']],
  ['- Validate webhook payloads with Zod.', '- Validate incoming webhook payloads with Zod.'],
  ['- Testing: mock external services.', '- Testing: mock external services.'],
  ['The billing worker reads invoices from the shared queue.'],
  ['- Timestamps in UTC', '- Timestamps in UTC', ADJACENT],
  [LONG],
];

const CONFLICTS = [
  ['- Install with pnpm.', '- Install with yarn.', ['Use pnpm', 'Rules']],
  ['- Install with pnpm.', '- Install with yarn.', ['Build', 'Rules']],
  ['- 提交锁文件。', '- 不要提交锁文件。'],
  ['- Use pnpm.', '- Use yarn.', ['Rules', 'Standards']],
  ['- Use SQLite.', '- Use Postgres.', ['Testing']],
  ['- Install with pnpm.', '- Install with yarn.', ['Setup', 'Rules']],
  ['- Strings in logs use single quotes.', '- Strings in logs use double quotes.'],
  ['- Max line length is 88.', '- Max line length is 120.'],
  ['- Mock the clock.', '- Never mock the clock.'],
  ['- Default exports', '- Never skip default exports.', ["Don't", 'Style']],
];

const DISTINCT = [
  // Repeats that the owner would keep
  ['**No mocks.** Never use mocks.', ''],
  ['- Function parameters', '- Method parameters', ["Don't"]],
  ['- Never hardcode the work directory.', '- Formats vary, so never hardcode one'],
  ['The app is not a workspace.'],
  ['- 使用说明', '- 项目结构说明', ADJACENT],
  ['This is the state of the billing graph after each node has been called.'],
  ['The dependency needs to be added.'],
  ['- Close every database cursor.', '- Close every database cursor.', ['Pitfalls', 'Rules']],
  ['- Retry failed calls twice.', '- Retry failed calls twice.', ['Order service', 'Billing service']],
  ['- Always cache results.', '- Always cache results.', TOPICS],
  ['- Search: retry failed calls twice.', '- Billing: retry failed calls twice.'],
  ['- Never use globals.', '- Never use globals.', ['Python', 'Rules']],
  ['- Build the docs with `make docs html`'],
  ['1. Review the generated migration.'],
  ['1. Restart the billing worker.', '2. Restart the billing worker.', ADJACENT],
  ['Restart the worker.', 'Restart the worker.', ADJACENT],
  ['- No debug output.', '- [ ] No debug output'],
  ['- Added search. No new dependencies.', '- Added export. No new dependencies.', ADJACENT],
  ['- **bash**: full support', '- **zsh**: full support', ADJACENT],
  ['- Write tests.'],
  ['- Rebase branches: pulls in main'],
  ['- 同步支持远程备份'],
  ['The worker reads invoices.'],
  [
    'The billing worker reads invoices from the shared queue.',
    'Invoices are read from the shared queue by the billing worker.',
  ],
  ['- Never log keys\n  - Never log keys', ''],
  ['- Retry failed uploads twice.', '- Retry failed uploads twice.', TOPICS],
  ['- Never call the database from a handler.', '- Never call the database from a handler.', TOPICS],
  ['- Keep every handler in this module free of database calls.'],
  ['- Never add dependencies here.'],
  ['- Not tested on Windows yet.'],
  ['Export failed. Found by reading the billing worker code.', 'Login hung. Found by reading the billing worker code.'],
  ['- Pass `Theme` to views that need styles.', '- Pass `Theme` to views that need styles.', ['Gotchas', 'Rules']],
  ['- Every order must have a customer.', '**"Order must have a customer"**'],
  // Not quite the same
  ['- Validate webhook payloads with Zod.', '- Validate incoming webhook payloads with Zod.', ADJACENT],
  ['- Always add logs — they help support.', '- Always add logs — one per request.'],
  ['- Run the billing tests daily.', '- Run the billing tests daily and tag the nightly release.'],
  ['- Always use the Makefile for tests.', '- Debug imports first (always use the Makefile for tests, please).'],
  ['- Show recent workflow runs.', '- Show recent nightly workflow runs.', ADJACENT],
  ['- Always validate payloads.', '- Always validate incoming payloads.'],
  ['- Always validate.', '- Always validate tests.', ['Testing', 'Rules']],
  ['- Validate webhook payloads with Zod.', '- Validate legacy webhook payloads with Zod.'],
  ['- Validate large webhook payloads with Zod.', '- Validate signed webhook payloads with Zod.'],
  [LONG, LONG.replace('Never', 'Do not')],
  ['- Never mock the clock. <!-- Never mock the clock. -->', ''],
  // Both can hold
  ['<div>\nUse pnpm.\n</div>', '<div>\nUse yarn.\n</div>', ['Rules', 'Standards']],
  ['- Mock the clock.', '- Always mock the clock.', ['Mistakes', 'Rules']],
  ['- Mock the clock.', '- Always mock the clock.', ["Do's and don'ts", 'Rules']],
  ['- Cache the results.', '- Never cache the results.', TOPICS],
  ['- Install with pnpm.', '- Install with yarn.', ['Frontend', 'Setup']],
  ['- Install with pnpm.', '- Install with yarn.', ['Node 18', 'Setup']],
  ['- Use SQLite.', '- Use Postgres.', ['Testing', 'Rules']],
  ['- The database is SQLite.', '- The database is Postgres.'],
  ['- Format logs as JSON.', '- Format audit logs as XML.'],
  ['- Use 2.', '- Use 3.'],
  ['- See decision 12.', '- See decision 31.'],
  ['- The timeout is 5 seconds.', '- The timeout is 30 seconds.'],
  ['- Never force-push.', '- Force-push after a rebase.'],
  ['- Never mock the clock.', '- Mock the network.'],
  ['- Results are cached.', '- Never cache results.'],
  ['Mock the clock. Never mock the clock.', ''],
  ['- Mock the clock.\n  - Never mock the clock.', ''],
  [
    '- Mock the clock.',
    '- Open the logs, read the trace, find the slow call, note the time, tell the team, and never mock the clock.',
  ],
  ['- Mock the clock.', '- Never mock the clock.', ['Examples\n### Unit', 'Rules']],
  ['- Mock the clock.', '- Never mock the clock.', ['Examples\n### Notes', 'Rules']],
  ['- Mock the clock.', '- Mock the clock.', ["Do's and don'ts", 'Rules']],
  ['- Mock the clock.', '- Never mock the clock.', ['Never trust timers', 'Rules']],
  ['- Mock the clock.', '- Always mock the clock.', ['Never trust timers', 'Rules']],
  ['- Sleep\n  - mock the clock', '- Never mock the clock.', ["Don't", 'Rules']],
  ['```\nUse pnpm.\n```', '```\nUse yarn.\n```'],
];

describe.each([
  ['duplicate', DUPLICATES],
  ['conflict', CONFLICTS],
  ['distinct', DISTINCT],
])('in one file, %s', (verdict, rows) =>
  test.each(rows.map(([first, second = first, headings = GENERAL]) => [first, second, headings]))(
    '%j and %j under %j',
    (first, second, [one, other]) => {
      const addHeading = (heading, text) => (heading ? `## ${heading}\n\n${text}` : text);
      expect(getFileVerdict(`${addHeading(one, first)}\n\n${addHeading(other, second)}`)).toBe(verdict);
      if (other) expect(getFileVerdict(`${addHeading(other, second)}\n\n${addHeading(one, first)}`)).toBe(verdict);
    },
  ),
);

test.each([
  ['- Install dependencies with npm.', 'Install dependencies with pnpm.', 'conflict'],
  ['- The timeout is 5 seconds.', 'The timeout is 30 seconds.', 'conflict'],
  ['- Timestamps are in UTC.', 'Timestamps: UTC', 'duplicate'],
  ['- Never force-push.', 'Force-push after a rebase.', 'distinct'],
  ['Profile first:\n```\npy-spy top\n```', 'First, profile with `py-spy top`.', 'distinct'],
])('%j in a file and the entry %j: %s', (line, entry, verdict) =>
  expect(getFileVerdict(`# Shop\n\n${line}`, entry)).toBe(verdict),
);

const createTitledEntries = (a, b) => [
  { title: 'Search', content: a },
  { title: 'Billing', content: b },
];

test.each([
  [createTitledEntries('Use single quotes in strings.', 'Use double quotes for strings.'), 'conflict'],
  [createTitledEntries('Max line length is 88.', 'Max line length is 120.'), 'conflict'],
  [createTitledEntries('Validate webhooks with Zod.', 'Incoming webhooks are validated with Zod.'), 'duplicate'],
  [createTitledEntries('The timeout is 5 seconds.', 'The timeout is 30 seconds.'), 'distinct'],
  [createTitledEntries('Never force-push.', 'Force-push after a rebase.'), 'distinct'],
  [createTitledEntries('Cache results.', 'Cache results.'), 'distinct'],
  [createTitledEntries('Use pnpm.\n\nIt is fast.', 'Use yarn.'), 'distinct'],
  [[{ section: 'Git', content: 'Never force-push.' }, 'Force-push after a rebase.'], 'distinct'],
  [['Never force-push.\n\nForce-push after a rebase.'], 'distinct'],
  [['The timeout is 5 seconds.\n\nThe timeout is 30 seconds.'], 'distinct'],
  [[{ scope: 'web', content: 'Use pnpm.' }, 'Use yarn.'], 'conflict'],
  [
    [
      'Use pnpm.',
      'Use yarn, because the registry is slow and the old team liked it and it has been like that for many years.',
    ],
    'conflict',
  ],
])('the entries %j: %s', (entries, verdict) => expect(getEntriesVerdict(...entries)).toBe(verdict));

describe('two files', () => {
  const file = (name, text, more) => ({ ...createInstructions([], text)[0], file: name, ...more });
  const createNestedInstruction = (text) => {
    const instruction = file('web/CLAUDE.md', text);
    return { ...instruction, audience: { ...instruction.audience, scope: ['web'] } };
  };
  const INTRODUCTION = 'The file gives guidance to coding agents about the billing worker and its invoice queue.';

  test.each([
    ['a rule file', 'Use pnpm.', file('rule.md', 'Use yarn.'), 'conflict'],
    ['two settings', 'The timeout is 5 seconds.', file('rule.md', 'The timeout is 9 seconds.'), 'distinct'],
    ['a nested file that overrides', 'Use pnpm.', createNestedInstruction('Use yarn.'), 'distinct'],
    ['a nested file that repeats', 'Never push to main.', createNestedInstruction('Never push to main.'), 'duplicate'],
    ['the same introduction', INTRODUCTION, createNestedInstruction(INTRODUCTION), 'distinct'],
    ['a prompt', '', file('SKILL.md', '- Use pnpm.\n- Use yarn.', { isPrompt: true }), 'distinct'],
  ])('%s', (_, text, other, verdict) => expect(getVerdict([file('CLAUDE.md', text || '.'), other])).toBe(verdict));
});
