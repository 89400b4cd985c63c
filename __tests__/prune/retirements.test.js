import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { createOfferResolver } from '../../src/prune/answers.js';
import { renderPruneBody } from '../../src/report/prune-body.js';
import { DAY_MS } from '../../src/util/time.js';
import { NOW, loadStoreFromFiles } from '../support/core.js';
import { pruned, untickAll } from '../support/prune.js';
import { toEntryFiles } from '../support/repo.js';

const OLD = { created_at: '2026-01-01' };
const COLD = { ...OLD, last_hit_at: '2026-10-02' };
const proposed = async (byKey, config = {}) =>
  (await pruned({ '.memprune.yaml': config, ...toEntryFiles(byKey) })).proposed;

test('each reason comes with its evidence', async () => {
  const { boxes, files } = await pruned(
    toEntryFiles({
      promo: { priority: 'high', active_until: '2026-09-30', content: 'Mention the sale.' },
      npm: 'Cache the lock file.',
      pnpm: { supersedes: 'npm', content: 'Cache the store folder.' },
      marked: { status: 'archived', content: 'Marked.' },
      sign: { priority: 'high', content: 'Sign your commits.' },
      again: 'sign your commits',
      real: { priority: 'high', content: 'Never mock the clock.' },
      mock: 'Mock the clock.',
      cold: { ...COLD, supersedes: 'marked', content: 'Greet in French.' },
      unknown: { ...OLD, content: 'Keep answers short.' },
    }),
  );
  expect(boxes.map(({ key, reason, evidence }) => `${key} ${reason}: ${evidence}`)).toEqual([
    'promo expired: its end was 2026-09-30',
    'marked superseded: marked archived but not yet moved to the archive',
    'npm superseded: replaced by `pnpm`',
    'again duplicate: `sign` has the same words',
    'mock outranked: `real` says the opposite and wins, high over medium',
    expect.stringMatching(/^cold cold: .*2026-10-02.*; it had replaced `marked`$/),
  ]);
  expect(parse(files['memories/archive/npm.yaml'])).toMatchObject({
    status: 'superseded',
    superseded_by: 'pnpm',
    archived_at: '2027-03-01',
    archived_reason: 'superseded: replaced by `pnpm`',
    archived_from: 'memories/npm.yaml',
  });
  expect((await pruned(files)).proposed).toEqual([]);
});

test.each([
  ['high priority', { ...COLD, priority: 'high' }],
  ['never_prune', { ...COLD, never_prune: true }],
  ['disabled', { ...COLD, disabled: true, active_until: '2020-01-01' }],
  ['keep_until', { ...COLD, keep_until: '2027-03-02', active_until: '2020-01-01' }],
  ['a recent edit', { ...COLD, updated_at: '2027-02-20' }],
  ['a hit on the first day of the window', { ...OLD, last_hit_at: '2027-01-30' }],
  ['unknown use', OLD],
  ['a file that git never had', { content: 'Put new migrations in `db/migrations/`.' }],
  ['a scope that git never had', { scope: '**/*.sql', content: 'Take a backup first.' }],
])('an entry is left alone for %s', async (_, fields) => {
  expect(await proposed({ a: { content: 'Greet in French.', ...fields } })).toEqual([]);
});

test.each([
  ['a canary', { target_users: 'tester' }],
  ['a temporary entry', { active_until: '2030-01-01' }],
  ['an entry for one task type', { task_types: 'docs' }],
])('%s leaves its predecessor and its duplicate in place', async (_, fields) => {
  const content = 'Add type hints to all function signatures.';
  expect(await proposed({ old: 'Old.', new: { ...fields, supersedes: 'old', content: 'New.' } })).toEqual([]);
  expect(await proposed({ duplicate: content, top: { ...fields, priority: 'high', content } })).toEqual([]);
});

test.each([
  ['expired', { a: { active_until: '2020-01-01', content: 'One.' } }, 'max_lines: 300'],
  ['near-duplicate', { a: 'Sign your commits.', b: 'Sign your commits.' }, 'max_lines: 300'],
  [
    'contradiction',
    { a: { priority: 'high', content: 'Never mock the clock.' }, b: 'Mock the clock.' },
    'max_lines: 300',
  ],
  ['budget', Object.fromEntries([...'abcdefghijkl'].map((key) => [key, `Fact ${key}.`])), 'max_active_entries: 1'],
])('with %s off, prune proposes nothing for it', async (rule, byKey, limit) => {
  expect(await proposed(byKey, limit)).not.toEqual([]);
  expect(await proposed(byKey, `${limit}\nrules: {${rule}: off}`)).toEqual([]);
});

test('a successor goes only together with what it replaced', async () => {
  const store = toEntryFiles({
    ftp: 'Deploy by FTP.',
    ci: { ...COLD, supersedes: 'ftp', content: 'Deploy from CI.' },
    z: 'Z.',
  });
  expect((await pruned(store)).proposed).toEqual(['ftp superseded', 'ci cold']);
  const kept = await pruned(store, { ask: (offer) => ({ ...offer, isTicked: offer.key !== 'ftp' }) });
  expect(kept.proposed).toEqual(['ftp superseded']);
  expect(kept.files['CLAUDE.md']).not.toContain('FTP');
});

test('inferred removals are capped, and declared ends are not', async () => {
  const ended = { active_until: '2020-01-01' };
  const byKey = {
    a: { ...COLD, content: 'One.' },
    b: { ...COLD, content: 'Two.' },
    c: { ...ended, content: 'Three.' },
    d: { ...ended, content: 'Four.' },
  };
  expect(await pruned({ '.memprune.yaml': { max_prune_per_run: 1 }, ...toEntryFiles(byKey) })).toMatchObject({
    proposed: ['c expired', 'd expired', 'a cold'],
    deferred: ['b'],
  });
});

const DOUBTED = toEntryFiles({
  a: 'Sign your commits.',
  b: 'Sign your commits',
  end: { active_until: '2027-01-01', content: 'Sale.' },
});
const later = { now: NOW + 90 * DAY_MS };

test('an unticked proposal returns only when its text changes, and an end after a window', async () => {
  const { files, proposed } = await pruned(DOUBTED, { ask: untickAll });
  expect(proposed).toEqual(['end expired', 'b duplicate']);
  expect((await pruned(files)).proposed).toEqual([]);
  expect((await pruned(files, later)).proposed).toEqual(['end expired']);
  const retyped = { ...files, 'memories/b.yaml': files['memories/b.yaml'].replace('Sign', 'sign') };
  expect((await pruned(retyped, later)).proposed).toEqual(['end expired', 'b duplicate']);
});

test('so does the proposal of a pull request that was closed', async () => {
  const pulls = [{ state: 'closed', closedAt: NOW, body: renderPruneBody(await pruned(DOUBTED)) }];
  const at = async (now) =>
    (await pruned(DOUBTED, { now, ask: createOfferResolver(pulls, 'propose', loadStoreFromFiles({}).config, now) }))
      .proposed;
  expect([await at(NOW + DAY_MS), await at(later.now)]).toEqual([[], ['end expired']]);
});

test('a tie needs a person', async () => {
  expect(await pruned(toEntryFiles({ a: 'Indent with tabs.', b: 'Indent with spaces.' }))).toMatchObject({
    proposed: [],
    needsPerson: [expect.stringMatching(/a tie/)],
  });
});
