import { posix } from 'node:path';
import { getHitsDirectory } from '../../model/config.js';
import { type Entry, getEntryHeadings, isActive } from '../../model/entry.js';
import { isBelow } from '../../model/snapshot.js';
import { slugify } from '../../util/text.js';
import { getFileStem } from '../load/entry-file.js';
import type { Store } from '../load/store.js';

const KEY_LENGTH = 40;

/** Derives a key from the first words of `text`, skipping URLs and long tokens, which may be credentials. */
export function deriveKey(text: string, length = KEY_LENGTH, fallback = 'rule'): string {
  // A lead-in of a few words names its list better than the first item does.
  const opening = /^.{12,}[:：]\**(?=\n)/.exec(text.slice(0, 400))?.[0] ?? text.slice(0, 400);
  const words = opening.replace(/\]\([^)]*\)|['’]|^ *(```|~~~).*/gm, '');
  return (
    slugify(
      words.replace(/[!-~]{16,}/g, (token) => (/\d|:\/\//.test(token) ? ' ' : token)),
      length,
    ) || fallback
  );
}

/** The loader skips some file names that start with a dot. */
export const toEntryFileName = (key: string): string => key.slice(0, 60).replace(/^\.+/, '_');

/** Returns a path beside the entries of `section`. With `order: path`, it sorts directly after `after`. */
export function chooseEntryPath(
  { config, entries }: Store,
  key: string,
  section: readonly string[],
  after?: Entry | 'first',
): string {
  const isInSection = (entry: Entry) =>
    isActive(entry) &&
    !entry.origin.vendor &&
    section.every((heading, depth) => getEntryHeadings(entry)[depth] === heading);
  const last = section.length > 0 ? entries.findLast(isInSection) : undefined;
  const neighbour = after === 'first' ? last : (after ?? last);
  const name = toEntryFileName(key);
  if (!neighbour) {
    if (after === 'first' && config.order === 'path') return `${config.memories_dir}/001-${name}.yaml`;
    const path = posix.join(config.memories_dir, slugify(section[0] ?? ''), `${name}.yaml`);
    const isReserved = isBelow(path, config.archive_dir) || isBelow(path, getHitsDirectory(config));
    return isReserved ? `${config.memories_dir}/${name}.yaml` : path;
  }
  const { file } = neighbour.origin;
  if (config.order === 'priority') return `${posix.dirname(file)}/${name}.yaml`;
  // A titled entry's directory holds the entries below its title.
  if (neighbour.title && getEntryHeadings(neighbour).length === section.length)
    return `${posix.dirname(file)}/${getFileStem(file)}/001-${name}.yaml`;
  const number = /^\d+(?=-)/.exec(getFileStem(file))?.[0];
  const prefix = number ? String(Number(number) + 1).padStart(number.length, '0') : getFileStem(file).slice(0, 100);
  return `${posix.dirname(file)}/${prefix}-${name}.yaml`;
}
