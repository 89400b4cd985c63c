import { describe, expect, test } from '@jest/globals';
import { buildFiles, createProject, listLogMessages } from '../support/github-project.js';
import { toEntryFiles } from '../support/repo.js';
import { startSlackEmulator, startProxy, startMockServer } from '../support/servers.js';

const START = toEntryFiles({ tabs: 'Indent with tabs.' });
const HOSTILE = '<!channel> & <https://evil.example|docs> <ac:structured-macro ac:name="html"/> ]]>';
const CHANGE = toEntryFiles({ pnpm: { content: `Install with pnpm. ${HOSTILE}`, why: HOSTILE } });
const TOKEN = 'confluence-test-token';
const CREDENTIALS = Buffer.from(`bot@example.invalid:${TOKEN}`).toString('base64');

async function pushChange(change = CHANGE) {
  const { github, runner, propose } = await createProject(buildFiles(START));
  github.commit('main', change);
  const link = `${github.serverUrl}/${github.fullName}/commit/${github.tip()}`;
  return {
    github,
    runner,
    propose,
    link,
    push: (inputs) => runner.push({ inputs: { regenerate: 'never', ...inputs } }),
  };
}

/** As much of Confluence Cloud's API as is used, with its rule that titles are unique in a space. */
async function confluence() {
  const pages = [];
  const site = await startMockServer(({ method, path, headers, body }) => {
    const { pathname, searchParams: query } = new URL(path, site.url);
    if (headers.authorization !== `Basic ${CREDENTIALS}`) return [401];
    if (pathname === '/wiki/api/v2/spaces')
      return [200, { results: query.get('keys') === 'ENG' ? [{ id: '42' }] : [] }];
    if (pathname !== '/wiki/api/v2/pages') return [404];
    const named = (spaceId, title) => pages.filter((page) => page.spaceId === spaceId && page.title === title);
    if (method === 'GET') return [200, { results: named(query.get('space-id'), query.get('title')) }];
    if (named(body.spaceId, body.title).length > 0) return [400];
    pages.push({ id: String(pages.length + 1), ...body });
    return [200, pages.at(-1)];
  });
  const inputs = {
    'confluence-url': site.url,
    'confluence-user': 'bot@example.invalid',
    'confluence-token': TOKEN,
    'confluence-space': 'ENG',
  };
  return { ...site, pages, inputs };
}

const listFailures = (run) => listLogMessages(run, 'warning').filter((message) => message.startsWith('Not published'));
const stripMasks = ({ log, summary }) => log.replace(/^::add-mask::.*$/gm, '') + summary;

test('Slack gets the summary, in which no text is markup', async () => {
  const [slack, { push, link }] = await Promise.all([startSlackEmulator(), pushChange()]);
  const run = await push({ 'slack-webhook': slack.webhook });
  expect([run.code, listFailures(run)]).toEqual([0, []]);
  expect((await slack.messages()).map((text) => text.replace(/[\d,]+(?= tokens| →| of)/g, 'N').split('\n'))).toEqual([
    [
      'example-org/project · Memory: 1 added · 1 warning',
      '• added `pnpm` (medium; all): &lt;!channel&gt; &amp; &lt;https://evil.example|docs&gt; &lt;ac:structured-macro ac:name="html"/&gt; ]]&gt;',
      'Task types affected: all tasks (+1, +N tokens)',
      'CLAUDE.md: N → N of 300 lines (without blanks and comments), about N → N of N tokens.',
      link,
    ],
  ]);
  expect(stripMasks(run)).not.toContain('X000000001');
});

test('a large change fits one Slack message', async () => {
  const many = Array.from({ length: 300 }, (_, at) => ({
    key: `k${at}`,
    content: `Part ${at}.`,
    why: '& '.repeat(200),
  }));
  const [slack, { push }] = await Promise.all([
    startMockServer(() => [200, 'ok']),
    pushChange({ 'memories/many.yaml': JSON.stringify(many) }),
  ]);
  await push({ 'slack-webhook': slack.url });
  const [{ body }] = slack.calls;
  expect(body).toMatchObject({ mrkdwn: false, text: expect.stringContaining('\n… and 290 more changes\n') });
  expect(body.text.length).toBeLessThan(40_000);
});

