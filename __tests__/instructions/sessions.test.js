import { expect, test } from '@jest/globals';
import { createAuditSubject, createSizeReport } from '../../src/lint/audit.js';
import { toAuditJson } from '../../src/report/audit.js';
import { loadStoreFromFiles, NOW } from '../support/core.js';
import { createRepo } from '../support/repo.js';

const audit = (files) => toAuditJson(createSizeReport(createAuditSubject(loadStoreFromFiles(files), NOW)));
const listPaths = ({ sessions }, agentName) =>
  sessions.flatMap(({ agent, files }) => (agent.startsWith(agentName) ? files.map(({ path }) => path) : [])).sort();
/** Gives each of the space-separated `paths` its own text. */
const createFiles = (paths) => Object.fromEntries(paths.split(' ').map((path) => [path, `Text of ${path}`]));
const excludeFromClaude = (...globs) => ({ '.claude/settings.json': JSON.stringify({ claudeMdExcludes: globs }) });

const COPILOT_FILE = '.github/copilot-instructions.md';

test.each([
  ['Claude', 'AGENTS.md .claude/AGENTS.md', {}, '.claude/AGENTS.md AGENTS.md'],
  ['Claude', 'AGENTS.md', { 'CLAUDE.md': '<!-- See AGENTS.md. -->\n' }, 'AGENTS.md CLAUDE.md'],
  ['Claude', 'AGENTS.md CLAUDE.local.md', {}, 'CLAUDE.local.md'],
  ['Claude', '.claude/AGENTS.md .claude/CLAUDE.md', {}, '.claude/CLAUDE.md'],
  ['Claude', 'AGENTS.md CLAUDE.md', excludeFromClaude('**/CLAUDE.md'), 'AGENTS.md'],
  ['Claude', '.claude/rules/a.md .claude/rules/old/b.md', excludeFromClaude('**/old/**'), '.claude/rules/a.md'],
  ['Claude', '.claude/rules/a.md', excludeFromClaude('.claude/rules/a.md', '**/rules'), '.claude/rules/a.md'],
  ['Claude', 'a.md b.md', { 'CLAUDE.md': '@a.md @b.md', ...excludeFromClaude('**/{a,c}.md') }, 'CLAUDE.md b.md'],
  ['Claude', 'a.md', { 'CLAUDE.md': '@a.md', '.claude/CLAUDE.md': '@../a.md' }, '.claude/CLAUDE.md CLAUDE.md a.md'],
  ['Claude', 'AGENTS.md', { '.claude/rules/a.md': 'Text of AGENTS.md' }, '.claude/rules/a.md'],
  ['Claude', 'CLAUDE.md', { '.claude/settings.json': '{"claudeMdExcludes": [null, 3' }, 'CLAUDE.md'],
  [
    'Codex',
    'B.txt C.md',
    { '.codex/config.toml': 'project_doc_fallback_filenames = ["A.md", "B.txt", "C.md"]' },
    'B.txt',
  ],
  ['Codex', 'AGENTS.md A.md', { '.codex/config.toml': 'project_doc_fallback_filenames = ["A.md"]' }, 'AGENTS.md'],
  ['Codex', 'AGENTS.md', { '.codex/config.toml': 'not = toml = at all' }, 'AGENTS.md'],
  ['Codex', 'AGENTS.md', { 'AGENTS.override.md': '' }, 'AGENTS.override.md'],
  [
    'Gemini',
    'A.md GEMINI.md',
    { '.gemini/settings.json': '// x\n{"context": {"fileName": "A.md"}}' },
    'A.md GEMINI.md',
  ],
  ['Gemini', 'GEMINI.md', { '.gemini/settings.json': '{"context": {"fileName": ["GEMINI.md"]}}' }, 'GEMINI.md'],
  ['Gemini', 'GEMINI.md', { '.gemini/settings.json': 'null' }, 'GEMINI.md'],
  ['Gemini', 'a.md', { 'GEMINI.md': '@a.md @a.md @GEMINI.md' }, 'GEMINI.md a.md a.md'],
  ['Cursor', 'AGENTS.md CLAUDE.md GEMINI.md', {}, 'AGENTS.md CLAUDE.md'],
  ['Copilot', `${COPILOT_FILE} AGENTS.md CLAUDE.md GEMINI.md`, {}, `${COPILOT_FILE} AGENTS.md CLAUDE.md GEMINI.md`],
  ['Copilot', 'AGENTS.md', { 'CLAUDE.md': 'Text of AGENTS.md' }, 'CLAUDE.md'],
  ['Copilot', 'AGENTS.md', { 'CLAUDE.md': '@AGENTS.md' }, 'AGENTS.md AGENTS.md CLAUDE.md'],
  ['Copilot', 'a.md', { 'GEMINI.md': '@a.md', '.claude/rules/r.md': '@../../a.md' }, '.claude/rules/r.md GEMINI.md'],
  ['Copilot', 'AGENTS.md', { '.claude/rules/r.md': '---\napplyTo: src/**\n---\nText.' }, 'AGENTS.md'],
])('%s with %s and %j loads %s', (agentName, paths, otherFiles, expected) => {
  expect(listPaths(audit({ ...createFiles(paths), ...otherFiles }), agentName).join(' ')).toBe(expected);
});

test("files that an agent loads for compatibility do not count towards the budget's size", () => {
  const { size, sessions } = audit({ 'CLAUDE.md': 'One.\nTwo.', 'AGENTS.md': 'Three.' });
  expect([size.lines, sessions.find(({ agent }) => agent === 'Cursor').lines]).toEqual([2, 3]);
});

test.each([
  [65_536, 40_000, 0],
  [1000, 2000, 1],
])('with project_doc_max_bytes = %i, %i bytes give %i cutoffs', (maxBytes, byteCount, expected) => {
  const files = {
    'AGENTS.md': 'x\n'.repeat(byteCount / 2),
    '.codex/config.toml': `project_doc_max_bytes = ${maxBytes}`,
  };
  expect(audit(files).cutoffs).toHaveLength(expected);
});

test('a CLAUDE.local.md that git ignores is personal, and a symlinked skill is checked', () => {
  const repo = createRepo({
    ...createFiles('AGENTS.md CLAUDE.local.md'),
    '.gitignore': 'CLAUDE.local.md\n',
    'skills/ship/SKILL.md': 'Be\u202E kind.',
  }).link('.claude/skills/ship', '../../skills/ship');
  const result = repo.json('audit');
  expect(listPaths(result, 'Claude')).toEqual(['AGENTS.md']);
  expect(result.findings).toMatchObject([{ rule: 'hidden-text', file: 'skills/ship/SKILL.md' }]);
});
