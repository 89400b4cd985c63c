import type { CommentTarget } from '../../io/github/comments.js';
import type { ActionRun } from '../run.js';
import { hasWritePermission } from '../../io/github/permissions.js';
import { logNotice } from '../outcome.js';

/** A person with write access who asked for something, and where they asked. */
export interface UserRequest {
  login: string;
  /** Credits the person in the bot's commit. */
  coAuthorTrailer: string;
  /** The link to the comment or the dashboard. */
  url: string;
  target: CommentTarget;
  isPull: boolean;
  /** The file of a review thread, from the repository's root. */
  path?: string;
}

export interface CommandResult {
  isDone: boolean;
  /** Markdown. Without one, a reaction is the answer. */
  reply?: string;
}

interface CommentPayload {
  id: number;
  html_url: string;
  path?: string;
  in_reply_to_id?: number;
}

export function readRequest({ event: { payload, eventName, serverUrl } }: ActionRun): UserRequest {
  const { login, id } = payload.sender as { type: string; login: string; id: number };
  const comment = payload.comment as CommentPayload | undefined;
  const isThread = eventName === 'pull_request_review_comment';
  return {
    login,
    coAuthorTrailer: `Co-authored-by: ${login} <${id}+${login}@users.noreply.${new URL(serverUrl).hostname}>`,
    url: comment?.html_url ?? payload.issue?.html_url ?? '',
    target: {
      number: payload.issue?.number ?? payload.pull_request?.number ?? 0,
      threadId: isThread ? (comment?.in_reply_to_id ?? comment?.id) : undefined,
    },
    isPull: isThread || payload.issue?.pull_request !== undefined,
    path: comment?.path,
  };
}

/** Returns the request of the event's sender, or undefined if the API gives the sender no write permission. */
export async function authorizeSender(run: ActionRun): Promise<UserRequest | undefined> {
  const request = readRequest(run);
  if (await hasWritePermission(await run.github(), request.login)) return request;
  logNotice(`${request.login} has no write permission in this repository, so memprune ignored the request.`);
  return undefined;
}
