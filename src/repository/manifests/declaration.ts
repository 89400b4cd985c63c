import { getValue, listEntries, listStrings, toList } from './data.js';

/** What a manifest or version file declares about one runtime or dependency, or about the project's own version. */
export interface Declaration {
  kind: 'runtime' | 'dependency' | 'project';
  name: string;
  /** As written: `20`, `^4.1.0`, `>=3.10`. Empty if any version is allowed. */
  range: string;
}

export type ManifestParser = (text: string) => Declaration[];

export type ManifestReader = (data: unknown) => Declaration[];

/** A version is a string, the first item of a list, or the `version` field of a table. */
function getRange(value: unknown): string {
  const [first] = toList(value);
  return listStrings(getValue(first, 'version') ?? first)[0]?.trim() ?? '';
}

/** Returns no declaration if `value` has no version. The `operator` ">=" marks the version as a minimum. */
export function readVersion(kind: Declaration['kind'], name: unknown, value: unknown, operator = ''): Declaration[] {
  const range = getRange(value);
  return range ? [{ kind, name: listStrings(name)[0] ?? '', range: operator + range }] : [];
}

export const readProject = (table: unknown): Declaration[] =>
  readVersion('project', getValue(table, 'name'), getValue(table, 'version'));

/** Reads a `table` that maps names to versions. */
export const readTable = (table: unknown, kind: Declaration['kind'] = 'dependency'): Declaration[] =>
  listEntries(table).map(([name, value]) => ({ kind, name, range: getRange(value) }));

/** Reads the dependency tables of `data` at the dotted `keys`. */
export const readTables = (data: unknown, ...keys: string[]): Declaration[] =>
  keys.flatMap((key) => readTable(getValue(data, ...key.split('.'))));

/** Reads the matches of `pattern`, which has the groups `name` and `range`. For formats that are code or plain lines. */
export const matchDeclarations = (
  text: string,
  pattern: RegExp,
  kind: Declaration['kind'] = 'dependency',
): Declaration[] =>
  Array.from(text.matchAll(pattern), ({ groups }) => ({ kind, name: groups?.name ?? '', range: groups?.range ?? '' }));
