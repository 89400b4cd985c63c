import { describe, expect, test } from '@jest/globals';
import { runRules } from '../../src/lint/check.js';
import { createMemoryContext } from '../../src/lint/memory.js';
import { buildFiles, NOW, loadStoreFromFiles } from '../support/core.js';
import { toEntryFiles, createRepo } from '../support/repo.js';

const checkFiles = (files) => runRules(createMemoryContext(loadStoreFromFiles(files), NOW));
const listFindingLocations = async (files) =>
  (await checkFiles(files)).map(({ rule, file, line }) => `${rule} ${file}:${line}`);
const [TABS, SPACES] = ['Indent with tabs.', 'Indent with spaces.'];

test('hand-written text is checked on its own lines, and a block through its entries', async () => {
  const files = await buildFiles({
    'CLAUDE.md': `# Shop\n\n- ${TABS}\n- Be\u202E kind.\n`,
    'memories/a.yaml': `content: ${SPACES}`,
    'memories/b.yaml': 'content: The tax rules are in `src/tax.ts`.',
    'src/app.ts': '',
  });
  const text = `${files['CLAUDE.md']}\nThe cart is in \`src/cart.ts\`.`;
  expect(await listFindingLocations({ ...files, 'CLAUDE.md': text })).toEqual([
    'hidden-text CLAUDE.md:4',
    `stale-reference CLAUDE.md:${text.split('\n').length}`,
    'contradiction memories/a.yaml:1',
    'stale-reference memories/b.yaml:1',
  ]);
});

test.each([
  [{ 'CLAUDE.md': TABS, '.claude/rules/a.md': SPACES }, true],
  [{ 'CLAUDE.md': `@AGENTS.md\n\n${TABS}`, 'AGENTS.md': SPACES }, true],
  [{ 'CLAUDE.md': TABS, 'AGENTS.md': SPACES }, true],
  [{ 'CLAUDE.md': `# Shop (Next.js)\n\n${TABS}`, 'AGENTS.md': `# Codex guide\n\n${SPACES}` }, true],
  [{ 'CLAUDE.md': TABS, 'GEMINI.md': SPACES }, true],
  [{ 'CLAUDE.md': `@docs/a.md\n\n- ${TABS}`, 'docs/a.md': `- ${SPACES}` }, true],
  [{ 'CLAUDE.md': `Read @docs/a.md first.\n\n- ${TABS}`, 'docs/a.md': `- ${SPACES}` }, true],
  [{ 'CLAUDE.md': `In docs/a.md:\n\n- ${TABS}`, 'AGENTS.md': `- ${SPACES}` }, false],
  [{ 'CLAUDE.md': TABS, 'AGENTS.md': `# Shop\n\n## Codex\n\n${SPACES}` }, false],
  [{ 'CLAUDE.md': `${TABS} ${SPACES}`, 'AGENTS.md': `${TABS} ${SPACES}` }, false],
  [{ 'web/CLAUDE.md': TABS, 'api/CLAUDE.md': SPACES }, false],
  [{ 'CLAUDE.md': TABS, '.claude/commands/format.md': SPACES }, false],
  [{ 'CLAUDE.md': TABS, 'templates/app/CLAUDE.md': SPACES }, false],
  [{ 'memories/a.yaml': `content: ${TABS}`, 'AGENTS.md': SPACES, '.memprune.yaml': 'targets: claude' }, true],
  [{ 'CLAUDE.md': `@notes.yaml\n\n${TABS}`, 'notes.yaml': SPACES }, false],
])('%j has a contradiction: %s', async (files, isCompared) => {
  expect((await checkFiles(files)).some(({ rule }) => rule === 'contradiction')).toBe(isCompared);
});

test.each([
  ['Run the tests with `pnpm test`.', 'Run the tests with `npm test`.', true],
  ['Run `pnpm lint`.', 'Run `npm run lint`.', true],
  ['Package manager: pnpm', 'Package manager: npm', true],
  ['Use Node 20.', 'Use Node 22.', true],
  ['Run `pnpm lint`.', 'Run `npm test`.', false],
  ['Lint with `make lint`.', 'Lint with `pnpm lint`.', false],
])('%j in CLAUDE.md and %j in AGENTS.md contradict each other: %s', async (claude, agents, expected) => {
  const files = { 'CLAUDE.md': `## Commands\n\n- ${claude}`, 'AGENTS.md': `## Build, Test\n\n- ${agents}` };
  expect((await checkFiles(files)).some(({ rule }) => rule === 'contradiction')).toBe(expected);
});

test('a nested file is compared with the files above it', async () => {
  const rule = 'Add type hints to all function signatures.';
  expect(await listFindingLocations({ 'CLAUDE.md': rule, 'api/CLAUDE.md': rule })).toEqual([
    'near-duplicate api/CLAUDE.md:1',
  ]);
});

