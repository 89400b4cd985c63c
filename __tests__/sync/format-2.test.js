// What version 2.0.0 stored opens whole.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { createRepo } from '../support/repo.js';
import { findEntry, listVisibleLines, summarizeEvents, syncProject } from './fixtures.js';

const { files } = parse(readFileSync(new URL('../data/format-2.yaml', import.meta.url), 'utf8'));
const isGenerated = (path) => files[path].includes('memprune:begin');
const isIndexLine = (line) => /^(## Read the file|- .*: `\S+\.md`$)/.test(line);

test.each([
  ['with its history', [files, {}]],
  ['in a shallow clone', [files]],
  ['without git', []],
])('a build changes no entry, and only turns index lines into pointers, %s', async (_, ancestors) => {
  const after = await syncProject(files, ...ancestors);
  expect(after).toMatchObject({ applied: [], reverted: [], conflicts: [] });
  for (const [path, text] of Object.entries(files)) {
    if (!isGenerated(path)) expect(after.files[path]).toBe(text);
    else {
      const rules = listVisibleLines(text).filter((line) => !isIndexLine(line));
      expect(listVisibleLines(after.files[path])).toEqual(expect.arrayContaining(rules));
    }
  }
  for (const topic of ['memories/topics/releasing.md', 'CLAUDE-onboarding.md', 'memories/topics/before-a-refund.md'])
    expect(after.files['AGENTS.md'].split(`](${topic})`)).toHaveLength(2);
});

test.each([
  ['CLAUDE.md', 'with tabs', 'style'],
  ['AGENTS.md', 'each commit', 'sign-each-commit'],
  ['web/CLAUDE.md', 'Use hooks', '070-hooks'],
  ['memories/topics/releasing.md', 'Tag the commit', 'releasing'],
])('an edit of its block in %s is synced once', async (path, text, key) => {
  const after = await syncProject({ ...files, [path]: files[path].replace(text, `${text} today`) }, files, {});
  expect([summarizeEvents(after), after.conflicts]).toEqual([[`Updated ${key}`], []]);
  expect(findEntry(after.files, key).content).toContain(`${text} today`);
});

test('its archive is restored', () => {
  const repo = createRepo(files);
  repo.ok('restore', 'fax');
  expect(repo.read()).toContain('- Export invoices for fax.');
  expect(repo.json('list').entries.map(({ key }) => key)).toEqual(expect.arrayContaining(['fax', 'git', 'onboarding']));
});
