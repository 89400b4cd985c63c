import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { formatCodeBlock, escapeInlineMarkdown } from '../../src/report/escape.js';
import { assertProperty } from '../support/core.js';
import { toEntryFiles, createRepo } from '../support/repo.js';

const reviewFiles = (before, after) => createRepo(before).write(after).json('diff', 'HEAD');
const listRows = ({ changes }) => changes.map(({ kind, key, note }) => [kind, key, note].join(' ').trim());

test('the report tells what changed, for which task types, and what it costs', () => {
  const repo = createRepo({
    '.memprune.yaml': 'task_types: {code_gen: {keys: "*promo*"}, doc_review: {}}',
    ...toEntryFiles({
      'use-npm': 'Install with `npm`.',
      'q3-promo': { priority: 12, task_types: 'code_gen', content: 'Mention the summer sale.' },
      'no-force-push': { priority: 'high', content: 'Never force-push.' },
    }),
  });
  repo.git('tag', 'v1');
  repo.ok('archive', 'q3-promo', '--reason', 'The sale is over.');
  repo
    .write(
      toEntryFiles({
        'use-pnpm': {
          priority: 'high',
          supersedes: 'use-npm',
          why: 'Workspaces break under npm.',
          content: 'Install with `pnpm`.',
        },
        'no-force-push': 'Never force-push.',
      }),
    )
    .ok('build');
  repo.commit();
  expect(repo.ok('diff', 'v1', 'HEAD', '--format', 'markdown').split('\n\n<details>')[0])
    .toBe(`**Memory: 1 added, 1 changed, 1 superseded, 1 archived**

⚠️ Protected entry \`no-force-push\` lowered from high to medium.

| Change | Entry | Priority | Task types | Note |
| - | - | - | - | - |
| added | \`use-pnpm\` | high | doc_review, others | Workspaces break under npm. |
| changed | \`no-force-push\` | medium | doc_review, others | priority high → medium |
| superseded | \`use-npm\` | medium | doc_review, others | by \`use-pnpm\` |
| archived | \`q3-promo\` | 12 | code_gen | The sale is over. |

**Task types affected:** code_gen (−1, −6 tokens), doc_review (+1 −1, 1 changed), all other tasks (+1 −1, 1 changed)

**CLAUDE.md:** 3 → 2 of 300 lines (without blanks and comments), about 25 → 12 of 6,000 tokens.`);
});

test.each([
  ['moving a file', { 'memories/a.yaml': null, 'memories/deep/z.yaml': 'key: a\ncontent: One.' }, []],
  ['a hit', toEntryFiles({ a: { content: 'One.', last_hit_at: '2027-01-01' } }), []],
  ['rewording', toEntryFiles({ a: { content: 'Uno.', scope: 'web' } }), ['changed a text; scope none → web']],
  ['disabling', toEntryFiles({ a: { content: 'One.', disabled: true } }), ['disabled a']],
  ['expiry', toEntryFiles({ a: { content: 'One.', status: 'expired' } }), ['expired a']],
  ['deleting', toEntryFiles({ a: null }), ['deleted a without archive']],
  ['restoring', { 'memories/archive/old.yaml': null, ...toEntryFiles({ old: 'Old.' }) }, ['restored old']],
  ['using a retired key again', toEntryFiles({ old: 'New.' }), ['added old']],
  ['emptying the archive', { 'memories/archive/old.yaml': null }, ['deleted old from the archive']],
  ['breaking a file', { 'memories/a.yaml': 'content: [' }, []],
])('changes are by key: %s', (_, change, expected) => {
  expect(
    listRows(reviewFiles({ ...toEntryFiles({ a: 'One.' }), 'memories/archive/old.yaml': 'content: Old.' }, change)),
  ).toEqual(expected);
});

test('deletions, weakened entries, core edits and loosened config are called out', () => {
  const { alerts, coreDiff } = reviewFiles(
    {
      'CLAUDE.core.md': 'Be kind.\n',
      ...toEntryFiles({
        a: 'One.',
        red: { never_prune: true, content: 'Never.' },
        top: { priority: 20, content: 'Top.' },
      }),
    },
    {
      'CLAUDE.core.md': 'Be quick.\n',
      '.memprune.yaml': { max_lines: 900, rules: { secret: 'off' } },
      ...toEntryFiles({
        a: null,
        red: { content: 'Never.', scope: 'web' },
        top: { priority: 20, disabled: true, content: 'Top.' },
      }),
    },
  );
  expect(alerts).toEqual([
    'Protected entry `red` lost `never_prune`, narrowed to fewer readers or files.',
    'Protected entry `top` disabled.',
    'Entry `a` deleted without archive. `memprune archive` keeps an entry restorable.',
    'The core file `CLAUDE.core.md` was edited.',
    'Config loosened: `max_lines` 300 → 900; rule `secret` error → off.',
  ]);
  expect(coreDiff).toEqual(['-Be kind.', '+Be quick.']);
});

test('only warnings that the change introduces are listed', () => {
  const inherited = toEntryFiles({ a: 'Indent with tabs.', b: 'Indent with spaces.' });
  const { findings, tasks } = reviewFiles(
    inherited,
    toEntryFiles({ c: { content: 'Old.', active_until: '2020-01-01' } }),
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['expired']);
  expect(tasks).toMatchObject([{ name: 'all tasks', added: 1 }]);
});

test('a canary affects only its own readers', () => {
  const { tasks, files } = reviewFiles(
    toEntryFiles({ a: 'One.' }),
    toEntryFiles({ b: { target_users: 'tester', content: 'Two.' } }),
  );
  expect([tasks.map(({ name }) => name), files]).toEqual([['all tasks for tester'], []]);
});

