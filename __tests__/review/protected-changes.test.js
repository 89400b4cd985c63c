import { expect, test } from '@jest/globals';
import { parseCodeOwners } from '../../src/model/code-owners.js';
import { isResolvedByBuild } from '../../src/review/protected-changes.js';
import { reviewChange } from '../../src/review/review.js';
import { buildFiles, loadStoreFromFiles, NOW } from '../support/core.js';
import { createRepo, toEntryFiles } from '../support/repo.js';

const STORE = {
  'memories/push.yaml': 'section: Git\nnever_prune: true\ncontent: Never push to main.\n',
  'memories/sign.yaml': 'section: Git\npriority: high\ncontent: Sign every commit with your key.\n',
  'memories/security/tokens.yaml': 'section: Security\ncontent: Rotate the deploy tokens every month.\n',
  'memories/style.yaml': 'section: Style\ncontent: Keep all functions short.\n',
};
const listOwners = parseCodeOwners('/memories/security/ @org/security');

const editMain = (from, to) => (files) => ({ ...files, 'CLAUDE.md': files['CLAUDE.md'].replace(from, to) });
const addFiles = (added) => (files) => ({ ...files, ...added });

async function reviewEdits(...edits) {
  const base = await buildFiles(STORE);
  let head = base;
  for (const edit of edits) head = await edit(head);
  const review = await reviewChange(loadStoreFromFiles(base), loadStoreFromFiles(head), { now: NOW, listOwners });
  return { ...review, errors: review.findings.filter(({ rule }) => rule === 'protected-change') };
}

test.each([
  ['reverses a red line', editMain('Never push to main.', 'You may push to main.'), 'push'],
  ['adds an exception', editMain('Never push to main.', '$& This does not apply to hotfixes.'), 'push'],
  ['rewords a high priority', editMain('every commit', 'some commits'), 'sign'],
  ['deletes a high priority', editMain(/.*\n- Sign every.*\n\n/, ''), 'sign'],
  ['rewords an owned entry', editMain('every month', 'every year'), 'tokens'],
  ['deletes an owned entry', editMain(/## Security\n\n.*\n- Rotate.*\n\n/, ''), 'tokens'],
])('a direct edit that %s is an error', async (_, edit, key) => {
  const { errors } = await reviewEdits(edit);
  expect(errors).toMatchObject([
    { severity: 'error', keys: [key], message: expect.stringContaining('`memprune build`') },
  ]);
  expect(errors.every(isResolvedByBuild)).toBe(true);
});

test('the error ends when the entry file shows the edit, and the old and new text remain', async () => {
  const review = await reviewEdits(editMain('Never push to main.', '$& This does not apply to hotfixes.'), buildFiles);
  expect(review.errors).toEqual([]);
  expect(review.changes).toMatchObject([{ key: 'push', isProtected: true }]);
  expect(review.alerts).toEqual([expect.stringMatching(/`push` gained an exception: “This does not apply/)]);
});

test('an edit on top of one that the entry file shows is an error again', async () => {
  const { errors } = await reviewEdits(editMain('month', 'week'), buildFiles, editMain('week', 'decade'));
  expect(errors).toMatchObject([{ keys: ['tokens'], message: expect.stringContaining('owned by @org/security') }]);
});

test.each([
  ['archive_dir: memories/security\n', ['tokens']],
  ['memories_dir: other\n', ['push', 'sign', 'tokens']],
])('unloading entries with %j is an error', async (config, keys) => {
  const { errors } = await reviewEdits(addFiles({ '.memprune.yaml': config, 'CLAUDE.md': '' }));
  expect(errors.flatMap((error) => error.keys).sort()).toEqual(keys);
});

test('the same pull request cannot lift the protection or turn the error off', async () => {
  const config = addFiles({ '.memprune.yaml': 'never_prune_priority: 99\nrules:\n  hand-edit: off\n' });
  expect((await reviewEdits(config, editMain('every commit', 'some commits'))).errors).toHaveLength(1);
  expect((await reviewEdits(config, editMain('- Never push to main.\n', ''))).errors).toHaveLength(1);
});

test.each([
  ['a lasting entry', {}, /`memprune archive tokens`/],
  ['an entry with a distant end', { active_until: '2099-01-01' }, /`superseded_by: loose`/],
])('superseding an owned entry from %s elsewhere is an error', async (_, fields, fixHint) => {
  const successor = toEntryFiles({ loose: { supersedes: 'tokens', content: 'Tokens may last.', ...fields } });
  const [file, entry] = Object.entries(successor)[0];
  const { errors } = await reviewEdits(addFiles({ [file]: JSON.stringify(entry) }), buildFiles);
  expect(errors).toMatchObject([{ file, keys: ['tokens'], message: expect.stringMatching(fixHint) }]);
  expect(errors.some(isResolvedByBuild)).toBe(false);
});

test('a canary successor is an error once it reaches every reader', async () => {
  const successor = 'supersedes: tokens\ncontent: Tokens may last.\n';
  const versions = await Promise.all(
    [{}, { 'memories/loose.yaml': `${successor}target_users: tester\n` }, { 'memories/loose.yaml': successor }].map(
      async (files) => loadStoreFromFiles(await buildFiles({ ...STORE, ...files })),
    ),
  );
  const listRules = async (base, head) =>
    (await reviewChange(base, head, { now: NOW, listOwners })).findings.map(({ rule }) => rule);
  expect(await listRules(versions[0], versions[1])).toEqual([]);
  expect(await listRules(versions[1], versions[2])).toEqual(['protected-change']);
});

test.each([
  ['an unprotected entry', editMain('short', 'small')],
  ['a new red line', editMain('- Keep all functions short.', '$&\n- Never commit generated code.')],
  ['the entry file alone', addFiles({ 'memories/push.yaml': STORE['memories/push.yaml'].replace('main', 'trunk') })],
])('a change to %s is no error', async (_, edit) => {
  expect((await reviewEdits(edit)).errors).toEqual([]);
});

test('diff reads the CODEOWNERS of the base, above a project in a subdirectory, and leads with the text', () => {
  const project = Object.fromEntries(Object.entries(STORE).map(([path, text]) => [`web/${path}`, text]));
  const repo = createRepo({ ...project, '.github/CODEOWNERS': '/web/memories/security/ @org/security\n' });
  repo.ok('build', { cwd: 'web' });
  repo.commit();
  repo.replace('web/CLAUDE.md', 'every month', 'every year').replace('web/CLAUDE.md', 'Never push', 'Rarely push');
  repo.commit('Loosen', { '.github/CODEOWNERS': null });
  const { code, stdout } = repo.run('diff', 'HEAD~1', 'HEAD', { cwd: 'web' });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^Memory: .*\n\nProtected entry `push` changed\n +-Never push to main.\n +\+Rarely push to main.\n/,
  );
  expect(stdout).toMatch(/error +protected-change: Entry `tokens`, owned by @org\/security/);
});
