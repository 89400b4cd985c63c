import { describe, expect, test } from '@jest/globals';
import { buildFiles } from '../support/core.js';
import { findEntry, listVisibleLines, summarizeEvents, syncProject, toEntryFiles } from './fixtures.js';

const MARKER = '<!--.*-->\\n';
const matchWithMarker = (text) => new RegExp(`${MARKER}${text}.*\\n`);

const STORE = {
  'CLAUDE.core.md': 'We sell bicycles.\n\n- Be kind\n',
  'memories/010-npm.yaml': '# Keep this comment\nkey: npm\ncontent: Install with npm.\nsection: Style # and this\n',
  ...toEntryFiles({
    '020-tabs': { key: 'tabs', section: 'Style', scope: 'web', active_until: '2030-01-01', content: 'Indent by tabs.' },
    '030-brief': { key: 'brief', section: 'Style', content: 'Be brief.' },
    '040-main': { key: 'main', section: 'Git', never_prune: true, content: 'Never push to main.' },
    '050-sign': { key: 'sign', section: 'Git', content: 'Sign each commit.' },
    '060-tests': { key: 'tests', title: 'Tests', content: 'Run them often.\n\n- Unit first.\n- Browser last.' },
    '070-slow': { key: 'slow', section: 'Tests', title: 'Slow ones', content: 'Skip these:\n- Load\n- Soak' },
  }),
};

