import { describe, expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { reviewChange } from '../../src/review/review.js';
import { buildFiles, NOW, loadStoreFromFiles } from '../support/core.js';
import { listFindings, createProject } from '../support/github-project.js';
import { createRepo } from '../support/repo.js';

const reviewFiles = (before, change) => {
  const after = Object.entries({ ...before, ...change }).filter(([, text]) => text !== null);
  return reviewChange(loadStoreFromFiles(before), loadStoreFromFiles(Object.fromEntries(after)), { now: NOW });
};
const listLocations = ({ findings }) =>
  findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`);

// Put together here, so that this file holds no credential.
const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const GUIDE =
  '# Shop\n\n## Style\n\n- Keep functions short.\n\n## Data\n\n- Connect through `src/db/pool.ts`.\n- Queries live in `src/db/queries.ts`.\n';
const CODE = { 'src/db/pool.ts': 'export const size = 4;\n', 'src/db/queries.ts': 'export {};\n', 'src/app.ts': '' };

describe('the Action, in a repository with no store', () => {
  test('reports an edit by section, fails on a new credential, and writes only its comment', async () => {
    const { runner, propose } = await createProject({ 'CLAUDE.md': GUIDE, ...CODE });
    const pull = propose({ 'CLAUDE.md': `${GUIDE.replace('short', 'small')}\n## Access\n\nLog in with ${TOKEN}.\n` });
    const run = await runner.pullRequest(pull);
    expect([run.code, listFindings(run), run.writes]).toEqual([
      1,
      ['secret CLAUDE.md:14'],
      ['POST /issues/1/comments'],
    ]);
    const [{ body }] = pull.comments;
    expect(run.summary).toContain('**Edited:** `CLAUDE.md` at “Style” (+1 −1), “Access” (+2)');
    expect(body).toMatch(/\*\*CLAUDE.md:\*\* 6 → 8 of 300 lines/);
    expect(body).not.toContain(TOKEN);
  });

  test('comments on an edited command only if something is wrong with it', async () => {
    const path = '.claude/commands/ship.md';
    const { github, runner, propose } = await createProject({ 'CLAUDE.md': GUIDE, [path]: 'Tag it.\n', ...CODE });
    const pull = propose({ [path]: 'Tag it, then push.\n' });
    const run = await runner.pullRequest(pull, { action: 'opened' });
    expect(run).toMatchObject({ code: 0, writes: [], summary: expect.stringContaining(`subagents:** \`${path}\``) });
    github.commit('feature', { [path]: `Log in with ${TOKEN}.\n` });
    expect(await runner.pullRequest(pull)).toMatchObject({ code: 1, writes: ['POST /issues/1/comments'] });
  });

  test('tells a move of code once, with the corrected lines, and is silent on other code', async () => {
    const { runner, propose } = await createProject({ 'CLAUDE.md': `${GUIDE}Be\u202E kind.\n`, ...CODE });
    const moves = Object.entries(CODE).flatMap(([path, text]) => [
      [path, null],
      [path.replace('db', 'storage'), text],
    ]);
    const pull = propose(Object.fromEntries(moves));
    expect(await runner.pullRequest(pull)).toMatchObject({ code: 0, writes: ['POST /issues/1/comments'] });
    const [{ body }] = pull.comments;
    expect(body.match(/⚠️.*/g)).toEqual([
      expect.stringMatching(/src\/storage.*2 lines.*`CLAUDE.md:9`, `CLAUDE.md:10`/),
    ]);
    expect(body).toContain('`memprune check --fix` corrects 2 lines');
    expect(body).toContain('\n-- Connect through `src/db/pool.ts`.\n+- Connect through `src/storage/pool.ts`.\n');

    const other = propose({ 'src/app.ts': 'start();\n' }, { branch: 'other' });
    expect(await runner.pullRequest(other)).toMatchObject({ code: 0, writes: [] });
  });
});

