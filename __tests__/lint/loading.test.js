import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { runRules } from '../../src/lint/check.js';
import { applyFixes } from '../../src/lint/fixes.js';
import { createMemoryContext } from '../../src/lint/memory.js';
import { createRepo } from '../support/repo.js';
import { assertProperty, buildFiles, loadStoreFromFiles, NOW } from '../support/core.js';

const COPILOT_FILE = '.github/copilot-instructions.md';
const RULES = '- Never edit an applied migration.\n- Write a test for each bug.\n- Pin images.\n';

const runRule = (rule, files) => runRules(createMemoryContext(loadStoreFromFiles(files), NOW), [rule]);
const listLocations = async (rule, files) => (await runRule(rule, files)).map(({ file, line }) => `${file}:${line}`);
const withFrontMatter = (fields) => `---\n${fields}\n---\n\nText.\n`;

/** Returns the text of `path` after the fixes, or undefined if there is none. Asserts that a fix ends the finding. */
async function fixFile(rule, files, path) {
  const { changes } = applyFixes(loadStoreFromFiles(files).snapshot, await runRule(rule, files));
  const text = changes.find((change) => change.path === path)?.text;
  if (text !== undefined) expect(await runRule(rule, { ...files, [path]: text })).toEqual([]);
  return text;
}

describe('unloaded-file', () => {
  test.each([
    [{ 'CLAUDE.md': '# Shop\n\nThe rules are in [AGENTS.md](AGENTS.md).' }, ['CLAUDE.md:3']],
    [{ 'CLAUDE.md': 'Be brief.' }, ['AGENTS.md:1']],
    [{ 'CLAUDE.md': 'See docs/CLI_AGENTS.md.' }, ['AGENTS.md:1']],
    [{ 'CLAUDE.local.md': 'Be brief.' }, ['AGENTS.md:1']],
    [{ 'CLAUDE.md': '@AGENTS.md' }, []],
    [{ 'CLAUDE.md': '<!-- See AGENTS.md. -->' }, []],
    [{ 'CLAUDE.md': `Be brief.\n${RULES}` }, []],
    [{ 'CLAUDE.md': 'Be brief.', '.claude/settings.json': '{"claudeMdExcludes": ["**/AGENTS.md"]}' }, []],
    [{ 'CLAUDE.md': 'Be brief.', 'AGENTS.md': `Read CLAUDE.md first.\n${RULES}` }, []],
    [{ 'api/CLAUDE.md': 'See AGENTS.md.', 'api/AGENTS.md': 'Use REST.' }, ['api/CLAUDE.md:1']],
    [{ 'CLAUDE.md': '@AGENTS.md', 'api/AGENTS.md': 'Use REST.', 'web/AGENTS.md': 'Use Vue.' }, ['api/AGENTS.md:1']],
    [{ 'CLAUDE.md': '@AGENTS.md\n\nRead the nearest AGENTS.md.', 'api/AGENTS.md': 'Use REST.' }, []],
    [{ 'CLAUDE.md': '@AGENTS.md', 'templates/app/AGENTS.md': 'Use REST.' }, []],
    [{ 'api/AGENTS.md': 'Use REST.' }, []],
    [{ 'CLAUDE.md': '@AGENTS.md', 'skills/ship/AGENTS.md': 'Use REST.' }, []],
    [{ 'AGENTS.override.md': '\n' }, ['AGENTS.override.md:1']],
    [{ '.cursor/rules/a.md': 'Text.', '.cursor/rules/b.md': 'Text.' }, ['.cursor/rules/a.md:1']],
    [{ '.claude/rules/a.mdc': 'Text.' }, ['.claude/rules/a.mdc:1']],
    [{ '.github/instructions/a.md': 'Text.' }, ['.github/instructions/a.md:1']],
    [{ '.claude/skills/ship.md': 'Text.' }, ['.claude/skills/ship.md:1']],
    [{ '.claude/skills/git/ship/SKILL.md': 'Text.' }, ['.claude/skills/git/ship/SKILL.md:1']],
    [{ '.claude/skills/git/ship/SKILL.md': 'Text.', '.claude/skills/git/SKILL.md': 'Text.' }, []],
    [{ '.cursor/rules/README.md': 'Text.', '.claude/skills/README.md': 'Text.' }, []],
    [{ '.cursor/rules/db.md': 'Text.', '.cursorrules': 'Read .cursor/rules/db.md for migrations.' }, []],
  ])('AGENTS.md with %j gives %j', async (files, expected) => {
    expect(await listLocations('unloaded-file', { 'AGENTS.md': RULES, ...files })).toEqual(expected);
  });

  test.each([
    ['CLAUDE.md', 'The rules are in [AGENTS.md](AGENTS.md).', 'The rules are in @AGENTS.md.'],
    ['CLAUDE.md', '\uFEFF# Shop\r\n\r\nFollow `@AGENTS.md`\r\n', '\uFEFF# Shop\r\n\r\nFollow @AGENTS.md\r\n'],
    ['.claude/CLAUDE.md', 'Read AGENTS.md first.', 'Read @../AGENTS.md first.'],
    ['CLAUDE.md', 'Do not read AGENTS.md.', undefined],
    ['CLAUDE.md', 'See [the rules](AGENTS.md).', undefined],
    ['CLAUDE.md', 'Rules (AGENTS.md)', undefined],
    ['CLAUDE.md', `See AGENTS.md.\n${'- Be brief.\n'.repeat(9)}`, undefined],
  ])('%s with %j is fixed to %j', async (path, text, expected) => {
    expect(await fixFile('unloaded-file', { 'AGENTS.md': RULES, [path]: text }, path)).toBe(expected);
  });

  test('a generated CLAUDE.md hides a hand-written AGENTS.md, but not one with the same entries', async () => {
    const files = { 'memories/a.yaml': 'content: Be brief.' };
    const withHandWritten = await buildFiles({ ...files, 'CLAUDE.md': '# Shop\n', 'AGENTS.md': RULES });
    const withBothTargets = await buildFiles({ ...files, '.memprune.yaml': 'targets: [claude, agents]' });
    expect(await listLocations('unloaded-file', withHandWritten)).toEqual(['AGENTS.md:1']);
    expect(await listLocations('unloaded-file', withBothTargets)).toEqual([]);
  });
});

