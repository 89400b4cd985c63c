import { describe, expect, test } from '@jest/globals';
import { buildFiles, loadStoreFromFiles } from '../support/core.js';
import { findEntry, listVisibleLines, summarizeEvents, syncProject, toEntryFiles } from './fixtures.js';

const STORE = toEntryFiles({
  '10-install': { key: 'install', section: 'Style', why: 'One lockfile', content: 'Use pnpm for installs.' },
  '20-brief': { key: 'brief', section: 'Style', content: 'Be brief in each commit message.' },
  '30-tests': { key: 'tests', title: 'Tests', content: '- Use jest.\n- Mock the clock.' },
});
const buildFor = (targets, more) =>
  buildFiles({ ...STORE, '.memprune.yaml': `order: path\ntargets: [${targets}]\n`, ...more });
const replaceIn = (files, path, from, to) => {
  expect(files[path]).toMatch(from);
  return { ...files, [path]: files[path].replace(from, to) };
};
const omitFiles = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));
const INSTALL_RULE = /<!--.*\n- Use pnpm.*\n\n/;

describe.each([
  ['CLAUDE.md', 'claude'],
  ['AGENTS.md', 'agents'],
])('in %s', (path, target) => {
  /** The project before and after an edit and a build. */
  async function buildTwice(from, to) {
    const before = await buildFor(target);
    return [before, (await syncProject(replaceIn(before, path, from, to), before, {})).files];
  }

  test.each([
    ['a new bullet', 'message.', 'message.\n- Deploy from the release branch.', /^Added/],
    ['a new section', 'clock.', 'clock.\n\n## Deploy\n\nShip on Monday.', /^Added/],
    ['a rewording', 'commit message', 'commit message and title', /^Updated brief/],
    ['a deletion', INSTALL_RULE, '', /^Archived install/],
  ])('a commit of the file alone keeps %s', async (_, from, to, event) => {
    const [before, built] = await buildTwice(from, to);
    const partial = { ...before, [path]: built[path] };
    const after = await syncProject(partial, partial, before, {});
    expect(summarizeEvents(after)).toEqual([expect.stringMatching(event)]);
    expect(listVisibleLines(after.files[path])).toEqual(listVisibleLines(built[path]));
  });

  test('a commit without any entry file keeps every rule', async () => {
    const built = await buildFor(target);
    const partial = omitFiles(built, /^memories/);
    expect(listVisibleLines((await syncProject(partial, partial, {})).files[path])).toEqual(
      listVisibleLines(built[path]),
    );
  });

  test('a commit that lacks the new name of a reordered entry keeps it', async () => {
    const [before, built] = await buildTwice(/(- Use pnpm.*)([^]*)(- Be brief.*)/, '$3$2$1');
    const partial = Object.fromEntries(Object.entries(built).filter(([name]) => name in before));
    expect(listVisibleLines((await syncProject(partial, partial, before, {})).files[path])).toEqual(
      listVisibleLines(built[path]),
    );
  });

  test('text with no entry is archived if the history cannot show why', async () => {
    const [before, built] = await buildTwice('message.', 'message.\n- Deploy from the release branch.');
    const partial = { ...before, [path]: built[path] };
    for (const ancestors of [[partial], [before, {}]]) {
      const { entries } = loadStoreFromFiles((await syncProject(partial, ...ancestors)).files);
      expect(entries.find(({ content }) => content.startsWith('Deploy')).status).toBe('archived');
    }
  });

  test('deleting or rewriting an entry file still changes the generated file', async () => {
    const before = await buildFor(target);
    const edited = {
      ...omitFiles(before, /install/),
      ...toEntryFiles({ '20-brief': { key: 'brief', content: 'Say little.' } }),
    };
    for (const ancestors of [
      [before, {}],
      [edited, before, {}],
    ]) {
      const after = await syncProject(edited, ...ancestors);
      expect(after.applied).toEqual([]);
      expect(after.files[path]).not.toMatch(/pnpm|Be brief/);
    }
  });

  test('reverting a deletion restores the entry with its fields, committed or not', async () => {
    const [before, built] = await buildTwice(INSTALL_RULE, '');
    const reverted = { ...built, [path]: before[path] };
    for (const ancestors of [
      [reverted, built, before],
      [built, before],
    ]) {
      const after = await syncProject(reverted, ...ancestors);
      expect(findEntry(after.files, 'install')).toMatchObject({ status: 'active', why: 'One lockfile' });
      expect(after.files[path]).toBe(before[path]);
    }
  });

  test('a revert that conflicts is left to a person', async () => {
    const [before, built] = await buildTwice('Use pnpm', 'Use yarn');
    const [ours, theirs] = [built, before].map((files) => /<!--.*\n- Use \w+ for.*\n/.exec(files[path])[0]);
    const conflicted = replaceIn(built, path, ours, `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> parent\n`);
    expect(await syncProject(conflicted, built, before)).toMatchObject({
      files: conflicted,
      conflicts: [{ file: path }],
    });
  });

  test.each(['=======\n- Use yarn.\n>>>>>>> side', '=======', '<<<<<<< HEAD', '||||||| base'])(
    'a leftover %j is a conflict, and is not stored',
    async (leftover) => {
      const before = await buildFor(target);
      const edited = replaceIn(before, path, 'installs.', `installs.\n${leftover}`);
      expect(await syncProject(edited, before)).toMatchObject({
        files: edited,
        conflicts: [{ message: expect.stringContaining('merge conflict') }],
      });
    },
  );

  test('a control character is named, and blocks only its own edit', async () => {
    const before = await buildFor(target);
    const after = await syncProject(
      replaceIn(replaceIn(before, path, 'installs.', 'installs.\n- Red is \u001B[31m.'), path, 'jest', 'vitest'),
      before,
    );
    expect([summarizeEvents(after), after.conflicts[0].message]).toEqual([
      ['Updated tests'],
      expect.stringContaining('U+001B'),
    ]);
    expect(after.files[path]).toContain('Red is');
  });

  test('no conflict advises a command that discards edits, and its advice resolves it', async () => {
    const before = await buildFor(target);
    const edited = replaceIn(replaceIn(before, path, 'pnpm', 'yarn'), 'memories/10-install.yaml', 'pnpm', 'bun');
    const { conflicts } = await syncProject(edited, before);
    expect(conflicts).toMatchObject([{ message: expect.not.stringContaining('--force') }]);
    for (const resolved of [
      replaceIn(edited, path, 'yarn', 'bun'),
      replaceIn(edited, 'memories/10-install.yaml', 'bun', 'yarn'),
    ])
      expect((await syncProject(resolved, before)).conflicts).toEqual([]);
  });

  test("another tool's block is one entry, and stays one when that tool updates it", async () => {
    const block =
      '<!-- BEGIN tracker -->\n## Tracker\n\n- Never close an issue.\n\n## Sync\n\n- Run it last.\n<!-- END tracker -->';
    const [, built] = await buildTwice('message.', `message.\n\n${block}`);
    const { files } = await syncProject(replaceIn(built, path, 'last.', 'last.\n\n## Help\n\nAsk it.'), built);
    const entries = loadStoreFromFiles(files).entries.filter(({ content }) => /tracker|Ask it/.test(content));
    expect(entries).toMatchObject([{ content: block.replace('last.', 'last.\n\n## Help\n\nAsk it.') }]);
  });

  test('an edited copy from before the import doubles nothing', async () => {
    const before = await buildFor(target, { [path]: '# Shop\n' });
    const copy = before[path].replace(/^<!--.*\n/gm, '').replace('pnpm', 'yarn');
    const after = await syncProject({ ...before, [path]: copy }, before);
    expect(listVisibleLines(after.files[path])).toEqual(listVisibleLines(copy));
  });

  test('a complete rewrite replaces the entries, but a deleted block is appended again', async () => {
    const before = await buildFor(target, { [path]: '# Shop\n' });
    const rewrite = '# Shop\n\n## Basics\n\n- Ask questions early.\n';
    expect(listVisibleLines((await syncProject({ ...before, [path]: rewrite }, before)).files[path])).toEqual(
      listVisibleLines(rewrite),
    );
    expect((await syncProject({ ...before, [path]: '# Shop\n' }, before)).files).toEqual(before);
  });

  test('a generated "General" heading that is no longer needed is no direct edit', async () => {
    const before = await buildFor(target, toEntryFiles({ '40-loose': { content: 'Ask early.' } }));
    const after = await syncProject(omitFiles(before, /install|brief|tests/), before);
    expect([after.applied, listVisibleLines(after.files[path])]).toEqual([[], ['- Ask early.']]);
  });

  test('a setext or skipped-level heading keeps its form', async () => {
    const before = await buildFor(target);
    const edited = replaceIn(
      before,
      path,
      'clock.',
      'clock.\n\n#### Fakes\n\nPrefer them.\n\nDeploys\n-------\n\nShip on Monday.',
    );
    const { files } = await syncProject(edited, before);
    expect(listVisibleLines(files[path])).toEqual(listVisibleLines(edited[path]));
    expect(summarizeEvents(await syncProject(replaceIn(files, path, 'Monday', 'Tuesday'), files))).toEqual([
      'Updated deploys-ship-on-monday',
    ]);
  });

  test('two branches that built entries of one key get a key each', async () => {
    const add = (name, content) => toEntryFiles({ [name]: { key: 'testing', title: 'Testing', content } });
    const [first, second] = [add('25-a', 'Seed the data.'), add('40-b', 'Skip slow suites.')];
    const [ours, theirs] = await Promise.all([first, second].map((more) => buildFor(target, more)));
    const section = /<!--.*\n## Testing\n\nSkip.*\n\n/.exec(theirs[path])[0];
    const merged = replaceIn({ ...ours, ...second }, path, '<!-- prettier-ignore-end', `${section}$&`);
    const { files } = await syncProject(merged, merged, ours);
    expect(['testing', 'testing-2'].map((key) => findEntry(files, key).content)).toEqual([
      'Seed the data.',
      'Skip slow suites.',
    ]);
  });

  test('a sync writes no date', async () => {
    const [, built] = await buildTwice(
      /<!--.*\n- Use pnpm.*\n\n([^]*)jest([^]*clock\.)/,
      '$1vitest$2\n\n## Deploy\n\nShip it.',
    );
    expect(Object.keys(built)).toEqual(
      expect.arrayContaining(['memories/archive/10-install.yaml', 'memories/040-deploy-ship-it.yaml']),
    );
    expect(JSON.stringify(built)).not.toContain('2027');
  });
});

