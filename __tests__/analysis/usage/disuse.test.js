import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { getReferenceIndex } from '../../../src/analysis/reference-index.js';
import { computeLogCoverage } from '../../../src/analysis/usage/coverage.js';
import { computeHistoryStart } from '../../../src/analysis/usage/disuse.js';
import { foldOldHits } from '../../../src/analysis/usage/fold.js';
import { serializeSharedHits } from '../../../src/analysis/usage/share.js';
import { analyzeUsage } from '../../../src/analysis/usage/usage.js';
import { overlayChanges } from '../../../src/model/snapshot.js';
import { StoreEditor } from '../../../src/store/edit/store-editor.js';
import { loadHitFiles } from '../../../src/store/load/hit-files.js';
import { loadStore } from '../../../src/store/load/store.js';
import { assertProperty, NOW, loadStoreFromFiles } from '../../support/core.js';

const DAY = 86_400_000;
const getDateDaysAgo = (days) => new Date(NOW - days * DAY).toISOString().slice(0, 10);
const commit = (days, paths, more) => ({
  time: NOW - days * DAY,
  isByBot: false,
  paths,
  deleted: [],
  citedKeys: [],
  ...more,
});
const logs = (from, to = 0, hit) => ({
  from: getDateDaysAgo(from),
  to: getDateDaysAgo(to),
  hits: hit === undefined ? {} : { a: getDateDaysAgo(hit) },
});

const CODE = {
  'api/routes.ts': '',
  'lib/logger.ts': '',
  'docs/deploy.md': '',
  'other.ts': '',
  'CLAUDE.core.md': 'Be kind.',
};
const WORK = commit(1, ['other.ts']);

/** The use of one entry, written 200 days ago, in a repository with recent work and its whole history. */
function analyzeEntryUsage(
  fields,
  { records = [], commits = [WORK], completeSince = 0, files = CODE, now = NOW, ...rest } = {},
) {
  const store = loadStoreFromFiles({
    ...files,
    'memories/a.yaml': stringify({ created_at: getDateDaysAgo(200), ...fields }),
  });
  expect(store.problems).toEqual([]);
  const evidence = { records, history: { commits, completeSince }, ...rest };
  return analyzeUsage(getReferenceIndex(store), evidence, now).getEntryUsage(
    store.entries.find(({ key }) => key === 'a'),
  );
}
const getDisuseKind = (...args) => analyzeEntryUsage(...args).disuse?.kind;

const DOCS = { content: 'Build the manual with `make docs`.' };

describe('unused', () => {
  test.each([
    [DOCS, 'run of `make docs`'],
    [{ content: 'Run `cd api && CI=1 pnpm run test --watch`.' }, 'run of `pnpm run test --watch`'],
    [{ content: 'Run `python -m pytest tests/a.py`.' }, 'run of `python -m pytest tests/a.py`'],
    [{ content: 'Run `node scripts/seed.js`.' }, 'run of `node scripts/seed.js`'],
    [{ content: 'Run `make <target>`.' }, 'run of `make <target>`'],
    [{ content: '```sh\n# Ship it\ncd api\nflyctl deploy\n```' }, 'run of `flyctl deploy`'],
    [{ content: 'Version every route.', scope: ['api', '!api/old'] }, 'work in `api`'],
    [{ content: 'The steps are in `docs/deploy.md`.' }, 'read of `docs/deploy.md`'],
  ])('%j, when logs cover the window', (fields, sign) => {
    const evidence = `agents' logs cover 30 days and show no ${sign}`;
    expect(analyzeEntryUsage(fields, { records: [logs(40)] }).disuse).toEqual({ kind: 'unused', evidence });
    expect(getDisuseKind(fields)).toBeUndefined();
  });

  test.each([
    ['a rule that leaves no trace', { content: 'Keep answers short.' }],
    ['a file that is imported, not opened', { content: 'Log through `lib/logger.ts`.' }],
    ['a name that logs have never shown', { content: 'Log through `createLogger`.' }],
    ['a span that is no command', { content: 'Show the `user id` first.' }],
    ['prose in an unmarked block', { content: '```\nthe output follows\n```' }],
    ["memprune's own commands", { content: '```sh\nmemprune build\n```' }],
    ['a scope that is a label', { content: 'Round up.', scope: ['api', 'billing'] }],
    ['a document that is the memory', { content: 'See `CLAUDE.core.md`.' }],
    ['a scope that is the memory', { content: 'Wrap lines.', scope: 'memories' }],
    ['a prohibition', { content: 'Never run `make clean`.' }],
    ['a request to keep off', { content: 'Leave these files alone.', scope: 'api' }],
    ['a young entry', { ...DOCS, created_at: getDateDaysAgo(20) }],
    ['a changed entry', { ...DOCS, updated_at: getDateDaysAgo(20) }],
    ['a disabled entry', { ...DOCS, disabled: true }],
    ['an on-demand entry', { ...DOCS, load: 'on-demand' }],
  ])('never %s', (_, fields) => {
    expect(getDisuseKind(fields, { records: [logs(60)] })).toBeUndefined();
  });

  test.each([
    ['cover too few days', [logs(25)], undefined],
    ['have a gap', [logs(60, 20), logs(10)], undefined],
    ['have a long weekend between them', [logs(60, 20), logs(16)], 'unused'],
    ['have stopped', [logs(90, 12)], undefined],
    ['lag by a week', [logs(60, 7)], 'unused'],
    ['give hits but cover no days', [{ to: getDateDaysAgo(0), hits: {} }], undefined],
    ['show a hit that a later one may follow unshared', [logs(60, 0, 37)], undefined],
    ['show an older hit', [logs(60, 0, 38)], 'unused'],
    ['show a hit in the future', [logs(60, 0, -900)], 'unused'],
  ])('with logs that %s', (_, records, kind) => {
    expect(getDisuseKind(DOCS, { records })).toBe(kind);
  });

  test('a name counts once logs have shown it, and a file does not', () => {
    const records = [logs(60, 0, 50)];
    expect(getDisuseKind({ content: 'Log through `createLogger`.' }, { records })).toBe('unused');
    expect(getDisuseKind({ content: 'Log through `lib/logger.ts`.' }, { records })).toBeUndefined();
  });

  test.each([
    ['touches its scope', commit(5, ['api/routes.ts']), undefined],
    ['cites it', commit(5, ['other.ts'], { citedKeys: ['A'] }), undefined],
    ["is a bot's", commit(5, ['api/routes.ts'], { isByBot: true }), 'unused'],
    ['edits instructions there', commit(5, ['api/AGENTS.md']), 'unused'],
  ])('after a commit that %s', (_, made, kind) => {
    expect(getDisuseKind({ content: 'Version routes.', scope: 'api' }, { records: [logs(60)], commits: [made] })).toBe(
      kind,
    );
  });

  test.each([
    ['older than the window', {}, 'unused'],
    ['committed lately', { commits: [commit(10, ['memories/a.yaml'])] }, undefined],
    ['not committed', { uncommitted: ['memories/a.yaml'] }, undefined],
    ['in a shallow clone', { completeSince: NOW - DAY }, undefined],
  ])('an entry with no date, %s', (_, evidence, kind) => {
    expect(getDisuseKind({ ...DOCS, created_at: undefined }, { records: [logs(60)], ...evidence })).toBe(kind);
  });
});