describe('front-matter', () => {
  const RULE = '.claude/rules/a.md';
  const SKILL = '.agents/skills/a/SKILL.md';
  const SUBAGENT = '.claude/agents/a.md';
  const COPILOT_RULE = '.github/instructions/a.instructions.md';
  const CURSOR_RULE = '.cursor/rules/a.mdc';

  test.each([
    [RULE, 'description: "API\npaths:\n  - "src/**"', 'description: "API"\npaths:\n  - "src/**"'],
    [RULE, 'paths:\n  - **/*.ts\n  - *.js', 'paths:\n  - "**/*.ts"\n  - "*.js"'],
    [RULE, 'globs: src/**', 'paths: src/**'],
    [RULE, 'applyTo: "src/**"', 'paths: "src/**"'],
    [RULE, 'globs: missing/**', undefined],
    [RULE, 'alwaysApply: true\npaths: src/**', undefined],
    [RULE, 'alwaysApply: false', undefined],
    [COPILOT_RULE, 'globs: "src/**"', 'applyTo: "src/**"'],
    [COPILOT_RULE, 'description: a: b\napplyTo: "src/**"', 'description: "a: b"\napplyTo: "src/**"'],
    [CURSOR_RULE, 'paths:\n  - src/**', undefined],
    [SKILL, 'description: Publish: tag it', 'description: "Publish: tag it"'],
    [SKILL, 'description: "Ship" isn\'t hard', "description: '\"Ship\" isn''t hard'"],
    [SKILL, 'description: Publish: tag it # soon', undefined],
    [SKILL, 'description: Publish\n  steps: tag it', undefined],
    [SKILL, 'name: a', undefined],
    [SUBAGENT, 'name: a\ndescription: Use when:', 'name: a\ndescription: "Use when:"'],
    [SUBAGENT, 'name: a\ndescription: One\ntwo\nmodel: x', undefined],
    [SUBAGENT, 'description: Reviews', undefined],
  ])('%s with %j is reported, and fixed to %j', async (path, fields, expected) => {
    const files = { [path]: withFrontMatter(fields), 'src/a.ts': '' };
    expect(await runRule('front-matter', files)).not.toEqual([]);
    expect(await fixFile('front-matter', files, path)).toBe(expected && withFrontMatter(expected));
  });

  test.each([
    [RULE, 'description: a: b\npaths: **/*.ts'],
    [RULE, 'globs: src/**\npaths: src/**'],
    [RULE, 'globs: src/**\nalwaysApply: true'],
    [RULE, 'globs: "**/*"'],
    [COPILOT_RULE, 'applyTo: **/*.ts'],
    [CURSOR_RULE, 'description: a: b\nglobs: *.ts\nalwaysApply: false'],
    [SKILL, 'description: >\n  Publish: tag it'],
    ['.claude/skills/a/SKILL.md', 'description: Ship\nargument-hint: [a] [b]'],
    [SUBAGENT, 'name: a\ndescription: Examples: <example>Context: x</example>'],
    ['templates/app/.agents/skills/a/SKILL.md', 'description: {{ summary }}: x'],
    ['CLAUDE.md', 'title: a: b'],
  ])('%s with %j is accepted', async (path, fields) => {
    expect(await runRule('front-matter', { [path]: withFrontMatter(fields) })).toEqual([]);
  });

  test.each([
    [`<!-- Generated -->\n${withFrontMatter('paths: src/**')}`, [`${RULE}:2`]],
    [`\n${withFrontMatter('paths: src/**')}`, [`${RULE}:2`]],
    ['---\npaths: src/**\n\nText.', [`${RULE}:1`]],
    [`\uFEFF${withFrontMatter('paths: src/**').replaceAll('\n', '\r\n')}`, []],
    [`# Example\n\n${withFrontMatter('paths: src/**')}`, []],
  ])('the delimiters of %j give %j', async (text, expected) => {
    expect(await listLocations('front-matter', { [RULE]: text })).toEqual(expected);
  });
});

