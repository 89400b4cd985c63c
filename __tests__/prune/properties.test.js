import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { addDays } from '../../src/util/time.js';
import { StoreEditor } from '../../src/store/edit/store-editor.js';
import { findArchivableEntry, restoreEntry, retireEntries } from '../../src/store/edit/archive.js';
import { selectRoutedEntries } from '../../src/model/route.js';
import { proposeRetirements } from '../../src/prune/retirements.js';
import { pruned } from '../support/prune.js';
import { getReferenceIndex } from '../../src/analysis/reference-index.js';
import { isActive, isProtected } from '../../src/model/entry.js';
import { analyzeUsage } from '../../src/analysis/usage/usage.js';
import { buildFiles, assertProperty, NOW, loadStoreFromFiles } from '../support/core.js';

const TODAY = '2027-03-01';
const TEXTS = [
  'Add type hints to all function signatures.',
  'Add type hints to every function signature.',
  'Add type hints to all function signatures. Keep commits small.',
  'Keep commits small.',
  'Never indent with tabs.',
  'Indent with tabs.',
  'Indent with spaces.',
  'Regenerate with `tools/codegen/run.py`.',
  'Note: "quotes" and #hashes\n\n  # indented\n- survive\n',
  '提交前运行测试。',
];

const sometimes = (arbitrary) => fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const day = (min, max) => fc.integer({ min, max }).map((days) => addDays(TODAY, days));
const fields = fc.record({
  content: fc.constantFrom(...TEXTS),
  priority: fc.constantFrom(5, 10, 10, 15),
  created_at: day(-200, 0),
  last_hit_at: fc.option(day(-60, 0), { nil: undefined, freq: 2 }),
  active_until: sometimes(day(-10, 10)),
  keep_until: sometimes(day(-10, 10)),
  scope: sometimes(fc.constantFrom('web', 'gone/app')),
  task_types: sometimes(fc.constant('docs')),
  target_users: sometimes(fc.constant('tester')),
  section: sometimes(fc.constantFrom('A', 'B')),
  flag: sometimes(fc.constantFrom('never_prune', 'disabled', 'archived')),
  replaces: sometimes(fc.nat(9)),
  file: fc.constantFrom(
    ...'own own list.yaml map.yaml crlf.yaml documents.yaml flow.yaml mem.json min.json'.split(' '),
  ),
});

const withComments = (text) => `# Header\n${text.replace(/^( *)- key: (\w+)/gm, '$1# About $2\n$&')}`;
const SHAPES = {
  'list.yaml': (list) => withComments(stringify(list)),
  'map.yaml': (list) => withComments(stringify({ name: 'Ours', memories: list })),
  'crlf.yaml': (list) =>
    `\uFEFF${stringify({ memories: list }, { indentSeq: false }).trimEnd().replaceAll('\n', '\r\n')}`,
  'documents.yaml': (list) => list.map((each) => `# About ${each.key}\n${stringify(each)}`).join('---\n'),
  'flow.yaml': (list) => list.map((each) => `- ${JSON.stringify(each)}\n`).join(''),
  'mem.json': (list) => JSON.stringify({ version: '1', memories: list }, null, '\t'),
  'min.json': (list) => JSON.stringify(list),
};

const stores = fc
  .tuple(fc.array(fields, { minLength: 1, maxLength: 10, size: 'max' }), fc.integer({ min: 1, max: 10 }))
  .map(([drafts, budget]) => {
    const byFile = {};
    drafts.forEach(({ flag, replaces, file, ...entry }, index) => {
      const older = replaces < index && drafts[replaces];
      if (older && older.flag !== 'never_prune' && older.priority <= entry.priority) entry.supersedes = `e${replaces}`;
      if (flag) entry[flag] = true;
      if (flag === 'never_prune') delete entry.active_until;
      (byFile[file === 'own' ? `e${index}.yaml` : file] ??= []).push({ key: `e${index}`, ...entry });
    });
    const files = Object.entries(byFile).map(([name, list]) => [
      `memories/${name}`,
      SHAPES[name]?.(list) ?? stringify(list[0]),
    ]);
    return { 'web/a.ts': '', '.memprune.yaml': `max_active_entries: ${budget}`, ...Object.fromEntries(files) };
  });

