import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import picomatch from 'picomatch';
import { FileTree } from '../../../src/model/file-tree.js';
import { searchCode } from '../../../src/repository/code-search.js';
import { RevisionTree } from '../../../src/repository/revision-tree.js';
import { assertProperty } from '../../support/core.js';
import { checkCommits, resolveReferences, toEmptyFiles } from './support.js';

const joinSome = (parts, separator, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((list) => list.join(separator));
const filePath = fc
  .tuple(joinSome(['src', 'api', 'core'], '/', 3), fc.constantFrom('cart.ts', 'cart.go', 'order.ts'))
  .map((parts) => parts.join('/'));
const filePaths = fc.uniqueArray(filePath, { maxLength: 12 });
const suffix = joinSome(['src', 'api', 'cart.ts'], '/', 3);

test('FileTree.findBySuffix finds what a scan finds', () =>
  assertProperty(fc.tuple(filePaths, suffix), ([paths, query]) => {
    const all = paths.flatMap((path) =>
      path.split('/').map((_, index, segments) => segments.slice(0, index + 1).join('/')),
    );
    expect(new Set(new FileTree(paths).findBySuffix(query))).toEqual(
      new Set(all.filter((path) => `/${path}`.endsWith(`/${query}`))),
    );
  }));

test('a RevisionTree answers as a tree of the earlier files does', () =>
  assertProperty(fc.tuple(filePaths, filePaths, suffix), ([before, after, query]) => {
    const changed = [...new Set(before).symmetricDifference(new Set(after))];
    const differences = new Map(changed.map((path) => [path, before.includes(path) ? 'blob' : undefined]));
    const describeTree = (tree) => [
      ...[tree.isFile(query), tree.isDirectory(query)],
      ...[
        tree.listChildren(query),
        tree.listFilesBelow(query),
        tree.findBySuffix(query),
        tree.findByExtension('ts'),
      ].map((paths) => paths.toSorted()),
    ];
    expect(describeTree(new RevisionTree(new FileTree(after), differences))).toEqual(
      describeTree(new FileTree(before)),
    );
  }));

test('searchCode finds exactly the words that occur whole', () => {
  const words = fc.array(fc.stringMatching(/^[ab]{1,3}(-[ab]{1,2})?$/), { maxLength: 12 });
  const texts = fc.array(
    fc.stringMatching(/^[ab\- \n.]{0,30}$/).map((text) => text.replace(/^/gm, ';')),
    { maxLength: 4 },
  );
  return assertProperty(fc.tuple(words, texts), ([sought, code]) => {
    const { matches } = searchCode(
      sought.map((word) => ({ word })),
      code.map(String),
      code,
    );
    const expected = sought.filter((word) => code.some((text) => new RegExp(`\\b${word}\\b`).test(text)));
    expect(new Set(matches.keys().map(({ word }) => word))).toEqual(new Set(expected));
  });
});

test('a scope holds exactly when picomatch finds a file in it', () => {
  const glob = fc.tuple(
    joinSome(['src', 'api', '*', '**', '{api,core}'], '/', 3),
    fc.constantFrom('*.ts', 'c?rt.*', 'cart.go', '*.{go,rs}'),
  );
  return assertProperty(fc.tuple(filePaths, glob), ([paths, parts]) => {
    const [{ state }] = resolveReferences('---\n---', toEmptyFiles(paths.join(' ')), { scope: [parts.join('/')] });
    expect(state).toBe(paths.some((path) => picomatch.isMatch(path, parts.join('/'))) ? 'alive' : 'gone');
  });
});

test('for any text and manifests, every finding is on a line of the text', () => {
  const tokens = [
    ...'`/\\.*{},[]()@#:~| \n\n',
    '```\n',
    '../',
    '├── ',
    '- ',
    'src',
    'a.ts',
    'cd ',
    'make ',
    'pnpm run ',
    'loadCart',
    'Node 18',
    '5 files',
    '/2',
  ];
  const text = joinSome(tokens, '', 40);
  return assertProperty(fc.tuple(text, text), async ([markdown, other]) => {
    const before = {
      'CLAUDE.md': markdown,
      'src/a.ts': 'function loadCart() {}',
      '.nvmrc': '18',
      'package.json': other,
      Makefile: other,
    };
    for (const { line } of await checkCommits([before, { 'src/a.ts': null, '.nvmrc': '20', '.gitignore': other }], {
      scope: [other],
    }))
      expect(line).toBeLessThanOrEqual(markdown.split('\n').length);
  });
});

test.each([
  ['nested braces', `src/${'{a,b}'.repeat(50)}`],
  ['many stars', `src/${'*a'.repeat(100)}b`],
  ['a huge line', 'a/'.repeat(500_000)],
  ['a name that many stars of .gitignore nearly match', `src/${'a'.repeat(200)}.md`],
])('the check ends for %s, and resolves nothing', (_, text) => {
  const files = { [`src/${'a'.repeat(200)}`]: '', '.gitignore': `${'*a'.repeat(20)}b` };
  const references = resolveReferences(`See \`${text}\`, ${text}`, files, { scope: [text] });
  expect(references.filter(({ resolvedPath }) => resolvedPath?.startsWith('src/'))).toEqual([]);
});
