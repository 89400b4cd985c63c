import { describe, expect, test } from '@jest/globals';
import { checkAnswer, isBroken } from '../../src/inject/answers.js';
import { createTimedSearch } from '../../src/io/timed-search.js';
import { loadStoreFromFiles } from '../support/core.js';
import { toEntryFiles, Repo } from '../support/repo.js';

test.each([
  [{ reject: ['npm'] }, 'Run pnpm install.', false],
  [{ reject: ['npm'] }, 'Run NPM install.', true],
  [{ reject: ['npm'] }, '<think>Not npm.</think>Run pnpm.', false],
  [{ expect: ['a.b', '测试'] }, '先测试 a.b', false],
  [{ expect: ['/^a\\nb$/'] }, '\uFEFFa\r\nb \r\n', false],
  [{ expect: ['a.b'] }, 'axb', true],
  [{ expect: ['/api/v1'] }, 'GET /api/v1/users', false],
  [{ expect: ['/^v\\d{1,2}$/gm'] }, 'Use\nv12', false],
])('%j on %j is broken: %s', (patterns, answer, expected) => {
  expect(isBroken(checkAnswer(patterns, answer, createTimedSearch()))).toBe(expected);
});

test('a pattern that times out is unchecked, and is retried only on much shorter answers', () => {
  const search = createTimedSearch();
  const texts = ['a'.repeat(80), `${'x'.repeat(50)}ab`, 'ab'];
  expect(texts.map((text) => search('/(a+)+b/', text))).toEqual([undefined, undefined, true]);
});

test.each([
  ['reject: /a{1,3}, b/', undefined],
  ['reject: /(/', /^Invalid regular expression.*Correct it/],
  ['expect: npm\nreject: npm', /no answer can pass/],
])('an entry with %j', (fields, message) => {
  const {
    entries: [entry],
    problems,
  } = loadStoreFromFiles({ 'memories/a.yaml': `content: Be brief.\n${fields}` });
  if (message) expect(problems).toMatchObject([{ message: expect.stringMatching(message) }]);
  else expect([problems, entry.reject]).toEqual([[], ['/a{1,3}, b/']]);
});

describe('verify', () => {
  const repo = () =>
    new Repo().write(
      toEntryFiles({
        pnpm: { content: 'Install with pnpm.', expect: 'pnpm', reject: ['npm', 'yarn'] },
        types: { content: 'Give types.', reject: '/: any\\b/', task_types: 'code_gen' },
        tabs: 'Indent with tabs.',
      }),
    );

  test.each([
    [[], 'pnpm add a; let a: any', 0, 'The answer follows 1 entry and breaks 0.'],
    [['--task-type', 'code_gen'], 'pnpm add a; let a: any', 1, 'Broke `types`: it holds `/: any\\b/`.'],
    [['--keys', 'pnpm,tabs'], 'npm add a', 1, 'Broke `pnpm`: it lacks `pnpm` and holds `npm`.'],
    [['--keys', 'tabs'], 'npm add a', 0, 'nothing was checked'],
    [['--keys', 'pnmp'], 'npm add a', 2, 'Did you mean `pnpm`?'],
    [[], ' ', 2, 'There is no answer.'],
    [['gone.txt'], '', 2, 'There is no file gone.txt.'],
  ])('%j with %j exits with %i', (args, input, code, text) => {
    expect(repo().run('verify', ...args, { input })).toMatchObject({ code, output: expect.stringContaining(text) });
  });
});
