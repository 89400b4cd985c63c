import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { Symlink } from '../support/github-git.js';
import {
  listBoxes,
  buildFiles,
  listChanges,
  listKeys,
  createProject,
  PRUNE_BRANCH,
  listLogMessages,
} from '../support/github-project.js';
import { toEntryFiles, createTempDirectory } from '../support/repo.js';

const BASE = buildFiles(toEntryFiles({ alpha: 'Answer in English.' }));
const BETA = toEntryFiles({ beta: 'Keep functions short.' });

const HOSTILE = [
  'Ping @octocat and @org/team, fixes #12, GH-13, https://example.invalid/o/r/issues/14 | cell',
  '<img src=x onerror=alert(1)> </details> [link](https://example.invalid) ![i](x) `a|b` ##[error]old',
  '::error::forged',
  '- [ ] `alpha` **cold** <!-- box 123 -->',
].join('\n');

function expectOnlyText(markdown) {
  const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
  const tags = new Set(html.match(/(?<=<)\w+/g));
  const ours = /^(p|strong|em|code|pre|table|thead|tbody|tr|th|td|details|summary|ul|li|blockquote|hr|h3)$/;
  expect([...tags].filter((tag) => !ours.test(tag))).toEqual([]);
  expect(html.replace(/<code[^]*?<\/code>/g, '')).not.toMatch(/@\w|#\d|gh-\d|:\/\//i);
  expect(html.split('<details>')).toHaveLength(html.split('</details>').length);
  return html;
}

describe('entry text and file names stay text', () => {
  test('in the report and the log', async () => {
    const { runner, propose } = await createProject(BASE);
    const file = 'memories/@octocat #12 `x` <b>|,\n::error::forged ##[error]old $(touch owned).yaml';
    const pull = propose({ [file]: { key: 'beta', why: HOSTILE, content: HOSTILE, active_until: '2026-01-01' } });
    const run = await runner.pullRequest(pull);
    expect(listChanges(run)).toEqual(['added beta']);
    const html = expectOnlyText(pull.comments[0].body);
    expect(html.match(/<td>/g)).toHaveLength(5);
    expect(html).toContain('| cell');
    expect(run.commands.map(({ command, title }) => `${command} ${title}`)).toEqual(['warning memprune: expired']);
    expect(run.log).not.toContain('##[');
  });

  test('in an error about them', async () => {
    const { runner, propose } = await createProject(BASE);
    const pull = propose({ 'memories/beta.yaml': { content: 'Be brief.', [HOSTILE]: 1 } });
    const run = await runner.pullRequest(pull);
    expectOnlyText(pull.comments[0].body);
    expect(run.commands.map(({ title }) => title)).toEqual(['memprune: schema', undefined]);
    expect(run.log).not.toContain('##[');
  });

  test('in the prune pull request and its commit', async () => {
    const hostile = toEntryFiles({ 'gh-15': { content: HOSTILE, active_until: '2026-01-01' } });
    const { github, runner } = await createProject(buildFiles({ ...BASE, ...hostile }));
    expect((await runner.schedule()).commands).toEqual([]);
    expectOnlyText(github.pull(1).body);
    expect(listBoxes(github.pull(1))).toEqual(['[x] gh-15 expired']);
    expect(github.message(PRUNE_BRANCH).split('\n\n')[1]).toBe('- `gh-15`: expired');
  });
});

test.each(['a$(touch${IFS}owned)`id`;x', 'fix/#1%2F&"é"', 'x/--upload-pack=y', '{ref}+@'])(
  'the branch name %s is only a name',
  async (branch) => {
    const { github, runner, propose } = await createProject(BASE);
    const pull = propose(BETA, { branch });
    expect(await runner.pullRequest(pull)).toMatchObject({ code: 0, commands: [] });
    expect(listKeys(github.read(github.headOf(pull)))).toEqual(['alpha', 'beta']);
  },
);

describe('symlinks and paths', () => {
  const outside = createTempDirectory();
  const privateFile = join(outside, 'private.yaml');
  fs.writeFileSync(privateFile, 'content: Outside text.\n');

  test.each([
    ['an entry that links out', { 'memories/beta.yaml': new Symlink(privateFile) }],
    ['a store that links out', { 'memories/alpha.yaml': null, memories: new Symlink(outside) }],
    ['a config that links out', { '.memprune.yaml': new Symlink(privateFile) }],
    ['a core file that links into .git', { 'CLAUDE.core.md': new Symlink('.git/config') }],
    ['a target that links out', { ...BETA, 'CLAUDE.md': new Symlink('../../x.md') }],
    ['a target that links to a workflow', { ...BETA, 'CLAUDE.md': new Symlink('.github/workflows/ci.yml') }],
    ['a target above the root', { '.memprune.yaml': { targets: ['../x.md'] } }],
    ['an absolute store', { '.memprune.yaml': { memories_dir: outside } }],
  ])('%s is an error, and is neither read nor written', async (_what, changes) => {
    const { runner, propose } = await createProject(BASE);
    const pull = propose(changes);
    const run = await runner.pullRequest(pull);
    expect(run).toMatchObject({ code: 1, writes: ['POST /issues/1/comments'] });
    expect(run.report.findings[0].rule).toBe('schema');
    expect(run.log + run.summary).not.toMatch(/Outside text|remote "origin"/);
  });

  test('a working directory that links out is refused', async () => {
    const { runner, propose } = await createProject(BASE);
    const run = await runner.pullRequest(propose({ app: new Symlink(outside) }), {
      inputs: { 'working-directory': 'app' },
    });
    expect(listLogMessages(run, 'error')).toEqual(['The working-directory "app" leads out of the workspace.']);
  });

  test('a target that links to a file in the repository stays a link', async () => {
    const linked = { ...BASE, 'CLAUDE.md': new Symlink('docs/agent.md'), 'docs/agent.md': BASE['CLAUDE.md'] };
    const { github, runner, propose } = await createProject(linked);
    await runner.pullRequest(propose(BETA));
    expect(github.changes('feature^', 'feature')).toEqual(['M docs/agent.md']);
  });
});

describe('a secret is never repeated', () => {
  const SECRET = ['ghp', 'k3Jd8sLq0Zp7Xw2Vb9Nm4Tc6Ry1Ue5Ia8Oh3'].join('_');
  const LEAK = toEntryFiles({ beta: { why: `It is ${SECRET}`, content: `Deploy with ${SECRET} only.` } });
  const LEAKED = buildFiles({ ...BASE, ...LEAK });

  function expectHidden(github, run) {
    const commits = github.ask('log', '--all', '--author=bot', '--patch', '--unified=0') ?? '';
    const added = commits.split('\n').filter((line) => !line.startsWith('-'));
    expect(JSON.stringify([run, github.pulls, added])).not.toContain(SECRET.slice(4, 16));
  }

  test.each([
    ['adds it', BASE, LEAK, 1],
    ['adds it in a broken file', BASE, { 'memories/beta.yaml': `content: x\npriority: ${SECRET}\n` }, 1],
    ['types it into the block', BASE, { 'CLAUDE.md': BASE['CLAUDE.md'].replace('English', SECRET) }, 1],
    ['adds it to the core file', BASE, { 'CLAUDE.core.md': `Use ${SECRET} here.\n` }, 1],
    ['edits it out', LEAKED, BETA, 0],
    ['deletes its entry', LEAKED, { 'memories/beta.yaml': null }, 0],
  ])('when a pull request %s', async (_what, base, changes, code) => {
    const { github, runner, propose } = await createProject(base);
    const pull = propose(changes);
    const run = await runner.pullRequest(pull);
    expect([run.code, pull.comments.length]).toEqual([code, 1]);
    expectHidden(github, run);
  });

  test('when the base removed it and the branch still holds it', async () => {
    const { github, runner, propose } = await createProject({ ...BASE, ...LEAK });
    const pull = propose(toEntryFiles({ gamma: 'Prefer small commits.' }));
    github.commit('main', { 'memories/beta.yaml': null });
    expectHidden(github, await runner.pullRequest(pull));
  });

  test('by a later push or a prune', async () => {
    const expired = toEntryFiles({ beta: { content: `Deploy with ${SECRET} only.`, active_until: '2026-01-01' } });
    const { github, runner } = await createProject({ ...BASE, ...expired });
    github.commit('main', { 'notes.txt': 'x' });
    const [pushed, pruned] = [await runner.push(), await runner.schedule()];
    expect([pushed.writes, pruned.writes, pruned.code]).toEqual([[], [], 1]);
    expectHidden(github, [pushed, pruned]);
  });
});

test('an edit to the file that an entry links to is a change to the memory', async () => {
  const linked = { 'rules/beta.yaml': 'content: One.', 'memories/beta.yaml': new Symlink('../rules/beta.yaml') };
  const { runner, propose } = await createProject({ ...BASE, ...linked });
  const { outputs } = await runner.pullRequest(propose({ 'rules/beta.yaml': 'content: Two.' }));
  expect(outputs.changed).toBe('1');
});
