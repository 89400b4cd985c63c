import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { MAX_REQUEST_BYTES, parseJsonObject } from '../inject/request.js';
import { isLoopback } from '../io/http/request.js';

export interface ServerEnvironment {
  Bindings: HttpBindings;
}

export interface AccessPolicy {
  token?: string;
  origins: readonly string[];
}

/** Rejects requests from an origin that is not in `origins`, and DNS rebinding when there is no `token`. */
export const rejectBrowserRequests =
  ({ token, origins }: AccessPolicy): MiddlewareHandler<ServerEnvironment> =>
  (c, next) => {
    const { host = '', origin } = c.env.incoming.headers;
    // With a token any Host header is accepted, because a reverse proxy may forward its own.
    if (!token && !isLoopback(host.replace(/:\d+$/, '')))
      throw new HTTPException(403, { message: 'Without MEMPRUNE_TOKEN, the Host header must be localhost.' });
    if (origin !== undefined && !origins.includes(origin))
      throw new HTTPException(403, { message: 'This origin is not allowed. Add it with --allow-origin.' });
    return next();
  };

function rejectOversizedBody(): never {
  throw new HTTPException(413, { message: 'The body is larger than 1 MiB.' });
}

const limitStream = bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: rejectOversizedBody });

export async function readJsonBody(c: Context<ServerEnvironment, string>): Promise<Record<string, unknown>> {
  const { 'content-type': type = '', 'content-length': length } = c.env.incoming.headers;
  // Prevents CSRF: a form cannot send this content type, and a script needs a CORS preflight for it.
  if (!/^application\/json\s*(;|$)/i.test(type))
    throw new HTTPException(415, { message: 'Send the body with Content-Type: application/json.' });
  // The middleware builds a stream, which costs more than the rest of a request. Only a chunked body needs one.
  if (length === undefined) await limitStream(c, () => Promise.resolve());
  else if (Number(length) > MAX_REQUEST_BYTES) rejectOversizedBody();
  return parseJsonObject(await c.req.raw.text());
}
