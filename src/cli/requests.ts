import { getModelSettings } from '../inject/budget.js';
import { Injector } from '../inject/injector.js';
import { loadTokenizers, listTokenizerPaths } from '../inject/memory.js';
import { type InjectRequest, MAX_REQUEST_BYTES, readRequest } from '../inject/request.js';
import type { Selection } from '../inject/select.js';
import type { Store } from '../store/load/store.js';
import { UserError } from '../util/errors.js';
import { readText } from './named-files.js';

/** The flags that `inject` and `verify` share. */
export interface RequestOptions {
  taskType?: string;
  task_type?: string;
  user?: string;
  model?: string;
  system?: string;
  message?: string;
  editorFile?: string;
  path?: string;
}

/** Precedence: flags, then `input` from standard input, then environment variables. */
export function buildRequest(options: RequestOptions, input: Record<string, unknown> = {}): InjectRequest {
  const piped = readRequest(input);
  return readRequest({
    task_type: options.taskType ?? options.task_type ?? piped.task ?? process.env.CLAUDE_MEM_TASK_TYPE,
    user_id: options.user ?? piped.user ?? process.env.CLAUDE_MEM_USER_ID,
    model_name: options.model ?? piped.model,
    system_message: options.system ?? piped.system,
    user_message: options.message ?? piped.message,
    editor_text: options.editorFile ? readText(options.editorFile) : input.editor_text,
  });
}

export async function selectForRequest(store: Store, request: InjectRequest, now: number): Promise<Selection> {
  const tokenizers = await loadTokenizers(store, listTokenizerPaths([getModelSettings(store.config, request.model)]));
  return new Injector(store, tokenizers).select(request, now).selection;
}

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_REQUEST_BYTES) throw new UserError('The request is larger than 1 MiB.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString().trim();
}
