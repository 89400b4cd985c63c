import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import fs from 'node:fs';
import { compareTexts } from '../../../src/analysis/statements/comparison.js';
import { createInstructions, getEntriesVerdict, getFileVerdict } from './verdicts.js';

const readPairs = (file) =>
  fs
    .readFileSync(new URL(`../../data/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const FILES = ['pairs.jsonl', 'more-pairs.jsonl'];

test.each(FILES)('the labelled pairs of %s are judged with precision 0.97 and recall 0.75', (file) => {
  const pairs = readPairs(file).map(({ a, b, label }) => ({ label, verdict: getEntriesVerdict(a, b) }));
  for (const kind of ['duplicate', 'conflict']) {
    const flagged = pairs.filter(({ verdict }) => verdict.includes(kind));
    const right = flagged.filter(({ label }) => label === kind).length;
    expect(right / flagged.length).toBeGreaterThanOrEqual(0.97);
    expect(right / pairs.filter(({ label }) => label === kind).length).toBeGreaterThanOrEqual(0.75);
  }
});

describe('many statements', () => {
  const compareGenerated = (count, createEntry) =>
    compareTexts(createInstructions(Array.from({ length: count }, (_, n) => createEntry(n))));

  test('copies form one group', () => {
    expect(compareGenerated(300, () => 'Sign your commits.').duplicates.map(({ length }) => length)).toEqual([300]);
  });

  test('copies are grouped for each set of readers', () => {
    const { duplicates } = compareGenerated(200, (n) => ({ content: 'Sign your commits.', scope: `app${n % 100}` }));
    expect(duplicates).toHaveLength(100);
  });

  test('each is reported against its first opponent only', () => {
    const { contradictions } = compareGenerated(300, (n) => `The timeout is ${n + 1} seconds.`);
    expect(contradictions).toHaveLength(299);
    expect(new Set(contradictions.map(({ a }) => a.text)).size).toBe(1);
  });

  test.each(['`', 'a', '. ', '(', 'not ', '不', 'を', ']('])('a very long line of %j is read', (unit) => {
    expect(getFileVerdict(`x ${unit.repeat(50_000)}`, 'Use pnpm.')).not.toContain('conflict');
  });
});

describe('properties', () => {
  const assertProperty = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });

  test('the order of two entries does not matter', () =>
    assertProperty(
      fc.constantFrom(...FILES.flatMap(readPairs)),
      ({ a, b }) => getEntriesVerdict(a, b) === getEntriesVerdict(b, a),
    ));

  test('a negation is never a duplicate', () => {
    const verb = fc.constantFrom('use', 'commit', 'skip', 'disable', 'delete', 'frobnicate', 'run');
    const words = fc.array(
      fc.constantFrom('tests', 'the cache', '`dist/`', 'in CI', 'with pnpm', 'before merging', 'widgets'),
      { minLength: 1, maxLength: 5 },
    );
    return assertProperty(
      fc.constantFrom('Never', "Don't", 'Do not', 'You must not'),
      verb,
      words,
      (not, action, rest) => {
        const rule = `${action} ${rest.join(' ')}.`;
        return !getEntriesVerdict(`Always ${rule}`, `${not} ${rule}`).includes('duplicate');
      },
    );
  });

  test('any text can be compared', () =>
    assertProperty(
      fc.string({ unit: 'grapheme' }),
      fc.string(),
      (a, b) => typeof getFileVerdict(`${a}\n\n${b}`) === 'string',
    ));
});
