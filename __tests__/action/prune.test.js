import { describe, expect, test } from '@jest/globals';
import {
  listBoxes,
  buildFiles,
  toggleBox,
  listFindings,
  listKeys,
  createProject,
  PRUNE_BRANCH,
} from '../support/github-project.js';
import { renderSection } from '../support/prune.js';
import { addDays, toEntryFiles, TODAY } from '../support/repo.js';

const BANNER = { content: 'Show the spring banner.', active_until: '2027-02-01' };
const LEGACY = {
  content: 'Keep callbacks here.',
  scope: 'legacy',
  created_at: '2026-01-01',
  last_hit_at: '2026-10-02',
};
const CODE = { 'legacy/a.js': '1', 'src/a.js': '1' };
const BASE = buildFiles({ ...CODE, ...toEntryFiles({ alpha: 'Answer in English.', banner: BANNER, legacy: LEGACY }) });
const ANOTHER = toEntryFiles({ sale: { content: 'Mention the winter sale.', active_until: '2027-02-02' } });
const TOPIC = 'memories/topics/architecture.md';
const LONG = buildFiles({
  '.memprune.yaml': { max_lines: 20 },
  ...toEntryFiles({
    alpha: 'Answer in English.',
    parts: { title: 'Architecture', content: renderSection('Parts', 30).slice(10) },
  }),
});
const EDITED = { action: 'edited' };

/** A repository with recent work, whose first scheduled run has opened the prune pull request. */
async function proposed(files = BASE) {
  const { github, runner } = await createProject(files, '2026-06-01');
  const workOn = (day) => {
    github.today = day;
    github.commit('main', { 'src/a.js': day });
  };
  workOn(TODAY);
  const run = await runner.schedule();
  return { github, runner, run, workOn, pull: github.pull(1) };
}

test('the schedule opens one pull request that says what goes and why, and passes its own check', async () => {
  const { github, runner, run, pull } = await proposed();
  expect(run).toMatchObject({ code: 0, commands: [], outputs: { expired: '1', archived: '1', 'pr-number': '1' } });
  expect(pull).toMatchObject({ branch: PRUNE_BRANCH, base: 'main', title: 'memprune: archive 2 entries' });
  expect(listBoxes(pull)).toEqual(['[x] banner expired', '[x] legacy cold']);
  for (const text of [
    '**expired**: its end was 2027-02-01',
    '> Show the spring banner.',
    '2026-10-02',
    '**3 → 1 lines, ',
    '### Archive',
    'GitHub App token',
  ])
    expect(pull.body).toContain(text);
  expect(github.message(PRUNE_BRANCH).split('\n\n')[1]).toBe('- `banner`: expired\n- `legacy`: cold');
  expect(github.changes('main', PRUNE_BRANCH)).toEqual([
    'M CLAUDE.md',
    'A memories/archive/banner.yaml',
    'A memories/archive/legacy.yaml',
    'D memories/banner.yaml',
    'D memories/legacy.yaml',
  ]);
  expect(listKeys(github.read(PRUNE_BRANCH))).toEqual(['alpha']);
  expect(await runner.pullRequest(pull, { action: 'opened' })).toMatchObject({ code: 0, writes: [] });

  github.merge(pull, { squash: true });
  expect(await runner.push()).toMatchObject({ code: 0, writes: [] });
  const after = await runner.dispatch();
  expect(after).toMatchObject({ code: 0, writes: [], outputs: { 'pr-number': '' } });
  expect(after.summary).toMatch(/^\*\*Nothing to prune\.\*\*/);
});

test('an unchanged plan makes no commit and no edit on a later day, and a new one updates in place', async () => {
  const { github, runner, workOn, pull } = await proposed();
  workOn(addDays(TODAY, 7));
  expect((await runner.schedule()).writes).toEqual([]);

  github.commit('main', buildFiles({ ...BASE, ...ANOTHER }));
  await runner.push({ before: github.ask('rev-parse', 'main^') });
  expect(listBoxes(pull)).toEqual(['[x] banner expired', '[x] legacy cold']);
  expect(listKeys(github.read(PRUNE_BRANCH))).toEqual(['alpha', 'sale']);
  await runner.schedule();
  expect(listBoxes(pull)).toEqual(['[x] banner expired', '[x] sale expired', '[x] legacy cold']);
  expect(github.ask('rev-parse', `${PRUNE_BRANCH}^`)).toBe(github.tip());
  expect(github.pulls).toHaveLength(1);
});

