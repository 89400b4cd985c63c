import { deduplicate } from '../../util/collections.js';
import { escapeRegExp } from '../../util/text.js';
import { findSecrets, type Secret } from './scan.js';

const MASK = '[secret]';

/** Replaces the secrets in every string of a JSON value. */
export type Mask = <T>(data: T) => T;

/** Reports reflow and requote text, so a key that spans lines is masked line by line, and a password also on its own. */
function splitSecret(secret: string): string[] {
  if (secret.startsWith('-----')) return secret.replace(/-----[A-Z ]+-----/g, '').match(/\S{4,}/g) ?? [];
  return [/\S+/.exec(secret)?.[0], /:([^:@/\s]{6,200})@/.exec(secret)?.[1]].filter((part) => part !== undefined);
}

function createMask(secrets: readonly Secret[]): Mask {
  const parts = deduplicate(secrets.flatMap(({ value }) => splitSecret(value)));
  if (parts.length === 0) return (data) => data;
  const escaped = parts.sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(escaped.join('|'), 'g');
  const hide = (_name: string, value: unknown) => (typeof value === 'string' ? value.replace(pattern, MASK) : value);
  return <T>(data: T) => JSON.parse(JSON.stringify(data, hide)) as T;
}

/** Returns a mask for the secrets in `texts` and for `known`. */
export const createSecretMask = async (texts: readonly string[], known: readonly Secret[] = []): Promise<Mask> =>
  createMask([...known, ...(texts.length > 0 ? await findSecrets(deduplicate(texts)) : [])]);
