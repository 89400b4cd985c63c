/** Recognises, in any common language, the lines of code that define or use a name. */
import type { CodeMatch, CodeQuery } from '../../../repository/code-search.js';
import { isSourceFile, isTestPath } from '../../../repository/file-kinds.js';
import { escapeRegExp } from '../../../util/text.js';
import type { NameKind, NameMention } from '../extract/names.js';

// In these patterns "§" stands for the name.
const DECLARATIONS = [
  /(?:\b(?:function\*?|class|def(?:p|n|module|macrop?|guardp?|delegate)?|fn|func|fun|type|interface|struct|enum|trait|module|object|record|protocol|model|message)|@callback) +(?:\([^)]*\) *|(?:\w+[.:])+)?§/,
  /^(?:export |pub(?:\(\w+\))? )?(?:const|let|var|val|static) +§/,
  /^\s*(?:public|private|protected|internal|static|async)\b[^=(]*(?<!extends|implements|throws|,) §\s*[(<{]/,
  /^\s*§\s*\([^)]*\)\s*(?::[^=;]+)?\{\s*$/,
  /^§\s*(?::[^=]+)?=(?!=)/,
  /^\w[\w:<>,*& ]* [*&]*(?:\w+::)?§\([^;]*$/,
];
const FIELDS = [/^\s*(?:pub |readonly |private |public )*["']?§["']?\??\s*(?::|=(?!=))/, /^\t§ +[\w*[=]/];
const STRINGS = [/(?<!(?:from|import|require\()\s*)["'`]§["'`,]/];
const ENVIRONMENT_READS = [/\benv\.§/, /\$\{§:?[-=]/];
/** A flag that the code only passes to another program matches none of these. */
const OPTIONS = [
  /(?:option|argument)\(.*["'`\s]--§/,
  /(?:case|===?|includes\(|startsWith\() ?["']--§/,
  /^\s*(?:-\w\s*\|\s*)?--§[)|=]/,
  /flags?(?:\(\))?\.\w+\(.*["']§["']/,
];

const DEFINITIONS: Record<NameKind, RegExp[]> = {
  symbol: [...DECLARATIONS, ...FIELDS, ...STRINGS],
  variable: [...DECLARATIONS, ...FIELDS, ...STRINGS, ...ENVIRONMENT_READS],
  flag: OPTIONS,
  slug: [/\b(?:name|id|key|command|use)\W{1,4}["'`]§["'`]/],
  package: [/["'`]@§["'`@]/],
  file: [/\b(?:join|resolve|Join|Path|open)\(.*["'`/]§["'`]/, /(?:=|\/) ["'`]§["'`]/],
  route: [/["'`][\w/:{}<>-]*\/§[\w/:{}<>-]*["'`]/],
  port: [/(?:port|localhost|listen|127\.0\.0\.1).*§/],
};

/** Returns a test of a line that compiles `patterns` on first use, because most names are never tested. */
function createTest(patterns: readonly RegExp[], name: string, flags = ''): (code: string) => boolean {
  let compiled: RegExp | undefined;
  const toSource = ({ source }: RegExp) => source.replace(/§|\\xA7/i, () => `${escapeRegExp(name)}(?![\\w-])`);
  return (code) => (compiled ??= new RegExp(patterns.map(toSource).join('|'), flags)).test(code);
}

/** Whether `code` may declare or call `name` with `arity` arguments. Default arguments and pipes allow for fewer. */
function mayHaveArity(code: string, name: string, arity: number): boolean {
  let rest = code.slice(code.indexOf(name) + name.length);
  if (!rest.startsWith('(')) return rest.startsWith(`/${arity}`) || (arity === 0 && code.includes('def'));
  for (let previous = ''; previous !== rest;)
    [previous, rest] = [rest, rest.replace(/(?<=.)[([{][^()[\]{}]*[)\]}]/, '_')];
  const parameters = /^\(([^)]*)\)/.exec(rest)?.[1]?.match(/[^,]+/g) ?? (rest.startsWith('()') ? [] : undefined);
  if (!parameters) return true;
  const count = parameters.length + (code.includes('|>') ? 1 : 0);
  return arity <= count && arity >= count - parameters.filter((each) => each.includes('\\\\')).length;
}

/** Creates the query for code that keeps `mention` true. It is lenient: any use of the name counts. */
export function createUsageQuery({ kind, span: { text: word }, owner, arity }: NameMention): CodeQuery {
  // A router may declare the prefix of a route elsewhere, so only its last segment is searched.
  const isSegment = createTest([/[/"'`:]§/], word);
  if (kind === 'route') return { word, accepts: ({ code }) => isSegment(code) };
  if (arity !== undefined) return { word, accepts: ({ code }) => mayHaveArity(code, word, arity) };
  // A distinctive member may be inherited or generated. A plain one, such as `Base`, also occurs by chance.
  if (owner === undefined || /[a-z\d][A-Z]|_/.test(word)) return { word };
  const isDefined = createTest([...DECLARATIONS, ...FIELDS], word);
  // Any receiver may have a method or field, and a lower-case owner may be a variable.
  const isNestedType = /^[A-Z]/.test(word) && /^[A-Z]/.test(owner);
  const isAccessed = createTest([new RegExp(`${isNestedType ? owner : ''}(?:\\.|::|:|->)\\{?§`)], word);
  return {
    word,
    accepts: (match) =>
      isAccessed(match.code) || (isDefined(match.code) && !match.code.includes(`.${word}`) && isInOwner(match, owner)),
  };
}

const isInOwner = ({ path, text }: CodeMatch, owner: string): boolean =>
  (/^[A-Z]/.test(owner) && text.includes(owner)) || path.toLowerCase().includes(owner.toLowerCase());

/**
 * Creates the query for code that makes `mention` the project's own name. `function loadCart(` does. `useMemo(` does
 * not, because advice on a library's function stays true after the last call is deleted.
 */
export function createDefinitionQuery({ kind, span: { text: word, line }, owner, arity }: NameMention): CodeQuery {
  const isDeclared = createTest(DECLARATIONS, word);
  const isDefined = createTest(DEFINITIONS[kind], word, /flag|port|slug/.test(kind) ? 'i' : '');
  const accepts = (match: CodeMatch) => {
    const { code, path } = match;
    if (/\be\.g\./.test(code) || (arity !== undefined && !mayHaveArity(code, word, arity))) return false;
    if (owner !== undefined && !/[a-z\d][A-Z]|_/.test(word) && !isInOwner(match, owner)) return false;
    // Tests and code samples invent names, and any code quotes product names such as 'NanoCart'.
    const isQuotedTitle = /^[A-Z]/.test(word) && /["'`]/.test(code.charAt(code.indexOf(word) - 1));
    if (
      isTestPath(path) ||
      (kind === 'symbol' && (isQuotedTitle || (line.block.kind === 'code' && owner === undefined)))
    )
      return isDeclared(code);
    return (isSourceFile(path) || kind === 'package' || kind === 'port') && isDefined(code);
  };
  return { word, accepts };
}

/**
 * Lists other ways for code to produce a flag or variable, each as words that must all occur. A parser derives
 * `--dry-run` from `dry_run`, and a settings class reads `APP_LOG_LEVEL` from `APP_` and `log_level`.
 */
export function listDerivations({ kind, span: { text } }: NameMention): string[][] {
  const words = text.toLowerCase().split(/[-_]/);
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  if (kind === 'flag') {
    const positive = text.startsWith('no-') ? [[text.slice(3)], [words.slice(1).join('_')]] : [];
    return [[words.join('_')], [capitalized.join('')], [[words[0], ...capitalized.slice(1)].join('')], ...positive];
  }
  if (kind !== 'variable') return [];
  const prefixed = [...text.matchAll(/_/g)].flatMap(({ index }) => {
    const [prefix, rest] = [text.slice(0, index + 1), text.slice(index + 1)];
    return [rest, rest.toLowerCase()].map((each) => [prefix, each]);
  });
  return [[text.toLowerCase()], ...prefixed];
}

/** Whether a line of the code sample that contains `span` declares it as a local name. */
export const isDeclaredInSample = ({ span: { text, line } }: NameMention): boolean =>
  line.block.kind === 'code' &&
  createTest(
    [/\b(?:const|let|var|val|def|function|func|fn|class|as|for) +§/, /(?<![\w.])§ *:?=(?!=)/],
    text,
  )(line.block.text.slice(0, 5000));