describe.each([
  ['CLAUDE.md', 'claude'],
  ['AGENTS.md', 'agents'],
])('in %s', (path, target) => {
  const buildStore = (more) =>
    buildFiles({ ...STORE, '.memprune.yaml': `{order: path, targets: [${target}]}`, ...more });
  const applyEdits = (files, ...edits) => {
    let text = files[path];
    for (const [from, to] of edits) {
      expect(text).toMatch(from);
      text = text.replace(from, to);
    }
    return { ...files, [path]: text };
  };

  test.each([
    ['a reworded bullet', ['Updated npm'], ['with npm', 'with pnpm']],
    ['a bullet in all new words', ['Updated brief'], ['Be brief.', 'Keep it short.']],
    ['a reworded bullet with a label', ['Updated tabs'], ['by tabs', 'by spaces']],
    ['a reworded red line', ['Updated main'], ['Never push to main', 'Never push to main or release']],
    ['a changed core text', ['Updated CLAUDE.core.md'], ['bicycles.', 'tandems.\n\n## Shops\n\nIn Ghent.']],
    ['a new bullet', ['Added name-things'], ['brief.', 'brief.\n- Name things.']],
    ['a new bullet below a marker', ['Added name-things'], ['- Be brief', '- Name things.\n- Be brief']],
    ['a new bullet above an edited one', ['Added hi', 'Updated brief'], ['- Be brief', '- Hi.\n- Be very brief']],
    ['a new bullet at the top', ['Added first'], ['## Style\n', '## Style\n\n- First.\n']],
    ['a bullet that another entry has too', ['Added be-brief'], ['commit.', 'commit.\n- Be brief.']],
    [
      'a copy of an entry, marker and all',
      ['Added be-bold'],
      [matchWithMarker('- Be brief'), (own) => own + own.replace('Be brief', 'Be bold')],
    ],
    ['a sub-item', ['Updated brief'], ['brief.', 'brief.\n  - Always.']],
    ['a line that runs on', ['Updated brief'], ['brief.', 'brief.\nAnd clear.']],
    ['one more item in a section', ['Updated tests'], ['last.', 'last.\n- Lint too.']],
    ['one more item under a lead-in', ['Updated slow'], ['- Soak', '- Soak\n- Never-ending ones']],
    ['one more item in the core text', ['Updated CLAUDE.core.md'], ['- Be kind', '- Be kind\n- Be fair']],
    [
      'a new section',
      ['Added deploys-ship-on-monday-tag-it'],
      ['## Git', '## Deploys\n\nShip on Monday.\n\n- Tag it.\n\n## Git'],
    ],
    ['a new section below a marker', ['Added deploys-on-monday'], ['## Tests', '## Deploys\n\nOn Monday.\n\n## Tests']],
    ['a heading with nothing below it', ['Added to-do'], ['## Git', '## To do\n\n## Git']],
    ['a heading that skips a level', ['Added aside-hm'], ['commit.', 'commit.\n\n#### Aside\n\nHm.']],
    ['a heading in a code block', ['Updated tests'], ['often.', 'often.\n\n```sh\n# All\nmake test\n```']],
    ['a heading in a comment', ['Updated tests'], ['often.', 'often.\n<!--\n## Old\n-->']],
    ['a code block around a marker', ['Updated tests'], [/last\.\n\n(<!--.*-->\n)/, 'first.\n```\n$1ls\n```\n']],
    ['a renamed section', ['Moved main', 'Moved sign'], ['## Git', '## Version control']],
    ['a renamed title', ['Updated tests', 'Moved slow'], ['## Tests', '## Testing']],
    ['a title one level up', ['Updated slow'], ['### Slow', '## Slow']],
    ['a deleted title', ['Updated slow'], ['### Slow ones\n\n', '']],
    ['a heading above half of a section', ['Moved sign'], ['main.\n', 'main.\n\n## Commits\n']],
    [
      'two swapped bullets',
      ['Moved sign'],
      ['- Never push to main.', '@'],
      ['- Sign each commit.', '- Never push to main.'],
      ['@', '- Sign each commit.'],
    ],
    ['a bullet moved without its marker', ['Moved tabs'], [/(- _\(in.*\n)([^]*commit\.\n)/, '$2$1']],
    [
      'a bullet moved with its marker',
      ['Moved brief'],
      [new RegExp(`(${MARKER}- Be brief.\n)([^]*commit.\n)`), '$2$1'],
    ],
    ['a bullet moved and reworded', ['Updated brief'], ['- Be brief.\n', ''], ['commit.', 'commit.\n- Be brief here.']],
    ['stripped markers and an edit', ['Updated npm'], [/^<!--( memprune: |\d).*\n/gm, ''], ['with npm', 'with pnpm']],
    ['comments with no-break spaces', [], [/^<!-- (Edit|memprune: ).*/gm, (line) => line.replaceAll(' ', '\u00A0')]],
    ['a deleted bullet', ['Archived brief'], ['- Be brief.\n', '']],
    ['a bullet deleted with its marker', ['Archived brief'], [matchWithMarker('- Be brief'), '']],
    ['a deletion across a marker', ['Archived tabs'], [/- _\(in.*\n\n<!--.*\n/, '']],
    [
      'a red line worked into other text',
      ['Updated tests', 'Added never-push-to-main-at-all', 'Archived main'],
      ['- Never push to main.', ''],
      ['- Browser last.', '- Browser then.\n- Never push to main at all.'],
    ],
    [
      'a red line in milder words, in another line',
      ['Updated sign', 'Archived main'],
      ['- Never push to main.', ''],
      ['each commit.', 'each commit with your own key; avoid any push straight to main, which is locked.'],
    ],
  ])('%s is synced as it was typed', async (_, applied, ...edits) => {
    const before = await buildStore();
    const edited = applyEdits(before, ...edits);
    const after = await syncProject(edited, before);
    expect(after).toMatchObject({ conflicts: [], reverted: [] });
    expect(summarizeEvents(after)).toEqual(applied);
    expect(listVisibleLines(after.files[path])).toEqual(listVisibleLines(edited[path]));
    expect(await buildFiles(after.files)).toEqual(after.files);
  });

  test('only the lines concerned change, also in a file saved with CRLF and trailing spaces', async () => {
    const before = await buildStore();
    const { files, applied } = await syncProject(
      applyEdits(before, ['with npm.', 'with: #1'], [/(?<!#1)\n/g, ' \n'], [/\n/g, '\r\n']),
      before,
    );
    expect(applied).toEqual(['Updated `npm` in memories/010-npm.yaml.']);
    expect(files['memories/010-npm.yaml']).toBe(
      '# Keep this comment\nkey: npm\ncontent: "Install with: #1"\nsection: Style # and this\n',
    );
  });

  test('new text takes no end, scope or protection from its neighbour, and a red line gets its own', async () => {
    const edits = [
      ['tabs.', 'tabs.\n- One.'],
      ['main.', 'main.\n- Two.'],
      ['last.', 'last.\n- Never mock time.'],
    ];
    const { files } = await syncProject(applyEdits(await buildStore(), ...edits));
    expect(findEntry(files, 'one')).toMatchObject({ scope: [], active_until: undefined });
    expect(['two', 'tests', 'never-mock-time'].map((key) => findEntry(files, key).never_prune)).toEqual([
      undefined,
      undefined,
      true,
    ]);
  });

  test.each([
    [
      'the entry changed too',
      /Be bold.*`brief`.*Be brisk/,
      ['Be brief', 'Be bold'],
      toEntryFiles({ '030-brief': { key: 'brief', section: 'Style', content: 'Be brisk.' } }),
    ],
    [
      'the entry is disabled',
      /Be bold.*no longer active/,
      ['Be brief', 'Be bold'],
      toEntryFiles({ '030-brief': { content: 'X', disabled: true } }),
    ],
    ['a label changed', /api.*label of `tabs`/, ['`web`', '`api`']],
  ])('where %s, the text is preserved and other edits are synced', async (_, message, edit, changed = {}) => {
    const before = await buildStore();
    const edited = { ...applyEdits(before, edit, ['each commit', 'every commit']), ...changed };
    const after = await syncProject(edited, before);
    expect(after.conflicts).toMatchObject([{ file: path, message: expect.stringMatching(message) }]);
    expect(summarizeEvents(after)).toEqual(['Updated sign']);
    const later = await syncProject(
      { ...after.files, ...toEntryFiles({ '080-z': { content: 'Later.' } }) },
      after.files,
    );
    expect(later.conflicts.map(({ subject }) => subject)).toEqual([after.conflicts[0].subject]);
    expect(listVisibleLines(later.files[path])).toEqual([...listVisibleLines(edited[path]), '## General', '- Later.']);
  });

  test.each([
    ['a red line', /red line `main` was deleted.*remove `never_prune`/, matchWithMarker('- Never'), ''],
    ['a red line, for other text', /red line `main` was deleted/, 'Never push to main', 'Use rebase'],
    [
      'a red line, for a rule about something else',
      /`main` was deleted/,
      /- Never push to main.([^]*last\.)/,
      '$1\n- Never sleep in a test.',
    ],
    [
      'a red line, to move it below the block',
      /`main` was deleted from the managed block/,
      /(- Never.*)([^]*)/,
      '$2\n$1\n',
    ],
    ['the core text', /CLAUDE.core.md/, /We sell[^]*kind/, ''],
  ])('deleting %s is an error', async (_, message, ...edit) => {
    const before = await buildStore();
    const { conflicts, files } = await syncProject(applyEdits(before, edit), before);
    expect(conflicts).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(listVisibleLines(files[path])).toEqual(expect.arrayContaining(listVisibleLines(before[path])));
  });

  test('a code fence that is left open is closed, unless it is one end of a block around entries', async () => {
    const before = await buildStore();
    const after = await syncProject(applyEdits(before, ['last.', 'last.\n\n```sh\nmake']), before);
    expect(after).toMatchObject({
      conflicts: [],
      applied: [expect.stringMatching(/^Closed a code/), expect.any(String)],
    });
    expect(findEntry(after.files, 'tests').content).toMatch(/last\.\n\n```sh\nmake\n```$/);
    const last = await syncProject(applyEdits(before, ['brief.', 'brief.\n\n```sh\nmake']), before);
    expect(listVisibleLines(last.files[path]).join('\n')).toContain('make\n```\n## Git');
    const around = await syncProject(applyEdits(before, ['npm.', 'npm.\n```'], ['brief.', 'brief.\n```']), before);
    expect(around.conflicts.map(({ message }) => message.includes('never closed'))).toEqual([true, true]);
  });

  test.each([
    ['other lines', ['often', 'daily'], ['Browser', 'Phone'], 'Run them daily.\n\n- Unit first.\n- Phone last.'],
    ['neighbours', ['Unit', 'Lint'], ['Browser', 'Phone'], 'Run them often.\n\n- Lint first.\n- Phone last.'],
    [
      'a new line and a lost one',
      ['often.', 'often.\nGo.'],
      ['- Unit first.\n', ''],
      'Run them often.\nGo.\n\n- Browser last.',
    ],
    ['one line', ['Unit', 'Lint'], ['first', 'early'], undefined],
    ['one gap', ['first.', 'first.\n- A.'], ['first.', 'first.\n- B.'], undefined],
  ])('an entry that changed in the file and in YAML, at %s', async (_, inFile, inYaml, merged) => {
    const before = await buildStore();
    const content = findEntry(before, 'tests').content.replace(...inYaml);
    const entry = toEntryFiles({ '060-tests': { key: 'tests', title: 'Tests', content } });
    const after = await syncProject({ ...applyEdits(before, inFile), ...entry }, before);
    expect(after.conflicts).toHaveLength(merged ? 0 : 1);
    expect(findEntry(after.files, 'tests').content).toBe(merged ?? content);
  });

  describe('a file that was written anew without any marker', () => {
    const bare = [/^<!--.*\n/gm, ''];
    const buildWithHandWrittenText = async (more) => {
      const files = await buildStore(more);
      return { ...files, [path]: `# Shop\n\n${files[path]}\nBy hand.\n` };
    };

    test.each(
      [
        [[]],
        [
          ['Updated npm', 'Archived brief'],
          ['with npm', 'with pnpm'],
          ['- Be brief.\n', ''],
        ],
        [['Updated slow'], ['- Soak', '- Soak\n- Fuzz'], ['# Shop', '# Bike shop']],
        [['Updated npm'], ['with npm', 'with pnpm'], [/\n/g, '\r\n']],
      ].map(([applied, ...edits]) => [applied, edits]),
    )('is synced: %j', async (applied, edits) => {
      const before = await buildWithHandWrittenText();
      const edited = applyEdits(before, bare, ...edits);
      const after = await syncProject(edited, before);
      expect(summarizeEvents(after)).toEqual(applied);
      expect(listVisibleLines(after.files[path])).toEqual(listVisibleLines(edited[path]));
      expect(after.files[path]).toMatch(/^# .*\s+<!-- memprune:begin[^]*:end -->\s+By hand\.\s+$/);
      expect(await buildFiles(after.files)).toEqual(after.files);
    });

    test('is not synced if it is an old copy, or with no history', async () => {
      const before = await buildWithHandWrittenText(
        toEntryFiles({ z: { load: 'on-demand', section: 'Releases', content: 'Tag first.' } }),
      );
      const edited = applyEdits(before, bare);
      const old = applyEdits(edited, ['- Soak', '- Soak\n\n## Releases\n\n- Tag first.']);
      for (const run of [() => syncProject(old, before), () => syncProject(edited)])
        await expect(run()).rejects.toThrow('no managed block');
    });
  });

  test('a red line is archived if its flag goes too', async () => {
    const before = await buildStore();
    const unflagged = toEntryFiles({ '040-main': { key: 'main', section: 'Git', content: 'Never push to main.' } });
    expect(
      summarizeEvents(
        await syncProject({ ...applyEdits(before, [matchWithMarker('- Never'), '']), ...unflagged }, before),
      ),
    ).toEqual(['Archived main']);
  });

  test('what a deleted entry had replaced does not come back', async () => {
    const before = await buildStore(toEntryFiles({ z: { supersedes: 'brief', content: 'Be thorough.' } }));
    const { files } = await syncProject(applyEdits(before, ['- Be thorough.\n', '']), before);
    expect(files[path]).not.toMatch(/brief|thorough/);
  });

  test('taking one side of a conflict, or reverting the file, changes no entry', async () => {
    const before = await buildStore();
    const theirs = await buildFiles({
      ...before,
      ...toEntryFiles({ x: { content: 'Theirs.' }, '050-sign': { key: 'sign', content: 'Sign.' } }),
    });
    const ours = await buildFiles({ ...before, ...toEntryFiles({ y: { content: 'Ours.' } }) });
    for (const files of [
      { ...ours, ...theirs, [path]: ours[path] },
      { ...theirs, [path]: before[path] },
    ]) {
      const after = await syncProject(files, theirs);
      expect(after).toMatchObject({
        applied: [],
        conflicts: [],
        reverted: [expect.stringMatching(/^Put back `sign`, `x` in/)],
      });
      expect(after.files[path]).toMatch(/Sign\.[^]*Theirs/);
    }
  });

  test('the same edit in the file and the entry is no conflict', async () => {
    const before = await buildStore();
    for (const content of ['Be bold.', 'Be brief.\nAnd bold.']) {
      const edited = applyEdits(before, ['Be brief.', content.replace('\n', '\n  ')]);
      const entry = toEntryFiles({ '030-brief': { key: 'brief', section: 'Style', content } });
      expect(await syncProject({ ...edited, ...entry }, before)).toMatchObject({
        applied: [],
        conflicts: [],
        reverted: [],
      });
    }
  });

  test('a typed bullet does not overwrite a new entry that resembles it', async () => {
    const before = await buildStore();
    const entry = toEntryFiles({ z: { content: 'Write small tests.' } });
    const { files } = await syncProject(
      { ...applyEdits(before, ['brief.', 'brief.\n- Write small commits.']), ...entry },
      before,
    );
    expect(files[path]).toMatch(/small commits[^]*small tests/);
  });

  test('outdated text that was moved is not taken for new', async () => {
    const before = await buildStore();
    const moved = applyEdits(before, ['- Be brief.\n', ''], ['commit.', 'commit.\n- Be brief.']);
    const entry = toEntryFiles({ '030-brief': { key: 'brief', section: 'Style', content: 'Say little.' } });
    expect((await syncProject({ ...moved, ...entry }, before)).files[path]).not.toContain('Be brief');
  });

  test('with `order: priority`, a swap is put back', async () => {
    const before = await buildStore({ '.memprune.yaml': `targets: [${target}]` });
    const after = await syncProject(applyEdits(before, [/(- Never.*)([^]*)(- Sign.*)/, '$3$2$1']), before);
    expect(after).toMatchObject({ files: before, reverted: [expect.stringContaining('follows priority')] });
  });
});

describe('with several files', () => {
  const files = {
    '.memprune.yaml': 'targets: [claude, agents, web/CLAUDE.md, cursor]',
    'web/guide.md': '',
    'api/app.js': '',
    ...toEntryFiles({
      a: { content: 'Be brief.' },
      b: { section: 'Releases', load: 'on-demand', content: 'Tag first.' },
      c: { scope: 'web/', content: 'Use hooks.' },
      d: { scope: 'api/', content: 'Read the [guide](web/guide.md).' },
    }),
  };
  const TOPIC = 'memories/topics/releases.md';
  async function editAndSync(...edits) {
    const before = await buildFiles(files);
    const edited = { ...before };
    for (const [name, from, to] of edits) {
      const path = Object.keys(before).find((each) => each.startsWith(name));
      edited[path] = edited[path].replace(from, to);
    }
    return syncProject(edited, before);
  }

  test.each([
    ['a topic file', [TOPIC, 'first.', 'first.\n- New.'], { load: 'on-demand', section: ['Releases'], scope: [] }],
    ['a nested file', ['web/CLAUDE.md', 'hooks.', 'hooks.\n- New.'], { load: undefined, scope: ['web/'] }],
    ['a rule file', ['.cursor/rules/memprune/api', 'md).', 'md).\n- New.'], { scope: ['api/'] }],
    [
      'the section of a pointer',
      ['CLAUDE.md', 'releases.md).', 'releases.md).\n\n- New.'],
      { load: undefined, section: ['Releases'] },
    ],
  ])('text added to %s stays within its reach', async (_, change, fields) => {
    expect(findEntry((await editAndSync(change)).files, 'new')).toMatchObject(fields);
  });

  test('a link is stored as it reads from the main file', async () => {
    const after = await editAndSync(['.cursor/rules/memprune/api', 'Read', 'Follow']);
    expect(findEntry(after.files, 'd').content).toBe('Follow the [guide](web/guide.md).');
  });

  test('a reworded pointer sets `when`, and a deleted one is put back', async () => {
    const reworded = await editAndSync(['CLAUDE.md', /.*(, read \[Releases)/, 'Before you publish$1']);
    expect(findEntry(reworded.files, 'b').when).toBe('Before you publish');
    const deleted = await editAndSync(['CLAUDE.md', /.*read \[Releases.*\n/, '']);
    expect(deleted).toMatchObject({ applied: [], reverted: [expect.stringContaining(`pointer to ${TOPIC}`)] });
  });

  test('a topic file that was moved by hand is put back, with the setting to use', async () => {
    const before = await buildFiles(files);
    const { [TOPIC]: text, ...rest } = before;
    const moved = { 'docs/releases.md': text, 'CLAUDE.md': rest['CLAUDE.md'].replace('memories/topics', 'docs') };
    const after = await syncProject({ ...rest, ...moved }, before);
    expect(after).toEqual({
      files: before,
      applied: [],
      conflicts: [],
      reverted: [expect.stringContaining('`topics_dir`')],
    });
  });

  test('a renamed heading above a pointer renames the section of its entries', async () => {
    const after = await editAndSync(['CLAUDE.md', '## Releases', '## Publishing']);
    expect(findEntry(after.files, 'b').section).toEqual(['Publishing']);
    expect(after.files[TOPIC]).toContain('## Publishing');
  });

  test('a red line typed into a topic is copied below its pointer, and an edit of the copy changes the entry', async () => {
    const { files: before } = await editAndSync([TOPIC, 'first.', 'first.\n- Never publish from a laptop.']);
    const after = await syncProject(
      { ...before, 'CLAUDE.md': before['CLAUDE.md'].replace('a laptop', 'a fork') },
      before,
    );
    expect(findEntry(after.files, 'never-publish-from-a-laptop')).toMatchObject({
      never_prune: true,
      content: 'Never publish from a fork.',
    });
    expect(after.files[TOPIC]).toContain('- Never publish from a fork.');
  });

  test.each([
    ['is deleted', '', ['Archived b'], 0],
    ['is pasted back', '## Releases\n\n- Tag first.\n', ['Moved b'], 1],
    ['is pasted back and added to', '## Releases\n\n- Tag first.\n- New.\n', ['Moved b', 'Added new'], 1],
  ])('a topic that %s loses its file and pointer for good', async (_, pasted, applied, copies) => {
    const before = await buildFiles(files);
    const rest = { ...before };
    delete rest[TOPIC];
    const main = rest['CLAUDE.md'].replace(/## Releases[^]*releases\.md\)\.\n/, pasted);
    const after = await syncProject({ ...rest, 'CLAUDE.md': main }, before);
    expect(after).toMatchObject({ conflicts: [], reverted: [] });
    expect(summarizeEvents(after)).toEqual(applied);
    expect([after.files[TOPIC], after.files['AGENTS.md'].includes(TOPIC)]).toEqual([undefined, false]);
    expect(after.files['CLAUDE.md'].split('Tag first.')).toHaveLength(copies + 1);
  });

  test('a topic file goes with its last entry', async () => {
    const after = await editAndSync([TOPIC, '- Tag first.\n', '']);
    expect([after.files[TOPIC], after.files['CLAUDE.md'].includes(TOPIC)]).toEqual([undefined, false]);
  });

  test('the same edit in two of them is synced once', async () => {
    const change = ['brief.', 'very brief.\n- New.'];
    expect(summarizeEvents(await editAndSync(['CLAUDE.md', ...change], ['AGENTS.md', ...change]))).toEqual([
      'Updated a',
      'Added new',
    ]);
  });

  test('two that disagree both keep their text', async () => {
    const after = await editAndSync(['CLAUDE.md', 'brief', 'bold'], ['AGENTS.md', 'brief', 'brisk']);
    expect(after.conflicts.map(({ message }) => /disagree.*Be (\w+)/.exec(message)[1])).toEqual(['bold', 'brisk']);
    expect(after.files['CLAUDE.md'] + after.files['AGENTS.md']).toMatch(/bold[^]*brisk/);
  });

  test('an edit in one outweighs a deletion in another', async () => {
    const after = await editAndSync(['CLAUDE.md', '- Be brief.', ''], ['AGENTS.md', 'brief', 'brisk']);
    expect(after.files['CLAUDE.md']).toContain('Be brisk.');
  });
});

test('a block of the first release opens whole, with the edits made in it', async () => {
  const block = `<!-- memprune:begin -->
<!-- prettier-ignore-start -->

_Generated. To add or change a rule, edit a YAML file in \`memories/\`, not this text._

## Style

<!-- memprune: a ecc5de -->
- Be brief.
- Typed by hand.

<!-- memprune: b 21d60b -->
- Sign all commits.

<!-- prettier-ignore-end -->
<!-- memprune:end -->
`;
  const store = toEntryFiles({
    a: { section: 'Style', content: 'Be brief.' },
    b: { section: 'Style', content: 'Sign commits.' },
  });
  const after = await syncProject({ ...store, 'AGENTS.md': block });
  expect(summarizeEvents(after)).toEqual(['Added typed-by-hand', 'Updated b']);
  expect(listVisibleLines(after.files['AGENTS.md'])).toEqual([
    '## Style',
    '- Be brief.',
    '- Sign all commits.',
    '- Typed by hand.',
  ]);
  expect(after.files['AGENTS.md']).not.toContain('memprune: ');
});
