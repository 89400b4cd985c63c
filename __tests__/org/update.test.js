import { afterEach, describe, expect, test } from '@jest/globals';
import { Organization } from '../support/github-org.js';
import { toEntryFiles, createRepo, createTempDirectory } from '../support/repo.js';
import { spawnCli } from '../support/servers.js';

const VENDOR_FILE = 'memories/vendor/acme-rules.yaml';
const SHARED = toEntryFiles({
  'small-prs': { content: 'Keep a pull request to one topic.', why: 'Reviews are faster.' },
  'no-force-push': { content: 'Never force-push to a shared branch.', priority: 'high' },
});

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.stop()));

async function startOrganization(files = SHARED) {
  const organization = await Organization.start(createTempDirectory());
  servers.push(organization);
  return { organization, upstream: organization.addRepository('rules', files) };
}

async function createProject({ sharedFiles, files, source = 'acme/rules@main' } = {}) {
  const { organization, upstream } = await startOrganization(sharedFiles);
  const repo = createRepo({
    '.memprune.yaml': { extends: source },
    'CLAUDE.md': '# Service\n\nBuild with make.\n',
    ...files,
  });
  const runUpdate = (...args) => spawnCli(repo, ['update', ...args], organization.env).ended;
  return { organization, upstream, repo, runUpdate };
}

async function createVendoredProject(options) {
  const project = await createProject(options);
  expect(await project.runUpdate()).toMatchObject({ code: 0, stderr: '' });
  project.repo.commit('Vendor');
  return project;
}