describe('only what a change brings is held against it', () => {
  const [hidden, stale] = ['Be\u202E kind.\n', 'The cart is in `src/cart.ts`.\n'];
  const before = { 'CLAUDE.md': `${hidden}\n${stale}`, 'docs/a.md': 'Be\u200B quick.\n', 'src/app.ts': '' };

  test.each([
    ['a line above old findings', { 'CLAUDE.md': `New.\n\n${hidden}\n${stale}` }, []],
    ['an entry beside them', { 'memories/a.yaml': 'content: One.', 'CLAUDE.md': before['CLAUDE.md'] }, []],
    ['moving them to another file', { 'CLAUDE.md': 'New.', '.claude/rules/a.md': `${hidden}\n${stale}` }, []],
    ['rewording around a stale path', { 'CLAUDE.md': `${hidden}\n${stale.replace('is in', 'lies in')}` }, []],
    ['the same stale path once more', { 'GEMINI.md': stale }, ['warning stale-reference GEMINI.md:1']],
    ['other hidden text for the old', { 'CLAUDE.md': `Be\u202E rude.\n\n${stale}` }, ['error hidden-text CLAUDE.md:1']],
    ['importing an old file', { 'GEMINI.md': '@docs/a.md' }, ['warning hidden-text docs/a.md:1']],
    ['a skill', { '.claude/skills/a/SKILL.md': 'Go\u202E on.' }, ['error hidden-text .claude/skills/a/SKILL.md:1']],
  ])('%s', async (_, change, expected) => {
    expect(
      listLocations(await reviewFiles(before, change)).filter((location) => !location.includes('outdated')),
    ).toEqual(expected);
  });
});

test('new line ends or trailing spaces are no change', async () => {
  const resaved = { 'CLAUDE.md': `\uFEFF${GUIDE.replaceAll('\n', ' \r\n')}` };
  expect((await reviewFiles({ 'CLAUDE.md': GUIDE, ...CODE }, resaved)).affectsMemory).toBe(false);
});

test('files that come, go or are renamed are named', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE, 'GEMINI.md': 'Be brief.\n', ...CODE });
  repo.git('mv', 'CLAUDE.md', 'AGENTS.md');
  repo.commit('Change', { 'GEMINI.md': null, 'src/AGENTS.md': 'One.\nTwo.\n' });
  expect(repo.ok('diff', 'HEAD~1', 'HEAD')).toContain(
    'Renamed: `CLAUDE.md` → `AGENTS.md`\nNow read: `src/AGENTS.md` (2 lines)\nNo longer read: `GEMINI.md` (1 line)\n',
  );
});

test('an adoption is compared with the file as it was, and removes no text', () => {
  const repo = createRepo({ 'CLAUDE.md': `${GUIDE}- The cart is in \`src/cart.ts\`.\n`, ...CODE });
  repo.ok('import');
  expect(repo.json('diff', 'HEAD')).toMatchObject({
    plainChanges: [],
    findings: [],
    files: [{ before: { lines: 7 } }],
  });
});

describe('budget', () => {
  const createLines = (count) => ({ 'CLAUDE.md': Array.from({ length: count }, (_, n) => `- w${n}\n`).join('') });

  test.each([
    [290, 300, undefined],
    [290, 305, '305 lines (15 more than before and 5 over `max_lines`)'],
    [400, 402, '402 lines (2 more than before and 102 over `max_lines`)'],
    [400, 390, undefined],
  ])('from %i to %i lines', async (before, after, told) => {
    const { findings } = await reviewFiles(createLines(before), createLines(after));
    expect(findings.map(({ message }) => /loads (.*) in every/.exec(message)[1])[0]).toBe(told);
  });

  const buildStore = (count) =>
    buildFiles({ 'memories/words.yaml': stringify({ content: createLines(count)['CLAUDE.md'] }) });

  test.each([
    ['crosses the limit', () => buildStore(290), ['budget']],
    ['goes further over', () => buildStore(302), ['budget']],
    ['imports the file', () => createLines(305), []],
  ])('with a store, a change that %s', async (_name, before, rules) => {
    const { findings } = await reviewFiles(await before(), await buildStore(305));
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
  });

  test('is not raised by a change to a file that loads by path', async () => {
    expect((await reviewFiles(createLines(400), { 'api/CLAUDE.md': 'New.' })).findings).toEqual([]);
  });
});