describe('a box', () => {
  test('that is unticked fails the check until the rebuild, which keeps the entry', async () => {
    const { github, runner, workOn, pull } = await proposed();
    toggleBox(pull, 'legacy');
    const stale = await runner.pullRequest(pull);
    expect([stale.code, listFindings(stale)]).toEqual([1, ['stale-prune memories/archive/legacy.yaml:1']]);

    expect((await runner.pullRequest(pull, EDITED)).code).toBe(0);
    expect(pull.title).toBe('memprune: archive 1 entry, keep 1');
    expect(github.read(PRUNE_BRANCH, 'memories/legacy.yaml')).toMatch(
      /keep_until: 2027-03-31\ndeclined:\n {2}- \w+\n$/,
    );
    expect(listKeys(github.read(PRUNE_BRANCH))).toEqual(['alpha', 'legacy']);
    expect((await runner.pullRequest(pull)).code).toBe(0);
    expect(pull.comments.map(({ body }) => body.includes('stale-prune'))).toEqual([false]);
    expect(await stale.rerun()).toMatchObject({ code: 0, writes: [] });

    workOn(addDays(TODAY, 7));
    expect((await runner.schedule()).writes).toEqual([]);
    expect(listBoxes(pull)).toEqual(['[x] banner expired', '[ ] legacy cold']);
    github.merge(pull);
    expect((await runner.schedule()).writes).toEqual([]);
    workOn('2027-04-01');
    expect((await runner.schedule()).writes).toEqual([]);
  });

  test('that is ticked again retires the entry after all', async () => {
    const { github, runner, pull } = await proposed();
    const tree = github.treeOf(PRUNE_BRANCH);
    toggleBox(pull, 'banner');
    await runner.pullRequest(pull, EDITED);
    toggleBox(pull, 'banner');
    expect(listFindings(await runner.pullRequest(pull))).toEqual(['stale-prune memories/banner.yaml:1']);
    await runner.pullRequest(pull, EDITED);
    expect(github.treeOf(PRUNE_BRANCH)).toBe(tree);
  });

  test('that is unticked pins its topic, and has nothing take its place', async () => {
    const { github, runner, pull } = await proposed(LONG);
    expect(listBoxes(pull)).toEqual([`[x] ${TOPIC} over budget`]);
    toggleBox(pull, TOPIC);
    expect(listFindings(await runner.pullRequest(pull))).toEqual([`stale-prune ${TOPIC}:1`]);
    await runner.pullRequest(pull, EDITED);
    await runner.schedule();
    expect([pull.title, listBoxes(pull)]).toEqual(['memprune: keep 1 topic', [`[ ] ${TOPIC} over budget`]]);
    expect(github.changes('main', PRUNE_BRANCH)).toEqual(['M memories/parts.yaml']);
    expect(github.read(PRUNE_BRANCH, 'memories/parts.yaml')).toContain('load: always');
  });

  test.each([
    ['an entry', BASE, 'legacy', 'Keep callbacks here.'],
    ['a topic', LONG, TOPIC, 'number 30.'],
  ])('that was unticked too late has the push propose the return of %s', async (_, files, key, text) => {
    const { github, runner, pull } = await proposed(files);
    toggleBox(pull, key);
    github.merge(pull, { squash: true });
    expect(github.read('main')).not.toContain(text);
    await runner.push();
    expect(listBoxes(github.pull(2))).toEqual([`[x] ${key} unticked`]);
    expect((await runner.pullRequest(github.pull(2))).code).toBe(0);
    github.merge(github.pull(2));
    expect(github.read('main')).toContain(text);
    await runner.push();
    await runner.schedule();
    expect(listBoxes(github.openPullFrom(PRUNE_BRANCH) ?? { body: '' }).join()).not.toContain(key);
  });

  test('that is unticked during a run is not lost', async () => {
    const { github, runner, pull } = await proposed();
    github.commit('main', buildFiles({ ...BASE, ...ANOTHER }));
    github.intercept(/^POST \/git\/commits/, { before: () => toggleBox(pull, 'banner') });
    await runner.schedule();
    expect(listBoxes(pull)).toEqual(['[ ] banner expired', '[x] sale expired', '[x] legacy cold']);
    expect(listKeys(github.read(PRUNE_BRANCH))).toEqual(['alpha', 'banner']);
  });

  test('that the body lacks after a failed edit fails the check until the next run', async () => {
    const { github, runner, pull } = await proposed();
    github.commit('main', buildFiles({ ...BASE, ...ANOTHER }));
    github.intercept(/^PATCH \/pulls/, { status: 400 });
    expect((await runner.schedule()).code).toBe(1);
    expect(listFindings(await runner.pullRequest(pull))).toEqual(['stale-prune memories/archive/sale.yaml:1']);
    expect((await runner.schedule()).writes).toEqual(['PATCH /pulls/1']);
    expect((await runner.pullRequest(pull)).code).toBe(0);
  });

  test('is there for everything that the diff retires, however many are due', async () => {
    const due = Array.from({ length: 900 }, (_, n) => [`sale-${n}`, { ...BANNER, content: `Mention w${n}x.` }]);
    const { github, pull } = await proposed(buildFiles(toEntryFiles(Object.fromEntries(due))));
    const retired = github.changes('main', PRUNE_BRANCH).filter((change) => change.startsWith('D'));
    expect(pull.body.length).toBeLessThan(58_000);
    expect(retired).toHaveLength(listBoxes(pull).length);
    expect(pull.body).toContain('**Waiting for a later run:**');
  });
});

