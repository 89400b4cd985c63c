// Repositories for loading.test.js. An empty string stands for a file with its own unique text.
const COPILOT_FILE = '.github/copilot-instructions.md';

/** In each form, PATH is replaced by the name of its own imported file. */
const IMPORT_FORMS = [
  ...['See @PATH now', '@./PATH', '- @PATH', '> @PATH', '## @PATH', '| a |\n| - |\n| @PATH |', '@PATH#part'],
  ...['See @PATH.', '@PATH, a', '@PATH: a', '@PATH!', '(see @PATH).', '[see @PATH]', '"see @PATH"', "@PATH's a"],
  ...['a (@PATH) b', 'a "@PATH" b', '**@PATH**', '**@PATH**, a', '_@PATH_', '[@PATH](PATH)', 'See:@PATH', '看 @PATH。'],
  ...['\\@PATH', 'me@PATH', '`@PATH`', '```\n@PATH\n```', '~~~\n@PATH\n~~~', '<!-- @PATH -->', '@/PATH'],
];

function createImportFixture(mainFile) {
  const imports = ['md', 'json'].flatMap((extension) =>
    IMPORT_FORMS.map((form, index) => ({ form, path: `form-${index}.${extension}` })),
  );
  return {
    [mainFile]: imports.map(({ form, path }) => form.replaceAll('PATH', path)).join('\n\n'),
    ...Object.fromEntries(imports.map(({ path }) => [path, ''])),
  };
}

const FRONT_MATTERS = [
  ...['description: a', 'paths:\n  - "src/**"', 'paths: src/**, lib/**', 'paths: **/*.ts', 'paths:\n  - **/*.ts'],
  ...['paths: ["**"]', 'paths: ["**/*"]', 'paths: ["**", "src/**"]', 'paths: []', 'path: src/**', 'globs: src/**'],
  ...[
    'applyTo: "src/**"',
    'applyTo: "**"',
    'applyTo: **/*.ts',
    'alwaysApply: true\npaths: src/**',
    'alwaysApply: false',
  ],
  ...['description: a: b\npaths: src/**', 'description: "a\npaths: src/**', 'paths:\n\t- "src/**"', '\npaths: src/**'],
];

const RULE_TEXTS = [
  '---\ndescription: a: b\npaths:\n  - "src/**"\n---\n',
  ...FRONT_MATTERS.map((fields) => `---\n${fields}\n---\n`),
  '\uFEFF---\r\npaths: src/**\r\n---\r\n',
  '<!-- Generated -->\n---\npaths: src/**\n---\n',
];

const createRuleFiles = (directory, extension) =>
  Object.fromEntries(
    RULE_TEXTS.map((text, index) => [`${directory}/rule-${index}${extension}`, `${text}${directory}`]),
  );

const createImportChain = (mainFile) =>
  Object.fromEntries(Array.from({ length: 11 }, (_, depth) => [depth ? `${depth}.md` : mainFile, `@${depth + 1}.md`]));

/** Maps a fixture's name to the agents to run and its files. */
export const FIXTURES = {
  'import forms in CLAUDE.md': { agentIds: ['claude', 'copilot'], files: createImportFixture('CLAUDE.md') },
  'import forms in GEMINI.md': { agentIds: ['gemini', 'copilot'], files: createImportFixture('GEMINI.md') },
  'import depth': {
    agentIds: ['claude', 'copilot', 'gemini'],
    files: { ...createImportChain('CLAUDE.md'), 'GEMINI.md': 'Read @1.md' },
  },
  'rule front matter': {
    agentIds: ['claude', 'copilot'],
    files: {
      ...createRuleFiles('.claude/rules', '.md'),
      ...createRuleFiles('.github/instructions', '.instructions.md'),
      '.claude/rules/wrong-extension.mdc': '',
      '.github/instructions/wrong-extension.md': '',
    },
  },
  'all main files': {
    agentIds: ['claude', 'codex', 'copilot', 'gemini'],
    files: {
      'CLAUDE.md': '@AGENTS.md @a.md @a.md',
      '.claude/CLAUDE.md': '@../a.md',
      'CLAUDE.local.md': '',
      'AGENTS.md': '@b.md',
      'AGENTS.override.md': '',
      'GEMINI.md': '@AGENTS.md @c.md @c.md',
      [COPILOT_FILE]: 'Read @../a.md',
      '.gemini/settings.json': '{ "context": { "fileName": "AGENTS.md" } }',
      '.claude/rules/scoped.md': '---\npaths: src/**\n---\n@../../d.md',
      'd.md': '@e.md',
      'e.md': '---\npaths: src/**\n---\n',
      'api/AGENTS.md': '',
      ...{ 'a.md': '', 'b.md': '', 'c.md': '' },
    },
  },
  fallbacks: {
    agentIds: ['claude', 'codex', 'copilot'],
    files: { 'CLAUDE.md': '<!-- See AGENTS.md. -->', 'AGENTS.md': '@a.md', '.claude/AGENTS.md': '', 'a.md': '' },
  },
  'identical files': {
    agentIds: ['claude', 'copilot'],
    files: { 'AGENTS.md': 'Same.', 'GEMINI.md': 'Same.', [COPILOT_FILE]: 'Same.', '.claude/rules/a.md': 'Same.' },
  },
  symlinks: {
    agentIds: ['claude', 'codex', 'copilot', 'gemini'],
    files: {
      ...Object.fromEntries(['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'].map((name) => [name, { target: 'docs/main.md' }])),
      '.claude/rules': { target: '../shared' },
      '.gemini/settings.json': '{ "context": { "fileName": ["AGENTS.md"] } }',
      ...{ 'docs/main.md': '@a.md', 'docs/a.md': '', 'a.md': '', 'shared/rule.md': '' },
    },
  },
  'committed settings': {
    agentIds: ['claude', 'codex', 'gemini'],
    files: {
      '.claude/settings.json': '{ "claudeMdExcludes": ["**/{a,b}.md", "**/old/**", "**/new", ".claude/rules/c.md"] }',
      '.codex/config.toml': 'project_doc_fallback_filenames = ["MISSING.md", "TEAM.md", "CLAUDE.md"]',
      '.gemini/settings.json': '// A comment.\n{ "context": { "fileName": ["TEAM.md"] } }',
      ...{ 'CLAUDE.md': '@a.md', 'a.md': '', 'TEAM.md': '', 'GEMINI.md': '' },
      ...Object.fromEntries(['b', 'c', 'old/d', 'new/e'].map((name) => [`.claude/rules/${name}.md`, ''])),
    },
  },
  'a lowered byte limit': {
    agentIds: ['codex'],
    files: { '.codex/config.toml': 'project_doc_max_bytes = 1000', 'AGENTS.md': 'A line.\n'.repeat(200) },
  },
  'a raised byte limit': {
    agentIds: ['codex'],
    files: { '.codex/config.toml': 'project_doc_max_bytes = 65536', 'AGENTS.md': 'A line.\n'.repeat(5000) },
  },
};
