import { isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseAllDocuments, Schema } from 'yaml';
import type { Document, ParsedNode, Scalar, YAMLError } from 'yaml';
import { getErrorMessage } from '../../util/errors.js';
import { LIMITS } from '../../util/limits.js';
import { formatNumber, stripBom } from '../../util/text.js';

export interface YamlError {
  offset: number;
  message: string;
}

export interface YamlDocument {
  node: ParsedNode;
  value: unknown;
  /** Offsets of the document's start, with its `---`, and of its end. */
  span: [number, number];
}

// The failsafe schema keeps every scalar a string, so that `001` and `no` reach validation unchanged.
const OPTIONS = {
  schema: new Schema({ schema: 'failsafe', customTags: ['null'], merge: true }),
  prettyErrors: false,
  // The library's own check takes quadratic time.
  uniqueKeys: false,
};
const MAX_ERRORS = 100;
const QUOTE_HINT = 'Put the text in quotes, or on the next lines after `|`.';
const FIX_HINTS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  BAD_INDENT: 'Check the indentation, and that every bracket is closed.',
  MISSING_CHAR: 'Check that every quote and bracket is closed, and that each field has a colon and a space.',
  BAD_DQ_ESCAPE: 'Double the backslash, or use single quotes.',
  RESOURCE_EXHAUSTION: `Nest no deeper than ${LIMITS.yamlDepth} levels.`,
};

/** Strips the BOM and converts each lone CR to LF, because the parser handles neither. */
export const normalizeYamlText = (text: string): string => stripBom(text).replace(/\r(?!\n)/g, '\n');

/** Parses the result of `normalizeYamlText`. `documents` is empty if there are `errors`. */
export function parseYaml(text: string): { documents: YamlDocument[]; errors: YamlError[] } {
  if (hasTooManyTokens(text)) {
    const message = `It has more than ${formatNumber(LIMITS.yamlTokens)} YAML tokens. Split it.`;
    return { documents: [], errors: [{ offset: 0, message }] };
  }
  const parsed: Document.Parsed[] = parseAllDocuments(text, OPTIONS);
  const documents: YamlDocument[] = [];
  const errors: YamlError[] = [];
  for (const document of parsed) {
    const node = document.contents;
    // Only the first syntax error is reported, because it usually causes the later ones.
    const error = document.errors[0] ?? document.warnings[0];
    if (error) errors.push(describeSyntaxError(text, error));
    else if (node && !(isScalar(node) && node.value === null)) {
      errors.push(...findLossyValues(text, node).slice(0, MAX_ERRORS));
      if (errors.length > 0) continue;
      try {
        const value: unknown = document.toJS({ maxAliasCount: LIMITS.yamlAliases });
        documents.push({ node, value, span: [document.range[0], document.range[2]] });
      } catch (error) {
        errors.push({ offset: node.range[0], message: `${getErrorMessage(error)}. Write the values out.` });
      }
    }
  }
  return { documents: errors.length > 0 ? [] : documents, errors };
}

/** Counts tokens with the streaming lexer first, because the parser allocates hundreds of bytes for each. */
function hasTooManyTokens(text: string): boolean {
  if (text.length <= LIMITS.yamlTokens) return false;
  const tokens = new Lexer().lex(text);
  for (let count = 0; count <= LIMITS.yamlTokens; count++) if (tokens.next().done) return false;
  return true;
}

