import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseNotes } from '../../src/store/import/auto-memory.js';
import { createRepo, Repo } from '../support/repo.js';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

const formatNote = (type, body) =>
  `---\nname: note\ndescription: A summary: short\nmetadata:\n  type: ${type}\n---\n\n${body}\n`;

/** Returns a repository, and a function that runs the command with a temporary HOME that has notes for it. */
function createProject({ directory, homeFiles } = {}) {
  const repo = createRepo({ 'CLAUDE.md': '# Shop\n\n- Use pnpm to install dependencies.\n', 'docs/queue.md': '' });
  const home = new Repo();
  const notes = {
    'MEMORY.md': '- [Queue](queue.md) — drain it\n',
    'queue.md': formatNote(
      'project',
      `Drain the queue as ${repo.dir}/docs/queue.md says. Logs go to ${home.dir}/logs.\n\n**Why:** Jobs were lost.`,
    ),
    'dates.md': formatNote('feedback', 'Store timestamps in UTC.'),
    'pnpm.md': formatNote('feedback', 'Install dependencies with pnpm.'),
    'role.md': formatNote('user', 'Is new to TypeScript.'),
    'deploy.md': formatNote('reference', `Deploy with ${TOKEN} on Fridays.`),
  };
  const notesDirectory = directory ?? `.claude/projects/${repo.dir.replace(/[^a-zA-Z0-9]/g, '-')}/memory`;
  home.write({
    ...homeFiles,
    ...Object.fromEntries(Object.entries(notes).map(([name, text]) => [`${notesDirectory}/${name}`, text])),
  });
  const runImport = (args = [], target = repo) =>
    target.run('import', '--auto-memory', ...args, { env: { HOME: home.dir } });
  return { repo, runImport };
}

test('lists the notes that the memory lacks, shows no personal text or credential, and copies nothing', () => {
  const { repo, runImport } = createProject();
  const before = repo.files();
  const { code, stdout } = runImport();
  expect(code).toBe(0);
  expect(stdout.split('\n')).toEqual([
    "Claude Code has 2 notes to add to the team's memory:",
    '1. dates: Store timestamps in UTC.',
    '2. queue: Drain the queue as docs/queue.md says. Logs go to ~/logs.',
    expect.stringMatching(/^Cannot import deploy: /),
    'Already in the memory: pnpm.',
    'Personal, so not offered: role.',
    expect.stringContaining('Nothing was copied.'),
    '',
  ]);
  expect(stdout).not.toContain(TOKEN);
  expect(runImport(['dates', '--dry-run']).stdout).toContain('Would add');
  expect(runImport(['dates', 'qeueu'])).toMatchObject({ code: 2, stderr: expect.stringContaining('no note `qeueu`') });
  expect(repo.files()).toEqual(before);
});

test('imports only the named notes, and does not offer one again after it was reworded', () => {
  const { repo, runImport } = createProject();
  const { code, stdout } = runImport(['queue.md', 'deploy', 'pnpm']);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^Added .*\nDid not import deploy.*\nDid not import pnpm/)]);
  const [file] = /memories\S+yaml/.exec(stdout);
  expect(parse(repo.read(file))).toMatchObject({ why: 'Jobs were lost.', source: 'auto-memory:queue' });
  expect(repo.read()).toContain('Drain the queue as docs/queue.md says.');
  expect(JSON.stringify(repo.files())).not.toMatch(/UTC|TypeScript|ghp_/);
  repo.replace(file, /content: .*/, 'content: Wait for the workers.').ok('build');
  expect(runImport().stdout).toContain('Already in the memory: pnpm, queue.');
});

test('a linked worktree has the notes of the main one', () => {
  const { repo, runImport } = createProject();
  const worktree = new Repo(join(new Repo().dir, 'feature'));
  repo.git('worktree', 'add', worktree.dir);
  expect(runImport([], worktree).stdout).toContain('1. dates');
  expect(runImport([], createRepo()).stdout).toContain('has no notes for this project');
});

test('follows autoMemoryDirectory', () => {
  const homeFiles = { '.claude/settings.json': '{"autoMemoryDirectory": "~/notes"}' };
  expect(createProject({ directory: 'notes', homeFiles }).runImport().stdout).toContain('1. dates');
});

test.each([
  ['a.md', '\uFEFF---\r\ntype: "user"\r\n---\r\nLikes tea.', [{ name: 'a', isPersonal: true, content: 'Likes tea.' }]],
  ['a.md', '---\nmetadata: { type: user }\n---\nLikes tea.', [{ name: 'a', isPersonal: true, content: 'Likes tea.' }]],
  ['a.md', 'See [[b-c]], not `[[d]]`.', [{ name: 'a', isPersonal: false, content: 'See b-c, not `[[d]]`.' }]],
  ['a.md', formatNote('project', ''), []],
  [
    'a.md',
    formatNote('feedback', 'Pin it.\n\n**Why:** It\nbroke.\n\n**How to apply:** In CI.'),
    [{ name: 'a', isPersonal: false, content: 'Pin it.\n\n**How to apply:** In CI.', why: 'It\nbroke.' }],
  ],
  [
    'MEMORY.md',
    '# Index\n\n- [A](a.md) — note\n\n## Build tips\n\n- Clear the cache.\n',
    [{ name: 'memory-build-tips', isPersonal: false, content: '- Clear the cache.' }],
  ],
])('parses %s with %j', (fileName, text, expected) => {
  expect(parseNotes(fileName, text)).toEqual(expected);
});
