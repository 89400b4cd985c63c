import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@hono/node-server';
import { appendToAuditLog } from '../io/fs/audit-log.js';
import { postToSlack } from '../io/http/slack.js';
import { getErrorMessage } from '../util/errors.js';
import { createApp } from './app.js';
import type { AccessPolicy } from './guards.js';
import { LiveStore, type StoreSource } from './live-store.js';
import { Service } from './service.js';

export interface ServerOptions extends AccessPolicy, StoreSource {
  host: string;
  port: number;
  pollMilliseconds: number;
  slack?: URL;
  /** The audit log's path. If undefined, audit lines go to `print`. */
  auditLog?: string;
  print: (text: string) => void;
}

const AUDIT_FLUSH_DELAY_MS = 20;
const SHUTDOWN_TIMEOUT_MS = 5000;

/** Starts listening. Returns a function that waits for open requests and stops the server. */
export async function startServer(options: ServerOptions): Promise<() => Promise<void>> {
  const { host, port, slack, log } = options;
  const live = await LiveStore.open(options);
  const alert = (lines: string[]) => {
    log(lines.join('\n'));
    if (slack) postToSlack(slack, lines).catch((error: unknown) => log(getErrorMessage(error)));
  };
  const app = createApp(new Service(live, createAuditWriter(options), alert, log), options, log);
  const server = serve({ fetch: app.fetch, hostname: host.replace(/^\[|\]$/g, ''), port }) as Server;
  await once(server, 'listening');
  const { address, port: boundPort } = server.address() as AddressInfo;
  log(`Listening on http://${address.includes(':') ? `[${address}]` : address}:${boundPort}`);

  const poll = async () => {
    while (server.listening) {
      await sleep(options.pollMilliseconds, undefined, { ref: false });
      await live.refresh();
    }
  };
  void poll();
  return async () => {
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_TIMEOUT_MS).unref();
    await once(server.close(), 'close');
  };
}

/**
 * Returns a function that buffers audit lines, because a write costs more than a request. A pending flush keeps the
 * process alive.
 */
function createAuditWriter({ auditLog, print, log }: ServerOptions): (line: string) => void {
  // Fail at startup, not in a request, if `auditLog` is not writable.
  if (auditLog) appendToAuditLog(auditLog, []);
  const pending: string[] = [];
  let isFailing = false;
  const flush = () => {
    const lines = pending.splice(0);
    try {
      if (auditLog) appendToAuditLog(auditLog, lines);
      else print(lines.join('\n'));
      isFailing = false;
    } catch (error) {
      if (!isFailing) log(`${getErrorMessage(error)} Audit lines go to standard output until it can.`);
      isFailing = true;
      print(lines.join('\n'));
    }
  };
  return (line) => {
    if (pending.push(line) === 1) setTimeout(flush, AUDIT_FLUSH_DELAY_MS);
  };
}
