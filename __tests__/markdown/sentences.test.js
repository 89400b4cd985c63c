import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parseSentences, splitSentences } from '../../src/markdown/sentences.js';

// A bar marks each end.
test.each([
  'Use pnpm.| npm is gone.',
  '**Never push.**| Open a pull request!| Why?| It is reviewed.',
  'Use v1.2 of `a. B` or ``x. `Y` ``.',
  'Use the ? operator... or match.',
  'Pick a tool, e.g. Ruff vs. Black.',
  'Logs, dumps, etc. go in tmp, max. 80 of them, etc.| Then clean up.',
  'Use pnpm; npm is gone.',
  'Use pnpm\n|Never push',
  'Deploy with\nDocker',
  'a wrapped\nline',
  '使用 pnpm。|不要用 npm！|好',
  '「使わない。」|次へ',
  '사용한다.| 금지.',
])('%j', (marked) => {
  expect(splitSentences(marked.replaceAll('|', '')).filter(Boolean).join('|')).toBe(marked);
});

test('semicolons end a sentence on request', () => {
  expect(splitSentences('a; b；c `d; e`', { atSemicolons: true })).toEqual(['a;', ' b；', 'c `d; e`']);
});

test('each sentence knows its offset and line', () => {
  const text = fc.array(fc.constantFrom('Use', 'it', '.', ' ', '\n', '`', '。', 'e.g.')).map((parts) => parts.join(''));
  return fc.assert(
    fc.property(text, (paragraph) => {
      expect(splitSentences(paragraph).join('')).toBe(paragraph);
      for (const { text, offset, line } of parseSentences(paragraph)) {
        expect(paragraph.startsWith(text, offset)).toBe(true);
        expect(line).toBe(paragraph.slice(0, offset).split('\n').length - 1);
      }
    }),
    { seed: 1 },
  );
});
