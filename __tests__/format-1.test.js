// What version 1.0.0 stored opens whole.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { listBoxes, createProject, PRUNE_BRANCH } from './support/github-project.js';
import { createRepo, TODAY } from './support/repo.js';

const { files, pull: stored } = parse(readFileSync(new URL('data/format-1.yaml', import.meta.url), 'utf8'));
const listTextLines = (text) => text.split('\n').filter((line) => line && !/^(<!--|_Generated)/.test(line));
const isGenerated = (path) => /\.mdc?$/.test(path);

test('its entries, config and hit file load, and a build changes no entry and no line that an agent reads', () => {
  const repo = createRepo(files, '2026-06-01');
  repo.today = TODAY;
  const findings = repo.findings().map(({ rule, keys }) => `${rule} ${keys}`.trim());
  expect(findings).toEqual(['duplicate-load', 'expired banner', 'expired sale']);
  const listed = repo.json('list', '--status', 'all').entries;
  expect(listed).toHaveLength(9);
  expect(listed.find(({ key }) => key === 'errors').last_use).toEqual({ day: '2027-02-19', source: 'logs' });
  repo.ok('build');
  const toComparable = (all) =>
    Object.entries(all)
      .map(([path, text]) => [path, isGenerated(path) ? listTextLines(text) : text])
      .sort();
  // In a rule file, a relative link now starts from that file's directory.
  const rules = '.cursor/rules/memprune/always.mdc';
  const relinked = { ...files, [rules]: files[rules].replace('(docs/', '(../../../docs/') };
  expect(toComparable(repo.files())).toEqual(toComparable(relinked));
  repo.ok('restore', 'gone');
  expect(repo.read()).toContain('- Print receipts.');
});

test.each(['CLAUDE.md', 'AGENTS.md'])('an edit of its block in %s is filed once', (name) => {
  const repo = createRepo(files).replace(name, 'Export invoices for fax.', 'Export invoices as PDF.');
  repo.ok('build');
  expect(repo.json('list').entries).toHaveLength(8);
  expect(listTextLines(repo.read())).toEqual(listTextLines(files['CLAUDE.md'].replace('for fax', 'as PDF')));
});

test('an edit of a rule file that gets a new name is filed, and the old file goes', () => {
  const old = '.cursor/rules/memprune/api-000000.mdc';
  const { '.cursor/rules/memprune/api-cd4d00.mdc': text, ...others } = files;
  const repo = createRepo({ ...others, [old]: text }).replace(old, 'every route', 'every public route');
  repo.ok('build');
  expect([repo.has(old), repo.read('memories/routes.yaml')]).toEqual([false, expect.stringContaining('public route')]);
});

async function createOpenPull() {
  const { github, runner } = await createProject({ ...files, 'api/a.ts': '' }, '2026-06-01');
  github.commit('main', files);
  github.commit(PRUNE_BRANCH, stored.changes, stored.message);
  return { github, runner, pull: github.openPull(PRUNE_BRANCH, stored) };
}

test("its open prune pull request passes its check, and is rebuilt in place with the reviewer's answer", async () => {
  const { github, runner, pull } = await createOpenPull();
  const boxes = listBoxes(pull);
  expect(boxes).toEqual(['[x] banner expired', '[ ] sale expired', '[x] fax cold']);
  expect((await runner.pullRequest(pull)).code).toBe(0);
  expect((await runner.schedule()).code).toBe(0);
  expect([github.pulls.length, listBoxes(pull)]).toEqual([1, boxes]);
  github.merge(pull);
  expect(listTextLines(github.read('main'))).toEqual(listTextLines(stored.changes['CLAUDE.md']));
});

test('closing it declines its boxes', async () => {
  const { github, runner, pull } = await createOpenPull();
  github.close(pull);
  expect((await runner.schedule()).writes).toEqual([]);
});
