// The ways back from a prune, through the CLI.
import { expect, test } from '@jest/globals';
import { renderSection } from '../support/prune.js';
import { createRepo, toEntryFiles } from '../support/repo.js';

const LONG = {
  '.memprune.yaml': 'max_lines: 20\n',
  'CLAUDE.md': `# Shop\n\n${renderSection('Architecture', 30)}#${renderSection('Queue', 30)}## Style\n\nUse tabs.\n`,
};
const SCRIPTS = Object.fromEntries(['build', 'seed', 'lint'].map((name) => [`scripts/${name}.sh`, `echo ${name}\n`]));

function createBuiltRepo(files) {
  const repo = createRepo(files);
  repo.ok('build');
  repo.commit();
  return repo;
}

/** Returns a repository whose entry `scripts` has lost its line on the seed script, and the key of that line. */
function pruneSeedScript(content) {
  const repo = createBuiltRepo({
    ...SCRIPTS,
    ...toEntryFiles({ scripts: { title: 'Scripts', content }, brief: 'Be brief.' }),
  });
  repo.commit('Remove the seed script', { 'scripts/seed.sh': null });
  const [{ key }] = repo.json('prune').proposals;
  repo.commit('Prune');
  return { repo, key };
}

const LIST = '- `scripts/build.sh`: builds\n- `scripts/seed.sh`: seeds the database\n- `scripts/lint.sh`: lints';

test.each([
  ['restore', (repo) => repo.ok('restore', 'architecture')],
  ['a revert', (repo) => repo.git('revert', '--no-edit', 'HEAD')],
])('after %s the file has its bytes back, and the move is not proposed again', (_, undo) => {
  const repo = createRepo(LONG);
  const before = repo.files();
  repo.ok('prune');
  repo.commit('Prune');
  undo(repo);
  expect(repo.files()).toEqual(before);
  expect(repo.json('prune', '--dry-run')).toMatchObject({
    proposals: [],
    needs_person: [expect.anything(), expect.stringContaining('reverted')],
  });
});

test('a heading that another file links to stays', () => {
  const repo = createRepo({ ...LONG, 'docs/a.md': 'See [the queue](../CLAUDE.md#queue).\n' });
  repo.ok('prune');
  expect(repo.read()).toMatch(/### Queue\n\n.*architecture\.md#queue/);
});

test('a reverted removal is not proposed again', () => {
  const { repo } = pruneSeedScript(LIST);
  repo.git('revert', '--no-edit', 'HEAD');
  expect(repo.json('prune', '--dry-run').proposals).toEqual([]);
});

test('a restored item does not take the sub-item of the one before it', () => {
  const { repo, key } = pruneSeedScript(LIST);
  repo.replace('CLAUDE.md', ': builds\n', ': builds\n  - Requires Docker.\n').ok('restore', key);
  expect(repo.read()).toMatch(/builds\n {2}- Requires Docker\.\n- `scripts\/seed/);
});

test('a row returns only into its table', () => {
  const { repo, key } = pruneSeedScript(
    '| Script | Use |\n| - | - |\n| `scripts/build.sh` | bundle |\n| `scripts/seed.sh` | data |',
  );
  repo.ok('archive', 'scripts');
  expect(repo.run('restore', key)).toMatchObject({ code: 2, stderr: expect.stringContaining('which is retired') });
  repo.ok('restore', key, 'scripts');
  expect(repo.read()).toContain('bundle |\n| `scripts/seed.sh`');
});

test('restore refuses a rule that another entry now has', () => {
  const repo = createBuiltRepo(toEntryFiles({ install: 'Use pnpm.', brief: 'Be brief.' }));
  repo.ok('archive', 'install');
  repo.write(toEntryFiles({ again: 'Use pnpm.' }));
  expect(repo.run('restore', 'install')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('`again` already has the text'),
  });
});

test('a restored entry follows the renaming of its section', () => {
  const repo = createRepo({
    'CLAUDE.md': '# Shop\n\n## Tests\n\n- Use jest.\n- Mock the clock.\n- Seed random data.\n',
  });
  repo.ok('import', '--by', 'item');
  repo.ok('archive', 'mock-the-clock');
  repo.commit();
  repo.replace('CLAUDE.md', '## Tests', '## Testing').ok('restore', 'mock-the-clock');
  expect([repo.read().match(/^## .*/gm), repo.read().includes('Mock the clock')]).toEqual([['## Testing'], true]);
});

test('an ignored archive directory holds back only what would be archived', () => {
  const ended = toEntryFiles({ staging: { active_until: '2020-01-01', content: 'Skip the staging deploy.' } });
  const repo = createBuiltRepo({ ...LONG, ...ended, '.gitignore': 'archive/\n' });
  const { proposals, needs_person } = repo.json('prune');
  expect([proposals.map(({ action }) => action), repo.has('memories/staging.yaml')]).toEqual([['move'], true]);
  expect(needs_person).toContainEqual(expect.stringContaining('`staging` cannot be archived'));
});

test('a reverted archival is not proposed again, but an entry that moved to a topic still expires', () => {
  const ended = { active_until: '2020-01-01' };
  const repo = createBuiltRepo(toEntryFiles({ sale: { ...ended, content: 'Mention the sale.' }, brief: 'Be brief.' }));
  repo.ok('prune');
  repo.commit('Prune');
  repo.git('revert', '--no-edit', 'HEAD');
  for (const fields of [{}, { load: 'on-demand' }]) {
    repo.write(toEntryFiles({ banner: { ...ended, ...fields, content: 'Show the banner.' } })).ok('build');
    repo.commit();
  }
  expect(repo.json('prune', '--dry-run').proposals.map(({ key }) => key)).toEqual(['banner']);
});
