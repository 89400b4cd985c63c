import { normalizeEntryKey } from '../model/entry.js';
import { deduplicate } from '../util/collections.js';

const KEY = String.raw`[\p{L}\p{M}\p{N}_.-]{1,200}`;
const COMMENT_MARK = String.raw`(?:\/\/|[#*;%']|--|"""|\bREM)`;
const MEM_COMMENT = new RegExp(
  String.raw`${COMMENT_MARK}[ \t]{0,20}MEM[:：][ \t]{0,20}(${KEY}(?:,[ \t]{0,20}${KEY}){0,50})`,
  'gu',
);

/**
 * Returns the keys in comments such as `// MEM: use-pnpm, api-style`. Without a comment mark, `MEM: 512` is ignored.
 */
export function extractNamedKeys(text: string): string[] {
  const keys = Array.from(text.matchAll(MEM_COMMENT), ([, list = '']) => list.split(',')).flat();
  // Strip a trailing period, or the dashes of `-->`.
  return deduplicate(keys.map((key) => normalizeEntryKey(key.trim().replace(/[.-]{1,3}$/, ''))));
}
