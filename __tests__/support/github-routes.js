// The part of GitHub's API that the Action uses, with its limits and refusals.

export class HttpError extends Error {
  constructor(status, message, { errors, headers } = {}) {
    super(message);
    Object.assign(this, { status, errors, headers });
  }
}

const createValidationError = (message) =>
  new HttpError(422, 'Validation Failed', { errors: [{ code: 'custom', message }] });

function requireFound(value) {
  if (!value) throw new HttpError(404, 'Not Found');
  return value;
}

function checkBody(body = '') {
  if ([...body].length > 65_536) throw createValidationError('Body is too long (maximum is 65536 characters)');
}

function paginate(items, { url, headers }) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const number = Number(url.searchParams.get('page') ?? 1);
  url.searchParams.set('page', number + 1);
  if (items.length > number * size) headers.link = `<${url}>; rel="next"`;
  return items.slice((number - 1) * size, number * size);
}

const toCommentJson = ({ id, body, login }) => ({ id, body, user: { login } });

const toIssueJson = ({ number, state, title, body, login, branch }) => ({
  ...{ number, state, title, body, user: { login } },
  ...(branch && { pull_request: {} }),
});

/** `kind` is "issues" or "pulls", as in the path. */
function findComment(github, kind, id) {
  const comments = [...github.pulls, ...github.issues].flatMap(
    (each) => (kind === 'pulls' ? each.reviewComments : each.comments) ?? [],
  );
  return requireFound(comments.find((comment) => comment.id === Number(id)));
}

const toRefJson = (ref, sha) => ({ ref, object: { type: 'commit', sha } });

export function checkRefUpdate(github, ref, sha, force) {
  const tip = github.target(ref);
  if (!tip) throw new HttpError(422, 'Reference does not exist');
  if (github.protectedBranches.some((branch) => ref === `refs/heads/${branch}`))
    throw new HttpError(422, 'Changes must be made through a pull request.');
  if (github.isAncestor(tip, sha)) return;
  if (!force) throw new HttpError(422, 'Update is not a fast forward');
  if (github.refusesForcePushes && ref.startsWith('refs/heads/'))
    throw new HttpError(422, 'Repository rule violations found\n\nCannot force-push to this branch');
}

const toAuthor = ({ login }) => ({ name: login, email: `${login}@users.noreply.example.invalid` });

