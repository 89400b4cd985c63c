// Prune through the CLI, on repositories with history.
import { expect, test } from '@jest/globals';
import { renderSection } from '../support/prune.js';
import { toEntryFiles, createRepo } from '../support/repo.js';

const getPlan = (repo, ...args) => repo.json('prune', '--dry-run', ...args);
const listProposals = (repo, ...args) =>
  getPlan(repo, ...args).proposals.map(({ action, key, reason }) => `${action} ${key} ${reason}`);
const toCodeFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, `${`// ${path}\n`.repeat(5)}`]));
const toDeletions = (...paths) => Object.fromEntries(paths.map((path) => [path, null]));

test('init --import and one prune shorten a long file, and list, explain and restore know of it', () => {
  const text = `# Shop\n\n## Style\n\n- Never log card numbers.\n\n${renderSection('Architecture', 250)}`;
  const repo = createRepo({ 'CLAUDE.md': text });
  expect(repo.ok('init', '--import')).toContain('over its budget');
  repo.commit();
  expect(repo.ok('prune', '--dry-run', '--format', 'markdown')).toMatch(
    /^\*\*254 → 5 lines, [\d,]+ → \d+ tokens in every session\*\*\n\n### Outline[^]*### Move[^]*<details>/,
  );
  expect(repo.git('status', '--short')).toBe('');
  expect(repo.ok('prune')).toMatch(/^Pruned: 254 → 5 lines/);
  repo.commit('Prune');
  expect(repo.json('list').entries).toMatchObject([
    { step: 'always' },
    { key: 'architecture', step: 'on demand', tokens: expect.any(Number) },
  ]);
  expect(repo.ok('explain', 'architecture')).toMatch(/on demand.*topic file is memories\/topics\/architecture.md/);
  expect(repo.json('log', 'architecture').events[0].change).toBe('moved');
  expect([repo.findings(), repo.ok('prune')]).toEqual([[], 'Nothing to prune.\n']);
  repo.ok('restore', 'architecture');
  expect([repo.has('memories/topics'), repo.read()]).toEqual([false, expect.stringContaining('number 250.')]);
});

test('--scope narrows the plan', () => {
  const ended = { active_until: '2020-01-01' };
  const repo = createRepo({
    'web/a.ts': '',
    ...toEntryFiles({ c: { ...ended, scope: 'web', content: 'Three.' }, d: { ...ended, content: 'Four.' } }),
  });
  expect(listProposals(repo, '--scope', 'web')).toEqual(['archive c expired']);
});

test('an entry is dead only if git shows that all it is about was removed', () => {
  const repo = createRepo({
    ...toCodeFiles(
      'src/main.ts',
      'tools/gen.py',
      'legacy/app/a.ts',
      'docs/old.md',
      'src/billing/levy.ts',
      'apps/desk/a.ts',
    ),
    ...toEntryFiles({
      removed: 'Regenerate with `tools/gen.py`.',
      scoped: { scope: 'legacy/app', content: 'Round half up.' },
      titled: { title: 'Desktop (`apps/desk/`)', content: 'It starts slowly.' },
      red: { title: 'Desktop keys (`apps/desk/`)', never_prune: true, content: 'Never ship them.' },
      pointer: 'Sign your commits (see `docs/old.md`).',
      example: 'Validate every request body with zod, as in:\n- `src/main.ts`\n\nIt replaces `tools/gen.py`.',
      rule: { title: 'Store all times in UTC', content: 'See `docs/old.md`.' },
      banned: 'Do not bring back `tools/gen.py`.',
      accepted: { ignore: 'stale-reference', content: 'Rebuild with `tools/gen.py`.' },
      unlike: 'Write all new code in TypeScript, unlike `legacy/app/`.',
      chinese: '提交前必须运行测试并更新 `tools/gen.py`。',
      second: '`tools/gen.py` is slow, so run the tests first.',
      duty: '`tools/gen.py`: must pass before each commit',
      leaving: { title: 'Migrating away from `legacy/app/`', content: 'Write new screens in React.' },
      moved: { scope: 'src/billing/', content: 'Tax is in cents.' },
    }),
  });
  repo.git('mv', 'src/billing', 'src/money');
  const commit = repo.commit('Clear out', toDeletions('tools', 'legacy', 'docs', 'apps')).slice(0, 7);
  const { proposals, needs_person } = getPlan(repo);
  expect(
    proposals.filter(({ action }) => action !== 'correct').map(({ key, evidence }) => `${key}: ${evidence}`),
  ).toEqual([
    `removed: \`tools/gen.py\` was removed in ${commit} on 2027-03-01`,
    `scoped: its scope \`legacy/app\` was removed in ${commit} on 2027-03-01`,
    `titled: \`apps/desk/\` was removed in ${commit} on 2027-03-01`,
  ]);
  expect(needs_person).toContainEqual(expect.stringMatching(/^`red` is protected, but `apps\/desk\/` was removed/));
  expect(listProposals(repo.write({ '.memprune.yaml': 'rules: {stale-reference: off}' }))).toEqual([]);
});