test('renaming what an entry names is reported with the new path', () => {
  const repo = createRepo({
    'src/db/pool.ts': 'export const size = 4;\n',
    ...toEntryFiles({ a: 'Connect through `src/db/pool.ts`.', b: { scope: 'src/db', content: 'Two.' } }),
  });
  repo.git('mv', 'src/db', 'src/storage');
  expect(repo.json('diff', 'HEAD').findings.map(({ message }) => message)).toEqual([
    '`a` names the path `src/db/pool.ts`, which moved to `src/storage/pool.ts` in this change. Update it.',
    '`b` names the scope `src/db`, which moved to `src/storage` in this change. Update it.',
  ]);
});

test('three dots leave out what the base did meanwhile', () => {
  const repo = createRepo(toEntryFiles({ a: 'One.' }));
  repo.git('branch', 'topic');
  repo.commit('Base', toEntryFiles({ b: 'Two.' }));
  repo.git('checkout', '--quiet', 'topic');
  repo.commit('Topic', toEntryFiles({ c: 'Three.' }));
  expect(['main...', 'main...topic', 'main..topic'].map((range) => listRows(repo.json('diff', range)))).toEqual([
    ['added c'],
    ['added c'],
    ['added c', 'deleted b without archive'],
  ]);
});

test('a new hand-written CLAUDE.md beside AGENTS.md loosens no config', () => {
  expect(reviewFiles({ 'AGENTS.md': 'Be brief.\n' }, { 'CLAUDE.md': '@AGENTS.md\n' }).alerts).toEqual([]);
});

test('an unknown revision is named, and is never taken for an option', () => {
  const repo = createRepo(toEntryFiles({ a: 'One.' }));
  expect(repo.run('diff', '--', '--output=x')).toMatchObject({
    code: 2,
    stderr: 'memprune: The revision `--output=x` does not exist in this repository.\n',
  });
});

describe("users' text stays text", () => {
  const hostile = '</td><script>alert(1)</script> @team fixes #1 [a](https://example.invalid) | ##[error]x ![i](x)';

  test('in the page, which needs no other file', () => {
    const html = createRepo()
      .write(toEntryFiles({ a: { why: hostile, content: `${hostile}\n::error::x` } }))
      .ok('diff', 'HEAD', '--format', 'html');
    expect(html).not.toMatch(/<script|<img|<a |<link|##\[|^\s*::/m);
    expect(html.match(/<td>/g)).toHaveLength(5);
  });

  const parser = new MarkdownIt({ html: true, linkify: false });
  const fragments = [
    '`',
    '``',
    '\\',
    '|',
    '<b>',
    '&lt;',
    '*',
    '_',
    '~~',
    '[',
    '](x)',
    '@me',
    '#`1|`',
    'https:`//a|`',
    '#1',
    'GH-2',
    'https://a.invalid',
    '\n',
    ' ',
    'a',
    '# ',
    '- ',
    '1. ',
  ];
  const text = fc.array(fc.constantFrom(...fragments), { maxLength: 12 }).map((parts) => parts.join(''));

  test('in a table cell, whatever it holds', () =>
    assertProperty(
      text,
      (input) => {
        const html = parser.render(`| a | b |\n| - | - |\n| ${escapeInlineMarkdown(input)} | end |`);
        const cell = /<td>([^]*)<\/td>\n<td>end<\/td>/.exec(html)[1];
        expect(cell.replace(/<code>[^<]*<\/code>/g, '')).not.toMatch(/<|@\w|#\d|GH-\d|:\/\//);
      },
      1500,
    ));

  test('in a code block', () =>
    assertProperty(text, (input) =>
      expect(parser.parse(formatCodeBlock(input.split('\n'), 'diff'), {}).map(({ type }) => type)).toEqual(['fence']),
    ));
});

test('an import is told as old text in new entries, and a typed edit names no date', () => {
  const repo = createRepo({ 'CLAUDE.md': '## Style\n\nBe brief.\n\n## Tests\n\nRun them often.\n' });
  repo.ok('import');
  repo.commit();
  const adoption = repo.ok('diff', 'HEAD~1', 'HEAD', '--format', 'markdown');
  expect(adoption).toContain('**Memory: 2 added (imported, with no new text)**');
  expect(adoption).toContain('Same text as before in `CLAUDE.md`.');
  expect(adoption).not.toMatch(/Task types affected|What the agent reads/);

  repo.replace('CLAUDE.md', 'often', 'daily').commit();
  expect(repo.json('diff', 'HEAD~1', 'HEAD').changes).toMatchObject([{ key: 'tests', note: 'text' }]);
});

test('a red line that is worked into other text is a protected change until its entry file shows it', () => {
  const repo = createRepo({ 'CLAUDE.md': '## Git\n\n- Never push to main.\n\n## Tests\n\nRun them often.\n' });
  repo.ok('import');
  const base = repo.commit();
  repo.replace('CLAUDE.md', '- Never push to main.', '').replace('CLAUDE.md', 'often.', 'often; avoid a push to main.');
  for (const expected of [['protected-change'], []]) {
    if (expected.length === 0) repo.ok('build');
    repo.commit();
    const { findings, alerts } = repo.json('diff', base, 'HEAD');
    expect(findings.map(({ rule }) => rule).filter((rule) => rule !== 'outdated')).toEqual(expected);
    expect(alerts).toEqual(['Protected entry `git` archived.']);
  }
});
