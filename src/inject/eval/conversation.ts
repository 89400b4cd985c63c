import { stripReasoning } from '../answers.js';
import type { MemoryVersion } from './memory-text.js';
import type { EvalTask } from './tasks.js';

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ChatReply {
  text: string;
  /** The prompt's token count, if the endpoint reports one. */
  promptTokens?: number;
}

export interface TaskAnswer extends ChatReply {
  /** The number of topic files that the model read before it answered. */
  topicsRead: number;
}

const MAX_READS = 3;

// A text protocol replaces a file-reading tool, because many local models do not support tool calls.
const READ_INSTRUCTION =
  'To read a file that is named above, reply with only READ and its path. You will be sent its text.';

/** Sends the task's prompt. The model may read up to `MAX_READS` topic files before it answers. */
export async function requestAnswer(
  { prompt, file }: EvalTask,
  memory: MemoryVersion,
  ask: (messages: readonly ChatMessage[]) => Promise<ChatReply>,
): Promise<TaskAnswer> {
  const system = [memory.getLoadedText(file), memory.topics.size > 0 && READ_INSTRUCTION].filter(Boolean).join('\n\n');
  const messages: ChatMessage[] = system ? [{ role: 'system', content: system }] : [];
  messages.push({ role: 'user', content: prompt });
  let topicsRead = 0;
  for (let reads = 0; ; reads++) {
    const reply = await ask(messages);
    const [, path] =
      /^\W{0,5}READ\b[\s:`"']{1,5}(?:\.\/)?([^\s`"']+\.\w+)\W{0,5}$/i.exec(stripReasoning(reply.text).trim()) ?? [];
    if (path === undefined || memory.topics.size === 0 || reads === MAX_READS) return { ...reply, topicsRead };
    const topic = memory.topics.get(path);
    if (topic !== undefined) topicsRead++;
    const content = `${topic ?? `${path} cannot be read.`}\n\nNow answer: ${prompt}`;
    messages.push({ role: 'assistant', content: reply.text }, { role: 'user', content });
  }
}
