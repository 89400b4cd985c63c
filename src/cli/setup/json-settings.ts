import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { isRecord } from '../../store/load/fields.js';
import { getErrorMessage, UserError } from '../../util/errors.js';
import { detectLineEnding, stripBom } from '../../util/text.js';

/**
 * Adds `value` at `jsonPath` to the `text` of an agent's settings `file`, and keeps its comments and formatting.
 * A last path segment of -1 appends to an array. Returns undefined if `jsonPath` already has a value.
 */
export function addJsonSetting(
  file: string,
  text: string | undefined,
  jsonPath: (string | number)[],
  value: object,
): string | undefined {
  const source = stripBom(text ?? '').trim() === '' ? '{}\n' : stripBom(text ?? '');
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent.startsWith(' '),
    tabSize: indent.length,
    eol: detectLineEnding(source),
  };
  try {
    const errors: ParseError[] = [];
    const settings: unknown = parse(source, errors);
    if (errors[0]) throw new Error(`syntax error at offset ${errors[0].offset}`);
    if (jsonPath.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), settings)) return undefined;
    // The library reformats the line on which it inserts, so insert after the opening brace, not after another value.
    const getInsertionIndex = ([firstKey]: string[]) => (firstKey === '$schema' ? 1 : 0);
    return applyEdits(source, modify(source, jsonPath, value, { formattingOptions, getInsertionIndex }));
  } catch (error) {
    throw new UserError(
      `${file} is not valid settings JSON (${getErrorMessage(error)}), so it was not changed. Fix it, then run this again.`,
    );
  }
}
