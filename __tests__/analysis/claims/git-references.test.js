import { expect, test } from '@jest/globals';
import { Git } from '../../../src/io/git/git.js';
import { createGitHistory } from '../../../src/io/git/history.js';
import { FileTree } from '../../../src/model/file-tree.js';
import { Repo, createRepo } from '../../support/repo.js';

const toModule = (name) => Array.from({ length: 20 }, (_, line) => `export const ${name}${line} = ${line};\n`).join('');
const listStale = (repo, ...args) => repo.json(...args).findings.filter(({ rule }) => rule === 'stale-reference');

function createShop() {
  const repo = createRepo({
    'CLAUDE.md':
      '\uFEFF# Shop\r\n\r\nRates are in `src/tax/levy.ts`.\r\n\r\nMind `price-list.ts`, and run `npm run types`.\r\n',
    'src/tax/levy.ts': toModule('levy'),
    'src/tax/__init__.py': '',
    'src/price-list.ts': toModule('price'),
    'package.json': JSON.stringify({ scripts: { types: 'tsc' } }),
  });
  repo.today = '2027-03-02';
  const moved = repo.commit('Move', {
    'src/tax': null,
    'src/duty/levy.ts': `${toModule('levy')}// Edited on the way.\n`,
    'other/__init__.py': '',
    'package.json': JSON.stringify({ scripts: { typecheck: 'tsc' } }),
  });
  repo.git('mv', 'src/duty', 'src/billing');
  repo.commit('Move again', { 'src/price-list.ts': null });
  return { repo, moved };
}

test('audit --fix follows a chain of renames, and changes nothing else', () => {
  const { repo, moved } = createShop();
  const before = repo.read();
  expect(listStale(repo, 'audit')[0].message).toContain(
    `moved to \`src/billing/levy.ts\` in ${moved.slice(0, 7)} on 2027-03-02`,
  );
  repo.run('audit', '--fix');
  expect(repo.read()).toBe(before.replace('src/tax', 'src/billing').replace('run types', 'run typecheck'));
});

test('an entry is corrected with its scope', () => {
  const repo = createRepo({
    'src/tax/levy.ts': toModule('levy'),
    'memories/a.yaml': 'scope: [docs, "src/tax/**"]\ncontent: Use `src/tax/`.\n',
  });
  repo.git('mv', 'src/tax', 'src/billing');
  repo.commit('Move');
  repo.run('check', '--fix');
  expect(repo.read('memories/a.yaml')).toBe('scope: [docs, "src/billing/**"]\ncontent: Use `src/billing/`.\n');
});

test('a file that was moved without telling git is found, and the index is not touched', () => {
  const repo = createRepo({
    'CLAUDE.md': 'See `src/a.ts` and `src/b.ts`.\n',
    'src/a.ts': toModule('a'),
    'src/b.ts': toModule('b'),
  });
  repo.write({ 'src/a.ts': null, 'lib/c.ts': toModule('a'), 'src/b.ts': null });
  const status = repo.git('status', '--porcelain');
  for (const command of [['audit'], ['diff', 'HEAD']])
    expect(listStale(repo, ...command).map(({ message }) => message)).toEqual([
      'The path `src/a.ts` moved to `lib/c.ts` in this change. Update it.',
      'The path `src/b.ts` was removed in this change. Correct it or remove it.',
    ]);
  expect(repo.git('status', '--porcelain')).toBe(status);
});

test('the past of a review is the change alone', () => {
  const { repo, moved } = createShop();
  const deleted = (span) => createGitHistory(new Git(repo.dir), span).getDeletedFiles().listFilesBelow('');
  expect(deleted({ head: 'HEAD', since: moved })).toEqual(['src/duty/levy.ts', 'src/price-list.ts']);
  expect(deleted({ head: moved, since: moved })).toEqual([]);
  expect(deleted({ head: moved })).toEqual(['src/tax/__init__.py', 'src/tax/levy.ts']);
});

test('an empty marker file is not taken for one that moved', () => {
  const history = createGitHistory(new Git(createShop().repo.dir), {});
  expect(history.tracePath('src/tax/__init__.py', new FileTree(['other/__init__.py'])).movedTo).toBeUndefined();
});

test('a project in a subfolder sees its own paths', () => {
  const history = createGitHistory(new Git(`${createShop().repo.dir}/src`), {});
  expect(history.tracePath('tax', new FileTree(['billing/levy.ts']))).toMatchObject({ movedTo: 'billing' });
});

test.each([
  ['a shallow clone has no evidence', '--depth=1', true, [false, false]],
  ['a blobless clone has it all', '--filter=blob:none', false, [true, true, true]],
])('%s', (_, option, isShallow, haveEvidence) => {
  const { repo } = createShop();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Repo();
  clone.git('clone', '--quiet', option, `file://${repo.dir}`, '.');
  expect(createGitHistory(new Git(clone.dir), {}).isShallow()).toBe(isShallow);
  expect(listStale(clone, 'audit').map(({ evidence }) => evidence !== undefined)).toEqual(haveEvidence);
});
