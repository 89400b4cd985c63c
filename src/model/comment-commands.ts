import { parseNodes } from '../markdown/nodes.js';
import { LEAD_IN } from '../markdown/units.js';
import { splitLines, trimBlankLines } from '../util/text.js';

/** A `/memprune NAME ARGUMENT` line of a comment. */
export interface CommentCommand {
  /** In lower case. Empty for a bare `/memprune`. */
  name: string;
  argument: string;
}

const COMMAND = /^ {0,3}\/memprune(?:[ \t]+(\S+)[ \t]*(.*))?[ \t]*$/is;

/**
 * Returns the commands in the Markdown `body`. A command starts a line of a top-level paragraph, so one in a quote, a
 * list, code or HTML is skipped. The argument of `remember` runs to the end of the paragraph and includes a
 * list directly below it or, after a final colon, the list or code block that follows.
 */
export function parseCommands(body: string): CommentCommand[] {
  const lines = splitLines(body);
  const nodes = parseNodes(lines);
  let htmlQuoteDepth = 0;
  return nodes.flatMap(({ kind, from, to }, nodeIndex) => {
    // Markdown between HTML tags, as in a quoted email, is parsed as top-level nodes.
    for (const [, slash] of kind === 'html'
      ? lines
          .slice(from, to)
          .join()
          .matchAll(/<(\/?)blockquote/gi)
      : [])
      htmlQuoteDepth += slash ? -1 : 1;
    if (kind !== 'paragraph' || htmlQuoteDepth > 0) return [];
    const paragraph = lines.slice(from, to);
    // An inline comment or code span can cover several lines of a paragraph.
    const visible = splitLines(
      paragraph.join('\n').replace(/<!--[^]*?-->|(`+)[^`]+\1/g, (span) => span.replace(/.+/g, '_')),
    );
    const starts = visible.flatMap((line, index) => (COMMAND.test(line) ? index : []));
    return starts.map((first, index) => {
      const [, rawName = '', rest = ''] = COMMAND.exec(paragraph[first] ?? '') ?? [];
      const name = rawName.toLowerCase().replace(/:$/, '');
      if (name !== 'remember') return { name, argument: rest.trim() };
      const text = [rest, ...paragraph.slice(first + 1, starts[index + 1])];
      const next = nodes[nodeIndex + 1];
      const introducesNext =
        (next?.kind === 'item' && next.from === to) || LEAD_IN.test(text.join('')) || !text.join('').trim();
      const isIntroduction = index === starts.length - 1 && introducesNext;
      // Each item of a list is a node of its own.
      let last = nodeIndex + 1;
      while (nodes[last]?.kind === 'item' && nodes[last + 1]?.kind === 'item') last++;
      if (isIntroduction) text.push(...lines.slice(to, nodes[last]?.to ?? to));
      return { name, argument: trimBlankLines(text).join('\n').trim() };
    });
  });
}
