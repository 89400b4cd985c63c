import { expect, test } from '@jest/globals';
import { parsePatch, parseRawDiff, RAW_DIFF_OPTIONS } from '../../src/repository/diff.js';
import { createRepo } from '../support/repo.js';

const BODY = Array.from({ length: 20 }, (_, index) => `line ${index}\n`).join('');

test('parseRawDiff reads the commits, statuses and blobs of a log', () => {
  const repo = createRepo({ 'old.txt': BODY, ':odd name': 'a\n', 'edited.txt': 'a\n' });
  repo.commit('Second', {
    'old.txt': null,
    'new.txt': BODY,
    ':odd name': null,
    'edited.txt': 'b\n',
    'added.txt': 'c\n',
  });
  const [second, first] = parseRawDiff(repo.git('log', ...RAW_DIFF_OPTIONS, '-M', '--format=%s').split('\0'));
  const blob = expect.stringMatching(/^\w{40}$/);
  expect(first.changes).toHaveLength(3);
  expect(second).toEqual({
    header: 'Second',
    changes: [
      { path: ':odd name', status: 'deleted', oldBlob: blob },
      { path: 'added.txt', status: 'added', newBlob: blob },
      { path: 'edited.txt', status: 'modified', oldBlob: blob, newBlob: blob },
      { path: 'new.txt', status: 'renamed', renamedFrom: 'old.txt', oldBlob: blob, newBlob: blob },
    ],
  });
});

test.each(['-U0', '-U3'])('parsePatch returns the added lines with %s', (context) => {
  const repo = createRepo({ 'a b.txt': 'one\ntwo\nthree', 'deleted.txt': 'x\n' });
  repo.commit('Edit', {
    'a b.txt': 'one\n++ b/other.txt\nthree\r\nfour',
    'é"t.txt': 'x\n',
    'image.bin': '\0\0',
    'deleted.txt': null,
  });
  expect(parsePatch(repo.git('diff', context, '--no-renames', 'HEAD^', 'HEAD'))).toEqual([
    {
      path: 'a b.txt',
      lines: [
        { line: 2, text: '++ b/other.txt' },
        { line: 3, text: 'three' },
        { line: 4, text: 'four' },
      ],
    },
    { path: 'é"t.txt', lines: [{ line: 1, text: 'x' }] },
  ]);
});
