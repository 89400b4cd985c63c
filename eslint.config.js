import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

const SHELLS = ['cli', 'action', 'server', 'mcp', 'io'];

/** The directories of src/, top to bottom. Each may import only from those below it. */
const LAYERS = [
  ...SHELLS,
  'report',
  'org',
  'prune',
  'review',
  'inject',
  'search',
  'lint',
  'sync',
  'analysis',
  'repository',
  'store/eject',
  'store/import',
  'store/edit',
  'store/render',
  'store/load',
  'instructions',
  'model',
  'markdown',
  'util',
].map((directory) => `src/${directory}`);

const zones = LAYERS.slice(1).map((target, above) => ({
  target,
  from: LAYERS.slice(0, above + 1),
  message: 'Imports point down the layers.',
}));
const effects = {
  regex: '^(node:(?!crypto$|path$)|@actions/|@octokit/)',
  message: 'The core has no disk, network or environment.',
};
const clock = 'The core takes the time as an argument.';

export default defineConfig(
  { ignores: ['dist/', 'generated/', 'coverage/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    plugins: { 'import-x': importX },
    languageOptions: { parserOptions: { projectService: true } },
    settings: {
      'import-x/resolver-next': [createTypeScriptImportResolver()],
      'import-x/extensions': ['.ts'],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: SHELLS.map((name) => `src/${name}/**`),
    rules: {
      'no-restricted-imports': ['error', { patterns: [effects] }],
      'no-restricted-globals': ['error', 'process', 'fetch', 'console', 'performance'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: clock },
        { object: 'Math', property: 'random', message: 'The same files give the same output.' },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: clock },
      ],
    },
  },
);