describe('unread', () => {
  const MOVED = { content: 'Tag first.', section: 'Releases', load: 'on-demand', updated_at: getDateDaysAgo(100) };

  test('names the topic and its last read', () => {
    expect(analyzeEntryUsage(MOVED, { records: [logs(120, 0, 99)] }).disuse).toEqual({
      kind: 'unread',
      evidence: "agents' logs show no read of `memories/topics/releases.md` after 2026-11-22, in more than 90 days",
    });
  });

  test.each([
    ['it was read', {}, { records: [logs(120, 0, 80)] }],
    ['logs cover two windows', {}, { records: [logs(80)] }],
    ['it was moved lately', { updated_at: getDateDaysAgo(80) }, {}],
    ['a person may have moved it lately', {}, { commits: [commit(80, ['memories/a.yaml'])] }],
    [
      'it loads by path for a folder that is worked in',
      { load_with: 'api' },
      { commits: [commit(5, ['api/routes.ts'])] },
    ],
    ['part of its scope is worked in', { scope: ['api', 'billing'] }, { commits: [commit(5, ['api/routes.ts'])] }],
    ['its move was merged lately', {}, { commits: [commit(80, ['memories/a.yaml'], { isByBot: true })] }],
    ['history is too short to tell', {}, { completeSince: NOW - 60 * DAY }],
    ['there is no history', {}, { history: undefined }],
    ['it is a canary, and in no topic', { target_users: 'user-1' }, {}],
  ])('not if %s', (_, fields, evidence) => {
    expect(getDisuseKind(MOVED, { records: [logs(120)] })).toBe('unread');
    expect(getDisuseKind({ ...MOVED, ...fields }, { records: [logs(120)], ...evidence })).toBeUndefined();
  });
});

