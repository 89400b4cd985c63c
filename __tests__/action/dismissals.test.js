import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { runRules } from '../../src/lint/check.js';
import { getFindingId, isDismissible, planDismissals } from '../../src/lint/dismissals.js';
import { createMemoryContext } from '../../src/lint/memory.js';
import { assertProperty, buildFiles, loadStoreFromFiles, NOW } from '../support/core.js';

const listFindings = (files) => runRules(createMemoryContext(loadStoreFromFiles(files), NOW));

async function dismissFinding(files, finding) {
  const store = loadStoreFromFiles(files);
  expect(isDismissible(finding, store)).toBe(true);
  return buildFiles(files, planDismissals(store, [finding]));
}

const BLOCKS = [
  '- Read [the guide](docs/guide.md).',
  'Read [the plan](docs/plan.md) first,  \nand then\\\n[the notes](docs/notes.md).',
  '> Read [the quote](docs/quote.md).',
  '| Name | File |\n| - | - |\n| API | [API](docs/api.md) |',
  '## See [the index](docs/index.md)',
  '```sh\nnpm run deploy\n```',
  '- Always use tabs for indentation.\n- Never use tabs for indentation.',
];

test('a dismissal removes its finding and no other, and adds nothing but a comment', () => {
  const options = {
    blocks: fc.shuffledSubarray(BLOCKS, { minLength: 1 }),
    newline: fc.constantFrom('\n', '\r\n'),
    bom: fc.constantFrom('', '\uFEFF'),
    end: fc.constantFrom('', '\n'),
    index: fc.nat(),
  };
  return assertProperty(
    fc.record(options),
    async ({ blocks, newline, bom, end, index }) => {
      const text = (`${bom}# Notes\n\n` + blocks.join('\n\n') + end).replaceAll('\n', newline);
      const files = { 'CLAUDE.md': text, 'docs/other.md': 'Text\n', 'package.json': '{"scripts":{"test":"jest"}}' };
      const findings = await listFindings(files);
      const finding = findings[index % findings.length];
      const dismissed = await dismissFinding(files, finding);
      expect((await listFindings(dismissed)).map(getFindingId)).toEqual(
        findings.filter((each) => each !== finding).map(getFindingId),
      );
      expect(dismissed['CLAUDE.md'].replace(/ ?<!-- memprune-ignore.*?-->/, '').trimEnd()).toBe(text.trimEnd());
    },
    60,
  );
});

test.each([
  ['another entry', { 'memories/spaces.yaml': 'content: Never use tabs for indentation.\n' }],
  ['hand-written text', { 'CLAUDE.md': '- Never use tabs for indentation.\n' }],
])('an entry’s contradiction with %s is dismissed in an entry', async (_name, other) => {
  const files = await buildFiles({ 'memories/tabs.yaml': 'content: Always use tabs for indentation.\n', ...other });
  const [finding] = await listFindings(files);
  const dismissed = await dismissFinding(files, finding);
  expect([await listFindings(dismissed), dismissed['CLAUDE.md']]).toEqual([[], files['CLAUDE.md']]);
  expect(dismissed['memories/tabs.yaml']).toMatch(/ignore:[^]*contradiction:\w/);
});

test('a finding about a file that no agent loads is not offered for dismissal', async () => {
  const files = { 'CLAUDE.md': '- Be brief.\n', '.cursor/rules/style.md': '- Be kind.\n' };
  const findings = await listFindings(files);
  expect(findings.map((finding) => [finding.rule, isDismissible(finding, loadStoreFromFiles(files))])).toEqual([
    ['unloaded-file', false],
  ]);
});
