import { readFileSync, statSync } from 'node:fs';
import { decodeUtf8 } from '../io/fs/decode.js';
import { UserError } from '../util/errors.js';

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Reads a file that is named on the command line. */
export function readText(path: string): string {
  if (!isFile(path)) throw new UserError(`There is no file ${path}. Check the path.`);
  return decodeUtf8(path, readFileSync(path));
}
