import { afterEach, expect, test } from '@jest/globals';
import { Organization } from '../support/github-org.js';
import { buildFiles, createProject } from '../support/github-project.js';
import { createTempDirectory, toEntryFiles } from '../support/repo.js';

const UPDATE_BRANCH = 'memprune/update';
const VENDOR_FILE = 'memories/vendor/acme-rules.yaml';
const LOCAL = toEntryFiles({ indent: 'Indent with spaces.' });

let organization;
afterEach(() => organization?.stop());

/** Starts a public shared store on a second host. */
async function startUpstream() {
  organization = Object.assign(await Organization.start(createTempDirectory()), { isPublic: true });
  const upstream = organization.addRepository(
    'rules',
    toEntryFiles({ 'small-prs': 'Keep a pull request to one topic.' }),
  );
  return { upstream, config: { '.memprune.yaml': { extends: `${organization.url}/acme/rules#main` } } };
}

test('proposes each update once, with the report, and sends no token to another host', async () => {
  const { upstream, config } = await startUpstream();
  const { github, runner } = await createProject(buildFiles({ ...LOCAL, ...config }));
  expect(await runner.schedule()).toMatchObject({ code: 0 });
  const pull = github.openPullFrom(UPDATE_BRANCH);
  expect(pull.body).toMatch(/added.*small-prs/);
  expect(github.changes('main', UPDATE_BRANCH)).toEqual(['M CLAUDE.md', `A ${VENDOR_FILE}`]);
  expect(organization.requests.filter(({ authorization }) => authorization)).toEqual([]);

  const tip = github.tip(UPDATE_BRANCH);
  upstream.commit('main', { 'README.md': 'No entry changes.' });
  await runner.schedule();
  expect([github.tip(UPDATE_BRANCH), pull.bodies.length]).toEqual([tip, 1]);
  github.merge(pull);
  await runner.schedule();
  expect(github.openPullFrom(UPDATE_BRANCH)).toBeUndefined();

  upstream.commit('main', toEntryFiles({ 'small-prs': null, tabs: 'Indent with tabs.' }));
  await runner.schedule();
  const second = github.openPullFrom(UPDATE_BRANCH);
  expect(second.body).toMatch(/deleted.*small-prs/);
  expect(second.body).toMatch(/contradict/i);
  expect(github.read(UPDATE_BRANCH)).not.toContain('one topic');
});

test('a closed update is not proposed again until the entries change', async () => {
  const { upstream, config } = await startUpstream();
  const { github, runner } = await createProject(buildFiles({ ...LOCAL, ...config }));
  await runner.schedule();
  github.close(github.openPullFrom(UPDATE_BRANCH));
  github.commit('main', buildFiles({ ...LOCAL, ...config, ...toEntryFiles({ make: 'Build with make.' }) }));
  await runner.schedule();
  expect(github.openPullFrom(UPDATE_BRANCH)).toBeUndefined();
  upstream.commit('main', toEntryFiles({ review: 'Request one review.' }));
  await runner.schedule();
  expect(github.openPullFrom(UPDATE_BRANCH).body).toContain('Request one review.');
});

test('an unreachable source fails the run with the reason, and leaves the open pull request', async () => {
  const { upstream, config } = await startUpstream();
  const { github, runner } = await createProject(buildFiles({ ...LOCAL, ...config }));
  await runner.schedule();
  const tip = github.tip(UPDATE_BRANCH);
  upstream.failure = [503];
  expect(await runner.schedule()).toMatchObject({ code: 1, log: expect.stringMatching(/Could not fetch .*503/) });
  expect([github.tip(UPDATE_BRANCH), github.openPullFrom(UPDATE_BRANCH).state]).toEqual([tip, 'open']);
});

test("a pull request's own `extends` is never fetched", async () => {
  const { config } = await startUpstream();
  const { runner, propose } = await createProject(buildFiles(LOCAL));
  const { report } = await runner.pullRequest(propose(config), { action: 'opened' });
  await runner.schedule();
  expect(report.findings).toMatchObject([{ rule: 'extends-outdated' }]);
  expect(organization.requests).toEqual([]);
});

test("a source on the Action's own host is fetched with its token", async () => {
  const config = { '.memprune.yaml': { extends: 'example-org/project@shared' } };
  const { github, runner } = await createProject(buildFiles({ ...LOCAL, ...config }));
  github.commit('shared', toEntryFiles({ indent: null, review: 'Request one review.' }));
  await runner.schedule();
  expect(github.read(UPDATE_BRANCH)).toContain('Request one review.');
});
