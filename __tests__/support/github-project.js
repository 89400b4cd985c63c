// A project on the loopback GitHub, for jest tests of the Action.
import { join } from 'node:path';
import { afterAll } from '@jest/globals';
import { GitHub } from './github.js';
import { DIST, Repo, createTempDirectory, TODAY } from './repo.js';
import { Runner } from './runner.js';
import { renderWorkflow } from '../../src/cli/setup/workflow-template.js';

export const PRUNE_BRANCH = 'memprune/prune';

const started = [];
afterAll(() => started.forEach((github) => github.stop()));

const builds = new Map();

/** The files, and those that `memprune build` makes from them. */
export function buildFiles(files) {
  const name = JSON.stringify(files);
  if (!builds.has(name)) {
    const repo = new Repo().write(files);
    repo.ok('build');
    builds.set(name, repo.files());
  }
  return builds.get(name);
}

/** A repository whose main has one commit of these files, made on `startedOn`. */
export async function createProject(files, startedOn = TODAY) {
  const github = await GitHub.start(createTempDirectory());
  started.push(github);
  github.today = startedOn;
  github.commit('main', files, 'Start');
  github.today = TODAY;
  const runner = new Runner({ github, scratch: createTempDirectory(), bundle: join(DIST, 'action/index.js') });
  /** Pushes the changes to a new branch and opens its pull request. */
  const openPullWith = (changes, { branch = 'feature', ...options } = {}) => {
    github.commit(branch, changes);
    return github.openPull(branch, options);
  };
  /** Writes a comment as `login` and runs its event. With `path` it is a review comment. */
  const postComment = async (issue, body, { login = 'reviewer', path, in_reply_to_id, ...options } = {}) => {
    const comment = github.comment(issue.number, body, login, path && { path, in_reply_to_id });
    return { comment, ...(await runner.comment(issue, comment, options)) };
  };
  return { github, runner, propose: openPullWith, postComment };
}

/** The keys in a generated file, in order. */
export const listKeys = (text) => [...text.matchAll(/^<!-- memprune: (\S+) \w+ -->$/gm)].map(([, key]) => key);

/** Such as `["[x] old-rule expired"]`. */
export const listBoxes = ({ body }) =>
  [...body.matchAll(/^- (\[.\]) `(.+?)` \*\*(.+?)\*\*/gm)].map(([, ...parts]) => parts.join(' '));

/** Clicks a box. GitHub's editor saves a body with CRLF. */
export function toggleBox(pull, key) {
  const flipped = pull.body.replace(new RegExp(`\\[(.)\\](?= \`${key}\`)`), (_, mark) =>
    mark === 'x' ? '[ ]' : '[x]',
  );
  pull.body = flipped.replace(/\r?\n/g, '\r\n');
}

/** The messages of a run's errors, warnings or notices. */
export const listLogMessages = ({ commands }, level) =>
  commands.filter(({ command }) => command === level).map(({ message }) => message);

export const listFindings = ({ report }) => report.findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);

export const listChanges = ({ report }) => report.changes.map(({ kind, key }) => `${kind} ${key}`);

/** The workflow that `init` writes. */
export const WORKFLOW = { '.github/workflows/memprune.yml': renderWorkflow('example-org/memprune@v3', 'main', '') };

/** Ticks the box whose line includes `text` in the body of `item`, a comment or an issue. Returns the previous body. */
export function tickBox(item, text) {
  const previousBody = item.body;
  const lines = previousBody.split(/\r?\n/);
  const index = lines.findIndex((line) => line.startsWith('- [ ] ') && line.includes(text));
  if (index < 0) throw new Error(`No unticked box includes "${text}" in:\n${previousBody}`);
  item.body = lines.with(index, lines[index].replace('[ ]', '[x]')).join('\r\n');
  return previousBody;
}
