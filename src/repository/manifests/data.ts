/** Accessors for parsed manifest data, whose shape is unknown. */

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

export const getValue = (data: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), data);

export const listEntries = (table: unknown): [string, unknown][] => (isRecord(table) ? Object.entries(table) : []);

export const toList = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

export const listStrings = (value: unknown): string[] => toList(value).filter((each) => typeof each === 'string');