const textsOf = (files) =>
  loadStoreFromFiles(files)
    .entries.map(({ key, content }) => `${key} ${content}`)
    .sort();
const commentsOf = (files) =>
  Object.values(files)
    .flatMap((text) => text.match(/# (Header|About \w+)/g) ?? [])
    .sort();

test('a prune loses nothing, revives nothing, and leaves nothing for the next', () =>
  assertProperty(
    stores,
    async (files) => {
      const { files: after } = await pruned(files);
      expect(textsOf(after)).toEqual(textsOf(files));
      expect(commentsOf(after)).toEqual(commentsOf(files));
      const servedIn = (each) =>
        selectRoutedEntries(loadStoreFromFiles(each), { task: 'docs' }, NOW).map(({ key }) => key);
      expect(servedIn(files)).toEqual(expect.arrayContaining(servedIn(after)));
      expect((await pruned(after)).proposed).toEqual([]);
    },
    80,
  ));

test('inference spares the protected, and rests only on entries that stay', () =>
  assertProperty(stores, (files) => {
    const survey = getReferenceIndex(loadStoreFromFiles(files));
    const proposals = proposeRetirements(
      survey,
      analyzeUsage(survey, { records: [] }, NOW).getEntryUsage,
      () => true,
      NOW,
    );
    const going = proposals.map(({ entry }) => entry);
    expect(new Set(going).size).toBe(going.length);
    for (const { entry, reason, because } of proposals) {
      if (isProtected(entry, survey.store.config)) expect(['expired', 'superseded']).toContain(reason);
      if (reason === 'cold') expect(entry.last_hit_at).toBeDefined();
      if (reason === 'duplicate' || reason === 'outranked')
        expect([isActive(because), going.includes(because)]).toEqual([true, false]);
    }
  }));

test('archiving some entries and restoring them in any order gives the same generated file', () =>
  assertProperty(fc.tuple(stores, fc.iterator(fc.nat(1000), { minLength: Infinity })), async ([start, random]) => {
    const before = await buildFiles(start);
    const shuffled = (items) =>
      items
        .map((item) => [random.next().value, item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item);
    const { entries } = loadStoreFromFiles(before);
    // `restore` refuses an entry whose text another one has.
    const isFree = ({ key, never_prune, status, content }) =>
      entries.filter((entry) => entry.content === content).length === 1 &&
      !never_prune &&
      status === 'active' &&
      !entries.some(({ supersedes }) => supersedes.includes(key));
    const keys = shuffled(entries.filter(isFree))
      .slice(0, 4)
      .map(({ key }) => key);
    let files = before;
    const edit = async (change) => {
      const editor = new StoreEditor(loadStoreFromFiles(files));
      change(editor);
      files = await buildFiles(files, editor.listChanges());
    };
    for (const key of keys)
      await edit((editor) =>
        retireEntries(
          editor,
          [{ entry: findArchivableEntry(editor.store, key), fields: { status: 'archived' } }],
          TODAY,
        ),
      );
    for (const key of shuffled(keys)) await edit((editor) => restoreEntry(editor, key, TODAY));
    // The marker for disabled entries is updated only when the block's text changes, so it depends on the order.
    const readText = (some) => some['CLAUDE.md']?.replace(/^<!-- memprune: \(disabled\).*\n/m, '');
    expect(readText(files) ?? '').toBe(readText(before) ?? readText(files) ?? '');
    expect(loadStoreFromFiles(files).entries.map(({ key }) => key)).toEqual(entries.map(({ key }) => key));
    expect(commentsOf(files)).toEqual(commentsOf(before));
  }));
