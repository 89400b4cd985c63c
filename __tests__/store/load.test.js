import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { selectRoutedEntries } from '../../src/model/route.js';
import { NOW, loadStoreFromFiles } from '../support/core.js';
import { createRepo, DIST, ROOT, toEntryFiles } from '../support/repo.js';

const loadSingleEntry = (text, file = 'memories/a.yaml') => {
  const { entries: loaded, problems } = loadStoreFromFiles({ [file]: text });
  expect(problems).toEqual([]);
  return loaded;
};

describe('accepts common spellings of a value', () => {
  test.each([
    ['content: x', { key: 'a', content: 'x', priority: 10, status: 'active', scope: [] }],
    ['key: 001\ncontent: no', { key: '001', content: 'no' }],
    ['id: 规则-1\ndescription: d\ncontent: x', { key: '规则-1', why: 'd' }],
    [
      'priority: High\nnever_prune: yes\ndisabled: Off\ncontent: x',
      { priority: 15, never_prune: true, disabled: false },
    ],
    ['priority: "12"\narchived: true\ncontent: x', { priority: 12, status: 'archived' }],
    [
      'active_until: 2026/1/6\ncreated_at: 6 Jan 2026\ncontent: x',
      { active_until: '2026-01-06', created_at: '2026-01-06' },
    ],
    ['active_until: 2026-01-06 08:00:00+08:00\ncontent: x', { active_until: '2026-01-06T00:00:00.000Z' }],
    [
      'scope: .\\src\\api\ntask_types: Code_Gen, docs\ncontent: x',
      { scope: ['src/api'], task_types: ['code_gen', 'docs'] },
    ],
    ['scope: "*.{ts,js}"\nsection: Build, test\ncontent: x', { scope: ['*.{ts,js}'], section: ['Build, test'] }],
    ['scope: global\ntask_types: all\nwhy:\nx-team: web\ncontent: x', { scope: [], task_types: [], why: undefined }],
    ['\uFEFF- key: b\r\n  content: |\r\n    one\r\n    two\r\n', { key: 'b', content: 'one\ntwo' }],
    ['priority: ｈｉｇｈ\rcontent: |\r  one\r  two\r', { priority: 15, content: 'one\ntwo' }],
    [
      'priority: low # for now\nwhy: slow # we think\ncontent: C# first',
      { priority: 5, why: 'slow', content: 'C# first' },
    ],
  ])('%j', (text, expected) => expect(loadSingleEntry(text)).toMatchObject([expected]));

  test.each([
    ['a list', '- {key: a, content: x}\n- {key: b, content: y}\n'],
    ['documents', '---\nkey: a\ncontent: x\n---\nkey: b\ncontent: y\n---\n'],
    ['a map', 'version: 1.0\nname: Team\nmemories:\n- key: a\n  content: x\n- key: b\n  content: y\n'],
    [
      'JSON',
      '{\n\t"version": 1,\n\t"memories": [{"id": "a", "content": "x", "why": null}, {"id": "b", "content": "y"}]\n}',
    ],
    ['merge keys', '- &base {key: a, content: x}\n- {<<: *base, key: b, content: y}\n'],
  ])('several entries as %s', (_, text) => {
    expect(loadSingleEntry(text).map(({ key, content }) => key + content)).toEqual(['ax', 'by']);
  });
});