test('an edit of the title does not turn a failing check green', async () => {
  const rules = { '.memprune.yaml': { rules: { 'stale-reference': 'error' } } };
  const deleted = toEntryFiles({ removed: { content: 'Edit `src/gone.js` first.', priority: 'high' } });
  const { runner, pull } = await proposed(buildFiles({ ...BASE, ...rules, ...deleted }));
  expect((await runner.pullRequest(pull)).code).toBe(1);
  expect(await runner.pullRequest(pull, EDITED)).toMatchObject({ code: 1, writes: [] });
});

describe('closing it unmerged', () => {
  test('declines its boxes, even when the next batch differs, and an end returns after a window', async () => {
    const { github, runner, workOn, pull } = await proposed();
    github.close(pull);
    workOn(addDays(TODAY, 7));
    expect((await runner.schedule()).writes).toEqual([]);
    github.commit('main', buildFiles({ ...BASE, ...ANOTHER }));
    await runner.schedule();
    expect(listBoxes(github.pull(2))).toEqual(['[x] sale expired']);
    workOn(addDays(TODAY, 30));
    await runner.schedule();
    expect(listBoxes(github.pull(2))).toEqual(['[x] banner expired', '[x] sale expired']);
  });

  test('does not hold for an entry that is rewritten', async () => {
    const { github, runner, pull } = await proposed();
    github.deleteBranch(pull.branch);
    const changed = {
      banner: { ...BANNER, content: 'Show the green banner.' },
    };
    github.commit('main', buildFiles({ ...BASE, ...toEntryFiles(changed) }));
    await runner.schedule();
    expect(listBoxes(github.pull(2))).toEqual(['[x] banner expired']);
  });
});

test('with nothing left to propose it closes, and that is no refusal', async () => {
  const { github, runner, pull } = await proposed();
  const keptUntil = {
    banner: { ...BANNER, keep_until: '2027-03-05' },
    legacy: { ...LEGACY, keep_until: '2027-03-05' },
  };
  github.commit('main', toEntryFiles(keptUntil));
  await runner.push();
  expect([pull.state, github.tip(PRUNE_BRANCH)]).toEqual(['closed', undefined]);
  github.commit('main', toEntryFiles({ banner: BANNER }));
  await runner.schedule();
  expect(listBoxes(github.pull(2))).toEqual(['[x] banner expired']);
});

describe('an entry that changes while it is proposed', () => {
  // Long enough for git to see the move to the archive as a rename, with the priority far from the added lines.
  const content = Array.from({ length: 12 }, (_, n) => `Step ${n} of the old module is called w${n}x.`).join('\n');
  const entry = (priority) => toEntryFiles({ legacy: { priority, ...LEGACY, content } });

  test('fails the merge queue, which git would let through, and leaves with the push', async () => {
    const { github, runner, pull } = await proposed(buildFiles({ ...BASE, ...entry('medium') }));
    github.commit('main', entry('high'));
    const queued = await runner.mergeGroup(pull);
    expect([queued.code, queued.report.findings.map(({ rule }) => rule)]).toEqual([1, ['stale-prune']]);
    await runner.push();
    expect(listBoxes(pull)).toEqual(['[x] banner expired']);
    expect((await runner.mergeGroup(pull)).code).toBe(0);
  });

  test('leaves with a later push if the run of its own was dropped', async () => {
    const { github, runner, pull } = await proposed();
    github.commit('main', toEntryFiles({ legacy: { ...LEGACY, never_prune: true } }));
    github.commit('main', { 'notes.txt': 'x' });
    await runner.push();
    expect(listBoxes(pull)).toEqual(['[x] banner expired']);
  });
});

