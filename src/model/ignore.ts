import type { Entry } from './entry.js';

const normalizeSubject = (text: string): string =>
  text
    .replaceAll('`', '')
    .trim()
    .replace(/^\.\/|\/$/g, '')
    .normalize('NFC')
    .toLowerCase();

/** Whether `items` ("rule" or "rule:subject") ignore `rule`, either entirely or for all of `subjects`. */
export function isIgnored(items: readonly string[], rule: string, subjects: readonly string[]): boolean {
  const accepted = new Set<string>();
  for (const item of items) {
    const [name = '', ...subject] = item.split(':');
    if (normalizeSubject(name) !== rule) continue;
    if (subject.length === 0) return true;
    accepted.add(normalizeSubject(subject.join(':')));
  }
  return subjects.length > 0 && subjects.every((subject) => accepted.has(normalizeSubject(subject)));
}

export const isIgnoredByEntry = (entry: Entry | undefined, rule: string, subjects: readonly string[]): boolean =>
  entry !== undefined && entry.ignore.length > 0 && isIgnored(entry.ignore, rule, subjects);

/** Whether either entry ignores the warnings of `rule` about the other. */
export const isIgnoredByPair = (a: Entry | undefined, b: Entry | undefined, rule: string): boolean =>
  isIgnoredByEntry(a, rule, b ? [b.key] : []) || isIgnoredByEntry(b, rule, a ? [a.key] : []);
