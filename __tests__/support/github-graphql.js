// The part of GitHub's GraphQL API that the Action uses. It answers a failure with status 200 and `errors`.
import { checkRefUpdate, HttpError } from './github-routes.js';

const NO_COMMIT = '0'.repeat(40);

/** By a field that the query names. Each gives the answer's `data`. */
const FIELDS = {
  viewer: (_github, _variables, { login }) => ({ viewer: { login } }),

  updateRefs(github, { repositoryId, update: { name, beforeOid, afterOid, force } }, token) {
    if (!token.mayWrite) throw new HttpError(403, 'Resource not accessible by integration');
    if (repositoryId !== github.repositoryJson().node_id) throw new HttpError(404, 'Could not resolve to a node');
    const branch = name.replace('refs/heads/', '');
    if ((github.tip(branch) ?? NO_COMMIT) !== beforeOid)
      throw new HttpError(422, 'A ref was not at the expected value');
    if (afterOid === NO_COMMIT) github.deleteBranch(branch);
    else {
      checkRefUpdate(github, name, afterOid, force);
      github.setTip(branch, afterOid);
    }
    return { updateRefs: { clientMutationId: null } };
  },

  userContentEdits(github, { number }) {
    const { bodies } = github.pull(number);
    const nodes = bodies.length > 1 ? bodies.slice(-2).map((diff) => ({ diff })) : [];
    return { repository: { pullRequest: { userContentEdits: { nodes: nodes.reverse() } } } };
  },
};

export const getQueryField = (query) => Object.keys(FIELDS).find((field) => query.includes(field));

export function handleGraphql(github, { body: { query, variables }, token }) {
  if (!github.hasGraphql) throw new HttpError(404, 'Not Found');
  try {
    return { data: FIELDS[getQueryField(query)](github, variables, token) };
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    return { data: null, errors: [{ message: error.message }] };
  }
}
