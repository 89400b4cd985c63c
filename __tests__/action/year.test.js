import { expect, test } from '@jest/globals';
import { listBoxes, toggleBox, createProject, PRUNE_BRANCH } from '../support/github-project.js';
import { addDays, toEntryFiles, Repo, TODAY } from '../support/repo.js';

const WEEKS = 52;
const BUDGET = 50;

/** Returns five entries. Each has words of its own, so that none is a duplicate. */
function createWeeklyEntries(week, day) {
  const rule = (name, fields) => [
    `${name}-${week}`,
    { content: `Call ${name}${week}x before w${week}${name}.`, created_at: day, ...fields },
  ];
  return Object.fromEntries([
    rule('campaign', { active_until: addDays(day, 20) }),
    rule('trial', { temporary: true }),
    rule('module', { scope: `src/m${week}` }),
    rule('habit', { last_hit_at: day }),
    rule('style', week > 0 ? { supersedes: [`style-${week - 1}`] } : {}),
  ]);
}

test('a year of weekly runs ends within budget, with every entry in force or restorable', async () => {
  const { github, runner } = await createProject({ 'README.md': 'A project.\n' }, '2026-06-01');
  const written = {};
  const answers = { merged: 0, unticked: 0, closed: 0 };
  const declined = new Map();
  const everProposed = new Set();
  const expectSuccess = async (running) => expect(await running).toMatchObject({ code: 0, commands: [] });

  for (let week = 0; week < WEEKS; week++) {
    const day = (github.today = addDays(TODAY, 7 * week));
    const added = createWeeklyEntries(week, day);
    Object.assign(written, added);
    // People keep working in one module, and an agent keeps to two habits.
    const hits = { from: addDays(day, -7), to: day, hits: { 'habit-0': day, 'habit-1': day } };
    const work = { 'src/m0/index.js': day, [`src/m${week}/index.js`]: day, [`memories/hits/${day}-000000.yaml`]: hits };
    github.commit('main', { ...toEntryFiles(added), ...work });

    await expectSuccess(runner.schedule());
    const pull = github.openPullFrom(PRUNE_BRANCH);
    if (!pull) continue;
    // A topic's box stands for other text whenever an entry joins it.
    const keys = listBoxes(pull)
      .map((box) => box.split(' ')[1])
      .filter((key) => key in written);
    for (const key of keys) everProposed.add(key);
    expect(keys.filter((key) => day < (declined.get(key) ?? ''))).toEqual([]);

    if (week % 13 === 7) {
      for (const key of keys) declined.set(key, addDays(day, 30));
      github.close(pull);
      answers.closed++;
    } else if (week % 13 !== 10) {
      if (week % 6 === 0) {
        toggleBox(pull, keys.at(-1));
        await expectSuccess(runner.pullRequest(pull, { action: 'edited' }));
        declined.set(keys.at(-1), addDays(day, 30));
        answers.unticked++;
      }
      github.merge(pull, { squash: week % 2 === 0 });
      answers.merged++;
    }
  }

  const clone = new Repo();
  clone.today = github.today;
  clone.git('clone', '--quiet', github.dir, '.');
  const listActiveKeys = () =>
    clone
      .json('list')
      .entries.map(({ key }) => key)
      .sort();
  const activeKeys = listActiveKeys();
  const files = clone.files();
  expect(answers).toEqual({ merged: 43, unticked: 7, closed: 4 });
  expect(clone.json('check').findings).toEqual([]);
  expect(clone.json('list').entries.filter(({ step }) => step === 'always').length).toBeLessThanOrEqual(BUDGET);
  expect(['habit-0', 'habit-1', 'module-0'].filter((key) => everProposed.has(key))).toEqual([]);
  expect(Object.keys(files).filter((path) => path.startsWith('memories/hits/'))).toHaveLength(7);

  const isKept = ([key, { content }]) =>
    (files[`memories/${key}.yaml`] ?? files[`memories/archive/${key}.yaml`])?.includes(content);
  expect(Object.entries(written).filter((entry) => !isKept(entry))).toEqual([]);
  expect(Object.keys(written)).toHaveLength(260);

  const archived = Object.keys(written).filter((key) => !activeKeys.includes(key) && !key.startsWith('style'));
  clone.ok('restore', ...archived);
  expect(listActiveKeys()).toEqual([...activeKeys, ...archived].sort());
}, 900_000);
