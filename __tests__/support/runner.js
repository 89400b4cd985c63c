// Runs the bundled Action as GitHub's runner does, against the loopback GitHub.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';

const EXAMPLES = createRequire(import.meta.url)('@octokit/webhooks-examples');
const MANIFEST = parse(fs.readFileSync(new URL('../../action.yml', import.meta.url), 'utf8'));

function findExample(event, action) {
  const { examples } = EXAMPLES.find(({ name }) => name === event);
  return examples.find((example) => example.action === action) ?? examples[0];
}

/** Returns `example` with `values` merged in. */
function mergeValues(example, values) {
  if (values?.constructor !== Object || !example) return values;
  const fields = Object.entries(values).map(([name, value]) => [name, mergeValues(example[name], value)]);
  return { ...example, ...Object.fromEntries(fields) };
}

const toUser = (login) => ({ login, id: 42, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

const describeActivity = (sender, previousBody) => ({
  sender: toUser(sender),
  action: previousBody === undefined ? 'created' : 'edited',
  changes: previousBody === undefined ? undefined : { body: { from: previousBody } },
});

const unescapeData = (data) => data.replace(/%(0D|0A|3A|2C|25)/g, (code) => decodeURIComponent(code));

/** Every line of the log that the runner would obey. */
function parseCommands(log) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const match = /^\s*::([^: ]+) ?(.*?)::(.*)/s.exec(line) ?? /##\[([^\] ]+) ?(.*?)\](.*)/s.exec(line);
    if (!match) return [];
    const [, command, properties, message] = match;
    const pairs = [...properties.matchAll(/(\w+)=([^,]*)/g)].map(([, name, value]) => [name, unescapeData(value)]);
    return { command, ...Object.fromEntries(pairs), message: unescapeData(message) };
  });
}

const parseOutputs = (file) =>
  Object.fromEntries([...file.matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]));

/**
 * Each event's method takes `{ inputs, token, env, afterCheckout, blobless }` and resolves to what the run did.
 * Its `rerun()` is the "Re-run jobs" button, and takes the same options.
 */
export class Runner {
  /** `scratch` is a directory for checkouts, and `bundle` is the Action's index.js. */
  constructor({ github, scratch, bundle }) {
    Object.assign(this, { github, scratch, bundle });
  }

