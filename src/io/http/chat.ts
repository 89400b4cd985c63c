import type { ChatMessage, ChatReply } from '../../inject/eval/conversation.js';
import { UserError } from '../../util/errors.js';
import { truncateToLine } from '../../util/text.js';
import { appendUrlPath, sendRequest, parseJsonResponse } from './request.js';

export interface ChatEndpoint {
  url: URL;
  model: string;
  key?: string;
  timeoutSeconds: number;
}

interface Completion {
  choices?: ({ message?: { content?: unknown } } | null)[];
  usage?: { prompt_tokens?: unknown };
}

const service = 'The endpoint';

/** Requests one chat completion from an OpenAI-compatible server. */
export async function requestCompletion(
  { url, model, key, timeoutSeconds }: ChatEndpoint,
  messages: readonly ChatMessage[],
): Promise<ChatReply> {
  const reply = await sendRequest(appendUrlPath(url, 'chat/completions'), {
    service,
    timeoutSeconds,
    authorization: key && `Bearer ${key}`,
    body: { model, messages, stream: false },
  });
  if (!reply.ok) {
    const responseExcerpt = truncateToLine(key ? reply.text.replaceAll(key, '[secret]') : reply.text);
    throw new UserError(`${service} answered ${reply.status}${responseExcerpt && `: ${responseExcerpt}`}`);
  }
  const { choices, usage }: Completion = parseJsonResponse(reply, service);
  const text = choices?.[0]?.message?.content;
  if (typeof text !== 'string' || text.trim() === '') throw new UserError(`${service} gave an answer with no text.`);
  return { text, promptTokens: typeof usage?.prompt_tokens === 'number' ? usage.prompt_tokens : undefined };
}
