import { describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { proposeRepeated, proposeSuperseded } from '../../src/prune/redundant.js';
import { listStoreInstructions } from '../../src/store/load/instructions.js';
import { loadStoreFromFiles } from '../support/core.js';

function storeWith(entries, config = {}) {
  const files = Object.entries(entries).map(([key, fields]) => [
    `memories/${key}.yaml`,
    stringify(typeof fields === 'string' ? { content: fields } : fields),
  ]);
  const store = loadStoreFromFiles({ '.memprune.yaml': stringify(config), ...Object.fromEntries(files) });
  expect(store.problems).toEqual([]);
  return store;
}

const named = (proposals) => proposals.map(({ entry, reason, because }) => `${entry.key} ${reason} ${because.key}`);

function repeated(entries, config) {
  const store = storeWith(entries, config);
  return named(proposeRepeated(listStoreInstructions(store), store, ({ never_prune }) => !never_prune));
}

describe('a copy', () => {
  test.each([
    ['Sign your commits.', 'sign your commits'],
    ['NEVER push to main!', 'Never  push\nto main.'],
    ['Run `make lint`.', 'Run `make lint`'],
    ['使用 pnpm 安装依赖。', '使用pnpm安装依赖'],
    ['Reset with:\n```\nmake reset\n```', 'reset with:\r\n```\r\nmake reset\r\n```'],
  ])('goes: %j and %j', (a, b) => expect(repeated({ a, b })).toEqual(['b duplicate a']));

  test.each([
    ['Never drop the users table.', 'Never clear the users table.'],
    ['Run all tests before committing.', 'Run relevant tests before committing.'],
    ['You must add tests.', 'You should add tests.'],
    ['Use British spelling.', 'We used to use British spelling.'],
    ['Use "double quotes".', "Use 'double quotes'."],
    ['Start fixes with 🐛.', 'Start fixes with 🔧.'],
    ['Sort imports A-Z.', 'Sort imports Z-A.'],
    ['Amounts are in €.', 'Amounts are in $.'],
    ['Use mocks.', 'Use mocks?'],
    ['Never use mocks.', 'Never use mocks. The clock is the one exception.'],
    ['Set `Debug` to 1.', 'Set `DEBUG` to 1.'],
    ['Name files in camelCase.', 'Name files in CamelCase.'],
    ['Delete with git branch -D', 'Delete with git branch -d'],
    ['Stage with git add .', 'Stage with git add'],
    ['```\nLS\n```', '```\nls\n```'],
    ['- Lint\n  - Test', '- Lint\n- Test'],
  ])('is in the same words, unlike %j and %j', (a, b) => expect(repeated({ a, b })).toEqual([]));

  test.each([
    [{}, { priority: 12 }, ['a duplicate b']],
    [{}, { never_prune: true }, ['a duplicate b']],
    [{ priority: 5, never_prune: true }, {}, []],
    [{ scope: 'web' }, {}, ['a duplicate b']],
    [{ scope: 'web/app' }, { scope: 'web' }, ['a duplicate b']],
    [{ scope: 'web' }, { scope: 'api' }, []],
    [{ section: 'Payments' }, {}, ['a duplicate b']],
    [{ section: 'Payments' }, { section: 'Search' }, []],
    [{ section: 'Anti-patterns' }, {}, []],
    [{ title: 'Payments' }, {}, []],
    [{ load: 'on-demand' }, {}, ['a duplicate b']],
    [{ load: 'on-demand', priority: 12 }, {}, []],
    [{ load: 'on-demand' }, { load: 'on-demand' }, ['b duplicate a']],
    [{ load: 'on-demand' }, { load: 'on-demand', section: 'Payments' }, []],
    [{ load: 'on-demand' }, { load: 'on-demand', when: 'you deploy' }, []],
    [{ priority: 12 }, { load: 'always' }, []],
    [{ priority: 12, active_until: '2030-01-01' }, {}, []],
    [{ priority: 12 }, { supersedes: 'old' }, []],
    [{}, { ignore: 'near-duplicate:a' }, []],
  ])('with %j and %j: %j', (a, b, expected) => {
    const content = 'Retry failed calls twice.';
    expect(repeated({ a: { content, ...a }, b: { content, ...b }, old: 'Old.' })).toEqual(expected);
  });

  test('stays if some readers have lost the other to a successor', () => {
    const trial = { content: 'Sign tags.', supersedes: 'a', target_users: 'tester' };
    expect(repeated({ a: { content: 'Sign commits.', priority: 12 }, b: 'Sign commits.', trial })).toEqual([]);
  });
});

describe('an outranked entry', () => {
  const against = (a, b) => repeated({ a: { priority: 12, content: a }, b });

  test.each([
    ['Never mock the clock.', 'Mock the clock.'],
    ['Always mock the clock.', "Don't mock the clock"],
    ['Handlers must not log.', 'Handlers must always log.'],
    ['禁止使用外键。', '必须使用外键。'],
  ])('goes: %j over %j', (a, b) => expect(against(a, b)).toEqual(['b outranked a']));

  test.each([
    ['Lint with ESLint.', 'Lint with Ruff.'],
    ['Use npm.', 'Use pnpm.'],
    ['Never stub the clock.', 'Mock the clock.'],
    ['Never mock the clock.', "Don't mock the clock."],
    ['Never force-push.', 'Force-push after a rebase.'],
    ['Never mock the clock.', 'Mock the clock. Seed the database.'],
  ])('stays: %j over %j', (a, b) => expect(against(a, b)).toEqual([]));

  test.each([
    [{ created_at: '2027-01-02' }, { created_at: '2027-01-01' }, true],
    [{ created_at: '2027-01-01' }, { created_at: '2027-01-01T10:00:00Z' }, true],
    [{ created_at: '2025-01-01' }, { created_at: '2027-01-01' }, false],
    [{ created_at: '2026-01-01' }, { created_at: '2025-01-01', updated_at: '2027-01-01' }, false],
    [{}, { created_at: '2027-01-01' }, false],
    [{ priority: 10 }, {}, false],
    [{ load: 'on-demand' }, {}, false],
    [{ scope: 'web' }, {}, false],
  ])('goes for %j over %j: %s', (a, b, goes) =>
    expect(
      repeated({ a: { content: 'Never mock it.', priority: 12, ...a }, b: { content: 'Mock it.', ...b } }),
    ).toEqual(goes ? ['b outranked a'] : []),
  );
});

test.each([
  ['near-duplicate', ['d outranked c']],
  ['contradiction', ['b duplicate a']],
])('with %s off, that rule proposes nothing', (rule, expected) => {
  const entries = { a: 'Sign it.', b: 'Sign it.', c: { content: 'Never mock it.', priority: 12 }, d: 'Mock it.' };
  expect(repeated(entries, { rules: { [rule]: 'off' } })).toEqual(expected);
});

describe('a superseded entry', () => {
  const chain = {
    a: 'One.',
    b: { content: 'Two.', supersedes: 'a' },
    c: { content: 'Three.', supersedes: 'b' },
    d: { content: 'Four.', supersedes: 'c' },
  };

  test.each([
    ['goes for the newest of its chain', chain, [], ['a superseded d', 'b superseded d', 'c superseded d']],
    ['stays while anything before it stays', chain, ['a'], []],
    ['goes though its successor stays', chain, ['b'], ['a superseded b']],
    ['stays if it hides another from some readers', { ...chain, b: { ...chain.b, target_users: 'tester' } }, [], []],
  ])('%s', (_, entries, kept, expected) =>
    expect(named(proposeSuperseded(storeWith(entries), ({ key }) => !kept.includes(key)))).toEqual(expected),
  );
});
