import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { maskSpans, parseInlineSpans, parseDocumentSpans } from '../../src/markdown/inline.js';

const describeSpans = (source, inlines) =>
  inlines.map(({ kind, text, textStart, textEnd }) => [kind, text, source.slice(textStart, textEnd)]);

test.each([
  ['Run `make`.', ['code', 'make', 'make']],
  ['Type `` `a` `` here', ['code', '`a`', '`a`']],
  ['[plan](docs/plan_\\(v2\\).md)', ['link', 'docs/plan_(v2).md', 'docs/plan_\\(v2\\).md']],
  ['[a]( <my plan.md> "Title")', ['link', 'my plan.md', 'my plan.md']],
  ['![logo](a%20b.png)', ['link', 'a%20b.png', 'a%20b.png']],
  ['[`a.md`](b.md)', ['link', 'b.md', 'b.md'], ['code', 'a.md', 'a.md']],
  ['[![x](a.png)](b.md)', ['link', 'b.md', 'b.md'], ['link', 'a.png', 'a.png']],
  ['[guide]: docs/guide.md "Guide"', ['link', 'docs/guide.md', 'docs/guide.md']],
  ['Read **@docs/a.md** and _@b.md_', ['import', 'docs/a.md', 'docs/a.md'], ['import', 'b.md', 'b.md']],
  ['@my\\ notes.md#top', ['import', 'my notes.md', 'my\\ notes.md']],
  ['<https://a.example/@b.md>', ['url', 'https://a.example/@b.md', 'https://a.example/@b.md']],
  ['`@a.md`', ['code', '@a.md', '@a.md']],
  ['a <!-- @a.md -->', ['html', '<!-- @a.md -->', '<!-- @a.md -->']],
  ['x@a.md \\@a.md (@a.md) \\`a\\` [b] (c) `open'],
  ['[Note]: this is a sentence'],
])('%s', (source, ...expected) => {
  expect(describeSpans(source, parseInlineSpans(source))).toEqual(expected);
});

test.each([
  ['See @a.md, then', ','],
  ['See @a.md.', '.'],
  ['见 @a.md。', '。'],
  ['See **@a.md**.', undefined],
])('the punctuation after the import in %s', (source, punctuation) => {
  expect(parseInlineSpans(source).map((each) => [each.text, each.punctuation])).toEqual([['a.md', punctuation]]);
});

test.each(['\n', '\r\n'])('a document is read outside its code blocks, with the line end %j', (end) => {
  const lines = [
    '# [a](a.md)',
    '```',
    '[no](no.md)',
    '```',
    '> - @b.md',
    '',
    '| x |',
    '|-|',
    '| [c](c.md) |',
    '',
    '[d]: d.md',
    '',
  ];
  const source = lines.join(end);
  expect(describeSpans(source, parseDocumentSpans(source)).map(([, , text]) => text)).toEqual([
    'a.md',
    'b.md',
    'c.md',
    'd.md',
  ]);
});

test('offsets lie in order within any text, and blanking keeps its length', () => {
  const text = fc.array(fc.constantFrom(...'`[]()!<>@\\ \n*a', '](', 'a.md')).map((parts) => parts.join(''));
  const holds = (source) => {
    const inlines = parseInlineSpans(source);
    for (const { start, textStart, textEnd, end } of inlines) {
      const offsets = [0, start, textStart, textEnd, end, source.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
    }
    expect(maskSpans(source, inlines)).toHaveLength(source.length);
  };
  return fc.assert(fc.property(text, holds), { seed: 1, numRuns: 1000 });
});
