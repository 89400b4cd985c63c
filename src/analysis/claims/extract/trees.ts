import { hasKnownExtension } from '../../../repository/file-kinds.js';
import type { InstructionLine } from '../text/lines.js';
import { MAX_MENTION_LENGTH, type TreeMention, type TreeNode } from './mention.js';

const CONNECTOR = /[├└┣┗][─━-]|[|`+\\]--/;
/** Connectors and spaces, and an optional emoji. */
const INDENT = /(?<indent>(?:[\s│┃├└┣┗─━┬|`\\-]|\+(?![a-zA-Z]))*)(?:[\u2600-\u2bff\u{1f300}-\u{1faff}]\uFE0F? ?)?/u;
/** Only a directory name may contain spaces, because its slash shows where it ends. */
const NAME = /(?<name>(?:[A-Z]\w* ){1,3}\w+\/(?!\S)|[^\s#（：]*)/u;
const ROW = new RegExp(`^${INDENT.source}${NAME.source}`, 'u');
const COMMENT_INDENT = ' '.repeat(12);
const MAX_DEPTH = 50;

const isPathLike = (name: string): boolean => name.endsWith('/') || hasKnownExtension(name);

/** In a drawn tree, a line without a connector continues the comment above it, unless it is a path in its column. */
const isContinuedComment = (indent: string, name: string): boolean =>
  !CONNECTOR.test(indent) && (indent.endsWith(COMMENT_INDENT) || (/[│┃|]/.test(indent) && !isPathLike(name)));

/** Parses `lines` as a directory tree, drawn with connectors or by indentation alone. Undefined if they are not one. */
export function parseTree(lines: readonly InstructionLine[]): TreeMention | undefined {
  const rows = lines.flatMap((line) => {
    const { indent = '', name = '' } = ROW.exec(line.text.slice(0, MAX_MENTION_LENGTH))?.groups ?? {};
    if (name === '' || /^(\/\/|\([^)]*$)/.test(name)) return [];
    const node: TreeNode = { span: { line, start: line.text.indexOf(name, indent.length), text: name }, children: [] };
    return { indent, name, node };
  });
  const pathShare = rows.filter(({ name }) => isPathLike(name)).length / rows.length;
  const isDrawn = rows.some(({ indent }) => CONNECTOR.test(indent));
  const isListing = pathShare >= 0.8 && rows.some(({ name }) => name.endsWith('/'));
  if (rows.length < 2 || !(isListing || (isDrawn && pathShare >= 0.3))) return undefined;

  const roots: TreeNode[] = [];
  const ancestors: typeof rows = [];
  for (const row of rows) {
    if (isDrawn && isContinuedComment(row.indent, row.name)) continue;
    while ((ancestors.at(-1)?.indent.length ?? -1) >= row.indent.length) ancestors.pop();
    if (ancestors.length > MAX_DEPTH) return undefined;
    (ancestors.at(-1)?.node.children ?? roots).push(row.node);
    ancestors.push(row);
  }
  return { form: 'tree', roots };
}
