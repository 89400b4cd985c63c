import { memoizeByIdentity } from '../../util/collections.js';
import { createOnce, getHttpStatus, type GitHub, isRateLimit, isSameText } from './client.js';

const DEFAULT_LOGIN = 'github-actions[bot]';

/** The conversation of an issue or a pull request or, with `threadId`, the review thread that starts at that comment. */
export interface CommentTarget {
  number: number;
  threadId?: number;
}

/** Returns the token's login. An App's token can use only GraphQL for this, and some servers have only REST. */
export const getOwnLogin = memoizeByIdentity(async ({ octokit }: GitHub): Promise<string> => {
  const queries = [
    async () => (await octokit.graphql<{ viewer: { login: string } }>('query { viewer { login } }')).viewer.login,
    async () => (await octokit.rest.users.getAuthenticated()).data.login,
  ];
  for (const queryLogin of queries) {
    try {
      return await queryLogin();
    } catch (error) {
      // During an outage the default login could miss the bot's comment, and cause a second one.
      if (getHttpStatus(error) >= 500 || isRateLimit(error)) throw error;
    }
  }
  return DEFAULT_LOGIN;
});

/** Returns the comment that starts with `marker`. Anyone can paste a marker, so its author must be the token's login. */
export async function findOwnComment(
  github: GitHub,
  { number, threadId }: CommentTarget,
  marker: string,
): Promise<{ id: number; body?: string } | undefined> {
  const { paginate, rest } = github.octokit;
  const query = { ...github.repo, per_page: 100 };
  const pages = threadId
    ? paginate.iterator(rest.pulls.listReviewComments, { ...query, pull_number: number })
    : paginate.iterator(rest.issues.listComments, { ...query, issue_number: number });
  for await (const { data } of pages)
    for (const comment of data)
      if (comment.body?.startsWith(marker) && comment.user?.login === (await getOwnLogin(github))) return comment;
  return undefined;
}

/** Whether a comment was refused because the conversation is locked. */
export const isLocked = (error: unknown): boolean => getHttpStatus(error) === 403 && /\blocked\b/i.test(String(error));

export interface StickyComment {
  marker: string;
  /** A function receives the current body, which is empty for a new comment. */
  text: string | ((currentBody: string) => string);
  mayCreate?: boolean;
  /** Called only if the text would change. */
  mayUpdate?: () => Promise<boolean>;
}

/** Keeps one comment with `marker`, and writes only if its text would change. */
export async function upsertComment(
  github: GitHub,
  target: CommentTarget,
  { marker, text, mayCreate = true, mayUpdate }: StickyComment,
): Promise<void> {
  const {
    octokit: { rest },
    repo,
  } = github;
  const { number, threadId } = target;
  const findComment = () => findOwnComment(github, target, marker);
  const existing = await findComment();
  const body = `${marker}\n${typeof text === 'string' ? text : text(existing?.body ?? '')}`;
  if (!existing && mayCreate)
    await createOnce(async (options) => {
      const fields = { ...repo, body, ...options };
      const { data } = await (threadId
        ? rest.pulls.createReplyForReviewComment({ ...fields, pull_number: number, comment_id: threadId })
        : rest.issues.createComment({ ...fields, issue_number: number }));
      return { id: data.id };
    }, findComment);
  if (!existing || isSameText(existing.body ?? '', body) || (mayUpdate && !(await mayUpdate()))) return;
  await (threadId ? rest.pulls.updateReviewComment : rest.issues.updateComment)({
    ...repo,
    comment_id: existing.id,
    body,
  });
}

export async function updateComment({ octokit, repo }: GitHub, comment_id: number, body: string): Promise<void> {
  await octokit.rest.issues.updateComment({ ...repo, comment_id, body });
}

/** A failure is ignored: a reaction only acknowledges a command. */
export async function addReaction(
  {
    octokit: {
      rest: { reactions },
    },
    repo,
  }: GitHub,
  { threadId }: CommentTarget,
  comment_id: number,
  content: '+1' | '-1' | 'confused',
): Promise<void> {
  const create = threadId ? reactions.createForPullRequestReviewComment : reactions.createForIssueComment;
  await create({ ...repo, comment_id, content }).catch(() => undefined);
}