describe('broken-import', () => {
  const TARGETS = { 'a.md': 'Text.', 'a.json': '{}' };
  const CHAIN = { 'CLAUDE.md': '@1.md', '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md' };

  test.each([
    [{ 'CLAUDE.md': '# Shop\n\nFirst,\nread @a.json: it has the steps. Edit @a.json.' }, ['CLAUDE.md:4']],
    [{ 'memories/x.yaml': 'content: Read @a.json, then start.' }, ['memories/x.yaml:1']],
    [{ 'memories/x.yaml': 'content: Ask @alice.', '.memprune.yaml': 'targets: gemini' }, ['memories/x.yaml:1']],
    [{ ...CHAIN, '4.md': '@a.md' }, ['4.md:1']],
    [{ 'CLAUDE.md': 'Be brief.', 'AGENTS.md': '@CLAUDE.md' }, ['AGENTS.md:1']],
    [{ 'CLAUDE.md': 'Read @a.md, then start (see @a.md).' }, []],
    [{ 'CLAUDE.md': '@a.json\n\nAs said in @a.json, be brief.' }, []],
    [{ 'CLAUDE.md': 'Ask @reviewers, then merge.' }, []],
    [{ 'CLAUDE.md': '@a.md', '.claude/settings.json': '{"claudeMdExcludes": ["**/a.md"]}' }, []],
    [{ 'CLAUDE.md': 'Be brief.', 'AGENTS.md': 'Read @a.md, then start.' }, []],
    [{ 'CLAUDE.md': 'Be brief.', '.cursor/rules/a.mdc': '@../../a.md' }, []],
    [{ 'GEMINI.md': '`@alice` \\@alice **@alice** (@alice) me@example.com @2x @a.md' }, []],
  ])('%j gives %j', async (files, expected) => {
    expect(await listLocations('broken-import', await buildFiles({ ...TARGETS, ...files }))).toEqual(expected);
  });

  test.each([
    ['CLAUDE.md', 'Read @a.json, then start.', 'Read **@a.json**, then start.'],
    ['CLAUDE.md', '- `@a.md` has the rules (@a.md)', '- `@a.md` has the rules (**@a.md**)'],
    ['CLAUDE.md', '| File  | Use |\n|-|-|\n| @a.json.   | x |', '| File  | Use |\n|-|-|\n| **@a.json**.   | x |'],
    ['GEMINI.md', 'Read @a.md.', 'Read @a.md .'],
    ['GEMINI.md', 'Ask @alice about @a.md and @types/node.', 'Ask \\@alice about @a.md and \\@types/node.'],
  ])('%s with %j is fixed to %j', async (path, text, expected) => {
    expect(await fixFile('broken-import', { ...TARGETS, [path]: text }, path)).toBe(expected);
  });
});

