import { expect, test } from '@jest/globals';
import { isPointerText, parsePointer } from '../../src/store/render/index-lines.js';
import { findBindingLines } from '../../src/store/render/pointers/binding-rules.js';
import { detectLanguage } from '../../src/store/render/pointers/phrases.js';
import { formatPointer } from '../../src/store/render/pointers/sentence.js';

/** Each of `sections` is "heading > subheading" and an optional body. */
function renderPointer(sections, options = {}) {
  const segment = sections.map(([path, body = '']) => ({ headings: path.split(' > '), body: body.split('\n') }));
  return formatPointer(segment, {
    language: detectLanguage(sections.flat().join()),
    destination: 't/x.md',
    ...options,
  });
}

test.each([
  [
    [['🚀 3. Releasing', 'Edit `CHANGELOG.md`.\nCommit `CHANGELOG.md`, then run `make release`.']],
    'Before you prepare a release or bump a version, edit `CHANGELOG.md`, or run `make release`, read [Releasing](t/x.md).',
  ],
  [[['Adding a New Provider']], 'Before you add a new provider, read [x.md](t/x.md).'],
  [
    [['Stripe Webhooks Reference', 'It calls Stripe once.']],
    'Before you work on Stripe webhooks, read [Stripe Webhooks Reference](t/x.md).',
  ],
  [[['Testing > Structure']], 'Before you write or change tests, read [Structure](t/x.md).'],
  [
    [['Common tasks'], ['Common tasks > Add a route'], ['Common tasks > Add a job']],
    'Before you add a route or add a job, read [x.md](t/x.md).',
  ],
  [[['Why tabs']], 'When you need to know why tabs, read [x.md](t/x.md).'],
  [[['Never push to main']], 'When you need the details or examples, read [x.md](t/x.md).'],
  [
    [['Sessions', 'See `SessionStore` and `max_age`.']],
    'Before you work on sessions, read [x.md](t/x.md). It covers `SessionStore` and `max_age`.',
  ],
  [[['故障排除'], ['故障排除 > 连接超时']], '在排查错误或异常行为之前，请阅读 [故障排除](t/x.md)。内容包括连接超时。'],
  [
    [['リリース手順', 'タグを付けます。']],
    'リリースやバージョン更新を行う前に [リリース手順](t/x.md) を読んでください。',
  ],
])('the pointer to %j is %s', (sections, pointer) => {
  expect([renderPointer(sections), isPointerText([pointer])]).toEqual([pointer, true]);
});

test('a pointer to many subsections names some, without an ellipsis', () => {
  const subsections = Array.from({ length: 30 }, (_, index) => [`API > Resource number ${index}…`]);
  expect(renderPointer([['API'], ...subsections])).toMatch(/^[^…]{100,280} and related subjects\.$/);
});

test.each([
  ['Before a hotfix, read [Releasing](t/x.md).', 'Before a hotfix'],
  ['Hotfixes: read [Releasing](t/x.md).', 'Hotfixes'],
  ['See [this](t/x.md) on Fridays.', 'See [this](t/x.md) on Fridays.'],
])('the rewording %j is stored as %j, and renders the same', (text, when) => {
  expect([parsePointer([text], { path: 't/x.md' }), renderPointer([['Releasing']], { when })]).toEqual([when, text]);
});

const KEEPS_ALL = Symbol('all lines');

test.each([
  ['The cache never expires.\n\nThe key must be unique.', ''],
  ['- It is fast.\n- Never push to main.\n- It is small.', '- Never push to main.'],
  ['Never do these:\n\n- Push to main\n\n- Rewrite history', KEEPS_ALL],
  [
    'When deploying to staging:\n\n- Wait a minute.\n- Never run the seed script.',
    'When deploying to staging:\n\n- Never run the seed script.',
  ],
  ['**On Windows**\n\nIt is slow.\n\nNever use symlinks.', '**On Windows**\n\nNever use symlinks.'],
  [
    '- Schema\n  - Ask first before you add a table.\n  - It has views.',
    '- Schema\n  - Ask first before you add a table.',
  ],
  [
    '| Call | Note |\n| - | - |\n| `get` | Reads |\n| `pay` | Never call this twice |',
    '| Call | Note |\n| - | - |\n| `pay` | Never call this twice |',
  ],
  [
    'Before submitting changes, run:\n\n```sh\nmake check\n```\n\nIt takes a minute.',
    'Before submitting changes, run:\n\n```sh\nmake check\n```',
  ],
  ['> [!CAUTION]\n>\n> Follow the policy.', KEEPS_ALL],
  [`NEVER write it like this:\n\n\`\`\`ts\n${'a();\n'.repeat(12)}\`\`\``, ''],
  ['1. Open the page.\n2. You MUST wait.', ''],
  ['- Es rápido.\n- Nunca borres la rama.', '- Nunca borres la rama.'],
  ['- 严禁提交密钥。\n- 缓存很快。', '- 严禁提交密钥。'],
])('the binding rules of %j are %s', (text, expected) => {
  const body = text.split('\n');
  const copied = findBindingLines({ headings: ['Notes'], body }).map((index) => body[index]);
  expect(copied.join('\n')).toBe(expected === KEEPS_ALL ? text : expected);
});

test.each(['Ask first', 'Things you must never do'])('each line under "%s" is a binding rule', (heading) => {
  expect(findBindingLines({ headings: [heading], body: ['- Add a dependency', '- Change the schema'] })).toEqual([
    0, 1,
  ]);
});
