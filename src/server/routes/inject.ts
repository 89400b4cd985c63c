import type { Handler } from 'hono';
import { listSelectionWarnings } from '../../inject/explain.js';
import { formatAuditLine, serializeReceipt } from '../../inject/receipt.js';
import { type InjectRequest, readRequest } from '../../inject/request.js';
import type { Selection } from '../../inject/select.js';
import { buildSystemMessage, escapeAnchors } from '../../inject/prompt-format.js';
import { getCurrentTime } from '../../io/clock.js';
import { type ServerEnvironment, readJsonBody } from '../guards.js';
import type { Service } from '../service.js';

export const createInjectHandler =
  (service: Service): Handler<ServerEnvironment, string> =>
  async (c) => {
    const request = readRequest(await readJsonBody(c));
    const now = getCurrentTime();
    const injector = service.getState(now).injector();
    const { selection, wasCached } = injector.select(request, now);
    if (!wasCached) service.warnOnce(listSelectionWarnings(selection, service.live.memory.store.config));
    service.metrics.countInjection(injector.resolveTaskType(request), selection, wasCached);
    service.audit(formatAuditLine(request, selection, now));
    return new Response(encodeResponse(request, selection), { headers: { 'content-type': 'application/json' } });
  };

// Encoding the memory dominates a request and clients tend to repeat one system text, so the last prefix is cached.
const cachedPrefixes = new WeakMap<Selection, { system?: string; bytes: Buffer }>();
const MAX_CACHED_BYTES = 128 * 1024;

function encodeResponse({ system, message = '' }: InjectRequest, selection: Selection): Buffer<ArrayBuffer> {
  let prefix = cachedPrefixes.get(selection);
  if (!prefix || prefix.system !== system) {
    const text = JSON.stringify(buildSystemMessage(system, selection.block));
    prefix = { system, bytes: Buffer.from(`{"system_message":${text},${serializeReceipt(selection)},"user_message":`) };
    if (prefix.bytes.length <= MAX_CACHED_BYTES) cachedPrefixes.set(selection, prefix);
  }
  return Buffer.concat([prefix.bytes, Buffer.from(`${JSON.stringify(escapeAnchors(message))}}`)]);
}
