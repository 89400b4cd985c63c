// A small GitHub on loopback: one private repository, its API and its git transport. It validates every REST request.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { BareRepository } from './github-git.js';
import { handleGraphql, getQueryField } from './github-graphql.js';
import { handleUser, HttpError, REPOSITORY_ROUTES } from './github-routes.js';
import { findRequestError } from './github-openapi.js';

const TOKENS = {
  'actions-token': { login: 'github-actions[bot]', mayWrite: true },
  'read-only-token': { login: 'github-actions[bot]', mayWrite: false },
  'app-token': { login: 'memory-app[bot]', mayWrite: true },
  'personal-token': { login: 'maintainer', mayWrite: true },
};

// As on GitHub Enterprise Server, where a client that drops the base's path fails.
const API = '/api/v3';

const OTHER_ROUTES = { 'GRAPHQL \\w+': handleGraphql, 'GET /user': handleUser };

export class GitHub extends BareRepository {
  owner = 'example-org';
  name = 'project';
  pulls = [];
  issues = [];
  hasIssues = true;
  permissions = { maintainer: 'admin', reviewer: 'write' };
  protectedBranches = [];
  refusesForcePushes = false;
  mayCreatePulls = true;
  hasGraphql = true;
  /** Every API request, such as "POST /git/trees" or "GRAPHQL updateRefs". */
  calls = [];
  /** Every request of git for objects: "GIT deepen" if it asks for all history, or else "GIT fetch". */
  fetches = [];
  /** The `X-GitHub-Api-Version` of each request. */
  apiVersions = new Set();
  #interceptors = [];
  #addedRoutes = {};
  #lastCommentId = 1000;
  #server = createServer((request, response) => void this.#serve(request, response));