test('vendors the entries at a recorded commit, and later commands work offline', async () => {
  const { organization, upstream, repo, runUpdate } = await createProject();
  expect(repo.findings()).toMatchObject([{ rule: 'extends-outdated', file: '.memprune.yaml' }]);
  const before = repo.files();
  expect((await runUpdate('--dry-run')).stdout).toMatch(/^Memory: 2 added\n[^]*small-prs/);
  expect(repo.files()).toEqual(before);

  expect((await runUpdate()).stdout).toContain(`Vendored acme/rules@main at ${upstream.tip().slice(0, 7)}.`);
  expect(repo.read(VENDOR_FILE)).toContain(upstream.tip());
  expect(repo.read()).toMatch(/^# Service\n\nBuild with make.\n[^]*Never force-push[^]*Keep a pull request/);
  expect((await runUpdate()).stdout).toMatch(/^Up to date/);
  organization.stop();
  repo.commit('Vendor the shared rules');
  expect(repo.json('check').findings).toEqual([]);
  expect(repo.ok('log', 'small-prs')).toMatch(/added +small-prs[^]*Reviews are faster/);
});

test('reports upstream changes like local ones, and removes a source that `extends` no longer lists', async () => {
  const { upstream, repo, runUpdate } = await createVendoredProject();
  upstream.commit('main', {
    ...toEntryFiles({
      'small-prs': null,
      'no-force-push': { content: 'Never force-push.', priority: 'high' },
      tabs: 'Indent with tabs.',
    }),
    'memories/archive/small-prs.yaml': { content: 'Keep a pull request to one topic.', archived_reason: 'Obsolete.' },
    'memories/archive/ancient.yaml': { content: 'Use CVS.' },
  });
  expect(await runUpdate()).toMatchObject({ code: 0 });
  const changes = repo.json('diff', 'HEAD').changes.map(({ kind, key }) => `${kind} ${key}`);
  expect(changes.sort()).toEqual(['added tabs', 'archived small-prs', 'changed no-force-push']);
  expect(repo.read()).not.toContain('one topic');

  repo.commit('Remove the source', { '.memprune.yaml': {} });
  expect(repo.findings()).toMatchObject([{ rule: 'extends-outdated', file: VENDOR_FILE }]);
  expect(await runUpdate()).toMatchObject({ code: 0 });
  expect(repo.has(VENDOR_FILE)).toBe(false);
  expect(repo.read()).toMatch(/^# Service\n\nBuild with make.\n/);
  expect(repo.read()).not.toContain('tabs');
});

test('a tag or a commit pins the version', async () => {
  const { upstream, repo, runUpdate } = await createProject();
  const commit = upstream.tip();
  upstream.git(['tag', 'v1', commit]);
  upstream.commit('main', toEntryFiles({ tabs: 'Indent with tabs.' }));
  for (const ref of ['v1', commit]) {
    repo.write({ '.memprune.yaml': { extends: `acme/rules@${ref}` } });
    expect(await runUpdate()).toMatchObject({ code: 0 });
    expect(repo.read(VENDOR_FILE)).toContain(`source: acme/rules@${ref}`);
    expect(repo.read()).not.toContain('tabs');
  }
});

test('a local entry may supersede an inherited one, also before the first update', async () => {
  const local = toEntryFiles({ stacked: { content: 'Stack pull requests.', supersedes: 'small-prs' } });
  const { repo } = await createVendoredProject({ files: local });
  expect(repo.read()).toContain('Stack pull requests.');
  expect(repo.read()).not.toContain('one topic');
  expect(repo.json('check').findings).toEqual([]);
});

test.each([
  ['is unreachable', { source: 'acme/missing@main' }, /Could not fetch acme\/missing@main: .*not found/],
  ['lacks the ref', { source: 'acme/rules@v9' }, /Could not fetch acme\/rules@v9: .*v9/],
  ['has no entries', { sharedFiles: { 'CLAUDE.md': 'Rules.' } }, /acme\/rules@main has no entries/],
  ['is invalid', { sharedFiles: { ...SHARED, 'memories/a.yaml': 'contnet: x' } }, /is invalid\. memories\/a\.yaml:1/],
  ['has hidden text', { sharedFiles: toEntryFiles({ a: 'Use tabs.\u{E0041}\u{E0042}' }) }, /hidden-text/],
  ['repeats a local key', { files: toEntryFiles({ 'small-prs': 'Keep it small.' }) }, /duplicate-key/],
  ['would overwrite local entries', { files: { [VENDOR_FILE]: { content: 'Pay on time.' } } }, /holds local entries/],
])('a source that %s changes nothing', async (_, options, message) => {
  const { repo, runUpdate } = await createProject(options);
  const before = repo.files();
  const { code, stderr } = await runUpdate();
  expect([code === 0, stderr]).toEqual([false, expect.stringMatching(message)]);
  expect(repo.files()).toEqual(before);
});

test('the token goes only to its own host, also after a redirect', async () => {
  const { organization: otherHost } = await startOrganization();
  otherHost.isPublic = true;
  const { organization, repo, runUpdate } = await createVendoredProject({
    source: `${otherHost.url}/acme/rules.git#main`,
  });
  const location = `${otherHost.url}/acme/rules/info/refs?service=git-upload-pack`;
  organization.addRepository('moved', undefined, { failure: [301, { location }] });
  repo.write({ '.memprune.yaml': { extends: 'acme/moved' } });
  expect(await runUpdate()).toMatchObject({ code: 2, stderr: expect.stringContaining('301') });
  expect(new Set(otherHost.requests.map(({ authorization }) => authorization))).toEqual(new Set([undefined]));
});

describe('an inherited entry is never changed locally', () => {
  const SOURCE_HINT = /acme\/rules@main/;

  test('by a direct edit, a deletion or an edit of the vendored file', async () => {
    const { repo } = await createVendoredProject();
    const original = repo.files();
    for (const [file, from, to] of [
      ['CLAUDE.md', 'one topic', 'two topics'],
      ['CLAUDE.md', /(<!-- memprune: small-prs.*\n)?.*one topic.*\n/, ''],
      [VENDOR_FILE, 'one topic', 'two topics'],
    ]) {
      const edited = repo.write(original).replace(file, from, to).files();
      expect(repo.run('build')).toMatchObject({ code: 1, output: expect.stringMatching(SOURCE_HINT) });
      expect(repo.files()).toEqual(edited);
    }
  });

  test('by archive or restore', async () => {
    const sharedFiles = {
      ...SHARED,
      ...toEntryFiles({ release: { title: 'Releasing', content: 'Tag it.', load: 'on-demand' } }),
    };
    const { repo } = await createVendoredProject({ sharedFiles });
    const before = repo.files();
    for (const args of [
      ['archive', 'small-prs'],
      ['restore', 'release'],
    ]) {
      const { code, output } = repo.run(...args);
      expect([code === 0, output]).toEqual([false, expect.stringMatching(SOURCE_HINT)]);
    }
    expect(repo.files()).toEqual(before);
  });

  test('by a prune or a fix, which still change the local entries', async () => {
    const steps = Array.from({ length: 30 }, (_, index) => `- Release step ${index} updates component ${index}.`);
    const createEntries = (prefix) =>
      toEntryFiles({
        [`${prefix}-freeze`]: { content: `The ${prefix} freeze is on.`, active_until: '2020-01-01' },
        [`${prefix}-path`]: `The ${prefix} queries are in \`src/db/pool.ts\`.`,
      });
    const { repo } = await createVendoredProject({
      sharedFiles: {
        ...createEntries('shared'),
        ...toEntryFiles({ release: { title: 'Releasing', content: steps.join('\n') } }),
      },
      files: {
        '.memprune.yaml': { extends: 'acme/rules@main', max_lines: 10 },
        'src/db/pool.ts': 'export const pool = 1;\n',
        ...createEntries('local'),
      },
    });
    const vendored = repo.read(VENDOR_FILE);
    repo.git('mv', 'src/db', 'src/storage');
    repo.commit('Move');
    repo.run('check', '--fix');
    expect(repo.read('memories/local-path.yaml')).toContain('src/storage/pool.ts');
    repo.ok('prune');
    expect(repo.has('memories/local-freeze.yaml')).toBe(false);
    expect(repo.read(VENDOR_FILE)).toBe(vendored);
    expect(repo.findings('expired')).toEqual([]);
  });

  test('by a prune after it is superseded here or archived in the source; a local copy of it is archived', async () => {
    const { upstream, repo, runUpdate } = await createVendoredProject({
      sharedFiles: toEntryFiles({
        tabs: 'Indent with tabs.',
        cvs: 'Commit with CVS.',
        lint: 'Run the linter before every commit.',
      }),
      files: toEntryFiles({
        spaces: { content: 'Indent with spaces.', supersedes: 'tabs' },
        copy: 'Run the linter before every commit.',
      }),
    });
    upstream.commit('main', toEntryFiles({ cvs: { content: 'Commit with CVS.', status: 'archived' } }));
    await runUpdate();
    repo.commit('Update');
    repo.ok('prune');
    expect(repo.git('diff', '--name-only').split('\n')).toEqual(['CLAUDE.md', 'memories/copy.yaml']);
  });

  test('by a new entry in its section, which gets a local file', async () => {
    const sharedFiles = toEntryFiles({
      'small-prs': { content: 'Keep a pull request to one topic.', section: 'Reviews' },
    });
    const { repo } = await createVendoredProject({ sharedFiles });
    repo.replace('CLAUDE.md', /one topic\.\n/, '$&- Request two reviewers for migrations.\n').ok('build');
    const newFiles = repo.git('ls-files', '--others').split('\n');
    expect(newFiles).toEqual([expect.stringMatching(/^memories\/(?!vendor\/)/)]);
    expect(repo.git('diff', '--name-only')).not.toContain(VENDOR_FILE);
  });
});