test('old hit files are folded into a prune, and alone cause none', async () => {
  const hits = { from: '2027-01-01', to: '2027-01-08', hits: { alpha: '2027-01-07' } };
  const alpha = toEntryFiles({ alpha: { content: 'Answer in English.', priority: 'high' } });
  const files = buildFiles({ ...alpha, 'memories/hits/2027-01-08-9f3c1a.yaml': hits });
  const { github, runner, run } = await proposed(files);
  expect(run).toMatchObject({ code: 0, writes: [] });
  expect(run.summary).toContain('**Hits have stopped:** The last hit file ends on 2027-01-08.');

  github.commit(
    'main',
    buildFiles({ ...files, ...ANOTHER, 'memories/hits/2027-01-01-0a0b0c.yaml': { to: '2027-01-01' } }),
  );
  await runner.schedule();
  expect(github.changes('main', PRUNE_BRANCH)).toContain('D memories/hits/2027-01-08-9f3c1a.yaml');
  expect(github.read(PRUNE_BRANCH, 'memories/hits/earlier.yaml')).toContain('alpha: 2027-01-07');
  expect(github.read(PRUNE_BRANCH, 'memories/alpha.yaml')).toBe(files['memories/alpha.yaml']);
});

test('with no store, it carries corrections and dead lines, and a declined one stays declined', async () => {
  const text = '# Shop\n\n- `src/fax.ts` - faxes\n- `src/tax/levy.ts` - taxes\n- `src/a.js` - the rest\n';
  const [fax, levy] = ['send(fax);\n'.repeat(9), 'levy(tax);\n'.repeat(9)];
  const { github, runner } = await createProject({
    ...CODE,
    'CLAUDE.md': text,
    'src/fax.ts': fax,
    'src/tax/levy.ts': levy,
  });
  github.commit('main', { 'src/fax.ts': null, 'src/tax/levy.ts': null, 'src/billing/levy.ts': levy });
  github.commit('main', { 'src/a.js': '2' });
  await runner.schedule();
  const pull = github.pull(1);
  expect(pull.title).toBe('memprune: make 1 correction, remove 1 dead passage');
  expect(pull.body).toMatch(/\+- `src\/billing\/levy.ts` - taxes[^]*> .- `src\/fax.ts` - faxes/);
  expect(github.changes('main', PRUNE_BRANCH)).toEqual(['M CLAUDE.md']);
  toggleBox(pull, 'CLAUDE.md:3');
  await runner.pullRequest(pull, EDITED);
  expect((await runner.pullRequest(pull)).code).toBe(0);
  github.merge(pull);
  expect(github.read('main')).toBe(text.replace('src/tax/', 'src/billing/'));
  expect((await runner.schedule()).writes).toEqual([]);
});

test('a count that drifts opens a pull request only once it is off by a fifth', async () => {
  const suite = (count) => ({ 'test/a.test.js': "test('it', run);\n".repeat(count) });
  const { github, runner } = await createProject({ ...CODE, 'CLAUDE.md': 'All 100 tests pass.\n', ...suite(100) });
  github.commit('main', suite(104));
  expect((await runner.schedule()).writes).toEqual([]);
  github.commit('main', suite(140));
  await runner.schedule();
  expect(github.read(PRUNE_BRANCH)).toBe('All 140 tests pass.\n');
});

test('a hand-written section that was merged against its unticked box is restored and pinned', async () => {
  const text = `# Shop\n\n${renderSection('Architecture', 30)}`;
  const { github, runner, pull } = await proposed({ '.memprune.yaml': 'max_lines: 20\n', 'CLAUDE.md': text });
  expect(listBoxes(pull)).toEqual([`[x] ${TOPIC} over budget`]);
  toggleBox(pull, TOPIC);
  github.merge(pull);
  await runner.push();
  expect(listBoxes(github.pull(2))).toEqual([`[x] ${TOPIC} unticked`]);
  expect(github.read(PRUNE_BRANCH)).toBe(text.replace('## Architecture\n', '$&\n<!-- memprune-keep -->\n'));
});
