import { isBlank } from '../util/text.js';
import { countFrontMatterLines } from './front-matter.js';
import { parser } from './parser.js';
import type { LineRange } from './range.js';

const NODE_KINDS = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  list_item_open: 'item',
  table_open: 'table',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
  blockquote_open: 'quote',
  hr: 'rule',
  reference_definition: 'definition',
} as const;

/** A fenced code block or an HTML comment: lines that are not read as Markdown. */
export interface LiteralRange extends LineRange {
  /** The lines between the fences. Absent for a comment. */
  code?: LineRange & { language: string };
}

/** A top-level element of a document. Each item of a top-level list is a node. The range has no trailing blank line. */
export interface MarkdownNode extends LineRange {
  kind: (typeof NODE_KINDS)[keyof typeof NODE_KINDS] | 'front-matter';
  /** For a heading, its level and its text without "#" marks. */
  heading?: { level: number; text: string };
  /** The fenced blocks and comments in the node, at any depth. */
  literals: LiteralRange[];
}

/** Splits `lines` into top-level nodes, in order. Each line that is not blank is in exactly one node. */
export function parseNodes(lines: readonly string[]): MarkdownNode[] {
  const frontMatterEnd = countFrontMatterLines(lines);
  const nodes: MarkdownNode[] = [];
  if (frontMatterEnd > 0) nodes.push({ kind: 'front-matter', from: 0, to: frontMatterEnd, literals: [] });
  // Front matter is replaced by blank lines, which keeps the line indexes. A CR would count as one more line ending.
  const source = `${lines.map((line, index) => (index < frontMatterEnd ? '' : line.replaceAll('\r', ' '))).join('\n')}\n`;
  const tokens = parser.parse(source, {});
  tokens.forEach(({ type, map, level, tag, content, info }, index) => {
    if (!map) return;
    const [from] = map;
    let to = Math.min(map[1], lines.length);
    const kind = (NODE_KINDS as Partial<Record<string, MarkdownNode['kind']>>)[type];
    if (!kind) return;
    while (to > from + 1 && isBlank(lines[to - 1] ?? '')) to--;
    if (level === (kind === 'item' ? 1 : 0)) {
      const heading =
        kind === 'heading' ? { level: Number(tag.slice(1)), text: tokens[index + 1]?.content ?? '' } : undefined;
      nodes.push({ kind, from, to, heading, literals: [] });
    }
    if (type === 'fence') {
      const language = /^[\w+#-]*/.exec(info.trim().toLowerCase())?.[0] ?? '';
      const code = { from: from + 1, to: Math.min(to, from + content.split('\n').length), language };
      nodes.at(-1)?.literals.push({ from, to, code });
    } else if (kind === 'html' && /^\s*<!--/.test(content)) nodes.at(-1)?.literals.push({ from, to });
  });
  return nodes;
}