  /** `merge` is the trial merge that GitHub has at hand, if it is not a fresh one. */
  pullRequest(pull, { action = 'synchronize', merge, ...options } = {}) {
    const { github } = this;
    const token = pull.owner === github.owner ? undefined : 'read-only-token';
    const values = { action, number: pull.number, pull_request: github.pullJson(pull) };
    const checkout = { ref: `refs/pull/${pull.number}/merge`, sha: merge ?? github.trialMerge(pull) };
    return this.run('pull_request', this.#payload('pull_request', values), checkout, { token, ...options });
  }

  mergeGroup(pull, options) {
    const base_sha = this.github.tip(pull.base);
    const sha = this.github.trialMerge(pull);
    const ref = `refs/heads/gh-readonly-queue/${pull.base}/pr-${pull.number}-${base_sha}`;
    const merge_group = { base_sha, base_ref: `refs/heads/${pull.base}`, head_sha: sha, head_ref: ref };
    return this.run('merge_group', this.#payload('merge_group', { merge_group }), { ref, sha }, options);
  }

  /** The push of the branch's last commit, unless `before` says otherwise. */
  push({ branch = 'main', before, forced = false, ...options } = {}) {
    const [ref, sha] = [`refs/heads/${branch}`, this.github.tip(branch)];
    before ??= this.github.ask('rev-parse', '--verify', '--quiet', `${sha}^`) ?? '0'.repeat(40);
    const values = { ref, before, after: sha, forced, deleted: false };
    return this.run('push', this.#payload('push', values), { ref, sha }, options);
  }

  /** The event for `comment` on `issue`, which may be a pull request. With `previousBody`, `sender` edited it. */
  comment(issue, comment, { sender = comment.login, previousBody, ...options } = {}) {
    const { github } = this;
    const { id, body, login, path, in_reply_to_id } = comment;
    const html_url = `${this.#toIssueJson(issue).html_url}#${path ? 'discussion_r' : 'issuecomment-'}${id}`;
    const values = {
      ...describeActivity(sender, previousBody),
      comment: { id, body, html_url, user: toUser(login), ...(path && { path, in_reply_to_id }) },
    };
    if (!path) {
      const payload = this.#payload('issue_comment', { ...values, issue: this.#toIssueJson(issue) });
      return this.run('issue_comment', payload, this.#main(), options);
    }
    const event = 'pull_request_review_comment';
    const checkout = { ref: `refs/pull/${issue.number}/merge`, sha: github.trialMerge(issue) };
    const token = issue.owner === github.owner ? undefined : 'read-only-token';
    const payload = this.#payload(event, { ...values, pull_request: github.pullJson(issue) });
    return this.run(event, payload, checkout, { token, ...options });
  }

  editIssue(issue, { sender, previousBody, ...options }) {
    const values = { ...describeActivity(sender, previousBody), issue: this.#toIssueJson(issue) };
    return this.run('issues', this.#payload('issues', values), this.#main(), options);
  }

  #toIssueJson({ number, state, body, branch }) {
    const html_url = `${this.github.serverUrl}/${this.github.fullName}/${branch ? 'pull' : 'issues'}/${number}`;
    return { number, state, body, html_url, pull_request: branch && { html_url } };
  }

  schedule(options) {
    return this.run('schedule', { schedule: '17 6 * * 1' }, this.#main(), options);
  }

  dispatch(options) {
    const checkout = this.#main();
    return this.run('workflow_dispatch', this.#payload('workflow_dispatch', { ref: checkout.ref }), checkout, options);
  }

  async run(event, payload, checkout, options = {}) {
    const { github } = this;
    const { dir, env } = this.prepare(event, payload, checkout, options);
    const [firstCall, firstFetch] = [github.calls.length, github.fetches.length];
    const started = performance.now();
    const child = spawn(process.env.MEMPRUNE_ACTION_NODE ?? process.execPath, [this.bundle], {
      cwd: env.GITHUB_WORKSPACE,
      env,
      stdio: 'pipe',
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    const milliseconds = performance.now() - started;

    const outputs = parseOutputs(fs.readFileSync(env.GITHUB_OUTPUT, 'utf8'));
    const report = outputs['report-path'] && JSON.parse(fs.readFileSync(outputs['report-path'], 'utf8'));
    const summary = fs.readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8');
    fs.rmSync(dir, { recursive: true });
    const log = stdout + stderr;
    const calls = github.calls.slice(firstCall);
    const attempt = String(Number(env.GITHUB_RUN_ATTEMPT) + 1);
    return {
      ...{ payload, code, log, commands: parseCommands(log), summary, outputs, report, calls, milliseconds },
      fetches: github.fetches.slice(firstFetch),
      writes: calls.filter((call) => !/^(GET|GRAPHQL (?!updateRefs))/.test(call)),
      rerun: (more) =>
        this.run(event, payload, checkout, {
          ...options,
          ...more,
          env: { GITHUB_RUN_ATTEMPT: attempt, ...options.env },
        }),
    };
  }

  /** Makes a one-commit checkout of `sha` at `workspace`, and returns its path. */
  checkOut(workspace, sha, { afterCheckout, blobless }) {
    const { github } = this;
    fs.mkdirSync(workspace);
    const git = (...args) => github.git(args, { cwd: workspace });
    git('init', '--quiet', '--template=');
    git('remote', 'add', 'origin', `file://${github.dir}`);
    const filter = blobless ? ['--filter=blob:none'] : [];
    git('fetch', '--quiet', '--no-tags', '--no-auto-maintenance', '--depth=1', ...filter, 'origin', sha);
    git('checkout', '--quiet', sha);
    // As with `persist-credentials: false`: the Action must supply the token itself.
    git('remote', 'set-url', 'origin', `${github.serverUrl}/${github.fullName}`);
    afterCheckout?.(git);
    return workspace;
  }

  /** Makes the checkout and the runner's files, and returns the step's environment. */
  prepare(event, payload, { ref, sha }, { inputs, token = 'actions-token', env, ...checkoutOptions } = {}) {
    const { github } = this;
    const dir = fs.mkdtempSync(join(this.scratch, 'run-'));
    const workspace = this.checkOut(join(dir, 'work'), sha, checkoutOptions);
    const temp = join(dir, 'temp');
    fs.mkdirSync(temp);

    const file = (name, content = '') => {
      fs.writeFileSync(join(temp, name), content);
      return join(temp, name);
    };
    const defaults = Object.entries(MANIFEST.inputs).map(([name, input]) => [
      name,
      input.default === '${{ github.token }}' ? token : (input.default ?? ''),
    ]);
    const given = Object.entries({ ...Object.fromEntries(defaults), ...inputs });
    return {
      dir,
      env: {
        ...github.env,
        ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
        HOME: temp,
        CI: 'true',
        GITHUB_ACTIONS: 'true',
        GITHUB_API_URL: github.apiUrl,
        GITHUB_GRAPHQL_URL: github.graphqlUrl,
        GITHUB_SERVER_URL: github.serverUrl,
        GITHUB_REPOSITORY: github.fullName,
        GITHUB_WORKSPACE: workspace,
        GITHUB_EVENT_NAME: event,
        GITHUB_EVENT_PATH: file('event.json', JSON.stringify(payload)),
        GITHUB_REF: ref,
        GITHUB_SHA: sha,
        GITHUB_RUN_ID: '7',
        GITHUB_RUN_ATTEMPT: '1',
        GITHUB_OUTPUT: file('output'),
        GITHUB_STEP_SUMMARY: file('summary'),
        RUNNER_TEMP: temp,
        MEMPRUNE_NOW: github.today,
        ...env,
      },
    };
  }

  #main() {
    return { ref: 'refs/heads/main', sha: this.github.tip() };
  }

  #payload(event, values) {
    return mergeValues(findExample(event, values.action), { ...values, repository: this.github.repositoryJson() });
  }
}
