import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { createDocumentWeigher } from '../../src/search/applicability.js';
import { listDocuments } from '../../src/search/documents.js';
import { SearchIndex } from '../../src/search/search-index.js';
import { assertProperty, loadStoreFromFiles, NOW } from '../support/core.js';

function searchFiles(files, text, options = {}, index = new SearchIndex()) {
  const store = loadStoreFromFiles(files);
  index.update(listDocuments(store, NOW));
  return index.search({ text, hint: options.path, getWeight: createDocumentWeigher(store, options, NOW), limit: 5 });
}

const searchIds = (...args) => searchFiles(...args).map(({ document }) => document.id);
const toStoreFiles = (byKey) => ({
  'memories/all.yaml': stringify(
    Object.entries(byKey).map(([key, fields]) => ({ key, content: `Log ${key}.`, ...fields })),
  ),
});

const GUIDE = `# Guide

## Migrations

Delete unused columns in a separate release.

## Invoices

Call \`parseInvoiceDate\` first.

## 部署

上线之前必须先备份。

## Empty parent

### Child

<!-- A private remark. -->
Use tabs.
`;

test.each([
  ['migrating', 'migrations'],
  ['remove it', 'migrations'],
  ['删除', 'migrations'],
  ['invoice date', 'invoices'],
  ['parseInvoiceDate', 'invoices'],
  ['怎么备份数据', '部署'],
  ['deploy', '部署'],
  ['add a table', 'migrations'],
  ['empty parent', 'child'],
])('the query %j finds #%s, with CRLF and a BOM too', (query, anchor) => {
  for (const text of [GUIDE, `\uFEFF${GUIDE.replaceAll('\n', '\r\n').trimEnd()}`])
    expect(searchIds({ 'CLAUDE.md': text }, query)[0]).toBe(`CLAUDE.md#${anchor}`);
});

test.each(['', 'what is the', '?!', 'private remark', 'constructor __proto__'])(
  'the query %j finds nothing',
  (query) => {
    expect(searchIds({ 'CLAUDE.md': GUIDE }, query)).toEqual([]);
  },
);

test('a copy of a section, a skill and front matter are not returned', () => {
  const files = {
    'CLAUDE.md': GUIDE,
    'AGENTS.md': GUIDE,
    '.claude/skills/a/SKILL.md': 'Invoices.\n',
    '.claude/rules/a.md': '---\ndescription: Invoices\n---\nBe brief.\n',
  };
  expect(searchIds(files, 'invoices')).toHaveLength(1);
});

test('a long section gives the passage that matches', () => {
  const filler = 'Keep functions short and focused.\n\n'.repeat(200);
  const [{ passage }] = searchFiles({ 'CLAUDE.md': `## All\n\n${filler}Feed the heron.\n\n${filler}` }, 'heron');
  expect(passage).toContain('Feed the heron.');
  expect(passage.length).toBeLessThan(1510);
});

const SCOPED = {
  ...toStoreFiles({ global: {}, api: { scope: 'src/api' }, python: { scope: '*.py' }, label: { scope: 'billing' } }),
  'src/api/a.ts': '',
  'tools/a.py': '',
};

test.each([
  [undefined, ['api', 'global', 'label', 'python']],
  ['src/api/new.ts', ['api', 'global', 'label']],
  ['src', ['api', 'global', 'label']],
  ['tools', ['global', 'label', 'python']],
  ['README.md', ['global', 'label']],
])('the path %j gets %j', (path, expected) => {
  expect(searchIds(SCOPED, 'log', { path }).sort()).toEqual(expected);
});

test('a rule for the path outranks a global one', () => {
  expect(searchIds(SCOPED, 'log', { path: 'tools/a.py' })[0]).toBe('python');
});

test.each([
  [undefined, ['current', 'review']],
  ['Review', ['current', 'review']],
  ['chat', ['current']],
])('the task type %j gets %j, and no inactive entry or canary', (task, expected) => {
  const files = toStoreFiles({
    current: { supersedes: 'old' },
    review: { task_types: 'review' },
    old: {},
    ended: { active_until: '2020-01-01' },
    disabled: { disabled: true },
    canary: { target_users: 'someone' },
  });
  expect(searchIds(files, 'log', { task }).sort()).toEqual(expected);
});

test('an updated index gives the same results as a new one', () => {
  const word = fc.constantFrom('tabs', 'deploy', 'remove', 'cache', '备份', 'heron');
  const section = fc
    .tuple(word, fc.array(word, { maxLength: 4 }))
    .map(([title, words]) => `## ${title}\n\n${words.join(' ')}\n`);
  const file = fc.array(section, { maxLength: 5 }).map((sections) => ({ 'CLAUDE.md': sections.join('\n') }));
  return assertProperty(
    fc.tuple(file, file, word),
    ([before, after, query]) => {
      const index = new SearchIndex();
      searchFiles(before, query, {}, index);
      expect(searchIds(after, query, {}, index).sort()).toEqual(searchIds(after, query).sort());
    },
    60,
  );
});
