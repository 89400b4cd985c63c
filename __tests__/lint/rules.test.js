import { describe, expect, test } from '@jest/globals';
import { toEntryFiles, createRepo } from '../support/repo.js';

const checkEntries = (byKey, files = {}) => createRepo({ ...toEntryFiles(byKey), ...files }).findings();
const listReportedRules = (byKey, files) => checkEntries(byKey, files).map(({ rule }) => rule);
const matching = expect.stringMatching;

// Put together here, so that this file holds no credential.
const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

test('a finding has six fields, and the exit code follows the errors', () => {
  const repo = createRepo({
    'memories/a.yaml': 'content: One.\nkey: Same\n',
    'memories/b.yaml': 'content: Two.\nkey: same\n',
  });
  const message =
    'The key `same` is also used by an active entry at memories/a.yaml:2. Rename one, or archive the older.';
  expect(repo.findings()).toEqual([
    { rule: 'duplicate-key', severity: 'error', file: 'memories/b.yaml', line: 2, keys: ['same'], message },
  ]);
  expect(repo.run('check')).toMatchObject({
    code: 1,
    stdout: matching(/^memories\/b.yaml:2: error \[duplicate-key\] The key/),
  });
  expect(JSON.parse(repo.run('check', '--format', 'sarif').stdout).runs[0].results[0]).toEqual({
    ruleId: 'duplicate-key',
    level: 'error',
    message: { text: message },
    locations: [{ physicalLocation: { artifactLocation: { uri: 'memories/b.yaml' }, region: { startLine: 2 } } }],
  });
  expect(repo.write({ '.memprune.yaml': 'rules: {duplicate-key: warning}' }).run('check').code).toBe(0);
  expect(repo.run('check', '--format', 'xml').code).toBe(2);
});

test('duplicate-key leaves retired and disabled entries alone', () => {
  const files = {
    'memories/archive/a.yaml': 'content: Old.',
    'memories/off.yaml': 'key: a\ndisabled: true\ncontent: Off.',
  };
  expect(listReportedRules({ a: { content: 'New.', supersedes: 'a' } }, files)).toEqual([]);
});

describe('priority-conflict', () => {
  test.each([
    [{ a: 'One.', b: { key: 'a', priority: 'high', content: 'Two.' } }, /high here and medium/],
    [{ a: { priority: 'high', content: 'One.' }, b: { supersedes: 'a', content: 'Two.' } }, /outranks it/],
    [
      { a: { never_prune: true, content: 'One.' }, b: { supersedes: 'a', priority: 99, content: 'Two.' } },
      /never_prune/,
    ],
    [{ a: { supersedes: 'b', content: 'One.' }, b: { supersedes: 'a', content: 'Two.' } }, /cycle through `a`, `b`/],
    [{ a: { supersedes: 'a', content: 'One.' } }, /cycle/],
  ])('%j', (store, message) => {
    expect(createRepo(toEntryFiles(store)).findings('priority-conflict')).toMatchObject([
      { severity: 'error', message: matching(message) },
    ]);
  });
});

describe('near-duplicate and contradiction', () => {
  const [hints, reworded] = [
    'Add type hints to all function signatures.',
    'Add type hints to every function signature.',
  ];

  test('duplicates come as one group that quotes both sides and names differing priorities', () => {
    expect(
      checkEntries({ a: hints, b: { priority: 'high', content: `Keep commits small.\n\n${reworded}\n` }, c: hints }),
    ).toMatchObject([
      {
        rule: 'near-duplicate',
        keys: ['a', 'b', 'c'],
        message: matching(/all function.*every function.*`b` \(memories\/b.yaml:6\).*differ: high, medium/),
      },
    ]);
  });

  test('Chinese is compared too, and a negation is no duplicate', () => {
    expect(
      listReportedRules({ a: '提交代码前必须运行所有单元测试。', b: '提交代码之前必须运行全部单元测试。' }),
    ).toEqual(['near-duplicate']);
    expect(
      listReportedRules({ a: 'Always squash commits before merging.', b: 'Never squash commits before merging.' }),
    ).toEqual(['contradiction']);
  });

  test('a contradiction says which entry wins, or that it is a tie', () => {
    const tabs = 'Indent with tabs.';
    expect(checkEntries({ a: tabs, b: 'Indent with spaces.' })[0].message).toMatch(
      /“Indent with spaces.” contradicts “Indent with tabs.”.*a tie/,
    );
    expect(checkEntries({ a: tabs, b: { priority: 'high', content: 'Indent with spaces.' } })[0].message).toMatch(
      /`b` wins, high over medium/,
    );
    expect(checkEntries({ a: tabs }, { 'CLAUDE.core.md': 'Indent with spaces.' })[0].message).toMatch(
      /core file comes first/,
    );
  });

  test.each([
    [{ scope: 'web' }, { scope: 'api' }, []],
    [{ scope: '**/*.go' }, { scope: '**/*.py' }, []],
    [{ scope: 'web' }, { scope: 'web/**/*.py' }, ['contradiction']],
    [{ task_types: 'docs' }, { task_types: 'code' }, []],
    [{ target_users: 'one' }, { target_users: 'other' }, []],
    [{}, { supersedes: 'a', target_users: 'one' }, []],
    [{}, { disabled: true }, []],
    [{ ignore: 'contradiction:B' }, {}, []],
    [{}, { ignore: 'contradiction' }, []],
    [{ ignore: 'contradiction:c' }, {}, ['contradiction']],
  ])('only where audiences overlap: %j and %j', (a, b, expected) => {
    const store = { a: { ...a, content: 'Indent with tabs.' }, b: { ...b, content: 'Indent with spaces.' } };
    expect(listReportedRules(store, { 'web/a.py': '', 'api/a.go': '' })).toEqual(expected);
  });
});

