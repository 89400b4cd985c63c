import { loadTokenizers, listTokenizerPaths } from '../../inject/memory.js';
import { isLoopback, parseHttpUrl } from '../../io/http/request.js';
import { parseSlackWebhook } from '../../io/http/slack.js';
import { startServer } from '../../server/start.js';
import { UserError } from '../../util/errors.js';
import { parseIntegerOption } from '../numbers.js';
import { type ExitCode, EXIT, print, warn } from '../output.js';
import { loadServableStore, resolveStoreLocation } from '../serving.js';

interface Options {
  host: string;
  port: string;
  path?: string;
  allowOrigin?: string[];
  auditLog?: string;
  poll: string;
}

export default async function serve({
  host,
  port,
  path,
  allowOrigin = [],
  auditLog,
  poll,
}: Options): Promise<ExitCode> {
  const webhook = process.env.MEMPRUNE_SLACK_WEBHOOK;
  const stop = await startServer({
    host,
    port: parseIntegerOption('--port', port, 0, 65535),
    pollMilliseconds: parseIntegerOption('--poll', poll, 10, 86_400_000),
    token: readServerToken(host),
    origins: allowOrigin.map((origin) => parseHttpUrl(origin, '--allow-origin').origin),
    slack: webhook ? parseSlackWebhook(webhook) : undefined,
    auditLog,
    locate: () => resolveStoreLocation(path),
    async load(snapshot, previous) {
      const store = await loadServableStore(snapshot, previous?.store);
      const paths = listTokenizerPaths(Object.values(store.config.models));
      return { store, tokenizers: await loadTokenizers(store, paths, previous?.tokenizers) };
    },
    print,
    log: (text) => warn(text.split('\n')),
  });
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await stop();
  return EXIT.clean;
}

/** Reads the token from the environment, because a flag would be visible in the process list. */
function readServerToken(host: string): string | undefined {
  const token = process.env.MEMPRUNE_TOKEN;
  const example = 'such as the output of `openssl rand -hex 32`';
  if (!token && isLoopback(host)) return undefined;
  if (!token)
    throw new UserError(`--host "${host}" is not a loopback address. Set MEMPRUNE_TOKEN to a secret, ${example}.`);
  if (/^[\w.~+/-]{16,}=*$/.test(token)) return token;
  throw new UserError(`MEMPRUNE_TOKEN must be 16 or more letters, digits or "-._~+/", ${example}.`);
}