function describeSyntaxError(text: string, error: YAMLError): YamlError {
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0) return { offset: conflict, message: 'This is an unresolved merge conflict. Keep one side.' };
  const isAfterTab = text[text.lastIndexOf('\n', error.pos[0] - 1) + 1] === '\t' && !/^\s*[[{]/.test(text);
  const fixHint =
    FIX_HINTS[isAfterTab ? 'TAB_AS_INDENT' : error.code] ??
    `If it is text that holds ": " or starts with a symbol: ${QUOTE_HINT}`;
  return { offset: error.pos[0], message: `Not valid YAML: ${error.message.slice(0, 200)}. ${fixHint}` };
}

/** Finds valid YAML whose parsed value would lack part of the written text. */
function findLossyValues(text: string, root: ParsedNode): YamlError[] {
  const errors: YamlError[] = [];
  const anchors = new Set<string>();
  const report = (node: ParsedNode, message: string) => errors.push({ offset: node.range[0], message });
  const visit = (node: unknown, depth: number): void => {
    if (!isNode(node)) return;
    const parsedNode = node as ParsedNode;
    if (isAlias(parsedNode)) {
      if (!anchors.has(parsedNode.source)) report(parsedNode, `YAML reads a leading "*" as an alias. ${QUOTE_HINT}`);
      return;
    }
    if (parsedNode.anchor) anchors.add(parsedNode.anchor);
    if (depth > LIMITS.yamlDepth)
      report(parsedNode, `It is nested deeper than ${LIMITS.yamlDepth} levels. Flatten it.`);
    else if (isSeq(parsedNode)) for (const item of parsedNode.items) visit(item, depth + 1);
    else if (isMap(parsedNode)) {
      const names = new Set<string>();
      for (const { key, value } of parsedNode.items) {
        const name = String(key);
        if (names.has(name)) report(key, `\`${name}\` is given twice. Keep one; start a second entry with \`---\`.`);
        names.add(name);
        const loss = isScalar(value) ? describeTextLoss(text, name, value) : undefined;
        if (loss) report(key, loss);
        visit(value, depth + 1);
      }
    }
  };
  visit(root, 0);
  return errors;
}

const PROSE_FIELDS = new Set(['content', 'title', 'why', 'description', 'archived_reason']);

/** Matches Windows paths such as "C:\temp" and ".\test", but not the intended newline in "Option A:\nWait". */
const WINDOWS_PATH = /(?:\b[A-Z]:|[\s"`(]\.\.?|%\w{1,40}%)\\(?:[tx]|r(?!\\n))|\b[CD]:\\n[a-z]/;
/** Matches escapes of control characters, which are never intended: "src\api" and "\bword\b" are literal text. */
const CONTROL_ESCAPE = /(?<!\\)(?:\\\\)*\\[0abefvNLP_]/;

function describeTextLoss(text: string, field: string, value: Scalar.Parsed): string | undefined {
  if (!PROSE_FIELDS.has(field)) return undefined;
  const [start, end] = value.range;
  if (value.type === 'QUOTE_DOUBLE' && [WINDOWS_PATH, CONTROL_ESCAPE].some((each) => each.test(text.slice(start, end))))
    return `In double quotes, YAML would turn a backslash in \`${field}\` into another character. Double it, or use single quotes.`;
  if (value.type !== 'PLAIN') return undefined;
  if (isCutByComment(text, field, value)) return `YAML would cut \`${field}\` at " #". ${QUOTE_HINT}`;
  if (value.anchor && !text.includes(`*${value.anchor}`))
    return `YAML would drop the first word of \`${field}\`. ${QUOTE_HINT}`;
  return undefined;
}

/**
 * Tests whether YAML takes part of the value for a comment: "#123" on the same line or indented below it, or any "#" on
 * the line of `content`.
 */
function isCutByComment(text: string, field: string, { range: [start, end] }: Scalar.Parsed): boolean {
  const [, inlineComment, indent] = /^(?:[ \t]*(#.?)|[ \t]*\r?\n( +)#\S)/.exec(text.slice(end, end + 200)) ?? [];
  if (inlineComment) return field === 'content' || /^#\S/.test(inlineComment);
  const name = text.lastIndexOf(field, start);
  return indent !== undefined && indent.length > name - text.lastIndexOf('\n', name) - 1;
}

/** Returns the offset of the deepest existing field or item on the path below `node`. */
export function getNodeOffset(node: ParsedNode, [segment, ...rest]: readonly string[]): number {
  const pair = isMap(node) ? node.items.find(({ key }) => String(key) === segment) : undefined;
  if (pair) return rest.length > 0 && pair.value ? getNodeOffset(pair.value, rest) : pair.key.range[0];
  const item = isSeq(node) ? node.items[Number(segment)] : undefined;
  return item ? getNodeOffset(item, rest) : node.range[0];
}
