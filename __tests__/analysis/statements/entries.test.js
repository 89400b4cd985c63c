import { describe, expect, test } from '@jest/globals';
import { compareTexts } from '../../../src/analysis/statements/comparison.js';
import { CONFLICTS, DISTINCT, DUPLICATES } from './entry-pairs.js';
import { createInstructions, getEntriesVerdict } from './verdicts.js';

describe.each([
  ['duplicate', DUPLICATES],
  ['conflict', CONFLICTS],
  ['distinct', DISTINCT],
])('%s', (verdict, rows) =>
  test.each(rows)('%j and %j', (a, b) =>
    expect([getEntriesVerdict(a, b), getEntriesVerdict(b, a)]).toEqual([verdict, verdict]),
  ),
);

test.each([
  ['Mock the clock.', 'Never mock the clock.', 'one requires what the other forbids'],
  ['You may use `eval`.', '`eval` is banned.', 'one allows what the other forbids'],
  ['Changesets are optional.', 'Changesets are required.', 'one requires what the other leaves optional'],
  ['Prefer structs to classes.', 'Prefer classes to structs.', 'each prefers what the other turns down'],
  ['回复用中文。', '回复用英文。', '中文 and 英文 exclude each other'],
  ['Use pnpm.', 'Use yarn.', 'pnpm and yarn exclude each other'],
  ['ADRs go in `adr/`.', 'ADRs go in `decisions/`.', 'adr/ and decisions/ are given for the same thing'],
])('%j and %j conflict because %s', (a, b, cause) =>
  expect(compareTexts(createInstructions([a, b])).contradictions).toMatchObject([
    { a: { text: a }, b: { text: b }, cause },
  ]),
);

test.each([
  ['Utilisez des variables globales.', "N'utilisez jamais des variables globales."],
  ['Globale Variablen im Code verwenden.', 'Globale Variablen im Code nicht verwenden.'],
  ['Используйте глобальные переменные в коде.', 'Не используйте глобальные переменные в коде.'],
  ['테스트에서 전역 변수를 사용하세요.', '테스트에서 전역 변수를 사용하지 마세요.'],
  ['코드에서 전역 변수 use 합니다', '코드에서 전역 변수 use 절대 합니다'],
  ['Tumia vigezo vya jumla kwenye msimbo.', 'Kamwe tumia vigezo vya jumla kwenye msimbo.'],
])('a negation in another language is no copy: %s', (a, b) =>
  expect(getEntriesVerdict(a, b)).not.toContain('duplicate'),
);
