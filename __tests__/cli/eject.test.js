import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createRepo, toEntryFiles } from '../support/repo.js';

const GUIDE =
  '# Shop\n\nWe sell bicycles.\n\nGit\n---\n\n- Rebase often.\n- Never push to main.\n- Squash.\n\n#### Tests\n\n```md\n<!-- memprune-keep -->\n```\n';

test.each([
  ['LF', GUIDE],
  ['CRLF and a BOM', `\uFEFF${GUIDE.replaceAll('\n', '\r\n')}`],
])('eject undoes an import of a file with %s, and keeps its symlink', (_, text) => {
  const repo = createRepo({
    'AGENTS.md': text,
    '.codex/config.toml': 'model = "x"\n',
    '.claude/settings.json': '{\n  "model": "x"\n}\n',
  }).link('CLAUDE.md', 'AGENTS.md');
  const original = repo.files();
  repo.ok('init', '--hooks', '--mcp', '--import');
  const adopted = repo.files();
  expect(repo.ok('eject', '--dry-run')).toMatch(/Would delete:[^]*\.memprune\.yaml[^]*archive is empty/);
  expect(repo.files()).toEqual(adopted);
  repo.ok('eject');
  expect(repo.files()).toEqual(original);
  expect(readlinkSync(join(repo.dir, 'CLAUDE.md'))).toBe('AGENTS.md');
  expect(repo.ok('eject')).toMatch(/no store/);
});

test('topics, scoped rules, the core text, unsynced edits and the archive all survive', () => {
  const repo = createRepo({
    '.memprune.yaml': 'targets: [claude, claude-rules]',
    '.pre-commit-config.yaml': '# memprune-build\n',
    'CLAUDE.core.md': 'We sell bicycles.\n',
    'CLAUDE.md': '## Local\n\n<!-- memprune-keep -->\n\nSee `gone.ts`. <!-- memprune-ignore stale-reference -->\n',
    'api/README.md': '',
    ...toEntryFiles({
      style: { why: 'Reviews were slow.', content: 'Be brief.' },
      routes: { scope: 'api', content: 'Read [this](api/README.md).' },
      tag: { section: 'Releasing', load: 'on-demand', content: 'Tag the release.' },
      fax: 'Send a fax.',
      paused: { disabled: true, content: 'Deploy daily.' },
    }),
  });
  repo.ok('archive', 'fax', '--reason', 'No fax machine.');
  repo.commit();
  repo.replace('CLAUDE.md', '- Be brief.\n', '- Be very brief.\n- Lint first.\n');
  expect(repo.ok('eject')).toMatch(
    /archive is now memories\/archive.md.* 2 retired[^]*by hand: .pre-commit-config.yaml\./,
  );

  const files = repo.write({ '.pre-commit-config.yaml': null }).files();
  const rule = Object.keys(files).find((path) => path.startsWith('.claude/'));
  expect(Object.keys(files).sort()).toEqual([
    rule,
    'CLAUDE.md',
    'api/README.md',
    'memories/archive.md',
    'memories/topics/releasing.md',
  ]);
  expect(JSON.stringify(files)).not.toMatch(/memprune|<!--/);
  expect(files['CLAUDE.md']).toMatch(/^## Local\n\nSee `gone.ts`.\n\nWe sell bicycles.\n/);
  for (const text of ['Be very brief.', 'Lint first.', 'memories/topics/releasing.md'])
    expect(files['CLAUDE.md']).toContain(text);
  expect(files['memories/topics/releasing.md']).toContain('Tag the release.');
  expect(files[rule]).toMatch(/^---\npaths:[^]*\]\(\.\.\/\.\.\/api\/README.md\)/);
  for (const text of ['Send a fax.', 'No fax machine.', 'Deploy daily.', 'Reviews were slow.'])
    expect(files['memories/archive.md']).toContain(text);
});

test('the review of an eject names the rules that lose protection, and no lost text', () => {
  const repo = createRepo({ 'CLAUDE.md': GUIDE });
  repo.ok('import');
  repo.commit();
  repo.ok('eject');
  expect(repo.json('diff', 'HEAD').alerts).toEqual([
    'Protected entry `never-push-to-main` is now unprotected text in `CLAUDE.md`.',
  ]);
});

test('a workflow with other steps stays, and a store that does not load is not ejected', () => {
  const workflow = 'jobs:\n  all:\n    steps:\n      - uses: team/memprune@v3\n      - run: make\n';
  const repo = createRepo({ '.github/workflows/memprune.yml': workflow, 'memories/a.yaml': 'content: [' });
  expect(repo.run('eject').code).toBe(1);
  expect(repo.git('status', '--short')).toBe('');
  expect(repo.write(toEntryFiles({ a: 'One.' })).ok('eject')).toMatch(/by hand: .github\/workflows\/memprune.yml/);
  expect(repo.files()).toEqual({ '.github/workflows/memprune.yml': workflow, 'CLAUDE.md': '- One.\n' });
});