describe('a renamed or copied file becomes a target', () => {
  test.each([
    ['claude', 'CLAUDE.md', 'AGENTS.md', {}, ['agents']],
    ['agents', 'AGENTS.md', 'CLAUDE.md', {}, ['claude']],
    ['claude', 'CLAUDE.md', '.claude/CLAUDE.md', {}, ['.claude/CLAUDE.md']],
    ['claude', 'CLAUDE.md', 'AGENTS.md', { 'CLAUDE.md': '@AGENTS.md\n' }, ['claude', 'agents']],
  ])('%s: %s to %s, leaving %j', async (target, from, to, left, targets) => {
    const before = await buildFor(target);
    const renamed = {
      ...omitFiles(before, new RegExp(`^${from}`)),
      ...left,
      [to]: before[from].replace(INSTALL_RULE, '').replace('jest', 'vitest'),
    };
    for (const ancestors of [[before], [renamed, before]]) {
      const { files } = await syncProject(renamed, ...ancestors);
      expect([loadStoreFromFiles(files).config.targets, files[from]]).toEqual([targets, left[from]]);
      expect(listVisibleLines(files[to])).toEqual(listVisibleLines(renamed[to]));
    }
  });

  test('a copy does too, but not a file that left `targets`', async () => {
    const before = await buildFor('claude');
    const copied = await syncProject({ ...before, 'AGENTS.md': before['CLAUDE.md'] }, before);
    expect(loadStoreFromFiles(copied.files).config.targets).toEqual(['claude', 'agents']);
    const { files } = await syncProject(
      { ...copied.files, '.memprune.yaml': before['.memprune.yaml'] },
      copied.files,
      before,
    );
    expect(files).toEqual(before);
  });
});