/** By method and path below the repository. Each gets the GitHub, the request and what the path's groups matched. */
export const REPOSITORY_ROUTES = {
  'GET ': (github) => github.repositoryJson(),

  'GET /git/ref/(.+)': (github, _request, name) =>
    toRefJson(`refs/${name}`, requireFound(github.target(`refs/${name}`))),
  'POST /git/refs'(github, { body: { ref, sha } }) {
    if (github.target(ref)) throw new HttpError(422, 'Reference already exists');
    // Git cannot have both `a` and `a/b`.
    if (github.ask('update-ref', ref, sha) === undefined) throw new HttpError(422, 'Reference update failed');
    return toRefJson(ref, sha);
  },
  'PATCH /git/(refs/.+)'(github, { body: { sha, force } }, ref) {
    checkRefUpdate(github, ref, sha, force);
    github.git(['update-ref', ref, sha]);
    return toRefJson(ref, sha);
  },
  'GET /compare/(\\w+)\\.{3}(\\w+)'(github, _request, base, head) {
    const shared = requireFound(github.ask('merge-base', base, head));
    return { status: base === head ? 'identical' : ({ [base]: 'ahead', [head]: 'behind' }[shared] ?? 'diverged') };
  },
  'POST /git/trees'(github, { body: { base_tree, tree } }) {
    const existing = new Set(base_tree ? github.paths(base_tree) : []);
    for (const { path, sha, content } of tree) {
      if (path.startsWith('.github/workflows/')) throw new HttpError(403, 'Resource not accessible by integration');
      if (/(^|\/)(\.\.?|\.git|)(\/|$)/.test(path)) throw new HttpError(422, 'tree.path contains a malformed component');
      if ((sha === undefined) === (content === undefined)) throw new HttpError(422, 'Supply either sha or content');
      if (sha === null && !existing.has(path)) throw new HttpError(422, 'There is no such path to delete');
    }
    const files = Object.fromEntries(tree.map(({ path, content = null }) => [path, content]));
    return { sha: github.writeTree(base_tree, files) };
  },
  'POST /git/commits': (github, { body: { tree, parents, message, author, committer }, token }) => ({
    sha: github.writeCommit(tree, parents, message, author ?? toAuthor(token)),
    author: author ?? toAuthor(token),
    verification: { verified: !author && !committer },
  }),

  'GET /collaborators/(.+)/permission': (github, _request, login) => ({
    permission: github.permissions[login] ?? 'read',
  }),

  'GET /issues'(github, request) {
    const { state = 'open', creator } = Object.fromEntries(request.url.searchParams);
    const issues = [...github.pulls, ...github.issues].filter((each) => each.state === state && each.login === creator);
    return paginate(issues.toReversed(), request).map(toIssueJson);
  },
  'POST /issues'(github, { body: { title, body }, token: { login } }) {
    if (!github.hasIssues) throw new HttpError(410, 'Issues has been disabled in this repository.');
    checkBody(body);
    return toIssueJson(github.openIssue({ title, body, login }));
  },
  'PATCH /issues/(\\d+)'(github, { body }, number) {
    checkBody(body.body);
    return toIssueJson(Object.assign(requireFound(github.issue(number)), body));
  },
  'GET /issues/(\\d+)/comments': (github, request, number) =>
    paginate(requireFound(github.issue(number)).comments, request).map(toCommentJson),
  'GET /pulls/(\\d+)/comments': (github, request, number) =>
    paginate(requireFound(github.pull(number)).reviewComments, request).map(toCommentJson),
  'POST /issues/(\\d+)/comments'(github, { body: { body }, token }, number) {
    checkBody(body);
    if (github.issue(number).isLocked) throw new HttpError(403, 'Unable to create comment because issue is locked.');
    return toCommentJson(github.comment(number, body, token.login));
  },
  'POST /pulls/(\\d+)/comments/(\\d+)/replies'(github, { body: { body }, token }, number, parentId) {
    checkBody(body);
    const { id, path, in_reply_to_id } = findComment(github, 'pulls', parentId);
    if (in_reply_to_id) throw createValidationError('Replies to replies are not supported');
    return toCommentJson(github.comment(number, body, token.login, { path, in_reply_to_id: id }));
  },
  'PATCH /(issues|pulls)/comments/(\\d+)'(github, { body: { body } }, kind, id) {
    checkBody(body);
    return toCommentJson(Object.assign(findComment(github, kind, id), { body }));
  },
  'POST /(issues|pulls)/comments/(\\d+)/reactions'(github, { body: { content } }, kind, id) {
    const { reactions } = findComment(github, kind, id);
    if (!reactions.includes(content)) reactions.push(content);
    return { content };
  },

  'GET /pulls'(github, request) {
    const { state = 'open', head, base } = Object.fromEntries(request.url.searchParams);
    const pulls = github.pulls.filter(
      (pull) =>
        [pull.state, 'all'].includes(state) &&
        (!base || base === pull.base) &&
        (!head || head === `${pull.owner}:${pull.branch}`),
    );
    return paginate(pulls.toReversed(), request).map((pull) => github.pullJson(pull));
  },
  'GET /pulls/(\\d+)': (github, _request, number) => github.pullJson(requireFound(github.pull(number))),
  'POST /pulls'(github, { body: { head, base, title, body }, token }) {
    if (!github.mayCreatePulls && token.login === 'github-actions[bot]')
      throw new HttpError(403, 'GitHub Actions is not permitted to create or approve pull requests.');
    checkBody(body);
    if (github.openPullFrom(head))
      throw createValidationError(`A pull request already exists for ${github.owner}:${head}.`);
    if (github.isAncestor(github.tip(head), github.tip(base)))
      throw createValidationError(`No commits between ${base} and ${head}`);
    return github.pullJson(Object.assign(github.openPull(head, { base, title, body }), { login: token.login }));
  },
  'PATCH /pulls/(\\d+)'(github, { body: { state, ...fields } }, number) {
    checkBody(fields.body);
    const pull = Object.assign(requireFound(github.pull(number)), fields);
    if (state === 'closed') github.close(pull);
    return github.pullJson(pull);
  },
};

export function handleUser(_github, { token: { login } }) {
  if (login.endsWith('[bot]')) throw new HttpError(403, 'Resource not accessible by integration');
  return { login };
}
