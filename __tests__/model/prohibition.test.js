import { expect, test } from '@jest/globals';
import { parsePassage } from '../../src/markdown/blocks.js';
import { getProhibitionForce, isForbiddingLabel, containsProhibition } from '../../src/model/prohibition.js';

const TEXTS = {
  absolute: [
    'Never pass null.',
    '**NEVER** embed keys.',
    'Secrets must never be logged.',
    'You must **not** push.',
    'Force pushes are not allowed.',
    '严禁提交密钥',
    '千万不要删库',
    'main に push してはいけない',
    '絶対に鍵をコミットしない',
    '강제 푸시 금지',
    '키를 커밋하면 안 됩니다',
  ],
  plain: [
    "Don't push to main.",
    'Do **NOT** edit it.',
    'Handlers should not throw.',
    '- No default exports',
    'Stop using moment.',
    '不要用 npm',
    '别改锁文件',
    'any は使わないでください',
    'main에 푸시하지 마세요',
  ],
  soft: ['Avoid default exports.', '避免全局变量', 'any は避ける', '전역 변수는 지양'],
  handsOff: ['Leave the lockfile alone.', 'Ask before adding a dependency.', '该目录只读'],
  none: [
    'It never returns values.',
    'The parser never throws.',
    'The cache is never cleared.',
    'Return `never` here.',
    "Fix tests that don't pass.",
    'If you do not know, ask.',
    "Don't forget the changelog.",
    'There is no cache.',
    'No need to build first.',
    'Stop the server.',
    'Cache it to avoid a second call.',
    '不要忘记测试',
    '分别用两个库',
    '不得不重启',
    '加锁以避免竞争',
    'キャッシュはないです',
  ],
};

test.each(Object.entries(TEXTS).flatMap(([force, texts]) => texts.map((text) => [text, force])))(
  '%s: %s',
  (text, force) => expect(getProhibitionForce(text) ?? 'none').toBe(force),
);

test.each([
  ['What not to do', true],
  ['Anti-patterns', true],
  ['禁止事项', true],
  ['Not yet done', false],
  ['Notes', false],
])('the label %s forbids: %s', (label, verdict) => expect(isForbiddingLabel(label)).toBe(verdict));

test.each([
  ['- Mock the database', ["Don'ts"], true],
  ['Bad:\n\n- Mock the database', [], true],
  ['A bad token gives 401.', [], false],
  ['```\n# never do this\n```', [], false],
])('the passage %j under %j forbids: %s', (text, headings, verdict) =>
  expect(containsProhibition(parsePassage(text, headings))).toBe(verdict),
);
