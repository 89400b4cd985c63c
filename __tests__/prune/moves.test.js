// The planner, in memory, on hand-written text and on the same text as entries.
import { describe, expect, test } from '@jest/globals';
import { planTopicRestore } from '../../src/prune/moves/restore.js';
import { renderPruneBody } from '../../src/report/prune-body.js';
import { renderOutlineChart } from '../../src/report/prune-outline.js';
import { buildFiles, loadStoreFromFiles } from '../support/core.js';
import { asFiles, importFiles, pruned, renderSection, untickAll } from '../support/prune.js';
import { toEntryFiles } from '../support/repo.js';

const BUDGET = { '.memprune.yaml': 'max_lines: 30\n' };
const LONG = [
  '# Shop\n\n## Overview\n\nA web shop for teas.\n\n',
  renderSection('Architecture', 40),
  renderSection('Code style', 8, (index) => `- Keep helper ${index} short.`),
  '## Commands\n\n```sh\nnpm test\nnpm run lint\n```\n\n',
  renderSection('Troubleshooting', 20).replace('number 9.\n', '$&- Never delete the orders table.\n'),
  renderSection('Releasing', 12).replace('number 5.\n', '$&- Ask the owner before you sign a tag.\n'),
].join('');
const TOPICS = ['architecture', 'troubleshooting', 'releasing'].map((name) => `memories/topics/${name}.md`);
const ARCHITECTURE = `# Shop\n\n${renderSection('Architecture', 40)}`;

const stripMarkers = (text) => text.replace(/^<!--.*\n/gm, '').replace(/\n{3,}/g, '\n\n');
const restoreTopic = (files, path) => buildFiles(files, planTopicRestore(loadStoreFromFiles(files), path));

