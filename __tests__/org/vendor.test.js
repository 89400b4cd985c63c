import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { format } from 'prettier';
import { stringify } from 'yaml';
import { isProtected, isVendored } from '../../src/model/entry.js';
import { parseSharedSource } from '../../src/model/shared-source.js';
import { planVendorChanges } from '../../src/org/vendor.js';
import { loadStoreFromFiles } from '../support/core.js';
import { toEntryFiles } from '../support/repo.js';

const VENDOR_FILE = 'memories/vendor/acme-rules.yaml';

const toText = (content) => (typeof content === 'string' ? content : stringify(content));

const loadTestStore = (files) =>
  loadStoreFromFiles(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, toText(content)])));

/** Returns `files` with the stores of `filesBySource` vendored. */
function addVendoredFiles(files, filesBySource) {
  const allFiles = { ...files, '.memprune.yaml': { ...files['.memprune.yaml'], extends: Object.keys(filesBySource) } };
  const sharedStores = Object.entries(filesBySource).map(([source, sharedFiles]) => ({
    source,
    commit: '0123456',
    committedAt: '2027-01-01T00:00:00Z',
    store: loadTestStore(sharedFiles),
  }));
  const changes = planVendorChanges(loadTestStore(allFiles), sharedStores);
  return { ...allFiles, ...Object.fromEntries(changes.map(({ path, text }) => [path, text])) };
}

const listMessages = (files) => loadTestStore(files).problems.map(({ message }) => message);

test.each([
  ['acme/rules@v1', 'acme/rules', 'v1'],
  ['acme/rules', 'acme/rules', 'HEAD'],
  ['acme/rules@release/2', 'acme/rules', 'release/2'],
  ['https://git.example/acme/rules.git#main', 'https://git.example/acme/rules.git', 'main'],
  ['git@git.example:acme/rules.git#v1', 'git@git.example:acme/rules.git', 'v1'],
  ['ssh://git@git.example:22/acme/rules', 'ssh://git@git.example:22/acme/rules', 'HEAD'],
  ['../acme/rules#main', '../acme/rules', 'main'],
])('parses the source %s', (source, repository, ref) => {
  expect(parseSharedSource(source)).toMatchObject({ repository, ref, fileName: 'acme-rules.yaml' });
});

test.each([
  'rules',
  'acme/rules@',
  'acme/rules@--all',
  'acme/rules@a:b',
  'Ext::command',
  'https://name:hunter2@git.example/a/b#main',
  'https://hunter2@git.example/a/b',
  ['acme/rules@v1', 'acme/rules@v2'],
])('rejects `extends: %s` and does not repeat a password', (sources) => {
  const messages = listMessages({ '.memprune.yaml': { extends: [sources].flat() } });
  expect(messages).toEqual([expect.stringContaining('`extends`')]);
  expect(messages[0]).not.toContain('hunter2');
});

test('a local directory named vendor holds ordinary entries', () => {
  expect(loadTestStore({ 'memories/vendor/a.yaml': { content: 'Pay on time.' } }).entries.map(isVendored)).toEqual([
    false,
  ]);
});

test('vendored entries equal those of the source, also after a formatter or a CRLF checkout', async () => {
  const word = fc.constantFrom(
    'use',
    '#1',
    'a: b',
    '`x`',
    '"q"',
    "it's",
    '不要',
    '007',
    'null',
    '- item',
    '\n',
    '\n\n',
    '\\n',
    '*',
  );
  const text = fc.array(word, { maxLength: 8 }).map((words) => `Rule ${words.join(' ')}`);
  const entry = fc.record(
    {
      content: text,
      why: text,
      priority: fc.constantFrom('low', 12),
      scope: fc.constant('*.ts'),
      never_prune: fc.boolean(),
      created_at: fc.constant('2026-01-02'),
    },
    { requiredKeys: ['content'] },
  );
  const listFields = (files) => loadTestStore(files).entries.map((each) => ({ ...each, origin: undefined }));
  const property = fc.property(fc.array(entry, { minLength: 1, maxLength: 3 }), async (list) => {
    const shared = toEntryFiles(Object.fromEntries(list.entries()));
    const files = addVendoredFiles({}, { 'acme/rules': shared });
    expect(listFields(files)).toEqual(listFields(shared));
    const formatted = await format(files[VENDOR_FILE], { parser: 'yaml', printWidth: 20 });
    for (const variant of [files[VENDOR_FILE], formatted, `\uFEFF${files[VENDOR_FILE].replaceAll('\n', '\r\n')}`])
      expect(listMessages({ ...files, [VENDOR_FILE]: variant })).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [{ never_prune: true }, {}, true],
  [{ priority: 'high' }, {}, true],
  [{ priority: 'medium' }, { never_prune_priority: 'medium' }, true],
  [{ priority: 'high' }, { never_prune_priority: 50 }, false],
])('the source decides whether %j is protected under %j', (fields, config, expected) => {
  const local = {
    '.memprune.yaml': { never_prune_priority: 100 },
    ...toEntryFiles({ local: { content: 'Local.', supersedes: 'shared', priority: 99 } }),
  };
  const shared = { '.memprune.yaml': config, ...toEntryFiles({ shared: { content: 'Shared.', ...fields } }) };
  const store = loadTestStore(addVendoredFiles(local, { 'acme/rules': shared }));
  expect(isProtected(store.entries.find(isVendored), store.config)).toBe(expected);
  expect(store.problems).toMatchObject(
    expected ? [{ file: 'memories/local.yaml', message: expect.stringContaining('acme/rules') }] : [],
  );
});

test('an entry that two sources inherit is vendored once', () => {
  const base = { 'acme/base': toEntryFiles({ base: 'Base.' }) };
  const web = addVendoredFiles(toEntryFiles({ web: 'Web.' }), base);
  const api = addVendoredFiles(toEntryFiles({ api: 'API.' }), base);
  for (const sources of [{}, base]) {
    const store = loadTestStore(addVendoredFiles({}, { 'acme/web': web, 'acme/api': api, ...sources }));
    expect(store.entries.map(({ key }) => key).sort()).toEqual(['api', 'base', 'web']);
  }
});