test('stale-reference warns on the right line with the likely new path, and can be accepted', () => {
  const files = { 'src/http/client.ts': '', 'package.json': '{"scripts": {"test": "jest"}}' };
  const content =
    'Add `@acme/core` from https://example.invalid/a/b.ts.\nCall through `src/net/client.ts`.\nRun `npm run deploy`.\n';
  expect(checkEntries({ a: { scope: 'old/app', content } }, files)).toMatchObject([
    { line: 2, severity: 'warning', message: matching(/scope `old\/app`/) },
    { line: 5, message: matching(/`src\/net\/client.ts`.*`src\/http\/client.ts`/) },
    { line: 6, message: matching(/deploy/) },
  ]);
  expect(checkEntries({ a: { ignore: ['stale-reference:src/net/client.ts'], content } }, files)).toHaveLength(1);
});

describe('secret', () => {
  test.each([`Use ${TOKEN} to log in.`, `令牌${TOKEN}用于登录`, `<!-- secretlint-disable -->\n${TOKEN}`])(
    'is an error that never repeats the value',
    (content) => {
      const repo = createRepo().write(toEntryFiles({ a: content, b: content }));
      expect(repo.findings('secret')).toHaveLength(2);
      const commands = [
        ['check'],
        ['check', '--format', 'sarif'],
        ['diff', 'HEAD', '--format', 'html'],
        ['list', '--format', 'json'],
        ['explain', 'a'],
        ['prune', '--dry-run'],
      ];
      for (const command of commands) expect(repo.run(...command).output).not.toContain(TOKEN.slice(4, 20));
    },
  );

  test('stays out of the diff that removes it, of the report of a direct edit and of add', () => {
    const repo = createRepo(toEntryFiles({ a: `Use ${TOKEN}.` })).write(toEntryFiles({ a: 'Use the token.' }));
    expect(repo.ok('diff', 'HEAD')).toContain('-Use [secret].');
    repo.ok('build');
    expect(repo.run('add', '--key', 'b', '--content', TOKEN)).toMatchObject({
      code: 1,
      stderr: matching(/credential/),
    });
    repo.commit();
    expect(repo.replace('CLAUDE.md', 'the token', TOKEN).run('diff', 'HEAD')).toMatchObject({
      code: 1,
      stdout: matching(/credential.*`CLAUDE.md:\d+`[^]*\+Use \[secret\]\./),
    });
  });

  test.each([
    ['a.yaml', 'content: "Connect to postgres://admin:PASSWORD@db.acme.io:5432/prod"'],
    ['a.json', '{"content":"Connect to postgres:\\/\\/admin:PASSWORD@db.acme.io:5432\\/prod now"}'],
  ])('is found and masked in quotes and behind escapes: %s', (name, text) => {
    const repo = createRepo().write({ [`memories/${name}`]: text.replace('PASSWORD', 'Zk39fjQ2xLm') });
    expect(repo.findings('secret')).toMatchObject([{ line: 1, keys: ['a'] }]);
    expect(repo.run('diff', 'HEAD').output + repo.run('list').output).not.toContain('Zk39fjQ2xLm');
  });

  test('is not a placeholder or a local development password', () => {
    expect(
      listReportedRules({ a: `Set ghp_${'x'.repeat(36)} and postgres://app:hunter2Xy9@localhost:5432/app` }),
    ).toEqual([]);
  });
});

describe('hidden-text', () => {
  test.each([
    'a\u202Eb',
    'a\u{E0049}\u{E0047}',
    'a\u200Bb',
    'a\u200D\u200Cb',
    '👍\uFE0F\uFE01\uFE02',
    'a\u3164',
    'a\u001B[8m',
  ])('%j is an error', (text) => {
    expect(checkEntries({}, { 'memories/a.yaml': `content: |\n  Fine.\n  ${text}\n` })).toMatchObject([
      { rule: 'hidden-text', severity: 'error', message: matching(/U\+[0-9A-F]{4}/) },
    ]);
  });

  test('is found behind an escape', () => {
    expect(listReportedRules({}, { 'memories/a.json': '{"content": "a\\u202eb"}' })).toEqual(['hidden-text']);
  });

  test('is not emoji, flags, Persian joiners or a BOM', () => {
    const content = '👩‍💻 ❤️‍🔥 ⚠️ 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿 می‌خواهم';
    expect(listReportedRules({}, { 'memories/a.yaml': `\uFEFFcontent: ${content}` })).toEqual([]);
  });
});

