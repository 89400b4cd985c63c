import { posix } from 'node:path';
import type { Config } from '../../model/config.js';
import { isBelow } from '../../model/snapshot.js';
import { sortNaturally } from '../../util/text.js';
import { isEntryFile } from '../load/store.js';

const NUMBER_STEP = 10;

const formatNumberedName = (number: number, name: string): string => `${String(number).padStart(3, '0')}-${name}`;

const parseLeadingNumber = (name = ''): number => Number(/^\d{1,9}/.exec(name)?.[0]);

/** For `order: path`: a path for `name` that sorts between `previous` and `next`, `depth` directories deep if possible. */
export function choosePathBetween(
  config: Config,
  name: string,
  depth: number,
  previous?: string,
  next?: string,
): string {
  const splitPath = (path?: string) =>
    path
      ? posix
          .relative(config.memories_dir, path)
          .replace(/\.\w+$/, '')
          .split('/')
      : [];
  const [before, after] = [splitPath(previous), splitPath(next)];
  const children = [NUMBER_STEP, 1, 0]
    .filter((number) => number !== parseLeadingNumber(after[before.length]))
    .map((number) => [...before, formatNumberedName(number, name)]);
  const followers = before.flatMap((segment, level) =>
    [NUMBER_STEP, 1]
      .filter((gap) => gap === 1 || parseLeadingNumber(segment) + gap !== parseLeadingNumber(after[level]))
      .map((gap) => [...before.slice(0, level), formatNumberedName(parseLeadingNumber(segment) + gap, name)]),
  );
  const predecessors = after.flatMap((segment, level) => [
    [...after.slice(0, level), formatNumberedName(parseLeadingNumber(segment) - 1, name)],
    [...after.slice(0, level), '000', formatNumberedName(NUMBER_STEP, name)],
  ]);
  const measureDistance = (segments: string[]) => Math.abs(segments.length - 1 - depth);
  const paths = [
    ...[...followers, ...children].sort((a, b) => measureDistance(a) - measureDistance(b)),
    ...predecessors,
  ]
    .filter((segments) => /^\d/.test(segments.at(-1) ?? ''))
    .map((segments) => [config.memories_dir, ...segments].join('/'))
    .filter((path) => isEntryFile(path, config) && !isBelow(path, config.archive_dir));
  const isBetween = (path: string) => {
    const files = [previous, path, next].filter((each) => each !== undefined);
    return new Set(files).size === files.length && sortNaturally(files).join() === files.join();
  };
  // No path sorts between two entries of one file.
  return paths.find(isBetween) ?? paths[0] ?? `${config.memories_dir}/${name}`;
}