describe('protected entries', () => {
  const [RED, OTHER] = ['Never force-push to main.', 'Branches are named after tickets.'];
  const store = (byKey) =>
    Object.fromEntries(
      Object.entries(byKey).map(([key, fields]) => [`memories/${key}.yaml`, fields && stringify(fields)]),
    );
  const createRedLine = (content, fields) => ({ never_prune: true, content, ...fields });

  test.each([
    ['adding a sentence', { git: createRedLine(`${RED} ${OTHER} Sign commits.`) }, undefined],
    ['editing what it only describes', { git: createRedLine(`${RED} Branches are named freely.`) }, undefined],
    ['emphasis and wrapping', { git: createRedLine(`**Never** force-push\nto \`main\`!\n${OTHER}`) }, undefined],
    ['splitting the red line off', { git: { content: OTHER, load: 'on-demand' }, push: createRedLine(RED) }, undefined],
    ['splitting it in two new ones', { git: null, push: createRedLine(RED), names: { content: OTHER } }, undefined],
    [
      'an exception',
      { git: createRedLine(`Never force-push to main unless asked. ${OTHER}`) },
      `no longer says “${RED}”`,
    ],
    [
      'splitting it off unprotected',
      { git: createRedLine(OTHER), push: { content: RED } },
      `no longer protects “${RED}”`,
    ],
    ['a new key without the flag', { git: null, all: { content: `${RED}\n${OTHER}` } }, 'no longer protects'],
    [
      'loading it on demand',
      { git: createRedLine(`${RED} ${OTHER}`, { load: 'on-demand' }) },
      'no longer loaded in every session',
    ],
  ])('%s', async (_, change, alert) => {
    const { alerts } = await reviewFiles(
      await buildFiles(store({ git: createRedLine(`${RED}\n${OTHER}`) })),
      store(change),
    );
    expect(alerts).toEqual(alert ? [expect.stringContaining(`Protected entry \`git\` ${alert}`)] : []);
  });

  test.each([
    ['Never:\n\n- Push to main.', 'Always:\n\n- Push to main.'],
    ['Tests must pass.\n\nBe brief.', 'Be brief.'],
    ['Deploy from CI.', 'Deploy from anywhere.'],
  ])('%j is weakened as %j', async (before, after) => {
    expect(
      (await reviewFiles(store({ a: createRedLine(before) }), store({ a: createRedLine(after) }))).alerts,
    ).toHaveLength(1);
  });
});

test('a move between steps is a change of its own, in the report and the log', () => {
  const repo = createRepo({ 'memories/a.yaml': 'content: One.\n' });
  repo.commit('Move', { 'memories/a.yaml': 'content: One.\nload: on-demand\n' });
  expect(repo.json('diff', 'HEAD~1', 'HEAD')).toMatchObject({
    counts: { moved: 1, changed: 0 },
    changes: [{ diff: [] }],
  });
  repo.commit('Back', { 'memories/a.yaml': 'content: One.\nload: always\n' });
  expect(repo.json('log').events.map(({ change, note }) => `${change} ${note}`.trim())).toEqual([
    'moved back into every session',
    'moved to a topic file, read on demand',
    'added',
  ]);
});

test('a deleted generated file is said to come back', async () => {
  const files = await buildFiles({ 'memories/brief.yaml': 'content: Be brief.' });
  expect((await reviewFiles(files, { 'CLAUDE.md': null })).alerts).toEqual([
    expect.stringMatching(/^`CLAUDE.md` was deleted, but its entries remain/),
  ]);
});
