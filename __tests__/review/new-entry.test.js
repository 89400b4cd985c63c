import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { planNewEntry } from '../../src/review/new-entry.js';
import { buildFiles, loadStoreFromFiles, NOW } from '../support/core.js';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const GUIDE =
  '# Shop\n\nWe sell bicycles.\n\n## Style\n\n- Indent with tabs.\n- Add type hints to all function signatures.\n';

async function addEntry(files, fields) {
  const plan = await planNewEntry(loadStoreFromFiles(files), fields, NOW);
  const after = { ...files, ...Object.fromEntries(plan.rebuilt.changes.map(({ path, text }) => [path, text])) };
  return { ...plan, after, entry: after[plan.file] && parse(after[plan.file]) };
}

const stripComments = (text) => text.replace(/^<!--.*-->\n+/gm, '');

test.each([
  ['CLAUDE.md', { 'CLAUDE.md': GUIDE }],
  ['AGENTS.md', { 'AGENTS.md': GUIDE }],
  ['AGENTS.md', { 'AGENTS.md': GUIDE, 'CLAUDE.md': '@AGENTS.md\n' }],
  ['AGENTS.md', { 'AGENTS.md': GUIDE, 'CLAUDE.md': '<!-- empty -->\n' }],
  ['AGENTS.md', { 'AGENTS.md': 'Be brief.\n', 'CLAUDE.md': `@AGENTS.md\n\n${GUIDE}` }],
  ['CLAUDE.md', { 'AGENTS.md': GUIDE, 'CLAUDE.md': 'Be brief.\n' }],
  ['GEMINI.md', { 'GEMINI.md': GUIDE.replaceAll('\n', '\r\n') }],
  ['AGENTS.md', { 'api/AGENTS.md': GUIDE }],
  ['CLAUDE.md', {}],
])('the first entry goes to %s, below the hand-written text of %j', async (target, files) => {
  const { after } = await addEntry(files, { content: 'Squash before merging.' });
  expect(Object.keys(after).filter((path) => path.endsWith('.md') && after[path] !== files[path])).toEqual([target]);
  expect(after[target].startsWith(files[target] ?? '')).toBe(true);
  expect(after[target]).toContain('- Squash before merging.');
  expect(await buildFiles(after)).toEqual(after);
});

test.each([
  ['claude', 'CLAUDE.md', '@AGENTS.md\n'],
  ['.claude/CLAUDE.md', '.claude/CLAUDE.md', '@../AGENTS.md\n'],
  ['claude, agents', 'CLAUDE.md', '@AGENTS.md\n'],
])('with the targets %s, a new %s imports the hand-written AGENTS.md', async (targets, path, firstLine) => {
  const files = {
    'AGENTS.md': GUIDE,
    '.memprune.yaml': `targets: [${targets}]`,
    'memories/a.yaml': 'content: Be brief.',
  };
  const after = await buildFiles(files);
  expect(after[path].startsWith(firstLine)).toBe(true);
  expect((after[path] + after['AGENTS.md']).match(/Be brief/g)).toHaveLength(1);
  expect(await buildFiles(after)).toEqual(after);
});

test.each([
  ['## Never do these\n\n- Push to main.\n', '## General\n\n- Squash.\n'],
  ['Shop\n====\n\nNever do these\n---\n\n- Push to main.\n', 'General\n---\n\n- Squash.\n'],
  ['Never do these:\n\n- Push to main.\n', 'Squash.\n'],
])('an entry does not join the list at the end of %j', async (text, expected) => {
  const { after } = await addEntry({ 'CLAUDE.md': text }, { content: 'Squash.' });
  expect(stripComments(after['CLAUDE.md']).trimEnd()).toBe(`${text}\n${expected}`.trimEnd());
});

test('an entry does not join the forbidden list of another entry', async () => {
  const files = await buildFiles({ 'memories/a.yaml': 'title: Git\ncontent: "Never do these:\\n- Push to main."' });
  const { after } = await addEntry(files, { section: ['Git'], content: 'Squash.' });
  expect(after['CLAUDE.md']).toMatch(/^Squash\.$/m);
});

test.each([
  [{ content: 'Never push to main.' }, true],
  [{ content: '禁止直接推送到 main 分支。' }, true],
  [{ content: 'Push to main.', section: ['Things you must never do'] }, true],
  [{ content: 'Sessions never expire.' }, undefined],
  [{ content: 'Never deploy on a Friday.', active_until: '2027-06-01' }, undefined],
  [{ content: 'Never push to main.', never_prune: false }, false],
])('%j gets never_prune: %s', async (fields, expected) => {
  const { entry, isRedLine } = await addEntry({}, fields);
  expect([entry.never_prune, isRedLine]).toEqual([expected, expected === true]);
});

test('a new entry is compared with hand-written text', async () => {
  const repeated = await addEntry({ 'CLAUDE.md': GUIDE }, { content: 'Add type hints to all function signatures.' });
  expect(repeated.duplicates).toMatchObject([{ message: expect.stringContaining('CLAUDE.md:8') }]);
  const opposed = await addEntry({ 'CLAUDE.md': GUIDE }, { content: 'Indent with spaces.' });
  expect(opposed.contradictions).toMatchObject([{ message: expect.stringContaining('Indent with tabs') }]);
  expect((await addEntry({ 'CLAUDE.md': GUIDE }, { content: 'Squash before merging.' })).findings).toEqual([]);
});

test('a credential is refused even if the rule is off', async () => {
  const files = { '.memprune.yaml': 'rules:\n  secret: off\n' };
  const { after, findings } = await addEntry(files, { content: `Log in with ${TOKEN}.` });
  expect(after).toEqual(files);
  expect(findings).toMatchObject([{ rule: 'secret', severity: 'error' }]);
});
