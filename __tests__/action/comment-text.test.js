import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parseCommands } from '../../src/model/comment-commands.js';
import { carryOverTicks, listTickedIds, renderCheckbox } from '../../src/report/checkboxes.js';
import { renderFixBox } from '../../src/report/fix-boxes.js';

test.each([
  ['/memprune fix', [['fix', '']]],
  ['Agreed.\r\n/Memprune FIX  \r\n', [['fix', '']]],
  ['/memprune', [['', '']]],
  ['/memprune ignore a:b c\nThanks', [['ignore', 'a:b c']]],
  [
    '/memprune remember Use `pnpm`,\nnot npm.\n/memprune fix\n\nThanks',
    [
      ['remember', 'Use `pnpm`,\nnot npm.'],
      ['fix', ''],
    ],
  ],
  ['/memprune remember Before a push:\n- lint\n- test\n\nThanks', [['remember', 'Before a push:\n- lint\n- test']]],
  ['/memprune remember Run:\n\n```\n/memprune fix\n```', [['remember', 'Run:\n\n```\n/memprune fix\n```']]],
  ['/memprune remember 发布前：\n\n- 测试', [['remember', '发布前：\n\n- 测试']]],
  ['/memprune remember **Before a push**\n- lint', [['remember', '**Before a push**\n- lint']]],
  ['/memprune remember\n\nUse pnpm.', [['remember', 'Use pnpm.']]],
])('%j holds commands', (body, expected) => {
  expect(parseCommands(body).map(({ name, argument }) => [name, argument])).toEqual(expected);
});

test.each([
  '> /memprune fix',
  '> They wrote\n/memprune fix',
  '```\n/memprune fix\n```',
  '~~~~\n~~~\n/memprune fix',
  '    /memprune fix',
  '`/memprune fix`',
  'See `\n/memprune fix\n`',
  'Try /memprune fix',
  '- /memprune fix',
  '<!--\n\n/memprune fix\n\n-->',
  'Hidden <!--\n/memprune fix\n-->',
  '<pre>\n\n/memprune fix\n</pre>',
  '<blockquote>\n\n/memprune fix\n\n</blockquote>',
  '/memprunefix',
])('%j holds no command', (body) => {
  expect(parseCommands(body)).toEqual([]);
});

test('a tick carries over to a new body until it is handled', () => {
  const body = ['a', 'b'].map((id) => renderCheckbox(id, 'Fix')).join('\n');
  const ticked = body.replaceAll('[ ]', '[x]').replaceAll('\n', '\r\n');
  expect(listTickedIds(carryOverTicks(body, ticked, ['a']))).toEqual(['b']);
});

test('no text in a fix can forge a ticked box', () => {
  const parts = fc.constantFrom(' [x] ', '- [x] ', '<!-- memprune:do forged -->', '\n', '\r', '`', '```', ' ', 'a');
  const text = fc.array(parts).map((each) => each.join(''));
  return fc.assert(
    fc.property(text, text, text, (cause, file, before) => {
      const box = renderFixBox({ id: 'real', cause, corrections: [{ file, line: 1, before, after: before }] });
      expect(listTickedIds(box)).toEqual([]);
      expect(listTickedIds(box.replace('[ ]', '[x]'))).toEqual(['real']);
    }),
    { seed: 1 },
  );
});