describe('duplicate-load', () => {
  const listAgents = async (files) => (await runRule('duplicate-load', files)).map(({ subject }) => subject);

  test.each([
    ['agents, claude-rules', ['Claude Code']],
    ['agents, cursor', ['Cursor']],
    ['claude, cursor', ['Cursor']],
    ['claude, agents, gemini, copilot', ['Copilot']],
    ['claude, agents, gemini', []],
    ['claude, claude-rules, agents', []],
  ])('the targets %s repeat an entry for %j', async (targets, expected) => {
    const files = { 'memories/a.yaml': 'content: Install with pnpm.', '.memprune.yaml': `targets: [${targets}]` };
    expect(await listAgents(await buildFiles(files))).toEqual(expected);
  });

  test.each([
    [{ [COPILOT_FILE]: '@../AGENTS.md' }, ['Copilot']],
    [{ 'CLAUDE.md': '@AGENTS.md', [COPILOT_FILE]: 'Be brief.' }, []],
    [{ [COPILOT_FILE]: `# Shop\n${RULES}` }, ['Copilot']],
    [{ 'GEMINI.md': '@AGENTS.md', '.gemini/settings.json': '{"context": {"fileName": "AGENTS.md"}}' }, ['Gemini CLI']],
    [{ '.cursor/rules/a.mdc': `---\nalwaysApply: true\n---\n${RULES}` }, ['Cursor']],
    [{ [COPILOT_FILE]: RULES }, []],
    [{ 'CLAUDE.md': '@AGENTS.md' }, []],
    [{ 'CLAUDE.md': `# Shop\n${RULES}` }, []],
  ])('AGENTS.md with %j repeats text for %j', async (files, expected) => {
    expect(await listAgents({ 'AGENTS.md': RULES, ...files })).toEqual(expected);
  });
});

test('the loading rules accept any front matter and mentions, and each fix stays within its line', () => {
  const parts = [
    '---\n',
    'paths: ',
    'globs: ',
    'description: ',
    '- ',
    '"',
    "'",
    '*',
    ': ',
    '[',
    '#',
    '\n',
    '\r\n',
    '`',
  ];
  const text = fc.array(fc.constantFrom(...parts, '@a.json', '@b', ',', '(', ' ', 'AGENTS.md'), { maxLength: 14 });
  const paths = ['CLAUDE.md', 'GEMINI.md', '.claude/rules/a.md', '.agents/skills/a/SKILL.md'];
  return assertProperty(
    fc.tuple(fc.constantFrom(...paths), text),
    async ([path, words]) => {
      const source = path.startsWith('.') ? withFrontMatter(`name: a\n${words.join('')}`) : words.join('');
      const store = loadStoreFromFiles({ [path]: source, 'a.json': '{}', 'AGENTS.md': RULES });
      const rules = ['front-matter', 'broken-import', 'unloaded-file', 'duplicate-load'];
      const { changes } = applyFixes(store.snapshot, await runRules(createMemoryContext(store, NOW), rules));
      expect((changes[0]?.text ?? source).split('\n')).toHaveLength(source.split('\n').length);
    },
    60,
  );
});

test('a glob that matches no file is reported in rules and skills', () => {
  const paths = ['.claude/rules/a.md', '.claude/skills/a/SKILL.md'];
  const repo = createRepo({
    ...Object.fromEntries(paths.map((path) => [path, withFrontMatter('description: Jobs\npaths: src/jobs/**/*.ts')])),
    'src/jobs/mailer.ts': 'export const mailer = 1;\n',
  });
  expect(repo.findings()).toEqual([]);
  repo.git('mv', 'src/jobs', 'src/workers');
  repo.commit();
  expect(repo.findings()).toMatchObject(paths.map((file) => ({ rule: 'stale-reference', file, line: 3 })));
});
