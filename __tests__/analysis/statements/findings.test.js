import { expect, test } from '@jest/globals';
import checkContradictions from '../../../src/lint/rules/contradiction.js';
import checkNearDuplicates from '../../../src/lint/rules/near-duplicate.js';
import { createInstructions } from './verdicts.js';

function createContext(files, entries = []) {
  const plain = Object.entries(files).map(([file, text]) => ({ ...createInstructions([], text)[0], file }));
  const texts = [...plain, ...createInstructions(entries)];
  return { texts: async () => texts, plainFiles: Object.keys(files).map((path) => ({ path })) };
}

const RULES = ['Never push to main.', 'Never commit secrets.', 'Never mock the clock.', 'Never rename tables.'];
const formatList = (rules) => rules.map((rule) => `- ${rule}\n`).join('');

test('a finding covers its sentence, also over two lines', async () => {
  const text = '# Rules\n\nAlways lint before pushing.\n\n## Git\n\n- Be kind. Always lint\n  before you push.\n';
  expect(await checkNearDuplicates(createContext({ 'CLAUDE.md': text }))).toMatchObject([
    { file: 'CLAUDE.md', line: 7, range: { line: 7, column: 12, endLine: 8, endColumn: 19 } },
  ]);
});

test.each([
  ['three repeats are three findings', formatList(RULES.slice(1)), [/Keep one/, /Keep one/, /Keep one/]],
  ['four are one', formatList(RULES), [/in CLAUDE.md:1. They share 3 more statements/]],
  ['a paragraph is one', RULES.slice(2).join(' '), [/They share 1 more statement\./]],
])('between two files, %s', async (_, text, messages) => {
  const problems = await checkNearDuplicates(createContext({ 'CLAUDE.md': text, 'rules.md': text }));
  expect(problems.map(({ message }) => message)).toEqual(messages.map((each) => expect.stringMatching(each)));
});

test('a plain file does not win over an entry', async () => {
  const context = createContext({ 'CLAUDE.md': '- Install with npm.' }, ['Install with pnpm.']);
  expect(await checkContradictions(context)).toMatchObject([
    { keys: ['e0'], message: expect.stringMatching(/in CLAUDE.md:1: npm and pnpm exclude each other. Keep one/) },
  ]);
});