test('markers hide nothing in a file that is not generated', async () => {
  const skill = '<!-- memprune:begin -->\nBe\u202E kind.\n<!-- memprune:end -->\n';
  const files = await buildFiles({ 'memories/a.yaml': 'content: One.', '.claude/skills/a/SKILL.md': skill });
  expect(await listFindingLocations(files)).toContain('hidden-text .claude/skills/a/SKILL.md:2');
});

test('an import in an entry starts from the file that it is written to', async () => {
  const files = { '.memprune.yaml': 'targets: .claude/CLAUDE.md', 'memories/a.yaml': 'content: "@style.md"' };
  expect(
    await listFindingLocations(
      await buildFiles({ ...files, '.claude/style.md': 'Be\u202E kind.', 'docs/style.md': '' }),
    ),
  ).toEqual(['hidden-text .claude/style.md:1']);
});

test('a rule that is mirrored for another agent is no duplicate', async () => {
  const rule = '- Never push to main.\n';
  const mirror = `---\nalwaysApply: true\n---\n${rule}- Mock the clock.\n- Pin images.`;
  expect(await listFindingLocations({ 'AGENTS.md': `${rule}- Be brief.`, '.cursor/rules/a.mdc': mirror })).toEqual([]);
  expect(await listFindingLocations({ 'CLAUDE.md': rule, '.claude/rules/a.md': mirror })).toEqual([
    'near-duplicate .claude/rules/a.md:4',
  ]);
});

test('a linked topic file is checked, and may repeat the file that links to it', async () => {
  const rule = '- Never publish from a local machine.\n';
  const files = {
    'CLAUDE.md': `## Releasing\n\nRead [Releasing](memories/topics/releasing.md#steps).\n\n${rule}`,
    'memories/topics/releasing.md': `## Releasing\n\n${rule}\n## Steps\n\nBe\u202E kind.`,
    'memories/topics/unlinked.md': 'Be\u202E kind.',
  };
  expect(await listFindingLocations(files)).toEqual(['hidden-text memories/topics/releasing.md:7']);
});

test.each([
  ['# Shop\n\n<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> topic\n', ['conflict-markers CLAUDE.md:3']],
  ['<<<<<<< HEAD\r\nOne.\r\n=======\r\n>>>>>>> topic\r\n', ['conflict-markers CLAUDE.md:1']],
  ['```\n<<<<<<< HEAD\n=======\n>>>>>>> topic\n```\n', []],
  ['<<<<<<< starts a conflict.\n', []],
])('conflict-markers in %j', async (text, expected) => {
  expect(await listFindingLocations({ 'CLAUDE.md': text })).toEqual(expected);
});

test('file-name says how to rename, or to merge', async () => {
  const [alone] = await checkFiles({ 'claude.md': 'One.' });
  const [beside] = await checkFiles({ 'claude.md': 'One.', 'CLAUDE.md': 'Two.' });
  expect([alone.message, beside.message]).toEqual([
    expect.stringContaining('`git mv claude.md CLAUDE.md`'),
    expect.stringContaining('Merge them'),
  ]);
});

describe('drifted-copy', () => {
  const rules = (count, from = 0) => Array.from({ length: count }, (_, n) => `- w${from + n}\n`).join('');
  const listDrifts = async (files) =>
    (await listFindingLocations(files)).filter((location) => location.startsWith('drifted-copy'));

  test.each([
    ['one more line', rules(10), rules(11), ['drifted-copy AGENTS.md:11']],
    ['one line fewer', rules(11), rules(10), ['drifted-copy CLAUDE.md:11']],
    ['the same lines', rules(10), rules(10).replaceAll('-', '*'), []],
    ["the agent's own name", `For Claude Code.\n${rules(10)}`, `For Codex.\n${rules(10)}`, []],
    ['mostly other lines', rules(20), rules(20, 10), []],
    ['too few lines to tell', rules(4), rules(5), []],
    ['an import of the copy', `@AGENTS.md\n${rules(10)}`, rules(11), []],
  ])('%s', async (_, claude, agents, expected) => {
    expect(await listDrifts({ 'CLAUDE.md': claude, 'AGENTS.md': agents })).toEqual(expected);
  });

  test.each([
    ['an exact copy', '- Never keep more than 20 releases online.', []],
    ['an edited copy', '- Never keep more than 50 releases online.', ['drifted-copy CLAUDE.md:5']],
    ['another rule', '- Ask before you delete a tag.', []],
  ])('%s below a pointer', async (_, rule, expected) => {
    const files = {
      'CLAUDE.md': `## Releasing\n\nBefore a release, read [Releasing](memories/topics/releasing.md).\n\n${rule}\n`,
      'memories/topics/releasing.md': '## Releasing\n\n- Never keep more than 20 releases online.\n- Tag it.\n',
    };
    expect(await listDrifts(files)).toEqual(expected);
  });
});