test('Confluence gets one page, however often the job runs', async () => {
  const [site, { push, github, link }] = await Promise.all([confluence(), pushChange()]);
  const run = await push({ ...site.inputs, 'confluence-url': `${site.url}/wiki/`, 'confluence-parent': '7' });
  const again = await run.rerun();
  expect([listFailures(run), listFailures(again)]).toEqual([[], []]);
  const title = `Memory changes in example-org/project at ${github.tip().slice(0, 12)}`;
  expect(site.pages).toMatchObject([
    { spaceId: '42', parentId: '7', status: 'current', title, body: { representation: 'storage' } },
  ]);
  const { value } = site.pages[0].body;
  expect(value).toContain(
    '<td>added</td><td><code>pnpm</code></td><td>medium</td><td>all</td><td>&lt;!channel&gt; &amp; ',
  );
  expect(value).toContain(`<a href="${link}">`);
  expect([...new Set(value.match(/(?<=<)[^/][^ >]*/g))].sort().join(' ')).toBe(
    'a code h3 p pre strong table tbody td th tr',
  );
  expect(listLogMessages(run, 'add-mask')).toEqual(expect.arrayContaining([TOKEN, CREDENTIALS]));
  expect(stripMasks(run)).not.toMatch(new RegExp(`${TOKEN}|${CREDENTIALS}`));
});

test('a secret in an entry reaches neither', async () => {
  const secret = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const leak = toEntryFiles({ leak: { content: `Push with ${secret} today.`, why: `Use ${secret} here.` } });
  const [slack, site, { push }] = await Promise.all([
    startMockServer(() => [200, 'ok']),
    confluence(),
    pushChange(leak),
  ]);
  await push({ 'slack-webhook': slack.url, ...site.inputs });
  for (const sent of [slack.calls[0].body.text, site.pages[0].body.value]) {
    expect(sent).toContain('[secret]');
    expect(sent).not.toContain(secret);
  }
});

test('a failure warns, names no secret, and does not stop the other', async () => {
  const elsewhere = await startMockServer(() => [200, 'ok']);
  const slack = await startMockServer(({ path }) => [307, `Moved from ${path}`, { location: elsewhere.url }]);
  const [site, { push }] = await Promise.all([confluence(), pushChange()]);
  const run = await push({ 'slack-webhook': `${slack.url}/secret-path`, ...site.inputs });
  expect([run.code, listFailures(run)]).toEqual([0, ['Not published to Slack. Slack answered 307.']]);
  expect([site.pages.length, elsewhere.calls]).toEqual([1, []]);
  expect(stripMasks(run)).not.toContain('secret-path');
});

test.each([
  [
    { 'confluence-token': 'wrong' },
    "Confluence answered 401. Check the address, the token and its user's rights in the space. A token with scopes needs read:space:confluence, read:page:confluence and write:page:confluence.",
  ],
  [{ 'confluence-space': 'OPS' }, 'Confluence shows this user no space with the key OPS.'],
  [{ 'confluence-token': '' }, 'Set the input confluence-token too.'],
  [
    { 'confluence-url': 'not an address' },
    'The Confluence address must be an http or https address with no user name in it.',
  ],
])('%j is a warning', async (inputs, message) => {
  const [site, { push }] = await Promise.all([confluence(), pushChange()]);
  const run = await push({ ...site.inputs, ...inputs });
  expect([run.code, listFailures(run), site.pages]).toEqual([0, [`Not published to Confluence. ${message}`], []]);
});

test('nothing is published for a pull request, another branch, or a push that changes no memory', async () => {
  const [slack, { runner, propose, push }] = await Promise.all([
    startMockServer(() => [200, 'ok']),
    pushChange({ 'README.md': 'Hello\n' }),
  ]);
  const inputs = { 'slack-webhook': slack.url };
  const runs = [
    await push(inputs),
    await runner.pullRequest(propose(CHANGE), { inputs }),
    await runner.push({ branch: 'feature', inputs }),
  ];
  expect([runs.map(({ code }) => code), slack.calls]).toEqual([[0, 0, 0], []]);
});