const FILES = `# Shop

## Files

- \`src/cart.ts\` - the cart
- \`src/fax.ts\` - sends faxes
  in batches
- \`src/pager.ts\` - pages
- \`src/tax/levy.ts\` - taxes

| File | Job |
| - | - |
| \`src/telex.ts\` | telexes |
| \`src/cart.ts\` | carts |

\`\`\`
src/
├── cart.ts
├── modem/
│   └── dial.ts
├── till.ts
└── shelf.ts
\`\`\`

## Desktop (\`apps/desk/\`)

It starts slowly.

## Web (\`apps/web/\`)

It starts fast.
`;
const SHORTER = FILES.replace(/- `src\/fax[^]*pages\n/, '')
  .replace(/.*telex.*\n/, '')
  .replace(/.*modem.*\n.*\n/, '')
  .replace(/## Desktop[^]*slowly.\n\n/, '')
  .replace('src/tax/', 'src/duty/');

function createDecayedRepo(text = FILES, prepare = () => undefined) {
  const deleted = ['src/fax.ts', 'src/pager.ts', 'src/telex.ts', 'src/modem/dial.ts', 'apps/desk/a.ts'];
  const repo = createRepo({
    'CLAUDE.md': text,
    ...toCodeFiles('src/cart.ts', 'src/till.ts', 'src/shelf.ts', 'src/tax/levy.ts', 'apps/web/b.ts', ...deleted),
  });
  repo.git('mv', 'src/tax', 'src/duty');
  repo.commit('Clear out', toDeletions(...deleted));
  prepare(repo);
  repo.commit();
  return repo;
}

test.each([
  ['\n', ''],
  ['\r\n', '\uFEFF'],
])('with no store, prune corrects and removes lines that end in %j, and no other byte', (end, bom) => {
  const saved = (text) => bom + text.replaceAll('\n', end);
  const repo = createDecayedRepo(saved(FILES));
  repo.ok('prune');
  expect([repo.read(), repo.git('status', '--short')]).toEqual([saved(SHORTER), 'M CLAUDE.md']);
});

test('text that git does not hold, or that is accepted, stays in a plain file', () => {
  const repo = createDecayedRepo(FILES.replace('- pages', '- pages <!-- memprune-ignore stale-reference -->'));
  repo.replace('CLAUDE.md', 'sends faxes', 'sends many faxes').ok('prune');
  expect(repo.read()).toMatch(/many faxes[^]*pager/);
  expect(repo.read()).not.toContain('telex');
});

test('an item stays with an order that hangs from it', () => {
  const repo = createDecayedRepo(FILES.replace('- pages', '- pages\n  - Always write a unit test for a helper.'));
  repo.ok('prune');
  expect(repo.read()).toMatch(/pager.*\n.*unit test/);
});

test.each(['Things you must never do', '🚫 Red lines', '禁止事项'])(
  'all that stands under "%s" is protected',
  (heading) => {
    const repo = createRepo({
      'CLAUDE.md': `# Shop\n\n## ${heading}\n\n### Git\n\n- Rewrite history\n- Skip hooks\n\n## Style\n\nUse tabs.\n`,
    });
    repo.ok('init', '--import');
    const texts = Object.values(repo.files()).filter((text) => text.includes('never_prune: true'));
    expect(texts).toEqual([expect.stringMatching(/Rewrite history\n.*Skip hooks/)]);
  },
);

test('a correction is named by the line that the reviewer sees, and the same finding is told once', () => {
  const repo = createDecayedRepo(`${FILES}\nSign it (see \`src/fax.ts\`).\n\nTest it (see \`src/fax.ts\`).\n`);
  const { proposals, needs_person } = getPlan(repo);
  expect(proposals.find(({ action }) => action === 'correct').key).toBe('CLAUDE.md:9:4');
  expect(needs_person).toEqual([expect.stringMatching(/CLAUDE.md:\d+`.*CLAUDE.md:\d+`/)]);
});

test('the topics of a main file in .claude/ lie outside it', () => {
  const repo = createRepo({
    'a.md': '',
    '.claude/CLAUDE.md': `# Shop\n\n${renderSection('Architecture', 250)}See [a](../a.md).\n`,
  });
  repo.ok('init');
  repo.ok('prune');
  expect(repo.read('memories/topics/architecture.md')).toContain('[a](../../a.md)');
});

test.each([
  ['in order', (keys) => keys],
  ['backwards', (keys) => keys.toReversed()],
])('dead lines of an entry go to the archive, and come back %s', (_, order) => {
  const repo = createDecayedRepo(FILES, (each) => each.ok('init', '--import'));
  const before = repo.read();
  const keys = repo
    .json('prune')
    .proposals.filter(({ action }) => action !== 'correct')
    .map(({ key }) => key);
  const text = (file) => file.replace(/^<!--.*\n/gm, '').replace(/\n+/g, '\n');
  expect([keys.length, text(repo.read())]).toEqual([5, text(SHORTER)]);
  for (const key of order(keys)) repo.ok('restore', key);
  expect(repo.read().replace(/^<!--.*\n/gm, '')).toBe(
    before.replace(/^<!--.*\n/gm, '').replace('src/tax/', 'src/duty/'),
  );
  expect([repo.has('memories/archive'), listProposals(repo)]).toEqual([false, []]);
});
