import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { planTopicRestore } from '../../src/prune/moves/restore.js';
import { assertProperty, buildFiles, loadStoreFromFiles } from '../support/core.js';
import { importFiles, pruned } from '../support/prune.js';

const HEADINGS = ['Code style', 'Architecture', 'Commands', 'Releasing', 'Notes', '项目结构', 'API', 'Setup'];
const BLOCKS = [
  (id) => `- Keep part ${id} small.`,
  (id) => `- Never remove part ${id}.`,
  (id) => `Never do these to part ${id}:\n\n- Paint ${id}\n- Sell ${id}`,
  (id) => `Part ${id} talks to the store.  \nIt has ${id} wheels.\nIt has ${id} doors.`,
  (id) => `1. Open part ${id}.\n2. Close part ${id}.\n   Then wait ${id} days.`,
  (id) => `\`\`\`sh\n# step ${id}\n\nstart-${id}\n\`\`\``,
  (id) => `| Part ${id} | Use |\n| - | - |\n| ${id} | none |`,
  (id) => `See [part ${id}](./docs/parts.md), [the top](#shop) and [more ${id}][ref].`,
];
const sections = fc.tuple(
  fc.constantFrom(...HEADINGS),
  fc.constantFrom('##', '##', '###', '###', '####'),
  fc.array(fc.constantFrom(...BLOCKS), { maxLength: 8, size: 'max' }),
  fc.constantFrom('\n\n', '\n\n', '\n\n\n', '\n\n---\n\n'),
);
const projects = fc
  .tuple(
    fc.array(sections, { minLength: 3, maxLength: 12, size: 'max' }),
    fc.integer({ min: 15, max: 70 }),
    fc.constantFrom('CLAUDE.md', 'AGENTS.md'),
  )
  .map(([parts, budget, main]) => {
    let id = 0;
    const bodies = parts.map(([, , blocks]) => blocks.map((block) => block(++id)).join('\n\n'));
    const texts = parts.map(
      ([heading, level, , separator], index) =>
        `${index ? level : '##'} ${heading} ${index}\n\n${bodies[index]}`.trimEnd() + separator,
    );
    const text = `# Shop\n\n[ref]: docs/parts.md\n\n${texts.join('').trimEnd()}\n`;
    return {
      main,
      bodies,
      budget,
      files: { [main]: text, 'docs/parts.md': '', '.memprune.yaml': `max_lines: ${budget}\n` },
    };
  });

const listLines = (text) =>
  text
    .replace(/\]\([^)]*\)/g, ']()')
    .split(/\r?\n/)
    .filter((line) => /\d/.test(line) && !line.startsWith('<!--'));

async function assertMoveProperties(before, { main, bodies, budget }) {
  const { files, boxes, after, needsPerson } = await pruned(before);
  const topics = boxes.flatMap(({ action, key }) => (action === 'move' ? key : []));
  const documents = [main, ...topics].map((path) => listLines(files[path]));
  for (const lines of bodies.map(listLines))
    expect(documents.some((document) => lines.every((line) => document.includes(line)))).toBe(true);
  for (const line of listLines(before[main]).filter((text) => /Never|Paint|Sell/.test(text)))
    expect(documents[0]).toContain(line);
  for (const path of topics) expect(files[main]).toContain(`](${path}`);
  expect(after.lines <= budget || needsPerson[0].includes(`of ${budget}`)).toBe(true);
  expect((await pruned(files)).proposed).toEqual([]);

  let restored = files;
  for (const path of topics.toSorted())
    restored = await buildFiles(restored, planTopicRestore(loadStoreFromFiles(restored), path));
  expect([restored[main], Object.keys(restored).sort()]).toEqual([before[main], Object.keys(before).sort()]);
}

const SAVED_FORMS = [(text) => text, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`, (text) => text.trimEnd()];

test('hand-written sections lie whole in one file, a second prune proposes nothing, and restore gives the same bytes', () =>
  assertProperty(
    fc.tuple(projects, fc.constantFrom(...SAVED_FORMS)),
    ([project, save]) =>
      assertMoveProperties({ ...project.files, [project.main]: save(project.files[project.main]) }, project),
    40,
  ));

test('the same holds for entries', () =>
  assertProperty(
    projects,
    async (project) => assertMoveProperties(await importFiles(project.files, [project.main]), project),
    15,
  ));
