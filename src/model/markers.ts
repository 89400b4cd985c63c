import { computeShortHash } from '../util/text.js';

export const BEGIN = '<!-- memprune:begin -->';
export const END = '<!-- memprune:end -->';
export const FORMATTER_OFF = '<!-- prettier-ignore-start -->';
export const FORMATTER_ON = '<!-- prettier-ignore-end -->';
/** Follows an entry that has a `prettier-ignore-end` of its own. The wider spaces tell it from the entry's text. */
export const FORMATTER_OFF_AGAIN = '<!--  prettier-ignore-start  -->';

/** The core file's key in a marker. An entry's key cannot contain parentheses. */
export const CORE_KEY = '(core)';

/**
 * The key of a marker with no text, whose fingerprint covers the disabled entries. Without it, a file that was built
 * while an entry was disabled would equal one from which that entry was deleted by hand.
 */
export const DISABLED_KEY = '(disabled)';

const MARKER = /^<!--(?: memprune: (\S+) ([0-9a-f]{6}) |(\d{6}))-->$/;
// The second form is that of format 1.
const NOTICE =
  /^(<!-- Edit freely: memprune keeps this text in step with .* -->|_Generated\. To add or change a rule, edit a YAML file in `[^`]*`, not this text\._)$/;

/** Pasting from a web page turns spaces into no-break ones. */
const normalizeSpaces = (line: string): string => line.trim().replaceAll('\u00A0', ' ');

export const formatNotice = (directory: string): string =>
  `<!-- Edit freely: memprune keeps this text in step with ${directory}/. -->`;

export const isNotice = (line: string): boolean => NOTICE.test(normalizeSpaces(line));

interface MarkedText {
  key: string;
  fingerprint: string;
}

/** A fingerprint as six decimal digits, which are two tokens where six hex digits are about four. */
export const toMarkerCode = (fingerprint: string): string => String(parseInt(fingerprint, 16) % 1e6).padStart(6, '0');

/** The marker for files whose agents strip comments, where the key costs no tokens. */
export const formatNamedMarker = ({ key, fingerprint }: MarkedText): string =>
  `<!-- memprune: ${key} ${fingerprint} -->`;

export const formatShortMarker = ({ fingerprint }: MarkedText): string => `<!--${toMarkerCode(fingerprint)}-->`;

export function parseMarker(line: string): { key?: string; code: string } | undefined {
  const [, key, fingerprint, code] = MARKER.exec(normalizeSpaces(line)) ?? [];
  return fingerprint ? { key, code: toMarkerCode(fingerprint) } : code ? { code } : undefined;
}

/** Returns the 1-based line of the marker of `marked` in `text`, or 0 if there is none. */
export function findMarkerLine(text: string, marked: MarkedText): number {
  const forms = [formatNamedMarker(marked), formatShortMarker(marked)];
  return text.split('\n').findIndex((line) => forms.includes(line.trim())) + 1;
}

export const isMarker = (line: string): boolean =>
  [BEGIN, END].includes(line.trim()) || MARKER.test(normalizeSpaces(line));

/** Joins `lines` for comparison, without the trailing whitespace that editors add or strip. */
export const normalizeLines = (lines: readonly string[]): string => lines.map((line) => line.trimEnd()).join('\n');

export const computeFingerprint = (lines: readonly string[]): string => computeShortHash(normalizeLines(lines));