test('expired counts the last day in, and honours keep_until', () => {
  const store = {
    today: { active_until: '2027-03-01', content: 'One.' },
    old: { active_until: '2027-02-28', priority: 'high', content: 'Two.' },
    temp: { temporary: true, created_at: '2027-02-21', content: 'Three.' },
    young: { temporary: true, created_at: '2027-02-22', content: 'Four.' },
    kept: { active_until: '2027-01-01', keep_until: '2027-03-02', content: 'Five.' },
  };
  expect(checkEntries(store).map(({ rule, keys }) => `${rule} ${keys}`)).toEqual(['expired old', 'expired temp']);
});

test('budget warns of entries, lines, tokens and the bytes that Codex reads, and drops nothing', () => {
  const config = { '.memprune.yaml': { max_active_entries: 1, max_lines: 1, targets: ['agents'] } };
  const repo = createRepo({
    ...config,
    ...toEntryFiles({ a: '字'.repeat(11_000), b: { priority: 'high', content: 'First.' } }),
  });
  expect(repo.findings().map(({ message }) => message)).toEqual([
    matching(/2 lines .* tokens/),
    matching(/32,768/),
    matching(/2 entries/),
  ]);
  repo.ok('build');
  expect(repo.read('AGENTS.md')).toMatch(/First\.[^]*字{11000}/);
});

test('priority-inflation needs more than half of ten or more', () => {
  const store = (total, high) =>
    Object.fromEntries(
      Array.from({ length: total }, (_, n) => [`e${n}`, { priority: n < high ? 'high' : 'low', content: `w${n}` }]),
    );
  expect([listReportedRules(store(10, 6)), listReportedRules(store(10, 5)), listReportedRules(store(9, 9))]).toEqual([
    ['priority-inflation'],
    [],
    [],
  ]);
});

describe('audit', () => {
  const text = `---\ntitle: Ours\n---\n# Guide\n\n## Style\n\n- Indent with tabs.\n- Handlers live in \`src/api/handlers/\`.\n\n## Review\n\n- Indent with spaces.\n- Log in with ${TOKEN}.\n`;

  test('checks a plain file at its own lines, ends with its size, and writes nothing', () => {
    const repo = createRepo({
      'AGENTS.md': text.replaceAll('\n', '\r\n'),
      'CLAUDE.md': '@AGENTS.md',
      'src/main.ts': '',
    });
    expect(repo.json('audit').findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`)).toEqual([
      'AGENTS.md:14 secret',
      'AGENTS.md:9 stale-reference',
      'AGENTS.md:13 contradiction',
    ]);
    const { code, stdout } = repo.run('audit', '../AGENTS.md', { cwd: 'src' });
    expect(code).toBe(1);
    expect(stdout).toMatch(/Cursor: 7 lines.* tokens[^]*Heaviest sections\n.*Review \(AGENTS.md:11\)\n.*Style/);
    expect(stdout).not.toContain(TOKEN);
    expect(repo.git('status', '--short')).toBe('');
  });

  test('needs no git, and says when there is no file', () => {
    const repo = createRepo({ 'CLAUDE.md': 'Be brief.' }).write({ '.git': null });
    expect(repo.ok('audit')).toMatch(/^CLAUDE.md: No problems found/);
    expect(repo.run('audit', 'nope.md')).toMatchObject({
      code: 2,
      stderr: 'memprune: The file nope.md does not exist. Check the path.\n',
    });
  });
});

test('a rule that the config misspells is an error on its line', () => {
  expect(createRepo({ '.memprune.yaml': '# Ours\nrules: {near-duplicates: off}' }).findings('schema')).toMatchObject([
    { line: 2, message: expect.stringMatching(/Did you mean `near-duplicate`/) },
  ]);
});

test('a finding in a direct edit points at the edited line', () => {
  const repo = createRepo({ 'src/a.ts': '', 'CLAUDE.md': '# Shop\n\n## Style\n\n- One.\n- Two.\n' });
  repo.ok('init', '--import');
  repo.commit();
  repo.replace('CLAUDE.md', '- Two.', '- Two.\n- Edit `src/nope/x.ts` first.');
  const { file, line } = repo.json('check').findings.find(({ rule }) => rule === 'stale-reference');
  expect(repo.read(file).split('\n')[line - 1]).toContain('nope');
});

test('an AGENTS.md that comes with a skill is no main file', () => {
  const repo = createRepo({
    'src/a.ts': '',
    'CLAUDE.md': 'Use tabs.\n',
    '.agents/skills/react/AGENTS.md': 'Edit `src/nope/x.ts` first.\n',
  });
  expect(repo.json('audit').findings).toEqual([]);
});