test.each([
  ['a section', '\n\n## Git\n\n- Sign every commit.', '\n- Rebase first.'],
  ['a bullet', '\n- Sign every commit.', '\n- Rebase first.'],
  ['a sub-item', '\n  - Sign every commit.', '\n  - Rebase first.'],
])('%s that is typed into two files, with one more line in either, is stored once', async (_, common, extra) => {
  const before = await buildFor('claude, agents');
  for (const [long, short] of [
    ['CLAUDE.md', 'AGENTS.md'],
    ['AGENTS.md', 'CLAUDE.md'],
  ]) {
    const edited = replaceIn(
      replaceIn(before, long, 'message.', `$&${common}${extra}`),
      short,
      'message.',
      `$&${common}`,
    );
    const { files } = await syncProject(edited, before);
    expect(listVisibleLines(files[short])).toEqual(listVisibleLines(edited[long]));
  }
});

test('an entry that is pasted from a topic before the move is committed stays one entry', async () => {
  const before = await buildFor('claude');
  const { files: moved } = await syncProject(
    { ...before, 'memories/30-tests.yaml': `${before['memories/30-tests.yaml']}load: on-demand\n` },
    before,
  );
  const after = await syncProject(
    replaceIn(moved, 'CLAUDE.md', 'message.', '$&\n\n## Tests\n\n- Use jest.\n- Mock the clock.'),
    before,
  );
  expect([summarizeEvents(after), findEntry(after.files, 'tests').load]).toEqual([['Moved tests'], 'always']);
});
