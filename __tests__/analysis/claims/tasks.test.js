import { describe, expect, test } from '@jest/globals';
import { checkText, joinLines, toCommits, applyFixes } from './support.js';

const toScripts = (table) => JSON.stringify({ scripts: table });
const listSubjects = async (text, commits) => (await checkText(text, commits)).map(({ subject }) => subject);

describe('other runners', () => {
  const files = {
    'Taskfile.yml': joinLines(
      'includes:',
      '  docs: { taskfile: docs/tasks.yml, aliases: [d] }',
      'tasks:',
      '  build: { aliases: [b], cmds: [go build] }',
      '  "start-*": go run',
    ),
    'deno.jsonc': '{ // Tasks\n "tasks": { "check": "deno check", }, }',
    'package.json': toScripts({ dev: 'vite' }),
    'mise.toml': joinLines('[tasks.lint]', 'alias = "l"', 'run = "hk check"'),
    'mise-tasks/test/unit.sh': '',
  };

  test.each([
    'task build b',
    'task docs:serve d:serve start-web',
    'task --list',
    'deno task check',
    'deno task dev',
    'deno run main',
    'mise run l',
    'mise r test:unit',
    'mise install node',
  ])('`%s` works', async (command) => {
    expect(await listSubjects(`Run \`${command}\`.`, toCommits(files))).toEqual([]);
  });

  test.each(['task lint', 'deno task build', 'mise run build'])('`%s` is gone', async (command) => {
    expect(await listSubjects(`Run \`${command}\`.`, toCommits(files))).toEqual([command]);
  });

  test.each([
    ['no such runner is set up', {}],
    [
      'their files pull in others',
      { 'Taskfile.yml': 'includes: { a: { flatten: true } }', 'mise.toml': '[task_config]\nincludes = ["ci"]' },
    ],
  ])('nothing is said when %s', async (_, others) => {
    expect(await listSubjects('Run `task lint` and `mise run lint`.', toCommits(others))).toEqual([]);
  });
});

describe('with history', () => {
  const commits = toCommits(
    {
      'package.json': toScripts({
        typecheck: 'tsc',
        serve: 'node .',
        publish: 'np',
        'css:a': 'x',
        'css:b': 'x',
        ci: 'ci',
      }),
      'apps/web/package.json': toScripts({ dev: 'vite', story: 'storybook' }),
      Makefile: joinLines('include mk/*.mk', 'check: lint', '\tgo vet'),
      'mk/db.mk': 'migrate:',
      justfile: joinLines('mod api', 'verify:', '  cargo test'),
      'api/justfile': 'fmt:',
    },
    {
      'package.json': toScripts({
        types: 'tsc',
        start: 'node .',
        dev: 'vite',
        release: 'np',
        css: 'x',
        knip: 'knip',
        tsc: 'a',
      }),
    },
    {
      'package.json': toScripts({
        'type-check': 'tsc',
        serve: 'node .',
        publish: 'np',
        'css:a': 'x',
        'css:b': 'x',
        dev: 'vite',
      }),
      Makefile: joinLines('vet: lint', '\tgo vet', 'migrate:', 'docs:'),
      justfile: joinLines('test:', '  cargo test'),
    },
  );

  test.each([
    ['npm run types -- types', 'npm run typecheck -- types'],
    ['pnpm type-check', 'pnpm typecheck'],
    ['npm start', 'npm run serve'],
    ['pnpm release', 'pnpm run publish'],
    ['make -j 2 vet', 'make -j 2 check'],
    ['just test --all', 'just verify --all'],
  ])('`%s` is corrected to `%s`', async (command, expected) => {
    expect(applyFixes(`\`${command}\``, await checkText(`\`${command}\``, commits))).toBe(`\`${expected}\``);
  });

  test.each([
    ['npm run types', 'was renamed to `typecheck` in c1 on 2026-11-01. Update it.', false],
    [
      'npm run dev',
      'was removed from `package.json` in c2 on 2026-11-02. `apps/web/package.json` still has it.',
      false,
    ],
    ['npm run css', 'was removed from `package.json` in c1 on 2026-11-01. Correct it or remove it.', false],
    ['pnpm knip', 'was removed from `package.json` in c1 on 2026-11-01. Correct it or remove it.', true],
    ['make docs', 'was removed from `Makefile` in c2 on 2026-11-02. Correct it or remove it.', true],
  ])('`%s` %s', async (command, message, isRemoval) => {
    const findings = await checkText(`\`${command}\``, commits);
    expect(findings).toMatchObject([{ message: expect.stringContaining(message), evidence: { isRemoval } }]);
  });

  test.each([
    'Run `npm run story`, `pnpm -r dev`, `pnpm tsc` and `make migrate`.',
    'In the web app, run `npm run dev`.',
    joinLines('# Shop', '## Web', 'Run `npm run dev`.'),
    joinLines('```sh', '# web', 'npm run dev', '```'),
    'Run `make -f other.mk docs`.',
    'We no longer have `make docs`.',
    '`make vet` is `make check` now.',
    'In `api/`, run `just fmt`.',
  ])('%j is not reported', async (text) => {
    expect(await listSubjects(text, commits)).toEqual([]);
  });

  test("a module's recipe needs the module's name", async () => {
    expect(await checkText('`just fmt`', commits)).toMatchObject([
      { message: expect.stringContaining('`just api fmt`?') },
    ]);
  });

  test.each([
    ['Run `npm run dev`.', ['npm run dev']],
    [joinLines('All commands run in `ui/`.', '', 'Run `npm run dev`.'), []],
  ])('after the whole package moved into a directory: %j', async (text, expected) => {
    const json = toScripts({ dev: 'vite' });
    const moved = toCommits({ 'ui/package.json': json }, 'package.json>ui/package.json', { 'package.json': json });
    expect(await listSubjects(text, moved)).toEqual(expected);
  });

  test('a task goes with its file', async () => {
    const removed = toCommits({}, '-Taskfile.yml', { 'Taskfile.yml': 'tasks: { lint: a }' });
    expect(await listSubjects('Run `task lint`.', removed)).toEqual(['task lint']);
  });
});