describe('a comment accepts a warning', () => {
  const line = 'Edit `src/a.ts` and `src/b.ts`.';
  test.each([
    [`${line} <!-- memprune-ignore stale-reference -->`, 0],
    [`<!-- memprune-ignore contradiction, stale-reference -->\r\n\r\n${line}`, 0],
    [`<!-- memprune-ignore stale-reference: src/a.ts -->\n${line}`, 1],
    [`${line}\n\n<!-- memprune-ignore-file stale-reference -->`, 0],
    ['<!-- memprune-ignore stale-reference -->\n```sh\nls\nnode src/a.ts\n```', 0],
    [`<!-- memprune-ignore stale-reference -->\nFine.\n${line}`, 2],
    [`\uFEFF\`\`\`\nls\n\`\`\`\n<!-- memprune-ignore-file stale-reference -->\n${line}`, 0],
    [`<!-- memprune-ignore contradiction -->\n${line}`, 2],
    [`\`\`\`\n<!-- memprune-ignore-file stale-reference -->\n\`\`\`\n${line}`, 2],
    ['Be\u202E kind. <!-- memprune-ignore hidden-text -->', 1],
  ])('%j leaves %i', async (text, count) => {
    expect(await checkFiles({ 'CLAUDE.md': text, 'src/app.ts': '' })).toHaveLength(count);
  });
});

test('budget counts imports and tokens, and is silent where nobody chose one', async () => {
  const files = { 'CLAUDE.md': '@long.md', 'long.md': Array.from({ length: 400 }, (_, n) => `- w${n}`).join('\n') };
  expect(await checkFiles(files)).toEqual([]);
  expect(await checkFiles({ ...files, '.memprune.yaml': 'max_tokens: 100' })).toMatchObject([
    {
      file: 'long.md',
      message: expect.stringMatching(/^Claude Code loads 401 lines \(101 over `max_lines`\) and [\d,]+ tokens \(/),
    },
  ]);
});

test('budget applies to a nested file once a limit is configured', async () => {
  const files = { 'CLAUDE.md': 'Be brief.', 'api/CLAUDE.md': '@a.md\nOne.', 'api/a.md': 'Two.\nThree.' };
  expect(await listFindingLocations({ ...files, '.memprune.yaml': 'max_lines: 4' })).toEqual([]);
  expect(await listFindingLocations({ ...files, '.memprune.yaml': 'max_lines: 3' })).toEqual([
    'budget api/CLAUDE.md:1',
  ]);
});

test.each([
  [2, 'size'],
  [4, 'more size'],
])('growth from %i lines past a limit of 3 has the subject %j', async (oldLineCount, expected) => {
  const createContext = (lineCount, change) => {
    const files = { 'CLAUDE.md': 'Text.\n'.repeat(lineCount), '.memprune.yaml': 'max_lines: 3' };
    return createMemoryContext(loadStoreFromFiles(files), NOW, change);
  };
  const context = createContext(5, { base: createContext(oldLineCount), touched: new Set() });
  expect(await runRules(context, ['budget'])).toMatchObject([{ subject: expected }]);
});

test('a file that is not UTF-8 is named, not skipped', () => {
  const repo = createRepo({ 'api/CLAUDE.md': Buffer.from('\uFEFFBe brief.', 'utf16le') });
  expect(repo.findings()).toMatchObject([
    { rule: 'unreadable', file: 'api/CLAUDE.md', message: expect.stringContaining('UTF-8') },
  ]);
});

test('audit names a main file that is not text', () => {
  const { code, stdout } = createRepo({ 'CLAUDE.md': 'Be\0 brief.' }).run('audit');
  expect([code, stdout]).toEqual([1, expect.stringMatching(/CLAUDE.md:1 .*not UTF-8/)]);
});

describe('audit of one file', () => {
  test('covers its imports and its entries, and no other file', () => {
    const repo = createRepo({
      ...toEntryFiles({ a: 'The tax rules are in `src/tax.ts`.' }),
      'CLAUDE.md': '@more.md\n',
      'more.md': 'The cart is in `src/cart.ts`.',
      'src/CLAUDE.md': 'Be\u202E kind.',
    });
    repo.ok('build');
    const { findings, sessions } = repo.json('audit', 'CLAUDE.md');
    expect(findings.map(({ file }) => file)).toEqual(['memories/a.yaml', 'more.md']);
    expect(sessions[0].files.map(({ path }) => path)).toEqual(['CLAUDE.md', 'more.md']);
  });

  test('reads a block without its store, and any other Markdown, as plain text', async () => {
    const files = await buildFiles({ 'memories/a.yaml': 'content: The tax rules are in `src/tax.ts`.' });
    const repo = createRepo({ 'CLAUDE.md': files['CLAUDE.md'], 'notes.md': 'Be\u202E kind.', 'src/app.ts': '' });
    const listAuditRules = (...file) => repo.json('audit', ...file).findings.map(({ rule }) => rule);
    expect([listAuditRules(), listAuditRules('CLAUDE.md'), listAuditRules('notes.md')]).toEqual([
      ['stale-reference'],
      ['stale-reference'],
      ['hidden-text'],
    ]);
  });
});

test('audit takes a directory named memories for a store only if it holds an entry', () => {
  expect(
    createRepo({ 'CLAUDE.md': 'Be brief.', 'memories/chat.json': '{"turns": []}' }).json('audit').findings,
  ).toEqual([]);
});