describe('a stale last_hit_at', () => {
  const RECORDED = { content: 'Version routes.', scope: 'api', last_hit_at: getDateDaysAgo(60) };
  const hitFile = 'memories/hits/2026-11-01-abcdef.yaml';
  const fold = (days, ...paths) => commit(days, [hitFile, ...paths], { deleted: [hitFile], isByBot: true });

  test.each([
    ['past the window', {}, {}],
    ['outside git', {}, { history: undefined }],
    ['where git holds only the memory', {}, { files: {}, commits: [] }],
    [
      "where other entries' records show work",
      {},
      { commits: [], files: { ...CODE, 'memories/b.yaml': `last_hit_at: ${getDateDaysAgo(2)}\ncontent: Wave.` } },
    ],
    ['beside an earlier logged hit', {}, { records: [{ to: getDateDaysAgo(70), hits: { a: getDateDaysAgo(70) } }] }],
    ['written after version 1 last folded hits', {}, { commits: [WORK, fold(40)] }],
    ['after a fold into one hit file', {}, { commits: [WORK, fold(10, 'memories/hits/earlier.yaml')] }],
  ])('counts %s', (_, fields, evidence) => {
    expect(analyzeEntryUsage({ ...RECORDED, ...fields }, evidence).disuse).toEqual({
      kind: 'stale-hit',
      evidence: 'its `last_hit_at` is 2026-12-31, and the window is 30 days',
    });
  });

  test.each([
    ['on the last day of the window', { last_hit_at: getDateDaysAgo(30) }, {}],
    ['in the future', { last_hit_at: '2099-01-01' }, {}],
    ['after a later change', { updated_at: getDateDaysAgo(10) }, {}],
    ['after work in its scope', {}, { commits: [commit(3, ['api/routes.ts'])] }],
    [
      'once logs have shown a later use',
      {},
      { records: [{ to: getDateDaysAgo(50), hits: { a: getDateDaysAgo(50) } }] },
    ],
    ['if version 1 may have folded it in', {}, { commits: [WORK, fold(10)] }],
    ['in a clone too shallow to show work in its scope', {}, { completeSince: NOW - DAY }],
    [
      'in one too shallow to show a fold',
      { last_hit_at: getDateDaysAgo(90) },
      { completeSince: NOW - 40 * DAY, records: [logs(5)] },
    ],
    ['in an idle repository', {}, { commits: [commit(45, ['other.ts'])] }],
    ['where only a bot worked', {}, { commits: [{ ...WORK, isByBot: true }] }],
    ['where only the memory changed', {}, { commits: [commit(1, ['memories/b.yaml', 'CLAUDE.md', 'api/CLAUDE.md'])] }],
  ])('does not count %s', (_, fields, evidence) => {
    expect(getDisuseKind({ ...RECORDED, ...fields }, evidence)).toBeUndefined();
  });
});

test.each([
  [14, false],
  [15, true],
  [91, false],
])('logs that ended %i days ago set hasStopped to %s', (days, hasStopped) => {
  expect(computeLogCoverage([logs(days + 7, days)], getDateDaysAgo(0)).hasStopped).toBe(hasStopped);
});

test.each([
  [10, 10],
  [30, 3],
])('after a share %i days ago, the next covers %i days', (days, covered) => {
  expect(serializeSharedHits([logs(3)], getDateDaysAgo(0), getDateDaysAgo(days))).toContain(
    `from: ${getDateDaysAgo(covered)}`,
  );
});

test('evidence reads the same on a later day', () => {
  const on = (later) => analyzeEntryUsage(DOCS, { records: [logs(90, -later, 50)], now: NOW + later * DAY }).disuse;
  expect(on(0).evidence).toContain(getDateDaysAgo(50));
  expect(on(45)).toEqual(on(0));
});

test.each([
  [{}, 38],
  [{ load: 'on-demand' }, 98],
  [{ last_hit_at: getDateDaysAgo(200) }, 170],
  [{ last_hit_at: getDateDaysAgo(200), never_prune: true }, 38],
])('%j needs %i days of commits', (fields, days) => {
  const store = loadStoreFromFiles({
    'memories/a.yaml': stringify({ ...DOCS, ...fields }),
    'memories/hits/a.yaml': 'to: 2027-01-01',
  });
  expect(computeHistoryStart(store, NOW)).toBe(NOW - days * DAY);
});

test('folding leaves one old hit file, and changes no entry, last hit or verdict', () => {
  const hit = fc.option(fc.nat(6), { nil: undefined, freq: 1 });
  const week = fc.record({ isCovered: fc.nat(9).map(Boolean), hit: fc.oneof(fc.constant(undefined), hit) });
  return assertProperty(
    fc.tuple(fc.array(week, { minLength: 8, maxLength: 20 }), fc.boolean()),
    ([weeks, isMoved]) => {
      const files = weeks.map(({ isCovered, hit }, at) => {
        const record = logs(at * 7 + 7, at * 7, at > 12 && hit !== undefined ? at * 7 + hit : undefined);
        return [`memories/hits/${at}.yaml`, stringify({ ...record, from: isCovered ? record.from : undefined })];
      });
      const entry = { ...DOCS, created_at: getDateDaysAgo(200), load: isMoved ? 'on-demand' : undefined };
      const before = loadStoreFromFiles({ ...Object.fromEntries(files), 'memories/a.yaml': stringify(entry) });
      const folded = (store) => {
        const editor = new StoreEditor(store);
        foldOldHits(editor, { store }, NOW);
        return editor.listChanges();
      };
      const after = loadStore(overlayChanges(before.snapshot, folded(before)));
      const use = (store) => {
        const evidence = { records: loadHitFiles(store).files, history: { commits: [], completeSince: 0 } };
        return analyzeUsage(getReferenceIndex(store), evidence, NOW).getEntryUsage(store.entries[0]);
      };
      expect([after.entries, use(after), folded(after)]).toEqual([before.entries, use(before), []]);
      expect(loadHitFiles(after).files).toHaveLength(7);
    },
    60,
  );
});