describe('bad input names its file, line, cause and fix', () => {
  test.each([
    ['key: a\nprority: high\ncontent: x', 2, /Unknown field `prority`. Did you mean `priority`/],
    ['key: a\ncontent: x\nactive_until: 03/04/2026', 3, /year first/],
    ['content: x\ncreated_at: 2026-02-30', 2, /real date/],
    ['key: a\ncontent: Close issue #12 first', 2, /cut `content` at " #".*quotes/],
    ['why: see #12\ncontent: x', 1, /cut `why`/],
    ['content: Note: this', 1, /Not valid YAML.*quotes/],
    ['content: **Always** test', 1, /quotes/],
    ['content: &co are partners', 1, /drop the first word/],
    ['content: !important rule', 1, /quotes/],
    ['content: [draft]', 1, /must be text, not a list/],
    ['content: x\ncontent: y', 2, /given twice/],
    ['content：规则', 1, /full-width/],
    ['key: a\npriority:\u00A0high\ncontent: x', 2, /no-break/],
    ['key: a\npriority:high\ncontent: x', 2, /needs a space/],
    ['```yaml\ncontent: x\n```', 1, /Markdown code fence/],
    ['// Ours\n{"content": "x"}', 1, /no `\/\/` comments/],
    ['- key: a\n\tcontent: x', 2, /tab|spaces/i],
    ['key: a', 1, /`content` is missing/],
    ['', 1, /empty/],
    ['Just a sentence.', 1, /not an entry/],
    ['content: x\npriority: 101', 2, /low, medium, high or a whole number from 0 to 100, not "101"/],
    ['content: x\ndisabled: maybe', 2, /true or false/],
    ['key: ../up\ncontent: x', 1, /letters, digits/],
    ['- content: x\n- key: b\n  content: y', 1, /needs a `key`/],
    ['content: x\ntemporary: true', 2, /needs `created_at`/],
    ['content: x\nnever_prune: true\nactive_until: 2030-01-01', 2, /cannot have an end/],
    ['content: x\nnever_prune: true\nstatus: archived', 2, /cannot be retired/],
    ['content: x\nsupersedes: b', 2, /no entry has that key/],
    ['content: x\nscope: ../../etc', 2, /leaves the repository/],
    ['content: |\n\n  one\n  ```sh\n  two', 4, /never closed/],
    ['content: |\n  one\n  <!-- memprune:end -->', 3, /markers/],
    ['key: a\n<<<<<<< ours\ncontent: x\n=======\ncontent: y\n>>>>>>> theirs\n', 2, /merge conflict/],
    ['memories:\n  a: x', 1, /must be a list/],
  ])('%j', (text, line, message) => {
    expect(loadStoreFromFiles({ 'memories/a.yaml': text }).problems).toMatchObject([
      { file: 'memories/a.yaml', line, message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ['max_line: 3', /Did you mean `max_lines`/],
    ['targets: [claud]', /Did you mean `claude`/],
    ['targets: [.github/workflows/x.md]', /not under/],
    ['memories_dir: ../elsewhere', /inside the repository/],
    ['core_file: /etc/passwd', /inside the repository/],
    ['archive_dir: memories', /directory of its own/],
    ['task_types: {code_gen: {min_priority: urgent}}', /`task_types.code_gen.min_priority` must be low/],
  ])('config %s', (text, message) => {
    expect(loadStoreFromFiles({ '.memprune.yaml': `# Ours\n${text}` }).problems).toMatchObject([
      { line: 2, message: expect.stringMatching(message) },
    ]);
  });

  test('reports every invalid file, and does not generate or prune from an incomplete store', () => {
    const repo = createRepo({
      'memories/a.yaml': 'content: [',
      'memories/b.yaml': Buffer.from('\uFEFFcontent: x', 'utf16le'),
      'memories/c.yaml': Buffer.from('content: café', 'latin1'),
      'memories/README.md': 'Not an entry.',
      ...toEntryFiles({ d: { content: 'Old.', active_until: '2020-01-01', supersedes: 'a' } }),
    });
    const before = repo.files();
    expect(repo.findings().map(({ file, rule }) => `${file} ${rule}`)).toEqual([
      'memories/a.yaml schema',
      'memories/b.yaml schema',
      'memories/c.yaml schema',
      'memories/d.yaml expired',
    ]);
    for (const command of ['build', 'prune', 'absorb']) {
      expect(repo.run(command)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/b.yaml:1: error \[schema\] It is not UTF-8/),
      });
    }
    expect(repo.files()).toEqual(before);
  });
});

describe('routing', () => {
  const store = loadStoreFromFiles({
    '.memprune.yaml': 'task_types:\n  code_gen: {min_priority: 8, keys: ["*_naming*"], min_version: 2}\n  docs:\n',
    'memories/all.yaml': `
- {key: plain, content: x}
- {key: file_naming, version: 2, content: x}
- {key: old_naming, content: x}
- {key: low_naming, priority: low, version: 2, content: x}
- {key: red, never_prune: true, priority: 1, content: x}
- {key: review-only, task_types: review, priority: 20, content: x}
- {key: off, disabled: true, supersedes: plain, content: x}
- {key: canary, target_users: tester, supersedes: plain, content: x}
- {key: promo, active_until: 2027-02-28, supersedes: old_naming, content: x}`,
  });
  const keys = (reader, now) => selectRoutedEntries(store, reader, now).map(({ key }) => key);

  test('gates hold for entries that name no task type, and never_prune meets them all', () => {
    expect(keys({ task: 'code_gen' })).toEqual(['file_naming', 'red']);
    expect(keys({ task: 'review' })).toEqual(['review-only', 'plain', 'file_naming', 'promo', 'low_naming', 'red']);
    expect(keys({ task: 'unheard-of' })).toEqual(keys({ task: 'docs' }));
  });

  test('a canary or temporary entry hides its predecessor only from its readers, or until it ends', () => {
    expect(keys({ user: 'tester' })).toEqual(['file_naming', 'canary', 'promo', 'low_naming', 'red']);
    expect(keys({}, NOW - 1)).toContain('promo');
    expect(keys({}, NOW)).toEqual(['plain', 'file_naming', 'old_naming', 'low_naming', 'red']);
  });
});

test('the published schemas accept valid input and reject unknown fields', () => {
  const compileSchema = (name) =>
    new Ajv({ strict: false }).compile(JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8')));
  const [entry, config] = [compileSchema('entry'), compileSchema('config')];
  expect(entry(parse('key: 001\nscope: src\nx-team: web\ncontent: x'))).toBe(true);
  expect(entry({ memories: [{ content: 'x', priority: 12 }] })).toBe(true);
  expect(entry({ content: 'x', prority: 'high' })).toBe(false);
  expect(config({ rules: { budget: 'off' }, targets: 'claude' })).toBe(true);
  expect(config({ rules: { budgets: 'off' } })).toBe(false);
});

// scripts/bundle.js removes these reads, so the unbundled source still has them.
const testBundle = DIST === join(ROOT, 'dist') ? test : test.skip;
testBundle("the YAML library's debugging variables print nothing", () => {
  const repo = createRepo(toEntryFiles({ a: { content: 'One.' } }));
  const { stdout } = repo.run('list', '--format', 'json', { env: { LOG_TOKENS: '1', LOG_STREAM: '1' } });
  expect(stdout).toBe(repo.ok('list', '--format', 'json'));
});