describe.each([
  ['hand-written text', (files) => asFiles(files)],
  ['entries', importFiles],
])('with %s', (_, adopt) => {
  const shorten = async (text, more = {}, options = {}) =>
    pruned(await adopt({ ...BUDGET, 'CLAUDE.md': text, ...more }), options);

  test('whole sections move, and conventions, commands and binding rules stay', async () => {
    const { files, boxes, after } = await shorten(LONG);
    expect([boxes.map(({ key }) => key), after.lines <= 30]).toEqual([TOPICS, true]);
    for (const text of ['A web shop', 'Keep helper 8', 'npm test', '- Never delete the orders table.'])
      expect(files['CLAUDE.md']).toContain(text);
    expect(stripMarkers(files['CLAUDE.md'])).toContain(
      '## Releasing\n\nBefore you prepare a release or bump a version, read [Releasing](memories/topics/releasing.md).\n\n- Ask the owner before you sign a tag.\n',
    );
    expect(files[TOPICS[1]]).toMatch(/## Troubleshooting[^]*number 9\.[^]*Never delete[^]*number 10\./);
  });

  test('unticking pins the sections, and the next prune says so', async () => {
    const { files } = await shorten(LONG, {}, { ask: untickAll });
    expect(stripMarkers(files['CLAUDE.md']).split(/\n+/).filter(Boolean)).toEqual(LONG.split(/\n+/).filter(Boolean));
    const { proposed, needsPerson } = await pruned(files);
    expect([proposed, ...needsPerson.slice(0, 2)]).toEqual([
      [],
      expect.stringMatching(/lines of 30/),
      expect.stringMatching(/pinned sections \("Architecture"/),
    ]);
  });

  test('the report has the outline as a table and as a chart', async () => {
    const report = await shorten(LONG);
    expect(renderPruneBody(report)).toMatch(
      /\| Architecture \| \d{3} \| Architecture → architecture\.md \| \d\d \|\n\| Code style \| (\d+) \| Code style \| \1 \|/,
    );
    expect(renderOutlineChart(report.outlines)).toContainEqual(
      expect.stringMatching(/█+░+ +\d+ → \d+ +Architecture → architecture\.md/),
    );
  });

  test('sibling sections share a pointer that names them', async () => {
    const parts = ['Orders', 'Carts', 'Refunds'].map((name) => `#${renderSection(`${name} endpoints`, 30)}`).join('');
    const { files, boxes } = await shorten(`# Shop\n\n## API\n\n${parts}`);
    expect([boxes.length, files['CLAUDE.md'].match(/^#+ .*/gm)]).toEqual([1, ['# Shop', '## API']]);
    expect(files['CLAUDE.md']).toContain('It covers Orders endpoints, Carts endpoints and Refunds endpoints.');
  });

  test('a chapter of more than 150 lines becomes several topics, and a section under 10 lines none', async () => {
    const parts = [...'abcd'].map((name) => `#${renderSection(`Service ${name}`, 60)}`).join('');
    const { files, boxes } = await shorten(`# Shop\n\n## Architecture\n\n${parts}${renderSection('Releasing', 7)}`);
    const lineCounts = boxes.map(({ key }) => stripMarkers(files[key]).split('\n').filter(Boolean).length);
    expect([lineCounts.length, Math.max(...lineCounts) <= 150]).toEqual([2, true]);
    expect(files['CLAUDE.md']).toContain('releasing has a part number 7');
  });

  test('links, anchors and link definitions still resolve', async () => {
    const text = [
      '# Shop\n\n## Style\n\n- Keep to [the queue](#queue) and the [guide][g].\n\n',
      renderSection('Architecture', 30),
      'See [the notes](docs/notes.md), [style](#style) and the [guide][g].\n\n',
      `#${renderSection('Queue', 30)}## Links\n\n[g]: docs/notes.md\n`,
    ].join('');
    const { files } = await shorten(text, { 'docs/notes.md': '' });
    expect(files['CLAUDE.md']).toMatch(/### Queue\n[^]*architecture\.md#queue[^]*\[g\]: docs\/notes\.md/);
    expect(files[TOPICS[0]]).toMatch(
      /\(\.\.\/\.\.\/docs\/notes\.md\), \[style\]\(\.\.\/\.\.\/CLAUDE\.md#style\)[^]*\[g\]: \.\.\/\.\.\/docs\/notes\.md/,
    );
  });

  test('a topic about one directory also loads by path, unless git ignores the rule', async () => {
    const code = Object.fromEntries(['apps/cli/a.ts', 'b.ts', 'c.ts', 'd.ts'].map((path) => [path, '']));
    const text = `# Shop\n\n${renderSection('CLI internals (`apps/cli/`)', 40)}`;
    const findRule = ({ files }) => Object.entries(files).find(([path]) => path.startsWith('.claude/rules/'))?.[1];
    expect(findRule(await shorten(text, code))).toMatch(/^---\npaths:\n {2}- "apps\/cli\/\*\*"\n---\n/);
    expect(findRule(await shorten(text, { ...code, '.gitignore': '.claude/\n' }))).toBeUndefined();
  });

  test('a moved import counts as saved only because nothing loads it any more', async () => {
    const code = Object.fromEntries(['src/db/a.ts', 'b.ts', 'c.ts', 'd.ts'].map((path) => [path, '']));
    const text = '# Shop\n\n## Database internals (`src/db/`)\n\nThe tables are in @docs/db.md\n';
    const { files, after } = await shorten(text, { ...code, 'docs/db.md': renderSection('Tables', 40) });
    expect(after.lines).toBe(3);
    expect(
      Object.entries(files).filter(([path, content]) => path.startsWith('.claude/') && content.includes('@')),
    ).toEqual([]);
    const withRedLine = await shorten(text, { 'docs/db.md': `${renderSection('Tables', 40)}Never drop a table.\n` });
    expect(withRedLine.files['CLAUDE.md']).toContain('@docs/db.md');
  });

  test('no section moves to a path that git ignores', async () => {
    const { proposed, needsPerson } = await shorten(ARCHITECTURE, { '.gitignore': 'arch*.md\n' });
    expect([proposed, needsPerson[1]]).toEqual([[], expect.stringMatching(/git would ignore \("Architecture"\)/)]);
  });

  test('a list of conventions stays even if the budget is missed', async () => {
    const { proposed, needsPerson } = await shorten(
      `# Shop\n\n${renderSection('Conventions', 40, (index) => `- Use tool ${index}.`)}`,
    );
    expect([proposed, needsPerson[0]]).toEqual([[], expect.stringMatching(/42 lines of 30/)]);
  });

  test('restore gives the same bytes', async () => {
    const before = await adopt({ ...BUDGET, 'CLAUDE.md': LONG });
    let { files } = await pruned(before);
    for (const path of TOPICS) files = await restoreTopic(files, path);
    expect([files['CLAUDE.md'], Object.keys(files).sort()]).toEqual([before['CLAUDE.md'], Object.keys(before).sort()]);
  });
});

describe('hand-written text', () => {
  const listMoves = async (files) => (await pruned({ ...BUDGET, ...files })).boxes.map(({ key }) => key);

  test.each([
    [
      'with no configured budget',
      { '.memprune.yaml': '# max_lines: 5\n', 'CLAUDE.md': `# Shop\n\n${renderSection('Architecture', 400)}` },
    ],
    [
      'below a keep comment',
      { 'CLAUDE.md': `# Shop\n\n## Design\n<!-- memprune-keep -->\n\n#${renderSection('Architecture', 40)}` },
    ],
    [
      "in another tool's block",
      { 'CLAUDE.md': `# Shop\n\n<!-- BEGIN x -->\n${renderSection('Architecture', 40)}<!-- END x -->\n` },
    ],
    [
      'after an unclosed fence',
      { 'CLAUDE.md': `# Shop\n\n## Setup\n\n\`\`\`sh\nmake\n\n${renderSection('Architecture', 40)}` },
    ],
    ['in a file that git ignores', { 'CLAUDE.md': ARCHITECTURE, '.gitignore': '/CLAUDE.md' }],
    ['in a personal file', { 'CLAUDE.local.md': ARCHITECTURE }],
    ['in an imported README', { 'CLAUDE.md': '@README.md\n', 'README.md': ARCHITECTURE }],
  ])('does not move %s', async (_, files) => expect(await listMoves(files)).toEqual([]));

  test('moves verbatim, and the main file gains only the pointer', async () => {
    const body = renderSection('Architecture', 40).replace('## Architecture', 'Architecture\n------------').trimEnd();
    const { files } = await pruned({ ...BUDGET, 'CLAUDE.md': `# Shop\n\n${body}\n\n---\n\n## Style\n\nUse tabs.` });
    expect(files[TOPICS[0]]).toBe(`${body}\n`);
    expect(files['CLAUDE.md']).toMatch(
      /^# Shop\n\nArchitecture\n-{12}\n\nBefore you [^\n]+\n\n---\n\n## Style\n\nUse tabs\.$/,
    );
  });

  test('a nested file has the budget too', async () => {
    const { files } = await pruned({ ...BUDGET, 'CLAUDE.md': '# Shop\n', 'api/CLAUDE.md': ARCHITECTURE });
    expect(files['api/CLAUDE.md']).toContain('(../memories/topics/api-architecture.md)');
  });

  test('the report has the sizes of the session that is shortened', async () => {
    const other = renderSection('Notes', 10, (index) => `- Note ${index} is${' very'.repeat(80)} long.`);
    const { before, after } = await pruned({ ...BUDGET, 'CLAUDE.md': ARCHITECTURE, 'AGENTS.md': other });
    expect([before.lines, after.lines]).toEqual([42, 3]);
  });

  test('exact copies share their topics, and both are restored', async () => {
    const before = { ...BUDGET, 'CLAUDE.md': ARCHITECTURE, 'AGENTS.md': ARCHITECTURE };
    const { files, boxes } = await pruned(before);
    expect([boxes.length, files['AGENTS.md']]).toEqual([1, files['CLAUDE.md']]);
    expect(await restoreTopic(files, TOPICS[0])).toEqual(before);
  });

  test('the AGENTS.md that a CLAUDE.md imports is shortened, and the import stays', async () => {
    const { files } = await pruned({
      ...BUDGET,
      'CLAUDE.md': '## Reference\n\n@AGENTS.md\n',
      'AGENTS.md': ARCHITECTURE,
    });
    expect([files['CLAUDE.md'], files['AGENTS.md']]).toEqual([
      '## Reference\n\n@AGENTS.md\n',
      expect.stringContaining(TOPICS[0]),
    ]);
  });

  test('moves from beside a managed block, which stays as it is', async () => {
    const before = await buildFiles(
      asFiles({ ...BUDGET, 'CLAUDE.md': `${ARCHITECTURE}## Rules\n`, ...toEntryFiles({ a: 'Be brief.' }) }),
    );
    const { files } = await pruned(before);
    expect([files['CLAUDE.md'].split('## Rules')[1], files[TOPICS[0]]]).toEqual([
      before['CLAUDE.md'].split('## Rules')[1],
      expect.not.stringContaining('<!--'),
    ]);
  });

  test('takes a name that no file has', async () => {
    expect(await listMoves({ 'CLAUDE.md': ARCHITECTURE, [TOPICS[0]]: 'Ours.\n' })).toEqual([
      'memories/topics/architecture-2.md',
    ]);
  });

  test('a pointer in a hard-wrapped file is wrapped', async () => {
    const text = `# Shop\n\n${renderSection('Architecture', 40, (index) => `- ${'word '.repeat(14)}${index}`)}`;
    const { files } = await pruned({ ...BUDGET, 'CLAUDE.md': text });
    expect(files['CLAUDE.md'].split('\n').filter((line) => /^.{80}.* /.test(line))).toEqual([]);
    expect((await restoreTopic(files, TOPICS[0]))['CLAUDE.md']).toBe(text);
  });

  test('restore keeps what was added to the topic and below the pointer', async () => {
    const { files } = await pruned({ ...BUDGET, 'CLAUDE.md': LONG });
    files[TOPICS[1]] = `Read this first.\n\n${files[TOPICS[1]]}\n### Slow builds\n\nClear the cache.\n`;
    files['CLAUDE.md'] = files['CLAUDE.md'].replace('orders table.\n', '$&- Restart the worker.\n');
    const text = (await restoreTopic(files, TOPICS[1]))['CLAUDE.md'];
    expect(text).toMatch(
      /## Troubleshooting\n\n- Restart the worker\.\n\nRead this first\.\n\n[^]*Clear the cache\.\n\n## Releasing/,
    );
    expect([text.match(/Never delete/g).length, text.includes('troubleshooting.md')]).toEqual([1, false]);
  });
});

describe('entries', () => {
  const notes = renderSection('Notes', 40).slice(10);

  test.each([
    ['the core file', { 'CLAUDE.core.md': renderSection('Notes', 40) }, /the core file/],
    [
      'a protected entry',
      toEntryFiles({ big: { priority: 'high', title: 'Notes', content: notes } }),
      /protected entries \("Notes"\)/,
    ],
    [
      "another tool's block",
      toEntryFiles({ big: { title: 'Notes', content: `<!-- BEGIN x -->\n${notes}<!-- END x -->` } }),
      /marker block/,
    ],
  ])('if %s exceeds the budget, prune names it', async (_, more, reason) => {
    const { proposed, needsPerson } = await pruned(
      await buildFiles(
        asFiles({ ...BUDGET, ...more, ...toEntryFiles({ a: { section: 'Style', content: 'Keep it short.' } }) }),
      ),
    );
    expect([proposed, needsPerson[1]]).toEqual([[], expect.stringMatching(reason)]);
  });

  test('a move adds no entry and changes no content', async () => {
    const before = await importFiles({ ...BUDGET, 'CLAUDE.md': LONG });
    const listContents = (files) => loadStoreFromFiles(files).entries.map(({ key, content }) => [key, content]);
    expect(listContents((await pruned(before)).files)).toEqual(listContents(before));
  });

  test('of entries without a heading, those of low priority move', async () => {
    const trivia = Object.fromEntries(
      [...'abcdefghijkl'].map((key) => [key, { priority: 'low', content: `Fact ${key}.` }]),
    );
    const { files } = await pruned({
      '.memprune.yaml': { max_active_entries: 1 },
      ...toEntryFiles({ brief: 'Keep answers short.', ...trivia }),
    });
    expect(loadStoreFromFiles(files).entries.flatMap(({ load, key }) => (load ? [] : key))).toEqual(['brief']);
  });
});
