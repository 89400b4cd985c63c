import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { RULES } from '../src/lint/catalog.js';
import { applyConfigDefaults } from '../src/model/config.js';
import { configSchema, entrySchema } from '../src/model/schemas.js';
import { loadStoreFromFiles } from './support/core.js';
import { CLEAN_ENV, CLI, DIST, toEntryFiles, createRepo, ROOT } from './support/repo.js';

const readProjectFile = (name) => readFileSync(join(ROOT, name), 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const listExamples = (page, language) =>
  [...readProjectFile(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm'))].map(([, text]) => text);
const runShell = (repo, script) =>
  execFileSync('sh', ['-ec', `memprune() { "${process.execPath}" "${CLI}" "$@"; }\n${script}`], {
    cwd: repo.dir,
    env: CLEAN_ENV,
    encoding: 'utf8',
  });

const storeFiles = PAGES.flatMap((page) =>
  listExamples(page, 'yaml').map((text) => [page, /^# (memories\/\S+|\.memprune\.yaml)\n/.exec(text)?.[1], text]),
).filter(([, file]) => file);

test.each(storeFiles)('%s: the example of %s is valid', (_, file, text) => {
  expect(createRepo({ [file]: text, 'app.js': '' }).findings()).toEqual([]);
});

test('the documented defaults are the defaults', () => {
  expect(loadStoreFromFiles({ '.memprune.yaml': listExamples('docs/config.md', 'yaml')[0] }).config).toEqual(
    applyConfigDefaults({}),
  );
});

test('the documented entry generates the documented block', () => {
  const repo = createRepo({ 'memories/a.yaml': listExamples('docs/entries.md', 'yaml')[0] });
  repo.ok('build');
  expect(repo.read().replace(/ [0-9a-f]{6} /, ' HASH ')).toBe(listExamples('docs/generated-files.md', 'markdown')[0]);
});

test('every rule, field, setting and command is documented', () => {
  const listMissing = (names, ...pages) =>
    names.filter((name) => !pages.some((page) => new RegExp(`\`${name}[\` .]`).test(readProjectFile(page))));
  const commands = createRepo()
    .ok('--help')
    .match(/(?<=^ {2})[a-z]+/gm)
    .filter((name) => name !== 'help');
  expect(listMissing(Object.keys(RULES), 'docs/rules.md')).toEqual([]);
  expect(listMissing(Object.keys(entrySchema.properties), 'docs/entries.md')).toEqual([]);
  expect(listMissing(Object.keys(configSchema.properties), 'docs/config.md', 'docs/serving.md')).toEqual([]);
  expect(listMissing(commands, 'docs/cli.md')).toEqual([]);
});

test('the command examples run', () => {
  const repo = createRepo(toEntryFiles({ a: 'One.' }));
  expect(runShell(repo, listExamples('docs/cli.md', 'sh')[0])).toMatch(/Restored `small-prs`/);
  expect(runShell(repo, listExamples('docs/usage.md', 'sh')[0])).toMatch(/Added a SessionEnd hook/);
  runShell(repo, listExamples('docs/adopting.md', 'sh').at(-1));
  expect(repo.read().split('\n').filter(Boolean)).toEqual([
    '## Reviews',
    '- Keep a pull request to one topic.',
    '## General',
    '- One.',
  ]);
});

test('the tutorial runs, and does what it says', () => {
  const repo = createRepo();
  const output = runShell(repo, listExamples('docs/tutorial.md', 'sh').join(''));
  expect(output).toMatch(/`src\/db.js` moved to `src\/pool.js`[^]*Protected entry `tokens` changed[^]*Incident review/);
  expect(repo.read('shop/CLAUDE.md')).toMatch(
    /src\/pool.js[^]*topics\/releasing.md\)\.\n\nNever publish[^]*in production/,
  );
  expect(repo.read('shop/CLAUDE.md')).not.toContain('memprune');
  expect(repo.read('shop/memories/topics/releasing.md')).toContain('10. Close the milestone.');
});

test('each pre-commit hook runs, and the docs name those that exist', () => {
  const repo = createRepo(toEntryFiles({ a: 'One.' }));
  repo.ok('build');
  repo.commit();
  const hooks = parse(readProjectFile('.pre-commit-hooks.yaml'));
  expect(runShell(repo, hooks.map(({ entry }) => entry).join('\n'))).toBe(
    'Up to date: CLAUDE.md.\nNo problems found.\nThere are no new hits to share.\n',
  );
  expect(parse(listExamples('docs/adopting.md', 'yaml')[0]).repos[0].hooks).toEqual(hooks.map(({ id }) => ({ id })));
});

test("this project's workflow is the one that init writes", () => {
  const repo = createRepo();
  repo.ok('init');
  const workflow = repo.read('.github/workflows/memprune.yml');
  expect(readProjectFile('.github/workflows/memprune.yml')).toBe(workflow.replace(/<owner>\/memprune@v3.*/, './'));
});

test('the demo prints a report and a prune pull request', () => {
  const printed = execFileSync(process.execPath, [join(ROOT, 'scripts/demo.js'), relative(ROOT, DIST)], {
    env: CLEAN_ENV,
    encoding: 'utf8',
  });
  expect(printed).toContain('+- Open database connections through `src/storage/pool.ts`.');
  expect(printed).toMatch(/\*\*2\d\d → \d\d lines, /);
  expect(printed).toMatch(/Protected entry `card-numbers` changed/);
  expect(printed.match(/(?<=^### ).*/gm).slice(0, 4)).toEqual([
    'Outline of CLAUDE.md',
    'Correct',
    'Remove dead lines',
    'Move to topic files',
  ]);
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [
    ...readProjectFile(page)
      .replace(/```[^]*?```|`[^`\n]*`/g, '')
      .matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g),
  ];
  const listAnchors = (file) =>
    readProjectFile(file)
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor && !listAnchors(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
