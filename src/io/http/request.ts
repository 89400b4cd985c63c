import { setGlobalProxyFromEnv } from 'node:http';
import { createLazyGetter } from '../../util/collections.js';
import { getErrorMessage, UserError } from '../../util/errors.js';

export const isLoopback = (host: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\]|\[::ffff:7f00:1\])$/i.test(host);

/** `input` may be a secret, so the error message does not quote it. */
export function parseHttpUrl(input: string, optionName: string): URL {
  const url = URL.canParse(input) ? new URL(input) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UserError(`${optionName} must be an http or https address with no user name in it.`);
}

/** Parses a URL that is a credential or receives one: it must be https, or on loopback. */
export function parseSecureUrl(input: string, optionName: string): URL {
  const url = parseHttpUrl(input, optionName);
  if (url.protocol === 'https:' || isLoopback(url.hostname)) return url;
  throw new UserError(`${optionName} must start with https://.`);
}

export const appendUrlPath = (base: URL, path: string): URL =>
  new URL(`${base.origin}${base.pathname.replace(/\/+$/, '')}/${path}`);

interface HttpRequestOptions {
  /** The service's name, for error messages. */
  service: string;
  /** Sent as JSON, by POST. */
  body?: unknown;
  authorization?: string;
  timeoutSeconds?: number;
}

export interface HttpResponse {
  ok: boolean;
  status: number;
  text: string;
}

/** Routes `fetch` through the proxy in `https_proxy` or `http_proxy`, except for loopback and the hosts in `no_proxy`. */
export const enableProxy = createLazyGetter(() => {
  const excludedHosts = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
  const noProxy = excludedHosts === '*' ? '*' : `${excludedHosts},localhost,127.0.0.1,[::1]`;
  setGlobalProxyFromEnv({ ...process.env, no_proxy: noProxy });
});

/** Sends one request. A redirect is not followed, because it would send `body` to another host. */
export async function sendRequest(
  url: URL,
  { service, body, authorization, timeoutSeconds = 20 }: HttpRequestOptions,
): Promise<HttpResponse> {
  enableProxy();
  try {
    const response = await fetch(url, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { 'content-type': 'application/json', ...(authorization && { authorization }) },
      body: body === undefined ? undefined : JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch (error) {
    // Only the code is passed on: a message may quote the address or a header.
    const code = (error as { cause?: { code?: string } }).cause?.code;
    const reason = /timeout/i.test(getErrorMessage(error))
      ? `no answer in ${timeoutSeconds} s`
      : (code ?? 'the request failed');
    throw new UserError(`${service} could not be reached (${reason}).`);
  }
}

export function parseJsonResponse({ text }: HttpResponse, service: string): object {
  try {
    return Object(JSON.parse(text)) as object;
  } catch {
    throw new UserError(`${service} did not answer with JSON. Check its address.`);
  }
}
