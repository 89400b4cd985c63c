import { expect, test } from '@jest/globals';
import { applyToDisk } from '../../src/io/fs/apply.js';
import { createMemorySnapshot } from '../../src/model/snapshot.js';
import { assertTextConserved } from '../../src/sync/conservation.js';
import { buildFiles } from '../support/core.js';
import { createRepo } from '../support/repo.js';
import { toEntryFiles } from './fixtures.js';

const FILES = {
  'CLAUDE.md': '# Shop\r\n\r\n- Be brief.\r\n- Read the [guide](docs/guide.md).\r\n',
  ...toEntryFiles({ sign: { content: 'Sign commits.\nUse your own key.' } }),
};
const checkChanges = (changes, files = FILES) => assertTextConserved(createMemorySnapshot(files), changes);
const withoutGuide = { path: 'CLAUDE.md', text: '# Shop\n\n- Be brief.\n' };

test.each([
  ['a line of a Markdown file', [withoutGuide], /lose 1 line of CLAUDE.md, first at line 4/],
  ['a Markdown file', [{ path: 'CLAUDE.md', text: null }], /lose 2 lines of CLAUDE.md/],
  [
    'a line of an entry',
    [{ path: 'memories/sign.yaml', text: 'content: Sign commits.' }],
    /1 line of memories\/sign.yaml/,
  ],
  ['an entry', [{ path: 'memories/sign.yaml', text: null }], /2 lines of memories\/sign.yaml/],
  [
    'a line that only a backup keeps',
    [withoutGuide, { path: 'CLAUDE.md.bak', text: FILES['CLAUDE.md'] }],
    /lose 1 line/,
  ],
  ['more than it declares', [{ path: 'CLAUDE.md', text: '', removed: ['- Be brief.'] }], /lose 1 line/],
])('a write that drops %s is refused', (_, changes, message) => {
  expect(() => checkChanges(changes)).toThrow(message);
});

test.each([
  [
    'moves to a topic with its link rebased',
    [withoutGuide, { path: 'docs/t.md', text: 'Read the [guide](guide.md).' }],
  ],
  ['moves to an entry', [withoutGuide, { path: 'memories/g.yaml', text: 'content: Read the [guide](docs/guide.md).' }]],
  ['is declared', [{ ...withoutGuide, removed: ['- Read the [guide](docs/guide.md).'] }]],
  [
    'moves to the archive',
    [
      { path: 'memories/sign.yaml', text: null },
      { path: 'memories/archive/sign.yaml', text: FILES['memories/sign.yaml'] },
    ],
  ],
])('a line that %s passes', (_, changes) => {
  expect(() => checkChanges(changes)).not.toThrow();
});

test('generated text may be replaced, but not a line that was typed beside it', async () => {
  const built = await buildFiles(toEntryFiles({ a: { content: 'One.' } }));
  const changes = [{ path: 'CLAUDE.md', text: built['CLAUDE.md'].replace('One.', 'Two.') }];
  const files = { ...built, ...toEntryFiles({ a: { content: 'Two.' } }) };
  expect(() => checkChanges(changes, files)).not.toThrow();
  expect(() =>
    checkChanges(changes, { ...files, 'CLAUDE.md': built['CLAUDE.md'].replace('One.', 'One.\n- Mine.') }),
  ).toThrow(/1 line/);
});

test('a refused write changes no file', () => {
  const repo = createRepo(FILES);
  const changes = [{ path: 'notes.md', text: 'New.' }, withoutGuide];
  expect(() => applyToDisk(repo.dir, createMemorySnapshot(FILES), changes)).toThrow(/nothing was changed/);
  expect(repo.git('status', '--short')).toBe('');
});