describe('each change is published once', () => {
  const BETA = toEntryFiles({ beta: 'Keep functions short.' });
  const GAMMA = toEntryFiles({ gamma: 'Prefer small commits.' });

  async function listening() {
    const slack = await startMockServer(() => [slack.status ?? 200, 'ok']);
    const made = await pushChange();
    const inputs = { 'slack-webhook': slack.url };
    const told = () => slack.calls.map(({ body }) => body.text.match(/(?<=• added `)\w+/g).join(' '));
    return { ...made, slack, inputs, told };
  }

  test('though its own run was replaced by a later one, and whichever run is run again', async () => {
    const [{ github, push, slack, inputs, told }, site] = await Promise.all([listening(), confluence()]);
    const start = github.tip();
    const first = await push({ ...inputs, ...site.inputs });
    github.commit('main', BETA);
    const last = github.commit('main', { 'notes.txt': 'x' });
    const second = await push({ ...inputs, ...site.inputs });
    for (const run of [first, second]) expect(await run.rerun()).toMatchObject({ code: 0, writes: [] });
    expect(told()).toEqual(['pnpm', 'beta']);
    expect(slack.calls[1].body.text).toContain(`/compare/${start}...${last}`);
    expect(site.pages.map(({ body }) => body.value.includes('<code>beta</code>'))).toEqual([false, true]);
  });

  test('though Slack was down', async () => {
    const { github, push, slack, inputs, told } = await listening();
    slack.status = 503;
    expect(listFailures(await push(inputs))).toHaveLength(1);
    slack.status = 200;
    github.commit('main', BETA);
    await push(inputs);
    expect(told()).toEqual(['pnpm', 'beta pnpm']);
  });

  test('after the history was rewritten', async () => {
    const { github, runner, push, inputs, told } = await listening();
    const [before, dropped] = [github.tip(), await push(inputs)];
    github.setTip('main', github.writeCommit(github.writeTree(github.treeOf('main'), GAMMA), [], 'Start again'));
    await runner.push({ before, forced: true, inputs });
    await dropped.rerun();
    expect(told()).toEqual(['pnpm', 'gamma']);
  });

  test('to each of two channels', async () => {
    const { push, slack, told } = await listening();
    for (const channel of ['a', 'b']) await push({ 'slack-webhook': `${slack.url}/${channel}` });
    expect(told()).toEqual(['pnpm', 'pnpm']);
  });

  test('by a token that cannot record it', async () => {
    const { runner, inputs, told } = await listening();
    const run = await runner.push({ inputs, token: 'read-only-token' });
    expect(listLogMessages(run, 'notice').at(-1)).toMatch(
      /^memprune cannot record what Slack was told.*`contents: write`/,
    );
    expect(listFailures(await run.rerun())).toEqual([expect.stringContaining('The first attempt may have posted it')]);
    expect(told()).toEqual(['pnpm']);
  });

  test('though the bot then syncs a direct edit in a commit of its own', async () => {
    const { github, runner, slack, inputs } = await listening();
    await runner.push({ inputs });
    github.commit('main', { 'CLAUDE.md': github.read('main').replace('with tabs', 'with two spaces') });
    await runner.push({ inputs });
    expect(github.read('main', 'memories/tabs.yaml')).toContain('two spaces');
    github.commit('main', { 'notes.txt': 'x' });
    await runner.push({ inputs });
    expect(slack.calls.map(({ body }) => body.text.match(/• \w+ `\w+`/g))).toEqual([
      ['• added `pnpm`'],
      ['• changed `tabs`'],
    ]);
  });
});

test('GitHub’s API, Slack and Confluence are reached through the runner’s proxy', async () => {
  const [slack, site, way, { github, runner }] = await Promise.all([
    startMockServer(() => [200, 'ok']),
    confluence(),
    startProxy(),
    pushChange(),
  ]);
  const run = await runner.push({
    env: { ...way.env, GITHUB_API_URL: way.toProxiedUrl(github.apiUrl) },
    inputs: {
      ...site.inputs,
      'confluence-url': way.toProxiedUrl(site.url),
      'slack-webhook': way.toProxiedUrl(slack.url),
    },
  });
  expect([run.code, listFailures(run), slack.calls.length, site.pages.length]).toEqual([0, [], 1, 1]);
  expect([github.apiUrl, slack.url, site.url].map(way.hasForwardedTo)).toEqual([true, true, true]);
});

test('an edit to a CLAUDE.md with no store is published too', async () => {
  const [slack, { github, runner }] = await Promise.all([
    startMockServer(() => [200, 'ok']),
    createProject({ 'CLAUDE.md': '# Style\n\n- Indent with tabs.\n' }),
  ]);
  const tip = github.commit('main', { 'CLAUDE.md': '# Style\n\n- Indent with two spaces.\n' });
  await runner.push({ inputs: { 'slack-webhook': slack.url } });
  expect(slack.calls.map(({ body }) => body.text)).toEqual([expect.stringContaining('Edited: `CLAUDE.md` at “Style”')]);
  expect(github.tip()).toBe(tip);
});
