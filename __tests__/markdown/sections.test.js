import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { listHeadingAnchors } from '../../src/markdown/anchors.js';
import { findMarkerBlocks } from '../../src/markdown/marker-blocks.js';
import { parseNodes } from '../../src/markdown/nodes.js';
import { parseHeadings, parseSections } from '../../src/markdown/sections.js';
import { splitUnits } from '../../src/markdown/units.js';

const LINES = [
  '',
  '',
  '# A',
  '## B',
  'Text',
  'Never:',
  '- item',
  '  nested',
  '1. step',
  '```',
  '```sh',
  '---',
  '===',
  '> quote',
  '| a |',
  '|---|',
  '<!-- note -->',
  '<!--',
  '-->',
  '[a]: b.md',
  '    code',
  'key: value',
];
const documents = fc.array(fc.constantFrom(...LINES), { maxLength: 25 });

test.each([
  ['nodes', parseNodes],
  ['sections', parseSections],
  ['units', (lines) => splitUnits(lines, () => false)],
])('%s hold each non-blank line exactly once, in order', (_, split) =>
  fc.assert(
    fc.property(documents, (lines) => {
      const covered = split(lines).flatMap(({ from, to }) => lines.slice(from, to));
      expect(covered.filter(Boolean)).toEqual(lines.filter(Boolean));
    }),
    { seed: 1, numRuns: 500 },
  ),
);

test('front matter, fences, quotes and list items hold no heading', () => {
  const lines = [
    '---',
    'name: a',
    '---',
    'Title',
    '=====',
    '```',
    '# code',
    '```',
    '> # quote',
    '',
    '- # item',
    '## B ##',
  ];
  expect(parseHeadings(lines)).toEqual([
    { level: 1, text: 'Title', from: 3, to: 5 },
    { level: 2, text: 'B', from: 11, to: 12 },
  ]);
});

test('a section ends after its last subsection', () => {
  const sections = parseSections(['Intro', '## A', '#### A1', 'Text', '### A2', '## B']);
  expect(sections.map(({ from, to, end, parent }) => [from, to, end, parent?.heading.text])).toEqual([
    [0, 1, 1, undefined],
    [1, 2, 5, undefined],
    [2, 4, 4, 'A'],
    [4, 5, 5, 'A'],
    [5, 6, 6, undefined],
  ]);
});

test('a unit separates prose, rows and code', () => {
  const lines = ['- Run:', '  ```SH', '  make', '  ```', '  <!-- note -->', '  | a |'];
  expect(splitUnits(lines, () => false)).toEqual([
    { from: 0, to: 6, prose: ['- Run:'], rows: ['  | a |'], code: [{ language: 'sh', text: '  make' }] },
  ]);
});

test("anchors match GitHub's", () => {
  const headings = ['Build & _test_', '`a_b` [guide](x.md)', '🚀 部署', 'Setup', 'Setup'].map((text) => ({ text }));
  expect(listHeadingAnchors(headings)).toEqual(['build--test', 'a_b-guide', '-部署', 'setup', 'setup-1']);
});

test('a marker block needs both comments outside code', () => {
  const lines = ['<!-- BEGIN nx -->', 'a', '<!-- END nx -->', '<!-- toc -->', '```', '<!-- tocstop -->', '```'];
  expect(findMarkerBlocks(lines)).toEqual([{ from: 0, to: 3 }]);
});
