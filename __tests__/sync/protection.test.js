import { describe, expect, test } from '@jest/globals';
import { planVendorChanges } from '../../src/org/vendor.js';
import { buildFiles, loadStoreFromFiles } from '../support/core.js';
import { findEntry, summarizeEvents, syncProject, toEntryFiles } from './fixtures.js';

const STORE = toEntryFiles({
  '10-push': { key: 'push', never_prune: true, why: 'Incident 12', content: 'Never push to main.' },
  '20-list': {
    key: 'list',
    never_prune: true,
    bullet: false,
    content: 'Never do these:\n\n- Skip reviews\n\n- Rewrite history',
  },
  '30-style': { key: 'style', section: 'Style', content: 'Be brief.' },
});

describe.each(['CLAUDE.md', 'AGENTS.md'])('in %s', (path) => {
  async function editAndSync(from, to) {
    const before = await buildFiles({ ...STORE, '.memprune.yaml': `{order: path, targets: [${path}]}` });
    expect(before[path]).toMatch(from);
    return syncProject({ ...before, [path]: before[path].replace(from, to) }, before);
  }

  test.each([
    ['on its line', '- Never push to main.', '<!-- $& -->'],
    ['after its dash', 'Never push to main.', '<!-- $& -->'],
    ['on lines around it', '- Never push to main.', '<!--\n$&\n-->'],
    ['with its marker', /<!--.*\n- Never push to main\./, '<!--\n$&\n-->'],
    ['with no end', '- Never push to main.', '<!-- $&'],
    ['in part', '- Rewrite history', '<!-- $& -->'],
  ])('a red line that is commented out %s is a conflict', async (_, from, to) => {
    const { conflicts, files } = await editAndSync(from, to);
    expect(conflicts).toContainEqual(
      expect.objectContaining({ message: expect.stringMatching(/red line.*`never_prune`/) }),
    );
    expect(['push', 'list'].map((key) => findEntry(files, key))).toMatchObject([
      { status: 'active', content: 'Never push to main.' },
      { status: 'active', content: expect.not.stringContaining('<!--') },
    ]);
  });

  test('a comment beside a red line is an ordinary edit', async () => {
    const after = await editAndSync('to main.', 'to main. <!-- See the incident. -->');
    expect([summarizeEvents(after), after.conflicts]).toEqual([['Updated push'], []]);
  });

  const REASON = 'Every commit there starts a production deploy without any further review.';
  test.each([
    `- Push to staging.\n- Never push to main. ${REASON}`,
    `- Never push to staging.\n- Never push to main. ${REASON}`,
    `- Never push to main, because ${REASON}\n- Never push to release.`,
  ])('its key stays with it beside a similar bullet: %j', async (text) => {
    const { files } = await editAndSync('- Never push to main.', text);
    expect(findEntry(files, 'push')).toMatchObject({
      why: 'Incident 12',
      content: expect.stringMatching(/^Never push to main/),
    });
  });

  test.each([
    ['last', '- Rewrite history', '$&\n\n- Delete tags'],
    ['last, with no blank line', '- Rewrite history', '$&\n- Delete tags'],
    ['first', '- Skip reviews', '- Delete tags\n\n$&'],
  ])('an item that is added %s stays with its lead-in', async (_, from, to) => {
    const after = await editAndSync(from, to);
    expect(summarizeEvents(after)).toEqual(['Updated list']);
    expect(findEntry(after.files, 'list').content).toMatch(/^Never do these:[^]*Delete tags/);
  });

  test('text that a red line was worked into takes over its protection', async () => {
    const { files } = await editAndSync(
      /- Never push to main\.([^]*Be brief)\./,
      '$1 in each message that you write; avoid any direct push to main.',
    );
    const protectedTexts = loadStoreFromFiles(files).entries.flatMap(({ never_prune, content }) =>
      never_prune ? content : [],
    );
    expect(protectedTexts).toContainEqual(expect.stringContaining('avoid any direct push to main'));
  });
});

describe('an inherited entry', () => {
  async function editAndSync(from, to) {
    const files = {
      ...toEntryFiles({ own: { section: 'Style', content: 'Be brief.' } }),
      '.memprune.yaml': 'extends: acme/rules@main\norder: path',
    };
    const store = loadStoreFromFiles(toEntryFiles({ small: { title: 'Reviews', content: '- Keep changes small.' } }));
    const shared = { source: 'acme/rules@main', commit: '0123456', committedAt: '2027-01-01T00:00:00Z', store };
    const before = await buildFiles(files, planVendorChanges(loadStoreFromFiles(files), [shared]));
    return syncProject({ ...before, 'CLAUDE.md': before['CLAUDE.md'].replace(from, to) }, before);
  }

  test.each([
    ['reworded', 'small.', 'tiny.'],
    ['deleted', /## Reviews\n\n.*\n/, ''],
    ['moved', '## Reviews', '### Reviews'],
  ])('that is %s is a conflict that names its source', async (_, from, to) => {
    const after = await editAndSync(from, to);
    expect(after).toMatchObject({ applied: [], conflicts: [{ message: expect.stringContaining('acme/rules@main') }] });
  });

  test('does not take a bullet that is typed below it', async () => {
    const after = await editAndSync('small.', 'small.\n- Ask early.');
    expect([after.conflicts, findEntry(after.files, 'ask-early').origin.file]).toEqual([
      [],
      expect.not.stringContaining('vendor'),
    ]);
  });
});
