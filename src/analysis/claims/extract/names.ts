import { isShellBlock } from '../../../markdown/shell.js';
import { hasKnownExtension } from '../../../repository/file-kinds.js';
import { memoizeByIdentity } from '../../../util/collections.js';
import {
  findEnclosingInline,
  getTextAfter,
  getTextBefore,
  type InstructionLine,
  type LineSpan,
  toMatchSpan,
} from '../text/lines.js';

/** A 'variable' is in upper case, as constants and environment variables are. A 'slug' is words joined by hyphens. */
export type NameKind = 'symbol' | 'variable' | 'flag' | 'slug' | 'package' | 'file' | 'port' | 'route';

export interface NameMention {
  kind: NameKind;
  /** The name without a flag's dashes or a package's `@`. */
  span: LineSpan;
  /** The qualifier before it: `Cart` in `Cart.total`, `Cart::total` and `Cart#total`. */
  owner?: string;
  /** The number of arguments in `total/2`. */
  arity?: number;
}

const WORD =
  /(?<![\w-])(?<mark>--|@)?(?<name>[A-Za-z_]\w*(?:-\w+)*(?<scoped>(?<=@[\w-]+)\/[\w-]+)?(?:[!?](?=\/\d|\(|`))?)/g;
/** Most prose has no code, no identifier and no hyphenated list, and is skipped cheaply. */
const MAY_CONTAIN_NAME = /[`_@]|\*\*|[a-z\d][A-Z]|--|\w-\w+, |\(\)/;
const PORT = /(?:localhost:|127\.0\.0\.1:|\bports?\W{1,4}|端口\W{0,2})(?<name>\d{4,5})\b/dgi;
const RUNTIME_FILE = /(?<![\w.*>}-])\w[\w-]{3,80}\.(?:jsonl?|ya?ml|toml|ini|conf|sh|db|sqlite|log|pid)(?![\w-]|\.\w)/g;
/** The group is the last static segment of an HTTP route. */
const ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE)\W{1,6}(?=\/)|`(?=\/api\/))[\w/:{}-]*?\/(?<name>[a-z][\w-]{3,})(?:\/[:{]\w+\}?)*\/?(?![\w/.*{:<[-])/dg;
const OWNER = /(?<![\w/-])(\w+)(?:\.|::|#|->)$/;
/** An agent calls the tool `find_user` of the server `crm` as `mcp__crm__find_user`. */
const MCP_PREFIX = /^mcp__[\w-]+?__/;
const MIN_LENGTH = 4;

/** Lists the names on `line` that have the form of code. */
export const listNames = memoizeByIdentity((line: InstructionLine): NameMention[] => [
  ...[...(line.block.kind === 'code' || MAY_CONTAIN_NAME.test(line.text) ? line.text.matchAll(WORD) : [])].flatMap(
    (match) => toName(line, match) ?? [],
  ),
  ...Array.from(line.text.matchAll(RUNTIME_FILE), (match): NameMention => ({
    kind: 'file',
    span: toMatchSpan(line, match),
  })),
  ...Array.from(line.text.matchAll(ROUTE), (match): NameMention => ({
    kind: 'route',
    span: toMatchSpan(line, match, 'name'),
  })),
  ...Array.from(line.text.matchAll(PORT), (match): NameMention => ({
    kind: 'port',
    span: toMatchSpan(line, match, 'name'),
  })),
]);

function toName(line: InstructionLine, match: RegExpExecArray): NameMention | undefined {
  const { mark = '', name = '', scoped } = match.groups ?? {};
  if (name.length < MIN_LENGTH) return undefined;
  const skippedLength = MCP_PREFIX.exec(name)?.[0].length ?? 0;
  const span = { line, start: match.index + mark.length + skippedLength, text: name.slice(skippedLength) };
  const inlineKind = findEnclosingInline(span)?.kind;
  if (scoped) return inlineKind === 'url' || inlineKind === 'link' ? undefined : { kind: 'package', span };
  const isCode = inlineKind === 'code' || line.block.kind === 'code';
  if (!isCode && isEmphasizedType(span)) return { kind: 'symbol', span };
  if (
    !isCode &&
    (inlineKind !== undefined || (mark === '' && /^[A-Z]?[a-z]+$/.test(name) && getTextAfter(span, 2) !== '()'))
  )
    return undefined;
  const arityText = isCode ? /^\/(\d)(?![\w/.])/.exec(getTextAfter(span, 3))?.[1] : undefined;
  if ((arityText === undefined && isInPath(span)) || isPlaceholder(span)) return undefined;
  if (mark === '--') return { kind: 'flag', span };
  if (name.includes('-'))
    return /^[a-z\d-]+$/.test(name) && (isWholeSpan(span) || isListed(span)) ? { kind: 'slug', span } : undefined;

  const owner = isCode ? OWNER.exec(getTextBefore(span, 60))?.[1] : undefined;
  const arity = arityText === undefined ? undefined : Number(arityText);
  if (/^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(span.text)) return { kind: 'variable', span };
  // `Scheduler`, `flush()` and `Cart.total` are code. "Scheduler" and `flush` may be anything.
  const isSymbol =
    /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(span.text) ||
    arity !== undefined ||
    (line.block.kind !== 'code' && (getTextAfter(span, 2) === '()' || (/^[A-Z]/.test(name) && isWholeSpan(span)))) ||
    (owner !== undefined &&
      /^[A-Z]/m.test(`${owner}\n${name}`) &&
      (line.block.kind !== 'code' || isShellBlock(line.block)));
  return isSymbol ? { kind: 'symbol', span, owner, arity } : undefined;
}

/** `<BRANCH_NAME>` is a placeholder, while `<CartView>` is a component. */
const isPlaceholder = (span: LineSpan): boolean =>
  /^<([^a-z]+|[^A-Z]+)>$/.test(getTextBefore(span, 1) + span.text + getTextAfter(span, 1));

/** "The **Scheduler** class", and "**Scheduler**: …" in a list of components. */
const isEmphasizedType = (span: LineSpan): boolean =>
  /^\*\*[A-Z][a-z]+\*\*$/.test(getTextBefore(span, 2) + span.text + getTextAfter(span, 2)) &&
  (/^\*\* (class|struct|trait|interface|type|module|component)\b/.test(getTextAfter(span, 14)) ||
    (span.start === 2 && /\b(classes|types|components|modules|models)\b/i.test(span.line.block.headings.at(-1) ?? '')));

const isWholeSpan = (span: LineSpan): boolean => findEnclosingInline(span)?.text === span.text;

/** "plan-review, plan-split" lists names, while "a read-only view" is prose. */
const isListed = (span: LineSpan): boolean =>
  /\w-\w+, $/.test(getTextBefore(span, 30)) || /^, \w+-\w/.test(getTextAfter(span, 30));

/** `src/user_store/` and `userStore.ts` are paths, and `load_*` and `use{Name}` are patterns. */
function isInPath(span: LineSpan): boolean {
  const [before, after] = [getTextBefore(span, 2), getTextAfter(span, 30)];
  const fileName = `${before.endsWith('.') ? '_.' : ''}${span.text}${/^(\.\w+)+(?![(\w])/.exec(after)?.[0] ?? ''}`;
  return (
    /\/$|\w\*$|\}$/.test(before) ||
    /^([/{]|\*(?!\*)(?=[\w`]))/.test(after) ||
    span.text.endsWith('_') ||
    hasKnownExtension(fileName)
  );
}
