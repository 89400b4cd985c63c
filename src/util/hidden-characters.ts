/** Every character that may be invisible: controls, format characters, fillers and variation selectors. */
const INVISIBLE = /[^\P{Cc}\t\n\r\f]|[\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]/gu;

const JOINING = String.raw`[^\p{ASCII}\u200C\u200D]`;
const UNSPACED = String.raw`[\p{sc=Thai}\p{sc=Khmer}\p{sc=Lao}\p{sc=Myanmar}]`;

/** Legitimate uses of invisible characters. */
const LEGITIMATE_USE = new RegExp(
  [
    // The flags of England, Scotland and Wales.
    String.raw`\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}`,
    // Joiners in emoji, Persian and Indic text.
    String.raw`(?<=${JOINING})[\u200C\u200D]|[\u200C\u200D](?=${JOINING})`,
    String.raw`(?<=[\p{Emoji}\p{S}\p{sc=Han}])[\uFE00-\uFE0F]|(?<=\p{sc=Han})[\u{E0100}-\u{E01EF}]`,
    String.raw`(?<=${UNSPACED})\u200B|(?<=\p{sc=Mongolian})[\u180B-\u180F]`,
    // A single soft hyphen or direction mark hides and reorders nothing.
    String.raw`(?<!\p{Default_Ignorable_Code_Point})[\u00AD\u200E\u200F\u061C]`,
  ].join('|'),
  'gu',
);

const isPlainAscii = (text: string): boolean => !/[^\t\n\r -~]/.test(text);

export const findHiddenCharacters = (text: string): string[] =>
  isPlainAscii(text) || text.search(INVISIBLE) < 0 ? [] : (text.replace(LEGITIMATE_USE, '').match(INVISIBLE) ?? []);

export const formatCodePoint = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/** Replaces hidden characters by their code points, so that `text` cannot mislead a reader or control a terminal. */
export const escapeHiddenCharacters = (text: string): string =>
  findHiddenCharacters(text).length === 0
    ? text
    : text.replace(INVISIBLE, (character) => `‹${formatCodePoint(character)}›`);
