import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { replaceBotText } from '../../src/report/pull-text.js';

const renderBox = (key) => `- [x] \`${key}\` **expired** <!-- memprune:box ${key} -->`;
const OLD = { title: 'memprune: archive 1 entry', body: `Intro\n\n${renderBox('a')}\n  > Text of a.\n\nFooter` };
const NEW = { title: 'memprune: archive 2 entries', body: `Intro\n\n${renderBox('b')}\n\nFooter` };
const [BEFORE, AFTER] = [replaceBotText(OLD), replaceBotText(NEW)];

const rebuildBody = (edit) => replaceBotText(NEW, { ...BEFORE, body: edit(BEFORE.body) }).body;

test.each([
  ['nothing', (body) => body, AFTER.body],
  ['a click, saved with CRLF', (body) => body.replace('[x]', '[ ]').replaceAll('\n', '\r\n'), AFTER.body],
  ['a note above', (body) => `Hold this.\n${body}`, `Hold this.\n\n${AFTER.body}`],
  ['a note below', (body) => `${body}\n\n- One\n\n\n- Two`, `${AFTER.body}\n\n- One\n\n\n- Two`],
  ['a note under a box', (body) => body.replace('of a.', 'of a.\n  Still needed?'), `${AFTER.body}\n\n  Still needed?`],
  [
    'a note on a box’s line, which is no box afterwards',
    (body) => body.replace('box a -->', 'box a --> Why?'),
    `${AFTER.body}\n\n- \`a\` **expired**  Why?`,
  ],
  ['a deleted first marker', (body) => body.replace(/.*/, 'Mine'), `${AFTER.body}\n\nMine`],
  [
    'a deleted last marker',
    (body) => body.replace(/.*$/, 'Mine'),
    `${AFTER.body}\n\nIntro\n\n  > Text of a.\n\nFooter\n\nMine`,
  ],
])('a rebuild after %s', (_what, edit, body) => expect(rebuildBody(edit)).toBe(body));

test('the bot’s title follows its text, and a person’s stays through any number of rebuilds', () => {
  expect(replaceBotText(NEW, BEFORE).title).toBe(NEW.title);
  const retitled = { ...BEFORE, title: 'chore: tidy the memory' };
  expect(replaceBotText(OLD, replaceBotText(NEW, retitled)).title).toBe(retitled.title);
});

test('lines typed anywhere survive once each, and a second rebuild changes nothing', () => {
  const property = fc.property(fc.array(fc.nat(), { maxLength: 6 }), (positions) => {
    const lines = BEFORE.body.split('\n');
    positions.forEach((position, index) => lines.splice(position % (lines.length + 1), 0, `Note ${index}`));
    const once = replaceBotText(NEW, { ...BEFORE, body: lines.join('\n') });
    expect(once.body.match(/Note \d/g) ?? []).toEqual(lines.filter((line) => line.startsWith('Note')));
    expect(once.body).not.toContain('Text of a');
    expect(replaceBotText(NEW, once)).toEqual(once);
  });
  return fc.assert(property, { seed: 1 });
});

test('a quoted marker is no marker', () => {
  const quoting = replaceBotText({ ...OLD, body: `${OLD.body}\n  <!-- memprune:end-of-text AAAA -->\n  More` });
  expect(replaceBotText(NEW, quoting)).toEqual(AFTER);
});

test('a body of very many short lines stays within GitHub’s limit, and is replaced whole', () => {
  const long = replaceBotText({ ...OLD, body: Array.from({ length: 10_000 }, (_, n) => n).join('\n') });
  expect(long.body.length).toBeLessThan(65_536);
  expect(replaceBotText(NEW, long)).toEqual(AFTER);
});

describe('a body from version 1.0', () => {
  const PRUNE = [
    '<!-- memprune:prune -->',
    '**Untick a box to keep that entry** for 30 more days. Merging moves the ticked ones to the archive.',
    `${renderBox('a')}\n  > Text of a.`,
    '**Task types affected:** all tasks (−1, −9 tokens)',
    '**CLAUDE.md:** 4 → 2 of 300 lines',
    '**Visible use:** 1 of 3 entries.',
    '### Needs a person',
    '- `b` is protected.',
    '---',
    'Closing this pull request declines every proposal for 30 days.',
    'If checks here wait for approval, that is because the default `GITHUB_TOKEN` opened this pull request.',
  ].join('\n\n');
  const REGENERATE = 'The generated files differ from the entries, and so on.\n\n<!-- memprune:plan 0a1b -->';

  test.each([PRUNE, REGENERATE])('is replaced whole (%#)', (body) =>
    expect(replaceBotText(NEW, { title: 'memprune: archive 1 entry, keep 2', body })).toEqual(AFTER),
  );

  test('keeps a person’s title and notes', () => {
    const body = `Above\r\n${PRUNE.replace('of a.', 'of a.\n**Note:** within').replaceAll('\n', '\r\n')}\r\nBelow`;
    expect(replaceBotText(NEW, { title: 'Tidy up', body })).toEqual({
      title: 'Tidy up',
      body: `Above\n\n${AFTER.body}\n\n**Note:** within\n\nBelow`,
    });
  });
});
