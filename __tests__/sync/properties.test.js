import { expect, test } from '@jest/globals';
import { applyPatch, createPatch } from 'diff';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { assertProperty, buildFiles, loadStoreFromFiles } from '../support/core.js';
import { syncProject } from './fixtures.js';

// Every line holds a word of its own, such as "w3a" or "t0x", so that it can be listCountedWords wherever it ends up.
function listUniqueWords(text) {
  // A section's heading is written again below an entry that has a label.
  const lines = text
    .split('\n')
    .filter((line, at, all) => !line.startsWith('<!--') && !(/^#+ t/.test(line) && all.indexOf(line) < at));
  return (lines.join('\n').match(/\b[wt]\d+[a-z]\b/g) ?? []).sort();
}

const entry = fc.record({
  content: fc.constantFrom('Use @a.', 'Use @a\nand @b.', '- @a\n- @b', '```\n# @a\n```', '@a\n\n### @b\n\n@c'),
  title: fc.constantFrom(undefined, undefined, 'T'),
  section: fc.constantFrom(undefined, 'A', 'B', ['A', 'B']),
  scope: fc.constantFrom(undefined, undefined, undefined, 'web'),
  never_prune: fc.constantFrom(undefined, undefined, undefined, true),
});
const project = fc.record({
  entries: fc.array(entry, { minLength: 1, maxLength: 5 }),
  order: fc.constantFrom('path', 'priority'),
  target: fc.constantFrom('CLAUDE.md', 'AGENTS.md'),
});
const step = fc.record({
  kind: fc.constantFrom('@', '- @', '  @', '\n@\n', '## @', '\n### H\n@', 'append', 'delete', 'move', 'strip'),
  at: fc.nat(),
  to: fc.nat(),
  count: fc.integer({ min: 1, max: 4 }),
});
const steps = fc.array(step, { minLength: 1, maxLength: 4 });

const buildProject = ({ entries, order, target }) =>
  buildFiles({
    '.memprune.yaml': stringify({ order, targets: [target] }),
    ...Object.fromEntries(
      entries.map((fields, n) => [
        `memories/${n + 1}0-e.yaml`,
        stringify({ key: `e${n}`, ...fields, content: fields.content.replaceAll('@', `w${n}`) }),
      ]),
    ),
  });

/** Types, deletes and moves lines of the block with no regard for its markers. */
function editBlock(text, list, author = 'x') {
  const all = text.split('\n');
  let lines = all.slice(4, -3);
  list.forEach(({ kind, at, to, count }, n) => {
    const [index, word] = [at % (lines.length || 1), `t${n}${author}`];
    if (kind === 'strip') lines = lines.filter((line) => !line.startsWith('<!--'));
    else if (kind === 'delete' || kind === 'move') {
      const cut = lines.splice(index, count);
      if (kind === 'move') lines.splice(to % (lines.length + 1), 0, ...cut);
    } else if (kind === 'append' && /^[^<_`]/.test(lines[index] ?? '')) lines[index] += ` ${word}`;
    else lines.splice(index, 0, ...kind.replace(/@|append/, word).split('\n'));
  });
  return [...all.slice(0, 4), ...lines, ...all.slice(-3)].join('\n');
}

async function expectNothingLostOrDoubled(before, files, target) {
  const after = await syncProject(files, before);
  // A heading that was synced earlier goes when nothing is left below it.
  const headingWords = listUniqueWords((before[target].match(/^#+ [^w].*/gm) ?? []).join('\n'));
  const listCountedWords = (text) => listUniqueWords(text).filter((word) => !headingWords.includes(word));
  const [expected, result] = [listCountedWords(files[target]), listCountedWords(after.files[target])];
  const stored = loadStoreFromFiles(after.files).entries;
  expect(result).toEqual(expect.arrayContaining(expected));
  if (after.conflicts.length + after.reverted.length === 0) expect(result).toEqual(expected);
  for (const { key } of loadStoreFromFiles(before).entries)
    expect(stored.filter((each) => each.key === key)).toHaveLength(1);
  // A protected entry is archived only if other protected entries hold its text.
  const protectedWords = listUniqueWords(
    stored.flatMap((each) => (each.never_prune ? [each.title ?? '', each.content] : [])).join('\n'),
  );
  for (const { key, content } of loadStoreFromFiles(before).entries.filter(({ never_prune }) => never_prune))
    if (!stored.find((each) => each.key === key).never_prune)
      expect(protectedWords).toEqual(
        expect.arrayContaining(listUniqueWords(content).filter((word) => result.includes(word))),
      );
  const again = await syncProject(after.files, after.files);
  expect(listCountedWords(again.files[target])).toEqual(result);
  if (after.conflicts.length === 0) expect(again.files).toEqual(after.files);
}

test('whatever is typed, moved or deleted, no line is lost or doubled', () =>
  assertProperty(
    fc.tuple(project, steps),
    async ([setup, list]) => {
      const before = await buildProject(setup);
      const { target } = setup;
      await expectNothingLostOrDoubled(before, { ...before, [target]: editBlock(before[target], list) }, target);
    },
    200,
  ));

test('an edit that git merges with a branch that was already synced keeps the new text of both', () =>
  assertProperty(fc.tuple(project, steps, steps), async ([setup, first, second]) => {
    const base = await buildProject(setup);
    const { target } = setup;
    const main = await syncProject({ ...base, [target]: editBlock(base[target], first) }, base);
    const branch = editBlock(base[target], second, 'y');
    const merged = applyPatch(main.files[target], createPatch('', base[target], branch, '', '', { context: 1 }));
    if (merged !== false && main.conflicts.length === 0)
      await expectNothingLostOrDoubled(main.files, { ...main.files, [target]: merged }, target);
  }));
