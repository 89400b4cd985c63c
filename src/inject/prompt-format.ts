import type { Config } from '../model/config.js';
import type { Entry } from '../model/entry.js';
import { formatLabel } from '../store/render/body.js';
import { slugify } from '../util/text.js';

const START = '【SYSTEM_MEMORY_START】';
const END = '【SYSTEM_MEMORY_END】';

// Characters that can hide inside an anchor: a model ignores them, and Ollama drops most of them from a Modelfile.
const GAP = String.raw`[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]*`;
const FULL_WIDTH_OFFSET = 0xfee0;

/** Returns a pattern for `word` in ASCII or full-width letters, with any invisible characters between them. */
const buildLoosePattern = (word: string): string =>
  Array.from(word, (letter) => `[${letter}${String.fromCharCode(letter.charCodeAt(0) + FULL_WIDTH_OFFSET)}]`).join(GAP);

const ANCHOR = new RegExp(
  `(?:【${GAP})?${buildLoosePattern('SYSTEM_MEMORY_')}${GAP}(?:(${buildLoosePattern('START')})|${buildLoosePattern('END')})(?:${GAP}】)?`,
  'giu',
);

/** Replaces everything in `text` that a model could read as a block anchor with plain words. */
export const escapeAnchors = (text: string): string =>
  text.replace(ANCHOR, (_, start?: string) => `(memory ${start ? 'start' : 'end'} marker)`);

/** Indents continuation lines, so that `text` cannot imitate another entry. */
export const formatEntryLine = (key: string, text: string): string =>
  escapeAnchors(`- ${key}: ${text.trim()}`).replace(/[\n\v\f\r\x85\u2028\u2029](?!\n)/g, '\n  ');

/** Returns the headings and scope that the content depends on for its meaning, such as a heading "Never". */
export function formatEntryPrefix(entry: Entry, config: Config): string {
  const { section, title, id } = entry;
  const headings = title && slugify(title) !== id ? [...section, title] : section;
  // Routing has already applied the task type and the expiry date.
  const scope = formatLabel({ ...entry, task_types: [], active_until: undefined, temporary: false }, config);
  return (headings.length > 0 ? `[${headings.join(' > ')}] ` : '') + (scope && `${scope} `);
}

export const formatMemoryBlock = (lines: readonly string[]): string =>
  lines.length > 0 ? [START, ...lines, END].join('\n') : '';

export function buildSystemMessage(system: string | undefined, block: string): string {
  return system && block ? `${escapeAnchors(system)}\n\n${block}` : block || escapeAnchors(system ?? '');
}

/** A Modelfile has no escapes, so replace each run of three double quotes, which would end the string. */
export function formatModelfileInstruction(text: string): string {
  const quoted = text.replace(/"(?:(?:(?![ \n])[\p{C}\p{Z}])*"){2,}/gu, (quotes) => quotes.replaceAll('"', "'"));
  return `SYSTEM """${quoted}"""`;
}
