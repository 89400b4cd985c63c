import { expect, test } from '@jest/globals';
import { parsePassage } from '../../../src/markdown/blocks.js';
import { findDeadLines } from '../../../src/prune/dead-lines.js';

test.each([
  ['an item', 'Scripts:\n\n- `old/` - resets the database', ['- `old/` - resets the database']],
  ['an item under a prohibition', 'Never edit these by hand:\n\n- `old/` - resets the database', []],
  ['a nested item under a prohibition', '## Do not touch\n\n- Scripts\n  - `old/` - resets the database', []],
  [
    'a section before a link definition',
    '## Fax (`old/`)\n\nIt retries.\n\n[guide]: a.md',
    ['## Fax (`old/`)', '', 'It retries.'],
  ],
  ['a section around a link definition', '## Fax (`old/`)\n\n[guide]: a.md\n\nIt retries.', []],
])('the dead lines of %s', (_, markdown, expected) => {
  const lines = markdown.split('\n');
  const line = lines.findIndex((each) => each.includes('old/'));
  const reference = { kind: 'path', text: 'old/', line, state: 'gone', pathHistory: { path: 'old', isRemoved: true } };
  expect(findDeadLines(parsePassage(markdown), lines, [reference]).flatMap(({ text }) => text)).toEqual(expected);
});