  /** `dir` is an empty directory. */
  static async start(dir) {
    const github = new GitHub(dir);
    await once(github.#server.listen(0, '127.0.0.1'), 'listening');
    github.serverUrl = `http://127.0.0.1:${github.#server.address().port}`;
    github.apiUrl = github.serverUrl + API;
    github.graphqlUrl = `${github.serverUrl}/api/graphql`;
    return github;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  get fullName() {
    return `${this.owner}/${this.name}`;
  }

  /**
   * Intercepts the next calls that match `pattern`; a fetch is "GIT". `before` simulates a concurrent event. A `status`
   * replaces the call or, with `takesEffect`, only its response.
   */
  intercept(pattern, { times = 1, ...behavior }) {
    this.#interceptors.push({ pattern, times, ...behavior });
  }

  /**
   * Serves `route`, such as 'GET /commits/(\\w+)/pulls', below the repository or else below the API's base. `handle`
   * gets this object, the request and the pattern's groups, and returns the JSON.
   */
  addRoute(route, handle) {
    this.#addedRoutes[route] = handle;
  }

  clearInterceptors() {
    this.#interceptors = [];
  }

  /** A fork's branch lies in the same repository, under a name that the API does not show. */
  openPull(branch, { base = 'main', title = 'Change', body = '', fork } = {}) {
    const owner = fork ?? this.owner;
    const pull = {
      number: this.#getNextNumber(),
      reviewComments: [],
      state: 'open',
      owner,
      branch,
      base,
      title,
      comments: [],
    };
    // Each assignment to `body` is an edit, which GitHub keeps in the history.
    pull.bodies = [body];
    const set = (text) => text !== pull.body && pull.bodies.push(text);
    Object.defineProperty(pull, 'body', { enumerable: true, get: () => pull.bodies.at(-1), set });
    pull.openedOn = this.tip(base);
    pull.source = fork ? `forks/${fork}/${branch}` : branch;
    if (fork) {
      this.setTip(pull.source, this.tip(branch));
      this.setTip(branch, undefined);
    }
    this.pulls.push(pull);
    return pull;
  }

  #getNextNumber() {
    return this.pulls.length + this.issues.length + 1;
  }

  openIssue({ title = 'Question', body = '', login = 'outsider' } = {}) {
    const issue = { number: this.#getNextNumber(), state: 'open', title, body, login, comments: [] };
    this.issues.push(issue);
    return issue;
  }

  pull(number) {
    return this.pulls.find((pull) => pull.number === Number(number));
  }

  /** Returns the issue or the pull request. */
  issue(number) {
    return this.pull(number) ?? this.issues.find((issue) => issue.number === Number(number));
  }

  openPullFrom(branch) {
    return this.pulls.find(({ source, state }) => source === branch && state === 'open');
  }

  headOf(pull) {
    return pull.lastHead ?? this.tip(pull.source);
  }

  /** With `thread`, as `{ path, in_reply_to_id }`, it is a review comment. */
  comment(number, body, login, thread) {
    const comment = { id: ++this.#lastCommentId, body, login, reactions: [], ...thread };
    this.issue(number)[thread ? 'reviewComments' : 'comments'].push(comment);
    return comment;
  }

  close(pull) {
    Object.assign(pull, { state: 'closed', lastHead: this.headOf(pull), closedAt: `${this.today}T00:00:00Z` });
  }

  /** What `refs/pull/N/merge` holds. Throws on a conflict, for which GitHub starts no run. */
  trialMerge(pull) {
    const merge = this.mergeCommit(this.tip(pull.base), this.headOf(pull));
    this.git(['update-ref', `refs/pull/${pull.number}/merge`, merge]);
    return merge;
  }

  merge(pull, { squash = false } = {}) {
    const [base, head] = [this.tip(pull.base), this.headOf(pull)];
    const commit = squash
      ? this.writeCommit(
          this.mergedTree(base, head),
          [base],
          `${pull.title} (#${pull.number})\n\n${this.message(head)}`,
        )
      : this.mergeCommit(base, head, `Merge pull request #${pull.number} from ${pull.owner}/${pull.branch}`);
    this.close(Object.assign(pull, { isMerged: true }));
    pull.mergeCommit = commit;
    return this.setTip(pull.base, commit);
  }

  /** The "Update branch" button. */
  updateBranch(pull) {
    const message = `Merge branch '${pull.base}' into ${pull.branch}`;
    return this.setTip(pull.source, this.mergeCommit(this.headOf(pull), this.tip(pull.base), message));
  }

  deleteBranch(branch) {
    const pull = this.openPullFrom(branch);
    if (pull) this.close(pull);
    this.setTip(branch, undefined);
  }

  repositoryJson(owner = this.owner) {
    const full_name = `${owner}/${this.name}`;
    return {
      node_id: `R_${owner}`,
      name: this.name,
      full_name,
      owner: { login: owner },
      default_branch: 'main',
      has_issues: this.hasIssues,
    };
  }

  /** Its `base.sha` lags, as GitHub's can. */
  pullJson(pull) {
    const { number, state, title, body, closedAt = null } = pull;
    return {
      ...{ number, state, title, body: body || null, comments: pull.comments.length },
      closed_at: closedAt,
      merge_commit_sha: pull.mergeCommit ?? null,
      merged_at: pull.isMerged ? closedAt : null,
      head: { ref: pull.branch, sha: this.headOf(pull), repo: this.repositoryJson(pull.owner) },
      base: { ref: pull.base, sha: pull.openedOn, repo: this.repositoryJson() },
    };
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.serverUrl);
    const bytes = await buffer(request);
    const isGit = url.pathname.startsWith(`/${this.fullName}/`);
    const headers = { 'content-type': 'application/json' };
    try {
      const answer = isGit ? this.#handleGit(request, bytes, headers) : this.#handleApi(request, url, bytes, headers);
      const status = answer === undefined ? 204 : 200;
      response.writeHead(status, headers).end(isGit ? answer : JSON.stringify(answer));
    } catch (error) {
      const { message, errors } = error;
      // Not a 5xx, so that a fault in this server fails the test at once.
      const status = error instanceof HttpError ? error.status : 400;
      response.writeHead(status, { ...headers, ...error.headers }).end(JSON.stringify({ message, errors }));
    }
  }

  #applyInterceptors(call, executeCall) {
    const interceptor = this.#interceptors.find(({ pattern, times }) => times > 0 && pattern.test(call));
    if (!interceptor) return executeCall();
    interceptor.times--;
    const { before, status, message = 'Server Error', headers, takesEffect } = interceptor;
    before?.();
    if (!status) return executeCall();
    if (takesEffect) executeCall();
    throw new HttpError(status, message, { headers });
  }

  #handleApi({ method, headers: { authorization = '', 'x-github-api-version': apiVersion } }, url, bytes, headers) {
    const path = decodeURIComponent(url.pathname);
    const repository = `${API}/repos/${this.fullName}`;
    const isRepository = `${path}/`.startsWith(`${repository}/`);
    const body = bytes.length > 0 ? JSON.parse(bytes) : {};
    const call =
      path === '/api/graphql'
        ? `GRAPHQL ${getQueryField(body.query)}`
        : `${method} ${path.slice((isRepository ? repository : API).length)}`;
    this.calls.push(call);
    return this.#applyInterceptors(call, () => {
      const token = TOKENS[authorization.split(' ')[1]];
      if (!token) throw new HttpError(401, 'Bad credentials');
      if (isRepository && method !== 'GET' && !token.mayWrite)
        throw new HttpError(403, 'Resource not accessible by integration');
      const requestError =
        !call.startsWith('GRAPHQL') && findRequestError(method, url.pathname.slice(API.length), url.searchParams, body);
      if (requestError) throw new HttpError(400, requestError);
      this.apiVersions.add(apiVersion);
      const request = { url, headers, token, body };
      const routes = { ...(isRepository ? REPOSITORY_ROUTES : OTHER_ROUTES), ...this.#addedRoutes };
      for (const [route, handle] of Object.entries(routes)) {
        const match = new RegExp(`^${route}$`).exec(call);
        if (match) return handle(this, request, ...match.slice(1));
      }
      throw new HttpError(404, 'Not Found');
    });
  }

  /** Git's smart HTTP protocol, version 2, for fetches. */
  #handleGit({ method, headers: sent }, bytes, headers) {
    const token = Buffer.from(sent.authorization?.split(' ')[1] ?? '', 'base64').toString();
    if (!TOKENS[token.replace('x-access-token:', '')]) throw new HttpError(401, 'Bad credentials');
    const isAdvert = method === 'GET';
    const input = sent['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes;
    const call = isAdvert ? 'GIT connect' : input.includes('deepen 2147483647') ? 'GIT deepen' : 'GIT fetch';
    if (input.includes('command=fetch')) this.fetches.push(call);
    return this.#applyInterceptors(call, () => {
      headers['content-type'] = `application/x-git-upload-pack-${isAdvert ? 'advertisement' : 'result'}`;
      const args = ['upload-pack', '--stateless-rpc', ...(isAdvert ? ['--advertise-refs'] : []), this.dir];
      const env = { ...this.env, GIT_PROTOCOL: 'version=2' };
      return spawnSync('git', args, { input, env, maxBuffer: 1 << 30 }).stdout;
    });
  }
}
